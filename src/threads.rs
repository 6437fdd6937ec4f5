//! Starting threads within the process's limits, and sharing work between them.

use core::num::NonZero;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;
use std::io;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Builder, JoinHandle, Scope};

use crate::cpu::memory::room_for_threads;

/// The most threads that a call starts, however many are asked for.
pub const MAX_THREADS: usize = 256;

/// As much as a main thread has, which the deepest search fits in.
const STACK_BYTES: usize = 8 << 20;

/// The cores that this process may use. The command line and Python default to so many threads.
pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Ignores poison: the panic of another thread reaches the caller in any case.
pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many more threads the process's limits on memory allow. Past them, any allocation would abort it.
///
/// They are asked once: the memory of a thread that has ended stays reserved, and serves the next.
static SPARE: LazyLock<AtomicUsize> =
    LazyLock::new(|| room_for_threads(STACK_BYTES).unwrap_or(usize::MAX).into());

/// One thread's share of [`SPARE`].
struct Permit;

impl Drop for Permit {
    fn drop(&mut self) {
        SPARE.fetch_add(1, Relaxed);
    }
}

/// `work`, which holds a permit until it ends, and the builder of its thread.
fn permitted<T>(work: impl FnOnce() -> T) -> io::Result<(Builder, impl FnOnce() -> T)> {
    let spare = SPARE.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1));
    let permit = spare.map(|_| Permit).map_err(|_| io::ErrorKind::OutOfMemory)?;
    Ok((Builder::new().stack_size(STACK_BYTES), move || {
        let _permit = permit;
        work()
    }))
}

/// Starts a thread that searches, if the system has one to give.
pub(crate) fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    permitted(work).and_then(|(builder, work)| builder.spawn(work))
}

/// As [`spawn`], in a scope.
pub(crate) fn spawn_scoped<'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() + Send + 'scope,
) -> io::Result<()> {
    permitted(work).and_then(|(builder, work)| builder.spawn_scoped(scope, work).map(drop))
}

/// Runs `lead` on the calling thread, and `help` on each of the rest of `threads`, until all are done.
///
/// If the system has no more threads to give, fewer help. So the work must be shared out on demand.
pub(crate) fn work_together(threads: usize, help: impl Fn() + Sync, lead: impl FnOnce()) {
    // Not generic, so that the code that starts a thread is compiled once.
    fn with_helpers(helpers: usize, help: &(dyn Fn() + Sync), lead: &mut dyn FnMut()) {
        thread::scope(|scope| {
            let _ = (0..helpers).try_for_each(|_| spawn_scoped(scope, help));
            lead();
        });
    }
    let mut lead = Some(lead);
    let mut lead = || lead.take().map_or((), |lead| lead());
    if threads > 1 { with_helpers(threads - 1, &help, &mut lead) } else { lead() }
}

/// The result of `work` for each of `items`, on up to `threads`. Those that a stop of `watch` may have cut short
/// are `None`.
#[cfg(feature = "programs")]
pub(crate) fn map_together<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    watch: &crate::Watch<crate::Steps>,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<Option<R>> {
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let results = Vec::from_iter(items.iter().map(|_| Mutex::new(None)));
    let take_turns = || {
        while let index = next.fetch_add(1, Relaxed)
            && index < items.len()
            && !watch.is_stopped()
        {
            let result = Some(work(&items[index])).filter(|_| !watch.is_stopped());
            *lock(&results[index]) = result;
            watch.report(&crate::Steps { done: done.fetch_add(1, Relaxed) + 1, total: items.len() });
        }
    };
    work_together(threads.min(items.len()), take_turns, take_turns);
    results.into_iter().map(|result| result.into_inner().expect("one thread had each")).collect()
}
