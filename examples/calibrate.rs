//! Checks the coach's winning chances against the results of games.
//!
//! `cargo run --release --features play --example calibrate -- [GAMES [SIZE [SEED [NODES]]]]`
//!
//! Two players of level 9 play each game from a random opening. The coach judges a few positions of it, drawn at
//! random, with NODES each.

use std::error::Error;
use std::str::FromStr;

use konane::coach::Coach;
use konane::eval::Builtin;
use konane::play::{Level, LevelPlayer, Match, Openings, Referee};
use konane::{Board, Position, Rng, Rules, Side, Size};

/// The least chance in each row of the table. Only a proof has the last.
const BANDS: [f64; 7] = [0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 1.0];

const POSITIONS_PER_GAME: usize = 4;

/// The chance that the coach gave its favourite, and whether that side won.
type Sample = (f64, bool);

fn main() -> Result<(), Box<dyn Error>> {
    let (count, size, seed) = (argument(1, 1000)?, argument(2, Size::STANDARD)?, argument(3, 1)?);
    let (start, level) = (Position::new(size, Rules::Standard)?, "9".parse::<Level>()?);
    let openings = Openings::new(start).with_plies(Match::DEFAULT_OPENING_PLIES).with_seed(seed);
    let (mut coach, mut rng, mut games) = (Coach::new()?, Rng::new(seed), Vec::new());
    coach.set_nodes(argument(4, Coach::DEFAULT_NODES)?);
    for opening in openings.iter().take(count) {
        let mut player = || LevelPlayer::new(level, Builtin::STRONGEST.into(), rng.next_u64());
        let game = Referee::new().play(opening.position(), &mut player()?, &mut player()?);
        let mut samples = Vec::new();
        for _ in 0..POSITIONS_PER_GAME {
            let (moves, mut position) = (game.record().moves(), opening.position().clone());
            moves[..rng.below(moves.len())].iter().try_for_each(|&mv| position.play(mv))?;
            let outlook = coach.hint(&position).outlook();
            let favourite = if outlook.chance(Side::Black) >= 0.5 { Side::Black } else { Side::White };
            samples.push((outlook.chance(favourite), game.winner() == favourite));
        }
        games.push(samples);
    }

    println!("| The favourite's chance | Positions | Mean chance | Won |\n| --- | --: | --: | --: |");
    for (row, &least) in BANDS.iter().enumerate() {
        let end = BANDS.get(row + 1).copied().unwrap_or(f64::INFINITY);
        let band: Vec<_> =
            games.iter().flatten().filter(|(chance, _)| (least..end).contains(chance)).collect();
        let percent = |sum: f64| 100.0 * sum / band.len().max(1) as f64;
        let expected = percent(band.iter().map(|(chance, _)| chance).sum());
        let won = percent(band.iter().filter(|(_, has_won)| *has_won).count() as f64);
        let name = if least < 1.0 { format!("From {:.0}%", 100.0 * least) } else { "Proved".to_owned() };
        println!("| {name} | {} | {expected:.0}% | {won:.0}% |", band.len());
    }
    let (slope, error) = fit(&games);
    println!("\nThe results fit best with the log-odds multiplied by {slope:.2} ± {:.2}.", 1.96 * error);
    Ok(())
}

fn argument<T: FromStr>(index: usize, usual: T) -> Result<T, T::Err> {
    std::env::args().nth(index).map_or(Ok(usual), |text| text.parse())
}

/// The slope of a logistic regression of the results on the estimated log-odds, by Newton's method. It is 1 for
/// calibrated chances, and the coach's scale is to be divided by it. Its standard error counts each game once, as
/// a game's samples share a result.
fn fit(games: &[Vec<Sample>]) -> (f64, f64) {
    let (mut slope, mut error) = (0.0, 0.0);
    for _ in 0..20 {
        let (mut gradients, mut information) = (vec![0.0; games.len()], 0.0);
        for (samples, gradient) in games.iter().zip(&mut gradients) {
            for &(chance, has_won) in samples.iter().filter(|(chance, _)| *chance < 0.99) {
                let log_odds = (chance / (1.0 - chance)).ln();
                let fitted = 1.0 / (1.0 + f64::exp(-slope * log_odds));
                *gradient += (f64::from(has_won) - fitted) * log_odds;
                information += fitted * (1.0 - fitted) * log_odds * log_odds;
            }
        }
        slope += gradients.iter().sum::<f64>() / information;
        error = gradients.iter().map(|gradient| gradient * gradient).sum::<f64>().sqrt() / information;
    }
    (slope, error)
}
