//! The pinned streams, and playouts against the array model.

use proptest::prelude::*;

use super::{Rng, playout};
use crate::cpu::on_every_tier;
use crate::reference::{any_position, config, other, symbol};
use crate::{Position, Rules};

#[test]
fn the_stream_is_splitmix64() {
    let mut rng = Rng::new(0);
    let published = [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f];
    assert_eq!([(); 3].map(|()| rng.next_u64()), published);
    let mut rng = Rng::new(0);
    assert_eq!([1000, 1000, 0].map(|bound| rng.below(bound)), [883, 431, 0]);
}

#[test]
fn seeded_games_are_pinned() {
    let plies = |size: &str| {
        let (start, mut rng) = (Position::new(size.parse().unwrap(), Rules::Standard).unwrap(), Rng::new(1));
        (0..100).map(|_| playout(&start, &mut rng).plies()).sum::<u32>()
    };
    assert_eq!(["8", "10", "18", "4x40"].map(plies), [4680, 7240, 23575, 11584]);
}

proptest! {
    #![proptest_config(config(100))]

    /// A playout numbers the jumps by direction and then by landing, along the rows as they are stored.
    #[test]
    fn a_playout_is_the_models_game_under_the_same_draws(model in any_position(), seed: u64) {
        let (mut game, mut rng, mut plies) = (model.clone(), Rng::new(seed), 0);
        let stored = |(row, column): (usize, usize)| if model.columns() > 31 { (column, row) } else { (row, column) };
        while let mut moves = game.moves() && !moves.is_empty() {
            if !game.is_opening() {
                moves.sort_by_key(|path| {
                    let (from, to) = (stored(path[0]), stored(path[path.len() - 1]));
                    (from.0 != to.0, to < from, to)
                });
            }
            (game, plies) = (game.after(rng.choose(&moves).unwrap()), plies + 1);
        }
        on_every_tier(|| {
            let mut own_rng = Rng::new(seed);
            let played = playout(&model.position(), &mut own_rng);
            assert_eq!((symbol(played.winner()), played.plies()), (other(game.turn), plies));
        });
    }
}
