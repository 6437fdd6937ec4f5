//! All that decides whether a proof is certified: the rules, a walk through the top, and a walk below each leaf.
//!
//! It calls nothing else in the crate but to hash a key and to word an error. The proof's entries and the solver
//! only pick among moves that are listed here, so a wrong pick can make a walk fail, but never succeed.

use core::array::from_fn;
use core::cmp::Ordering;
use core::hash::BuildHasher;

use super::error::{ProofError, Reason};
use crate::board::word_map::{WordMap, WordSet};
use crate::solve::{Cost, ProofStep};

/// A set of squares, which are numbered row by row from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bits<const N: usize>(pub(super) [u64; N]);

impl<const N: usize> Bits<N> {
    fn of(squares: usize, belongs: impl Fn(usize) -> bool) -> Self {
        let limb =
            |first: usize| (first..squares.min(first + 64)).map(|at| u64::from(belongs(at)) << (at % 64));
        Self(from_fn(|index| limb(64 * index).sum()))
    }

    fn has(&self, square: usize) -> bool {
        self.0[square / 64] >> (square % 64) & 1 != 0
    }

    fn flip(&mut self, square: usize) {
        self.0[square / 64] ^= 1 << (square % 64);
    }

    fn combine(self, other: Self, operator: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|index| operator(self.0[index], other.0[index])))
    }

    fn first(&self) -> Option<usize> {
        let index = self.0.iter().position(|&limb| limb != 0)?;
        Some(64 * index + self.0[index].trailing_zeros() as usize)
    }

    /// The squares from which `step`, of 1 to 64 either way, leads into the set.
    fn before(self, step: isize) -> Self {
        let (limb, by) = (|index: usize| self.0.get(index).copied().unwrap_or(0), step.unsigned_abs() as u32);
        Self(from_fn(|index| match step > 0 {
            true => limb(index).unbounded_shr(by) | limb(index + 1) << (64 - by),
            false => limb(index).unbounded_shl(by) | limb(index.wrapping_sub(1)) >> (64 - by),
        }))
    }
}

/// The stones of x, which is side 0, and those of o, which is side 1. They sort as their letters do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cells<const N: usize>(pub(super) [Bits<N>; 2]);

/// A position: its cells, and the side to move.
pub(super) type GameState<const N: usize> = (Cells<N>, usize);

impl<const N: usize> Cells<N> {
    /// The index of a square's letter in `.ox`.
    pub(super) fn letter(&self, square: usize) -> usize {
        2 * usize::from(self.0[0].has(square)) + usize::from(self.0[1].has(square))
    }

    pub(super) fn stones(&self) -> usize {
        self.0.iter().flat_map(|bits| bits.0).map(|limb| limb.count_ones() as usize).sum()
    }
}

impl<const N: usize> Ord for Cells<N> {
    fn cmp(&self, other: &Self) -> Ordering {
        let [x, o] = from_fn(|side| self.0[side].combine(other.0[side], |a, b| a ^ b));
        x.combine(o, |x, o| x | o)
            .first()
            .map_or(Ordering::Equal, |at| self.letter(at).cmp(&other.letter(at)))
    }
}

impl<const N: usize> PartialOrd for Cells<N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The rules for one size of board, of at most 64 `N` squares, and one way to open.
#[derive(Clone, Debug)]
pub(super) struct Rulebook<const N: usize> {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) opening: String,
    /// Up, down, right and left: the step, and the squares that have room for two.
    directions: [(isize, Bits<N>); 4],
    /// The two colours of a checkerboard.
    colours: [Bits<N>; 2],
    /// For each mirror image, the square that each of its squares shows.
    images: Vec<Vec<usize>>,
}

impl<const N: usize> Rulebook<N> {
    pub(super) fn new(rows: usize, columns: usize, opening: String) -> Self {
        let all = |test: &dyn Fn(usize, usize) -> bool| {
            Bits::of(rows * columns, |at| test(at / columns, at % columns))
        };
        let directions = [
            (-(columns as isize), all(&|row, _| row >= 2)),
            (columns as isize, all(&|row, _| row + 2 < rows)),
            (1, all(&|_, column| column + 2 < columns)),
            (-1, all(&|_, column| column >= 2)),
        ];
        let colours = from_fn(|colour| all(&|row, column| (row + column) % 2 == colour));
        let source = |image: usize, square: usize| {
            let (row, column) = (square / columns, square % columns);
            let (row, column) = if image & 4 != 0 { (column, row) } else { (row, column) };
            let row = if image & 2 != 0 { rows - 1 - row } else { row };
            row * columns + if image & 1 != 0 { columns - 1 - column } else { column }
        };
        let image = |image| (0..rows * columns).map(|square| source(image, square)).collect();
        let images = (0..if rows == columns { 8 } else { 4 }).map(image).collect();
        Self { rows, columns, opening, directions, colours, images }
    }

