//! How large a group the prover leaves to the explorer.
//!
//! The explorer's work grows with that size, and the prover's shrinks. The best size is not known beforehand: it
//! is about 10 on a diagonal and 20 in a row. So it moves to keep the two in balance.

/// Groups this small are so few that they cost next to nothing.
const LEAST_MOST: u32 = 6;
/// The balance: the prover's nodes for each that it asks of the explorer.
const NODES_FOR_EACH_ASKED: u64 = 32;
/// The least work between two changes of the size, in the prover's nodes.
const SHORTEST_PERIOD: u64 = 1024;

pub(super) struct Handover {
    /// The most stones in such a group.
    pub(super) most: u32,
    /// The prover's nodes so far, and the explorer's at their weight in the balance.
    own: u64,
    asked: u64,
    /// The sum of the two at which the size may change.
    period_end: u64,
}

impl Handover {
    pub(super) fn new() -> Self {
        Self { most: LEAST_MOST, own: 0, asked: 0, period_end: 0 }
    }

    /// Counts a node of the prover, for which the explorer valued so many `groups`.
    #[inline]
    pub(super) fn count(&mut self, groups: u64) {
        self.own += 1;
        self.asked += NODES_FOR_EACH_ASKED * groups;
        let work = self.own + self.asked;
        if work >= self.period_end {
            self.period_end = work + SHORTEST_PERIOD.max(work / 8);
            if self.asked <= self.own {
                self.most += 1;
            } else if self.asked > 2 * self.own {
                self.most = LEAST_MOST.max(self.most - 1);
            }
        }
    }
}
