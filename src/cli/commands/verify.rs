//! `konane verify`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use serde_json::json;

use super::units::read_results;
use crate::Board;
use crate::cli::interrupt::interruptible;
use crate::cli::solver_args::SolverArgs;
use crate::cli::{Failure, output, proof_file};
use crate::notation::{Notation, Report};
use crate::proof::{Proof, ProofError, Verification, Verifier};

#[derive(Debug, clap::Args)]
#[command(mut_arg("nodes", |nodes| nodes.help("Leave a leaf out after this many nodes")))]
#[command(mut_arg("time", |time| time.help("Leave out what is still unchecked after this many seconds")))]
#[command(mut_arg("checkpoint", |file| file.help("Keep the solved leaves in this file, and resume from it")))]
pub struct Args {
    /// The proof, as `solve --proof` wrote it
    proof: PathBuf,
    /// Files with the results of `konane run` on its leaves, which are trusted
    results: Vec<PathBuf>,
    /// Take no leaf on the solver's word: walk its whole strategy by the checker's own rules
    #[arg(long)]
    certify: bool,
    /// Solve only this many leaves, drawn at random
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// The seed of the sample [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Solve no leaf, but print those that are open as work units, one a line
    #[arg(long, conflicts_with_all = ["sample", "json", "threads", "hash", "nodes"])]
    units: bool,
    /// Also write a proof of each leaf into this folder, for `konane join`
    #[arg(long, value_name = "FOLDER", conflicts_with = "units")]
    parts: Option<PathBuf>,
    /// In those, keep a position as a leaf if it is expected to take fewer nodes than this
    #[arg(long, value_name = "N", default_value_t = 500_000, requires = "parts")]
    leaf_nodes: u64,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    format: output::FormatArg,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let proof = proof_file::load(&self.proof)?;
        let results = read_results(&self.results)?;
        if self.seed.is_some() && self.sample.is_none() {
            output::ignored("--seed", "there is no --sample");
        }
        interruptible(|watch| {
            let mut verifier = Verifier::new(self.solver.solver(watch))
                .with_certification(self.certify)
                .with_results(results);
            if let Some(folder) = &self.parts {
                verifier = verifier.with_parts(folder, self.leaf_nodes);
            }
            if let Some(leaves) = self.sample.or(self.units.then_some(0)) {
                // A seed that is known beforehand would tell a forger which leaves to keep true.
                verifier =
                    verifier.with_sample(leaves, self.seed.unwrap_or(RandomState::new().hash_one(()) >> 32));
            }
            let outcome = verifier.verify(&proof);
            drop(verifier);
            let found = outcome.map_err(|error| self.failure(&proof, error))?;
            self.print(&found)?;
            if found.is_cut_short { Err(Failure::CutShort) } else { Ok(()) }
        })
    }

    fn failure(&self, proof: &Proof, error: ProofError) -> Failure {
        match error {
            ProofError::Flaw(_) => {
                let (position, error) = (proof.position(), error.to_string());
                let object = json!({
                    "position": position.to_string(), "rules": position.rules(), "winner": proof.winner(),
                    "complete": false, "certified": false, "error": error,
                });
                let unprinted = self.format.json.then(|| output::json(object).err()).flatten();
                unprinted.unwrap_or(Failure::Refuted(format!("{}: {error}", self.proof.display())))
            }
            ProofError::Solve(error) => error.into(),
            error => Failure::at(self.proof.display(), error),
        }
    }

    fn print(&self, found: &Verification) -> Result<(), Failure> {
        let Verification { position, winner, entries, leaves, solved_leaves, trusted_leaves, .. } = found;
        if found.ignored_results > 0 {
            output::note(format_args!(
                "{} results were not counted: they rest on more than this check does",
                found.ignored_results
            ));
        }
        if self.units {
            found.open_leaves().try_for_each(output::line)?;
            output::note(format_args!("units: {}", leaves - solved_leaves));
            return Ok(());
        }
        if self.format.json {
            return output::json(found.report(&Notation::new(position.size(), position.rules())));
        }
        let mut claim = format!("{winner} wins \"{position}\"");
        claim.extend(position.is_opening().then(|| format!(" under the {} rules", position.rules())));
        output::line(match found.is_complete() {
            true => format!("the proof holds: {claim}"),
            false => format!("no flaw was found, but the check is not complete: the claim is that {claim}"),
        })?;
        let mut checked = match leaves {
            0 if found.is_cut_short => {
                format!("{entries} positions checked by the rules, which is not the whole top")
            }
            0 => format!("{entries} positions and no leaves, checked by the rules alone"),
            _ => {
                let own = solved_leaves - trusted_leaves;
                let how = match self.certify {
                    true => format!("certified, by a walk of {} positions", found.walked),
                    false => "by the solver".to_owned(),
                };
                format!("{entries} positions checked by the rules, and {own} of {leaves} leaves {how}")
            }
        };
        checked.extend(found.seed.map(|seed| format!(" (--seed {seed})")));
        checked
            .extend((*trusted_leaves > 0).then(|| format!("; {trusted_leaves} taken on trust from files")));
        output::line(checked)
    }
}
