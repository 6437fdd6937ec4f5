//! A proof as an opening book.

use std::cmp::Reverse;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::checker::{Cells, Rulebook};
use super::error::ProofError;
use super::format::Proof;
use super::top::with_rulebook;
use super::verifier::Verifier;
use crate::solve::{Monitor, ProofStep, Solver};
use crate::{Board, Move, Position, Rules, Side, Size};

/// Who wins a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proved {
    pub(crate) winner: Side,
    /// If the winner is to move. At the edge of a book there is none even then.
    pub(crate) winning_move: Option<Move>,
}

/// What the first entries of a [`Proof`] show, in all mirror images and under any opening rules. It is cheap to clone.
///
/// It knows only of wins for the proof's winner. A move that it lacks may win too.
///
/// ```
/// use konane::proof::{Book, ProofBuilder};
/// use konane::solve::Solver;
/// use konane::{Position, Rules};
///
/// let position = Position::new("5x5".parse()?, Rules::Standard)?;
/// let (solution, proof) = ProofBuilder::new(Solver::new()).prove(&position)?;
/// let book = Book::new(&proof.expect("no limit was set"), 1000)?;
/// assert!(book.best_move(&position).is_some() && solution.best_move().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Book {
    size: Size,
    /// Its entries for the opening hold under these alone.
    rules: Rules,
    winner: Side,
    pages: Arc<dyn Lookup>,
}

impl Book {
    /// Reads the first `entries` of `proof`, which are those with the most stones, or all for `usize::MAX`. It takes
    /// the rest, and the leaves, on trust. [`Verifier::book`] does the same within a limit, or under a watch.
    ///
    /// # Errors
    /// If those entries do not hold.
    pub fn new(proof: &Proof, entries: usize) -> Result<Self, ProofError> {
        Verifier::new(Solver::new()).book(proof, entries)
    }

    /// The whole of the proof in the file at `path`.
    ///
    /// # Errors
    /// If the file cannot be read, is no proof, or has entries that do not hold.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ProofError> {
        Self::new(&Proof::load(path)?, usize::MAX)
    }

    /// The book for `root` of those `proofs` that are for its size and for `winner`, up to so many `entries`.
    pub(crate) fn read(
        root: &Position,
        winner: Side,
        proofs: &[Proof],
        entries: usize,
        monitor: &Monitor,
    ) -> Result<Self, ProofError> {
        let suits = |proof: &Proof| (proof.position().size(), proof.winner()) == (root.size(), winner);
        let parts = proofs.iter().enumerate().filter(|(_, proof)| suits(proof));
        let pages: Arc<dyn Lookup> =
            with_rulebook!(root, rules => Arc::new(Pages::read(rules, parts, entries, monitor)?));
        Ok(Self { size: root.size(), rules: root.rules(), winner, pages })
    }

    /// The size of its board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A move that the book shows to win. As a rule it has none for a leaf.
    pub fn best_move(&self, position: &Position) -> Option<Move> {
        match self.step(position)? {
            ProofStep::Move(index) | ProofStep::MoveToLeaf(index, _) => {
                Some(position.legal_moves()[usize::from(index)])
            }
            ProofStep::Leaf(_) => None,
        }
    }

    /// The proof's winner, if the book shows that it wins `position`, whoever is to move. `None` says nothing.
    pub fn winner(&self, position: &Position) -> Option<Side> {
        (self.shows_win(position) || self.follows_leaf(position)).then_some(self.winner)
    }

    pub(crate) fn look_up(&self, position: &Position) -> Option<Proved> {
        Some(Proved { winner: self.winner(position)?, winning_move: self.best_move(position) })
    }

    /// Whether a proof that starts at `position` can be written from the book.
    pub(super) fn shows_win(&self, position: &Position) -> bool {
        match position.side_to_move() == self.winner {
            true => self.step(position).is_some(),
            false => {
                position.size() == self.size && (self.entry(position).is_some() || self.answers_all(position))
            }
        }
    }

    /// Whether a jump of the loser leads from a leaf to `position`.
    fn follows_leaf(&self, position: &Position) -> bool {
        let landings = position.stones(self.winner.opponent());
        let jumps_to = |to| position.empty_squares().iter().filter_map(move |from| Move::jump(from, to));
        (position.size(), position.side_to_move()) == (self.size, self.winner)
            && landings.iter().flat_map(jumps_to).any(|jump| {
                let mut parent = position.clone();
                parent.undo(jump).is_ok() && self.entry(&parent).is_some()
            })
    }

    /// What the winner does: the move of its entry, or else if it can one from which the book goes on.
    pub(super) fn step(&self, position: &Position) -> Option<ProofStep> {
        if (position.size(), position.side_to_move()) != (self.size, self.winner) {
            return None;
        }
        let moves = || (0..).zip(position.children().map(|(_, child)| child));
        let goes_on = |(index, child)| self.answers_all(&child).then_some(ProofStep::Move(index));
        let to_leaf = |(index, child)| match self.entry(&child)? {
            ProofStep::Leaf(cost) => Some(ProofStep::MoveToLeaf(index, cost)),
            _ => None,
        };
        match self.entry(position) {
            entry @ Some(ProofStep::Move(_)) => entry,
            entry @ Some(ProofStep::MoveToLeaf(index, _)) => {
                moves().nth(index.into()).and_then(goes_on).or(entry)
            }
            entry => moves().find_map(goes_on).or_else(|| moves().find_map(to_leaf)).or(entry),
        }
    }

    /// Whether it has a step after each of the loser's moves.
    fn answers_all(&self, position: &Position) -> bool {
        position.children().all(|(_, reply)| {
            if reply.is_opening() { self.step(&reply) } else { self.entry(&reply) }.is_some()
        })
    }

    fn entry(&self, position: &Position) -> Option<ProofStep> {
        let suits = !position.is_opening() || position.rules() == self.rules;
        suits.then(|| self.pages.find(position, position.side_to_move() == self.winner))?
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({} wins {})", self.winner, self.size)
    }
}

