//! The `minimax` crate's alpha-beta. It is given konane's tuned rules and evaluator, so only the search differs.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use konane::eval::{Evaluator, MoveDifference};
use konane::{Board, BoardTask, Move};
use minimax::{Evaluation, Game, Negamax, Strategy, Winner};

thread_local! {
    static NODES: Cell<u64> = const { Cell::new(0) };
}

struct Konane<B>(PhantomData<B>);

impl<B: Board> Game for Konane<B> {
    type S = B;
    type M = Move;

    fn generate_moves(board: &B, moves: &mut Vec<Move>) -> Option<Winner> {
        let _ = board.for_each_move(|mv| {
            moves.push(mv);
            ControlFlow::<()>::Continue(())
        });
        moves.is_empty().then_some(Winner::PlayerJustMoved)
    }

    fn apply(board: &mut B, mv: Move) -> Option<B> {
        NODES.set(NODES.get() + 1);
        board.play_unchecked(mv);
        None
    }

    fn undo(board: &mut B, mv: Move) {
        board.undo_unchecked(mv);
    }

    fn get_winner(board: &B) -> Option<Winner> {
        board.winner().map(|_| Winner::PlayerJustMoved)
    }
}

impl<B: Board> minimax::Evaluator for Konane<B> {
    type G = Self;

    fn evaluate(&self, board: &B) -> Evaluation {
        MoveDifference.evaluate(board, board.side_to_move()) as Evaluation
    }
}

/// Searches to this depth, and returns the score and the nodes.
pub struct Search(pub u32);

impl BoardTask for Search {
    type Output = (i64, u64);

    fn run(self, board: &mut impl Board) -> (i64, u64) {
        NODES.set(1);
        let mut search = Negamax::new(Konane(PhantomData), self.0 as u8);
        search.choose_move(&*board);
        (search.root_value().into(), NODES.get())
    }
}
