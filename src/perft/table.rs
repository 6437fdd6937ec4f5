//! The table of subtree counts. An entry holds the whole position, so a hit is exact.

use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicU64, fence};

use super::walk::Cache;
use crate::MemoryError;
use crate::board::{Bitboard, Word};
use crate::cpu::Cpu;
use crate::cpu::memory::{TableMemory, slot_of};
use crate::random::mix;

/// A shallower subtree is counted about as quickly as a cache miss is served.
const LEAST_DEPTH: u32 = 4;

/// The bit of an entry's header that is set while it is written. Below it lies the depth, and above it a
/// count of the writes, by which a reader knows that none came between its loads.
const WRITING: u64 = 1 << 16;

/// Buckets of two entries, for one size of board. An entry is a header, a count, and two words of stones.
/// The first of a bucket keeps the deeper subtree, and the second the newer.
#[derive(Debug)]
pub(super) struct Table {
    memory: TableMemory,
    uses_symmetry: bool,
}

impl Table {
    pub(super) fn new(megabytes: usize, uses_symmetry: bool) -> Result<Self, MemoryError> {
        Ok(Self { memory: TableMemory::new(megabytes)?, uses_symmetry })
    }

    #[inline(always)]
    fn bucket<W: Word>(&self, key: &[W; 2], depth: u32) -> [Entry<'_>; 2] {
        let mut hash = u64::from(depth);
        for limb in 0..W::LIMBS {
            hash = mix(mix(hash ^ key[0].limb(limb)) ^ key[1].limb(limb));
        }
        let words = 2 + 2 * W::LIMBS;
        let start = 2 * words * slot_of(hash, self.memory.len() / (2 * words));
        [Entry(&self.memory[start..][..words]), Entry(&self.memory[start + words..][..words])]
    }
}

impl Cache for &Table {
    #[inline(always)]
    fn least_depth(&self) -> u32 {
        LEAST_DEPTH
    }

    #[inline(always)]
    fn recall<W: Word, C: Cpu>(
        &self,
        board: &mut Bitboard<W, C>,
        depth: u32,
        count: impl FnOnce(&mut Bitboard<W, C>) -> Option<u64>,
    ) -> Option<u64> {
        let mut place = None;
        if depth >= LEAST_DEPTH {
            // A count does not depend on which colour is to move, so the key leaves that out.
            let key = if self.uses_symmetry { board.least_image() } else { [board.mover, board.waiter] };
            let bucket = self.bucket(&key, depth);
            if let Some(leaves) = bucket.iter().find_map(|entry| entry.read(&key, depth)) {
                return Some(leaves);
            }
            place = Some((key, bucket));
        }
        let leaves = count(board)?;
        if let Some((key, [deep, recent])) = place {
            if depth > deep.depth() { deep } else { recent }.write(&key, depth, leaves);
        }
        Some(leaves)
    }
}

/// One entry, guarded by a sequence lock in its header.
struct Entry<'a>(&'a [AtomicU64]);

impl Entry<'_> {
    fn depth(&self) -> u32 {
        (self.0[0].load(Relaxed) % WRITING) as u32
    }

    #[inline]
    fn read<W: Word>(&self, key: &[W; 2], depth: u32) -> Option<u64> {
        let header = self.0[0].load(Acquire);
        let is_match = header % (2 * WRITING) == u64::from(depth)
            && self.0[2..].iter().zip(limbs(key)).all(|(word, limb)| word.load(Relaxed) == limb);
        let leaves = self.0[1].load(Relaxed);
        fence(Acquire);
        (is_match && self.0[0].load(Relaxed) == header).then_some(leaves)
    }

    /// Gives way if another thread is writing.
    #[inline]
    fn write<W: Word>(&self, key: &[W; 2], depth: u32, leaves: u64) {
        let header = self.0[0].fetch_or(WRITING, Acquire);
        if header & WRITING != 0 {
            return;
        }
        fence(Release);
        self.0[1].store(leaves, Relaxed);
        self.0[2..].iter().zip(limbs(key)).for_each(|(word, limb)| word.store(limb, Relaxed));
        self.0[0].store((header - header % WRITING).wrapping_add(2 * WRITING) | u64::from(depth), Release);
    }
}

#[inline(always)]
fn limbs<W: Word>(key: &[W; 2]) -> impl Iterator<Item = u64> {
    (0..2 * W::LIMBS).map(|index| key[index % 2].limb(index / 2))
}
