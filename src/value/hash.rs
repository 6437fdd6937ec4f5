//! Hash maps whose keys are a few words.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub(super) type WordMap<K, V> = HashMap<K, V, BuildHasherDefault<WordHasher>>;

/// One folded multiplication a word, where the standard hasher would take most of the time.
#[derive(Clone, Copy, Default)]
pub(super) struct WordHasher(u64);

impl Hasher for WordHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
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

/// The most bytes that `map` takes during its next few insertions. While it grows, it holds its old table
/// and one of twice the size.
pub(super) fn peak_bytes<K, V>(map: &WordMap<K, V>) -> usize {
    const FEW: usize = 64;
    let table = map.capacity() / 7 * 8 * (size_of::<(K, V)>() + 1);
    if map.len() + FEW < map.capacity() { table } else { table.saturating_mul(3) }
}
