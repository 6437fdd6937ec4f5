//! Working through a plan in one process: a proof-number search whose leaves are whole units (Wu and others, 2011).

use core::ops::ControlFlow;
use core::time::Duration;
use std::path::Path;

use super::merged::Merged;
use super::plan::Plan;
use super::probe::probe;
use super::progress::PlanProgress;
use super::tree::Tree;
use crate::Board;
use crate::clock::Instant;
use crate::files::{OutputFile, Overwrite};
use crate::solve::checkpoint::identity;
use crate::solve::error::SolveError;
use crate::solve::journal::Journal;
use crate::solve::settings::Settings;
use crate::solve::tables::Tables;
use crate::solve::unit_result::UnitResult;
use crate::solve::{Progress, Solver, schedule};

const CHECKPOINT: &str = "konane-work";
/// A unit is given up, and cut further, at this many times the size that units should have.
const OVERRUN: u64 = 4;
/// The splits of so long are made again after a crash, and then find their results.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

type Observer<'a> = &'a mut (dyn FnMut(&PlanProgress) -> ControlFlow<()> + Send);

/// Solves the units of a saved [`Plan`] one after another, with one table, until they prove its position.
///
/// It takes the most doubtful unit first, cuts any that would take more than some seconds, and tries another
/// move where a guess turns out wrong. All its state is the plan and a line for each unit.
///
/// ```
/// use konane::solve::{Plan, PlanSolver, Solver};
/// use konane::{Position, Rules, Side};
///
/// # let folder = tempfile::tempdir()?;
/// # let (plan, results) = (folder.path().join("plan.txt"), folder.path().join("results.txt"));
/// Plan::new(Position::new("5x5".parse()?, Rules::Standard)?).save(&plan)?;
/// let solver = PlanSolver::new(Solver::new().with_checkpoint(results));
/// assert_eq!(solver.solve(&plan)?.winner(), Some(Side::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct PlanSolver {
    solver: Solver,
    results: Vec<UnitResult>,
}

impl PlanSolver {
    /// With the options of `solver`, whose limits hold for the whole run.
    ///
    /// Its checkpoint gets the result of each unit, and is a file of [results](UnitResult::read_all) like any other.
    pub fn new(solver: Solver) -> Self {
        Self { solver, results: Vec::new() }
    }

    /// Also starts from these `results`, of units that were solved elsewhere.
    pub fn with_results(self, results: Vec<UnitResult>) -> Self {
        Self { results, ..self }
    }

    /// Works on the plan in this file until it is proved or a limit comes, and keeps the file up to date.
    ///
    /// # Errors
    /// If memory is short, the results contradict each other, or the plan or the checkpoint cannot be used.
    pub fn solve(&self, plan: impl AsRef<Path>) -> Result<Merged, SolveError> {
        self.solve_with(plan, |_| ControlFlow::Continue(()))
    }

    /// As [`solve`](Self::solve), and calls `progress` often. A break acts as a limit.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_with(
        &self,
        plan: impl AsRef<Path>,
        mut progress: impl FnMut(&PlanProgress) -> ControlFlow<()> + Send,
    ) -> Result<Merged, SolveError> {
        self.run(plan.as_ref(), &mut progress)
    }

    fn run(&self, path: &Path, observer: Observer<'_>) -> Result<Merged, SolveError> {
        let (mut plan, settings, mut results) =
            (Plan::load(path)?, &self.solver.settings, self.results.clone());
        let mut file = OutputFile::claim_or_continue(path, Overwrite::Refuse, |_| true)?;
        let tables = Tables::for_board(settings, plan.position())?;
        let journal = settings.checkpoint.as_ref().map(|path| {
            Journal::open(path, CHECKPOINT, &identity(plan.position(), settings), &mut |line| {
                UnitResult::decode(line).map(|result| results.push(result))
            })
        });
        let (journal, tree) = (journal.transpose()?, plan.tree(&results)?);
        let progress =
            PlanProgress { earlier_nodes: plan.merge(&results)?.nodes(), ..PlanProgress::default() };
        let start = Instant::now();
        let mut run =
            Run { settings, tables, tree, journal, results, observer, progress, start, is_stopped: false };

        let mut saved = start;
        loop {
            run.progress.nodes += probe(&mut run.tree, &mut run.tables, settings)?;
            let leaves = run.tree.likely_proof();
            run.count_progress(&leaves);
            let next = run.tree.most_doubtful().filter(|_| run.goes_on());
            if next.is_none() || saved.elapsed() >= SAVE_INTERVAL {
                plan.adopt(&run.tree, &leaves);
                file.write(plan.to_string())?;
                saved = Instant::now();
            }
            match next {
                None => return plan.merge(&run.results),
                Some(leaf) if run.is_too_large(leaf) => run.tree.split(leaf),
                Some(leaf) => run.solve(leaf)?,
            }
            run.tree.settle()?;
        }
    }
}

