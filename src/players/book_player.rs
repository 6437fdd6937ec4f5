//! A player with an opening book.

use std::time::Duration;

use super::{Player, PlayerError, Turn, WinFinder};
use crate::proof::Book;
use crate::search::SearchStats;
use crate::{Board, Move, Position, Side};

/// What a perfect player says when it is not.
pub(crate) const UNPROVED: &str = "found no proved win, and played as the engine";

/// Plays from a [`Book`] where that has a move, and otherwise as the player that it wraps.
///
/// Where the book ends, as at a leaf of its proof, the game is known to be won but not how. From there on it asks the
/// solver first, for up to two million nodes a move.
///
/// ```
/// use konane::play::{BookPlayer, FirstMovePlayer, RandomPlayer, Referee};
/// use konane::proof::{Book, ProofBuilder};
/// use konane::solve::Solver;
/// use konane::{Position, Rules, Side};
///
/// let start = Position::new("5x5".parse()?, Rules::Standard)?;
/// let proof = ProofBuilder::new(Solver::new()).prove(&start)?.1.expect("no limit was set");
/// let mut black = BookPlayer::new(Book::new(&proof, usize::MAX)?, FirstMovePlayer);
/// assert_eq!(Referee::new().play(&start, &mut black, &mut RandomPlayer::new(1)).winner(), Side::Black);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BookPlayer<P> {
    wins: WinFinder,
    player: P,
    is_perfect: bool,
    has_guessed: bool,
}

impl<P> BookPlayer<P> {
    /// `player`, with `book` to go by.
    pub fn new(book: Book, player: P) -> Self {
        Self { wins: WinFinder::new(Some(book)), player, is_perfect: false, has_guessed: false }
    }

    /// The player `perfect`, which never gives up a win that a published proof holds: as White on 8x8 it cannot lose.
    ///
    /// Its books are built in, and below them the solver has no limit but a clock. It also solves boards of up to 36
    /// squares, and on up to 64 whatever looks quick. Where it finds no win, `engine` moves, and its
    /// [notes](Player::notes) say so.
    pub fn perfect(engine: P) -> Self {
        Self { wins: WinFinder::new(None), player: engine, is_perfect: true, has_guessed: false }
    }
}

impl<P: Player> Player for BookPlayer<P> {
    fn name(&self) -> &str {
        self.player.name()
    }

    fn choose_move(&mut self, turn: &Turn<'_>) -> Result<Option<Move>, PlayerError> {
        let clock = turn.clock().map(|clock| clock.remaining(turn.position().side_to_move()));
        let proved = self.wins.winning_move(turn.position(), clock, Duration::MAX, &turn.watch());
        self.has_guessed |= proved.is_none();
        proved.map_or_else(|| self.player.choose_move(turn), |mv| Ok(Some(mv)))
    }

    fn start_game(&mut self, side: Side, start: &Position) -> Result<(), PlayerError> {
        self.wins.clear();
        (self.wins.nodes, self.has_guessed) = (0, false);
        self.player.start_game(side, start)
    }

    fn end_game(&mut self) {
        self.wins.clear();
        self.player.end_game();
    }

    fn depth_limit(&self) -> Option<u32> {
        self.player.depth_limit()
    }

    fn set_depth_limit(&mut self, depth: u32) {
        self.player.set_depth_limit(depth);
    }

    fn reseed(&mut self, seed: u64) {
        self.player.reseed(seed);
    }

    fn stats(&self) -> SearchStats {
        self.player.stats() + SearchStats { nodes: self.wins.nodes, ..SearchStats::default() }
    }

    fn notes(&self) -> Vec<String> {
        let own = (self.is_perfect && self.has_guessed).then(|| UNPROVED.to_owned());
        own.into_iter().chain(self.player.notes()).collect()
    }
}
