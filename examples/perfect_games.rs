//! Plays `perfect` as White on 8x8 against random movers, the levels and the full engine, and times its moves.
//!
//! `cargo run --release --features play --example perfect_games -- GAMES RULES`

use std::error::Error;
use std::time::{Duration, Instant};

use konane::play::{Player, PlayerDefaults, PlayerSpec, RandomPlayer, Turn};
use konane::{Board, Position, Side};

fn player(text: &str) -> Result<Box<dyn Player>, Box<dyn Error>> {
    Ok(text.parse::<PlayerSpec>()?.build(PlayerDefaults::new())?)
}

/// Of ten games, four are against a random mover, five against a level from 1 to 9, and one against level 10.
fn opponent(game: u64) -> String {
    match game % 10 {
        0..4 => "R".to_owned(),
        4..9 => format!("E:level={}", 1 + game % 9),
        _ => "E:level=10".to_owned(),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |index| std::env::args().nth(index).ok_or("usage: perfect_games GAMES RULES");
    let (games, start): (u64, _) =
        (argument(1)?.parse()?, Position::new("8x8".parse()?, argument(2)?.parse()?)?);
    let mut white = player("perfect")?;
    let (mut moves, mut total, mut longest) = (0, Duration::ZERO, Duration::ZERO);
    for game in 1..=games {
        let (mut position, mut black) = (start.clone(), player(&opponent(game))?);
        let mut random = RandomPlayer::new(!game);
        black.reseed(game);
        black.start_game(Side::Black, &position)?;
        white.start_game(Side::White, &position)?;
        let mut random_moves = 0..=game / 10 % 4;
        while position.winner().is_none() {
            // Without a few random moves, the engine would play one game again and again.
            let black = if random_moves.next().is_some() { &mut random } else { black.as_mut() };
            position.play(black.choose_move(&Turn::new(&position))?.ok_or("Black gave no move")?)?;
            let asked = Instant::now();
            let mv = white.choose_move(&Turn::new(&position))?;
            let time = asked.elapsed();
            (moves, total, longest) = (moves + 1, total + time, longest.max(time));
            position.play(mv.ok_or_else(|| format!("White lost game {game}"))?)?;
        }
        assert_eq!((position.winner(), white.notes()), (Some(Side::White), Vec::new()), "game {game}");
        println!(
            "{game} games won: {moves} moves, {:.1?} on average and {longest:.2?} at most",
            total / moves
        );
    }
    Ok(())
}
