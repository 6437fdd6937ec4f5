//! What the threads of one solve share: the tables, the guide, the limits and the checkpoint.

use core::ops::ControlFlow;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::guide::Guide;
use super::hints::Hints;
use super::layout::{Key, Layout};
use super::numbers::Verdict;
use super::proofs::{Proofs, TOP_RANK};
use super::{Progress, SolveError, Solver};
use crate::board::{Bitboard, Word, with_word};
use crate::cpu::Cpu;
use crate::cpu::memory::free_megabytes;
use crate::{Board, Position};

/// The nodes that a thread takes between looks at the clock and at the other threads.
const BATCH: u64 = 512;
const REPORT_INTERVAL: Duration = Duration::from_millis(50);

pub(super) type Observer<'a> = Box<dyn FnMut(&Progress) -> ControlFlow<()> + Send + 'a>;

pub(super) struct Session<'a> {
    pub(super) layout: Layout,
    pub(super) guide: Guide,
    pub(super) proofs: Proofs,
    pub(super) hints: Hints,
    pub(super) uses_safe_moves: bool,
    /// A position with this many stones or more is keyed by its least image.
    pub(super) least_stones_for_symmetry: u32,
    pub(super) is_shared: bool,
    /// The count of nodes at which the threads come back.
    node_goal: AtomicU64,
    pub(super) checkpoint: Option<Mutex<Checkpoint>>,
    pub(super) failure: OnceLock<SolveError>,
    nodes: AtomicU64,
    is_halted: AtomicBool,
    start: Instant,
    time_limit: Duration,
    root_stones: u32,
    root_moves: usize,
    open_moves: AtomicUsize,
    /// The observer, and when it is next due.
    observer: Mutex<(Observer<'a>, Duration)>,
}

impl<'a> Session<'a> {
    /// A session for `root` and whatever follows from it, with the plain guide.
    pub(super) fn new(solver: &Solver, root: &Position, observer: Observer<'a>) -> Result<Self, SolveError> {
        let (start, layout, root_stones) = (Instant::now(), Layout::of(root), root.count_stones() as u32);
        let megabytes =
            solver.table_mb.unwrap_or_else(|| suitable_megabytes(&layout, root_stones, solver.node_limit));
        let root_moves = root.count_moves(root.side_to_move());
        // Symmetric lines meet early or never, and finding the least image is slow.
        let early = layout.size.area() - layout.size.area() / 4;
        Ok(Self {
            layout,
            // The proofs come first, so that a refusal names the size that was asked for.
            proofs: Proofs::new(&layout, megabytes)?,
            hints: Hints::new(megabytes / 8)?,
            guide: Guide::plain(layout)?,
            uses_safe_moves: solver.safe_moves && layout.is_checkered,
            least_stones_for_symmetry: if solver.symmetry { early as u32 } else { u32::MAX },
            is_shared: false,
            node_goal: AtomicU64::new(0),
            checkpoint: None,
            failure: OnceLock::new(),
            nodes: AtomicU64::new(0),
            is_halted: AtomicBool::new(false),
            start,
            time_limit: solver.time_limit,
            root_stones,
            root_moves,
            open_moves: AtomicUsize::new(root_moves),
            observer: Mutex::new((observer, Duration::ZERO)),
        })
    }

    pub(super) fn key<W: Word, C: Cpu>(&self, board: &Bitboard<W, C>) -> Key<W> {
        let is_early = (board.mover | board.waiter).count() >= self.least_stones_for_symmetry;
        self.layout.key(if is_early { board.least_image() } else { [board.mover, board.waiter] })
    }

    /// Stores a verdict. Proofs rank by their stones: the more, the costlier to prove again.
    #[inline(always)]
    pub(super) fn remember<W: Word>(&self, key: &Key<W>, verdict: Verdict) {
        match verdict {
            Verdict::Open(numbers) => self.hints.insert(key, numbers),
            Verdict::Proved(wins) => {
                let stones = (key.stones[0] | key.stones[1]).count();
                self.proofs.insert(
                    key,
                    wins,
                    1 + u64::from(stones * (TOP_RANK as u32 - 1) / (self.root_stones + 1)),
                );
            }
        }
    }

