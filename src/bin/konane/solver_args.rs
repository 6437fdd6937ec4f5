//! The options of the solver, and how a solve shows its progress and its answer.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use konane::notation::Notation;
use konane::solve::{Solution, Solver};
use konane::{Move, Position, Side};
use serde_json::{Value, json};

use crate::output::{self, Progress};
use crate::{Failure, options};

/// How often a log that is no terminal hears of a long solve.
const NOTE_INTERVAL: Duration = Duration::from_secs(60);

#[derive(Debug, clap::Args)]
pub struct SolverArgs {
    /// Threads to search on [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads_parser())]
    threads: Option<usize>,
    /// The size of the table of proofs [default: to suit the board and the free memory]
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,
    /// Answer "unknown" after this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Answer "unknown" after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// Keep finished sub-proofs in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Search on where moves that cannot be prevented would decide
    #[arg(long)]
    no_safe_moves: bool,
    /// Prove symmetric positions apart
    #[arg(long)]
    no_symmetry: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 90 or 0.5")
}

impl SolverArgs {
    /// Solves `position`, unless a limit comes first or `stop` is set.
    pub fn solve(&self, position: &Position, stop: &AtomicBool) -> Result<Solution, Failure> {
        let mut solver = Solver::new()
            .with_threads(self.threads.unwrap_or_else(options::all_cores))
            .with_node_limit(self.nodes.unwrap_or(u64::MAX))
            .with_time_limit(self.time.unwrap_or(Duration::MAX))
            .with_safe_moves(!self.no_safe_moves)
            .with_symmetry(!self.no_symmetry);
        if let Some(megabytes) = self.hash {
            solver = solver.with_table_mb(megabytes);
        }
        if let Some(path) = &self.checkpoint {
            solver = solver.with_checkpoint(path);
        }
        let (bar, mut next_note) = (Progress::new("first moves ruled out"), NOTE_INTERVAL);
        let is_logged = !std::io::IsTerminal::is_terminal(&std::io::stderr());
        Ok(solver.solve_with(position, |progress| {
            let (moves, open, millions) =
                (progress.moves(), progress.open_moves(), progress.nodes() / 1_000_000);
            bar.show(moves - open, moves, format_args!("({millions} million nodes)"));
            if is_logged && progress.elapsed() >= next_note {
                let seconds = progress.elapsed().as_secs();
                output::note(format_args!(
                    "{seconds} s: {millions} million nodes, {open} of {moves} first moves open"
                ));
                next_note = progress.elapsed() + NOTE_INTERVAL;
            }
            if stop.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?)
    }
}

/// Who wins and how, as `solve` and `merge` print it.
#[derive(Debug)]
pub struct Answer {
    winner: Option<Side>,
    best: Option<String>,
}

impl Answer {
    pub fn new(winner: Option<Side>, best: Option<Move>, notation: &Notation) -> Self {
        Self { winner, best: best.map(|mv| notation.display_move(mv).to_string()) }
    }

    /// Prints the answer: as a JSON object with the fields of `details` if there are any, else in words.
    pub fn print(&self, details: Option<Value>) -> Result<(), Failure> {
        match (details, self.winner, &self.best) {
            (Some(mut object), winner, best) => {
                object["winner"] = json!(winner.map_or("unknown".to_owned(), |side| side.to_string()));
                object["best"] = json!(best);
                output::line(object)
            }
            (None, Some(winner), Some(best)) => output::line(format_args!("{winner} wins with {best}")),
            (None, Some(winner), None) => output::line(format_args!("{winner} wins")),
            (None, None, _) => output::line("unknown"),
        }
    }
}
