//! `konane moves`.

use konane::Board;
use serde_json::json;

use crate::position_args::PositionArgs;
use crate::{Failure, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let position = self.position.position()?;
        let notation = self.position.notation(&position);
        let moves: Vec<_> =
            position.legal_moves().iter().map(|&mv| notation.display_move(mv).to_string()).collect();
        if self.json {
            output::line(json!({ "moves": moves }))
        } else {
            moves.iter().try_for_each(output::line)
        }
    }
}
