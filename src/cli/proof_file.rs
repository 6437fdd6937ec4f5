//! Loading a proof, and saving one without losing another.

use std::path::Path;

use crate::Position;
use crate::cli::Failure;
use crate::cli::output::{self, ForceArg};
use crate::files::{OutputFile, Overwrite};
use crate::proof::Proof;

pub fn load(path: &Path) -> Result<Proof, Failure> {
    Proof::load(path).map_err(|error| Failure::at(path.display(), error))
}

/// The file of `--proof`.
pub struct ProofFile {
    file: OutputFile,
    /// The proof of the same position that it holds, unless that is to go in any case.
    earlier: Option<Proof>,
}

impl ProofFile {
    pub fn claim(path: &Path, position: &Position, force: ForceArg) -> Result<Self, Failure> {
        let mut earlier = None;
        let file = OutputFile::claim_or_continue(path, force.overwrite(), |file| {
            earlier = Proof::read(file).ok();
            earlier.as_ref().is_some_and(|proof| proof.position() == position)
        });
        Ok(Self { file: file?, earlier })
    }

    /// A proof that may not replace the file goes into a new one beside it.
    pub fn save(mut self, proof: Option<Proof>) -> Result<(), Failure> {
        let path = self.file.path().to_owned();
        let Some(proof) = proof else {
            output::note(format_args!(
                "nothing was written to {}: the proof is not finished",
                path.display()
            ));
            return Ok(());
        };
        let refusal = match self.earlier {
            Some(earlier) if earlier.winner() != proof.winner() => "it holds a proof for the other side",
            Some(earlier) if proof.is_weaker_than(&earlier) => "it holds a stronger proof",
            _ => match self.file.write(proof.as_bytes()) {
                Err(error) if error.is_other_work() => "something else has written it meanwhile",
                outcome => {
                    outcome?;
                    output::note(format_args!(
                        "wrote a proof of {} bytes to {}",
                        proof.as_bytes().len(),
                        path.display()
                    ));
                    return Ok(());
                }
            },
        };
        let mut spares = (1..).map(|number| path.with_extension(format!("{number}.proof")));
        let spare = spares.find(|spare| !spare.exists()).expect("there is no last number");
        OutputFile::claim(&spare, Overwrite::Refuse)?.write(proof.as_bytes())?;
        let cause =
            format!("{refusal}, which only --force replaces; the new proof is in {}", spare.display());
        Err(Failure::at(path.display(), cause))
    }
}
