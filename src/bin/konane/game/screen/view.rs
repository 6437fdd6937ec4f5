//! The whole screen, and the words under the board.

use konane::Board;
use ratatui::Frame;
use ratatui::layout::{Alignment, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::geometry::Geometry;
use super::state::{State, Thinking};
use super::theme::Theme;
use super::{board, keys, panel};
use crate::game::message::Message;

pub fn draw(frame: &mut Frame<'_>, state: &State<'_>, theme: &Theme) {
    if state.shows_help {
        return draw_help(frame, theme);
    }
    let geometry = Geometry::new(frame.area(), state.table.position().size());
    board::draw(frame, geometry.board, geometry.scale, state, theme);
    let (mut area, text) = (geometry.footer, footer(geometry.footer, state, theme));
    let mut alignment = Alignment::Center;
    if let Some(panel) = geometry.panel {
        panel::draw(frame, panel, state.table, theme);
        // The words start under the board, or further left if they are long.
        area.x = geometry.board.x.min(usize::from(area.width).saturating_sub(text.width()) as u16);
        area.width -= area.x;
        alignment = Alignment::Left;
    }
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }).alignment(alignment), area);
}

fn footer(area: Rect, state: &State<'_>, theme: &Theme) -> Text<'static> {
    let width = usize::from(area.width);
    let fitting = |message: Message, lines: usize| {
        // Wrapping at words wastes some of every line.
        let room = width + lines.saturating_sub(1) * width / 2;
        if message.long.chars().count() <= room { message.long } else { message.short }
    };
    let (message, style) = match &state.message {
        Some(message) => (message.clone(), theme.alert),
        None => (prompt(state), Style::new()),
    };
    Text::from(vec![
        Line::styled(fitting(status(state, width), 1), Style::new().bold()),
        Line::styled(fitting(message, usize::from(area.height).saturating_sub(1)), style),
    ])
}

fn status(state: &State<'_>, width: usize) -> Message {
    let (table, side) = (&state.table, state.table.position().side_to_move());
    if let Some(Thinking::Move(thought)) = &state.thinking {
        let seconds = thought.elapsed().as_secs_f64();
        return Message::new(format!("{side} thinks"), format!("{side} is thinking, {seconds:.1} s"));
    }
    let status = table.status();
    let long = match (table.record().forfeit(), table.last_move()) {
        (Some((loser, reason)), _) => format!("{status}: {loser} forfeits: {reason}"),
        _ if table.is_over() => format!("{status}: {side} has no move"),
        (_, Some(last_move)) => format!("{status} (last: {last_move})"),
        _ => status.clone(),
    };
    // A result may take both lines, but a turn leaves one for the message.
    let short = if status.len() > width && !table.is_over() { format!("{side}'s go") } else { status };
    Message::new(short, long)
}

/// What to do next.
fn prompt(state: &State<'_>) -> Message {
    let table = &state.table;
    if let Some(hint) = state.hint {
        let name = table.notation().display_move(hint);
        return Message::new(format!("try {name}"), format!("Hint: {name}"));
    }
    let (short, long) = match &state.thinking {
        Some(Thinking::Hint(_)) => ("hint...", "Looking for a hint"),
        Some(Thinking::Move(_)) => ("Esc: stop", "Esc stops it"),
        None if table.is_over() => ("q: quit", "u takes a move back, s saves the game and q quits"),
        None if state.pace.is_automatic && !table.awaits_human() => ("a: pause", "a pauses automatic play"),
        None if table.is_replay() => ("Space: next", "Left and Right step through the game, and a plays it"),
        None if !table.awaits_human() => ("Space: go", "Space lets the computer move, and a lets it always"),
        None if table.position().is_opening() => ("remove one", "Remove one of the marked stones with Space"),
        None if state.selected.is_some() => {
            ("land on +", "Choose a landing (+) with Space, or cancel with Esc")
        }
        None => ("?: help", "Choose one of the marked stones with Space"),
    };
    Message::new(short, long)
}

fn draw_help(frame: &mut Frame<'_>, theme: &Theme) {
    const WIDTH: u16 = 32;
    const RULES: &str = "Jump enemy stones in a straight\nline. Who cannot jump loses.";
    let screen = frame.area();
    let lines: Vec<_> = if screen.width < WIDTH {
        keys::LISTED.iter().map(|(key, meaning)| Line::from(format!("{key} {meaning}"))).collect()
    } else {
        let list =
            |entries: &[_]| entries.iter().map(|&entry| panel::listed(entry, theme)).collect::<Vec<_>>();
        [list(&keys::LISTED), list(&board::LEGEND), Text::from(RULES).lines].join(&Line::default())
    };
    let (x, y) =
        (screen.width.saturating_sub(WIDTH) / 2, screen.height.saturating_sub(lines.len() as u16) / 2);
    frame.render_widget(Text::from(lines), Rect::new(x, y, screen.width - x, screen.height - y));
}
