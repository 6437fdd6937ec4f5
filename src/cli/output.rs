//! Results go to standard output; notes and progress go to standard error. Neither panics when closed.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use crate::files::Overwrite;
use crate::{Steps, Watch};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::cli::Failure;

/// The option of every command that writes files.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct ForceArg {
    /// Replace files that hold other work
    #[arg(long)]
    pub force: bool,
}

/// The option of every command with one result.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct FormatArg {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

impl ForceArg {
    pub fn overwrite(self) -> Overwrite {
        if self.force { Overwrite::Force } else { Overwrite::Refuse }
    }
}

/// Prints one line of results, flushed.
pub fn line(text: impl Display) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    writeln!(out, "{text}").and_then(|()| out.flush()).map_err(Failure::Output)
}

/// Prints `object` as one line of JSON, as it is serialised.
pub fn json(object: impl Serialize) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = serde_json::to_writer(&mut out, &object).map_err(io::Error::from);
    written.and_then(|()| writeln!(out)).and_then(|()| out.flush()).map_err(Failure::Output)
}

/// Prints one line that is not a result.
pub fn note(text: impl Display) {
    // A note that nobody can read is not worth stopping for.
    let _ = writeln!(io::stderr(), "{text}");
}

/// Warns that `option` was given in vain, and says `why`.
pub fn ignored(option: &str, why: impl Display) {
    note(format_args!("warning: {option} has no effect: {why}"));
}

/// A progress bar, drawn only on a terminal and only once a run has lasted a while.
#[derive(Debug)]
pub struct Progress {
    bar: ProgressBar,
    start: Instant,
}

impl Progress {
    const QUIET: Duration = Duration::from_millis(500);

    /// A bar that counts `unit`s.
    pub fn new(unit: &'static str) -> Self {
        Self::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {unit}, {{eta}} left {{msg}}"))
    }

    pub fn with_template(template: &str) -> Self {
        let style = ProgressStyle::with_template(template).expect("a valid template");
        Self { bar: ProgressBar::no_length().with_style(style), start: Instant::now() }
    }

    /// Draws the bar at once, for a run whose steps are long and of which `done` were taken earlier.
    pub fn start_at(&self, done: usize, total: usize) {
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64);
        self.bar.reset_eta();
    }

    /// Shows that `done` of `total` are finished, with `message` beside them.
    pub fn show(&self, done: usize, total: usize, message: impl Display) {
        if self.start.elapsed() >= Self::QUIET {
            self.bar.set_length(total as u64);
            self.bar.set_position(done as u64);
            self.bar.set_message(message.to_string());
        }
    }

    /// Lets `print` write to the terminal without tearing the bar.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    /// An observer of a long call that counts its steps. The bar goes when the last clone is dropped.
    pub fn of_steps(unit: &'static str) -> Watch<Steps> {
        let progress = Self::new(unit);
        Watch::new().with_observer(move |steps: &Steps| progress.show(steps.done, steps.total, ""))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
