//! Short searches that size up the leaves of a plan.

use core::ops::ControlFlow;
use core::time::Duration;

use super::tree::Tree;
use crate::solve::error::SolveError;
use crate::solve::numbers::{Numbers, Verdict};
use crate::solve::prover::prove;
use crate::solve::session::Session;
use crate::solve::tables::Tables;

/// Gives numbers to the leaves that need them, by a search of `nodes` each, and settles the tree. Returns the
/// nodes that this took.
///
/// A leaf that its probe proves costs nothing, but is still a unit: the results alone make the proof.
pub(super) fn probe(tree: &mut Tree, tables: &Tables, nodes: u64) -> Result<u64, SolveError> {
    let mut go_on = |_: &_| ControlFlow::Continue(());
    let session = Session::new(&tree.nodes[0].position, Duration::MAX, &mut go_on);
    for leaf in tree.unprobed() {
        session.set_node_goal(session.nodes() + nodes);
        let numbers = match prove(&session, tables, &tree.nodes[leaf].played).0 {
            Verdict::Open(numbers) => numbers,
            Verdict::Proved(wins) => Numbers::certain(wins),
        };
        tree.nodes[leaf].verdict = Some(Verdict::Open(numbers));
    }
    tree.settle().map(|()| session.nodes())
}
