//! The game on a full screen. `state` obeys the keys, `view` draws it, and `terminal` owns the screen.

mod board;
mod canvas;
mod geometry;
mod panel;
mod state;
mod terminal;
mod theme;
mod view;

use std::io;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
pub use state::Pace;
use state::ScreenState;
use terminal::Screen;
use theme::Theme;

use super::lines;
use super::message::Message;
use super::session::PlaySession;
use crate::cli::Failure;

/// Runs the game until the user quits, and leaves its last board on the ordinary screen.
pub fn play(session: &mut PlaySession, pace: Pace, notice: Option<String>) -> Result<(), Failure> {
    let message = notice.map(|notice| Message::new("using H R", notice));
    run(ScreenState::new(session, pace, message)).map_err(|error| Failure::at("the terminal", error))?;
    session.close_review();
    lines::print_board(session)?;
    session.keep_file_current().map_err(Failure::from)
}

fn run(mut state: ScreenState<'_>) -> io::Result<()> {
    let (mut screen, theme) = (Screen::open()?, Theme::from_environment());
    loop {
        state.advance();
        screen.draw(|canvas| view::draw(canvas, &state, &theme))?;
        if !state.patience().map_or(Ok(true), event::poll)? {
            continue;
        }
        // Any other event, such as a resize, needs only the next drawing.
        if let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
        {
            let code =
                key.code.as_char().map_or(key.code, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
            match (code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                (KeyCode::Char('c' | 'd'), true) | (KeyCode::Char('q'), false) => return Ok(()),
                (_, has_control) => state.obey(if has_control { KeyCode::Null } else { code }),
            }
        }
    }
}
