//! Why a command ended early, and how that reaches the user.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};

use crate::files::{OutputError, printable};
use clap::error::ErrorKind;

/// The end of a command that did not finish.
#[derive(Debug)]
pub enum Failure {
    /// Bad input: one line that names the cause and the place, and exit status 2.
    Input(String),
    /// A check ran and found a fault: one line that names it, and exit status 1.
    Refuted(String),
    /// Standard output cannot be written. A closed pipe is no error, as the reader has what it wanted.
    Output(io::Error),
    /// What was checked did not pass, as the results have said: exit status 1.
    Check,
    /// A limit came before a check was done, as the results have said: exit status 3.
    CutShort,
    /// Help or the version was asked for.
    Help(clap::Error),
}

impl Failure {
    /// Bad input at `place`, such as an option or a file.
    pub fn at(place: impl Display, cause: impl Display) -> Self {
        Self::Input(format!("{place}: {cause}"))
    }

    /// Cuts clap's message down to its first paragraph.
    pub fn from_usage(error: clap::Error) -> Self {
        if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
            return Self::Help(error);
        }
        let message = error.to_string();
        let lines: Vec<_> = message.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
        Self::Input(lines.join(" ").trim_start_matches("error: ").to_owned())
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> u8 {
        match self {
            Self::Input(message) => {
                complain(printable(&message));
                2
            }
            Self::Refuted(message) => {
                // Whole, as it holds the position.
                complain(message);
                1
            }
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            Self::Output(error) => {
                complain(format_args!("standard output: {error}"));
                1
            }
            Self::Check => 1,
            Self::CutShort => 3,
            Self::Help(help) => {
                // There is nowhere left to report that the help could not be printed.
                let _ = help.print();
                if help.use_stderr() { 2 } else { 0 }
            }
        }
    }
}

fn complain(message: impl Display) {
    // There is nowhere left to report that this could not be printed.
    let _ = writeln!(io::stderr(), "error: {message}");
}

/// Where other work is in a file's way, it names the way out.
impl<E: Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        let is_in_way = (&error as &dyn Error).downcast_ref().is_some_and(OutputError::is_other_work);
        Self::Input(format!("{error}{}", if is_in_way { "; --force replaces it" } else { "" }))
    }
}
