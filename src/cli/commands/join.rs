//! `konane join`.

use std::path::PathBuf;

use crate::cli::Failure;
use crate::cli::output::{self, ForceArg};
use crate::cli::position_args::PositionArgs;
use crate::cli::proof_file::{self, ProofFile};
use crate::proof::{Proof, ProofError};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Proofs of the position's openings, of their mirror images, or of each other's leaves
    #[arg(required = true)]
    parts: Vec<PathBuf>,
    /// Write the proof of the position to this file
    #[arg(long, value_name = "FILE")]
    proof: PathBuf,
    /// Cut the proof off at positions that are expected to take fewer nodes than this
    #[arg(long, value_name = "N")]
    leaf_nodes: Option<u64>,
    #[command(flatten)]
    force: ForceArg,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let position = self.position.position()?;
        let file = ProofFile::claim(&self.proof, &position, self.force)?;
        let parts = self.parts.iter().map(|path| proof_file::load(path)).collect::<Result<Vec<_>, _>>()?;
        let whole = Proof::join(&position, &parts).map_err(|error| match &error {
            ProofError::Flaw(flaw) => Failure::at(self.parts[flaw.part()].display(), error),
            _ => error.into(),
        })?;
        let proof = self.leaf_nodes.map(|nodes| whole.top(nodes)).unwrap_or(Ok(whole))?;
        output::line(format_args!("{} wins", proof.winner()))?;
        file.save(Some(proof))
    }
}
