//! Computers think on a thread of their own, so that the screen stays alive and they can be stopped.

use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use konane::play::{Player, PlayerError, Turn};
use konane::{Board, Move, Position};

/// As much as a main thread has, which the deepest search fits in.
const STACK_BYTES: usize = 8 << 20;

pub struct Computer {
    state: Arc<Mutex<State>>,
}

struct State {
    player: Box<dyn Player>,
    is_in_game: bool,
}

impl State {
    fn choose(&mut self, turn: &Turn<'_>) -> Result<Move, PlayerError> {
        if !self.is_in_game {
            self.player.start_game(turn.position().side_to_move(), turn.position())?;
            self.is_in_game = true;
        }
        self.player.choose_move(turn)?.ok_or_else(|| PlayerError::Failed("gave no move".to_owned()))
    }
}

impl Computer {
    pub fn new(player: Box<dyn Player>) -> Self {
        Self { state: Arc::new(Mutex::new(State { player, is_in_game: false })) }
    }

    /// Starts to choose a move in `position`.
    pub fn think(&self, position: &Position) -> Thought {
        let stop = Arc::new(AtomicBool::new(false));
        let (state, position, flag) = (Arc::clone(&self.state), position.clone(), Arc::clone(&stop));
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            state
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .choose(&Turn::new(&position).with_stop(&flag))
        });
        Thought { thread: thread.ok(), stop, start: Instant::now() }
    }

    /// Ends the player's game, so that its next turn starts a new one. A player that follows the game move
    /// by move needs that after an undo. Any [`Thought`] of its must be dropped first.
    pub fn forget_game(&self) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if mem::take(&mut state.is_in_game) {
            state.player.end_game();
        }
    }
}

impl Drop for Computer {
    fn drop(&mut self) {
        self.forget_game();
    }
}

/// A move that is being chosen. Dropping it stops the player.
pub struct Thought {
    thread: Option<JoinHandle<Result<Move, PlayerError>>>,
    stop: Arc<AtomicBool>,
    start: Instant,
}

impl Thought {
    pub fn is_ready(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Waits for the move.
    pub fn finish(mut self) -> Result<Move, PlayerError> {
        let failed = |cause: &str| PlayerError::Failed(cause.to_owned());
        let thread = self.thread.take().ok_or_else(|| failed("could not get a thread"))?;
        thread.join().map_err(|_| failed("crashed"))?
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // Nobody wants the answer any more.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
