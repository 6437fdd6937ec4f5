//! `konane perft`.

use std::time::Instant;

use crate::{CpuTier, Perft};
use serde_json::json;

use crate::cli::output::{self, Progress};
use crate::cli::position_args::PositionArgs;
use crate::cli::{Failure, options};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The length of the lines in plies, removals included
    #[arg(allow_negative_numbers = true)]
    depth: u32,
    /// Threads to count on [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads_parser())]
    threads: Option<usize>,
    /// Remember subtrees in a table of this size [default: no table]
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,
    /// Keep symmetric positions apart in the table
    #[arg(long)]
    no_symmetry: bool,
    /// Give the count after each first move too
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    format: output::FormatArg,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let position = self.position.position()?;
        let threads = self.threads.unwrap_or_else(crate::all_cores);
        if self.no_symmetry && self.hash.unwrap_or(0) == 0 {
            output::ignored("--no-symmetry", "there is no table without --hash");
        }
        let perft = Perft::new()
            .with_threads(threads)
            .with_table_mb(self.hash.unwrap_or(0))
            .with_symmetry(!self.no_symmetry);
        let start = Instant::now();
        let report = perft.with_watch(Progress::of_steps("subtrees")).run(&position, self.depth)?;
        let (leaves, seconds, cpu) = (report.leaves(), start.elapsed().as_secs_f64(), CpuTier::current());

        let notation = self.position.notation(&position);
        let divide =
            report.divide().iter().map(|&(mv, leaves)| (notation.display_move(mv).to_string(), leaves));
        if self.format.json {
            let mut object =
                json!({ "leaves": leaves, "seconds": seconds, "threads": threads, "cpu": cpu.to_string() });
            if self.divide {
                object["divide"] =
                    divide.map(|(mv, leaves)| json!({ "move": mv, "leaves": leaves })).collect();
            }
            return output::line(object);
        }
        for (mv, leaves) in divide.filter(|_| self.divide) {
            output::line(format_args!("{mv}: {leaves}"))?;
        }
        output::line(leaves)?;
        let millions = leaves as f64 / seconds / 1e6;
        output::note(format_args!(
            "{seconds:.3} s, {millions:.0} million leaves a second ({cpu}, threads: {threads})"
        ));
        Ok(())
    }
}
