//! `konane solve`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;
use signal_hook::consts::SIGINT;

use crate::position_args::PositionArgs;
use crate::solver_args::{Answer, SolverArgs};
use crate::{Failure, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    solver: SolverArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let position = self.position.position()?;
        let interrupted = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(SIGINT, Arc::clone(&interrupted))?;
        let solution = self.solver.solve(&position, &interrupted)?;

        let (nodes, seconds, restored) =
            (solution.nodes(), solution.elapsed().as_secs_f64(), solution.restored());
        let details = self.json.then(|| json!({ "nodes": nodes, "seconds": seconds, "restored": restored }));
        Answer::new(solution.winner(), solution.best_move(), &self.position.notation(&position))
            .print(details)?;
        if !self.json {
            output::note(format_args!("{nodes} nodes, {seconds:.3} s"));
            if restored > 0 {
                output::note(format_args!("{restored} sub-proofs came from the checkpoint"));
            }
        }
        if interrupted.load(Ordering::Relaxed) {
            // Ending by the signal tells a calling script to stop too.
            signal_hook::low_level::emulate_default_handler(SIGINT)?;
        }
        Ok(())
    }
}
