//! Where a game comes from: a full board, or a text.

use konane::Rules;
use konane::coach::Difficulty;
use konane::files::MAX_TEXT_BYTES;
use konane::notation::{MissingSetting, Reader, Record, read_text};
use konane::play::Level;
use konane_web::{Request, Result, names};
use serde_json::{Value, json};

use crate::{line, seat};

/// What the page's forms offer and allow.
pub fn choices() -> Value {
    let level = |level: Level| json!({ "number": level.number(), "name": level.name(), "player": seat::player_at(level) });
    let levels: Value = (1..).map_while(Level::new).map(level).collect();
    json!({
        "rules": names(Rules::ALL),
        "levels": levels,
        "perfect": seat::PERFECT,
        "difficulties": names(Difficulty::ALL),
        "human": seat::HUMAN,
        "firstOpponent": seat::player_at(Level::EASY),
        "maxBytes": MAX_TEXT_BYTES,
    })
}

pub fn full_board(request: &Request) -> Result {
    let start = reader(request)?.full_board().map_err(
        |_| "these rules leave Black no first move on this board. Choose the other colour for the top left stone",
    )?;
    Ok(line::describe(&Record::new(start)))
}

/// The game in the request's file, or else the setting to ask the user for.
pub fn read(request: &Request) -> Result {
    let (text, reader) = (read_text(request.file())?, reader(request)?);
    // The turn counts only for a board that does not tell it.
    let read = match reader.read(&text) {
        Err(error) if error.missing() == Some(MissingSetting::Side) => {
            reader.with_side(request.optional("turn")?).read(&text)
        }
        read => read,
    };
    read.map(|record| line::describe(&record)).or_else(|error| {
        let setting = match error.missing() {
            Some(MissingSetting::Side) => "turn",
            Some(MissingSetting::Size) => "size",
            Some(MissingSetting::TopLeft(_)) => "topLeft",
            None => return Err(error.into()),
        };
        Ok(json!({ "missing": setting, "cause": error.to_string() }))
    })
}

fn reader(request: &Request) -> Result<Reader> {
    Ok(Reader::new()
        .with_size(request.optional("size")?)
        .with_rules(request.optional("rules")?)
        .with_top_left(request.optional("topLeft")?))
}
