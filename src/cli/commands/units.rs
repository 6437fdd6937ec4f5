//! `konane split`, `konane run`, `konane work` and `konane merge`: a proof as work units.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;

use super::solve::answer;
use crate::cli::output::ForceArg;
use crate::cli::position_args::PositionArgs;
use crate::cli::proof_file::ProofFile;
use crate::cli::solver_args::SolverArgs;
use crate::cli::{Failure, output};
use crate::files::{FileError, OutputFile};
use crate::notation::{Notation, Report};
use crate::proof::{Proof, certify};
use crate::solve::{Merged, Plan, PlanSolver, UnitResult};
use crate::{Board, Position, Watch};

/// Without `--json`, `merge` names this many units of a kind and counts the rest.
const MOST_NAMED: usize = 10;

#[derive(Debug, clap::Args)]
pub struct SplitArgs {
    /// The plan: made if it is not there, else refined
    plan: PathBuf,
    /// Files with the results so far
    results: Vec<PathBuf>,
    /// The most units to print
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=Plan::MAX_UNITS as u64))]
    units: usize,
    #[command(flatten)]
    force: ForceArg,
    #[command(flatten)]
    position: PositionArgs,
}

impl SplitArgs {
    pub fn run(self) -> Result<(), Failure> {
        let position = self.position.position()?;
        let found = self.plan.is_file().then(|| Plan::load(&self.plan));
        let same = found.iter().flatten().find(|plan| *plan.position() == position);
        let claim = OutputFile::claim_or_continue(&self.plan, self.force.overwrite(), |_| same.is_some());
        let mut file = claim.map_err(|error| match &found {
            Some(Ok(plan)) if error.is_other_work() => {
                let (theirs, rules) = (plan.position(), plan.position().rules());
                let advice =
                    format!("give --position \"{theirs}\" --rules {rules}, or --force to replace it");
                Failure::at(self.plan.display(), format_args!("the plan is for another position: {advice}"))
            }
            Some(Err(damage)) if error.is_other_work() => {
                Failure::Input(format!("{damage}; --force replaces the file"))
            }
            _ => error.into(),
        })?;
        let mut plan = same.cloned().unwrap_or_else(|| Plan::new(position));
        plan.split(self.units, &read_results(&self.results)?)?;
        file.write(plan.to_string())?;
        if self.position.spare_options().contains(&"--coords") {
            output::ignored("--coords", "a unit names no squares");
        }
        plan.units().iter().try_for_each(output::line)?;
        match plan.units().len() {
            0 => output::note("nothing is open: `konane merge` gives the winner"),
            units => output::note(format_args!("units: {units}")),
        }
        Ok(())
    }
}

#[derive(Debug, clap::Args)]
pub struct RunArgs {
    /// A line that `split` printed
    unit: String,
    /// Walk the whole strategy by the checker's own rules, for `konane verify --certify`
    #[arg(long)]
    certify: bool,
    #[command(flatten)]
    solver: SolverArgs,
}

impl RunArgs {
    pub fn run(self) -> Result<(), Failure> {
        let text = self.unit.trim_start_matches('\u{feff}');
        let unit: Position = text.parse().map_err(|error| Failure::at("the unit", error))?;
        if unit.is_opening() {
            return Err(Failure::at("the unit", "a position in its opening is no unit: use `konane solve`"));
        }
        let solver = self.solver.solver(&Watch::new());
        let result = if self.certify {
            certify(&solver, &unit)?
        } else {
            UnitResult::new(unit.clone(), &solver.solve(&unit)?)
        };
        drop(solver);
        output::line(result)
    }
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("checkpoint", |file| file.required(true).help("Add each unit's result to this file, and resume from it")))]
pub struct WorkArgs {
    #[command(flatten)]
    merge: MergeArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

impl WorkArgs {
    pub fn run(mut self) -> Result<(), Failure> {
        let proof = self.merge.claim_proof(&Plan::load(&self.merge.plan)?)?;
        let results = read_results(&self.merge.results)?;
        PlanSolver::new(self.solver.solver(&Watch::new())).with_results(results).solve(&self.merge.plan)?;
        self.merge.results.extend(self.solver.checkpoint);
        self.merge.report(&Plan::load(&self.merge.plan)?, proof)
    }
}

#[derive(Debug, clap::Args)]
pub struct MergeArgs {
    /// The plan that `split` wrote
    plan: PathBuf,
    /// Files with the results of all its splits
    results: Vec<PathBuf>,
    /// Also write the proof, whose leaves are the units, for `konane verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    #[command(flatten)]
    format: output::FormatArg,
}

impl MergeArgs {
    pub fn run(self) -> Result<(), Failure> {
        let plan = Plan::load(&self.plan)?;
        self.report(&plan, self.claim_proof(&plan)?)
    }

    fn claim_proof(&self, plan: &Plan) -> Result<Option<ProofFile>, Failure> {
        if self.force.force && self.proof.is_none() {
            output::ignored("--force", "there is no --proof");
        }
        self.proof.as_ref().map(|path| ProofFile::claim(path, plan.position(), self.force)).transpose()
    }

    fn report(&self, plan: &Plan, proof: Option<ProofFile>) -> Result<(), Failure> {
        let results = read_results(&self.results)?;
        let merged = plan.merge(&results)?;
        let saved = proof.map_or(Ok(()), |file| file.save(Proof::from_plan(plan, &results)?));
        let notation = Notation::new(plan.position().size(), plan.position().rules());
        if self.format.json {
            return output::json(merged.report(&notation)).and(saved);
        }
        output::line(answer(merged.winner(), merged.best_move(), &notation))?;
        let Merged { results, nodes, repeated, foreign, missing, unfinished, .. } = &merged;
        output::note(format_args!(
            "results: {results} ({repeated} repeated, {foreign} outside the plan), nodes: {nodes}"
        ));
        if merged.winner().is_none() {
            for (kind, units) in [("missing", missing), ("unfinished", unfinished)] {
                units.iter().take(MOST_NAMED).for_each(|unit| output::note(format_args!("{kind}: {unit}")));
                if units.len() > MOST_NAMED {
                    output::note(format_args!("{kind}: {} more", units.len() - MOST_NAMED));
                }
            }
            output::note(
                "with these results, `konane split` gives the units that are still needed, and `konane work` solves them",
            );
        }
        saved
    }
}

pub(super) fn read_results(paths: &[PathBuf]) -> Result<Vec<UnitResult>, FileError> {
    Ok(paths.iter().map(UnitResult::read_all).collect::<Result<Vec<_>, _>>()?.concat())
}
