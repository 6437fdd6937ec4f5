//! `konane show`.

use crate::Board;
use serde_json::json;

use crate::cli::position_args::PositionArgs;
use crate::cli::{Failure, output};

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
        if self.format.json {
            return output::line(json!({
                "position": position.to_string(),
                "size": position.size().to_string(),
                "rules": position.rules().to_string(),
                "winner": position.winner().map(|winner| winner.to_string()),
            }));
        }
        output::line(self.position.notation(&position).diagram(&position))?;
        output::line(format_args!("{} to move", position.side_to_move()))?;
        position.winner().map_or(Ok(()), |winner| output::line(format_args!("{winner} wins")))
    }
}