struct Run<'a, 'o> {
    settings: &'a Settings,
    tables: Tables,
    tree: Tree,
    journal: Option<Journal>,
    results: Vec<UnitResult>,
    observer: Observer<'o>,
    progress: PlanProgress,
    start: Instant,
    is_stopped: bool,
}

impl Run<'_, '_> {
    /// The nodes that a leaf of the likely proof is expected to take.
    fn expected_nodes(&self, leaf: usize) -> u64 {
        let position = &self.tree.nodes[leaf].position;
        let nodes = self
            .tables
            .layout
            .estimate_position(position)
            .nodes(position.side_to_move() == self.tree.likely_winner());
        if self.tree.cost(leaf) > 0.0 { nodes as u64 } else { 0 }
    }

    fn is_too_large(&self, leaf: usize) -> bool {
        self.tree.was_tried(leaf) || self.expected_nodes(leaf) > self.settings.unit_nodes
    }

    fn count_progress(&mut self, leaves: &[usize]) {
        self.progress.nodes_left =
            leaves.iter().fold(0, |nodes, &leaf| self.expected_nodes(leaf).saturating_add(nodes));
        (self.progress.units, self.progress.elapsed) =
            (self.tree.findings.proved.len(), self.start.elapsed());
    }

    fn goes_on(&mut self) -> bool {
        self.is_stopped |= (self.observer)(&self.progress).is_break();
        !self.is_stopped
            && self.progress.nodes < self.settings.node_limit
            && self.progress.elapsed < self.settings.time_limit
    }

    /// Solves a unit and records its result, unless the whole run ends first.
    fn solve(&mut self, leaf: usize) -> Result<(), SolveError> {
        let (unit, most_nodes) = (self.tree.nodes[leaf].played.clone(), OVERRUN * self.settings.unit_nodes);
        let settings = Settings {
            node_limit: most_nodes.min(self.settings.node_limit - self.progress.nodes),
            time_limit: self.settings.time_limit - self.progress.elapsed,
            checkpoint: None,
            ..*self.settings
        };
        let Self { observer, progress, is_stopped, .. } = self;
        let solution = schedule::solve(&settings, &mut self.tables, &unit, &mut |now: &Progress| {
            let (nodes, elapsed) = (progress.nodes + now.nodes(), progress.elapsed + now.elapsed());
            observer(&PlanProgress { nodes, elapsed, ..*progress }).map_break(|()| *is_stopped = true)
        })?;
        self.progress.nodes += solution.nodes();
        if solution.winner().is_some() || solution.nodes() >= most_nodes {
            self.tree.record(leaf, solution.winner().map(|winner| winner == unit.side_to_move()));
            let result = UnitResult::new(unit, &solution);
            self.journal.iter_mut().try_for_each(|journal| journal.append(result.to_string()))?;
            self.results.push(result);
        }
        Ok(())
    }
}
