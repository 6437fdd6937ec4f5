//! Memory for hash tables: zeroed, shared between threads, on huge pages where the system has them.

use core::fmt;
use core::ops::Deref;
use core::ptr::NonNull;
use core::sync::atomic::AtomicU64;
use std::alloc::{GlobalAlloc, Layout, System};

pub(crate) use super::free_memory::{free_megabytes, room_for_threads};

const MEBIBYTE: usize = 1 << 20;
const CACHE_LINE: usize = 64;
pub(crate) const PAGE: usize = 4096;
pub(crate) const HUGE_PAGE: usize = 2 * MEBIBYTE;
/// For a table up to this size, asking the system for its free memory takes longer than using the table may.
const SMALL_MEGABYTES: usize = 8;

/// A table does not fit in the memory that is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryError {
    wanted_mb: usize,
    beside_mb: usize,
    free_mb: Option<usize>,
}

impl fmt::Display for MemoryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a table of {} MB does not fit in memory", self.wanted_mb)?;
        if self.beside_mb > 0 {
            write!(f, " with the {} MB that go with it", self.beside_mb)?;
        }
        self.free_mb.map_or(Ok(()), |free| write!(f, ": {free} MB are free"))
    }
}

impl core::error::Error for MemoryError {}

/// Zeroed atomic words that start on a cache line. Pages cost nothing until they are touched.
///
/// They come from the system's allocator, since a program's own may write the zeros of gigabytes that are never used.
pub(crate) struct TableMemory {
    block: NonNull<u8>,
    layout: Layout,
    /// Bytes from the start of the block to the first word.
    offset: usize,
    words: usize,
}

// SAFETY: the block is owned, and reached only as `&[AtomicU64]`.
unsafe impl Send for TableMemory {}
// SAFETY: as for `Send`.
unsafe impl Sync for TableMemory {}

impl TableMemory {
    /// Takes `megabytes` MiB. Zero gives one page, so that a table always has a few entries.
    pub(crate) fn new(megabytes: usize) -> Result<Self, MemoryError> {
        check_room(megabytes, 0)?;
        let error = MemoryError { wanted_mb: megabytes, beside_mb: 0, free_mb: None };
        let bytes = megabytes.checked_mul(MEBIBYTE).ok_or(error)?.max(PAGE);
        let align = if bytes >= HUGE_PAGE { HUGE_PAGE } else { CACHE_LINE };
        // Aligned by hand: given a large alignment, the system allocator writes the zeros itself.
        let layout = Layout::array::<u8>(bytes.checked_add(align).ok_or(error)?).map_err(|_| error)?;
        // SAFETY: the layout's size is not zero.
        let block = NonNull::new(unsafe { System.alloc_zeroed(layout) }).ok_or(error)?;
        let memory =
            Self { block, layout, offset: block.addr().get().wrapping_neg() % align, words: bytes / 8 };
        #[cfg(target_os = "linux")]
        if align == HUGE_PAGE {
            // SAFETY: the range is page-aligned and ours, and this advice never changes its contents.
            unsafe { libc::madvise(memory.as_ptr().cast_mut().cast(), bytes, libc::MADV_HUGEPAGE) };
        }
        Ok(memory)
    }

    /// Starts to bring the cache line of word `index` in.
    #[inline(always)]
    pub(crate) fn prefetch(&self, index: usize) {
        let _address = self.as_ptr().wrapping_add(index);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: x86-64 always has SSE, and a prefetch of any address is harmless.
        unsafe {
            core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
        }
    }
}

impl Deref for TableMemory {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: `new` allocated `words` words past `offset`, aligned there, and zero is a valid atomic.
        unsafe { core::slice::from_raw_parts(self.block.as_ptr().add(self.offset).cast(), self.words) }
    }
}

impl Drop for TableMemory {
    fn drop(&mut self) {
        // SAFETY: `new` allocated the block with this layout.
        unsafe { System.dealloc(self.block.as_ptr(), self.layout) };
    }
}

impl fmt::Debug for TableMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableMemory").field("words", &self.words).finish_non_exhaustive()
    }
}

/// Refuses a table of `megabytes` that would not leave room for `beside` more.
///
/// The system lends pages that it does not have, and kills the process that touches them. So ask first.
pub(crate) fn check_room(megabytes: usize, beside: usize) -> Result<(), MemoryError> {
    let free_mb = if megabytes > SMALL_MEGABYTES { free_megabytes() } else { None };
    if free_mb.is_some_and(|free| megabytes.saturating_add(beside) > free) {
        return Err(MemoryError { wanted_mb: megabytes, beside_mb: beside, free_mb });
    }
    Ok(())
}

/// The size of a table that the user has not chosen: `wanted` MiB, within a quarter of the free memory.
pub(crate) fn default_megabytes(wanted: usize) -> usize {
    const IF_UNKNOWN: usize = if usize::BITS < 64 { 64 } else { 1024 };
    if wanted <= SMALL_MEGABYTES {
        return wanted;
    }
    wanted.min(free_megabytes().map_or(IF_UNKNOWN, |free| free / 4))
}

/// Maps a well-mixed hash evenly onto `0..slots`, by its high bits.
#[inline(always)]
pub(crate) fn slot_of(hash: u64, slots: usize) -> usize {
    ((u128::from(hash) * slots as u128) >> 64) as usize
}

#[cfg(test)]
mod tests {
    use core::sync::atomic::Ordering::Relaxed;

    use super::*;

    #[test]
    fn a_programs_own_allocator_is_not_asked() {
        assert_eq!(allocation_counter::measure(|| drop(TableMemory::new(4).unwrap())).count_total, 0);
    }

    #[test]
    fn memory_is_zeroed_and_aligned() {
        for megabytes in [0, 1, 4] {
            let memory = TableMemory::new(megabytes).unwrap();
            assert_eq!(memory.len() * 8, (megabytes * MEBIBYTE).max(4096));
            assert_eq!(memory.as_ptr().addr() % CACHE_LINE, 0);
            assert!(memory.iter().all(|word| word.load(Relaxed) == 0));
        }
    }

    #[test]
    fn a_table_larger_than_memory_is_refused() {
        for megabytes in [usize::MAX >> 24, usize::MAX] {
            assert!(TableMemory::new(megabytes).unwrap_err().to_string().contains("does not fit"));
        }
    }
}
