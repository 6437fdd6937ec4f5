//! Who plays a side, by the name that the record gives.

use konane::Side;
use konane::notation::Record;
use konane::play::{Level, PlayerSpec};
use serde_json::{Value, json};

/// What `konane play` calls a person who has no name.
pub const HUMAN: &str = "H";
const AT_LEVEL: &str = "E:level=";

/// What `konane play` calls the engine at `level`.
pub fn player_at(level: Level) -> String {
    format!("{AT_LEVEL}{level}")
}

/// The computer that plays `side`. As in `konane play`, any name but a built-in player's is a person's.
pub fn computer(record: &Record, side: Side) -> Option<PlayerSpec> {
    record.player(side)?.parse().ok().filter(|spec: &PlayerSpec| !spec.is_outside())
}

pub fn describe(record: &Record, side: Side) -> Value {
    match computer(record, side) {
        Some(spec) => {
            let text = spec.to_string();
            let level = text.trim_start_matches(AT_LEVEL).parse().ok().map(Level::number);
            json!({ "name": spec.name(), "computer": text, "level": level })
        }
        None => {
            let name = record.player(side).filter(|&name| name != HUMAN);
            json!({ "name": name, "computer": null, "level": null })
        }
    }
}
