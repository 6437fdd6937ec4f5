//! The seeded trainer of the two networks, which `examples/train_guide.rs` runs.

use super::learner::GuideLearner;
use super::network::NetworkShape;
use super::self_play::SelfPlay;
use super::shapes::{LARGE, LARGE_UNITS, SMALL, SMALL_SETS, SMALL_UNITS};
use super::{counts, windows};
use crate::board::{AnyWord, Bitboard, Word};
use crate::cpu::{Cpu, with_vector_cpu};
use crate::solve::layout::KeyLayout;
use crate::solve::siblings::BoardLanes;
use crate::{Position, Rng, Rules};

/// A round is one game on each of these.
const SMALL_ROUND: &[&str] =
    &["8x8", "7x8", "8x8", "7x7", "6x8", "8x8", "6x6", "5x8", "4x13", "7x8", "8x8", "9x10"];
const LARGE_ROUND: &[&str] =
    &["8x8", "7x8", "8x8", "7x7", "8x8", "6x8", "7x8", "8x8", "6x7", "8x8", "7x8", "6x6"];

/// Trains the large network of the solver's guide or the small, and gives its file, as `src/solve/guide` has them.
///
/// Each of the `rounds` is twelve seeded games of self-play. The format follows the guide, and may change with it.
// Inlined, so that only a caller compiles it.
#[inline]
pub fn train_guide(is_large: bool, rounds: u32) -> Vec<u8> {
    with_vector_cpu!(cpu => match is_large {
        true => train::<_, LARGE_UNITS, { counts::SETS }, { counts::SETS + windows::ROWS_IN_USE }>(cpu, LARGE, LARGE_ROUND, rounds),
        false => train::<_, SMALL_UNITS, SMALL_SETS, SMALL_SETS>(cpu, SMALL, SMALL_ROUND, rounds),
    })
}

enum AnySelfPlay<const SETS: usize, const ROWS: usize> {
    Small(SelfPlay<u64, SETS, ROWS>),
    Wide(SelfPlay<u128, SETS, ROWS>),
}

fn train<C: Cpu, const UNITS: usize, const SETS: usize, const ROWS: usize>(
    cpu: C,
    shape: NetworkShape,
    sizes: &[&str],
    rounds: u32,
) -> Vec<u8> {
    let mut rng = Rng::new(1);
    let mut learner = GuideLearner::<UNITS>::new(shape, &mut rng);
    let mut start = |size: &&str| {
        let position = Position::new(size.parse().unwrap(), Rules::Any).unwrap();
        match &position.0 {
            AnyWord::One(board) => AnySelfPlay::<SETS, ROWS>::Small(self_play(&position, board, &mut rng)),
            AnyWord::Two(board) => AnySelfPlay::Wide(self_play(&position, board, &mut rng)),
            _ => unreachable!("no such board is listed"),
        }
    };
    let mut boards: Vec<_> = sizes.iter().map(&mut start).collect();
    for round in 0..rounds {
        let rate = 1.0 - round as f32 / rounds as f32;
        for board in &mut boards {
            cpu.run(
                #[inline(always)]
                || match board {
                    AnySelfPlay::Small(games) => {
                        games.train::<BoardLanes<C>, C, UNITS>(cpu, &mut learner, rate)
                    }
                    AnySelfPlay::Wide(games) => games.train::<u128, C, UNITS>(cpu, &mut learner, rate),
                },
            );
        }
    }
    learner.to_bytes()
}

/// Half of the games start with an opening of the standard rules, and half with any.
fn self_play<W: Word, const SETS: usize, const ROWS: usize>(
    position: &Position,
    board: &Bitboard<W>,
    rng: &mut Rng,
) -> SelfPlay<W, SETS, ROWS> {
    let openings_under = |rules| -> Vec<_> {
        let start = Position::new(board.grid.size(), rules).unwrap();
        start.children().flat_map(|(_, next)| next.children()).map(|(_, opened)| opened.words()).collect()
    };
    let (any, standard) = (openings_under(Rules::Any), openings_under(Rules::Standard));
    let openings = any.iter().zip(standard.iter().cycle()).flat_map(|(&a, &b)| [a, b]).collect();
    SelfPlay::new(KeyLayout::of(position), board, openings, Rng::new(rng.next_u64()))
}
