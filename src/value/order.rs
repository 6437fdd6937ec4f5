//! Comparing games.

use super::arena::{Arena, Id};
use super::{LEFT, RIGHT};

impl Arena {
    /// Whether `side` likes `game` at least as much as `other`.
    #[inline]
    pub(super) fn is_as_good(&mut self, side: usize, game: Id, other: Id) -> bool {
        if side == LEFT { self.is_at_most(other, game) } else { self.is_at_most(game, other) }
    }

    /// Whether `low <= high`. The stops settle most comparisons, and every one with a number.
    #[inline]
    pub(crate) fn is_at_most(&mut self, low: Id, high: Id) -> bool {
        let (lower, higher) = (self.node(low).stops, self.node(high).stops);
        if low == high || lower[LEFT] < higher[RIGHT] {
            return true;
        }
        lower[LEFT] <= higher[LEFT] && lower[RIGHT] <= higher[RIGHT] && self.compare_options(low, high)
    }

    /// `low <= high` unless Left can move from `low` to `high` or above, or Right from `high` to `low` or below.
    fn compare_options(&mut self, low: Id, high: Id) -> bool {
        let (lower, higher) = (self.node(low), self.node(high));
        let question = [lower.serial, higher.serial];
        if let Some(verdict) = self.verdicts.get(question) {
            return verdict;
        }
        let verdict = !lower.places(LEFT).any(|place| self.is_at_most(high, self.option(place)))
            && !higher.places(RIGHT).any(|place| self.is_at_most(self.option(place), low));
        self.verdicts.set(question, verdict);
        verdict
    }
}

/// Recent comparisons. A word holds both serial numbers in full, and the verdict in its lowest bit.
pub(super) struct Verdicts {
    slots: Vec<u64>,
    writes: usize,
}

impl Verdicts {
    /// Serial numbers stay below this.
    pub(super) const SERIALS: u32 = 1 << 31;

    pub(super) fn for_nodes(nodes: usize) -> Self {
        Self { slots: vec![0; Self::slots_for(nodes)], writes: 0 }
    }

    fn slots_for(nodes: usize) -> usize {
        (8 * nodes).next_power_of_two().clamp(1 << 10, 1 << 22)
    }

    pub(super) fn grow_for(&mut self, nodes: usize) {
        if self.slots.len() < Self::slots_for(nodes) {
            *self = Self::for_nodes(nodes);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }

    /// The slot and the key. No game is compared with itself, so no key matches an empty slot.
    #[inline]
    fn locate(&self, [low, high]: [u32; 2]) -> (usize, u64) {
        let key = u64::from(low) << 32 | u64::from(high) << 1;
        ((key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.slots.len().ilog2())) as usize, key)
    }

    #[inline]
    fn get(&self, question: [u32; 2]) -> Option<bool> {
        let (slot, key) = self.locate(question);
        (self.slots[slot] & !1 == key).then_some(self.slots[slot] & 1 != 0)
    }

    #[inline]
    fn set(&mut self, question: [u32; 2], verdict: bool) {
        // A few games with many options, such as large nimbers, ask more questions than their number suggests.
        // Forgetting the answers would take exponential time.
        self.writes += 1;
        if self.writes == 16 * self.slots.len() {
            self.grow_for(self.slots.len() / 2);
        }
        let (slot, key) = self.locate(question);
        self.slots[slot] = key | u64::from(verdict);
    }
}
