//! Hash maps whose keys are a few words.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) type WordMap<K, V> = HashMap<K, V, BuildHasherDefault<WordHasher>>;

/// One folded multiplication a word, where the standard hasher would take most of the time.
#[derive(Clone, Copy, Default)]
pub(super) struct WordHasher(u64);

impl Hasher for WordHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        if !rest.is_empty() {
            self.write_u64(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[inline]
pub(super) fn hash_of(key: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = WordHasher::default();
    key.hash(&mut hasher);
    hasher.finish()
}

/// A map that threads share. It is cut into shards, so that they seldom wait for each other.
pub(super) struct SharedMap<K, V>(Box<[Shard<K, V>]>);

/// On a cache line of its own.
#[repr(align(64))]
struct Shard<K, V>(Mutex<WordMap<K, V>>);

impl<K, V> SharedMap<K, V> {
    pub(super) fn new(threads: usize) -> Self {
        let shards = if threads > 1 { (64 * threads).next_power_of_two() } else { 1 };
        Self((0..shards).map(|_| Shard(Mutex::default())).collect())
    }

    /// The shard for keys with this hash.
    #[inline]
    pub(super) fn lock(&self, hash: u64) -> MutexGuard<'_, WordMap<K, V>> {
        // A shard uses the lowest bits and the highest.
        self.0[(hash >> 40) as usize & (self.0.len() - 1)].0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
