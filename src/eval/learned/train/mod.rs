//! The recipe of the shipped weights: which boards are played on, how deeply and for how long.

mod fit;
mod learner;
mod optimizer;
#[cfg(test)]
mod tests;

use core::ops::{ControlFlow, Range};
use std::sync::{Mutex, PoisonError};

use fit::Fit;
use learner::Learner;

use super::model;
use super::network::{self, HEAD_ROWS, HEADS, HEADS_START, ROW_BYTES};
use super::weights::Weights;
use super::windows::{ENTRIES, ENTRY_BYTES, STANDARD_ENTRIES, TEN};
use crate::threads::lock;
use crate::threads::work_together;
use crate::{Board, Position, Rng, Rules, Size, Steps, Watch};

/// Adam's step size rises to about this over the first share of the training, and then falls to nothing.
const RATE: f32 = 0.003;
const WARM_UP: f32 = 0.02;

/// The step size with which the fit for large boards starts. It too falls to nothing.
const FIT_RATE: f32 = 0.01;

/// The boards on which the weights of large boards are fitted, in turn. Every place of a tile occurs, and the edge
/// and the inside in several proportions, or a fit could move weight between them unnoticed.
///
/// The network teaches on its own sizes. On boards of three and four across, tiles do better by playing themselves.
const FIT_SIZES: [(usize, usize); 10] =
    [(10, 10), (14, 5), (24, 4), (10, 10), (14, 6), (40, 3), (10, 10), (14, 8), (30, 4), (28, 3)];

/// The training of one of the two parts of the weights, which have nothing in common.
struct Curriculum {
    entries: Range<usize>,
    heads: Range<usize>,
    draw_size: fn(&mut Rng) -> Size,
    /// Millions of positions from searches of one ply, then of two, and so on.
    stages: &'static [f64],
    /// Millions of positions to which the weights of large boards are then fitted, if any.
    fitting: Option<f64>,
}

impl Curriculum {
    /// Where its entries, its heads and what it fits lie in the weights.
    fn bytes(&self) -> [Range<usize>; 3] {
        let head = |head: usize| HEADS_START + head * HEAD_ROWS * ROW_BYTES;
        [
            self.entries.start * ENTRY_BYTES..self.entries.end * ENTRY_BYTES,
            head(self.heads.start)..head(self.heads.end),
            if self.fitting.is_some() { network::LEN..model::LEN } else { 0..0 },
        ]
    }
}

const CURRICULA: [Curriculum; 2] = [
    Curriculum {
        entries: 0..STANDARD_ENTRIES,
        heads: 0..1,
        draw_size: |_| Size::STANDARD,
        stages: &[10.0, 130.0, 25.0],
        fitting: None,
    },
    Curriculum {
        entries: STANDARD_ENTRIES..ENTRIES,
        heads: 1..HEADS,
        draw_size: draw_other_size,
        stages: &[20.0, 60.0],
        fitting: Some(40.0),
    },
];

/// Any size that is neither 8x8 nor large. Most positions are of 10x10, which is played most.
fn draw_other_size(rng: &mut Rng) -> Size {
    let (short, long) = match rng.below(400) {
        0..160 => return TEN,
        160..230 => (7..8, 7..8),
        230..330 => (4..8, 5..9),
        330..370 => (1..4, 8..25),
        370..390 => (4..10, 9..14),
        _ => (9..12, 9..12),
    };
    let mut draw = |sides: Range<usize>| sides.start + rng.below(sides.len());
    size(draw(short), draw(long))
}

fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).expect("a size within the limits")
}

fn full_board(size: Size) -> Position {
    Position::new(size, Rules::Any).expect("any black stone may go")
}

/// Makes [`Weights`] from nothing, by self-play.
///
/// The same seed and effort give the same weights, whatever the threads and the instruction set.
/// Effort 1 is that of the weights that ship, and takes about 25 minutes of one core.
///
/// ```
/// use konane::eval::Training;
/// use konane::search::Engine;
///
/// let weights = Training::new(7).with_effort(0.00001).run().expect("nothing stops it");
/// let engine = Engine::with_evaluator(weights, 16)?;
/// # Ok::<(), konane::MemoryError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Training {
    seed: u64,
    effort: f64,
    threads: usize,
    watch: Watch<Steps>,
}

