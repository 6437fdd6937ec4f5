//! `konane grade`.

use std::path::PathBuf;
use std::time::Duration;

use crate::files::OutputFile;
use crate::notation::{Notation, Report};
use crate::play::{CheckWeights, DEFAULT_DEPTH, FeedbackFiles, Grader, Roster};
use crate::{MAX_DEPTH, Rules, Size, Steps, Watch};

use crate::cli::numbers::{milliseconds, number};
use crate::cli::output::{ForceArg, Progress};
use crate::cli::{Failure, contest, options, output, players};

#[derive(Debug, clap::Args)]
#[command(after_help = "The exit status is 1 if a student has a finding.")]
pub struct Args {
    /// Students' files, notebooks, folders and zips, each also as py:KEYS,PATH. One student gets a full report
    #[arg(value_name = "PATH", required = true)]
    players: Vec<String>,
    /// Write a row of points for each student to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write each student's full report to a file in this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Take the path for one student's, and write the results.json of a Gradescope autograder
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// The points for each check
    #[arg(long, value_name = "CHECK=POINTS,...", default_value_t)]
    weights: CheckWeights,
    /// Fail a file whose only search is plain minimax
    #[arg(long)]
    require_pruning: bool,
    /// How many positions to draw from random games, and how many forced endings of each length
    #[arg(long, value_name = "N", default_value_t = Grader::DEFAULT_POSITIONS, value_parser = |text: &str| number(text, 1..=100_000u32))]
    positions: u32,
    /// The greatest depth to ask at
    #[arg(long, value_name = "D", default_value_t = DEFAULT_DEPTH, value_parser = |text: &str| number(text, 1..=MAX_DEPTH))]
    depth: u32,
    /// The one board to use [default: those of the course]
    #[arg(long, value_name = "N|RxC")]
    size: Option<Size>,
    /// The seed of the positions
    #[arg(long, value_name = "N", default_value_t = Grader::DEFAULT_SEED)]
    seed: u64,
    /// How long a player may take over any answer [default: 10000]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    timeout: Option<Duration>,
    /// How many students are graded at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = options::threads_parser())]
    threads: Option<usize>,
    #[command(flatten)]
    force: ForceArg,
    #[command(flatten)]
    format: output::FormatArg,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let watch = contest::watch_signals()?;
        // The students' temporary files are gone by the time that a signal ends the program.
        let result = self.grade(&watch);
        contest::exit_if_stopped(&watch, "interrupted, so no file was written");
        result
    }

    fn grade(&self, watch: &Watch) -> Result<(), Failure> {
        let (specs, overwrite) = (players::parse_all(&self.players)?, self.force.overwrite());
        let roster = if self.gradescope.is_some() { Roster::of_students(specs) } else { Roster::new(specs) }?;
        if let count @ 2.. = roster.players().len()
            && self.gradescope.is_some()
        {
            return Err(Failure::at(
                "--gradescope",
                format_args!("it is for one student, and there are {count}"),
            ));
        }
        let claim =
            |path: &Option<PathBuf>| path.as_ref().map(|path| OutputFile::claim(path, overwrite)).transpose();
        let (csv, gradescope) = (claim(&self.csv)?, claim(&self.gradescope)?);
        let feedback = self.feedback.as_ref().map(|folder| FeedbackFiles::claim(folder, &roster, overwrite));
        let feedback = feedback.transpose()?;
        players::tell_notes(&roster);

        let progress = Progress::new("students");
        let report = Grader::new()
            .with_positions(self.positions)
            .with_depth(self.depth)
            .with_size(self.size)
            .with_seed(self.seed)
            .with_timeout(self.timeout)
            .with_weights(self.weights)
            .with_required_pruning(self.require_pruning)
            .with_threads(self.threads)
            .with_watch(watch.with_observer(move |steps: &Steps| progress.show(steps.done, steps.total, "")))
            .grade_all(&roster)?;
        if watch.is_stopped() {
            return Ok(());
        }
        // The files come first, as a reader such as `head` may close the output.
        let saved = [
            csv.map(|mut file| file.write(report.to_csv())),
            gradescope.map(|mut file| file.write(report.grades()[0].to_gradescope())),
            feedback.map(|mut files| files.write(&report)),
        ];
        match self.format.json {
            true => output::json(report.report(&Notation::new(Size::STANDARD, Rules::Standard))),
            false => output::line(&report),
        }?;
        saved.into_iter().flatten().collect::<Result<(), _>>()?;
        let has_passed = report.grades().iter().all(|grade| grade.findings().is_empty());
        if has_passed { Ok(()) } else { Err(Failure::Check) }
    }
}
