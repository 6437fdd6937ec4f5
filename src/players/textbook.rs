//! Minimax and alpha-beta as players.

use super::{DEFAULT_DEPTH, Player, PlayerError, Turn};
use crate::eval::Evaluator;
use crate::search::{SearchStats, Textbook};
use crate::{Board, DepthError, MAX_DEPTH, Move, Position, Side};

/// A search to a fixed depth with any evaluator. It chooses the first best move in listing order.
///
/// ```
/// use konane::eval::MoveDifference;
/// use konane::play::{Player, TextbookPlayer};
/// use konane::{Position, Side};
///
/// let mut player = TextbookPlayer::alpha_beta(MoveDifference).with_depth(6)?;
/// assert_eq!((player.name(), player.depth_limit()), ("alpha-beta", Some(6)));
///
/// let position: Position = "..ox x".parse()?;
/// player.start_game(Side::Black, &position)?;
/// assert_eq!(player.evaluate(&position, Side::White), 100.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TextbookPlayer<E> {
    algorithm: Textbook,
    evaluator: E,
    depth: u32,
    side: Side,
    stats: SearchStats,
}

impl<E: Evaluator> TextbookPlayer<E> {
    /// The player `minimax`, which prunes nothing, at [`DEFAULT_DEPTH`].
    pub fn minimax(evaluator: E) -> Self {
        Self::new(Textbook::Minimax, evaluator)
    }

    /// The player `alpha-beta`, at [`DEFAULT_DEPTH`].
    pub fn alpha_beta(evaluator: E) -> Self {
        Self::new(Textbook::AlphaBeta, evaluator)
    }

    fn new(algorithm: Textbook, evaluator: E) -> Self {
        Self { algorithm, evaluator, depth: DEFAULT_DEPTH, side: Side::Black, stats: SearchStats::default() }
    }

    /// Looks `depth` plies ahead.
    ///
    /// # Errors
    /// If `depth` is 0 or past [`MAX_DEPTH`].
    pub fn with_depth(self, depth: u32) -> Result<Self, DepthError> {
        DepthError::check(depth, 1).map(|()| Self { depth, ..self })
    }

    /// How good the stones of `position` are for this player's side when `turn` is to move: exactly -100
    /// if the game is lost, exactly +100 if it is won, and otherwise strictly between. Its side is
    /// Black until [`start_game`](Player::start_game) gives it one.
    ///
    /// The evaluator's score `s` becomes `100 s / (|s| + 100)`, which keeps the order of any two positions.
    pub fn evaluate(&self, position: &Position, turn: Side) -> f64 {
        let finished = |winner| if winner == self.side { 100.0 } else { -100.0 };
        // The stones are sound, so this fails only where the rules leave `turn` no first move.
        let Ok(position) =
            Position::compose(position.size(), position.placed_stones(), turn, position.rules())
        else {
            return finished(turn.opponent());
        };
        position.winner().map(finished).unwrap_or_else(|| {
            let score = f64::from(self.evaluator.evaluate(&position, self.side));
            100.0 * score / (score.abs() + 100.0)
        })
    }
}

impl<E: Evaluator + Send> Player for TextbookPlayer<E> {
    fn name(&self) -> &str {
        match self.algorithm {
            Textbook::Minimax => "minimax",
            Textbook::AlphaBeta | Textbook::ListedAlphaBeta => "alpha-beta",
        }
    }

    fn choose_move(&mut self, turn: &Turn<'_>) -> Result<Option<Move>, PlayerError> {
        let mut nodes_so_far = 0;
        let found = self.algorithm.search_in_order::<false>(
            turn.position(),
            self.depth,
            &self.evaluator,
            &mut |nodes| {
                nodes_so_far = nodes;
                turn.should_stop()
            },
        );
        let Some(found) = found.expect("the depth was checked when it was set") else {
            self.stats.nodes += nodes_so_far;
            return Err(PlayerError::Stopped);
        };
        self.stats += found.stats();
        Ok(found.best_move())
    }

    fn start_game(&mut self, side: Side, _: &Position) -> Result<(), PlayerError> {
        (self.side, self.stats) = (side, SearchStats::default());
        Ok(())
    }

    fn depth_limit(&self) -> Option<u32> {
        Some(self.depth)
    }

    fn set_depth_limit(&mut self, depth: u32) {
        self.depth = depth.clamp(1, MAX_DEPTH);
    }

    fn stats(&self) -> SearchStats {
        self.stats
    }
}
