//! Reading the text that names a player.

use std::str::FromStr;

use super::error::PlayerSpecError;
use super::error::PlayerSpecErrorKind::{BadValue, UnknownKind, UnknownOption};
use super::kind::{PlayerKind, split_kind};
use super::{PlayerOptions, PlayerSpec};
use crate::players::Level;
use crate::settings::{milliseconds, number};
use crate::{MAX_DEPTH, MAX_THREADS};

impl FromStr for PlayerSpec {
    type Err = PlayerSpecError;

    fn from_str(text: &str) -> Result<Self, PlayerSpecError> {
        let text = text.trim();
        let (word, mut rest) = split_kind(text);
        let kind = PlayerKind::named(word).ok_or_else(|| {
            if cfg!(feature = "programs") && word.to_lowercase().ends_with(".py") {
                return UnknownKind
                    .because(format_args!("options come before the file, as in py:depth=2,{word}"));
            }
            let kinds = PlayerKind::all_names();
            UnknownKind.because(format_args!("{word:?} is no kind of computer player; the kinds are {kinds}"))
        })?;
        let level = if kind == PlayerKind::Perfect { Some(Level::MAX) } else { Level::named(word) };
        let (keys, mut options) = (kind.keys(), PlayerOptions { level, ..PlayerOptions::default() });
        // A bare file has no options, whatever its name holds.
        while !rest.is_empty() && rest != text {
            let (option, after) = rest.split_once(',').unwrap_or((rest, ""));
            let is_level = kind == PlayerKind::Engine && Level::named(option.trim()).is_some();
            let bare_key = if is_level { "level" } else { keys[0] };
            let bare = (keys.len() > 1 && !kind.is_outside()).then_some((bare_key, option));
            match option.split_once('=').or(bare).map(|(key, value)| (key.trim(), value.trim())) {
                Some((key, value)) if kind.takes(key) => options
                    .set(key, value)
                    .map_err(|cause| BadValue.because(format_args!("{key}: {cause}")))?,
                // The command starts here, and may hold commas and equals signs of its own.
                found
                    if kind.is_outside()
                        && found.is_none_or(|(key, _)| !key.chars().all(char::is_alphabetic)) =>
                {
                    break;
                }
                _ => {
                    let keys = keys.join(", ");
                    return Err(UnknownOption
                        .because(format_args!("{word} has no option {option:?}; it takes {keys}")));
                }
            }
            rest = after;
        }
        #[cfg(feature = "programs")]
        match kind {
            PlayerKind::Python if rest.is_empty() => return Err(BadValue.because("expected a Python file")),
            PlayerKind::Python => options.script.path = rest.trim().into(),
            PlayerKind::Ugi | PlayerKind::Agent => {
                options.program = Some(rest.parse().map_err(|cause| BadValue.because(cause))?)
            }
            _ => {}
        }
        Ok(Self { text: text.into(), kind, options: options.into(), loaded: Default::default() })
    }
}

impl PlayerOptions {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "depth" => self.own.effort.depth = Some(number(value, 1..=MAX_DEPTH)?),
            "nodes" | "playouts" => self.own.effort.nodes = Some(number(value, 1..=u64::MAX)?),
            "movetime" => self.own.effort.move_time = Some(milliseconds(value)?),
            "timeout" => self.own.timeout = Some(milliseconds(value)?),
            "level" => self.level = Some(value.parse::<Level>().map_err(|error| error.to_string())?),
            "threads" => self.threads = Some(number(value, 1..=MAX_THREADS)?),
            "hash" => self.hash_mb = Some(number(value, 0..=usize::MAX)?),
            "seed" => self.own.seed = Some(number(value, 0..=u64::MAX)?),
            _ if value.is_empty() || value.contains(char::is_control) => {
                return Err("expected a line of text".to_owned());
            }
            "eval" => self.evaluator = Some(value.to_owned()),
            "book" => self.book = Some(value.to_owned()),
            #[cfg(feature = "programs")]
            "memory" => self.script.memory_mb = Some(number(value, 1..=1 << 24)?),
            #[cfg(feature = "programs")]
            "class" => self.script.class = Some(value.to_owned()),
            #[cfg(feature = "programs")]
            "args" => self.script.arguments = Some(value.to_owned()),
            #[cfg(feature = "programs")]
            "stones" => self.script.set_stones(value)?,
            #[cfg(feature = "programs")]
            "python" => self.script.interpreter = Some(value.to_owned()),
            _ => match key.strip_prefix("option.") {
                Some(name) => self.ugi_options.push((name.to_owned(), value.to_owned())),
                None => self.name = Some(value.into()),
            },
        }
        self.keys.push(key.into());
        Ok(())
    }
}
