//! `konane train`.

use std::path::PathBuf;

use crate::eval::Training;
use crate::files::OutputFile;

use crate::cli::output::{ForceArg, Progress};
use crate::cli::{Failure, options, output};

/// How many models [`Training`] makes.
const MODELS: usize = 2;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Where the weights go
    file: PathBuf,
    /// The seed of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Scales the number of games; 1 is as many as for the shipped weights
    #[arg(long, default_value_t = 1.0, value_parser = effort)]
    effort: f64,
    /// Threads to train on, of which two are used [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads_parser())]
    threads: Option<usize>,
    #[command(flatten)]
    force: ForceArg,
}

fn effort(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|effort| (0.0..=1000.0).contains(effort))
        .ok_or("expected a number from 0 to 1000")
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        // A weights file does not say how it was made, so none can be known to be the same work.
        let mut file = OutputFile::claim(&self.file, self.force.overwrite())?;
        if self.threads > Some(MODELS) {
            output::ignored(&format!("--threads above {MODELS}"), "each model trains on one thread");
        }
        let training = Training::new(self.seed)
            .with_effort(self.effort)
            .with_threads(self.threads.unwrap_or_else(crate::all_cores));
        let weights = training.with_watch(Progress::of_steps("positions")).run().expect("nothing stops it");
        file.write(weights.to_bytes()).map_err(Failure::from)
    }
}
