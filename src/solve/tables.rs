//! All that a solve learns, and a later one on the same board can use.
//!
//! The tables start in a corner of their memory and grow with the search. Spread over all of it, a short
//! search would spend its time on page faults.

use std::sync::Mutex;

use super::layout::{KeyLayout, StonePair, TableKey};
use super::local_table::{self, LocalTable};
use super::number_table::NumberTable;
use super::numbers::NodeVerdict;
use super::solved_table::{SolvedTable, TOP_RANK};
use super::solver::Solver;
use crate::board::{Bitboard, Word, with_coarse_word};
use crate::cpu::Cpu;
use crate::cpu::memory::{check_room, default_megabytes};
use crate::threads::lock;
use crate::{Board, MemoryError, Position, Rules, Symmetry};

/// The table of solved positions starts on 4 MiB.
const FIRST_WORDS: usize = 1 << 19;
/// It is this many times the size of the table of proof numbers.
pub(super) const NUMBERS_SHARE: usize = 8;
/// Most proofs go into a local table alone, so this keeps the shared one half empty.
const NODES_PER_ENTRY: u64 = 2;
/// A verdict from a checkpoint gets the room of this many nodes, so that hardly one is pushed out.
const NODES_PER_RESTORED: u64 = 64;

#[derive(Debug)]
pub(super) struct SolverTables {
    pub(super) layout: KeyLayout,
    /// They decide which stones White may remove.
    rules: Rules,
    pub(super) solved: SolvedTable,
    pub(super) numbers: NumberTable,
    /// Those that no thread is using.
    local: Mutex<Vec<LocalTable>>,
    pub(super) uses_safe_moves: bool,
    /// A position with this many stones or more is keyed by its least image.
    pub(super) least_stones_for_symmetry: u32,
    words: usize,
    /// The entries that the default size was chosen for.
    entries: u64,
    /// The nodes that went into the tables before the solve in hand.
    pub(super) earlier_nodes: u64,
}

/// The tables that a solver keeps between solves. A clone has none.
#[derive(Debug, Default)]
pub(super) struct KeptTables(Mutex<Option<SolverTables>>);

impl Clone for KeptTables {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Solver {
    /// Lends `work` tables for `root` and whatever follows from it.
    pub(super) fn with_tables<R>(
        &self,
        root: &Position,
        work: impl FnOnce(&mut SolverTables) -> R,
    ) -> Result<R, MemoryError> {
        let node_limit = if self.checkpoint.is_some() { u64::MAX } else { self.node_limit };
        let wanted = |nodes: u64| entries_for(root.count_stones()).min(node_limit.max(nodes));
        // Old tables go first, so that their memory counts as free.
        let kept = lock(&self.tables.0).take().filter(|tables| tables.suit(root));
        let is_reused = kept.is_some();
        let kept = kept.filter(|kept| self.table_mb.is_some() || kept.entries >= wanted(kept.earlier_nodes));
        let mut tables = match kept {
            Some(tables) => tables,
            None if is_reused => SolverTables::for_board(self, root)?,
            None => SolverTables::new(self, root, wanted(0))?,
        };
        let result = work(&mut tables);
        *lock(&self.tables.0) = Some(tables);
        Ok(result)
    }
}

/// Room for a hard proof with this many stones.
fn entries_for(stones: usize) -> u64 {
    1 << (3 + stones / 2).min(40)
}

impl SolverTables {
    /// Tables for all the positions that they [suit](Self::suit), of which `root` is one.
    pub(super) fn for_board(solver: &Solver, root: &Position) -> Result<Self, MemoryError> {
        Self::new(solver, root, entries_for(root.size().area()))
    }

