//! A search of your own on the crate's move generator: iterative-deepening alpha-beta with a table.
//!
//! Run it with `cargo run --release --example engine_author`, and add `-- SIZE DEPTH` to choose those.

use std::env;
use std::error::Error;
use std::ops::ControlFlow;
use std::time::Instant;

use konane::eval::{Evaluator, MobilityRatio, WIN};
use konane::{Board, BoardTask, MAX_DEPTH, Move, Position, Rules, Size};

const DEFAULT_DEPTH: u32 = 12;
const TABLE_ENTRIES: usize = 1 << 18;
const INFINITY: i32 = WIN + 1;

/// What a search to `depth` found: the score lies in `lower..=upper`.
#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    depth: u32,
    lower: i32,
    upper: i32,
    best_move: Option<Move>,
}

struct Search {
    max_depth: u32,
    table: Vec<Option<Entry>>,
    /// By plies to go, the last move that caused a cut-off. It often refutes the next position too.
    killers: Vec<Option<Move>>,
    nodes: u64,
}

impl Search {
    fn new(max_depth: u32) -> Self {
        let killers = vec![None; max_depth as usize + 1];
        Self { max_depth, table: vec![None; TABLE_ENTRIES], killers, nodes: 0 }
    }

    /// The score for the side to move. Inlined, so that a leaf costs no call.
    #[inline(always)]
    fn negamax(&mut self, board: &mut impl Board, depth: u32, alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        if depth == 0 {
            return MobilityRatio.evaluate_leaf(board, board.side_to_move());
        }
        // `tuned` compiles the node, with what is inlined into it, for this processor's instructions.
        board.tuned(|board| self.expand(board, depth, alpha, beta).0)
    }

    /// The score and the best move of a position that has plies to go.
    #[inline(always)]
    fn expand(&mut self, board: &mut impl Board, depth: u32, alpha: i32, beta: i32) -> (i32, Option<Move>) {
        let key = board.hash_key();
        let slot = key as usize % TABLE_ENTRIES;
        let known = self.table[slot].filter(|entry| entry.key == key);
        let first_move = known.map_or(self.killers[depth as usize], |entry| entry.best_move);
        match known.filter(|entry| entry.depth >= depth) {
            Some(entry) if entry.lower >= beta => return (entry.lower, first_move),
            Some(entry) if entry.upper <= alpha => return (entry.upper, first_move),
            _ => {}
        }

        // A side with no move has lost.
        let (mut score, mut best_move) = (-WIN, None);
        let _ = board.for_each_child_from(first_move, |child, mv| {
            let child_score = -self.negamax(child, depth - 1, -beta, -alpha.max(score));
            if child_score > score || best_move.is_none() {
                (score, best_move) = (child_score, Some(mv));
            }
            if score >= beta { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });

        if score >= beta {
            self.killers[depth as usize] = best_move;
        }
        // A score outside the window is only a bound.
        let lower = if score > alpha { score } else { -WIN };
        let upper = if score < beta { score } else { WIN };
        self.table[slot] = Some(Entry { key, depth, lower, upper, best_move });
        (score, best_move)
    }
}

impl BoardTask for Search {
    /// The number of nodes.
    type Output = u64;

    fn run(mut self, board: &mut impl Board) -> u64 {
        println!("Depth  Move     Score       Nodes");
        // Each depth leaves its best moves in the table, for the next to try first.
        for depth in 1..=self.max_depth {
            let (score, Some(best_move)) = self.expand(board, depth, -INFINITY, INFINITY) else { break };
            println!("{depth:>5}  {:<7} {score:>6} {:>11}", best_move, self.nodes);
            if score.abs() == WIN {
                break;
            }
        }
        self.nodes
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args().skip(1);
    let size = args
        .next()
        .map_or(Ok(Size::STANDARD), |text| text.parse())
        .map_err(|error| format!("SIZE: {error}"))?;
    let depth = args
        .next()
        .map_or(Ok(DEFAULT_DEPTH), |text| text.parse())
        .map_err(|error| format!("DEPTH: {error}"))?;
    if !(1..=MAX_DEPTH).contains(&depth) {
        return Err(format!("DEPTH must be from 1 to {MAX_DEPTH}").into());
    }
    let position = Position::new(size, Rules::Standard)?;

    let search = Search::new(depth);
    let started = Instant::now();
    // `dispatch` picks the bitboard for this size and processor once, for the whole search.
    let nodes = position.dispatch(search);
    let seconds = started.elapsed().as_secs_f64();
    println!("{nodes} nodes in {seconds:.2} s: {:.1} million nodes a second", nodes as f64 / seconds / 1e6);
    Ok(())
}
