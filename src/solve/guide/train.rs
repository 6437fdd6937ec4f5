//! The seeded trainer of `prior.bin`:
//! `cargo test --release --lib write_the_solvers_prior -- --ignored`.

use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

use super::prior::{self, Tile};
use super::{Model, Outlook, Student, counts, pattern, windows};
use crate::board::{AnyWord, Bitboard, Word};
use crate::cpu::{Cpu, with_cpu};
use crate::solve::layout::Layout;
use crate::{Position, Rules};

/// One game on each of these makes a round.
const SIZES: [&str; 6] = ["6x6", "5x8", "6x7", "7x7", "6x8", "7x8"];
const ROUNDS: u32 = 400_000;
const FIRST_RATE: f32 = 0.4;

/// The weights of the file, as a model for one board.
struct Tiled<'a> {
    layout: Layout,
    windows: Vec<u32>,
    tiles: Vec<Tile>,
    folded: &'a [usize],
    weights: &'a [AtomicU64],
}

impl Model for Tiled<'_> {
    fn weights(&self) -> &[AtomicU64] {
        self.weights
    }

    #[inline(always)]
    fn for_each_index<W: Word, C: Cpu>(&self, board: &Bitboard<W, C>, mut visit: impl FnMut(usize)) {
        let (occupied, parity) = (board.mover | board.waiter, self.layout.parity(board.mover) as usize);
        for tile in &self.tiles {
            visit(
                self.folded[tile.index(pattern(&self.layout, occupied, self.windows[tile.window]), parity)],
            );
        }
        counts::indices(board).into_iter().for_each(visit);
    }
}

/// The bytes of the file after `rounds` rounds.
fn train(rounds: u32) -> Vec<u8> {
    let folded = prior::folded_indices();
    let mut start: Vec<_> = counts::rule_of_thumb().map(Outlook::pack).collect();
    start.resize(folded.iter().max().unwrap() + 1, 0);
    let weights: Vec<_> = start.iter().copied().map(AtomicU64::new).collect();
    with_cpu!(cpu => {
        let mut courses = SIZES.map(|size| {
            let position = Position::new(size.parse().unwrap(), Rules::Any).unwrap();
            let (layout, AnyWord::One(board)) = (Layout::of(&position), &position.0) else { unreachable!() };
            let (windows, tiles) = (windows(&layout), prior::tiles(&layout));
            let model = Tiled { layout, windows, tiles, folded: &folded, weights: &weights };
            (Student::new(&board.on(cpu), layout.size.area() as u64), model)
        });
        for round in 0..rounds {
            let left = 1.0 - round as f32 / rounds as f32;
            for (student, model) in &mut courses {
                student.learn(model, FIRST_RATE * (0.03 + 0.97 * left * left));
            }
        }
    });
    let bytes = weights.iter().zip(start).enumerate().flat_map(|(index, (weight, start))| {
        let Outlook { odds, win, loss } = Outlook::unpack(weight.load(Relaxed).wrapping_sub(start));
        [odds, win, loss].map(|value| (value / prior::unit(index)).round() as i8 as u8)
    });
    [prior::VERSION].into_iter().chain(bytes).collect()
}

#[test]
#[ignore = "takes minutes, and overwrites the shipped weights"]
fn write_the_solvers_prior() {
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/solve/guide/prior.bin"), train(ROUNDS)).unwrap();
}

#[test]
fn training_is_repeatable_and_fills_the_shipped_format() {
    let bytes = train(20);
    assert_eq!(bytes, train(20));
    assert_ne!(bytes, train(0));
    assert_eq!(bytes.len(), include_bytes!("prior.bin").len());
}
