//! `--batch`: one position a line in, one JSON object a line out.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Stdout, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use serde::Serialize;

use crate::cli::Failure;
use crate::cli::position_args::PositionArgs;
use crate::files::{Lines, TextError, TextLine, printable};
use crate::notation::serde::object;
use crate::threads;
use crate::threads::lock;

/// No answer is held back for longer.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Debug, clap::Args)]
pub struct BatchArg {
    /// Read one position a line and print one JSON object for each; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "file"])]
    pub batch: Option<PathBuf>,
}

/// Standard output, with answers gathered: writing one takes longer than a small one takes to find.
struct Answers(Mutex<BufWriter<Stdout>>);

impl Answers {
    /// A failure leaves the answers in the buffer, where the next write or the last flush meets it again.
    fn try_flush(&self) {
        let _ = lock(&self.0).flush();
    }
}

/// Input that waits for no more lines until those so far are answered.
struct Questions<'a>(Box<dyn Read>, &'a Answers);

impl Read for Questions<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.try_flush();
        self.0.read(buffer)
    }
}

/// Prints the object of one line, with its number.
pub struct Printer<'a> {
    line: usize,
    answers: &'a Answers,
}

impl Printer<'_> {
    pub fn print(self, object: impl Serialize) -> Result<(), Failure> {
        let mut out = lock(&self.answers.0);
        let written = serde_json::to_writer(&mut *out, &object! { line: self.line, #[flatten] object })
            .map_err(io::Error::from);
        written.and_then(|()| out.write_all(b"\n")).map_err(Failure::Output)
    }
}

/// Has `answer` print the object of each line, or prints one with `error`.
///
/// `answer` gets `options` with the line as `--position`. Blank lines and `#` comments get no object, so each
/// object has the number of its `line`. A bad line fails the command once the rest are answered.
pub fn run(
    path: &Path,
    options: &PositionArgs,
    answer: &mut dyn FnMut(&PositionArgs, Printer) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let is_piped = path == Path::new("-");
    let place = if is_piped { Path::new("standard input") } else { path }.display();
    let source: Box<dyn Read> = match is_piped {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(|error| Failure::at(&place, error))?),
    };
    let answers = &Answers(Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())));
    let outcome = std::thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        let flusher = threads::spawn_scoped(scope, move || {
            while ended.recv_timeout(FLUSH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                answers.try_flush();
            }
        });
        if flusher.is_err() {
            *lock(&answers.0) = BufWriter::with_capacity(0, io::stdout());
        }
        answer_all(Questions(source, answers), &place, options, answer)
    });
    lock(&answers.0).flush().map_err(Failure::Output).and(outcome)
}

fn answer_all(
    questions: Questions<'_>,
    place: &impl std::fmt::Display,
    options: &PositionArgs,
    answer: &mut dyn FnMut(&PositionArgs, Printer) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let answers = questions.1;
    let (mut failures, mut first_failure) = (0, None);
    for TextLine { number, text, .. } in Lines::new(BufReader::new(questions)) {
        let outcome = match text {
            Ok(text) if text.starts_with('#') => continue,
            Ok(text) => answer(&options.with_position(&text), Printer { line: number, answers }),
            Err(error @ TextError::Io(_)) => return Err(Failure::at(place, error)),
            Err(error @ TextError::NotText) if number == 1 => return Err(Failure::at(place, error)),
            Err(error) => Err(error.into()),
        };
        match outcome {
            Err(Failure::Input(message)) => {
                let cause = printable(message.trim_start_matches("--position: "));
                failures += 1;
                first_failure.get_or_insert_with(|| format!("{place}, line {number}: {cause}"));
                Printer { line: number, answers }.print(object! { error: cause })?;
            }
            outcome => outcome?,
        }
    }
    match first_failure {
        Some(first) if failures > 1 => {
            Err(Failure::Input(format!("{first} ({failures} lines failed in all)")))
        }
        Some(first) => Err(Failure::Input(first)),
        None => Ok(()),
    }
}
