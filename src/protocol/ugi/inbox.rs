//! The commands that wait their turn, and those that must not: `stop`, `quit`, and `isready` during a search.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufWriter, Write};
use std::mem;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::go::Go;
use crate::Watch;
use crate::protocol::lines;
use crate::threads::lock;

/// How long searches that have a limit may go on after the end of input, so that a piped script gets its
/// answers, and an engine whose controller has died does not linger.
const GRACE: Duration = Duration::from_secs(2);
/// How much the waiting commands may hold, each counted as its line and [`COMMAND_BYTES`].
const MAX_BYTES: usize = 4 << 20;
const COMMAND_BYTES: usize = 256;

/// A command that waits its turn.
pub(super) enum UgiCommand {
    IsReady,
    Go(Box<Go>),
    Other(String),
    /// Why a line could not be read.
    Unread(String),
}

pub(super) struct Inbox {
    state: Mutex<InboxState>,
    changed: Condvar,
}

struct InboxState {
    /// Under the same lock as the rest, so that answers keep the order in which they were decided.
    output: BufWriter<Box<dyn Write + Send>>,
    /// Each command with its size.
    waiting: VecDeque<(UgiCommand, usize)>,
    bytes: usize,
    /// The stop of the search under way, and whether that has a limit.
    search: Option<(Watch, bool)>,
    /// Whether the last command was dropped for want of room.
    is_dropping: bool,
    has_input_ended: bool,
    is_closed: bool,
}

impl Inbox {
    pub(super) fn new(output: Box<dyn Write + Send>) -> Self {
        let (waiting, bytes, search, is_dropping, has_input_ended, is_closed) = Default::default();
        let output = BufWriter::new(output);
        let state = InboxState { output, waiting, bytes, search, is_dropping, has_input_ended, is_closed };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }

    /// Takes in commands until `quit` or the end of `input`.
    pub(super) fn listen(&self, input: impl BufRead) {
        // What stops the searches asked for since the last `stop`: those with no limit, and those with one.
        let mut stops: [Watch; 2] = Default::default();
        let mut grace = GRACE;
        for line in lines::read(input) {
            let bytes = COMMAND_BYTES + line.as_ref().map_or(0, String::len);
            let text = line.as_deref().unwrap_or_default();
            match Vec::from_iter(text.split_whitespace())[..] {
                ["quit"] => {
                    grace = Duration::ZERO;
                    break;
                }
                ["stop"] => self.stop(&mem::take(&mut stops)),
                ["isready"] => self.push(UgiCommand::IsReady, bytes),
                ["go", ref words @ ..] => {
                    let mut go = Box::new(Go::read(words));
                    go.stop = stops[usize::from(go.is_limited())].clone();
                    self.push(UgiCommand::Go(go), bytes);
                }
                _ => self.push(
                    line.map_or_else(|error| UgiCommand::Unread(error.to_string()), UgiCommand::Other),
                    bytes,
                ),
            }
            if lock(&self.state).is_closed {
                return;
            }
        }
        lock(&self.state).has_input_ended = true;
        self.stop(&stops[..1]);
        drop(self.changed.wait_timeout_while(lock(&self.state), grace, |state| !state.is_closed));
        self.stop(&stops);
    }

    /// The next command, or `None` once there will be no more.
    pub(super) fn next(&self) -> Option<UgiCommand> {
        let mut state = self.wait_while(|state| state.waiting.is_empty() && !state.has_input_ended);
        let command = state.remove(0);
        self.changed.notify_all();
        command
    }

    /// Runs `search`, and meanwhile lets `isready` be answered. For `go infinite` it then waits for `stop`.
    pub(super) fn during<T>(&self, go: &Go, search: impl FnOnce() -> T) -> T {
        let mut state = lock(&self.state);
        state.search = Some((go.stop.clone(), go.is_limited()));
        state.answer_isready();
        drop(state);
        self.changed.notify_all();
        let found = search();
        self.wait_while(|_| go.is_infinite && !go.stop.is_stopped()).search = None;
        found
    }

    pub(super) fn say(&self, text: &str) -> io::Result<()> {
        lock(&self.state).say(text)
    }

    /// Says `text` with the next line that is said, or at a flush, which also reports a failure.
    pub(super) fn hold(&self, text: &str) {
        let _ = lock(&self.state).output.write_all(format!("{text}\n").as_bytes());
    }

    pub(super) fn flush(&self) -> io::Result<()> {
        lock(&self.state).output.flush()
    }

    /// Tells the reader that no more commands will be carried out.
    pub(super) fn close(&self) {
        lock(&self.state).is_closed = true;
        self.changed.notify_all();
    }

    /// Waits for room, unless only a later `stop` could make any. The command is then dropped.
    fn push(&self, command: UgiCommand, bytes: usize) {
        let mut state =
            self.wait_while(|state| state.bytes > MAX_BYTES && !state.awaits_stop() && !state.is_closed);
        if state.bytes <= MAX_BYTES || matches!(command, UgiCommand::IsReady) {
            state.is_dropping &= state.bytes > MAX_BYTES;
            state.bytes += bytes;
            state.waiting.push_back((command, bytes));
            if matches!(state.waiting.back(), Some((UgiCommand::IsReady, _))) {
                state.answer_isready();
            }
            self.changed.notify_all();
        } else if !mem::replace(&mut state.is_dropping, true) {
            // If output has failed, the searcher finds that out too.
            let _ = state
                .say("info string error: too many commands wait for the search; more are ignored until stop");
        }
    }

    fn stop(&self, stops: &[Watch]) {
        let _state = lock(&self.state);
        stops.iter().for_each(Watch::stop);
        self.changed.notify_all();
    }

    fn wait_while(&self, condition: impl FnMut(&mut InboxState) -> bool) -> MutexGuard<'_, InboxState> {
        self.changed.wait_while(lock(&self.state), condition).unwrap_or_else(PoisonError::into_inner)
    }
}

impl InboxState {
    fn say(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(format!("{text}\n").as_bytes())?;
        self.output.flush()
    }

    fn remove(&mut self, index: usize) -> Option<UgiCommand> {
        let (command, bytes) = self.waiting.remove(index)?;
        self.bytes -= bytes;
        Some(command)
    }

    fn is_searching(&self) -> bool {
        self.search.as_ref().is_some_and(|(stop, _)| !stop.is_stopped())
    }

    fn awaits_stop(&self) -> bool {
        self.is_searching() && matches!(self.search, Some((_, false)))
    }

    /// Answers each `isready` that a running search holds up. None passes a waiting command that has an answer of
    /// its own, unless that could never come.
    fn answer_isready(&mut self) {
        let (may_pass, mut index) = (self.awaits_stop(), 0);
        while self.is_searching()
            && let Some((command, _)) = self.waiting.get(index)
        {
            let has_answer =
                !matches!(command, UgiCommand::Other(line) if line != "ugi" && !line.starts_with("query"));
            if matches!(command, UgiCommand::IsReady) {
                self.remove(index);
                // If output has failed, the searcher finds that out too.
                let _ = self.say("readyok");
            } else if may_pass || !has_answer {
                index += 1;
            } else {
                break;
            }
        }
    }
}
