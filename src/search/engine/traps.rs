//! Playing for a mistake.
//!
//! Minimax takes the opponent to be perfect, and so has nothing to say in a lost game. Here each move that
//! is nearly as good as the best is judged by the replies that a conventional program would like: those
//! that score well in a shallow search on mobility. The move whose likely replies give most away is played.

use arrayvec::ArrayVec;

use super::node::Window;
use super::root::RootMove;
use super::worker::Worker;
use crate::eval::{Evaluator, MobilityRatio, WIN};
use crate::search::textbook;
use crate::{Board, Move, MoveList, Position};

/// Traps are set at this score or below.
const BEHIND: i32 = -20;
/// With more stones than this, so much of the game is left that the time is better spent on depth.
const MOST_STONES: usize = 64;

/// Whether `position`, whose score is `score`, is one to set a trap in.
pub(super) fn suits(position: &Position, score: i32) -> bool {
    score <= BEHIND && !position.is_opening() && position.count_stones() <= MOST_STONES
}

/// The first round searches this many plies less than the search before it, and each later one two more.
const DEPTH_CUT: i32 = 3;
/// A table full of proofs ends the search before it at once, however deep the game still is.
const LEAST_DEPTH_WHEN_LOST: i32 = 12;
/// The plies that the opponent is taken to look past its reply in the first round. Each later one adds a ply.
const FIRST_FORESIGHT: u32 = 4;
/// A reply's chance falls evenly, to nothing at this far below the opponent's favourite.
const LIKELY_SPREAD: i32 = 60;
/// The chance that the opponent finds its best reply all the same.
const RESPECT: f32 = 0.25;
/// A lead of this much wins, so more is not looked for.
const ENOUGH: i32 = 300;

/// The chance of winning at a score. The curve is flatter than the evaluator's own, as the opponent errs.
fn chance(score: i32) -> f32 {
    if score == -WIN { 0.0 } else { 1.0 / (1.0 + (-score.clamp(-1500, ENOUGH) as f32 / 200.0).exp()) }
}

/// A move must score above this to be a candidate. The worse the `best` score, the less there is to lose.
fn floor(best: i32) -> i32 {
    if best < -700 { -WIN - 1 } else { best - 50 + best.min(0) * 2 / 5 }
}

struct Candidate {
    root: RootMove,
    promise: f32,
}

impl<E: Evaluator> Worker<'_, E> {
    /// The most promising of `moves`, which a search to `depth` has ordered, as far as the limits let it tell.
    pub(super) fn choose_trap(&mut self, moves: &[RootMove], depth: u32) -> RootMove {
        let mut candidates: ArrayVec<_, { MoveList::CAPACITY }> =
            moves.iter().map(|&root| Candidate { root, promise: 0.0 }).collect();
        let least = if moves[0].score == -WIN { LEAST_DEPTH_WHEN_LOST } else { 3 };
        let depths =
            ((depth as i32 - DEPTH_CUT).max(least)..=self.job.position.count_stones() as i32).step_by(2);
        let mut choice = moves[0];
        for (depth, foresight) in depths.zip(FIRST_FORESIGHT..) {
            // The last choice comes first, so that a round which is cut short can only improve on it.
            let (mut best_score, mut best_promise) = (-WIN, 0.0);
            for Candidate { root, promise } in &mut candidates {
                let mut position = self.job.position.clone();
                position.play_unchecked(root.mv);
                let least = floor(best_score);
                let window = Window { alpha: least.max(-WIN), beta: WIN };
                root.score =
                    self.search_root_move(&mut position, depth + 1, window, root.score.max(least), true).0;
                best_score = best_score.max(root.score);
                *promise = match root.score {
                    WIN => f32::INFINITY,
                    score if score > least => self.promise(&mut position, score, depth, foresight),
                    _ => -1.0,
                };
                if self.is_stopped {
                    return choice;
                }
                if *promise > best_promise {
                    (choice, best_promise) = (*root, *promise);
                }
            }
            // With no promise left, an opponent that sees less than this is the only hope.
            if best_promise == 0.0 || best_score == WIN || self.job.is_too_late_to_start() {
                break;
            }
            candidates
                .sort_unstable_by(|a, b| b.promise.total_cmp(&a.promise).then(a.root.mv.cmp(&b.root.mv)));
        }
        choice
    }

    /// The chance of winning `position`, in which the opponent is to move and can hold us to `score`.
    fn promise(&mut self, position: &mut Position, score: i32, depth: i32, foresight: u32) -> f32 {
        let (mut sum, mut total) = (0.0, f32::MIN_POSITIVE);
        for (reply, weight) in self.likely_replies(position, foresight) {
            position.play_unchecked(reply);
            let window = Window { alpha: score.clamp(-WIN, ENOUGH - 1), beta: ENOUGH };
            // Most replies give nothing away, which a null window shows at less cost.
            let mut outcome = self.search_position(position, depth - 1, window.scout()).0;
            if outcome > window.alpha {
                outcome = self.search_position(position, depth - 1, window).0;
            }
            position.undo_unchecked(reply);
            sum += weight as f32 * chance(outcome.max(score));
            total += weight as f32;
        }
        RESPECT * chance(score) + (1.0 - RESPECT) * sum / total
    }

    /// The replies that the opponent may well choose, each with a positive weight.
    fn likely_replies(&mut self, position: &Position, foresight: u32) -> Replies {
        let mut counted = 0;
        let mut stop = |nodes: u64| {
            self.stats.nodes += nodes.saturating_sub(counted);
            counted = nodes;
            self.should_stop()
        };
        likely_replies(position, foresight, &mut stop)
    }
}

type Replies = ArrayVec<(Move, i32), { MoveList::CAPACITY }>;

/// Not generic, so that the opponent's search is compiled once.
fn likely_replies(position: &Position, foresight: u32, stop: &mut dyn FnMut(u64) -> bool) -> Replies {
    let mut replies: Replies = position.legal_moves().into_iter().map(|reply| (reply, 0)).collect();
    let mut search = textbook::Search::alpha_beta(&MobilityRatio, position.side_to_move(), stop);
    let mut favourite = 0;
    // The short search only orders the replies for the long one.
    for depth in [foresight - 2, foresight] {
        replies.sort_unstable_by_key(|&(reply, score)| (-score, reply));
        favourite = -WIN;
        for (reply, score) in &mut replies {
            *score = search.score_of(position, *reply, depth, favourite - LIKELY_SPREAD);
            favourite = favourite.max(*score);
        }
    }
    let weighted = replies.into_iter().map(|(reply, score)| (reply, score - favourite + LIKELY_SPREAD));
    weighted.filter(|&(_, weight)| weight > 0).collect()
}
