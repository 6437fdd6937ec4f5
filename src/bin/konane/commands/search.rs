//! `konane search`.

use std::time::Instant;

use konane::eval::{Builtin, MoveDifference};
use konane::search::Textbook;
use serde_json::json;

use crate::position_args::PositionArgs;
use crate::{Failure, output};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Algorithm {
    Minimax,
    Alphabeta,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Stop after this many plies
    #[arg(long, value_name = "D", default_value_t = 6, allow_negative_numbers = true)]
    depth: u32,
    /// How to search
    #[arg(long, value_enum, default_value_t = Algorithm::Alphabeta)]
    algorithm: Algorithm,
    /// The evaluator: moves, opponent-moves or mobility
    #[arg(long, value_name = "NAME", default_value_t = Builtin::MobilityRatio)]
    eval: Builtin,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let position = self.position.position()?;
        let algorithm = match self.algorithm {
            Algorithm::Minimax => Textbook::Minimax,
            Algorithm::Alphabeta => Textbook::AlphaBeta,
        };
        let start = Instant::now();
        let found = match self.eval {
            Builtin::MoveDifference => algorithm.search(&position, self.depth, &MoveDifference),
            other => algorithm.search(&position, self.depth, &other),
        }?;
        let (seconds, stats) = (start.elapsed().as_secs_f64(), found.stats());
        let best = found.best_move().map(|mv| self.position.notation(&position).display_move(mv).to_string());
        if self.json {
            return output::line(json!({
                "best": best,
                "score": found.score(),
                "nodes": stats.nodes(),
                "evaluations": stats.evaluations(),
                "cutoffs": stats.cutoffs(),
                "seconds": seconds,
            }));
        }
        output::line(format_args!("best {}, score {}", best.as_deref().unwrap_or("none"), found.score()))
    }
}
