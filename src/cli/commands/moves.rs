//! `konane moves`.

use crate::Board;
use crate::cli::position_args::PositionArgs;
use crate::cli::{Failure, output};
use crate::notation::Report;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: output::FormatArg,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let position = self.position.position()?;
        let notation = self.position.notation(&position);
        let moves = position.legal_moves();
        if self.format.json {
            return output::json(moves.report(&notation));
        }
        moves.iter().try_for_each(|&mv| output::line(notation.display_move(mv)))
    }
}
