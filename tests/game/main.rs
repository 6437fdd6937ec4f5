//! The `konane` program reading files and playing games.

mod coach;
mod core_commands;
mod files;
mod lines;
mod pomona;
mod puzzles;
mod review;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod terminal;
mod verdicts;

use std::io::Write;
use std::process::{Command, Stdio};

const KONANE: &str = env!("CARGO_BIN_EXE_konane");

struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

/// Runs the program in `tests/data`, with `input` on standard input.
fn konane(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(KONANE);
    command.args(arguments).current_dir(data(""));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The program may have heard enough before the end.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn data(name: &str) -> String {
    format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The position after the Pomona assignment's ten plies.
fn expected_position() -> String {
    std::fs::read_to_string(data("boards/expected.txt")).unwrap().trim().to_owned()
}

impl Run {
    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        assert_eq!((self.status, self.err.lines().count()), (Some(2), 1), "{}", self.err);
        assert!(self.err.contains(cause), "{}", self.err);
    }
}
