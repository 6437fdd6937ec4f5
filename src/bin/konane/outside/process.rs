//! A running program that may hang, crash, flood its output or start others.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use konane::play::{PlayerError, Turn};

use crate::lines::{self, TooLong, printable};

/// How soon a wait notices that its turn was stopped. An answer ends the wait at once.
const POLL: Duration = Duration::from_millis(5);
/// How long a program has to finish once its input is closed.
const GRACE: Duration = Duration::from_millis(200);

/// A command line, split as a POSIX shell would split it, but with nothing expanded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    path: String,
    arguments: Vec<String>,
}

impl Program {
    pub fn parse(line: &str) -> Result<Self, String> {
        let mut words = shlex::split(line).ok_or("the command has an unclosed quote")?.into_iter();
        let path = words.next().ok_or("expected a command to run")?;
        Ok(Self { path, arguments: words.collect() })
    }

    /// Tells a mistyped name, which is the user's fault, from a crash, which is the player's.
    pub fn check(&self) -> Result<(), String> {
        let is_program = |path: &Path| {
            path.is_file() || path.with_extension(env::consts::EXE_EXTENSION).is_file() && cfg!(windows)
        };
        let is_found = if self.path.contains(std::path::is_separator) {
            is_program(Path::new(&self.path))
        } else {
            env::split_paths(&env::var_os("PATH").unwrap_or_default())
                .any(|folder| is_program(&folder.join(&self.path)))
        };
        let advice =
            if Path::new(&self.path).is_file() { format!("; try ./{}", self.path) } else { String::new() };
        is_found.then_some(()).ok_or_else(|| format!("there is no program {:?}{advice}", self.path))
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments);
        command
    }
}

/// How long to wait for a program.
pub(super) struct Patience<'a> {
    start: Instant,
    limit: Duration,
    turn: Option<&'a Turn<'a>>,
}

impl<'a> Patience<'a> {
    /// Waits for `limit` from now, and no longer than `turn` lasts.
    pub(super) fn new(limit: Duration, turn: Option<&'a Turn<'a>>) -> Self {
        Self { start: Instant::now(), limit, turn }
    }

    fn check(&self, awaited: &str) -> Result<(), PlayerError> {
        if self.turn.is_some_and(Turn::should_stop) {
            Err(PlayerError::Stopped)
        } else if self.start.elapsed() > self.limit {
            Err(PlayerError::Failed(format!("sent no {awaited} within {} ms", self.limit.as_millis())))
        } else {
            Ok(())
        }
    }
}

/// Dropping this ends the program and, on Unix, all that it started.
pub(super) struct Process {
    child: Child,
    input: Option<ChildStdin>,
    output: Receiver<Result<String, TooLong>>,
    /// The last line of its standard error, sent once that is closed.
    last_words: Receiver<String>,
    status: Option<io::Result<ExitStatus>>,
}

impl Process {
    pub(super) fn start(mut command: Command) -> Result<Self, PlayerError> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child =
            spawned.map_err(|error| PlayerError::Failed(format!("could not be started: {error}")))?;
        let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        // Bounded, so that a flood blocks the program instead of filling memory.
        let (sender, output) = mpsc::sync_channel(64);
        thread::spawn(move || lines::read(BufReader::new(stdout)).try_for_each(|line| sender.send(line)));
        let (sender, last_words) = mpsc::channel();
        thread::spawn(move || {
            lines::read(BufReader::new(stderr)).flatten().last().map(|line| sender.send(line))
        });
        Ok(Self { input: child.stdin.take(), child, output, last_words, status: None })
    }

    /// Sends `text` and a newline. If the program has gone, the next [`receive`](Self::receive) tells how.
    pub(super) fn send(&mut self, text: &str) {
        if let Some(input) = &mut self.input {
            let _ = input.write_all(format!("{text}\n").as_bytes());
        }
    }

    /// The next line that is not blank. `awaited` names what is wanted, for the error.
    pub(super) fn receive(&mut self, awaited: &str, patience: &Patience<'_>) -> Result<String, PlayerError> {
        loop {
            patience.check(awaited)?;
            match self.output.recv_timeout(POLL) {
                Ok(line) => return line.map_err(|error| PlayerError::Failed(format!("sent {error}"))),
                // What a dead program started may hold its output open.
                Err(RecvTimeoutError::Timeout) if matches!(self.child.try_wait(), Ok(Some(_))) => {
                    self.end();
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.obituary(awaited)),
            }
        }
    }

    fn obituary(&mut self, awaited: &str) -> PlayerError {
        let status = match self.end() {
            Ok(status) => status.to_string(),
            Err(error) => error.to_string(),
        };
        let words = self.last_words.recv_timeout(GRACE).map(|words| format!(": {words}")).unwrap_or_default();
        PlayerError::Failed(printable(&format!("ended with no {awaited} ({status}){words}")))
    }

    fn end(&mut self) -> &io::Result<ExitStatus> {
        self.status.get_or_insert_with(|| {
            // This runs once, before the child is reaped or right after, so the number is still its group's.
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&self.child),
                rustix::process::Signal::KILL,
            );
            let _ = self.child.kill();
            self.child.wait()
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        let start = Instant::now();
        while GRACE.checked_sub(start.elapsed()).is_some_and(|left| self.output.recv_timeout(left).is_ok()) {}
        self.end();
    }
}
