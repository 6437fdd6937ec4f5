//! A match between two players.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::openings::Openings;
use super::{GameReport, Player, Referee, Score, Sprt};
use crate::notation::Record;
use crate::random::mix;
use crate::{Position, Side};

/// How soon a match notices that it should stop.
const POLL: Duration = Duration::from_millis(20);

/// Many games between two players. Each seeded random opening is played twice, with the colours swapped.
///
/// Pairs count in the order of their openings, so players that do not go by the time give the same result
/// however many games run at once.
///
/// ```
/// use konane::eval::MobilityRatio;
/// use konane::play::{Match, Player, RandomPlayer, TextbookPlayer};
///
/// let table = || -> [Box<dyn Player>; 2] {
///     [Box::new(TextbookPlayer::alpha_beta(MobilityRatio)), Box::new(RandomPlayer::new(1))]
/// };
/// let score = Match::new().with_pairs(10).run([table(), table()]);
/// assert_eq!(score.games(), 20);
/// assert!(*score.elo_interval().start() > 0.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    start: Position,
    opening_plies: u32,
    seed: u64,
    pairs: u32,
    referee: Referee,
    sprt: Option<Sprt>,
}

impl Match {
    /// The random moves of an opening, unless another number is set: both removals and four jumps.
    pub const DEFAULT_OPENING_PLIES: u32 = 6;

    /// A match of 50 pairs on 8x8, with seed 1 and no clock.
    pub fn new() -> Self {
        let (start, opening_plies) = (Position::default(), Self::DEFAULT_OPENING_PLIES);
        Self { start, opening_plies, seed: 1, pairs: 50, referee: Referee::new(), sprt: None }
    }

    /// Plays the openings from `start`.
    #[must_use]
    pub fn with_start(self, start: Position) -> Self {
        Self { start, ..self }
    }

    /// Opens with this many random moves, removals included.
    #[must_use]
    pub fn with_opening_plies(self, opening_plies: u32) -> Self {
        Self { opening_plies, ..self }
    }

    /// Draws the openings, and [reseeds](Player::reseed) the players, from `seed`.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays this many pairs of games at most.
    #[must_use]
    pub fn with_pairs(self, pairs: u32) -> Self {
        Self { pairs, ..self }
    }

    /// Has `referee` run the games.
    #[must_use]
    pub fn with_referee(self, referee: Referee) -> Self {
        Self { referee, ..self }
    }

    /// Ends the match once `sprt` has a verdict.
    #[must_use]
    pub fn with_sprt(self, sprt: Sprt) -> Self {
        Self { sprt: Some(sprt), ..self }
    }

    /// Plays the match. Each of `tables` is a first and a second player, and gets a thread of its own. So
    /// one table plays a game at a time, and with none there are no games.
    pub fn run(&self, tables: impl IntoIterator<Item = [Box<dyn Player>; 2]>) -> Score {
        self.run_with(tables, &AtomicBool::new(false), |_, _| {})
    }

    /// As [`run`](Self::run), and calls `finished` with each pair and the score so far. The first player is
    /// Black in the first game of a pair. Once `stop` is set, unfinished pairs are abandoned.
    pub fn run_with(
        &self,
        tables: impl IntoIterator<Item = [Box<dyn Player>; 2]>,
        stop: &AtomicBool,
        mut finished: impl FnMut(&[GameReport; 2], &Score),
    ) -> Score {
        let openings = Openings::new(self.start.clone(), self.opening_plies, self.seed);
        let (openings, is_over) = (&Mutex::new((0..self.pairs).zip(openings)), &AtomicBool::new(false));
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for mut players in tables {
                let sender = sender.clone();
                scope.spawn(move || {
                    let next = || openings.lock().unwrap_or_else(PoisonError::into_inner).next();
                    while let Some((number, opening)) = next()
                        && let Some(games) = self.play_pair(number, &opening, &mut players, is_over)
                        && sender.send((number, games)).is_ok()
                    {}
                });
            }
            drop(sender);
            let (mut score, mut early) = (Score::default(), BTreeMap::new());
            while !stop.load(Ordering::Relaxed) && self.sprt.is_none_or(|sprt| sprt.verdict(&score).is_none())
            {
                if let Some(games) = early.remove(&score.pairs.iter().sum::<u32>()) {
                    score.pairs[wins_of_first(&games)] += 1;
                    finished(&games, &score);
                    continue;
                }
                match results.recv_timeout(POLL) {
                    Ok(result) => early.extend([result]),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
            is_over.store(true, Ordering::Relaxed);
            score
        })
    }

    fn play_pair(
        &self,
        number: u32,
        opening: &Record,
        [first, second]: &mut [Box<dyn Player>; 2],
        stop: &AtomicBool,
    ) -> Option<[GameReport; 2]> {
        let play = |game: u64, black: &mut dyn Player, white: &mut dyn Player| {
            let seed = mix(self.seed).wrapping_add(4 * u64::from(number) + 2 * game);
            black.reseed(seed);
            white.reseed(seed.wrapping_add(1));
            self.referee.play_on(opening.clone(), black, white, stop)
        };
        Some([play(0, first, second)?, play(1, second, first)?])
    }
}

fn wins_of_first(games: &[GameReport; 2]) -> usize {
    games.iter().zip(Side::BOTH).filter(|(game, side)| game.winner() == *side).count()
}

impl Default for Match {
    fn default() -> Self {
        Self::new()
    }
}
