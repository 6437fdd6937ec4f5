//! Who plays a side, by the name that the record gives.

use konane::Side;
use konane::notation::Record;
use konane::play::{Level, PlayerSpec};
use serde_json::{Value, json};

/// What `konane play` calls a person who has no name.
pub const HUMAN: &str = "H";
pub const PERFECT: &str = "perfect";
const AT_LEVEL: &str = "E:level=";

/// What `konane play` calls the engine at `level`.
pub fn player_at(level: Level) -> String {
    format!("{AT_LEVEL}{level}")
}

/// The computer that plays `side`. Any name but a built-in player's is a person's.
///
/// So is a bare word such as `A` or `R`, which may be an initial, unless it is a level, `perfect`, or the record
/// is one of `konane play`. That program calls the person [`HUMAN`], and always writes a depth.
pub fn computer(record: &Record, side: Side) -> Option<PlayerSpec> {
    let name = record.player(side)?;
    let spec = name.parse().ok().filter(|spec: &PlayerSpec| !spec.is_outside())?;
    let is_from_play = record.player(side.opponent()) == Some(HUMAN) && !spec.needs_depth();
    let is_plain = name.contains([':', ',']) || name.parse::<Level>().is_ok() || name == PERFECT;
    (is_plain || is_from_play).then_some(spec)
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
