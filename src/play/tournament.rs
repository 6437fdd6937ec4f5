//! A round robin.

use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{fmt, iter};

use super::openings::Openings;
use super::{Clock, Player, Referee, TournamentGame, TournamentReport};
use crate::Position;

/// A round robin in which each player meets each other with both colours.
///
/// Unless told otherwise, games start from the full 8x8 board, and a player has
/// [`DEFAULT_TIME`](Self::DEFAULT_TIME) a game before [its depth is reduced](Referee::with_depth_reduction).
///
/// ```
/// use konane::eval::MobilityRatio;
/// use konane::play::{FirstMovePlayer, RandomPlayer, TextbookPlayer, Tournament};
///
/// let report = Tournament::new()
///     .with_player(TextbookPlayer::alpha_beta(MobilityRatio))
///     .with_player(RandomPlayer::new(1))
///     .with_player(FirstMovePlayer)
///     .run();
/// assert_eq!(report.games().len(), 6);
/// assert_eq!(report.standings()[0].wins(), 4);
/// println!("{report}");
/// ```
pub struct Tournament {
    players: Vec<Box<dyn Player>>,
    start: Position,
    referee: Referee,
    rounds: u32,
    opening_plies: u32,
    seed: u64,
}

impl Tournament {
    /// Each player's thinking time for a game, unless another is set.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(60);

    /// A tournament of one round, with no players yet.
    pub fn new() -> Self {
        let (players, start, referee) = (Vec::new(), Position::default(), Referee::new());
        Self { players, start, referee, rounds: 1, opening_plies: 0, seed: 1 }.with_time(Self::DEFAULT_TIME)
    }

    /// Enters `player`.
    #[must_use]
    pub fn with_player(mut self, player: impl Player + 'static) -> Self {
        self.players.push(Box::new(player));
        self
    }

    /// Starts every game from `start`.
    #[must_use]
    pub fn with_start(self, start: Position) -> Self {
        Self { start, ..self }
    }

    /// Gives each player `total` thinking time a game.
    #[must_use]
    pub fn with_time(self, total: Duration) -> Self {
        self.with_referee(
            Referee::new().with_clock(Clock::new(total, Duration::ZERO)).with_depth_reduction(true),
        )
    }

    /// Has `referee` run the games, in place of the one that [`with_time`](Self::with_time) sets up.
    #[must_use]
    pub fn with_referee(self, referee: Referee) -> Self {
        Self { referee, ..self }
    }

    /// Plays the whole round robin `rounds` times. Players that draw no lots repeat their games, unless
    /// the rounds have [random openings](Self::with_opening_plies).
    #[must_use]
    pub fn with_rounds(self, rounds: u32) -> Self {
        Self { rounds, ..self }
    }

    /// Opens all the games of a round with the same random moves, this many, removals included. The default
    /// is none.
    #[must_use]
    pub fn with_opening_plies(self, opening_plies: u32) -> Self {
        Self { opening_plies, ..self }
    }

    /// Draws the openings from `seed`, which is 1 by default.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many games will be played.
    pub fn game_count(&self) -> usize {
        (self.rounds as usize).saturating_mul(self.players.len() * self.players.len().saturating_sub(1))
    }

    /// Plays all the games, one at a time, so that no player's clock suffers from another's thinking.
    pub fn run(&mut self) -> TournamentReport {
        self.run_with(&AtomicBool::new(false), |_| {})
    }

    /// As [`run`](Self::run), and calls `finished` after each game. Once `stop` is set, it reports the games
    /// finished so far.
    pub fn run_with(
        &mut self,
        stop: &AtomicBool,
        mut finished: impl FnMut(&TournamentGame),
    ) -> TournamentReport {
        let (mut report, count) = (TournamentReport::new(&self.players), self.players.len());
        let round = (0..count).flat_map(|one| (0..one).flat_map(move |other| [[other, one], [one, other]]));
        let openings =
            Openings::new(self.start.clone(), self.opening_plies, self.seed).take(self.rounds as usize);
        for (opening, players) in openings.flat_map(|opening| iter::repeat(opening).zip(round.clone())) {
            let [black, white] = self.players.get_disjoint_mut(players).expect("two different players");
            let Some(game) = self.referee.play_on(opening, black, white, stop) else { break };
            let game = TournamentGame { players, report: game };
            finished(&game);
            report.add(game);
        }
        report
    }
}

impl Default for Tournament {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Tournament {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tournament")
            .field("players", &self.players.iter().map(|player| player.name()).collect::<Vec<_>>())
            .field("start", &self.start)
            .field("referee", &self.referee)
            .field("rounds", &self.rounds)
            .field("opening_plies", &self.opening_plies)
            .field("seed", &self.seed)
            .finish()
    }
}