    fn new(solver: &Solver, root: &Position, entries: u64) -> Result<Self, MemoryError> {
        let layout = KeyLayout::of(root);
        let megabytes = solver.table_mb.unwrap_or_else(|| {
            let bytes = entries * SolvedTable::entry_bytes(&layout) as u64;
            // A thread's own table holds such a proof, and clearing a megabyte would take longer than finding it.
            let is_tiny = layout.is_compact && entries <= local_table::ENTRIES as u64;
            let wanted = if is_tiny { 0 } else { bytes.div_ceil(1 << 20) };
            default_megabytes(usize::try_from(wanted).unwrap_or(usize::MAX))
        });
        check_room(megabytes, megabytes / NUMBERS_SHARE)?;
        // Symmetric lines meet early or never, and finding the least image is slow.
        let early = layout.size.area() - layout.size.area() / 4;
        Ok(Self {
            layout,
            rules: root.rules(),
            solved: SolvedTable::new(&layout, megabytes, FIRST_WORDS)?,
            numbers: NumberTable::new(megabytes / NUMBERS_SHARE, FIRST_WORDS / NUMBERS_SHARE)?,
            local: Mutex::default(),
            uses_safe_moves: solver.safe_moves && layout.is_checkered,
            least_stones_for_symmetry: if solver.symmetry { early as u32 } else { u32::MAX },
            words: FIRST_WORDS,
            entries,
            earlier_nodes: 0,
        })
    }

    /// Whether the keys of these tables hold for `position` too.
    fn suit(&self, position: &Position) -> bool {
        (self.layout, self.rules) == (KeyLayout::of(position), position.rules())
    }

    /// The nodes of the solve in hand at which the tables are due to grow.
    pub(super) fn room(&self) -> u64 {
        let nodes = |entries| (entries as u64 * NODES_PER_ENTRY).saturating_sub(self.earlier_nodes);
        self.solved.entries_before_growth().map_or(u64::MAX, nodes)
    }

    /// Grows until there is [room](Self::room) for `nodes`. The `threads` share the work.
    pub(super) fn make_room(&mut self, nodes: u64, threads: usize) {
        while self.room() < nodes {
            self.words = self.words.saturating_mul(4);
            self.solved.grow(self.words, threads);
            self.numbers.grow(self.words / NUMBERS_SHARE, threads);
        }
    }

    pub(super) fn key<W: Word, C: Cpu>(&self, board: &Bitboard<W, C>) -> TableKey<W> {
        let is_early = (board.mover | board.waiter).count() >= self.least_stones_for_symmetry;
        self.layout.key(if is_early { board.least_image() } else { [board.mover, board.waiter] })
    }

    /// A mirror image of `board` that is solved, if any is, and whether its side to move wins.
    pub(super) fn find_image<W: Word>(&self, board: &Bitboard<W>) -> Option<(StonePair<W>, bool)> {
        Symmetry::of(self.layout.size).iter().find_map(|&symmetry| {
            let image = match W::IS_SMALL {
                true => [board.mover, board.waiter]
                    .map(|stones| W::from_limbs(&[symmetry.map_small(self.layout.size, stones.limb(0))])),
                false => symmetry.map_position(&board.to_position()).words(),
            };
            Some((image, self.solved.get(&self.layout.key(image))?))
        })
    }

    /// Lends a thread a table of its own.
    pub(super) fn with_local<R>(&self, work: impl FnOnce(&mut LocalTable) -> R) -> R {
        let mut table = lock(&self.local).pop().unwrap_or_else(LocalTable::new);
        let result = work(&mut table);
        lock(&self.local).push(table);
        result
    }

    /// Stores a verdict that took `nodes`. The more it took, the longer a proof stays.
    #[inline(always)]
    pub(super) fn insert<W: Word>(&self, key: &TableKey<W>, verdict: NodeVerdict, nodes: u64) {
        match verdict {
            NodeVerdict::Open(numbers) => self.numbers.insert(key, numbers),
            NodeVerdict::Proved(wins) => {
                self.solved.insert(key, wins, TOP_RANK.min((nodes | 1).ilog2() as u64 + 1))
            }
        }
    }

    /// Takes in a verdict from a checkpoint, whose position has this layout.
    pub(super) fn restore(&mut self, position: &Position, verdict: NodeVerdict, threads: usize) {
        self.earlier_nodes += NODES_PER_RESTORED;
        self.make_room(1, threads);
        with_coarse_word!(position, board => self.insert(&self.key(board), verdict, u64::MAX));
    }
}
