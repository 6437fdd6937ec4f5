//! The cursor, the selection and the rest of what the keys change.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

use crate::cli::game::background::{ComputerAnswer, PendingAnswer, Question};
use crate::cli::game::message::Message;
use crate::cli::game::session::PlaySession;
use crate::coach::{Hint, Review};
use crate::play::Game;
use crate::{Board, IllegalReason, Move, Square};

/// How computers, and the moves of a replay, take their turns.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Whether they go without waiting for Space.
    pub is_automatic: bool,
    /// How long each position is shown before they do.
    pub delay: Duration,
}

/// What fills the screen in place of the board, until the next key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Help,
    Review,
}

pub struct ScreenState<'a> {
    pub session: &'a mut PlaySession,
    pub pace: Pace,
    pub cursor: Square,
    pub selected: Option<Square>,
    pub hint: Option<Hint>,
    pub message: Option<Message>,
    pub overlay: Option<Overlay>,
    pub pending: Option<PendingAnswer>,
    /// Where Space was pressed while a computer thought, so that quick fingers lose nothing.
    typed_ahead: VecDeque<Square>,
    changed_at: Instant,
}

impl<'a> ScreenState<'a> {
    pub fn new(session: &'a mut PlaySession, pace: Pace, message: Option<Message>) -> Self {
        Self {
            cursor: session.game.position().size().square_at(0, 0).expect("a board has a square"),
            session,
            pace,
            selected: None,
            hint: None,
            message,
            overlay: None,
            pending: None,
            typed_ahead: VecDeque::new(),
            changed_at: Instant::now(),
        }
    }

    /// The move to mark: the hint, or in a review the one that was better than the last.
    pub fn advised_move(&self) -> Option<Move> {
        let rated = self.reviewed_move().map(|(review, index)| &review.moves()[index]);
        let better = rated.filter(|rated| rated.verdict().is_error()).map(|rated| rated.best_move());
        self.hint.as_ref().map_or(better, Hint::best_move)
    }

    /// In a review, the index of the move that was just played.
    pub fn reviewed_move(&self) -> Option<(&Review, usize)> {
        self.session.review().zip(self.session.game.record().moves().len().checked_sub(1))
    }

    /// The squares on which Space would do something: the selected stone's landings, or the movable stones.
    pub fn choices(&self) -> Vec<Square> {
        let game = &self.session.game;
        let moves = game.position().legal_moves().into_iter().filter(|_| game.awaits_human());
        let mut squares: Vec<_> = match self.selected {
            Some(stone) => moves.filter(|mv| mv.from() == stone).map(Move::to).collect(),
            None => moves.map(Move::from).collect(),
        };
        squares.sort_unstable();
        squares.dedup();
        squares
    }

    /// How long to wait for a key before [`advance`](Self::advance) has work again. `None` is for ever.
    pub fn patience(&self) -> Option<Duration> {
        match &self.pending {
            // Quick answers show at once, and a long think is not disturbed by drawing.
            Some(pending) => {
                Some(pending.start.elapsed().clamp(Duration::from_millis(1), Duration::from_millis(50)))
            }
            None if !self.typed_ahead.is_empty() => Some(Duration::ZERO),
            None => self.automatic_wait(),
        }
    }

    fn automatic_wait(&self) -> Option<Duration> {
        let is_due = self.pace.is_automatic && self.awaits_computer();
        is_due.then(|| self.pace.delay.saturating_sub(self.changed_at.elapsed()))
    }

    /// Does what needs no key: takes an answer that is ready, starts the next turn, and saves.
    pub fn advance(&mut self) {
        if let Some(ready) = self.pending.take_if(|pending| pending.is_ready()) {
            self.accept(ready.wait());
        } else if self.pending.is_none() {
            let is_due = self.automatic_wait() == Some(Duration::ZERO);
            if let Some(square) = self.typed_ahead.pop_front().or(is_due.then_some(self.cursor)) {
                self.choose(square);
            }
        }
        if let Err(error) = self.session.keep_file_current() {
            self.message = Some(Message::unsaved(error));
        }
    }

    fn accept(&mut self, answer: Result<ComputerAnswer, String>) {
        match answer {
            Ok(ComputerAnswer::Move(answer, note)) => {
                self.session.play_answer(answer);
                self.note_change();
                self.message = note.map(|note| Message::new("", note));
            }
            Ok(ComputerAnswer::Hint(hint)) => self.hint = Some(hint),
            Ok(ComputerAnswer::Review(review)) => {
                self.session.open_review(*review);
                self.note_change();
                (self.overlay, self.pace.is_automatic) = (Some(Overlay::Review), false);
            }
            Err(cause) => {
                (self.message, self.pace.is_automatic) = (Some(Message::new("no engine", cause)), false)
            }
        }
    }

