//! Whether a search prunes, by how much of minimax's tree it looks at.
//!
//! Counting calls would blame a search that sorts its moves or deepens step by step, and excuse one that only
//! caches. But any alpha-beta leaves some positions unseen, and minimax none.

use std::collections::BTreeSet;

use super::trees::{choices, is_within};
use crate::courses::{Host, MeasuredWork};
use crate::{Board, Position, Rng};

/// At a lesser depth, a sound search that sorts its moves may see every position.
pub(super) const DEPTH: u32 = 4;
const TREES: usize = 4;
/// The largest tree of each game is taken, as long as its nodes are in this range.
const NODES: [usize; 2] = [60, 700];
const GAMES: usize = 50;

/// What minimax looks at from one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct FullTree {
    /// The distinct boards of the last ply, and of the one before.
    pub(super) levels: [Vec<String>; 2],
    /// The lines that reach the last ply, and those that end sooner.
    lines: [u64; 2],
}

impl FullTree {
    pub(super) fn draw(start: &Position, rng: &mut Rng) -> Vec<(Position, Self)> {
        let suits = |at: &Position| is_within(at, DEPTH, NODES[1]) && !is_within(at, DEPTH, NODES[0]);
        let positions = (0..GAMES)
            .filter_map(|_| choices(start, rng).filter(suits).max_by_key(|at| at.legal_moves().len()));
        positions.take(TREES).map(|position| (position.clone(), Self::of(&position))).collect()
    }

    fn of(position: &Position) -> Self {
        fn walk(position: &Position, depth: usize, levels: &mut [BTreeSet<String>; 2], lines: &mut [u64; 2]) {
            if depth < levels.len() {
                levels[depth].insert(Host::rows(position));
            }
            let moves = position.legal_moves();
            if depth == 0 || moves.is_empty() {
                lines[depth.min(1)] += 1;
            } else {
                moves.iter().for_each(|&mv| walk(&position.child(mv), depth - 1, levels, lines));
            }
        }
        let (mut levels, mut lines) = ([BTreeSet::new(), BTreeSet::new()], [0; 2]);
        walk(position, DEPTH as usize, &mut levels, &mut lines);
        Self { levels: levels.map(Vec::from_iter), lines }
    }
}

/// How many positions a search looked at, and how many minimax does, if that could be measured.
pub(super) fn share(measures: &[(&FullTree, &MeasuredWork)]) -> Option<(u64, u64)> {
    let sum = |count: &dyn Fn(&FullTree, &MeasuredWork) -> u64| {
        measures.iter().map(|(tree, work)| count(tree, work)).sum::<u64>()
    };
    let of_level = |level: usize| {
        let seen = sum(&|_, work| work.seen.get(level).map_or(0, |&seen| seen as u64));
        (seen > 0).then(|| (seen, sum(&|tree, _| tree.levels[level].len() as u64)))
    };
    // A search on boards of its own shows only how often it evaluates.
    let by_evaluations = || {
        let (own, full) = (sum(&|_, work| work.evaluations), sum(&|tree, _| tree.lines[0]));
        let is_minimax = |(tree, work): &(&FullTree, &MeasuredWork)| {
            work.evaluations.checked_sub(tree.lines[0]).is_some_and(|more| more <= tree.lines[1])
        };
        (own > 0 && (own < full || measures.iter().all(is_minimax))).then_some((own.min(full), full))
    };
    of_level(0).or_else(|| of_level(1)).or_else(by_evaluations)
}
