//! Counting the work on one position, and breaking it off.

use std::ops::ControlFlow;

use super::ValueError;

/// Is told the nodes so far, now and then, and may break off the work.
pub(super) type Watcher<'a> = dyn FnMut(u64) -> ControlFlow<()> + 'a;

/// A node of the explorer costs about as much as this many of the prover.
pub(super) const EXPLORER_COST: u64 = 8;
const WORK_BETWEEN_REPORTS: u64 = 1024;

pub(super) struct Meter<'a, 'w> {
    /// The explorer's nodes.
    pub(super) explored: u64,
    /// The prover's.
    pub(super) proved: u64,
    /// The [`work`](Self::work) at which counting fails with [`ValueError::Stopped`].
    turn_end: u64,
    /// Whether it was the watcher that stopped the work.
    is_stopped: bool,
    next_report: u64,
    watcher: &'a mut Watcher<'w>,
}

impl<'a, 'w> Meter<'a, 'w> {
    pub(super) fn new(watcher: &'a mut Watcher<'w>) -> Self {
        let next_report = WORK_BETWEEN_REPORTS;
        Self { explored: 0, proved: 0, turn_end: u64::MAX, is_stopped: false, next_report, watcher }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.explored + self.proved
    }

    /// What `method` gives, or `None` if it needs more than so much `work`.
    pub(super) fn turn<T>(
        &mut self,
        work: u64,
        method: &mut dyn FnMut(&mut Self) -> Result<T, ValueError>,
    ) -> Result<Option<T>, ValueError> {
        self.turn_end = self.work() + work;
        match method(self) {
            Err(ValueError::Stopped) if !self.is_stopped => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// In nodes of the prover.
    #[inline]
    fn work(&self) -> u64 {
        EXPLORER_COST * self.explored + self.proved
    }

    /// To be called after each node is counted and its result stored.
    #[inline]
    pub(super) fn check(&mut self) -> Result<(), ValueError> {
        if self.work() >= self.next_report {
            self.next_report = self.work() + WORK_BETWEEN_REPORTS;
            self.is_stopped = (self.watcher)(self.explored + self.proved).is_break();
        }
        if self.is_stopped || self.work() >= self.turn_end { Err(ValueError::Stopped) } else { Ok(()) }
    }
}
