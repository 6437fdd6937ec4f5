//! From the landings that the rays find to single moves.

use super::bitboard::kernel;
use super::word::MAX_LIMBS;
use super::{Bitboard, Jump, Move, MoveList, Side, Word};
use crate::cpu::{Cpu, Lanes};

/// A jump's landing and direction, which tell it from the other jumps of its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct JumpId(pub(crate) u16);

impl JumpId {
    /// `direction` is an index into [`Bitboard::landings`].
    #[inline(always)]
    pub(crate) fn new(direction: u32, landing: u32) -> Self {
        Self((4 * landing + direction) as u16)
    }

    /// The direction and the landing.
    #[inline(always)]
    pub(crate) fn parts(self) -> (u32, u32) {
        (u32::from(self.0) % 4, u32::from(self.0) / 4)
    }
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

    /// Takes the next jump: its entry, and its landing as a bit of that.
    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, u64)> {
        if self.pending == 0 {
            return None;
        }
        let slot = self.pending.trailing_zeros() % N as u32;
        let bits = self.landings[slot as usize];
        let rest = bits & bits.wrapping_sub(1);
        self.landings[slot as usize] = rest;
        self.pending &= self.pending - u32::from(rest == 0);
        Some((slot, bits & bits.wrapping_neg()))
    }

    #[inline(always)]
    fn remove(&mut self, id: JumpId) -> bool {
        let (direction, landing) = id.parts();
        let (slot, bit) = (landing / 64 * 4 + direction, 1 << (landing % 64));
        match self.landings.get_mut(slot as usize) {
            Some(bits) if *bits & bit != 0 => {
                *bits ^= bit;
                self.pending ^= u32::from(*bits == 0) << slot;
                true
            }
            _ => false,
        }
    }
}

macro_rules! on_any {
    ($any:expr, $jumps:ident => $body:expr) => {
        match $any {
            AnyJumps::Small($jumps) => $body,
            AnyJumps::Medium($jumps) => $body,
            AnyJumps::Large($jumps) => $body,
        }
    };
}

impl AnyJumps {
    /// The next jump. `board` must be in the position that these are the jumps of.
    #[inline(always)]
    pub(crate) fn next<W: Word, C: Cpu>(&mut self, board: &Bitboard<W, C>) -> Option<Jump> {
        if const { W::IS_SMALL } {
            let (direction, landing) = on_any!(self, jumps => jumps.pop())?;
            return Some(board.small_jump_onto(direction, landing));
        }
        Some(board.jump_named(self.next_id()?))
    }

    #[inline(always)]
    pub(crate) fn next_id(&mut self) -> Option<JumpId> {
        let (slot, landing) = on_any!(self, jumps => jumps.pop())?;
        Some(JumpId::new(slot % 4, slot / 4 * 64 + landing.trailing_zeros() % 64))
    }

    /// Takes out of turn the jump that lands where `mv` does and from its direction, if there is one.
    #[inline(always)]
    pub(super) fn take<W: Word, C: Cpu>(&mut self, board: &Bitboard<W, C>, mv: Move) -> Option<Jump> {
        let size = board.grid.size();
        if !size.contains(mv.from()) || !size.contains(mv.to()) {
            return None;
        }
        let (from, to) = (board.grid.bit::<W>(mv.from()), board.grid.bit::<W>(mv.to()));
        let id = JumpId::new(2 * u32::from(!board.is_along_row(mv)) + u32::from(to < from), to);
        if self.remove(id) { Some(board.jump_named(id)) } else { None }
    }

    /// Takes `id` out of turn, and tells whether it was there.
    #[inline(always)]
    pub(crate) fn remove(&mut self, id: JumpId) -> bool {
        on_any!(self, jumps => jumps.remove(id))
    }
}

impl<W: Word, C: Cpu> Bitboard<W, C> {
    /// Shifts across limbs are cheaper in a vector, even if the lanes of one side go to waste.
    const PREFERS_LANES: bool = W::LIMBS > 1 && C::Vector::<u64>::WIDTH > 1;

    /// Where the jumps of `side` end: forward and backward along the stored rows, then across them.
    #[inline(always)]
    pub(crate) fn landings(&self, side: Side) -> [W; 4] {
        kernel!(self, board => board.landings_by_word(side))
    }

    #[inline(always)]
    fn landings_by_word(&self, side: Side) -> [W; 4] {
        let [along, across] = self.axes(side);
        let (east, west) = (along.landings::<true>(), along.landings::<false>());
        [east, west, across.landings::<true>(), across.landings::<false>()]
    }

