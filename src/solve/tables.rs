//! All that a solve learns, and a later one on the same board can use.
//!
//! The tables start in a corner of their memory and grow with the search. Spread over all of it, a short
//! search would spend its time on page faults.

use std::sync::{Mutex, PoisonError};

use super::layout::{Key, Layout, Stones};
use super::local_table::LocalTable;
use super::number_table::NumberTable;
use super::numbers::Verdict;
use super::settings::Settings;
use super::solved_table::{SolvedTable, TOP_RANK};
use crate::board::{Bitboard, Word, with_coarse_word};
use crate::cpu::Cpu;
use crate::cpu::memory::{check_room, default_megabytes};
use crate::{Board, MemoryError, Position, Rules, Symmetry};

/// The table of solved positions starts on 4 MiB.
const FIRST_WORDS: usize = 1 << 19;
/// It is this many times the size of the table of proof numbers.
const NUMBERS_SHARE: usize = 8;
/// Most proofs go into a local table alone, so this keeps the shared one half empty.
const NODES_PER_ENTRY: u64 = 2;
/// A verdict from a checkpoint gets the room of this many nodes, so that hardly one is pushed out.
const NODES_PER_RESTORED: u64 = 64;

#[derive(Debug)]
pub(super) struct Tables {
    pub(super) layout: Layout,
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
    /// They share the work of growing.
    threads: usize,
    /// The nodes that went into the tables before the solve in hand.
    pub(super) earlier_nodes: u64,
}

impl Tables {
    /// Tables for `root` and whatever follows from it.
    pub(super) fn for_position(settings: &Settings, root: &Position) -> Result<Self, MemoryError> {
        let nodes = if settings.checkpoint.is_some() { u64::MAX } else { settings.node_limit };
        Self::new(settings, root, root.count_stones() as u32, nodes)
    }

    /// Tables for all the positions that they [suit](Self::suit), of which `root` is one.
    pub(super) fn for_board(settings: &Settings, root: &Position) -> Result<Self, MemoryError> {
        Self::new(settings, root, root.size().area() as u32, u64::MAX)
    }

    fn new(settings: &Settings, root: &Position, stones: u32, nodes: u64) -> Result<Self, MemoryError> {
        let layout = Layout::of(root);
        let megabytes = settings.table_mb.unwrap_or_else(|| {
            // Room for a hard proof with this many stones.
            let entries = (1u64 << (3 + stones / 2).min(40)).min(nodes);
            let bytes = entries * SolvedTable::entry_bytes(&layout) as u64;
            default_megabytes(usize::try_from(bytes.div_ceil(1 << 20)).unwrap_or(usize::MAX))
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
            uses_safe_moves: settings.safe_moves && layout.is_checkered,
            least_stones_for_symmetry: if settings.symmetry { early as u32 } else { u32::MAX },
            words: FIRST_WORDS,
            threads: settings.threads,
            earlier_nodes: 0,
        })
    }

    /// Whether the keys of these tables hold for `position` too.
    pub(super) fn suit(&self, position: &Position) -> bool {
        (self.layout, self.rules) == (Layout::of(position), position.rules())
    }

    /// The nodes of the solve in hand at which the tables are due to grow.
    pub(super) fn room(&self) -> u64 {
        let nodes = |entries| (entries as u64 * NODES_PER_ENTRY).saturating_sub(self.earlier_nodes);
        self.solved.entries_before_growth().map_or(u64::MAX, nodes)
    }

    /// Grows until there is [room](Self::room) for `nodes`.
    pub(super) fn make_room(&mut self, nodes: u64) {
        while self.room() < nodes {
            self.words = self.words.saturating_mul(4);
            self.solved.grow(self.words, self.threads);
            self.numbers.grow(self.words / NUMBERS_SHARE, self.threads);
        }
    }

    pub(super) fn key<W: Word, C: Cpu>(&self, board: &Bitboard<W, C>) -> Key<W> {
        let is_early = (board.mover | board.waiter).count() >= self.least_stones_for_symmetry;
        self.layout.key(if is_early { board.least_image() } else { [board.mover, board.waiter] })
    }

    /// A mirror image of `board` that is solved, if any is, and whether its side to move wins.
    pub(super) fn find_image<W: Word>(&self, board: &Bitboard<W>) -> Option<(Stones<W>, bool)> {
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
        let spare = || self.local.lock().unwrap_or_else(PoisonError::into_inner);
        let mut table = spare().pop().unwrap_or_else(LocalTable::new);
        let result = work(&mut table);
        spare().push(table);
        result
    }

    /// Stores a verdict that took `nodes`. The more it took, the longer a proof stays.
    #[inline(always)]
    pub(super) fn insert<W: Word>(&self, key: &Key<W>, verdict: Verdict, nodes: u64) {
        match verdict {
            Verdict::Open(numbers) => self.numbers.insert(key, numbers),
            Verdict::Proved(wins) => {
                self.solved.insert(key, wins, TOP_RANK.min((nodes | 1).ilog2() as u64 + 1))
            }
        }
    }

    /// Takes in a verdict from a checkpoint, whose position has this layout.
    pub(super) fn restore(&mut self, position: &Position, verdict: Verdict) {
        self.earlier_nodes += NODES_PER_RESTORED;
        self.make_room(1);
        with_coarse_word!(position, board => self.insert(&self.key(board), verdict, u64::MAX));
    }
}
