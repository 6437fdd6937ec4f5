//! Handing the units of a plan to threads, within the limits of the run, and keeping their results.

use core::time::Duration;
use std::path::Path;

use super::agenda::Agenda;
use super::merged::Merged;
use super::opinion::Consultant;
use super::plan::Plan;
use super::tree::{PlanNode, Tree};
use crate::clock::Instant;
use crate::files::{Journal, OutputFile, Overwrite};
use crate::solve::checkpoint::identity;
use crate::solve::solution::winner_of;
use crate::solve::tables::SolverTables;
use crate::solve::{Monitor, SolveError, SolveStage, Solver, UnitResult, open_journal};
use crate::{Board, Position};

const CHECKPOINT: &str = "konane-work";
/// A unit is given up, and cut further, at this many times the size that units should have.
const OVERRUN: u64 = 4;
/// A unit of full size takes the nodes of this many probes.
const PROBES_PER_UNIT: u64 = 500;
/// The splits of so long are made again after a crash, and then find their results.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

/// A leaf that a thread has in hand.
pub(super) struct Unit {
    pub(super) position: Position,
    pub(super) most_nodes: u64,
    leaf: usize,
}

pub(super) struct Dispatcher<'a> {
    solver: &'a Solver,
    monitor: &'a Monitor,
    pub(super) plan: Plan,
    plan_file: OutputFile,
    journal: Option<Journal>,
    results: Vec<UnitResult>,
    tree: Tree,
    agenda: Agenda,
    consultant: Consultant,
    /// The nodes of the results from before this run.
    earlier_nodes: u64,
    /// Those of this run's probes and finished units.
    nodes: u64,
    /// The most that the units in hand take.
    promised_nodes: u64,
    /// Those that the open units are expected to take.
    nodes_left: u64,
    saved: Instant,
    is_round_over: bool,
    is_stopped: bool,
}

impl<'a> Dispatcher<'a> {
    /// For the plan in the file at `path`. The checkpoint adds to the `results`.
    pub(super) fn open(
        path: &Path,
        solver: &'a Solver,
        mut results: Vec<UnitResult>,
        monitor: &'a Monitor,
    ) -> Result<Self, SolveError> {
        let plan = Plan::load(path)?;
        let plan_file = OutputFile::claim_or_continue(path, Overwrite::Refuse, |_| true)?;
        let journal = solver.checkpoint.as_ref().map(|path| {
            open_journal(path, CHECKPOINT, &identity(plan.position(), solver.method()), &mut |line| {
                UnitResult::decode(line).map(|result| results.push(result))
            })
        });
        Ok(Self {
            solver,
            monitor,
            plan_file,
            journal: journal.transpose()?,
            tree: plan.tree(&results)?,
            earlier_nodes: plan.merge(&results)?.nodes,
            plan,
            results,
            agenda: Agenda::default(),
            consultant: Consultant::default(),
            nodes: 0,
            promised_nodes: 0,
            nodes_left: 0,
            saved: Instant::now(),
            is_round_over: false,
            is_stopped: false,
        })
    }

    /// The nodes for which the tables should have room, unless the run is over.
    pub(super) fn start_round(&mut self) -> Option<u64> {
        self.is_round_over = false;
        (!self.is_stopped).then(|| self.nodes_in_sight().saturating_mul(2).min(self.solver.node_limit))
    }

    /// The nodes so far, and those of a further unit on each thread.
    fn nodes_in_sight(&self) -> u64 {
        let next_units = self.solver.unit_nodes * self.solver.threads as u64;
        (self.nodes + next_units.min(self.nodes_left)).min(self.solver.node_limit)
    }

