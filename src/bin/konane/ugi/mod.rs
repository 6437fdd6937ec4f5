//! The engine's side of the Universal Game Interface.
//!
//! One thread reads, and another carries the commands out in order. The reader itself deals with what must
//! not wait for a search: `stop`, `quit`, and `isready` while one is under way.

mod command;
mod session;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, Thread};
use std::time::Duration;

use crate::players::protocol_engine;
use crate::{Failure, lines, output};
use command::Command;
use session::Session;

/// How long searches that have a limit may go on after the end of input, so that a piped script gets its
/// answers, and an engine whose controller has died does not linger.
const GRACE: Duration = Duration::from_secs(2);

/// What the two threads share about one `go`.
#[derive(Debug, Default)]
struct Signals {
    stop: AtomicBool,
    is_done: AtomicBool,
}

/// Serves standard input until `quit` or its end. `hash_mb` and `threads` are the options' first values.
pub fn serve(hash_mb: usize, threads: usize) -> Result<(), Failure> {
    let mut session = Session::new(protocol_engine(hash_mb, threads)?, hash_mb, threads);
    let (sender, commands) = mpsc::channel();
    let searcher = thread::current();
    thread::spawn(move || listen(sender, &searcher));
    commands.iter().try_for_each(|command| session.obey(command))
}

fn listen(commands: Sender<Result<Command, String>>, searcher: &Thread) {
    // The searches that have not answered yet, and whether each has a limit.
    let mut pending: Vec<(Arc<Signals>, bool)> = Vec::new();
    let stop = |pending: &[(Arc<Signals>, bool)], spares_limited: bool| {
        for (signals, _) in pending.iter().filter(|(_, is_limited)| !(spares_limited && *is_limited)) {
            signals.stop.store(true, Ordering::Relaxed);
        }
        searcher.unpark();
    };
    for line in lines::read(io::stdin().lock()) {
        pending.retain(|(signals, _)| !signals.is_done.load(Ordering::Acquire));
        let command = line.map_err(|error| format!("ignored {error}")).and_then(|line| line.parse());
        match &command {
            Ok(Command::Quit) => return stop(&pending, false),
            Ok(Command::Stop) => stop(&pending, false),
            Ok(Command::Go(go)) => pending.push((Arc::clone(&go.signals), go.is_limited())),
            Ok(Command::IsReady) if !pending.is_empty() => {
                // If output has failed, the searcher finds that out too.
                let _ = output::line("readyok");
                continue;
            }
            _ => {}
        }
        if commands.send(command).is_err() {
            return;
        }
    }
    drop(commands);
    stop(&pending, true);
    thread::sleep(GRACE);
    stop(&pending, false);
}
