//! A student's evaluator enters a tournament: `cargo run --release --example student`.

use konane::eval::{Evaluator, MoveDifference};
use konane::play::{FirstMovePlayer, RandomPlayer, TextbookPlayer, Tournament};
use konane::{Board, Position, Rules, Side, Size};

/// Likes stones that can move, and all the more on the edge, where they are harder to capture.
struct EdgeLover;

impl Evaluator for EdgeLover {
    fn evaluate(&self, board: &impl Board, player: Side) -> i32 {
        let (top, right) = (board.size().rows() - 1, board.size().columns() - 1);
        let worth = |side| -> i32 {
            let stones = board.movable_stones(side).iter();
            stones
                .map(
                    |at| if [0, top].contains(&at.rank()) || [0, right].contains(&at.file()) { 3 } else { 2 },
                )
                .sum()
        };
        worth(player) - worth(player.opponent())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let report = Tournament::new()
        .with_start(Position::new(Size::STANDARD, Rules::Pomona)?)
        .with_player(TextbookPlayer::alpha_beta(EdgeLover).with_name("edge lover"))
        .with_player(TextbookPlayer::alpha_beta(MoveDifference).with_name("move counter"))
        .with_player(RandomPlayer::new(1))
        .with_player(FirstMovePlayer)
        .run();
    println!("{report}");
    Ok(())
}
