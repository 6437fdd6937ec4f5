//! One thread's depth-first proof-number search (Nagai, 2002), with numbers that start from the guide.
//!
//! A visit lists the children, drops those that are known to win, and then searches the child whose loss
//! looks cheapest to prove. It goes on until the position is proved or its numbers pass the limits that its
//! parent set, which is when a sibling has come to look better.

mod advice;
mod expand;
mod parallel;

use super::guide::Guide;
use super::layout::{KeyLayout, StonePair, TableKey, position_at};
use super::local_table::LocalTable;
use super::numbers::{NodeVerdict, Numbers, greatest, least};
use super::session::{NodeBudget, Session};
use super::siblings::MOST_SIBLINGS;
use super::tables::SolverTables;
use crate::board::{Bitboard, Word, with_coarse_word};
use crate::{Move, Position};

/// A child is left once it looks this many times as costly as its best sibling, plus the margin.
const PATIENCE: f32 = 1.15;
const MARGIN: f32 = 3.0;
/// A proof that looks smaller than this is finished whatever the limits: coming back would cost more.
const SMALL_PROOF: f32 = 20.0;
/// So is one that looks this much cheaper than the opposite proof. Without that, most of the tree would stay
/// open until the very end, and a checkpoint would have little to keep.
const DECIDED: f32 = 0.01;
/// Where a position looks lost by a proof this small, the order of its children is not worth asking the guide.
const UNGUIDED_LOSS: f32 = 8.0;
/// A proof that looks this large has its children in the shared tables. For a smaller one, waiting for memory would
/// cost more than it saves.
const TABLED_PROOF: f32 = 30.0;
/// The verdict of a visit that takes this many nodes goes there in any case.
const TABLED_NODES: u64 = 64;
/// In a proof that looks this large, the guide's small network is not good enough.
const BEYOND_SMALL_NETWORK: f32 = 50.0;
/// In one that looks this large, a second opinion is worth its time.
const BEYOND_LARGE_NETWORK: f32 = 150.0;
/// Threads keep track of each other in proofs that look larger than this.
const SHARED_PROOF: f32 = 300.0;
/// After this many searches of its children, a visit widens their limits more and more. That ends the
/// search even if the table is too small to keep what they find.
const ROUNDS_BEFORE_WIDENING: u32 = 256;

/// The verdict of a visit that takes this many nodes goes into the checkpoint.
const CHECKPOINT_NODES: u64 = 1 << 12;

/// A position that is to be visited.
#[derive(Clone, Copy)]
struct Visit<W> {
    stones: StonePair<W>,
    key: TableKey<W>,
    numbers: Numbers,
}

/// Searches `root` on the calling thread, until it is proved or the session calls a halt. A win comes with its
/// move.
pub(super) fn prove(
    session: &Session<'_>,
    tables: &SolverTables,
    root: &Position,
) -> (NodeVerdict, Option<Move>) {
    tables.with_local(
        |local| with_coarse_word!(root, board => ProofSearch::new(session, tables, local, board).prove()),
    )
}

pub(super) struct ProofSearch<'a, W> {
    session: &'a Session<'a>,
    pub(super) tables: &'a SolverTables,
    /// Stays empty unless the layout is compact.
    local: &'a mut LocalTable,
    budget: NodeBudget<'a>,
    layout: KeyLayout,
    guide: Guide,
    pub(super) root: Bitboard<W>,
    /// The open children of every position on the current line.
    stack: Vec<Visit<W>>,
    /// The occupied squares of the children that were stacked last, and room for a vector after them.
    occupied: Vec<W>,
    /// The positions on the current line that another thread may prove first, with their depths.
    shared_line: Vec<(u32, TableKey<W>)>,
    /// Visits at this depth and below return at once.
    abandon_from: u32,
    /// The child by which the last proved position wins.
    winning_child: StonePair<W>,
}

impl<'a, W: Word> ProofSearch<'a, W> {
    pub(super) fn new(
        session: &'a Session<'a>,
        tables: &'a SolverTables,
        local: &'a mut LocalTable,
        root: &Bitboard<W>,
    ) -> Self {
        let (layout, stones) = (tables.layout, [root.mover, root.waiter]);
        Self {
            session,
            tables,
            local,
            budget: NodeBudget::new(session),
            layout,
            guide: Guide::new(layout.size),
            root: *root,
            stack: Vec::new(),
            occupied: vec![W::ZERO; 2 * layout.size.area() + MOST_SIBLINGS],
            shared_line: Vec::new(),
            abandon_from: u32::MAX,
            winning_child: stones,
        }
    }

    fn prove(mut self) -> (NodeVerdict, Option<Move>) {
        let stones = [self.root.mover, self.root.waiter];
        let node = Visit { stones, key: self.layout.key(stones), numbers: Numbers::UNKNOWN };
        let verdict = self.search(&node, 0, Numbers::UNLIMITED, true);
        let mut moves = position_at(&self.root, stones, 0).children();
        let best = moves.find(|(_, child)| child.words::<W>() == self.winning_child).map(|(mv, _)| mv);
        (verdict, best.filter(|_| verdict == NodeVerdict::Proved(true)))
    }

