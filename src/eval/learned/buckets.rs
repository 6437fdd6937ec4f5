//! From a count of the mover's and one of the waiter's to an index into a table.

pub(super) const BUCKETS: usize = 32;

/// Exact up to 20, where the end is near, and then coarser.
#[inline(always)]
pub(super) fn of_sum([mine, theirs]: [u32; 2]) -> usize {
    let sum = (mine + theirs) as usize;
    sum.min(15 + sum / 4).min(BUCKETS - 1)
}

#[inline(always)]
pub(super) fn of_lead([mine, theirs]: [u32; 2]) -> usize {
    (mine as usize + BUCKETS / 2).saturating_sub(theirs as usize).min(BUCKETS - 1)
}
