//! The top of a proof: the positions that have been split, and the leaves below them.

use std::collections::{HashMap, HashSet};

use crate::solve::error::SolveError;
use crate::solve::numbers::{NodeVerdict, Numbers};
use crate::solve::prover::prove;
use crate::solve::session::Session;
use crate::solve::solution::winner_of;
use crate::solve::tables::SolverTables;
use crate::solve::unit_result::UnitResult;
use crate::solve::{Monitor, Solver};
use crate::{Board, Move, Position, Side};

/// Numbers grow as a position is split, so that its siblings would all get their turn. Much more of a discount keeps
/// the proof to a costly move.
const SPLIT_DISCOUNT: f32 = 0.8;

/// What the results say, by canonical position.
#[derive(Debug, Default)]
pub(super) struct ResultIndex {
    /// Whether the side to move wins.
    pub(super) proved: HashMap<Position, bool>,
    /// The positions on which some run met its limit.
    pub(super) tried: HashSet<Position>,
    pub(super) repeated: usize,
}

impl ResultIndex {
    fn of(results: &[UnitResult]) -> Result<Self, SolveError> {
        let mut findings = Self::default();
        // No unit is in its opening, and a result does not say under which rules it would hold.
        for result in results.iter().filter(|result| !result.position().is_opening()) {
            let position = result.position().canonical();
            let Some(winner) = result.winner() else {
                findings.tried.insert(position);
                continue;
            };
            let wins = winner == position.side_to_move();
            match findings.proved.insert(position, wins) {
                Some(before) if before != wins => return Err(contradiction(result.position())),
                before => findings.repeated += usize::from(before.is_some()),
            }
        }
        Ok(findings)
    }
}

fn contradiction(position: &Position) -> SolveError {
    SolveError::Contradiction(Box::new(position.clone()))
}

#[derive(Debug)]
pub(super) struct PlanNode {
    /// Canonical, unless it is the root.
    pub(super) position: Position,
    /// The same as moves from the root lead to it. Searches start from this: later in the game the tables do not know
    /// mirror images, so units share their proofs only if they lie the same way round.
    pub(super) played: Position,
    /// The indices of its distinct children, once it is split. A finished game is split from the start.
    pub(super) children: Option<Vec<usize>>,
    /// A leaf is open with no numbers until it has been probed.
    pub(super) verdict: Option<NodeVerdict>,
    /// Once the engine has been asked, the factor by which its loss looks costlier than its number. It is at least 1.
    pub(super) doubt: Option<f32>,
}

/// The root is node 0.
#[derive(Debug)]
pub(super) struct Tree {
    pub(super) nodes: Vec<PlanNode>,
    indices: HashMap<Position, usize>,
    pub(super) findings: ResultIndex,
}

impl Tree {
    /// The tree in which the root, the opening and the positions in `split` have their children, settled.
    pub(super) fn new(
        root: &Position,
        split: &[Position],
        results: &[UnitResult],
    ) -> Result<Self, SolveError> {
        let mut tree =
            Self { nodes: Vec::new(), indices: HashMap::new(), findings: ResultIndex::of(results)? };
        let (split, mut next): (HashSet<_>, _) =
            (split.iter().collect(), tree.add(root.clone(), root.clone()));
        while let Some(PlanNode { position, .. }) = tree.nodes.get(next) {
            if next == 0 || position.is_opening() || split.contains(position) {
                tree.split(next);
            }
            next += 1;
        }
        tree.settle_from(0, &mut vec![false; tree.nodes.len()])?;
        Ok(tree)
    }

    fn add(&mut self, position: Position, played: Position) -> usize {
        *self.indices.entry(position).or_insert_with_key(|position| {
            let verdict = self.findings.proved.get(position).map(|&wins| NodeVerdict::Proved(wins));
            self.nodes.push(PlanNode {
                position: position.clone(),
                played,
                children: position.winner().map(|_| Vec::new()),
                verdict,
                doubt: None,
            });
            self.nodes.len() - 1
        })
    }

    pub(super) fn split(&mut self, index: usize) {
        let moves = self.nodes[index].played.children();
        let mut indices: Vec<_> = moves.map(|(_, child)| self.add(child.canonical(), child)).collect();
        indices.sort_unstable();
        indices.dedup();
        self.nodes[index].children = Some(indices);
    }

