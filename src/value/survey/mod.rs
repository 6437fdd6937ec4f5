//! Searching a family of positions for values.

mod census;
mod collector;
mod family;
mod pattern;
mod worker;

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use collector::Collector;
pub use family::{Family, FamilyError};

use super::groups::Tables;
use super::{Calculator, Value, ValueError};
use crate::threads::work_together;
use crate::{MAX_THREADS, Position};

/// Which positions a [`Survey`] reports. Of a set of mirror images it reports one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The first with each value that occurs.
    #[default]
    Distinct,
    /// Every one.
    All,
    /// Every one with this value.
    Equal(Value),
    /// Each that is hotter than all before it, so the last is the hottest.
    Hottest,
    /// Each whose value is a larger nimber than all before it. Zero counts as a nimber.
    LargestNimber,
}

/// A position, with its value. The side to move has no meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    position: Position,
    value: Value,
}

impl Finding {
    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Its value.
    pub fn value(&self) -> &Value {
        &self.value
    }
}

/// What a survey tells its caller on the way.
#[derive(Debug)]
#[non_exhaustive]
pub enum SurveyEvent<'a> {
    /// A position meets the goal.
    Found(&'a Finding),
    /// So many of the family's [count](Family::count) are done. This also comes during a long position.
    Progress(u64),
}

/// What a whole family holds, whatever the goal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    positions: u64,
    values: u64,
    hottest: Option<Finding>,
    largest_nimber: Option<Finding>,
}

impl Summary {
    /// The number of positions, where mirror images count once.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The number of different values.
    pub fn values(&self) -> u64 {
        self.values
    }

    /// The first position with the highest temperature.
    pub fn hottest(&self) -> &Finding {
        self.hottest.as_ref().expect("a family has a position")
    }

    /// The first position whose value is the largest nimber, if any is a nimber or zero.
    pub fn largest_nimber(&self) -> Option<&Finding> {
        self.largest_nimber.as_ref()
    }
}

/// Values every position of a [`Family`]. What it finds, and the order, do not depend on the threads.
///
/// ```
/// use konane::value::{Calculator, Family, Goal, Survey};
///
/// let survey = Survey::new(Calculator::new()).with_goal(Goal::Equal("^2".parse()?));
/// let (found, summary) = survey.run(&Family::arrangements("1x8".parse()?)?)?;
/// assert!(found.iter().all(|finding| finding.value().to_string() == "^2") && !found.is_empty());
/// assert_eq!(summary.largest_nimber().unwrap().value().to_string(), "*2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Survey {
    calculator: Calculator,
    goal: Goal,
    threads: usize,
}

impl Survey {
    /// A survey for the distinct values, on one thread. All threads together keep to the memory of `calculator`.
    pub fn new(calculator: Calculator) -> Self {
        Self { calculator, goal: Goal::default(), threads: 1 }
    }

    /// Sets which positions are reported.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets the number of threads, from 1 to [`MAX_THREADS`].
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// The positions that meet the goal, and the summary.
    ///
    /// # Errors
    /// If the tables outgrow the memory. The list does not count against it.
    pub fn run(&self, family: &Family) -> Result<(Vec<Finding>, Summary), ValueError> {
        let mut found = Vec::new();
        let summary = self.run_with(family, |event| {
            if let SurveyEvent::Found(finding) = event {
                found.push(finding.clone());
            }
            ControlFlow::Continue(())
        })?;
        Ok((found, summary))
    }

    /// As [`run`](Self::run), but hands `watch` each finding as it comes, and the progress.
    ///
    /// # Errors
    /// If the tables outgrow the memory, or `watch` breaks.
    pub fn run_with(
        &self,
        family: &Family,
        mut watch: impl FnMut(SurveyEvent<'_>) -> ControlFlow<()> + Send,
    ) -> Result<Summary, ValueError> {
        self.share_out(family, &mut watch)
    }

    /// Not generic, so that it is compiled once.
    fn share_out(&self, family: &Family, watch: &mut Listener<'_>) -> Result<Summary, ValueError> {
        let tables = Tables::new(self.calculator.memory_mb, self.threads);
        let collector = Mutex::new(Collector::new(family, &self.goal, &tables.store, watch)?);
        let work = || worker::work(&collector, &tables);
        work_together(self.threads, work, work);
        collector.into_inner().unwrap_or_else(PoisonError::into_inner).finish()
    }
}

type Listener<'a> = dyn FnMut(SurveyEvent<'_>) -> ControlFlow<()> + Send + 'a;
