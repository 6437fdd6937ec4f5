//! Reading the text that names a player.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use konane::MAX_DEPTH;
use konane::eval::Builtin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    FirstMove,
    Random,
    Minimax,
    AlphaBeta,
}

/// Each kind, its names, and the keys that it takes. A bare number is the value of the first key.
const KINDS: &[(Kind, &[&str], &[&str])] = &[
    (Kind::FirstMove, &["D", "first"], &["name"]),
    (Kind::Random, &["R", "random"], &["seed", "name"]),
    (Kind::Minimax, &["M", "minimax"], &["depth", "eval", "name"]),
    (Kind::AlphaBeta, &["A", "alphabeta"], &["depth", "eval", "name"]),
];

/// A computer player that has been read but not yet made. It displays as text that reads back the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerSpec {
    text: String,
    name: Option<String>,
    pub(super) kind: Kind,
    pub(super) depth: Option<u32>,
    pub(super) evaluator: Option<Builtin>,
    pub(super) seed: Option<u64>,
}

impl PlayerSpec {
    /// What reports call the player.
    pub fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.text.clone())
    }

    /// Whether this is M or A with no depth given.
    #[allow(dead_code)]
    pub fn needs_depth(&self) -> bool {
        matches!(self.kind, Kind::Minimax | Kind::AlphaBeta) && self.depth.is_none()
    }

    /// The same player with the depth that a user typed.
    #[allow(dead_code)]
    pub fn with_depth(&self, typed: &str) -> Result<Self, String> {
        let depth = number(typed, 1..=MAX_DEPTH)?;
        let (kind, options) = self.text.split_once([':', ',']).unwrap_or((&self.text, ""));
        format!("{kind}:{depth},{options}").trim_end_matches(',').parse()
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "depth" => self.depth = Some(number(value, 1..=MAX_DEPTH)?),
            "eval" => self.evaluator = Some(value.parse::<Builtin>().map_err(|error| error.to_string())?),
            "seed" => self.seed = Some(number(value, 0..=u64::MAX)?),
            _ if value.is_empty() => return Err("expected some text".to_owned()),
            _ => self.name = Some(value.to_owned()),
        }
        Ok(())
    }
}

impl FromStr for PlayerSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (word, mut rest) = text.split_once([':', ',']).unwrap_or((text, ""));
        let Some(&(kind, _, keys)) =
            KINDS.iter().find(|(_, names, _)| names.iter().any(|name| name.eq_ignore_ascii_case(word)))
        else {
            let kinds: Vec<_> = KINDS.iter().map(|(_, names, _)| names[0]).collect();
            return Err(format!(
                "{word:?} is no kind of computer player; the kinds are {}",
                kinds.join(", ")
            ));
        };
        let mut spec =
            Self { text: text.to_owned(), name: None, kind, depth: None, evaluator: None, seed: None };
        while !rest.is_empty() {
            let (option, after) = rest.split_once(',').unwrap_or((rest, ""));
            let bare = (keys.len() > 1).then_some((keys[0], option));
            match option.split_once('=').or(bare).map(|(key, value)| (key.trim(), value.trim())) {
                Some((key, value)) if keys.contains(&key) => {
                    spec.set(key, value).map_err(|cause| format!("{key}: {cause}"))?;
                }
                _ => return Err(format!("{word} has no option {option:?}; it takes {}", keys.join(", "))),
            }
            rest = after;
        }
        Ok(spec)
    }
}

impl Display for PlayerSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// Reads a whole number within `range`.
fn number<T: FromStr + PartialOrd + Display>(text: &str, range: RangeInclusive<T>) -> Result<T, String> {
    let value = text.trim().parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("expected a whole number from {} to {}", range.start(), range.end()))
}