    /// Takes in who wins a leaf, or that a run on it met its limit.
    pub(super) fn record(&mut self, leaf: usize, wins: Option<bool>) {
        let node = &mut self.nodes[leaf];
        if let Some(wins) = wins {
            node.verdict = Some(NodeVerdict::Proved(wins));
            self.findings.proved.insert(node.position.clone(), wins);
        } else {
            self.findings.tried.insert(node.position.clone());
        }
    }

    pub(super) fn was_tried(&self, leaf: usize) -> bool {
        self.findings.tried.contains(&self.nodes[leaf].position)
    }

    pub(super) fn contains(&self, position: &Position) -> bool {
        self.indices.contains_key(position)
    }

    /// Works out the verdict of every split position that is still open from those of the leaves.
    pub(super) fn settle(&mut self) -> Result<(), SolveError> {
        let is_proved = |node: &PlanNode| node.verdict.and_then(NodeVerdict::wins).is_some();
        self.settle_from(0, &mut self.nodes.iter().map(is_proved).collect::<Vec<_>>())
    }

    fn settle_from(&mut self, index: usize, is_settled: &mut [bool]) -> Result<(), SolveError> {
        if core::mem::replace(&mut is_settled[index], true) {
            return Ok(());
        }
        let Some(children) = self.nodes[index].children.clone() else { return Ok(()) };
        let (mut numbers, mut wins, mut is_open) = (Numbers::CHILDLESS, false, false);
        for child in children {
            self.settle_from(child, is_settled)?;
            match self.nodes[child].verdict {
                Some(NodeVerdict::Proved(child_wins)) => wins |= !child_wins,
                _ => is_open = true,
            }
            self.numbers(child).into_iter().for_each(|child| numbers.include(child));
        }
        let (node, derived) = (&mut self.nodes[index], (wins || !is_open).then_some(wins));
        node.verdict = Some(match (derived, self.findings.proved.get(&node.position).copied()) {
            (Some(derived), Some(stated)) if derived != stated => return Err(contradiction(&node.position)),
            (derived, stated) => derived.or(stated).map_or(NodeVerdict::Open(numbers), NodeVerdict::Proved),
        });
        Ok(())
    }

    /// The numbers of a node that is open and has them.
    pub(super) fn numbers(&self, index: usize) -> Option<Numbers> {
        match self.nodes[index].verdict {
            Some(NodeVerdict::Open(numbers)) => Some(numbers),
            _ => None,
        }
    }

    /// The number of the likelier outcome of an open node.
    pub(super) fn cost(&self, index: usize) -> f32 {
        self.numbers(index).map_or(0.0, Numbers::cost)
    }

    /// Whether the side to move wins a position of the tree, if that is proved.
    pub(super) fn wins(&self, position: &Position) -> Option<bool> {
        self.nodes[*self.indices.get(position)?].verdict?.wins()
    }

    /// Whether a position that is lost is so by its children alone, and needs no result of its own.
    pub(super) fn is_lost_by_children(&self, position: &Position) -> bool {
        let children = self.indices.get(position).and_then(|&index| self.nodes[index].children.as_ref());
        children.is_some_and(|all| {
            all.iter().all(|&child| self.nodes[child].verdict == Some(NodeVerdict::Proved(true)))
        })
    }

    pub(super) fn winning_move(&self) -> Option<Move> {
        self.nodes[0]
            .position
            .children()
            .find(|(_, child)| self.wins(&child.canonical()) == Some(false))
            .map(|(mv, _)| mv)
    }

    /// Gives numbers to the leaves that have none and can still matter, by a search of `nodes` each, and settles the
    /// tree. Returns the nodes that this took.
    ///
    /// A leaf that its probe proves costs nothing, but is still a unit: the results alone make the proof.
    pub(super) fn probe(&mut self, tables: &SolverTables, nodes: u64) -> Result<u64, SolveError> {
        let unlimited = Monitor::new(&Solver::new());
        for leaf in self.open_leaves(&|children, _| children.to_vec()) {
            let PlanNode { played, verdict, .. } = &mut self.nodes[leaf];
            verdict.get_or_insert_with(|| {
                match prove(&Session::new(played, nodes, &unlimited), tables, played).0 {
                    NodeVerdict::Proved(wins) => NodeVerdict::Open(Numbers::certain(wins)),
                    open => open,
                }
            });
        }
        self.settle().map(|()| unlimited.nodes())
    }