/// [`Pages`] of any width.
trait Lookup: Send + Sync + std::panic::RefUnwindSafe {
    /// The entry of a position, with its own move's index. With the loser to move, only a leaf has one.
    fn find(&self, position: &Position, is_winners_turn: bool) -> Option<ProofStep>;
}

/// Least images in their [`order`].
struct Pages<const N: usize> {
    rules: Rulebook<N>,
    entries: Vec<(Cells<N>, ProofStep)>,
    /// The leaves with the loser to move.
    lost: Vec<(Cells<N>, ProofStep)>,
}

/// That of a proof's entries, so that one proof needs no sorting.
fn order<const N: usize>(cells: Cells<N>) -> impl Ord {
    (Reverse(cells.stones()), cells)
}

impl<const N: usize> Pages<N> {
    fn read<'a>(
        rules: Rulebook<N>,
        parts: impl Iterator<Item = (usize, &'a Proof)>,
        most: usize,
        monitor: &Monitor,
    ) -> Result<Self, ProofError> {
        let (mut entries, mut lost) = (Vec::new(), Vec::new());
        for (part, proof) in parts {
            let (own, winner) = (Rulebook::of(proof.position()), proof.winner() as usize);
            let outcome = own.check_top(proof, monitor, |cells, children, step| {
                let has_room = entries.len() < most;
                // A move is stored by its index, and other rules list other removals.
                if has_room && (own.opening == rules.opening || rules.children((cells, winner)) == children) {
                    entries.push((cells, step));
                    if let ProofStep::MoveToLeaf(index, cost) = step {
                        let leaf = children.get(usize::from(index));
                        lost.extend(leaf.map(|&leaf| (rules.least_image(leaf), ProofStep::Leaf(cost))));
                    }
                }
                has_room
            });
            if !(entries.len() == most && matches!(outcome, Err(ProofError::Stopped))) {
                outcome.map_err(|error| error.in_part(part))?;
            }
        }
        for list in [&mut entries, &mut lost] {
            // The earliest proof that has a move decides.
            list.sort_by_key(|&(cells, step)| (order(cells), matches!(step, ProofStep::Leaf(_))));
            list.dedup_by_key(|&mut (cells, _)| cells);
            list.shrink_to_fit();
        }
        Ok(Self { rules, entries, lost })
    }
}

impl<const N: usize> Lookup for Pages<N> {
    fn find(&self, position: &Position, is_winners_turn: bool) -> Option<ProofStep> {
        let (rules, list) = (&self.rules, if is_winners_turn { &self.entries } else { &self.lost });
        let (cells, side) = rules.state(position);
        let least = rules.least_image(cells);
        let (_, step) = list[list.binary_search_by_key(&order(least), |&(cells, _)| order(cells)).ok()?];
        let own = |index: u16| {
            let wanted = rules.least_image(rules.children((least, side))[usize::from(index)]);
            let index = rules
                .children((cells, side))
                .into_iter()
                .position(|child| rules.least_image(child) == wanted);
            index.map(|index| index as u16)
        };
        Some(match step {
            ProofStep::Move(index) => ProofStep::Move(own(index)?),
            ProofStep::MoveToLeaf(index, cost) => ProofStep::MoveToLeaf(own(index)?, cost),
            leaf => leaf,
        })
    }
}
