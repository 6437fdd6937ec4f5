//! The computers and the coach think on a thread of their own, so that the screen stays alive and they can be stopped.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Instant;

use crate::coach::{Coach, Hint, Review};
use crate::files::printable;
use crate::notation::Record;
use crate::play::{Forfeit, Opponent, Turn};
use crate::threads::lock;
use crate::{Board, MemoryError, Move, Steps, Watch, threads};

/// A hint is for one position, so it can afford more than a review does.
const HINT_NODES: u64 = 5 * Coach::DEFAULT_NODES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Move,
    Hint,
    Review,
}

pub enum ComputerAnswer {
    /// With anything new that the player has to say.
    Move(Result<Move, Forfeit>, Option<String>),
    Hint(Hint),
    Review(Box<Review>),
}

pub struct Computers {
    pub opponents: [Option<Opponent>; 2],
    /// Made at the first need, as its tables take memory.
    pub coach: Option<Coach>,
}

impl Computers {
    fn answer(
        &mut self,
        question: Question,
        record: &Record,
        watch: Watch<Steps>,
    ) -> Result<ComputerAnswer, MemoryError> {
        let position = record.position();
        if question == Question::Move {
            let side = position.side_to_move();
            let opponent = self.opponents[side as usize].as_mut().expect("a computer's turn");
            let said = opponent.notes();
            let answer = opponent.choose_move(&Turn::new(position).with_watch(&watch.unobserved()));
            let note = opponent.notes().into_iter().find(|note| !said.contains(note));
            return Ok(ComputerAnswer::Move(answer, note.map(|note| printable(&format!("{side} {note}")))));
        }
        let coach = self.coach.take().map_or_else(Coach::new, Ok)?;
        let (coach, is_hint) = (self.coach.insert(coach), question == Question::Hint);
        coach.set_watch(watch);
        coach.set_nodes(if is_hint { HINT_NODES } else { Coach::DEFAULT_NODES });
        Ok(if is_hint {
            ComputerAnswer::Hint(coach.hint(position))
        } else {
            ComputerAnswer::Review(coach.review(record).into())
        })
    }
}

/// A question that is being answered. Dropping it stops the work.
pub struct PendingAnswer {
    pub question: Question,
    pub start: Instant,
    pub percent_done: Arc<AtomicUsize>,
    watch: Watch,
    thread: Option<io::Result<JoinHandle<Result<ComputerAnswer, MemoryError>>>>,
}

impl PendingAnswer {
    pub fn new(computers: Arc<Mutex<Computers>>, question: Question, record: Record) -> Self {
        let (watch, percent_done) = (Watch::new(), Arc::new(AtomicUsize::new(0)));
        let percent = Arc::clone(&percent_done);
        let observed =
            watch.with_observer(move |steps: &Steps| percent.store(100 * steps.done / steps.total, Relaxed));
        let work = move || lock(&computers).answer(question, &record, observed);
        Self { question, start: Instant::now(), percent_done, watch, thread: Some(threads::spawn(work)) }
    }

    pub fn is_ready(&self) -> bool {
        self.thread.iter().flatten().all(JoinHandle::is_finished)
    }

    /// Waits for the answer, or says why there is none.
    pub fn wait(mut self) -> Result<ComputerAnswer, String> {
        let failure = |cause: &dyn std::fmt::Display| format!("The engine could not run: {cause}");
        let thread = self.thread.take().expect("only this takes it").map_err(|error| failure(&error))?;
        thread.join().map_err(|_| failure(&"it broke down"))?.map_err(|error| failure(&error))
    }
}

impl Drop for PendingAnswer {
    fn drop(&mut self) {
        self.watch.stop();
        // Nobody wants the answer any more.
        let _ = self.thread.take().map(|thread| thread.map(JoinHandle::join));
    }
}
