//! Small game trees: random games to draw them from, their size, and plain minimax over them.

use crate::eval::{Evaluator, OpponentMoves};
use crate::{Board, Move, Position, Rng, Side};

/// The most that a tree's nodes times the square of the board's area may come to. Northwestern's own move generator
/// tries each stone with each empty square, and takes a second or two over a tree of that size.
const MAX_WORK: usize = 3_000_000;

/// The positions of a random game that leave a choice of jumps, the last first.
pub(super) fn choices(start: &Position, rng: &mut Rng) -> impl Iterator<Item = Position> + use<> {
    let next = |position: &Position| rng.choose(&position.legal_moves()).map(|&mv| position.child(mv));
    let game = Vec::from_iter(std::iter::successors(Some(start.clone()), next));
    game.into_iter().rev().filter(|position| !position.is_opening() && position.legal_moves().len() > 1)
}

/// Whether the tree of `depth` plies has under `nodes` nodes.
pub(super) fn is_within(position: &Position, depth: u32, mut nodes: usize) -> bool {
    fn fits(position: &Position, depth: u32, nodes: &mut usize) -> bool {
        let moves = position.legal_moves();
        *nodes = nodes.saturating_sub(moves.len());
        *nodes > 0 && (depth == 1 || moves.iter().all(|&mv| fits(&position.child(mv), depth - 1, nodes)))
    }
    fits(position, depth, &mut nodes)
}

/// Whether plain minimax in Python gets through the tree soon.
pub(super) fn is_quick(position: &Position, depth: u32) -> bool {
    depth == 1 || is_within(position, depth, MAX_WORK / position.size().area().pow(2))
}

/// The score of `mv` at `depth`, where `evaluate` scores the horizon and the dead ends alike, for the side to move now.
pub(super) fn score(position: &Position, mv: Move, depth: u32, evaluate: fn(&Position, Side) -> i32) -> i32 {
    fn minimax(position: &Position, depth: u32, player: Side, evaluate: fn(&Position, Side) -> i32) -> i32 {
        if depth == 0 {
            return evaluate(position, player);
        }
        let (moves, is_own) = (position.legal_moves(), position.side_to_move() == player);
        let scores = moves.iter().map(|&mv| minimax(&position.child(mv), depth - 1, player, evaluate));
        let best = if is_own { scores.max() } else { scores.min() };
        best.unwrap_or_else(|| evaluate(position, player))
    }
    minimax(&position.child(mv), depth - 1, position.side_to_move(), evaluate)
}

/// The moves with the best [`score`].
pub(super) fn best_moves(position: &Position, depth: u32, evaluate: fn(&Position, Side) -> i32) -> Vec<Move> {
    let scored =
        Vec::from_iter(position.legal_moves().iter().map(|&mv| (score(position, mv, depth, evaluate), mv)));
    let top = scored.iter().map(|&(score, _)| score).max();
    scored.into_iter().filter(|&(score, _)| Some(score) == top).map(|(_, mv)| mv).collect()
}

/// Northwestern's evaluator.
pub(super) fn opponent_moves(position: &Position, player: Side) -> i32 {
    OpponentMoves.evaluate(position, player)
}