    /// The position in a valid position string of this size.
    pub(super) fn parse(&self, text: &str) -> GameState<N> {
        let letters = text.replace('/', "").into_bytes();
        let stones = [b'x', b'o'].map(|stone| Bits::of(self.rows * self.columns, |at| letters[at] == stone));
        (Cells(stones), usize::from(text.ends_with('o')))
    }

    /// The mirror image that sorts first. A full board stands for itself: the first removals need not be symmetric.
    pub(super) fn least_image(&self, cells: Cells<N>) -> Cells<N> {
        let letters = |image: usize| self.images[image].iter().map(|&square| cells.letter(square));
        let images = if cells.stones() < self.rows * self.columns { self.images.len() } else { 1 };
        match (0..images).min_by(|&a, &b| letters(a).cmp(letters(b))) {
            None | Some(0) => cells,
            Some(least) => Cells(cells.0.map(|stones| {
                Bits::of(self.rows * self.columns, |square| stones.has(self.images[least][square]))
            })),
        }
    }

    /// Whether this is a full checkerboard with x to move, or one that lacks an x with o to move.
    pub(super) fn is_opening(&self, (cells, side): GameState<N>) -> bool {
        self.colours.contains(&cells.0[1]) && cells.stones() + side == self.rows * self.columns
    }

    fn may_remove(&self, cells: Cells<N>, square: usize) -> bool {
        let (bottom, right) = (self.rows - 1, self.columns - 1);
        let place = |square: usize| (square / self.columns, square % self.columns);
        let in_middle = |(row, column): (usize, usize)| {
            (2 * row).abs_diff(bottom) <= 1 && (2 * column).abs_diff(right) <= 1
        };
        let (row, column) = place(square);
        if let Some(hole) = (0..self.rows * self.columns).find(|&at| cells.letter(at) == 0).map(place) {
            let is_confined =
                self.opening == "centre" && bottom % 2 == 1 && right % 2 == 1 && in_middle(hole);
            let is_beside = hole.0.abs_diff(row) + hole.1.abs_diff(column) == 1;
            return self.opening == "free" || is_beside && (!is_confined || in_middle((row, column)));
        }
        let from_corner = row.min(bottom - row).max(column.min(right - column));
        in_middle((row, column))
            || match self.opening.as_str() {
                "standard" => from_corner == 0,
                "pomona" => (row, column) == (0, 0) || (row, column) == (bottom, right),
                "northwestern" => from_corner <= 1,
                opening => opening == "any" || opening == "free",
            }
    }

    /// For each direction, the squares from which a stone of the side to move would have a hop. Then its stones on
    /// any of those.
    #[inline(always)]
    fn hops(&self, (Cells(stones), side): GameState<N>) -> ([Bits<N>; 4], Bits<N>) {
        let (enemy, empty) = (stones[1 - side], stones[0].combine(stones[1], |x, o| !(x | o)));
        let and = |a: Bits<N>, b| a.combine(b, |a, b| a & b);
        let hops: [_; 4] = from_fn(|direction| {
            let (step, room) = self.directions[direction];
            and(room, and(enemy, empty.before(step)).before(step))
        });
        (hops, and(stones[side], hops.iter().fold(hops[0], |any, &hop| any.combine(hop, |a, b| a | b))))
    }

    /// The cells after each move, in listing order.
    #[inline(always)]
    pub(super) fn children(&self, state @ (cells, side): GameState<N>) -> Vec<Cells<N>> {
        let mut children = Vec::with_capacity(16);
        if self.is_opening(state) {
            for square in (0..self.rows * self.columns).filter(|&square| cells.0[side].has(square)) {
                let mut child = cells;
                child.0[side].flip(square);
                children.extend(self.may_remove(cells, square).then_some(child));
            }
            return children;
        }
        let (hops, mut origins) = self.hops(state);
        while let Some(origin) = origins.first() {
            origins.flip(origin);
            for (&(step, _), hops) in self.directions.iter().zip(&hops) {
                let (mut at, mut own, mut enemy) = (origin, cells.0[side], cells.0[1 - side]);
                while hops.has(at) {
                    own.flip(at);
                    enemy.flip(at.wrapping_add_signed(step));
                    at = at.wrapping_add_signed(2 * step);
                    own.flip(at);
                    children.push(Cells(if side == 0 { [own, enemy] } else { [enemy, own] }));
                }
            }
        }
        children
    }

    /// Whether the side to move has no move.
    pub(super) fn is_over(&self, state: GameState<N>) -> bool {
        if self.is_opening(state) {
            self.children(state).is_empty()
        } else {
            self.hops(state).1.first().is_none()
        }
    }

