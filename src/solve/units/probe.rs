//! Short searches that size up the leaves of a plan.

use core::ops::ControlFlow;
use core::time::Duration;

use super::tree::Tree;
use crate::solve::error::SolveError;
use crate::solve::numbers::{Numbers, Verdict};
use crate::solve::prover::prove;
use crate::solve::session::Session;
use crate::solve::settings::Settings;
use crate::solve::tables::Tables;

const PROBE_NODES: u64 = 2000;

/// Gives numbers to the leaves that need them, and settles the tree. Returns the nodes that this took.
///
/// A leaf that its probe proves costs nothing, but is still a unit: the results alone make the proof.
pub(super) fn probe(tree: &mut Tree, tables: &mut Tables, settings: &Settings) -> Result<u64, SolveError> {
    let nodes = PROBE_NODES.min(settings.unit_nodes.div_ceil(10));
    let mut go_on = |_: &_| ControlFlow::Continue(());
    let session = Session::new(&tree.nodes[0].position, Duration::MAX, &mut go_on);
    for leaf in tree.unprobed() {
        tables.make_room(session.nodes() + nodes);
        session.set_node_goal(session.nodes() + nodes);
        let numbers = match prove(&session, tables, &tree.nodes[leaf].played).0 {
            Verdict::Open(numbers) => numbers,
            Verdict::Proved(true) => Numbers { win: 0.0, loss: Numbers::MOST },
            Verdict::Proved(false) => Numbers::CHILDLESS,
        };
        tree.nodes[leaf].verdict = Some(Verdict::Open(numbers));
    }
    tables.earlier_nodes += session.nodes();
    tree.settle().map(|()| session.nodes())
}
