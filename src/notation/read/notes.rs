//! What the words around a board or above a move list say: the side to move, the size and the rules.

use super::error::{Problem, ReadError};
use super::text::{Line, side_named};
use crate::{Rules, Side, Size};

/// The keys that introduce the side to move, by their letters alone.
const TURN_KEYS: [&str; 12] = [
    "currentplayer",
    "currentturn",
    "move",
    "next",
    "nextmove",
    "nextplayer",
    "playertomove",
    "side",
    "sidetomove",
    "tomove",
    "toplay",
    "turn",
];

/// Each fact is kept with the line that states it.
#[derive(Debug, Default)]
pub(super) struct Notes {
    side: Option<(Side, usize)>,
    size: Option<(Size, usize)>,
    rules: Option<(Rules, usize)>,
}

impl Notes {
    /// Picks the facts out of `lines`, and passes over titles, scores and names.
    pub(super) fn gather<'a>(lines: impl IntoIterator<Item = Line<'a>>) -> Result<Self, ReadError> {
        let mut notes = Self::default();
        for line in lines {
            let (key, value) = line.field().unwrap_or_default();
            let key: String = key.chars().filter(char::is_ascii_alphabetic).collect();
            let value = value.trim_matches(|letter: char| !letter.is_alphanumeric() && letter != '@');
            match key.as_str() {
                "size" | "boardsize" => state(&mut notes.size, value.parse().ok(), line)?,
                "rules" => state(&mut notes.rules, value.parse().ok(), line)?,
                key if TURN_KEYS.contains(&key) => {
                    let name = value.split_whitespace().next().and_then(side_named);
                    state(&mut notes.side, name, line)?;
                }
                _ => {}
            }
            state(&mut notes.side, side_in_sentence(line.text), line)?;
        }
        Ok(notes)
    }

    pub(super) fn side(&self) -> Option<Side> {
        self.side.map(|(side, _)| side)
    }

    /// The size, and the line that states it.
    pub(super) fn size(&self) -> Option<(Size, usize)> {
        self.size
    }

    pub(super) fn rules(&self) -> Option<Rules> {
        self.rules.map(|(rules, _)| rules)
    }
}

fn state<T: PartialEq>(
    known: &mut Option<(T, usize)>,
    fact: Option<T>,
    line: Line<'_>,
) -> Result<(), ReadError> {
    match (&known, fact) {
        (Some((earlier, _)), Some(fact)) if *earlier != fact => {
            return Err(Problem::Plain("this contradicts another line").at(line.number));
        }
        (None, Some(fact)) => *known = Some((fact, line.number)),
        _ => {}
    }
    Ok(())
}

/// The side in `x to move`, `White's turn`, or a line that is just `Black`.
fn side_in_sentence(text: &str) -> Option<Side> {
    let text = text.to_lowercase();
    let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '@';
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    if let ([word], false) = (words.as_slice(), text.contains(':')) {
        return side_named(word);
    }
    words.windows(3).find_map(|words| match words {
        [side, "to", "move" | "play"] | [side, "s", "turn" | "move"] | [side, "moves" | "plays", "next"] => {
            side_named(side)
        }
        _ => None,
    })
}
