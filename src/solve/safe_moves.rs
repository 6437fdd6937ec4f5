//! A proof without search: the side to move runs out of moves before its opponent does.
//!
//! Call the side to move the defender. While the attacker's stones stand still, a closure finds every
//! square that the defender can ever reach and every stone that it can ever take. Each move takes a stone,
//! so those stones bound its moves.
//!
//! A *safe move* is a single hop of the attacker that the defender can neither prevent nor profit from:
//!
//! ```text
//!       q
//!       p r        a jumps b onto c. The defender cannot take a, and b cannot move.
//!     a b c r      It cannot reach any r, from which it could take the stone on c,
//!       p r        or a q behind a stone p, from which it could land on b.
//!       q
//! ```
//!
//! Safe moves that share no square stay legal until they are played, and playing them leaves the closure as
//! it is. So an attacker with as many of them as the bound has an answer to every move.
//!
//! This needs each side to keep to its own colour of square: then the defender never fills `c`, and gains
//! nothing when `a` is vacated.

use crate::board::rays::Axis;
use crate::board::{Bitboard, Word};
use crate::cpu::Cpu;

/// A bound above this is hardly ever met, so the closure stops there.
const MOST_MOVES: u32 = 4;

/// All that the defender can do while the attacker stands still.
struct Closure<W> {
    /// Where its stones can ever be.
    reach: W,
    /// The squares that it can ever leave.
    left: W,
    /// The stones that it can ever take.
    taken: W,
}

impl<W: Word> Closure<W> {
    #[inline(always)]
    fn extend<const FORWARD: bool>(&mut self, axis: &Axis<W>) {
        let from = self.reach & Axis { empty: axis.empty | self.left, ..*axis }.open::<FORWARD>();
        self.left = self.left | from;
        self.taken = self.taken | from.shift::<FORWARD>(axis.step);
        self.reach = self.reach | from.shift::<FORWARD>(axis.hop);
    }
}

/// The attacker's safe moves, gathered one direction at a time.
struct Reserve<W> {
    /// The squares that a further safe move may use.
    free: W,
    moves: u32,
}

impl<W: Word> Reserve<W> {
    /// Adds the safe moves both ways along `axis`. `beside` is the step along the other axis.
    ///
    /// A shift that wraps round the end of a row only rules more moves out.
    #[inline(always)]
    fn gather(&mut self, axis: &Axis<W>, beside: u32, reach: W) {
        let (above, below) = (reach.shift::<true>(beside), reach.shift::<false>(beside));
        let exposed =
            (axis.jumpers & above).shift::<true>(beside) | (axis.jumpers & below).shift::<false>(beside);
        let (prey, empty) = (axis.prey & !exposed, axis.empty & !(above | below));
        self.take::<true>(&Axis { prey, empty: empty & !reach.shift::<false>(axis.step), ..*axis });
        self.take::<false>(&Axis { prey, empty: empty & !reach.shift::<true>(axis.step), ..*axis });
    }

    #[inline(always)]
    fn take<const FORWARD: bool>(&mut self, axis: &Axis<W>) {
        let open =
            Axis { prey: axis.prey & self.free, empty: axis.empty & self.free, ..*axis }.open::<FORWARD>();
        let from = axis.jumpers & self.free & open;
        self.moves += from.count();
        self.free = self.free & !(from | from.shift::<FORWARD>(axis.step) | from.shift::<FORWARD>(axis.hop));
    }
}

/// Whether safe moves show that the side to move loses, in a checkered position past its opening.
#[inline(always)]
pub(super) fn is_outlasted<W: Word, C: Cpu>(board: &Bitboard<W, C>) -> bool {
    let [along, across] = board.axes(board.side);
    let mut closure = Closure { reach: board.mover, left: W::ZERO, taken: W::ZERO };
    loop {
        let before = (closure.reach, closure.left);
        closure.extend::<true>(&along);
        closure.extend::<true>(&across);
        closure.extend::<false>(&along);
        closure.extend::<false>(&across);
        if closure.taken.count() > MOST_MOVES {
            return false;
        }
        if before == (closure.reach, closure.left) {
            break;
        }
    }
    let [along, across] = board.axes(board.side.opponent());
    let mut reserve = Reserve { free: !(closure.taken | closure.left), moves: 0 };
    reserve.gather(&along, across.step, closure.reach);
    reserve.gather(&across, along.step, closure.reach);
    reserve.moves >= closure.taken.count()
}
