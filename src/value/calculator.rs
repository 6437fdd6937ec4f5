//! From positions to their values and regions, and arithmetic within limits.

use std::cmp::Ordering;
use std::fmt;
use std::sync::{Arc, Mutex};

use super::arena::Arena;
use super::groups::SharedTables;
use super::store::Store;
use super::valuer::{Valuer, Wanted};
use super::{Result, Value, ValueError, ValueProgress};
use crate::cpu::memory::check_room;
use crate::threads::lock;
use crate::{MemoryError, Position, Squares, Watch};

/// The limit on arithmetic: a second or two, and more only in proportion to what it is given.
const ARITHMETIC_STEPS: u64 = 1 << 27;
pub(super) const STEPS_FOR_AN_ITEM: u64 = 256;

/// Finds the values of positions. The side to move and the opening play no part, so a full board is zero.
///
/// The work grows exponentially with the stones of the largest region: 6x6 is about the most in practice. Its
/// tables are kept from one position to the next, and start afresh when they fill the memory. A call on another
/// thread meanwhile has tables of its own.
///
/// Every call fails if it takes more memory than the limit, or is stopped. Arithmetic also fails after a second or
/// two of work, or at a result that cannot be represented.
///
/// ```
/// use konane::value::Calculator;
///
/// let (calculator, position) = (Calculator::new(), ".ox......xo.o. x".parse()?);
/// let whole = calculator.decompose(&position)?;
/// assert_eq!(whole.value().to_string(), "^");
/// assert!(whole.regions().iter().map(|region| region.value().to_string()).eq(["*", "^*"]));
/// assert_eq!(calculator.decompose(&position)?.nodes(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Calculator {
    pub(super) memory_mb: Option<usize>,
    pub(super) watch: Watch<ValueProgress>,
    kept: Mutex<Option<Valuer>>,
}

#[expect(clippy::missing_errors_doc, reason = "the type's documentation has them")]
impl Calculator {
    /// The memory limit in MiB, unless another is set or three quarters of the free memory are less.
    pub const DEFAULT_MEMORY_MB: usize = 1024;

    /// A calculator with the default memory limit. It takes no memory until it needs it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up rather than take more than `megabytes` MiB. Fails if the system says that less is free.
    pub fn with_memory_mb(self, megabytes: usize) -> Result<Self, MemoryError> {
        check_room(megabytes, 0).map(|()| Self { memory_mb: Some(megabytes), kept: Mutex::default(), ..self })
    }

    /// Lets `watch` follow the calls and stop them.
    #[must_use]
    pub fn with_watch(self, watch: Watch<ValueProgress>) -> Self {
        Self { watch, kept: Mutex::default(), ..self }
    }

    /// The value of `position`.
    pub fn value(&self, position: &Position) -> Result<Value> {
        self.run(position, Wanted::Value).map(|whole| whole.value)
    }

    /// The value of `position`, and those of its regions.
    pub fn decompose(&self, position: &Position) -> Result<Decomposition> {
        self.run(position, Wanted::Regions)
    }

    /// `one + other`.
    pub fn add(&self, one: &Value, other: &Value) -> Result<Value> {
        self.arena(one.len() + other.len()).add_values(one, other, 1)
    }

    /// `one - other`.
    pub fn subtract(&self, one: &Value, other: &Value) -> Result<Value> {
        self.arena(one.len() + other.len()).add_values(one, other, -1)
    }

    /// How `one` compares with `other`. `None` means that they are confused.
    pub fn compare(&self, one: &Value, other: &Value) -> Result<Option<Ordering>> {
        let mut arena = self.arena(one.len() + other.len());
        arena.compare(arena.import(one)?, arena.import(other)?)
    }

    /// An arena for arithmetic on so many `items`.
    pub(super) fn arena(&self, items: usize) -> Arena {
        let mut arena = Arena::new(Arc::new(Store::new(self.memory_mb, 1)), self.watch.clone());
        arena.meter.limit = ARITHMETIC_STEPS + STEPS_FOR_AN_ITEM * items as u64;
        arena
    }

    pub(super) fn run(&self, position: &Position, wanted: Wanted) -> Result<Decomposition> {
        let slot = || lock(&self.kept);
        let run = |mut valuer: Valuer| {
            let ((sum, nodes, mut parts), store) = (valuer.value(position, wanted)?, &valuer.tables.store);
            parts.sort_by_cached_key(|(stones, _)| stones.iter().min());
            let region = |(stones, value)| Region { stones, value: store.export(value) };
            let (value, regions) = (store.export(sum), parts.into_iter().map(region).collect());
            *slot() = Some(valuer);
            Ok(Decomposition { value, regions, nodes })
        };
        let kept = slot().take();
        match kept.map(run) {
            None | Some(Err(ValueError::MemoryLimit(_) | ValueError::Overflow)) => {
                run(Valuer::new(SharedTables::new(self.memory_mb, 1), self.watch.clone()))
            }
            Some(outcome) => outcome,
        }
    }
}

impl fmt::Debug for Calculator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Calculator").field("memory_mb", &self.memory_mb).finish_non_exhaustive()
    }
}

/// The value of a position, and the regions whose sum it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decomposition {
    pub(super) value: Value,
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
