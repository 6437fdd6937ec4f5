//! From positions to their values and regions.

use std::fmt;
use std::ops::ControlFlow;

use super::groups::Tables;
use super::meter::{Meter, Watcher};
use super::methods::AnyMethods;
use super::{Value, ValueError};
use crate::cpu::memory::{TableMemory, free_megabytes};
use crate::{MemoryError, Position, Squares};

/// Finds the values of positions. The side to move and the opening play no part, so a full board is zero.
///
/// The work grows exponentially with the stones of the largest region: 6x6 is about the most in practice.
///
/// ```
/// use konane::value::Calculator;
///
/// let decomposition = Calculator::new().decompose(&".ox......xo.o. x".parse()?)?;
/// let parts: Vec<_> = decomposition.regions().iter().map(|region| region.value().to_string()).collect();
/// assert_eq!(parts, ["*", "^*"]);
/// assert_eq!(decomposition.value().to_string(), "^");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Calculator {
    pub(super) memory_mb: usize,
}

impl Calculator {
    /// The memory limit in MiB, unless another is set or three quarters of the free memory are less.
    pub const DEFAULT_MEMORY_MB: usize = 1024;

    /// A calculator with the default memory limit.
    pub fn new() -> Self {
        Self {
            memory_mb: free_megabytes()
                .map_or(usize::MAX, |free| free - free / 4)
                .min(Self::DEFAULT_MEMORY_MB),
        }
    }

    /// Gives up on a position rather than take more than `megabytes` MiB for it.
    ///
    /// # Errors
    /// If that is more than the system says is free.
    pub fn with_memory_mb(self, megabytes: usize) -> Result<Self, MemoryError> {
        // An untouched table costs nothing, and is refused for the same reasons.
        TableMemory::new(megabytes).map(|_| Self { memory_mb: megabytes })
    }

    /// The value of `position`.
    ///
    /// # Errors
    /// If it takes more memory than the limit.
    pub fn value(&self, position: &Position) -> Result<Value, ValueError> {
        self.decompose(position).map(|decomposition| decomposition.value)
    }

    /// The value of `position`, and those of its regions.
    ///
    /// # Errors
    /// If it takes more memory than the limit.
    pub fn decompose(&self, position: &Position) -> Result<Decomposition, ValueError> {
        self.decompose_with(position, |_| ControlFlow::Continue(()))
    }

    /// As [`decompose`](Self::decompose), and tells `watch` the [nodes](Decomposition::nodes) so far every
    /// thousand or so.
    ///
    /// # Errors
    /// If it takes more memory than the limit, or `watch` breaks.
    pub fn decompose_with(
        &self,
        position: &Position,
        watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Decomposition, ValueError> {
        BatchCalculator::new(*self).decompose_with(position, watch)
    }
}

impl Default for Calculator {
    fn default() -> Self {
        Self::new()
    }
}

/// Values one position after another, and keeps its tables in between.
///
/// They start afresh when they fill the memory.
///
/// ```
/// use konane::value::{BatchCalculator, Calculator};
///
/// let (mut batch, position) = (BatchCalculator::new(Calculator::new()), ".o.oxox. x".parse()?);
/// let (first, again) = (batch.decompose(&position)?, batch.decompose(&position)?);
/// assert_eq!((again.value(), again.nodes()), (first.value(), 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BatchCalculator {
    memory_mb: usize,
    methods: Option<AnyMethods>,
}

impl BatchCalculator {
    /// With the memory limit of `calculator`.
    pub fn new(calculator: Calculator) -> Self {
        Self { memory_mb: calculator.memory_mb, methods: None }
    }

    /// As [`Calculator::decompose`].
    ///
    /// # Errors
    /// If this position alone takes more memory than the limit.
    pub fn decompose(&mut self, position: &Position) -> Result<Decomposition, ValueError> {
        self.decompose_with(position, |_| ControlFlow::Continue(()))
    }

    /// As [`Calculator::decompose_with`].
    ///
    /// # Errors
    /// If this position alone takes more memory than the limit, or `watch` breaks.
    pub fn decompose_with(
        &mut self,
        position: &Position,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Decomposition, ValueError> {
        self.run(position, &mut watch)
    }

    /// Not generic, so that it is compiled once.
    pub(super) fn run(
        &mut self,
        position: &Position,
        watcher: &mut Watcher<'_>,
    ) -> Result<Decomposition, ValueError> {
        let were_kept = self.methods.is_some();
        let methods = self.methods.get_or_insert_with(|| AnyMethods::new(Tables::new(self.memory_mb, 1)));
        let (mut parts, mut meter) = (Vec::new(), Meter::new(watcher));
        let sum = match methods.value(position, Some(&mut parts), &mut meter) {
            Err(error @ (ValueError::MemoryLimit(_) | ValueError::Overflow)) => {
                self.methods = None;
                return if were_kept { self.run(position, watcher) } else { Err(error) };
            }
            sum => sum?,
        };
        let store = &methods.tables.store;
        let region = |(stones, value)| Region { stones, value: store.export(value) };
        let mut regions: Vec<_> = parts.into_iter().map(region).collect();
        regions.sort_unstable_by_key(|region| region.stones.iter().min());
        Ok(Decomposition { value: store.export(sum), regions, nodes: meter.nodes() })
    }
}

impl fmt::Debug for BatchCalculator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BatchCalculator").field("memory_mb", &self.memory_mb).finish_non_exhaustive()
    }
}

/// The value of a position, and the regions whose sum it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decomposition {
    value: Value,
    regions: Vec<Region>,
    nodes: u64,
}

impl Decomposition {
    /// The value of the whole position.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The regions, by their first stone from the top left. Every stone is in exactly one. Where the value
    /// was found sooner than a cut, all the stones are one region.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The work done: the positions, and parts of them, whose moves were tried.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// Stones that can never capture, block or be captured by any others, however the game goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    stones: Squares,
    value: Value,
}

impl Region {
    /// Where its stones stand.
    pub fn stones(&self) -> Squares {
        self.stones
    }

    /// The value of the board with these stones alone.
    pub fn value(&self) -> &Value {
        &self.value
    }
}