    /// Shows that `winner` wins `root` if it wins the leaves that are returned.
    ///
    /// Every position that the loser can reach, with the winner to move, is put to `entry`: as its least image, with
    /// its children, and with the number that still wait. A move takes a stone, so none comes up again.
    pub(super) fn walk_top(
        &self,
        root: GameState<N>,
        winner: usize,
        mut entry: impl FnMut(Cells<N>, &[Cells<N>], usize) -> Result<ProofStep, ProofError>,
    ) -> Result<WordMap<GameState<N>, Cost>, ProofError> {
        // Adds the positions to the sets for their numbers of stones, and counts the new ones.
        let add = |waiting: &mut [WordSet<Cells<N>>], positions: Vec<Cells<N>>| {
            positions
                .into_iter()
                .filter(|&cells| waiting[cells.stones()].insert(self.least_image(cells)))
                .count()
        };
        let (mut waiting, mut leaves) = (vec![WordSet::default(); root.0.stones() + 1], WordMap::default());
        let mut count = add(&mut waiting, if root.1 == winner { vec![root.0] } else { self.children(root) });
        while let Some(level) = waiting.pop() {
            let mut level = Vec::from_iter(level);
            level.sort_unstable();
            for cells in level {
                count -= 1;
                let children = self.children((cells, winner));
                let after = |index: u16| match children.get(usize::from(index)) {
                    Some(&child) => Ok((child, 1 - winner)),
                    None => {
                        Err(self.flaw((cells, winner), Reason::NoSuchMove { index, moves: children.len() }))
                    }
                };
                let (leaf, cost) = match entry(cells, &children, count)? {
                    ProofStep::Move(index) => {
                        count += add(&mut waiting, self.children(after(index)?));
                        continue;
                    }
                    ProofStep::MoveToLeaf(index, cost) => (after(index)?, cost),
                    ProofStep::Leaf(cost) => ((cells, winner), cost),
                };
                // A work unit and its result do not carry the rules.
                if self.is_opening(leaf) {
                    return Err(self.flaw(leaf, Reason::LeafInOpening));
                }
                leaves.entry((self.least_image(leaf.0), leaf.1)).or_insert(cost);
            }
        }
        Ok(leaves)
    }
}

/// Given a position and its children, it may name one as lost.
pub(super) type Advice<'a, const N: usize> = &'a mut dyn FnMut(GameState<N>, &[Cells<N>]) -> Option<usize>;

/// So many positions fit a core's own cache, and most that come up again do so within as many.
const MOST_RECENT: usize = 1 << 15;
/// A position with fewer moves is walked again sooner than it is fetched from memory.
const MOVES_WORTH_KEEPING: usize = 4;

/// Walks whole strategies, down to positions with no move. What it forgets costs only time.
pub(super) struct Certifier<'a, const N: usize> {
    pub(super) rules: &'a Rulebook<N>,
    /// For each side, cells that it has been shown to lose when it is to move: the latest for each slot.
    recent: [Vec<Cells<N>>; 2],
    /// All of those that are worth keeping, until there are `capacity` and it forgets them.
    kept: [WordSet<Cells<N>>; 2],
    capacity: usize,
    /// The positions whose moves it has listed.
    pub(super) walked: u64,
}

impl<'a, const N: usize> Certifier<'a, N> {
    pub(super) fn new(rules: &'a Rulebook<N>, capacity: usize) -> Self {
        // Either side loses on an empty board.
        let (empty, slots) = (Cells([Bits([0; N]); 2]), (capacity / 16).next_power_of_two().min(MOST_RECENT));
        Self { rules, recent: from_fn(|_| vec![empty; slots]), kept: Default::default(), capacity, walked: 0 }
    }

    fn slot(&mut self, (cells, side): GameState<N>) -> &mut Cells<N> {
        let index = self.kept[side].hasher().hash_one(cells) as usize & (self.recent[side].len() - 1);
        &mut self.recent[side][index]
    }

    fn keep(&mut self, (cells, side): GameState<N>) {
        if self.kept[0].len() + self.kept[1].len() >= self.capacity {
            self.kept.iter_mut().for_each(WordSet::clear);
        }
        self.kept[side].insert(cells);
    }

    /// Whether following `advice` shows that `winner` wins.
    pub(super) fn certify(
        &mut self,
        state @ (cells, side): GameState<N>,
        winner: usize,
        advice: Advice<'_, N>,
    ) -> bool {
        self.walked += 1;
        let (children, other) = (self.rules.children(state), 1 - side);
        if side == winner {
            return children.iter().any(|&child| self.rules.is_over((child, other)))
                || children.iter().any(|&child| *self.slot((child, other)) == child)
                || advice(state, &children)
                    .and_then(|index| children.get(index))
                    .is_some_and(|&child| self.certify((child, other), winner, advice));
        }
        let is_worth_keeping = children.len() >= MOVES_WORTH_KEEPING;
        if !(is_worth_keeping && self.kept[side].contains(&cells)) {
            if !children.into_iter().all(|child| self.certify((child, other), winner, advice)) {
                return false;
            }
            if is_worth_keeping {
                self.keep(state);
            }
        }
        *self.slot(state) = cells;
        true
    }
}
