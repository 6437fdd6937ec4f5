//! Working through a plan in one process: a proof-number search whose leaves are whole units (Wu and others, 2011).

use std::path::Path;
use std::sync::Mutex;

use super::dispatcher::Dispatcher;
use super::merged::Merged;
use crate::solve::prover::prove;
use crate::solve::session::Session;
use crate::solve::tables::SolverTables;
use crate::solve::{Monitor, SolveError, Solver, UnitResult};
use crate::threads::lock;

/// Solves the units of a saved [`Plan`](super::Plan), one on each thread and all with one table, until they prove its position.
///
/// It works depth-first, cuts a unit that would take more than some seconds, and tries another move where a guess
/// turns out wrong. All its state is the plan and a line for each unit.
///
/// ```
/// use konane::solve::{Plan, PlanSolver, Solver};
/// use konane::{Position, Rules, Side};
///
/// # let folder = tempfile::tempdir()?;
/// # let (plan, results) = (folder.path().join("plan.txt"), folder.path().join("results.txt"));
/// std::fs::write(&plan, Plan::new(Position::new("5x5".parse()?, Rules::Standard)?).to_string())?;
/// let solver = PlanSolver::new(Solver::new().with_checkpoint(results));
/// assert_eq!(solver.solve(&plan)?.winner(), Some(Side::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PlanSolver {
    solver: Solver,
    results: Vec<UnitResult>,
}

impl PlanSolver {
    /// With the options of `solver`, whose limits and watch hold for the whole run.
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
        let monitor = Monitor::new(&self.solver);
        let dispatcher = Dispatcher::open(plan.as_ref(), &self.solver, self.results.clone(), &monitor)?;
        let mut tables = SolverTables::for_board(&self.solver, dispatcher.plan.position())?;
        let dispatcher = Mutex::new(dispatcher);
        let (start_round, hand_out) =
            (|| lock(&dispatcher).start_round(), |tables: &_| lock(&dispatcher).hand_out(tables));
        // The tables can only grow between rounds, while no thread reads them.
        while let Some(nodes) = start_round() {
            tables.make_room(nodes, self.solver.threads);
            monitor.on_threads(self.solver.threads, || {
                while let Some(unit) = hand_out(&tables)? {
                    let session = Session::new(&unit.position, unit.most_nodes, &monitor);
                    let (verdict, _) = prove(&session, &tables, &unit.position);
                    lock(&dispatcher).take_back(unit, verdict.wins(), session.nodes())?;
                }
                Ok::<_, SolveError>(())
            })?;
        }
        lock(&dispatcher).close()
    }
}
