//! What threads tell each other about open positions. A false match here costs time, never truth.

use core::sync::atomic::AtomicU16;
use core::sync::atomic::Ordering::Relaxed;

use super::layout::Key;
use super::numbers::Numbers;
use crate::MemoryError;
use crate::cpu::memory::{TableMemory, slot_of};

const CROWD_SLOTS: usize = 1 << 12;

#[derive(Debug)]
pub(super) struct Hints {
    /// In each word: 32 bits of check, then the upper halves of the two numbers.
    numbers: TableMemory,
    /// Part of every check, so that a new one forgets all the numbers.
    era: u32,
    /// How many threads are at work below a position.
    crowds: Box<[AtomicU16]>,
}

impl Hints {
    pub(super) fn new(megabytes: usize) -> Result<Self, MemoryError> {
        let crowds = (0..CROWD_SLOTS).map(|_| AtomicU16::new(0)).collect();
        Ok(Self { numbers: TableMemory::new(megabytes)?, era: 1, crowds })
    }

    pub(super) fn forget(&mut self) {
        self.era += 1;
    }

    /// The index of a key's word, and its check.
    #[inline(always)]
    fn locate<W>(&self, key: &Key<W>) -> (usize, u64) {
        let check = key.hash as u32 ^ (self.era << 1 | key.parity as u32);
        (slot_of(key.hash, self.numbers.len()), u64::from(check | 1 << 31))
    }

    #[inline(always)]
    pub(super) fn prefetch<W>(&self, key: &Key<W>) {
        self.numbers.prefetch(self.locate(key).0);
    }

    /// The numbers with which a search last left the position.
    #[inline(always)]
    pub(super) fn get<W>(&self, key: &Key<W>) -> Option<Numbers> {
        let (index, check) = self.locate(key);
        let word = self.numbers[index].load(Relaxed);
        let (win, loss) = (f32::from_bits(word as u32 & 0xffff_0000), f32::from_bits((word as u32) << 16));
        if word >> 32 == check { Some(Numbers { win, loss }) } else { None }
    }

    #[inline(always)]
    pub(super) fn insert<W>(&self, key: &Key<W>, numbers: Numbers) {
        let (index, check) = self.locate(key);
        let halves = numbers.win.to_bits() & 0xffff_0000 | numbers.loss.to_bits() >> 16;
        self.numbers[index].store(check << 32 | u64::from(halves), Relaxed);
    }

    pub(super) fn crowd<W>(&self, key: &Key<W>) -> &AtomicU16 {
        &self.crowds[key.hash as usize % CROWD_SLOTS]
    }
}