impl Training {
    /// Effort 1, on one thread.
    pub fn new(seed: u64) -> Self {
        Self { seed, effort: 1.0, threads: 1, watch: Watch::default() }
    }

    /// Scales the number of positions that are learned from.
    pub fn with_effort(self, effort: f64) -> Self {
        Self { effort, ..self }
    }

    /// Trains this many of the two models, that of 8x8 and that of the other sizes, at a time.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, CURRICULA.len()), ..self }
    }

    /// Reports the positions that have been learned from to `watch`, and ends when that is stopped.
    pub fn with_watch(self, watch: Watch<Steps>) -> Self {
        Self { watch, ..self }
    }

    /// Trains. There are no weights if it was stopped.
    pub fn run(&self) -> Option<Weights> {
        let total: usize = CURRICULA
            .iter()
            .map(|curriculum| {
                self.positions(curriculum.stages) + self.positions(curriculum.fitting.as_slice())
            })
            .sum();
        let (curricula, done) = (Mutex::new(CURRICULA.iter()), Mutex::new(0));
        let report = |positions: usize| {
            let mut done = lock(&done);
            *done = total.min(*done + positions);
            self.watch.report(&Steps { done: *done, total });
            if self.watch.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let network = Mutex::new(vec![0; model::LEN]);
        let next = || lock(&curricula).next();
        let work = || {
            while let Some(curriculum) = next()
                && let ControlFlow::Continue(mut learner) = self.train(curriculum, &report)
                && self.fit(curriculum, &mut learner, &report).is_continue()
            {
                let mut network = lock(&network);
                for range in curriculum.bytes() {
                    network[range.clone()].copy_from_slice(&learner.weights()[range]);
                }
            }
        };
        work_together(self.threads, work, work);
        report(0).continue_value()?;
        Some(Weights::copy_of(&network.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }

    fn positions(&self, stages: &[f64]) -> usize {
        (stages.iter().sum::<f64>() * 1e6 * self.effort) as usize
    }

    fn train(
        &self,
        curriculum: &Curriculum,
        report: &dyn Fn(usize) -> ControlFlow<()>,
    ) -> ControlFlow<(), Learner> {
        let (mut learner, total, mut done) =
            (Learner::new(self.seed, curriculum.entries.clone()), self.positions(curriculum.stages), 0);
        // A short training needs many steps more than it needs sure ones.
        let batch = (total.isqrt() / 4).clamp(256, 4096);
        // Setting a board up takes about as long as a game on it.
        let mut starts: Vec<Position> = Vec::new();
        for depth in 1..=curriculum.stages.len() {
            while done < self.positions(&curriculum.stages[..depth]) {
                let mut played = 0;
                while played < batch {
                    let size = (curriculum.draw_size)(&mut learner.rng);
                    let known = starts.iter().position(|start| start.size() == size).unwrap_or_else(|| {
                        starts.push(full_board(size));
                        starts.len() - 1
                    });
                    played += learner.learn_game(starts[known].clone(), depth as u32);
                }
                let (before, after) = (done as f32 / total as f32, (done + played) as f32 / total as f32);
                learner.step(RATE * (1.0 - before).min(after / WARM_UP));
                done += played;
                report(played)?;
            }
        }
        ControlFlow::Continue(learner)
    }

    fn fit(
        &self,
        curriculum: &Curriculum,
        learner: &mut Learner,
        report: &dyn Fn(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(millions) = curriculum.fitting else { return ControlFlow::Continue(()) };
        let (mut fit, total, mut done) = (Fit::new(), self.positions(&[millions]), 0);
        let starts = FIT_SIZES.map(|(rows, columns)| full_board(size(rows, columns)));
        while done < total {
            fit.rate = FIT_RATE * (1.0 - done as f32 / total as f32);
            let games = starts.iter().cycle().take(starts.len() * (total / 100_000).clamp(1, 50));
            let played: usize = games.map(|start| learner.teach_game(start.clone(), &mut fit)).sum();
            learner.adopt(&fit);
            done += played;
            report(played)?;
        }
        ControlFlow::Continue(())
    }
}
