//! `konane train`.

use std::path::PathBuf;

use konane::eval::Training;

use crate::output::Progress;
use crate::{Failure, options};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Where the weights go
    file: PathBuf,
    /// The seed of the games
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Scales the number of games; 1 gives the shipped weights
    #[arg(long, default_value_t = 1.0, value_parser = effort)]
    effort: f64,
    /// Threads to train on, of which four are used [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads_parser())]
    threads: Option<usize>,
}

fn effort(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|effort| (0.0..=1000.0).contains(effort))
        .ok_or("expected a number from 0 to 1000")
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        // A mistyped path should not cost the whole training.
        let folder = self.file.parent().filter(|folder| !folder.as_os_str().is_empty());
        if self.file.is_dir() || folder.is_some_and(|folder| !folder.is_dir()) {
            return Err(Failure::at(self.file.display(), "not a file in a folder that exists"));
        }
        let training = Training::new(self.seed)
            .with_effort(self.effort)
            .with_threads(self.threads.unwrap_or_else(options::all_cores));
        let progress = Progress::new("positions");
        let weights = training.run_with(progress.watcher()).expect("the bar never breaks");
        weights.save(&self.file).map_err(|error| Failure::at(self.file.display(), error))
    }
}
