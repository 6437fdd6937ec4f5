//! From positions to their values and regions.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::arena::Id;
use super::explorer::{Explorer, Watcher};
use super::prover::Prover;
use super::{LEFT, RIGHT, Value, ValueError};
use crate::board::{Bitboard, Word, with_word};
use crate::cpu::memory::{TableMemory, free_megabytes};
use crate::{MemoryError, Position, Side, Squares};

/// The nodes of the explorer's first turn.
const FIRST_BUDGET: usize = 2048;
/// The prover's nodes for each of the explorer's, which cost about eight times as much.
const PROVER_SHARE: usize = 24;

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
    memory_mb: usize,
}

impl Calculator {
    /// The memory limit in MiB, unless another is set or less is free.
    pub const DEFAULT_MEMORY_MB: usize = 1024;

    /// A calculator with the default memory limit.
    pub fn new() -> Self {
        Self { memory_mb: free_megabytes().unwrap_or(usize::MAX).min(Self::DEFAULT_MEMORY_MB) }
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
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Decomposition, ValueError> {
        self.run(position, &mut |nodes| watch(nodes as u64))
    }

    /// Not generic, so that the explorer is compiled once.
    fn run(&self, position: &Position, watcher: &mut Watcher<'_>) -> Result<Decomposition, ValueError> {
        with_word!(&position.0, board => self.race(board, watcher))
    }

    /// The explorer is quick where the stones fall apart, and the prover where they do not. Which holds is not
    /// known beforehand, so they take turns, each going on from its own tables, until one is done.
    fn race<W: Word>(
        &self,
        board: &Bitboard<W>,
        watcher: &mut Watcher<'_>,
    ) -> Result<Decomposition, ValueError> {
        let (mut explorer, mut prover) = (Explorer::new(board, self.memory_mb), Prover::new(board));
        let stones: [W; 2] = board.words_of(Side::Black).into();
        let (mut budget, is_stopped) = (FIRST_BUDGET, Cell::new(false));
        let mut watch = |nodes: usize, budget: usize, others: usize| {
            is_stopped.set(watcher(nodes + others).is_break());
            if is_stopped.get() || nodes >= budget {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let parts = loop {
            match explorer.split(stones, &mut |nodes| watch(nodes, budget, prover.nodes())) {
                Ok(groups) => break groups.iter().map(|group| (group.stones, group.value)).collect(),
                Err(ValueError::Stopped) if !is_stopped.get() => {}
                Err(error) => return Err(error),
            }
            let (share, explored) = (budget.saturating_mul(PROVER_SHARE), explorer.nodes());
            match prover.value(stones, &mut explorer.arena, &mut |nodes| watch(nodes, share, explored)) {
                Ok(value) => break vec![(stones[LEFT] | stones[RIGHT], value)],
                Err(ValueError::Stopped) if !is_stopped.get() => budget += budget / 2,
                Err(error) => return Err(error),
            }
        };
        let (nodes, arena) = (explorer.nodes() + prover.nodes(), &mut explorer.arena);
        let sum = parts.iter().try_fold(Id::ZERO, |sum, &(_, value)| arena.add(sum, value))?;
        let region = |(stones, value)| Region { stones: board.squares(stones), value: arena.export(value) };
        let mut regions: Vec<_> = parts.into_iter().map(region).collect();
        regions.sort_by_key(|region| region.stones.iter().min());
        Ok(Decomposition { value: arena.export(sum), regions, nodes: nodes as u64 })
    }
}

impl Default for Calculator {
    fn default() -> Self {
        Self::new()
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
