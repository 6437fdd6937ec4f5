//! One thread of a survey.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard};

use super::collector::{Block, Candidate, Collector, Seen, Tally, Wanted};
use super::pattern::Member;
use crate::value::arena::Arena;
use crate::value::groups::Tables;
use crate::value::meter::Meter;
use crate::value::methods::AnyMethods;
use crate::value::named::{Named, Names};
use crate::value::store::Id;
use crate::value::thermograph::Thermographs;
use crate::value::{LEFT, RIGHT, ValueError};

/// Values blocks until none is left or the survey has failed.
pub(super) fn work(collector: &Mutex<Collector<'_, '_>>, tables: &Arc<Tables>) {
    if let Err(error) = Worker::run(collector, tables)
        && let Ok(mut collector) = lock(collector)
    {
        collector.fail(error);
    }
}

/// If the listener has panicked, the other threads stop, and the scope passes the panic on.
fn lock<T>(shared: &Mutex<T>) -> Result<MutexGuard<'_, T>, ValueError> {
    shared.lock().map_err(|_| ValueError::Stopped)
}

struct Worker {
    arena: Arena,
    methods: AnyMethods,
    thermographs: Thermographs,
    names: Names,
    /// A thread's blocks come in order, so a value that it has seen is no news to the collector.
    seen: Seen,
    wanted: Wanted,
    tally: Tally,
}

impl Worker {
    fn run(collector: &Mutex<Collector<'_, '_>>, tables: &Arc<Tables>) -> Result<(), ValueError> {
        let (arena, methods) =
            (Arena::sharing(Arc::clone(&tables.store)), AnyMethods::new(Arc::clone(tables)));
        let ((thermographs, names, seen, tally), wanted) = (Default::default(), lock(collector)?.wanted);
        let mut worker = Self { arena, methods, thermographs, names, seen, wanted, tally };
        let mut watcher = |_| match lock(collector).and_then(|mut collector| collector.report_progress()) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        };
        let mut meter = Meter::new(&mut watcher);
        loop {
            let Some(block) = lock(collector)?.hand_out()? else { return Ok(()) };
            let mut visit = |member: &Member| match worker.visit(&block, member, &mut meter) {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => ControlFlow::Break(error),
            };
            let flow = block.stage.numbering.visit(block.start, block.stage.block_digits, &mut visit);
            flow.break_value().map_or(Ok(()), Err)?;
            lock(collector)?.collect(block, std::mem::take(&mut worker.tally))?;
        }
    }

    /// Values `member`, and with it its negative.
    fn visit(&mut self, block: &Block, member: &Member, meter: &mut Meter<'_, '_>) -> Result<(), ValueError> {
        let (numbering, index) = (&block.stage.numbering, member.keys[0] / 2);
        let value = match &block.stage.census {
            Some(census) => census.value(member, numbering, &mut self.arena)?,
            None => self.methods.value(&numbering.position(index), None, meter)?,
        };
        self.note(index, value)?;
        numbering.negative(member).map_or(Ok(()), |index| self.note(index, self.arena.negate(value)?))
    }

    #[inline]
    fn note(&mut self, index: u64, value: Id) -> Result<(), ValueError> {
        self.tally.positions += 1;
        if self.seen.insert(value) || self.wanted.has(value) {
            let temperature = self.thermographs.of(value, &mut self.arena)?.temperature;
            let is_impartial = self.arena.options(value, LEFT).eq(self.arena.options(value, RIGHT));
            let name = if is_impartial { self.names.of(value, &self.arena) } else { None };
            self.tally.candidates.push(Candidate {
                index,
                value,
                temperature,
                nimber: name.and_then(Named::as_nimber),
            });
        }
        Ok(())
    }
}
