//! Playing for a mistake.
//!
//! Minimax takes the opponent to be perfect, and so has nothing to say in a lost game. Here each move that
//! is nearly as good as the best is judged by the replies that a [`Rival`] would choose. The move whose
//! likely replies give most away is played.

mod forecast;
mod outlook;
mod rival;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;
use forecast::{Replies, Reply};
use outlook::Outlook;
pub(super) use rival::Rival;

use super::root::RootMove;
use super::worker::Worker;
use crate::board::AnyWord;
use crate::eval::{Evaluator, WIN};
use crate::{Board, Move, Position};

/// Traps are set at this score or below.
const BEHIND: i32 = -60;

/// After this share of the search's budget, the score tells whether the engine is behind.
const JUDGED: f32 = 0.04;
/// Past this share too little is left to turn to traps.
const TOO_LATE: f32 = 0.5;
/// The share that picks the candidates.
const SHORTLISTING: f32 = 0.03;
/// By this share all replies are predicted, and the rest goes to judging them.
const PREDICTED: f32 = 0.88;

const MOST_CONSIDERED: usize = 24;
const MOST_CANDIDATES: usize = 8;
/// Past this horizon, a candidate is searched only while it has this share of the best promise.
const SEEN_BY_ALL: i32 = 10;
const KEEPS_UP: f32 = 0.6;

/// The chance that the opponent finds its best reply, whatever the rival chooses.
const RESPECT: f32 = 0.2;

/// Whether the rival can play `position`.
pub(super) fn suit(position: &Position) -> bool {
    matches!(position.0, AnyWord::One(_)) && !position.is_opening()
}

/// Whether to turn to traps at `score`, with this share of the budget `spent`.
pub(super) fn are_due(score: i32, spent: f32) -> bool {
    score == -WIN || (score <= BEHIND && (JUDGED..TOO_LATE).contains(&spent))
}

/// A candidate's mean score must be above this. The worse the `best` is, the less there is to lose.
fn floor(best: i32) -> i32 {
    best - 250 + best.min(0) * 3 / 10
}

struct Candidate {
    root: RootMove,
    outlook: Outlook,
    replies: Replies,
    /// The chance of winning after it.
    promise: f32,
}

type Candidates = ArrayVec<Candidate, MOST_CONSIDERED>;

impl Candidate {
    fn new(root: RootMove) -> Self {
        Self { root, outlook: Outlook::default(), replies: Replies::new(), promise: 0.0 }
    }

    fn scored(&self) -> RootMove {
        let mut root = self.root;
        root.score = self.outlook.latest();
        root
    }
}

impl<E: Evaluator> Worker<'_, E> {
    /// The most promising of `moves`, which a search has ordered, as far as the limits let it tell.
    pub(super) fn choose_trap(&mut self, rival: &mut Rival, moves: &[RootMove]) -> RootMove {
        self.keeps_to_horizon = true;
        let mut candidates = self.shortlist(moves);
        let count = candidates.len();
        for (index, candidate) in candidates.iter_mut().enumerate() {
            // The last ply of a search overshoots its share by about half.
            let even_share = (PREDICTED - self.spent()) / (count - index) as f32 / 1.4;
            candidate.replies = self.forecast(rival, &self.after(candidate.root.mv), even_share);
        }
        let mut choice = moves[0];
        for horizon in outlook::horizons(&self.job.position) {
            // The last choice comes first, so that a round which is cut short can only improve on it.
            let mut best = 0.0;
            for candidate in &mut candidates {
                if horizon > SEEN_BY_ALL && candidate.promise < best * KEEPS_UP {
                    continue;
                }
                self.judge(candidate, horizon);
                if self.is_stopped {
                    return choice;
                }
                if candidate.outlook.latest() == WIN {
                    return candidate.scored();
                }
                if candidate.promise > best {
                    (choice, best) = (candidate.scored(), candidate.promise);
                }
            }
            if self.job.is_too_late_to_start() {
                break;
            }
            candidates.sort_unstable_by(|a, b| b.promise.total_cmp(&a.promise));
        }
        choice
    }

    /// The moves that are nearly as good as the best, in order.
    fn shortlist(&mut self, moves: &[RootMove]) -> Candidates {
        let mut candidates: Candidates =
            moves.iter().copied().take(MOST_CONSIDERED).map(Candidate::new).collect();
        let until = self.spent() + SHORTLISTING;
        // Two horizons tell which moves are poor.
        for horizon in outlook::horizons(&self.job.position).take(2) {
            for Candidate { root, outlook, .. } in &mut candidates {
                self.look_ahead(outlook, &mut self.after(root.mv), 1, horizon);
            }
            candidates.sort_unstable_by_key(|candidate| -candidate.outlook.mean());
            let floor = floor(candidates[0].outlook.mean());
            candidates
                .retain(|candidate| candidate.outlook.mean() > floor || candidate.root.mv == moves[0].mv);
            if self.spent() >= until {
                break;
            }
        }
        candidates.truncate(MOST_CANDIDATES);
        candidates
    }

    /// Brings the candidate's promise up to `horizon`.
    fn judge(&mut self, candidate: &mut Candidate, horizon: i32) {
        let mut position = self.after(candidate.root.mv);
        self.look_ahead(&mut candidate.outlook, &mut position, 1, horizon);
        let (mut sum, mut total) = (0.0, f32::MIN_POSITIVE);
        for Reply { mv, weight, outlook } in &mut candidate.replies {
            position.play_unchecked(*mv);
            self.look_ahead(outlook, &mut position, 2, horizon);
            (sum, total) = (sum + *weight * outlook.chance(&position), total + *weight);
            position.undo_unchecked(*mv);
        }
        candidate.promise =
            RESPECT * candidate.outlook.chance_before_reply(&position) + (1.0 - RESPECT) * sum / total;
    }

    fn after(&self, mv: Move) -> Position {
        let mut position = self.job.position.clone();
        position.play_unchecked(mv);
        position
    }
}
