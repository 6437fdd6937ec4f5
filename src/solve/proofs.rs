//! The table of proved positions, shared between threads. A hit is always the very position asked for.

use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicU64, fence};

use super::layout::{Key, Layout};
use crate::MemoryError;
use crate::board::Word;
use crate::cpu::memory::{TableMemory, slot_of};

/// The rank of the entries that are the last to be replaced. An empty entry has rank 0.
pub(super) const TOP_RANK: u64 = 0xf;
const WINS: u64 = 0x10;

/// In a compact layout an entry is one word, and four make a bucket:
///
/// ```text
/// | low 58 bits of the hash | parity | wins | rank: 4 bits |
/// ```
///
/// The high bits of the hash pick the bucket. With 64 buckets or more, two hashes that share one differ by
/// less than 2^58, so their low bits tell them apart.
const COMPACT_WAYS: usize = 4;

/// Otherwise an entry is a header and then all the stones, and two make a bucket:
///
/// ```text
/// | version | being written | wins | rank: 4 bits |
/// ```
///
/// The header is a sequence lock, so nobody sees half of one position and half of another.
const FULL_WAYS: usize = 2;
const BEING_WRITTEN: u64 = 0x20;
const VERSION: u64 = 0x40;

#[derive(Debug)]
pub(super) struct Proofs {
    memory: TableMemory,
    is_compact: bool,
    buckets: usize,
    bucket_words: usize,
}

impl Proofs {
    pub(super) fn new(layout: &Layout, megabytes: usize) -> Result<Self, MemoryError> {
        let (memory, is_compact) = (TableMemory::new(megabytes)?, layout.is_compact());
        let bucket_words = if is_compact { COMPACT_WAYS } else { FULL_WAYS * (1 + 2 * layout.limbs) };
        let buckets = memory.len() / bucket_words;
        assert!(!is_compact || buckets >= 64, "compact keys are exact only with 64 buckets or more");
        Ok(Self { memory, is_compact, buckets, bucket_words })
    }

    #[inline(always)]
    fn start<W>(&self, key: &Key<W>) -> usize {
        slot_of(key.hash, self.buckets) * self.bucket_words
    }

    #[inline(always)]
    pub(super) fn prefetch<W>(&self, key: &Key<W>) {
        self.memory.prefetch(self.start(key));
    }

    /// Whether the side to move wins, if that is in the table.
    #[inline(always)]
    pub(super) fn get<W: Word>(&self, key: &Key<W>) -> Option<bool> {
        if !self.is_compact {
            return self.full_entries(key).find_map(|entry| read_full(entry, key));
        }
        let (name, mut found) = (compact_name(key), 0);
        for slot in &self.memory[self.start(key)..][..COMPACT_WAYS] {
            let entry = slot.load(Relaxed);
            found |= if entry & !(WINS | TOP_RANK) == name { entry } else { 0 };
        }
        if found == 0 { None } else { Some(found & WINS != 0) }
    }

    /// Stores a result in place of the entry of least rank. `rank` is 1 to [`TOP_RANK`].
    #[inline(always)]
    pub(super) fn insert<W: Word>(&self, key: &Key<W>, wins: bool, rank: u64) {
        debug_assert!((1..=TOP_RANK).contains(&rank));
        let result = (u64::from(wins) * WINS) | rank;
        if !self.is_compact {
            return self.insert_full(key, result);
        }
        let bucket = &self.memory[self.start(key)..][..COMPACT_WAYS];
        let mut lowest = u64::MAX;
        for (way, slot) in bucket.iter().enumerate() {
            lowest = lowest.min((slot.load(Relaxed) & TOP_RANK) * COMPACT_WAYS as u64 + way as u64);
        }
        bucket[lowest as usize % COMPACT_WAYS].store(compact_name(key) | result, Relaxed);
    }

    fn full_entries<W>(&self, key: &Key<W>) -> impl Iterator<Item = &[AtomicU64]> {
        self.memory[self.start(key)..][..self.bucket_words].chunks_exact(self.bucket_words / FULL_WAYS)
    }

    fn insert_full<W: Word>(&self, key: &Key<W>, result: u64) {
        let entries = self.full_entries(key).map(|entry| (entry[0].load(Relaxed), entry));
        let Some((header, entry)) = entries.min_by_key(|(header, _)| header & TOP_RANK) else { return };
        let is_locked = header & BEING_WRITTEN == 0
            && entry[0].compare_exchange(header, header | BEING_WRITTEN, Acquire, Relaxed).is_ok();
        if is_locked {
            fence(Release);
            entry[1..].iter().zip(limbs(key)).for_each(|(word, limb)| word.store(limb, Relaxed));
            entry[0].store((header & !(VERSION - 1)).wrapping_add(VERSION) | result, Release);
        }
    }
}

#[inline(always)]
fn compact_name<W>(key: &Key<W>) -> u64 {
    key.hash << 6 | key.parity << 5
}

fn limbs<W: Word>(key: &Key<W>) -> impl Iterator<Item = u64> {
    (0..2 * W::LIMBS).map(|index| key.stones[index % 2].limb(index / 2))
}

fn read_full<W: Word>(entry: &[AtomicU64], key: &Key<W>) -> Option<bool> {
    let header = entry[0].load(Acquire);
    let matches = entry[1..].iter().zip(limbs(key)).all(|(word, limb)| word.load(Relaxed) == limb);
    fence(Acquire);
    let is_whole = header & TOP_RANK != 0 && header & BEING_WRITTEN == 0 && entry[0].load(Relaxed) == header;
    (matches && is_whole).then_some(header & WINS != 0)
}
