//! The chance of winning a position against an opponent that errs.
//!
//! The deepest score tells who wins with best play. A loss that shallower searches do not see is one that the
//! opponent may well miss, so the mean over all depths counts too.

use crate::eval::{Evaluator, WIN};
use crate::search::engine::node::Window;
use crate::search::engine::worker::Worker;
use crate::{Board, Position};

/// Horizons are counted in plies from the root.
const FIRST_HORIZON: i32 = 6;
const HORIZON_STEP: i32 = 2;

/// No score counts for more in the mean.
const DECISIVE: i32 = 1200;
/// This much of a score is a factor of e in the odds.
const ODDS_UNIT: f32 = 80.0;

/// The deficit that can be made up half the time. The more game is left, the more often the opponent must
/// choose, and the less of it that it sees. The numbers are from a logistic fit to games against the baseline.
fn hope(position: &Position) -> i32 {
    let (stones, [mine, theirs]) = (position.count_stones().min(42) as i32, position.mobility().movable);
    (21 * (stones - 32) + 8 * (mine + theirs) as i32).max(0)
}

/// The horizons of the searches from `root`, up to the first that no game outlasts.
pub(super) fn horizons(root: &Position) -> impl Iterator<Item = i32> + use<> {
    (FIRST_HORIZON..=FIRST_HORIZON.max(root.count_stones() as i32 + 1)).step_by(HORIZON_STEP as usize)
}

/// What the searches of one position have found, for the side to move at the root.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    searches: i32,
    sum: i32,
    latest: i32,
}

impl Outlook {
    pub(super) fn latest(self) -> i32 {
        self.latest
    }

    pub(super) fn mean(self) -> i32 {
        self.sum / self.searches.max(1)
    }

    /// `position` is the one that was searched.
    pub(super) fn chance(self, position: &Position) -> f32 {
        let score = (2 * self.mean() + self.latest.clamp(-DECISIVE, DECISIVE)) / 3 + hope(position);
        if self.latest == WIN { 1.0 } else { 1.0 / (1.0 + (-score as f32 / ODDS_UNIT).exp()) }
    }
}

impl<E: Evaluator> Worker<'_, E> {
    /// Searches `position`, which is `ply` moves from the root, to each horizon that is new, up to `horizon`.
    pub(super) fn look_ahead(
        &mut self,
        outlook: &mut Outlook,
        position: &mut Position,
        ply: i32,
        horizon: i32,
    ) {
        let (window, sign) = (Window { alpha: -WIN, beta: WIN }, if ply % 2 == 1 { 1 } else { -1 });
        for next in (FIRST_HORIZON + HORIZON_STEP * outlook.searches..=horizon).step_by(HORIZON_STEP as usize)
        {
            let score =
                sign * self.search_root_move(position, next + 1 - ply, window, sign * outlook.latest, true).0;
            if self.is_stopped {
                return;
            }
            let sum = outlook.sum + score.clamp(-DECISIVE, DECISIVE);
            *outlook = Outlook { searches: outlook.searches + 1, sum, latest: score };
        }
    }
}
