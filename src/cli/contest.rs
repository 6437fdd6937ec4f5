//! What `tournament` and `match` share: their options, their progress and how they end.

use std::fmt::Display;
use std::path::PathBuf;
use std::process;
use std::sync::Arc;
use std::time::Duration;

use crate::notation::{Notation, Report};
use crate::play::{Contest, ContestError, ContestEvent, Openings, PlayerDefaults, Score};
use crate::{MAX_DEPTH, Position, Watch};

use crate::cli::numbers::{milliseconds, number};
use crate::cli::output::{ForceArg, Progress};
use crate::cli::{Failure, options, output};

#[derive(Debug, clap::Args)]
pub struct ContestArgs {
    /// The depth of each player that has no limit of its own
    #[arg(long, value_name = "D", allow_negative_numbers = true, value_parser = |text: &str| number(text, 1..=MAX_DEPTH))]
    depth: Option<u32>,
    /// The time for a move, for each of E, U and ugi that has no limit of its own
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = milliseconds)]
    movetime: Option<Duration>,
    /// The nodes or playouts for a move, likewise
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = |text: &str| number(text, 1..=u64::MAX))]
    nodes: Option<u64>,
    /// How long an outside program may take over any answer before it forfeits
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = milliseconds)]
    timeout: Option<Duration>,
    /// The seed of all that is random
    #[arg(long, value_name = "N", default_value_t = Openings::DEFAULT_SEED)]
    seed: u64,
    /// How many games run at once [default: as many as the cores have room for; in a tournament with ugi or agent, 1]
    #[arg(long, visible_alias = "concurrency", value_name = "N", value_parser = options::threads_parser())]
    threads: Option<usize>,
    /// Save each game's record in this folder, from which a tournament also resumes
    #[arg(long, value_name = "FOLDER")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub force: ForceArg,
    #[command(flatten)]
    format: output::FormatArg,
}

impl ContestArgs {
    /// `contest` with these options, and the watch that a signal stops. `brief` words a score for the progress bar.
    pub fn apply<F>(
        &self,
        contest: Contest<F>,
        start: Position,
        opening_plies: u32,
        brief: impl Fn(&Score) -> String + Send + 'static,
    ) -> Result<(Contest<F>, Watch), Failure> {
        let limits = PlayerDefaults::new().with_depth(self.depth).with_nodes(self.nodes);
        let (watch, progress) = (watch_signals()?, Progress::new("games"));
        let observed = watch.with_observer(move |event: &ContestEvent| match event {
            ContestEvent::Warning(text) => progress.above(|| output::note(format_args!("warning: {text}"))),
            ContestEvent::UnusedOption { option, why } => output::ignored(&format!("--{option}"), why),
            ContestEvent::Started(steps) => {
                if steps.done > 0 {
                    output::note(format_args!(
                        "resuming with {} of {} games played",
                        steps.done, steps.total
                    ));
                }
                progress.start_at(steps.done, steps.total);
            }
            ContestEvent::Played { steps, score, .. } => {
                progress.show(steps.done, steps.total, score.as_ref().map(&brief).unwrap_or_default());
            }
        });
        let contest = contest
            .with_openings(Openings::new(start).with_plies(opening_plies).with_seed(self.seed))
            .with_defaults(limits.with_move_time(self.movetime).with_timeout(self.timeout))
            .with_threads(self.threads)
            .with_folder(self.save.clone())
            .with_overwrite(self.force.overwrite())
            .with_watch(observed);
        Ok((contest, watch))
    }

    pub fn print(&self, report: &(impl Report + Display), notation: &Notation) -> Result<(), Failure> {
        if self.format.json { output::json(report.report(notation)) } else { output::line(report) }
    }
}

/// Outside programs are in process groups of their own, so only a clean end here ends them. A second signal ends
/// this program at once.
pub fn watch_signals() -> Result<Watch, Failure> {
    let flag = Arc::default();
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&flag))?;
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&flag))?;
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag.into())
}

/// Ends a command whose results are printed. After a signal it exits, with `advice`.
pub fn end(watch: &Watch, error: Option<ContestError>, games: u64, advice: &str) -> Result<(), Failure> {
    if let Some(ContestError::Output(error)) = error {
        return Err(error.into());
    }
    exit_if_stopped(watch, format_args!("interrupted after {games} games{advice}"));
    Ok(error.map_or(Ok(()), Err)?)
}

/// After a signal, says `note` and exits.
pub fn exit_if_stopped(watch: &Watch, note: impl Display) {
    const INTERRUPTED: i32 = 130;
    if watch.is_stopped() {
        output::note(note);
        process::exit(INTERRUPTED);
    }
}
