//! The course of a solve: ever longer searches, with larger tables for each.

use std::sync::{Mutex, OnceLock};

use super::checkpoint::Checkpoint;
use super::error::SolveError;
use super::numbers::Verdict;
use super::prover::prove;
use super::session::{Observer, Session};
use super::settings::Settings;
use super::solution::{Solution, winner_of};
use super::tables::Tables;
use crate::Position;
use crate::threads::work_together;

/// Solves `root`, which `tables` must suit, unless a limit comes first.
pub(super) fn solve(
    settings: &Settings,
    tables: &mut Tables,
    root: &Position,
    observer: Observer<'_>,
) -> Result<Solution, SolveError> {
    let (mut session, mut restored) = (Session::new(root, settings.time_limit, observer), 0);
    if let Some(path) = &settings.checkpoint {
        let checkpoint = Checkpoint::open(path, root, settings, &mut |position, verdict| {
            tables.restore(position, verdict);
            restored += usize::from(matches!(verdict, Verdict::Proved(_)));
        })?;
        session.checkpoint = Some(Mutex::new(checkpoint));
    }
    let answer = OnceLock::new();
    while answer.get().is_none() && session.nodes() < settings.node_limit && session.goes_on() {
        let is_solo = session.nodes() < settings.solo_nodes && settings.threads > 1;
        let goal = make_room(tables, &session, settings).min(settings.node_limit);
        session.set_node_goal(if is_solo { goal.min(settings.solo_nodes) } else { goal });
        let threads = if is_solo { 1 } else { settings.threads };
        session.is_shared = threads > 1;
        let search = || {
            if let (Verdict::Proved(wins), best) = prove(&session, tables, root) {
                answer.get_or_init(|| (wins, best));
                session.halt();
            }
        };
        work_together(threads, search, search);
    }

    tables.earlier_nodes += session.nodes();
    if let Some(error) = session.failure.take() {
        return Err(error);
    }
    Ok(Solution {
        winner: answer.get().map(|&(wins, _)| winner_of(root, wins)),
        best: answer.get().and_then(|&(_, best)| best),
        nodes: session.nodes(),
        elapsed: session.elapsed(),
        restored,
    })
}

/// Grows the tables to twice the nodes so far, and returns the nodes at which to come back.
fn make_room(tables: &mut Tables, session: &Session<'_>, settings: &Settings) -> u64 {
    // Growing takes a few per cent of the time so far, and cannot stop halfway.
    let elapsed = session.elapsed();
    if elapsed + elapsed / 8 > settings.time_limit {
        return u64::MAX;
    }
    tables.make_room(session.nodes().saturating_mul(2).saturating_add(1));
    tables.room()
}
