//! The shared table, and the hash that spreads positions over it.

use std::collections::HashSet;
use std::thread;

use super::Word;
use super::hash::{Key, hash_of};
use super::table::PositionTable;
use super::word::{Limbs, Widest};
use crate::Rng;

fn random_key<W: Word>(rng: &mut Rng) -> Key<W> {
    [(); 2].map(|()| W::from_limbs(&[(); Widest::ZERO.0.len()].map(|()| rng.next_u64())))
}

fn check_entries<W: Word>() {
    let (table, mut rng) = (PositionTable::new(1).unwrap(), Rng::new(1));
    let buckets = (1 << 20) / (2 * 8 * (2 + 2 * W::LIMBS)) as u64;
    // Every entry of every bucket, so that any two that overlap spoil each other.
    let entries =
        || (0..buckets).flat_map(|bucket| table.bucket::<W>(u64::MAX / buckets * bucket + (1 << 40)));
    let keys: Vec<Key<W>> = entries().map(|_| random_key(&mut rng)).collect();
    for ((entry, key), tag) in entries().zip(&keys).zip(1..) {
        entry.write(key, u32::MAX, 0);
        entry.write(key, tag, !u64::from(tag));
    }
    for ((entry, key), tag) in entries().zip(&keys).zip(1..) {
        assert_eq!((entry.tag(), entry.read(key)), (tag, Some((tag, !u64::from(tag)))));
        let mut near = *key;
        near[rng.below(2)].flip(rng.below(64 * W::LIMBS) as u32);
        assert_eq!((entry.read(&near), entry.read(&[key[1], key[0]])), (None, None));
    }
    table.clear();
    assert!(entries().zip(&keys).all(|(entry, key)| entry.tag() == 0 && entry.read(key).is_none()));
}

#[test]
fn each_entry_holds_its_own_key_and_no_other() {
    check_entries::<u64>();
    check_entries::<u128>();
    check_entries::<Limbs<6>>();
}

#[test]
fn a_reader_never_sees_half_of_a_write() {
    let table = PositionTable::new(0).unwrap();
    let entry = table.bucket::<Widest>(0)[0];
    let keys = [1, 2].map(|seed| random_key::<Widest>(&mut Rng::new(seed)));
    let work = |own: usize| {
        for _ in 0..200_000 {
            entry.write(&keys[own], 1, own as u64);
            for (value, key) in (0..).zip(&keys) {
                assert!(entry.read(key).is_none_or(|found| found == (1, value)));
            }
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| work(0));
        work(1);
    });
}

#[test]
fn positions_that_differ_in_one_row_spread_over_both_ends_of_the_hash() {
    for row in 0..8 {
        let hashes = (0..256).map(|stones: u64| hash_of(&[1, stones << (8 * row)], 0));
        let [high, low] =
            [48, 0].map(|shift| hashes.clone().map(|hash| (hash >> shift) as u16).collect::<HashSet<_>>());
        assert!(high.len() > 240 && low.len() > 240, "row {row}: {} and {}", high.len(), low.len());
    }
}
