//! Hash maps that threads share.

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, MutexGuard};

use crate::threads::lock;

pub(super) use crate::board::word_map::{WordHasher, WordMap};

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
        lock(&self.0[(hash >> 40) as usize & (self.0.len() - 1)].0)
    }
}