    /// Visits a position, which a large parent will look for in the shared tables.
    fn search(&mut self, node: &Visit<W>, depth: u32, limits: Numbers, is_parent_large: bool) -> NodeVerdict {
        if !self.budget.take_node() && !self.look_around() {
            return NodeVerdict::Open(node.numbers);
        }
        let (first, nodes_before) = (self.stack.len(), self.budget.nodes());
        let is_large = node.numbers.cost() >= TABLED_PROOF || !self.layout.is_compact;
        let verdict = match self.expand(node, depth, is_large) {
            Some(child) => self.win_by(child),
            None => self.descend(node, depth, first, limits, is_large),
        };
        self.stack.truncate(first);
        // The root stays out of the tables: its moves can depend on the opening rules.
        if depth == 0 {
            return verdict;
        }
        if let NodeVerdict::Proved(wins) = verdict
            && self.layout.is_compact
        {
            self.local.insert(&node.key, wins);
        }
        let nodes = self.budget.nodes() - nodes_before;
        if is_parent_large || nodes >= TABLED_NODES {
            self.tables.insert(&node.key, verdict, nodes);
            if depth == 1 || nodes >= CHECKPOINT_NODES {
                self.session.record(&|| position_at(&self.root, node.stones, depth), verdict);
            }
        }
        verdict
    }

    /// Searches the stacked children until their parent, `node`, is proved or passes its limits.
    #[inline(always)]
    fn descend(
        &mut self,
        node: &Visit<W>,
        depth: u32,
        first: usize,
        limits: Numbers,
        is_large: bool,
    ) -> NodeVerdict {
        let (mut rounds, mut widening) = (0, 1.001);
        while self.stack.len() > first {
            let (numbers, mut choice, mut runner_up) = survey(&self.stack[first..]);
            if depth == 0 {
                self.session.set_open_moves(self.stack.len());
            }
            let is_near = |proof: f32, opposite: f32| proof < SMALL_PROOF + DECIDED * opposite;
            let limits_now = Numbers {
                win: if is_near(numbers.loss, numbers.win) { f32::INFINITY } else { limits.win },
                loss: if is_near(numbers.win, numbers.loss) { f32::INFINITY } else { limits.loss },
            };
            if numbers.win >= limits_now.win || numbers.loss >= limits_now.loss || depth >= self.abandon_from
            {
                return NodeVerdict::Open(numbers);
            }
            let is_shared = self.session.is_shared && numbers.cost() >= SHARED_PROOF;
            let spreads = is_shared && self.spreads(node, depth, numbers);
            // The odds of the rule of thumb are too rough to tell a child's safety.
            let by_safety =
                numbers.loss >= TABLED_PROOF && numbers.looks_lost() && self.trusts_networks(numbers.loss);
            if spreads || by_safety {
                (choice, runner_up) = self.choice_among_replies(first, spreads, by_safety);
            }

            let child = self.stack[first + choice];
            // Only a child that was chosen for something other than its loss number can be past its limit already.
            let mut loss_limit = least(limits_now.win, runner_up * PATIENCE + MARGIN);
            if loss_limit <= child.numbers.loss {
                loss_limit = child.numbers.loss * PATIENCE;
            }
            let win_limit = limits_now.loss - numbers.loss + child.numbers.win;
            let child_limits = Numbers { win: win_limit * widening, loss: loss_limit * widening };
            let verdict = match is_shared {
                true => self.search_shared(&child, depth + 1, child_limits),
                false => self.search(&child, depth + 1, child_limits, is_large),
            };
            match verdict {
                NodeVerdict::Open(numbers) => self.stack[first + choice].numbers = numbers,
                NodeVerdict::Proved(false) => return self.win_by(child.stones),
                NodeVerdict::Proved(true) => drop(self.stack.swap_remove(first + choice)),
            }
            if is_shared && let Some(lost) = self.catch_up(first) {
                return self.win_by(lost);
            }
            rounds += 1;
            if rounds > ROUNDS_BEFORE_WIDENING {
                widening *= 1.02;
            }
        }
        NodeVerdict::Proved(false)
    }

    /// Where all the stacked children will probably have to be proved: the next, and the loss number at which another
    /// would take its place. A thread that `spreads` keeps to those with the fewest visitors.
    #[inline(never)]
    fn choice_among_replies(&self, first: usize, spreads: bool, by_safety: bool) -> (usize, f32) {
        let children = &self.stack[first..];
        let (mut choice, mut best, mut second) = (0, (u16::MAX, f32::INFINITY), (u16::MAX, f32::INFINITY));
        for (index, child) in children.iter().enumerate() {
            let visitors = if spreads { self.visitors(child) } else { 0 };
            let rank = (visitors, if by_safety { child.numbers.safety() } else { child.numbers.loss });
            if rank < best {
                (choice, best, second) = (index, rank, best);
            } else if rank < second {
                second = rank;
            }
        }
        let loss_per_rank = if by_safety { children[choice].numbers.win + 1.0 } else { 1.0 };
        (choice, if second.0 == best.0 { second.1 * loss_per_rank } else { f32::INFINITY })
    }

    /// Whether the guide's networks, and not its rule of thumb, give the numbers in a proof of this `cost`.
    #[inline(always)]
    fn trusts_networks(&self, cost: f32) -> bool {
        self.layout.is_checkered && (cost < BEYOND_SMALL_NETWORK || !self.guide.is_narrow)
    }

    #[inline(always)]
    fn win_by(&mut self, child: StonePair<W>) -> NodeVerdict {
        self.winning_child = child;
        NodeVerdict::Proved(true)
    }
}

/// A parent's numbers, the child whose loss looks cheapest, and the cost of the next cheapest.
#[inline(always)]
fn survey<W>(children: &[Visit<W>]) -> (Numbers, usize, f32) {
    let (mut numbers, mut choice, mut runner_up) = (Numbers::CHILDLESS, 0, f32::INFINITY);
    for (index, child) in children.iter().enumerate() {
        choice = if child.numbers.loss < numbers.win { index } else { choice };
        runner_up = least(runner_up, greatest(numbers.win, child.numbers.loss));
        numbers.include(child.numbers);
    }
    (numbers, choice, runner_up)
}
