//! The engine, and the searches with the built-in evaluators, allocate nothing on any word type.
//!
//! The count is of the whole process, helper threads included, so this runs without the test harness.

use std::alloc::System;

use konane::eval::Builtin;
use konane::search::{Engine, Limits, alpha_beta, minimax};
use konane::{CpuTier, Position, Rules};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations<T>(work: impl FnOnce() -> T) -> usize {
    let region = Region::new(ALLOCATOR);
    std::hint::black_box(work());
    region.change().allocations + region.change().reallocations
}

fn main() {
    assert_eq!(allocations(|| Box::new(1)), 1, "the allocator must count");
    // Reading `KONANE_CPU` may allocate, once.
    CpuTier::current();
    let mut engines = [1, 2].map(|threads| {
        let mut engine = Engine::new(1).unwrap();
        engine.set_threads(threads);
        engine
    });
    for size in ["8", "10", "14", "18", "20", "4x40"] {
        let position = Position::new(size.parse().unwrap(), Rules::Standard).unwrap();
        for evaluator in Builtin::ALL {
            assert_eq!(allocations(|| minimax(&position, 5, evaluator).unwrap()), 0, "minimax on {size}");
            assert_eq!(
                allocations(|| alpha_beta(&position, 8, evaluator).unwrap()),
                0,
                "alpha-beta on {size}"
            );
        }
        for engine in &mut engines {
            let limits = Limits::new().with_nodes(20_000);
            assert_eq!(allocations(|| engine.search(&position, &limits)), 0, "{engine:?} on {size}");
        }
    }
    println!("no allocations on any word type");
}