    /// The next unit. A round ends when the tables are due to grow, or a thread is left without work.
    pub(super) fn hand_out(&mut self, tables: &SolverTables) -> Result<Option<Unit>, SolveError> {
        let Solver { unit_nodes, node_limit, .. } = *self.solver;
        loop {
            self.nodes += self.tree.probe(tables, unit_nodes.div_ceil(PROBES_PER_UNIT))?;
            let leaves = self.tree.likely_proof().into_iter();
            self.nodes_left =
                leaves.fold(0, |nodes, leaf| self.expected_nodes(tables, leaf).saturating_add(nodes));
            let done = self.earlier_nodes.saturating_add(self.nodes);
            self.monitor.advance(SolveStage::Units, done, done.saturating_add(self.nodes_left));
            self.monitor.report();
            self.is_stopped |=
                self.tree.numbers(0).is_none() || self.nodes >= node_limit || !self.monitor.goes_on();
            if self.saved.elapsed() >= SAVE_INTERVAL {
                self.save()?;
            }
            let spare_nodes = node_limit.saturating_sub(self.nodes + self.promised_nodes);
            let line = self.agenda.next_line(&self.tree).filter(|_| spare_nodes > 0);
            self.is_round_over |= self.is_stopped || line.is_none() || self.nodes_in_sight() > tables.room();
            let Some(line) = line.filter(|_| !self.is_round_over) else { return Ok(None) };
            if self.consult(tables, &line, spare_nodes)? {
                continue;
            }
            let leaf = line[0];
            if self.tree.was_tried(leaf) || self.expected_nodes(tables, leaf) > unit_nodes {
                self.tree.split(leaf);
                continue;
            }
            let most_nodes = spare_nodes.min(OVERRUN * unit_nodes);
            self.agenda.start(&line);
            self.promised_nodes += most_nodes;
            return Ok(Some(Unit { position: self.tree.nodes[leaf].played.clone(), most_nodes, leaf }));
        }
    }

    /// Asks the engine about the first of the winner's moves in `line` that is worth it, if there is any. A doubt only
    /// raises a number, so the moves that are never asked about could not have become the choice.
    fn consult(
        &mut self,
        tables: &SolverTables,
        line: &[usize],
        spare_nodes: u64,
    ) -> Result<bool, SolveError> {
        if !tables.layout.is_compact {
            return Ok(false);
        }
        let is_unasked = |&node: &usize| {
            let PlanNode { position, doubt, .. } = &self.tree.nodes[node];
            doubt.is_none() && !position.is_opening() && !self.tree.is_likely_win(node)
        };
        let below_root = line.iter().copied().rev().skip(1);
        let mut priced = below_root.filter(is_unasked).map(|node| (node, self.expected_nodes(tables, node)));
        let Some((node, expected)) = priced.find(|&(_, nodes)| nodes > self.solver.unit_nodes) else {
            return Ok(false);
        };
        let position = &self.tree.nodes[node].played;
        let (doubt, nodes) = self.consultant.doubt(position, expected, spare_nodes, self.monitor)?;
        (self.tree.nodes[node].doubt, self.nodes) = (Some(doubt), self.nodes + nodes);
        Ok(true)
    }

    /// The nodes that a position of the likely proof is expected to take.
    fn expected_nodes(&self, tables: &SolverTables, node: usize) -> u64 {
        let estimate = tables.layout.estimate_position(&self.tree.nodes[node].position);
        if self.tree.cost(node) > 0.0 { estimate.nodes(self.tree.is_likely_win(node)) as u64 } else { 0 }
    }

    /// Records the outcome of a unit, unless a limit of the whole run cut it short.
    pub(super) fn take_back(&mut self, unit: Unit, wins: Option<bool>, nodes: u64) -> Result<(), SolveError> {
        self.nodes += nodes;
        self.promised_nodes -= unit.most_nodes;
        self.agenda.finish(unit.leaf);
        if wins.is_some() || nodes >= OVERRUN * self.solver.unit_nodes {
            self.tree.record(unit.leaf, wins);
            let winner = wins.map(|wins| winner_of(&unit.position, wins));
            let result = UnitResult { position: unit.position, winner, nodes, method: self.solver.method() };
            self.journal.iter_mut().try_for_each(|journal| journal.append(&result.to_string()))?;
            self.results.push(result);
        }
        self.tree.settle()
    }

    fn save(&mut self) -> Result<(), SolveError> {
        self.plan.adopt(&self.tree, &self.tree.likely_proof());
        self.plan_file.write(self.plan.to_string())?;
        self.saved = Instant::now();
        Ok(())
    }

    pub(super) fn close(&mut self) -> Result<Merged, SolveError> {
        self.save()?;
        self.plan.merge(&self.results)
    }
}
