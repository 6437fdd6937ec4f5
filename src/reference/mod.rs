//! The naive array model that the tests trust, and random positions for both it and the engine.

mod ground_truth;
mod model;
mod noise;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) use model::{Model, Path, other};
pub(crate) use noise::Noise;

use crate::{Move, Position, Rng, Rules, Side, Size, Square};

/// A seeded configuration. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override it for longer runs.
pub(crate) fn config(cases: u32) -> ProptestConfig {
    let mut config = ProptestConfig::default();
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0x6b6f_6e61_6e65);
    }
    config
}

/// Rows and columns, spread over every word type and both ways of laying a board out.
pub(crate) fn any_size() -> impl Strategy<Value = (usize, usize)> + Clone {
    let within = |least: usize, most: usize| {
        (1..=Size::MAX_SIDE, least..=most, any::<bool>()).prop_map(|(long, area, is_tall)| {
            let short = (area / long).clamp(1, Size::MAX_SIDE);
            if is_tall { (long, short) } else { (short, long) }
        })
    };
    let edges =
        vec![(8, 8), (8, 16), (11, 11), (16, 16), (12, 31), (12, 32), (6, 64), (64, 6), (18, 18), (20, 20)];
    prop_oneof![
        4 => (1..=8usize, 1..=8usize),
        2 => within(9, 128),
        1 => within(129, 256),
        1 => within(257, 400),
        2 => prop::sample::select(edges),
    ]
}

/// Positions reached by random play under any rules: openings, middle games and finished ones.
pub(crate) fn played(sizes: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Model> {
    let percent_of_area = prop_oneof![1 => 0..3usize, 4 => 0..70usize];
    (sizes, prop::sample::select(Rules::ALL), percent_of_area, any::<u64>()).prop_map(
        |((rows, columns), rules, percent, seed)| {
            let (mut model, mut rng) = (Model::full(rows, columns, &rules.to_string()), Rng::new(seed));
            if model.moves().is_empty() {
                model = Model::full(rows, columns, "any");
            }
            for _ in 0..rows * columns * percent / 100 + rng.below(3) {
                let Some(path) = rng.choose(&model.moves()).cloned() else { break };
                model = model.after(&path);
            }
            model
        },
    )
}

/// Stones scattered at random: anywhere, on the checkerboard, or lined up for long chains.
pub(crate) fn composed(sizes: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Model> {
    (sizes, 0..3, 1..=100usize, any::<u64>()).prop_map(|((rows, columns), style, density, seed)| {
        let (mut model, mut rng) = (Model::full(rows, columns, "any"), Rng::new(seed));
        model.turn = ['x', 'o'][rng.below(2)];
        for cell in model.cells.iter_mut().flatten() {
            let density = match (style, *cell) {
                (2, 'o') => 97,
                (2, _) => density / 4,
                _ => density,
            };
            if rng.below(100) >= density {
                *cell = '.';
            } else if style == 0 {
                *cell = ['x', 'o'][rng.below(2)];
            }
        }
        if model.is_opening() && model.moves().is_empty() {
            model.cells[0][0] = '.';
        }
        model
    })
}

/// Played and composed positions alike.
pub(crate) fn positions(
    sizes: impl Strategy<Value = (usize, usize)> + Clone,
) -> impl Strategy<Value = Model> {
    prop_oneof![played(sizes.clone()), composed(sizes)]
}

/// Played and composed positions of every size class.
pub(crate) fn any_position() -> impl Strategy<Value = Model> {
    positions(any_size())
}

/// Pseudo-random evaluators, with many ties and with few.
pub(crate) fn any_noise() -> impl Strategy<Value = Noise> {
    (any::<u64>(), prop::sample::select(&[1, 20, 1000][..])).prop_map(|(seed, spread)| Noise { seed, spread })
}

/// The model's symbol for `side`.
pub(crate) fn symbol(side: Side) -> char {
    if side == Side::Black { 'x' } else { 'o' }
}

impl Model {
    pub(crate) fn position(&self) -> Position {
        Position::parse(&self.text(), self.rules.parse().unwrap()).unwrap()
    }

    pub(crate) fn square(&self, (row, column): model::Cell) -> Square {
        Square::new(column, self.rows() - 1 - row).unwrap()
    }

    pub(crate) fn to_move(&self, path: &Path) -> Move {
        let (from, to) = (self.square(path[0]), self.square(path[path.len() - 1]));
        Move::jump(from, to).unwrap_or(Move::removal(from))
    }

    /// The greatest depth up to `most` at which the tree has about `leaves` leaves or fewer, at least 1.
    pub(crate) fn affordable_depth(&self, most: u32, leaves: u64) -> u32 {
        let width = (self.jumps_of('x').len() + self.jumps_of('o').len() + self.moves().len()) as u64 / 3 + 3;
        leaves.ilog(width).clamp(1, most)
    }
}
