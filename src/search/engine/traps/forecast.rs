//! The replies that the opponent is likely to choose.
//!
//! The [`Rival`] searches ever deeper. Its choices count most where it has come as far as the opponent will:
//! a search that is too deep foretells no better than one that is too shallow.

use arrayvec::ArrayVec;

use super::Rival;
use super::outlook::Outlook;
use crate::board::AnyWord;
use crate::eval::{Evaluator, WIN};
use crate::search::engine::worker::Worker;
use crate::{Move, Position};

/// With this share of the budget, the rival sees as far as a program that skips nothing does with the whole.
const FORESIGHT: f32 = 0.09;
/// It starts no deeper search past this share, and abandons one at twice that.
const LAST_START: f32 = 0.07;
/// It may stop at this share, if it has made the same choice at so many depths in a row.
const SETTLED_SHARE: f32 = 0.04;
const SETTLED_STREAK: u32 = 6;

/// A choice that wins weighs this much more, as no deeper search would change it.
const WINNING_FACTOR: f32 = 4.0;
/// Replies with less of the whole weight are dropped.
const LEAST_WEIGHT: f32 = 0.08;
const MOST_REPLIES: usize = (1.0 / LEAST_WEIGHT) as usize + 1;

pub(super) struct Reply {
    pub(super) mv: Move,
    /// In proportion to its probability.
    pub(super) weight: f32,
    pub(super) outlook: Outlook,
}

pub(super) type Replies = ArrayVec<Reply, MOST_REPLIES>;

/// The weight of a choice that took the rival this `share` of the budget.
fn likeness(share: f32) -> f32 {
    let ratio = share.max(f32::EPSILON) / FORESIGHT;
    ratio.powf(if ratio < 1.0 { 1.3 } else { -1.5 })
}

/// Adds to the weight of `mv`, and leaves room for one more reply.
fn expect(replies: &mut Replies, mv: Move, weight: f32) {
    match replies.iter_mut().find(|reply| reply.mv == mv) {
        Some(reply) => reply.weight += weight,
        None => replies.push(Reply { mv, weight, outlook: Outlook::default() }),
    }
    let total: f32 = replies.iter().map(|reply| reply.weight).sum();
    replies.retain(|reply| reply.weight >= LEAST_WEIGHT * total);
}

impl<E: Evaluator> Worker<'_, E> {
    /// The likely moves in `position`. No search for them starts past the `allowed` share of the budget.
    pub(super) fn forecast(&mut self, rival: &mut Rival, position: &Position, allowed: f32) -> Replies {
        let mut replies = Replies::new();
        let AnyWord::One(board) = &position.0 else { return replies };
        let (start, mut score, mut latest, mut streak) = (self.spent(), 0, None, 0);
        for depth in 2..=position.count_stones() as i32 {
            let mut stop = |nodes| {
                self.stats.nodes += nodes;
                self.should_stop() || self.spent() - start > 2.0 * LAST_START
            };
            let Some((mv, found)) = rival.choose(board, depth, score, &mut stop) else { break };
            let share = self.spent() - start;
            (score, streak, latest) = (found, if latest == Some(mv) { streak + 1 } else { 1 }, Some(mv));
            // A program that finds every move lost stays with its last choice.
            if score > -WIN || replies.is_empty() {
                expect(&mut replies, mv, likeness(share) * if score == WIN { WINNING_FACTOR } else { 1.0 });
            }
            let is_settled = score.abs() == WIN || (streak >= SETTLED_STREAK && share > SETTLED_SHARE);
            if is_settled || share >= allowed.min(LAST_START) {
                break;
            }
        }
        replies
    }
}
