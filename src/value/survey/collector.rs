//! Hands out a family in blocks, and takes their results back in the family's order.

use std::collections::VecDeque;
use std::sync::Arc;

use super::census::Census;
use super::pattern::{Numbering, Pattern};
use super::{Family, Finding, Goal, Listener, Summary, SurveyEvent};
use crate::value::ValueError;
use crate::value::arena::Arena;
use crate::value::store::{Id, Store};

/// A block has at most so many positions, and a pattern at least so many blocks if it can.
const BLOCK_POSITIONS: u64 = 1 << 14;
const FEWEST_BLOCKS: u64 = 256;

/// A pattern that is being worked on.
pub(super) struct Stage {
    pub(super) numbering: Numbering,
    pub(super) census: Option<Census>,
    /// The low digits that a block runs through.
    pub(super) block_digits: usize,
    block_positions: u64,
}

pub(super) struct Block {
    pub(super) stage: Arc<Stage>,
    /// The index of its first position.
    pub(super) start: u64,
    /// How many blocks were handed out before it.
    serial: usize,
}

/// A position that is wanted, or whose value its thread has not seen before.
pub(super) struct Candidate {
    pub(super) index: u64,
    pub(super) value: Id,
    /// In units.
    pub(super) temperature: i64,
    pub(super) nimber: Option<u32>,
}

/// What came of a block.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) positions: u64,
    pub(super) candidates: Vec<Candidate>,
}

/// The values of which every position is reported.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    All,
    Only(Id),
    None,
}

impl Wanted {
    #[inline]
    pub(super) fn has(self, value: Id) -> bool {
        matches!(self, Self::All) || matches!(self, Self::Only(only) if only == value)
    }
}

/// A set of values, a bit for each.
#[derive(Default)]
pub(super) struct Seen(Vec<u64>);

impl Seen {
    /// Tells whether `value` is new.
    #[inline]
    pub(super) fn insert(&mut self, value: Id) -> bool {
        let (word, bit) = (value.index() as usize / 64, 1 << (value.index() % 64));
        self.0.resize(self.0.len().max(word + 1), 0);
        let is_new = self.0[word] & bit == 0;
        self.0[word] |= bit;
        is_new
    }
}

pub(super) struct Collector<'a, 'l> {
    goal: &'a Goal,
    pub(super) wanted: Wanted,
    listener: &'a mut Listener<'l>,
    store: &'a Arc<Store>,
    patterns: std::slice::Iter<'a, Pattern>,
    /// The stage and the start of the next block.
    next: Option<(Arc<Stage>, u64)>,
    /// A place for each block that is out, or that waits for an earlier one.
    waiting: VecDeque<Option<(Block, Tally)>>,
    collected: usize,
    done: u64,
    seen: Seen,
    records: (Option<i64>, Option<u32>),
    summary: Summary,
    error: Option<ValueError>,
}

impl<'a, 'l> Collector<'a, 'l> {
    pub(super) fn new(
        family: &'a Family,
        goal: &'a Goal,
        store: &'a Arc<Store>,
        listener: &'a mut Listener<'l>,
    ) -> Result<Self, ValueError> {
        let wanted = match goal {
            Goal::All => Wanted::All,
            Goal::Equal(value) => Wanted::Only(Arena::sharing(Arc::clone(store)).import(&value.forms)?),
            _ => Wanted::None,
        };
        Ok(Self {
            goal,
            wanted,
            listener,
            store,
            patterns: family.patterns.iter(),
            next: None,
            waiting: VecDeque::new(),
            collected: 0,
            done: 0,
            seen: Seen::default(),
            records: (None, None),
            summary: Summary::default(),
            error: None,
        })
    }

    /// The next block, if any is left.
    pub(super) fn hand_out(&mut self) -> Result<Option<Block>, ValueError> {
        self.error.map_or(Ok(()), Err)?;
        let (stage, start) = match self.next.take() {
            Some(next) => next,
            None => {
                let Some(pattern) = self.patterns.next() else { return Ok(None) };
                (Arc::new(self.stage(pattern)?), 0)
            }
        };
        let end = start + stage.block_positions;
        self.next = (end < stage.numbering.pattern.count()).then(|| (Arc::clone(&stage), end));
        self.waiting.push_back(None);
        Ok(Some(Block { stage, start, serial: self.collected + self.waiting.len() - 1 }))
    }

    fn stage(&self, pattern: &Pattern) -> Result<Stage, ValueError> {
        let numbering = Numbering::new(pattern);
        let census = match pattern.is_closed().then(|| Census::new(&numbering, self.store)).transpose() {
            // A record needs the whole board. For the other goals a start is worth having.
            Err(error) if matches!(self.goal, Goal::Hottest | Goal::LargestNimber) => return Err(error),
            census => census.unwrap_or(None),
        };
        let (block_digits, block_positions) =
            numbering.block(BLOCK_POSITIONS.min(pattern.count() / FEWEST_BLOCKS));
        Ok(Stage { numbering, census, block_digits, block_positions })
    }

    /// Takes a finished block back, and reports all that no longer waits for another.
    pub(super) fn collect(&mut self, block: Block, tally: Tally) -> Result<(), ValueError> {
        let bytes = |tally: &Tally| size_of::<(Block, Tally)>() + size_of_val(&*tally.candidates);
        self.error.map_or_else(|| self.store.memory.take(bytes(&tally)), Err)?;
        self.done += block.stage.block_positions;
        let place = block.serial - self.collected;
        self.waiting[place] = Some((block, tally));
        while let Some((block, tally)) = self.waiting.front_mut().and_then(Option::take) {
            self.waiting.pop_front();
            self.collected += 1;
            self.store.memory.give_back(bytes(&tally));
            self.summary.positions += tally.positions;
            tally.candidates.iter().try_for_each(|candidate| self.judge(candidate, &block.stage))?;
        }
        self.report_progress()
    }

    fn judge(&mut self, candidate: &Candidate, stage: &Stage) -> Result<(), ValueError> {
        let &Candidate { index, value, temperature, nimber } = candidate;
        let finding =
            || Finding { position: stage.numbering.position(index), value: self.store.export(value) };
        let is_new = self.seen.insert(value);
        let (is_hottest, is_largest) = (Some(temperature) > self.records.0, nimber > self.records.1);
        self.summary.values += u64::from(is_new);
        if is_hottest {
            (self.records.0, self.summary.hottest) = (Some(temperature), Some(finding()));
        }
        if is_largest {
            (self.records.1, self.summary.largest_nimber) = (nimber, Some(finding()));
        }
        let is_reported = match self.goal {
            Goal::Distinct => is_new,
            Goal::All | Goal::Equal(_) => self.wanted.has(value),
            Goal::Hottest => is_hottest,
            Goal::LargestNimber => is_largest,
        };
        if is_reported { self.tell(SurveyEvent::Found(&finding())) } else { Ok(()) }
    }

    pub(super) fn report_progress(&mut self) -> Result<(), ValueError> {
        self.tell(SurveyEvent::Progress(self.done))
    }

    /// Once the listener has broken, it hears no more.
    fn tell(&mut self, event: SurveyEvent<'_>) -> Result<(), ValueError> {
        if self.error.is_none() && (self.listener)(event).is_break() {
            self.fail(ValueError::Stopped);
        }
        self.error.map_or(Ok(()), Err)
    }

    /// Ends the survey for every thread. The first error counts.
    pub(super) fn fail(&mut self, error: ValueError) {
        self.error.get_or_insert(error);
    }

    pub(super) fn finish(self) -> Result<Summary, ValueError> {
        self.error.map_or(Ok(self.summary), Err)
    }
}