    /// Obeys `key`, whose letter is in lower case. Any key closes an overlay.
    pub fn obey(&mut self, key: KeyCode) {
        use KeyCode::{BackTab, Backspace, Char, Down, End, Enter, Esc, Home, Left, Right, Tab, Up};

        self.message = None;
        let (is_replay, is_review) = (self.session.is_replay(), self.session.review().is_some());
        let is_moving = self.pending.as_ref().is_some_and(|pending| pending.question == Question::Move);
        match key {
            _ if self.overlay.take().is_some() => {}
            Left if is_replay => self.obey(Char('u')),
            Right if is_replay => self.obey(Char('r')),
            Up | Down => self.move_cursor(0, if key == Up { 1 } else { -1 }),
            Left | Right => self.move_cursor(if key == Right { 1 } else { -1 }, 0),
            Tab | BackTab if is_review => self.go_to_error(key == Tab),
            Tab | BackTab => self.cycle(key == Tab),
            Enter | Char(' ') if is_moving || !self.typed_ahead.is_empty() => {
                self.typed_ahead.push_back(self.cursor)
            }
            Enter | Char(' ') => self.choose(self.cursor),
            Esc => {
                self.session.close_review();
                self.interrupt();
            }
            Char('v') if is_review => self.overlay = Some(Overlay::Review),
            Char('v') if self.session.whole_record().moves().is_empty() => {
                self.message = Some(Message::new("no moves", "There is no move to review"));
            }
            Char('h' | 'v') if self.pending.is_some() => {}
            Char('v') => self.pending = Some(self.session.ask(Question::Review)),
            Char('h') if !self.session.game.is_over() => {
                self.pending = Some(self.session.ask(Question::Hint))
            }
            Char('u') | Backspace => self.travel("back", Game::undo_turn),
            Char('r') => self.travel("forward", Game::redo_turn),
            Home => self.travel("back", |game| game.go_to(0)),
            End => self.travel("forward", |game| game.go_to(usize::MAX)),
            Char('a') => {
                self.pace.is_automatic = !self.pace.is_automatic;
                let now = if self.pace.is_automatic { "on" } else { "off" };
                self.message = Some(Message::new(format!("auto {now}"), format!("Automatic play is {now}")));
            }
            Char('s') => {
                let saved = self.session.save(None, self.session.overwrite);
                self.message = Some(saved.unwrap_or_else(Message::unsaved));
            }
            Char('?') => self.overlay = Some(Overlay::Help),
            _ => {}
        }
    }

    fn awaits_computer(&self) -> bool {
        !self.session.game.is_over() && !self.session.game.awaits_human()
    }

    fn move_cursor(&mut self, right: isize, up: isize) {
        let place =
            self.cursor.file().checked_add_signed(right).zip(self.cursor.rank().checked_add_signed(up));
        let (square, size) =
            (place.and_then(|(file, rank)| Square::new(file, rank)), self.session.game.position().size());
        self.cursor = square.filter(|&square| size.contains(square)).unwrap_or(self.cursor);
    }

    fn cycle(&mut self, forwards: bool) {
        let choices = self.choices();
        let next = if forwards {
            choices.iter().find(|&&square| square > self.cursor).or(choices.first())
        } else {
            choices.iter().rfind(|&&square| square < self.cursor).or(choices.last())
        };
        self.cursor = next.copied().unwrap_or(self.cursor);
    }

    /// What Space does, with the cursor on `square`.
    fn choose(&mut self, square: Square) {
        if self.session.is_replay() {
            self.pace.is_automatic &= self.session.game.redo();
            self.note_change();
        } else if self.session.game.awaits_human() {
            self.message = self.choose_for_human(square).err();
        } else if self.awaits_computer() {
            // A hint that is under way holds the computers until it is stopped.
            self.pending = None;
            self.pending = Some(self.session.ask(Question::Move));
        }
    }

    fn choose_for_human(&mut self, square: Square) -> Result<(), Message> {
        let (position, notation) = (self.session.game.position(), self.session.notation);
        let (side, refusal) = (position.side_to_move(), |reason| Message::refusal(reason, notation));
        let mv = match (position.stone_at(square), self.selected) {
            _ if position.is_opening() => Move::removal(square),
            _ if position.movable_stones(side).contains(square) => {
                self.selected = (self.selected != Some(square)).then_some(square);
                return Ok(());
            }
            (_, Some(stone)) => Move::jump(stone, square).ok_or_else(|| {
                Message::new("not a jump", "A jump goes in a straight line, two squares a hop")
            })?,
            (None, None) => Err(refusal(IllegalReason::NoStone(square)))?,
            (Some(owner), None) if owner != side => Err(refusal(IllegalReason::OpponentsStone(square)))?,
            (Some(_), None) => {
                Err(Message::new("cannot jump", format!("{} has no jump", notation.display_square(square))))?
            }
        };
        self.session.game.play(mv).map_err(|error| refusal(error.reason()))?;
        self.note_change();
        Ok(())
    }

    /// In a review, goes to the position after the next or the previous error.
    fn go_to_error(&mut self, forwards: bool) {
        let Some(review) = self.session.review() else { return };
        let here = self.session.game.record().moves().len();
        let mut errors =
            (1..=review.moves().len()).filter(|ply| review.moves()[ply - 1].verdict().is_error());
        match if forwards { errors.find(|&ply| ply > here) } else { errors.rfind(|&ply| ply < here) } {
            Some(ply) => self.travel("", |game| game.go_to(ply)),
            None => self.message = Some(Message::new("no more", "There is no further error")),
        }
    }

    /// Moves through the game's history by `steps`, which says whether there was anywhere to go.
    fn travel(&mut self, direction: &str, steps: impl FnOnce(&mut Game) -> bool) {
        let has_moved = steps(&mut self.session.game);
        self.interrupt();
        self.message =
            (!has_moved).then(|| Message::new("no more", format!("There is no move to go {direction} to")));
    }

    /// Stops the computers, which would at once replace what the user wants to see.
    fn interrupt(&mut self) {
        self.note_change();
        self.typed_ahead.clear();
        self.pace.is_automatic &= self.session.game.awaits_human();
    }

    /// Drops all that belonged to the position before.
    fn note_change(&mut self) {
        (self.selected, self.hint, self.message, self.pending) = (None, None, None, None);
        self.changed_at = Instant::now();
    }
}
