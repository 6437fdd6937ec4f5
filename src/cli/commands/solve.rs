//! `konane solve`.

use std::path::PathBuf;

use crate::cli::batch::{self, BatchArg};
use crate::cli::interrupt::interruptible;
use crate::cli::output::ForceArg;
use crate::cli::position_args::PositionArgs;
use crate::cli::proof_file::ProofFile;
use crate::cli::solver_args::SolverArgs;
use crate::cli::{Failure, output};
use crate::notation::{Notation, Report};
use crate::proof::{Proof, ProofBuilder};
use crate::{Move, Side, Watch};

#[derive(Debug, clap::Args)]
#[command(mut_arg("batch", |batch| batch.conflicts_with_all(["checkpoint", "proof"])))]
pub struct Args {
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    batch: BatchArg,
    /// Also write the proof, for `konane verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// The most that the proof takes, such as 200k or 20M; the rest stays as leaves [default: 5M]
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes, requires = "proof")]
    proof_size: Option<usize>,
    #[command(flatten)]
    force: ForceArg,
    #[command(flatten)]
    format: output::FormatArg,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        if self.force.force && self.proof.is_none() {
            output::ignored("--force", "there is no --proof, and a checkpoint is never replaced");
        }
        if let Some(path) = &self.batch.batch {
            // With no bar, which would come between the lines.
            let solver = self.solver.solver(&Watch::new()).with_watch(Watch::default());
            return batch::run(path, &self.position, &mut |line, printer| {
                let position = line.position()?;
                printer.print(solver.solve(&position)?.report(&line.notation(&position)))
            });
        }
        let position = self.position.position()?;
        let file =
            self.proof.as_ref().map(|path| ProofFile::claim(path, &position, self.force)).transpose()?;
        interruptible(|watch| {
            let budget = self.proof_size.unwrap_or(ProofBuilder::DEFAULT_MAX_BYTES);
            let (solution, proof) = match file {
                None => (self.solver.solver(watch).solve(&position)?, None),
                Some(_) => {
                    ProofBuilder::new(self.solver.solver(watch)).with_max_bytes(budget).prove(&position)?
                }
            };
            let saved = file.map_or(Ok(()), |file| file.save(proof));
            let notation = self.position.notation(&position);
            if self.format.json {
                return output::json(solution.report(&notation)).and(saved);
            }
            output::line(answer(solution.winner(), solution.best_move(), &notation))?;
            output::note(format_args!(
                "{} nodes, {:.3} s",
                solution.nodes(),
                solution.elapsed().as_secs_f64()
            ));
            if solution.restored() > 0 {
                output::note(format_args!("{} sub-proofs came from the checkpoint", solution.restored()));
            }
            saved
        })
    }
}

fn parse_bytes(text: &str) -> Result<usize, String> {
    let lower = text.trim().to_lowercase();
    let digits = lower.trim_end_matches('b');
    let units = [("k", 1e3), ("m", 1e6), ("", 1.0)];
    let bytes = units
        .iter()
        .find_map(|(name, unit)| Some(digits.strip_suffix(name)?.trim().parse::<f64>().ok()? * unit));
    let bytes = bytes.filter(|bytes| (100.0..=Proof::MAX_BYTES as f64).contains(bytes));
    bytes
        .map(|bytes| bytes as usize)
        .ok_or_else(|| format!("expected 100 to {}M bytes, as in 200k or 20M", Proof::MAX_BYTES / 1_000_000))
}

/// Who wins and how.
pub(super) fn answer(winner: Option<Side>, best: Option<Move>, notation: &Notation) -> String {
    match (winner, best) {
        (Some(winner), Some(best)) => format!("{winner} wins with {}", notation.display_move(best)),
        (Some(winner), None) => format!("{winner} wins"),
        (None, _) => "unknown".to_owned(),
    }
}
