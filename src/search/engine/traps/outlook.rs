//! The chance of winning a position against an opponent that errs.
//!
//! The deepest score tells who wins with best play. A loss that shallower searches do not see is one that the
//! opponent may well miss, so the mean over the depths within its reach counts more.

use crate::eval::{Evaluator, WIN, logistic};
use crate::search::engine::node::Window;
use crate::search::engine::worker::Worker;
use crate::{Board, Position};

/// Horizons are counted in plies from the root.
const FIRST_HORIZON: i32 = 6;
const HORIZON_STEP: i32 = 2;

/// The mean is over so many horizons at most.
const HORIZONS_IN_MEAN: i32 = 6;
/// No score counts for more.
const DECISIVE: i32 = 1200;
/// The deepest score's part in the chance, against the mean's.
const DEEPEST_PART: f32 = 0.27;
/// This much of a score is a factor of e in the odds, after the opponent's reply and before it.
const ODDS_UNIT: f32 = 62.0;
const ODDS_UNIT_BEFORE_REPLY: f32 = 90.0;

/// The deficit that can be made up half the time. The more game is left, the more often the opponent must
/// choose, and the less of it that it sees. The numbers are from a logistic fit to games against the baseline.
fn hope(position: &Position) -> f32 {
    let (stones, [mine, theirs]) = (position.count_stones().min(42) as i32, position.mobility().movable);
    (14 * (stones - 34) + 12 * (mine + theirs) as i32).max(0) as f32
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
        self.sum / self.searches.clamp(1, HORIZONS_IN_MEAN)
    }

    /// `position` is the one that was searched.
    pub(super) fn chance(self, position: &Position) -> f32 {
        let deepest = self.latest.clamp(-DECISIVE, DECISIVE) as f32;
        let score = DEEPEST_PART * deepest + (1.0 - DEEPEST_PART) * self.mean() as f32;
        if self.latest == WIN { 1.0 } else { logistic((score + hope(position)) / ODDS_UNIT) }
    }

    /// The same with the opponent to move. The deepest score may then rest on a reply that it would not find.
    pub(super) fn chance_before_reply(self, position: &Position) -> f32 {
        logistic((self.mean() as f32 + hope(position)) / ODDS_UNIT_BEFORE_REPLY)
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
            if outlook.searches < HORIZONS_IN_MEAN {
                outlook.sum += score.clamp(-DECISIVE, DECISIVE);
            }
            (outlook.searches, outlook.latest) = (outlook.searches + 1, score);
        }
    }
}
