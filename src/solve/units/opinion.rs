//! The engine's opinion of a move at the top of a plan.
//!
//! Far from the end of the game the guide's odds are rough, and a probe sees no further. The engine does, in a tiny
//! share of the nodes that a wrong move would waste.

use crate::cpu::memory::default_megabytes;
use crate::eval::Learned;
use crate::search::{Engine, Limits};
use crate::solve::Monitor;
use crate::solve::numbers::{exp, softplus};
use crate::{MemoryError, Position};

/// A search takes this share of the nodes that the proof is expected to take, up to a limit.
const NODE_SHARE: u64 = 600;
const MOST_NODES: u64 = 15_000_000;
const TABLE_MB: usize = 64;
/// A proof number is divided by the engine's chance of that outcome to this power. So a close game is shunned, while
/// among clear wins the size of the proof decides: the move with the best score seldom has the smallest.
const DOUBT: f32 = 4.0;

/// It has no engine until it is first asked.
#[derive(Default)]
pub(super) struct Consultant(Option<Engine>);

impl Consultant {
    /// The factor for the proof number of a loss in `position`, which is expected to take so many nodes. Also the
    /// nodes that this took, about `spare_nodes` at most.
    pub(super) fn doubt(
        &mut self,
        position: &Position,
        expected_nodes: u64,
        spare_nodes: u64,
        monitor: &Monitor,
    ) -> Result<(f32, u64), MemoryError> {
        let engine = match &mut self.0 {
            Some(engine) => engine,
            none => none.insert(Engine::new(default_megabytes(TABLE_MB))?),
        };
        let limits = Limits::new()
            .with_nodes((expected_nodes / NODE_SHARE).min(MOST_NODES).min(spare_nodes))
            .with_move_time(monitor.time_limit.saturating_sub(monitor.elapsed()))
            .with_watch(monitor.watch.unobserved());
        let found = engine.search(position, &limits);
        Ok((exp(DOUBT * softplus(Learned::log_odds_of(found.score()))), found.stats().nodes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Solver;
    use crate::{Board, Rules};

    #[test]
    fn only_a_false_loss_is_doubted() {
        let (solver, mut consultant) = (Solver::new(), Consultant::default());
        let start = Position::new("4x5".parse().unwrap(), Rules::Standard).unwrap();
        let mut seen = [false; 2];
        for (_, opened) in start.children().flat_map(|(_, next)| next.children()) {
            let wins = solver.solve(&opened).unwrap().winner() == Some(opened.side_to_move());
            let (doubt, _) = consultant.doubt(&opened, u64::MAX, u64::MAX, &Monitor::new(&solver)).unwrap();
            assert!(doubt.is_finite() && if wins { doubt > 1e9 } else { doubt < 1.5 }, "{opened}: {doubt}");
            seen[usize::from(wins)] = true;
        }
        assert_eq!(seen, [true; 2]);
    }

    #[test]
    fn the_engine_keeps_to_the_limits_of_the_run() {
        let nodes = |spare_nodes, solver: Solver| {
            let monitor = Monitor::new(&solver);
            Consultant::default().doubt(&Position::default(), u64::MAX, spare_nodes, &monitor).unwrap().1
        };
        let stopped = Solver::new();
        stopped.watch.stop();
        assert!(nodes(1000, Solver::new()) < 10_000);
        assert!(nodes(u64::MAX, Solver::new().with_time_limit(core::time::Duration::ZERO)) < 10_000);
        assert!(nodes(u64::MAX, stopped) < 10_000);
    }
}
