//! Checking a student's Python player on seeded positions.

mod cases;
mod exam;
mod feedback;
mod finding;
mod forced;
mod pruning;
mod report;
mod student;
mod trees;
mod verdicts;
mod weights;

use std::time::Duration;

use crate::courses::{Course, Roster, Script};
use crate::players::DEFAULT_DEPTH;
use crate::spec::{PlayerSpec, PlayerSpecError, PlayerSpecErrorKind};
use crate::threads::map_together;
use crate::{MAX_DEPTH, MAX_THREADS, Position, Rules, Size, Steps, Watch};
pub use feedback::FeedbackFiles;
pub use finding::{FindingKind, GradeFinding};
pub use report::{Grade, GradeReport};
use student::CaseStore;
pub use weights::{Check, CheckWeights, CheckWeightsError};

/// Asks a student's Python player for its move in seeded positions, and finds what it gets wrong. An option that is set
/// to `None` stays as it is.
///
/// ```no_run
/// let grade = konane::play::Grader::new().grade(&"player.py".parse()?)?;
/// for finding in grade.findings() {
///     println!("{finding}");
/// }
/// # Ok::<(), konane::play::PlayerSpecError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Grader {
    positions: u32,
    depth: u32,
    size: Option<Size>,
    seed: u64,
    weights: CheckWeights,
    requires_pruning: bool,
    threads: usize,
    timeout: Duration,
    watch: Watch<Steps>,
}

impl Grader {
    /// How many positions are drawn from random games, unless another number is set.
    pub const DEFAULT_POSITIONS: u32 = 60;
    /// How long a player has for an answer, unless another time is set.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

    /// The seed of the positions, unless another is set.
    pub const DEFAULT_SEED: u64 = 1;

    /// A grader for depths up to [`DEFAULT_DEPTH`] on the course's own boards.
    pub fn new() -> Self {
        Self {
            positions: Self::DEFAULT_POSITIONS,
            depth: DEFAULT_DEPTH,
            size: None,
            seed: Self::DEFAULT_SEED,
            weights: CheckWeights::default(),
            requires_pruning: false,
            threads: crate::all_cores(),
            timeout: Self::DEFAULT_TIMEOUT,
            watch: Watch::default(),
        }
    }

    /// Draws this many positions from random games, and as many forced endings of each length.
    pub fn with_positions(self, positions: impl Into<Option<u32>>) -> Self {
        Self { positions: positions.into().unwrap_or(self.positions), ..self }
    }

    /// Asks at depths from 1 up to this, unless the player has a depth of its own to go up to.
    pub fn with_depth(self, depth: impl Into<Option<u32>>) -> Self {
        Self { depth: depth.into().unwrap_or(self.depth).clamp(1, MAX_DEPTH), ..self }
    }

    /// Uses this board alone.
    pub fn with_size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Draws the positions and the player's own lots from `seed`, unless the player has a seed of its own.
    pub fn with_seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self { seed: seed.into().unwrap_or(self.seed), ..self }
    }

    /// Waits this long for any answer, unless the player has a timeout of its own.
    pub fn with_timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into().unwrap_or(self.timeout), ..self }
    }

    /// Gives these points for the checks.
    pub fn with_weights(self, weights: impl Into<Option<CheckWeights>>) -> Self {
        Self { weights: weights.into().unwrap_or(self.weights), ..self }
    }

    /// Whether a file's only search must prune even if it does not claim to be alpha-beta.
    pub fn with_required_pruning(self, requires_pruning: bool) -> Self {
        Self { requires_pruning, ..self }
    }

    /// Grades this many students at once. By default each core has one.
    pub fn with_threads(self, threads: impl Into<Option<usize>>) -> Self {
        Self { threads: threads.into().unwrap_or(self.threads).clamp(1, MAX_THREADS), ..self }
    }

    /// Tells `watch` how many students are graded, and gives up on the rest once it is stopped.
    pub fn with_watch(self, watch: Watch<Steps>) -> Self {
        Self { watch, ..self }
    }

    /// Grades `player`. All that is wrong inside its file, a syntax error included, is a [`GradeFinding`].
    ///
    /// # Errors
    /// If it is no Python file, the file is not there, the interpreter does not work, or the size does not suit it.
    pub fn grade(&self, player: &PlayerSpec) -> Result<Grade, PlayerSpecError> {
        Ok(self.examine(player, &self.admit(player)?, &CaseStore::default()))
    }

    /// Grades each student of `roster`.
    ///
    /// # Errors
    /// As for [`grade`](Self::grade), before any is run. It names the player.
    pub fn grade_all(&self, roster: &Roster) -> Result<GradeReport, PlayerSpecError> {
        let admit = |player| {
            let named = |error: PlayerSpecError| error.kind().because(format_args!("{player}: {error}"));
            Ok((player, self.admit(player).map_err(named)?))
        };
        let (students, store) =
            (roster.players().iter().map(admit).collect::<Result<Vec<_>, _>>()?, CaseStore::default());
        let grades = map_together(&students, self.threads, &self.watch, |(player, script)| {
            self.examine(player, script, &store)
        });
        Ok(GradeReport { grades: grades.into_iter().flatten().collect(), notes: roster.notes().to_vec() })
    }

    fn admit(&self, player: &PlayerSpec) -> Result<Script, PlayerSpecError> {
        let unsupported = |cause: &str| PlayerSpecErrorKind::UnsupportedGame.because(cause);
        let script = player.script().ok_or_else(|| unsupported("only a Python file can be graded"))?;
        let script = script.ready().map_err(|cause| PlayerSpecErrorKind::NotFound.because(cause))?;
        if let Some(size) = self.size {
            let rules = script.guess_course().map_or(Rules::Standard, Course::rules);
            let start = Position::new(size, rules).ok().filter(|_| size.rows().max(size.columns()) > 3);
            player.check_start(
                &start.ok_or_else(|| unsupported(&format!("there is no game to speak of on {size}")))?,
                0,
            )?;
        }
        Ok(script)
    }
}

impl Default for Grader {
    fn default() -> Self {
        Self::new()
    }
}
