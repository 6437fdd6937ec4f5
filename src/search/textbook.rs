//! Minimax and alpha-beta as the textbooks have them: a fixed depth, no table, nothing learned.

use super::SearchResult;
use super::negamax::Request;
use super::work::INFINITY;
use crate::eval::Evaluator;
use crate::{Board, DepthError, MoveList, Position};

/// Searches every line of `depth` plies, and returns the first best move in listing order.
///
/// It allocates nothing.
///
/// # Errors
/// If `depth` is 0 or past [`MAX_DEPTH`](crate::MAX_DEPTH).
pub fn minimax(
    position: &Position,
    depth: u32,
    evaluator: &impl Evaluator,
) -> Result<SearchResult, DepthError> {
    Textbook::Minimax.search_in_order::<false>(position, depth, evaluator, &mut |_| false).map(unstopped)
}

/// Returns the same move and score as [`minimax`], without searching lines that cannot change them.
///
/// It allocates nothing.
///
/// ```
/// use konane::eval::{MoveDifference, WIN};
/// use konane::search::alpha_beta;
///
/// let found = alpha_beta(&"xoxo/..ox/xoxo/oxox x".parse()?, 14, &MoveDifference)?;
/// assert_eq!(found.score(), WIN);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `depth` is 0 or past [`MAX_DEPTH`](crate::MAX_DEPTH).
pub fn alpha_beta(
    position: &Position,
    depth: u32,
    evaluator: &impl Evaluator,
) -> Result<SearchResult, DepthError> {
    Textbook::AlphaBeta.search_in_order::<false>(position, depth, evaluator, &mut |_| false).map(unstopped)
}

/// Every move that has the best score at `depth`, in listing order. [`minimax`] returns the first.
///
/// # Errors
/// If `depth` is 0 or past [`MAX_DEPTH`](crate::MAX_DEPTH).
pub fn best_moves(
    position: &Position,
    depth: u32,
    evaluator: &impl Evaluator,
) -> Result<MoveList, DepthError> {
    let best = i64::from(alpha_beta(position, depth, evaluator)?.score);
    let mut moves = position.legal_moves();
    moves.0.retain(|&mut mv| {
        let (window, player) = ((-best, 1 - best), position.side_to_move());
        let request = Request { depth: depth - 1, window, player, prunes: true, stop: &mut |_| false };
        request.run::<false, _>(&position.child(mv), evaluator).is_some_and(|(score, ..)| -score >= best)
    });
    Ok(moves)
}

/// One of the fixed-depth algorithms, chosen at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Textbook {
    /// [`minimax`].
    Minimax,
    /// [`alpha_beta`].
    AlphaBeta,
    /// [`alpha_beta`] with the moves in listing order at every node. It is slower, but its nodes, evaluations
    /// and cut-offs are those of a plain program that cuts off once a score reaches beta.
    ListedAlphaBeta,
}

impl Textbook {
    /// Searches to `depth` plies.
    ///
    /// # Errors
    /// If `depth` is 0 or past [`MAX_DEPTH`](crate::MAX_DEPTH).
    pub fn search(
        self,
        position: &Position,
        depth: u32,
        evaluator: &impl Evaluator,
    ) -> Result<SearchResult, DepthError> {
        self.search_until(position, depth, evaluator, &mut |_| false).map(unstopped)
    }

    /// Gives up with `None` once `stop` holds of the nodes so far. It is asked at every node that has three or more
    /// plies to go.
    pub(crate) fn search_until(
        self,
        position: &Position,
        depth: u32,
        evaluator: &impl Evaluator,
        stop: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Option<SearchResult>, DepthError> {
        match self {
            Self::ListedAlphaBeta => self.search_in_order::<true>(position, depth, evaluator, stop),
            _ => self.search_in_order::<false>(position, depth, evaluator, stop),
        }
    }

    /// Each order is compiled only for a program that may ask for it.
    pub(crate) fn search_in_order<const IS_LISTED: bool>(
        self,
        position: &Position,
        depth: u32,
        evaluator: &impl Evaluator,
        stop: &mut dyn FnMut(u64) -> bool,
    ) -> Result<Option<SearchResult>, DepthError> {
        DepthError::check(depth, 1)?;
        let request = Request {
            depth,
            window: (-INFINITY, INFINITY),
            player: position.side_to_move(),
            prunes: self != Self::Minimax,
            stop,
        };
        let answer = request.run::<IS_LISTED, _>(position, evaluator);
        Ok(answer.map(|(score, best_move, stats)| SearchResult {
            best_move,
            score: score as i32,
            depth,
            stats,
        }))
    }
}

fn unstopped(result: Option<SearchResult>) -> SearchResult {
    result.expect("nothing stops this search")
}
