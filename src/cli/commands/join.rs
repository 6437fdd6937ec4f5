//! `konane join`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::cli::Failure;
use crate::cli::output::{self, ForceArg};
use crate::cli::position_args::PositionArgs;
use crate::cli::proof_file::{self, ProofFile};
use crate::proof::{Proof, ProofError};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Proofs of the position's openings, of their mirror images, or of each other's leaves. A folder stands
    /// for its .proof files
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
        let mut paths = Vec::new();
        for path in &self.parts {
            paths.extend(proof_files(path).map_err(|error| Failure::at(path.display(), error))?);
        }
        let parts = paths.iter().map(|path| proof_file::load(path)).collect::<Result<Vec<_>, _>>()?;
        let whole = Proof::join(&position, &parts).map_err(|error| match &error {
            ProofError::Flaw(flaw) => Failure::at(paths[flaw.part()].display(), error),
            _ => error.into(),
        })?;
        let proof = self.leaf_nodes.map(|nodes| whole.top(nodes)).unwrap_or(Ok(whole))?;
        output::line(format_args!("{} wins", proof.winner()))?;
        file.save(Some(proof))
    }
}

/// The file at `path`, or the proofs in that folder, which may be more than a command line holds.
fn proof_files(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "proof"));
    // The earliest part decides, so the result must not depend on the file system's order.
    files.sort();
    Ok(files)
}
