//! From the landings that the rays find to single moves.

use super::word::MAX_LIMBS;
use super::{Bitboard, Move, MoveList, Side, Word};
use crate::cpu::Cpu;

/// A jump in terms of bit indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Jump {
    pub(crate) from: u32,
    pub(crate) to: u32,
    /// The distance between neighbouring squares on its line.
    pub(crate) step: u32,
}

/// The jumps of a position that are still to be visited.
///
/// They are picked off by arithmetic rather than by a loop for each direction, whose ends would
/// mispredict. `N` is at least four times the word's limbs, and a power of two.
pub(crate) struct Jumps<const N: usize> {
    /// At `4 * limb + direction`, with directions as in [`Bitboard::landings`].
    landings: [u64; N],
    /// A bit for each entry of `landings` that is not zero.
    pending: u32,
}

/// [`Jumps`] in as little room as the word needs.
pub(crate) enum AnyJumps {
    Small(Jumps<4>),
    Medium(Jumps<8>),
    Large(Jumps<{ (4 * MAX_LIMBS).next_power_of_two() }>),
}

impl<const N: usize> Jumps<N> {
    #[inline(always)]
    fn new<W: Word>(directions: [W; 4]) -> Self {
        let mut jumps = Self { landings: [0; N], pending: 0 };
        for slot in 0..(4 * W::LIMBS).min(N) {
            jumps.landings[slot] = directions[slot % 4].limb(slot / 4);
            jumps.pending |= u32::from(jumps.landings[slot] != 0) << slot;
        }
        jumps
    }

    /// Takes the direction and the landing of the next jump.
    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, u32)> {
        if self.pending == 0 {
            return None;
        }
        let slot = self.pending.trailing_zeros() % N as u32;
        let bits = self.landings[slot as usize];
        let rest = bits & bits.wrapping_sub(1);
        self.landings[slot as usize] = rest;
        self.pending ^= u32::from(rest == 0) << slot;
        Some((slot % 4, slot / 4 * 64 + bits.trailing_zeros() % 64))
    }
}

impl AnyJumps {
    /// The next jump. `board` must be in the position that these are the jumps of.
    #[inline(always)]
    pub(crate) fn next<W: Word, C: Cpu>(&mut self, board: &Bitboard<W, C>) -> Option<Jump> {
        let (direction, landing) = match self {
            Self::Small(jumps) => jumps.pop(),
            Self::Medium(jumps) => jumps.pop(),
            Self::Large(jumps) => jumps.pop(),
        }?;
        Some(board.jump_onto(direction, landing))
    }
}

impl<W: Word, C: Cpu> Bitboard<W, C> {
    /// Where the jumps of `side` end: forward and backward along the stored rows, then across them.
    #[inline(always)]
    pub(crate) fn landings(&self, side: Side) -> [W; 4] {
        let [along, across] = self.axes(side);
        [
            along.landings::<true>(),
            along.landings::<false>(),
            across.landings::<true>(),
            across.landings::<false>(),
        ]
    }

    #[inline(always)]
    pub(crate) fn count_jumps(&self, side: Side) -> u32 {
        let [a, b, c, d] = self.landings(side);
        a.count() + b.count() + c.count() + d.count()
    }

    /// The jumps of the side to move, in the order that is quickest to produce.
    #[inline(always)]
    pub(crate) fn jumps(&self) -> AnyJumps {
        let landings = self.landings(self.side);
        match W::LIMBS {
            1 => AnyJumps::Small(Jumps::new(landings)),
            2 => AnyJumps::Medium(Jumps::new(landings)),
            _ => AnyJumps::Large(Jumps::new(landings)),
        }
    }

    /// The stones that the side to move may remove, and its jumps.
    ///
    /// It never has both: in the opening the only hole is on the colour of square that it cannot reach.
    #[inline(always)]
    pub(super) fn moves(&self) -> (W, AnyJumps) {
        (self.removals(self.side).unwrap_or(W::ZERO), self.jumps())
    }

    /// The jump that ends on `to`, one of the [`landings`](Self::landings) in `direction`.
    #[inline(always)]
    pub(crate) fn jump_onto(&self, direction: u32, to: u32) -> Jump {
        let step = if direction < 2 { 1 } else { self.stride() };
        let back = if direction.is_multiple_of(2) { (2 * step).wrapping_neg() } else { 2 * step };
        let mut from = to.wrapping_add(back);
        while !self.mover.has(from) {
            from = from.wrapping_add(back);
        }
        Jump { from, to, step }
    }

    #[inline(always)]
    pub(crate) fn move_of(&self, jump: Jump) -> Move {
        Move::between(self.grid.square::<W>(jump.from), self.grid.square::<W>(jump.to))
    }

    #[inline(always)]
    pub(crate) fn jump_of(&self, mv: Move) -> Jump {
        let along_row = (mv.from().rank() == mv.to().rank()) != self.grid.is_transposed::<W>();
        let step = if along_row { 1 } else { self.stride() };
        Jump { from: self.grid.bit::<W>(mv.from()), to: self.grid.bit::<W>(mv.to()), step }
    }

    /// Appends the legal moves, removals included, in listing order.
    #[inline(always)]
    pub(super) fn list_moves(&self, list: &mut MoveList) {
        if let Some(mut stones) = self.removals(self.side) {
            while let Some(bit) = stones.pop_lowest() {
                list.0.push(Move::removal(self.grid.square::<W>(bit)));
            }
        } else {
            self.list_jumps(list);
        }
        if self.grid.is_transposed::<W>() {
            list.sort_unstable();
        }
    }

    #[inline(always)]
    fn list_jumps(&self, list: &mut MoveList) {
        let [along, across] = self.axes(self.side);
        let open =
            [across.open::<false>(), across.open::<true>(), along.open::<true>(), along.open::<false>()];
        let hops = [across.hop.wrapping_neg(), across.hop, along.hop, along.hop.wrapping_neg()];
        let mut stones = self.mover & (open[0] | open[1] | open[2] | open[3]);
        while let Some(from) = stones.pop_lowest() {
            let mut directions = 0u32;
            for (direction, open) in open.iter().enumerate() {
                directions |= u32::from(open.has(from)) << direction;
            }
            while directions != 0 {
                let direction = directions.trailing_zeros() as usize % 4;
                directions &= directions - 1;
                let mut to = from;
                while open[direction].has(to) {
                    to = to.wrapping_add(hops[direction]);
                    list.0.push(Move::between(self.grid.square::<W>(from), self.grid.square::<W>(to)));
                }
            }
        }
    }
}