    #[inline(always)]
    pub(crate) fn count_jumps(&self, side: Side) -> u32 {
        kernel!(self, board => board.count_jumps_inline(side))
    }

    #[inline(always)]
    fn count_jumps_inline(&self, side: Side) -> u32 {
        if const { Self::PREFERS_LANES } {
            self.count_both_jumps_inline()[usize::from(side != self.side)]
        } else {
            let [a, b, c, d] = self.landings_by_word(side);
            a.count() + b.count() + c.count() + d.count()
        }
    }

    /// The jumps of the side to move, in the order that is quickest to produce.
    #[inline(always)]
    pub(crate) fn jumps(&self) -> AnyJumps {
        kernel!(self, board => board.jumps_inline())
    }

    #[inline(always)]
    fn jumps_inline(&self) -> AnyJumps {
        let landings = if const { Self::PREFERS_LANES } {
            self.landings_in_lanes()
        } else {
            self.landings_by_word(self.side)
        };
        match W::LIMBS {
            1 => {
                // The first move waits for these, and they are slow to come out of a vector.
                let ([a, b, c, d], cpu) = (&landings, self.cpu);
                let (a, b) = (cpu.keep_scalar(a.limb(0)), cpu.keep_scalar(b.limb(0)));
                let (c, d) = (cpu.keep_scalar(c.limb(0)), cpu.keep_scalar(d.limb(0)));
                AnyJumps::Small(Jumps::new([a, b, c, d]))
            }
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
        if const { W::IS_SMALL } {
            return self.small_jump_onto(direction, 1 << to);
        }
        let step = if direction < 2 { 1 } else { self.stride() };
        let back = if direction.is_multiple_of(2) { step.wrapping_neg() } else { step };
        let (mut from, mut masks) = (to, [0u128; 2]);
        loop {
            masks[1].flip(from.wrapping_add(back));
            from = from.wrapping_add(back).wrapping_add(back);
            if self.mover.has(from) {
                break;
            }
        }
        masks[0].flip(from);
        masks[0].flip(to);
        Jump { from, to, step, masks }
    }

    /// The same on one limb, where a rotation steps back in any direction.
    #[inline(always)]
    fn small_jump_onto(&self, direction: u32, landing: u64) -> Jump {
        const ROTATIONS: u32 = u32::from_le_bytes([1, 63, 8, 56]);
        let back = ROTATIONS >> (8 * direction);
        let (mut from, mut captured) = (landing.rotate_right(2 * back), landing.rotate_right(back));
        while from & self.mover.limb(0) == 0 {
            captured |= from.rotate_right(back);
            from = from.rotate_right(2 * back);
        }
        let step = if direction < 2 { 1 } else { 8 };
        Jump {
            from: from.trailing_zeros(),
            to: landing.trailing_zeros(),
            step,
            masks: [(from | landing).into(), captured.into()],
        }
    }

    /// The jump that `id`, which must be one of this position's, stands for.
    #[inline(always)]
    pub(crate) fn jump_named(&self, id: JumpId) -> Jump {
        let (direction, landing) = id.parts();
        self.jump_onto(direction, landing)
    }

    #[inline(always)]
    pub(crate) fn move_of(&self, jump: Jump) -> Move {
        Move::between(self.grid.square::<W>(jump.from), self.grid.square::<W>(jump.to))
    }

    /// Whether `mv` runs along a stored row.
    #[inline(always)]
    fn is_along_row(&self, mv: Move) -> bool {
        (mv.from().rank() == mv.to().rank()) != self.grid.is_transposed::<W>()
    }

    #[inline(always)]
    pub(crate) fn jump_of(&self, mv: Move) -> Jump {
        let along_row = self.is_along_row(mv);
        let step = if along_row { 1 } else { self.stride() };
        let (from, to) = (self.grid.bit::<W>(mv.from()), self.grid.bit::<W>(mv.to()));
        let (low, high, mut masks) = (from.min(to), from.max(to), [0u128; 2]);
        if const { W::IS_SMALL } {
            // Every other square of a line, cut to the length of the jump.
            let comb: u64 = if along_row { 0x2a } else { 0x0100_0100_0100 };
            masks = [(1u64 << from | 1 << to).into(), (comb << low & ((1 << high) - 1)).into()];
        } else {
            masks[0].flip(from);
            masks[0].flip(to);
            let mut captured = low + step;
            while captured < high {
                masks[1].flip(captured);
                captured += 2 * step;
            }
        }
        Jump { from, to, step, masks }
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