    /// The leaves that would prove the root's likelier outcome: one move for the winner, all for the loser.
    /// The largest come first.
    pub(super) fn likely_proof(&self) -> Vec<usize> {
        let winner = self.likely_winner();
        let mut leaves = self.open_leaves(&|children, mover| match mover == winner {
            true => self.nearest_loss(children).into_iter().collect(),
            false => children.to_vec(),
        });
        leaves.sort_by(|&a, &b| self.cost(b).total_cmp(&self.cost(a)));
        leaves
    }

    /// Whether the side to move is the likely winner of the root.
    pub(super) fn is_likely_win(&self, index: usize) -> bool {
        self.nodes[index].position.side_to_move() == self.likely_winner()
    }

    fn likely_winner(&self) -> Side {
        let root = &self.nodes[0].position;
        winner_of(
            root,
            self.wins(root).unwrap_or_else(|| self.numbers(0).is_some_and(Numbers::favours_mover)),
        )
    }

    /// The open child whose loss looks cheapest to prove.
    pub(super) fn nearest_loss(&self, children: &[usize]) -> Option<usize> {
        let weight = |child: usize| {
            let PlanNode { children, doubt, .. } = &self.nodes[child];
            doubt.unwrap_or(1.0) * if children.is_some() { SPLIT_DISCOUNT } else { 1.0 }
        };
        let open =
            children.iter().filter_map(|&child| Some((child, weight(child) * self.numbers(child)?.loss)));
        open.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(child, _)| child)
    }

    /// The leaves that a walk over the open nodes reaches. It goes on to the children that `follow` picks, given
    /// the side to move.
    fn open_leaves(&self, follow: &dyn Fn(&[usize], Side) -> Vec<usize>) -> Vec<usize> {
        let (mut pending, mut leaves, mut is_seen) = (vec![0], Vec::new(), vec![false; self.nodes.len()]);
        while let Some(index) = pending.pop() {
            let PlanNode { position, children, verdict, .. } = &self.nodes[index];
            if core::mem::replace(&mut is_seen[index], true)
                || matches!(verdict, Some(NodeVerdict::Proved(_)))
            {
                continue;
            }
            match children {
                Some(children) => pending.extend(follow(children, position.side_to_move())),
                None => leaves.push(index),
            }
        }
        leaves
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaves_are_searched_as_they_arise_in_play() {
        let root: Position = "xoxox/oxoxo/xoxox/o..xo/xoxox o".parse().unwrap();
        let after: Vec<_> = root.children().map(|(_, child)| child).collect();
        let later = after.iter().flat_map(Position::children).map(|(_, child)| child);
        let reached: HashSet<_> = after.iter().cloned().chain(later).collect();
        let tree = Tree::new(&root, &after.iter().map(Position::canonical).collect::<Vec<_>>(), &[]).unwrap();
        let below = &tree.nodes[1..];
        assert!(below.len() > after.len() && below.iter().any(|node| node.played != node.position));
        for node in below {
            assert!(reached.contains(&node.played) && node.played.canonical() == node.position);
        }
    }

    #[test]
    fn a_doubt_turns_the_choice_to_another_move() {
        let mut tree =
            Tree::new(&"xoxoxo/oxoxox/xo..xo/oxoxox/xoxoxo/oxoxox x".parse().unwrap(), &[], &[]).unwrap();
        let moves = tree.nodes[0].children.clone().unwrap();
        for (loss, &child) in (1..=u8::MAX).map(f32::from).zip(&moves) {
            tree.nodes[child].verdict = Some(NodeVerdict::Open(Numbers { win: 100.0, loss }));
        }
        for (doubt, choice) in [(None, 0), (Some(1.5), 0), (Some(2.5), 1)] {
            tree.nodes[moves[0]].doubt = doubt;
            assert_eq!(tree.nearest_loss(&moves), Some(moves[choice]));
        }
    }
}
