//! Enters two evaluators of your own in a tournament against the built-in players.
//!
//! Run it with `cargo run --release --features play --example student`.

use std::error::Error;

use konane::eval::{Builtin, Evaluator, Formula};
use konane::play::{MctsPlayer, Player, RandomPlayer, TextbookPlayer, Tournament};
use konane::{Board, Side};

/// The same for every alpha-beta player, so that only their evaluators differ.
const DEPTH: u32 = 4;

/// An evaluator that looks at the board. It counts the stones that can move, and prefers those on an edge, which can
/// be jumped only along it.
struct EdgeMobility;

impl EdgeMobility {
    const MOVABLE_STONE: i32 = 2;
    const EDGE_BONUS: i32 = 1;

    fn freedom(board: &impl Board, side: Side) -> i32 {
        let movable = board.movable_stones(side);
        let on_edge = movable & board.edge_squares();
        Self::MOVABLE_STONE * movable.len() as i32 + Self::EDGE_BONUS * on_edge.len() as i32
    }
}

impl Evaluator for EdgeMobility {
    // Finished games need no case here: the search scores them as won or lost.
    fn evaluate(&self, board: &impl Board, player: Side) -> i32 {
        Self::freedom(board, player) - Self::freedom(board, player.opponent())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    // Where the counts of moves and stones are enough, a formula is the shortest way and the quickest.
    let ratio = Formula::new(|mine, theirs| 100.0 * mine.movable_stones / (theirs.movable_stones + 1.0));

    let report = Tournament::new()
        // These players repeat their games, unless each round opens differently.
        .with_rounds(10)
        .with_opening_plies(6)
        .with_player(TextbookPlayer::alpha_beta(ratio).with_depth(DEPTH)?.with_name("ratio"))
        .with_player(TextbookPlayer::alpha_beta(EdgeMobility).with_depth(DEPTH)?.with_name("edges"))
        .with_player(
            TextbookPlayer::alpha_beta(Builtin::MobilityRatio).with_depth(DEPTH)?.with_name("mobility"),
        )
        .with_player(
            TextbookPlayer::alpha_beta(Builtin::MoveDifference).with_depth(DEPTH)?.with_name("moves"),
        )
        .with_player(MctsPlayer::new(1).with_playouts(1000))
        .with_player(RandomPlayer::new(1))
        .run();
    println!("{report}");
    Ok(())
}
