//! The one evaluator type for which the library compiles its searches.

use super::formulas::{mobility_ratio, move_difference};
use super::{Evaluator, seen_by};
use crate::{Board, Position, Side};

/// Any of the crate's evaluators, or any other behind a pointer.
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations)]
pub enum Compiled<'a> {
    MoveDifference,
    OpponentMoves,
    MobilityRatio,
    #[cfg(feature = "learned")]
    Learned(super::learned::Model<'a>),
    Dynamic(&'a dyn Dynamic),
}

/// [`Evaluator`] without its generic methods, so that it can stand behind a pointer.
pub trait Dynamic {
    fn evaluate_position(&self, position: &Position, player: Side, is_leaf: bool) -> i32;

    fn as_compiled(&self) -> Compiled<'_>;
}

impl<E: Evaluator> Dynamic for E {
    fn evaluate_position(&self, position: &Position, player: Side, is_leaf: bool) -> i32 {
        if is_leaf { self.evaluate_leaf(position, player) } else { self.evaluate(position, player) }
    }

    fn as_compiled(&self) -> Compiled<'_> {
        self.compiled().unwrap_or(Compiled::Dynamic(self))
    }
}

impl Compiled<'_> {
    /// The crate's own evaluators score leaves as they do any other position.
    #[inline(always)]
    fn score(self, board: &impl Board, player: Side, is_leaf: bool) -> i32 {
        // Arms share their counting, so that a search holds each kernel once.
        let mover = board.side_to_move();
        match self {
            Self::MoveDifference | Self::OpponentMoves => {
                let moves = board.count_both_moves();
                match self {
                    Self::MoveDifference => seen_by(player, mover, move_difference(moves)),
                    _ => -moves[usize::from(player == mover)].cast_signed(),
                }
            }
            Self::Dynamic(evaluator) => evaluator.evaluate_position(&board.to_position(), player, is_leaf),
            _ => {
                let mobility = board.mobility();
                let score = match self {
                    #[cfg(feature = "learned")]
                    Self::Learned(model) => super::learned::score(model, board, mobility),
                    _ => mobility_ratio(&mobility),
                };
                seen_by(player, mover, score)
            }
        }
    }
}

impl Evaluator for Compiled<'_> {
    compiled_as!(|compiled| *compiled);

    #[inline(always)]
    fn evaluate(&self, board: &impl Board, player: Side) -> i32 {
        self.score(board, player, false)
    }

    #[inline(always)]
    fn evaluate_leaf(&self, board: &impl Board, player: Side) -> i32 {
        self.score(board, player, true)
    }
}

/// Inside an `impl Evaluator`, hands its searches to the library's copies.
macro_rules! compiled_as {
    (|$this:pat_param| $compiled:expr) => {
        const IS_COMPILED: bool = true;

        #[inline(always)]
        fn compiled(&self) -> Option<$crate::eval::Compiled<'_>> {
            let $this = self;
            Some($compiled)
        }
    };
}
pub(crate) use compiled_as;

/// Evaluates `$library` with `$compiled` bound if `$evaluator`, of type `$kind`, has a [`Compiled`] form, and
/// else `$own`. Only one of the two is compiled.
macro_rules! if_compiled {
    ($evaluator:ident: $kind:ty, $compiled:ident => $library:expr, else $own:expr) => {
        if const { <$kind>::IS_COMPILED } {
            let $compiled = <$kind>::compiled($evaluator).expect("the two hidden items are set together");
            $library
        } else {
            $own
        }
    };
}
pub(crate) use if_compiled;