    /// Takes in a verdict from an earlier run, whose position has this session's layout.
    pub(super) fn restore(&self, position: &Position, verdict: Verdict) {
        with_word!(&position.0, board => match verdict {
            Verdict::Open(numbers) => self.hints.insert(&self.key(board), numbers),
            Verdict::Proved(wins) => self.proofs.insert(&self.key(board), wins, TOP_RANK),
        });
    }

    /// Adds a verdict to the checkpoint, if there is one.
    #[cold]
    pub(super) fn record(&self, position: &dyn Fn() -> Position, verdict: Verdict) {
        if let Some(checkpoint) = &self.checkpoint
            && let Ok(mut checkpoint) = checkpoint.lock()
            && let Err(error) = checkpoint.append(position(), verdict, self.nodes())
        {
            self.failure.get_or_init(|| error.into());
            self.halt();
        }
    }

    pub(super) fn note_open_moves(&self, moves: usize) {
        self.open_moves.store(moves, Relaxed);
    }

    pub(super) fn set_node_goal(&self, nodes: u64) {
        self.node_goal.store(nodes, Relaxed);
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub(super) fn halt(&self) {
        self.is_halted.store(true, Relaxed);
    }

    /// Looks at the clock and reports progress. Whether the solve is to go on.
    pub(super) fn goes_on(&self) -> bool {
        let elapsed = self.elapsed();
        if elapsed >= self.time_limit || self.observer.is_poisoned() {
            self.halt();
        } else if let Ok(mut guard) = self.observer.try_lock()
            && elapsed >= guard.1
        {
            let (observer, due) = &mut *guard;
            *due = elapsed + REPORT_INTERVAL;
            let (moves, open_moves) = (self.root_moves, self.open_moves.load(Relaxed));
            if observer(&Progress { nodes: self.nodes(), elapsed, moves, open_moves }).is_break() {
                self.halt();
            }
        }
        !self.is_halted.load(Relaxed)
    }
}

/// One thread's share of the nodes, taken in batches so that the limit is exact and cheap.
pub(super) struct Watch<'a, 'o> {
    session: &'a Session<'o>,
    granted: u64,
    left: u64,
}

impl<'a, 'o> Watch<'a, 'o> {
    pub(super) fn new(session: &'a Session<'o>) -> Self {
        Self { session, granted: 0, left: 0 }
    }

    /// The nodes that this thread has taken.
    #[inline(always)]
    pub(super) fn nodes(&self) -> u64 {
        self.granted - self.left
    }

    /// Takes a node, unless the batch is used up.
    #[inline(always)]
    pub(super) fn take_node(&mut self) -> bool {
        self.left.checked_sub(1).map(|left| self.left = left).is_some()
    }

    /// Asks for another batch, which a limit or a halt refuses.
    pub(super) fn next_batch(&mut self) -> bool {
        let goal = self.session.node_goal.load(Relaxed);
        let batch_after = |nodes| BATCH.min(goal.saturating_sub(nodes));
        if self.session.goes_on() {
            let taken =
                self.session.nodes.fetch_update(Relaxed, Relaxed, |nodes| Some(nodes + batch_after(nodes)));
            self.left = taken.map_or(0, batch_after);
            self.granted += self.left;
        }
        self.left > 0
    }
}

impl Drop for Watch<'_, '_> {
    fn drop(&mut self) {
        self.session.nodes.fetch_sub(self.left, Relaxed);
    }
}

/// Room for a hard proof with this many stones, within a quarter of the free memory. A table that is
/// larger than it need be is slower.
fn suitable_megabytes(layout: &Layout, stones: u32, node_limit: u64) -> usize {
    const SAFE_MEGABYTES: usize = 64;
    let entries = (1u64 << (3 + stones / 2).min(40)).min(node_limit);
    let entry_bytes = if layout.is_compact() { 8 } else { 8 + 16 * layout.limbs as u64 };
    let wanted = usize::try_from((entries * entry_bytes).div_ceil(1 << 20)).unwrap_or(usize::MAX);
    if wanted <= SAFE_MEGABYTES { wanted } else { wanted.min(free_megabytes().map_or(1024, |free| free / 4)) }
}
