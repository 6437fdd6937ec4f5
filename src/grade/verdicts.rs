//! What is wrong with a legal move, or with all the moves of a class.

use std::fmt::Display;

use super::cases::{Case, LEAST_DEPTH, Purpose};
use super::finding::{FindingKind, GradeFinding};
use super::forced::{Judge, Throw, plies_to_lose};
use super::trees::{self, opponent_moves};
use crate::courses::Course;
use crate::{Board, Move};

fn name(case: &Case, mv: Move) -> impl Display {
    Course::notation(&case.position).display_move(mv)
}

/// The exact test, under Northwestern's evaluator.
pub(super) fn not_best(case: &Case, mv: Move) -> Option<GradeFinding> {
    let best = trees::best_moves(&case.position, case.depth, opponent_moves);
    let best = *best.first().filter(|_| !best.contains(&mv))?;
    let ([score, top], [mv, best]) =
        ([mv, best].map(|mv| case.score(mv)), [mv, best].map(|mv| name(case, mv)));
    let cause = format!("played {mv}, which scores {score}, but {best} scores {top}");
    Some(GradeFinding::new(FindingKind::NotBest, cause))
}

/// The test for any evaluator.
pub(super) fn thrown_game(judge: &Judge, case: &Case, mv: Move, has_depth: bool) -> Option<GradeFinding> {
    let throw = judge.throw(&case.position, if has_depth { case.depth } else { LEAST_DEPTH }, mv)?;
    let (played, when) =
        (name(case, mv), |plies| if plies < 3 { "at once".to_owned() } else { format!("in {plies} plies") });
    Some(match throw {
        Throw::Win { better, plies } => GradeFinding::new(
            FindingKind::MissedWin,
            format!("played {played}, which loses, though {} wins {}", name(case, better), when(plies)),
        ),
        Throw::Loss { better, plies } => GradeFinding::new(
            FindingKind::AvoidableLoss,
            format!("played {played}, which loses {}, though {} wins", when(plies), name(case, better)),
        ),
    })
}

pub(super) fn disagreement(case: &Case, mv: Move, minimax: &str, theirs: Move) -> GradeFinding {
    let cause = format!(
        "played {}, but {minimax} played {}, which scores higher",
        name(case, mv),
        name(case, theirs)
    );
    GradeFinding::new(FindingKind::Disagreement, cause)
}

/// The multi-jump that wins `case` at once, if `mv` is another.
pub(super) fn missed_jump(case: &Case, mv: Move) -> Option<GradeFinding> {
    let Purpose::Jump(jump) = case.purpose else { return None };
    let (played, better) = (name(case, mv), name(case, jump));
    let cause =
        format!("played {played}, which loses at once, and never makes a jump like {better}, which wins");
    (mv != jump && jump.hops() > 1).then(|| GradeFinding::new(FindingKind::MissedMultiJump, cause))
}

/// Whether `moves` show a faulty generator. That never makes some kinds of multi-jump at all, while the search
/// behind it finds every other win in one move. A player that does not search misses those too.
pub(super) fn lacks_jumps(moves: &[(&Case, Move)]) -> bool {
    // What two multi-jumps share if a move generator cannot tell them apart.
    let shape = |mv: Move| {
        (mv.to().file().cmp(&mv.from().file()), mv.to().rank().cmp(&mv.from().rank()), mv.hops().min(3))
    };
    let tests = moves.iter().filter_map(|&(case, mv)| match case.purpose {
        Purpose::Jump(jump) => Some((jump, mv)),
        _ => None,
    });
    let is_lacking = |jump: Move| jump.hops() > 1 && moves.iter().all(|&(_, mv)| shape(mv) != shape(jump));
    let misses_hop = |&(case, mv): &(&Case, Move)| {
        let wins = |mv| case.position.child(mv).winner().is_some();
        let hop_wins = case.position.legal_moves().into_iter().any(|hop| hop.hops() == 1 && wins(hop));
        case.depth == LEAST_DEPTH && hop_wins && plies_to_lose(&case.position, mv, 2).is_some()
    };
    let mut missed = tests.filter(|(jump, mv)| jump != mv).peekable();
    missed.peek().is_some() && missed.all(|(jump, _)| is_lacking(jump)) && !moves.iter().any(misses_hop)
}
