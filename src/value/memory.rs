//! The limit on memory, which all the tables of a calculation share.

use std::hash::Hash;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::ValueError;
use super::hash::WordMap;

/// Counts the bytes that are taken.
pub(super) struct Memory {
    limit_mb: usize,
    taken: AtomicUsize,
}

impl Memory {
    pub(super) fn new(limit_mb: usize) -> Self {
        Self { limit_mb, taken: AtomicUsize::new(0) }
    }

    /// In bytes.
    pub(super) fn limit(&self) -> usize {
        self.limit_mb.saturating_mul(1 << 20)
    }

    /// To be called before `bytes` are allocated.
    pub(super) fn take(&self, bytes: usize) -> Result<(), ValueError> {
        let within = |taken: usize| taken.checked_add(bytes).filter(|&total| total <= self.limit());
        self.taken.fetch_update(Relaxed, Relaxed, within).map(drop).map_err(|_| self.exhausted())
    }

    pub(super) fn give_back(&self, bytes: usize) {
        self.taken.fetch_sub(bytes, Relaxed);
    }

    /// Makes room in `map` for one more entry, and returns the bytes that this took.
    #[inline]
    pub(super) fn make_room<K: Eq + Hash, V>(&self, map: &mut WordMap<K, V>) -> Result<usize, ValueError> {
        if map.len() < map.capacity() {
            return Ok(0);
        }
        // While a map grows, it holds its old table and one of twice the size.
        let old = map.capacity() / 7 * 8 * (size_of::<(K, V)>() + 1);
        self.take(old.saturating_mul(2))?;
        let is_grown = map.try_reserve(1).is_ok();
        self.give_back(if is_grown { old } else { 2 * old });
        if is_grown { Ok(old) } else { Err(self.exhausted()) }
    }

    /// The error at the limit, and also where the system refuses first: the allocator wastes some memory.
    pub(super) fn exhausted(&self) -> ValueError {
        ValueError::MemoryLimit(self.limit_mb)
    }
}
