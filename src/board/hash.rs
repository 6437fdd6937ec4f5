//! Hashing positions.

use super::Word;

/// The stones of the side to move, and of the other.
pub(crate) type Key<W> = [W; 2];

/// Folds each limb of `key` in with one wide multiplication.
#[inline(always)]
pub(crate) fn hash_of<W: Word>(key: &Key<W>, salt: u64) -> u64 {
    let mut hash = salt;
    for index in 0..2 * W::LIMBS {
        let product = u128::from(hash ^ limb_of(key, index)) * 0x9e37_79b9_7f4a_7c15;
        hash = product as u64 ^ (product >> 64) as u64;
    }
    hash
}

#[inline(always)]
pub(super) fn limb_of<W: Word>(key: &Key<W>, index: usize) -> u64 {
    key[index % 2].limb(index / 2)
}
