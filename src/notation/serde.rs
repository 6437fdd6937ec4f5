//! `Serialize` and `Deserialize`, as the same text that `Display` and `FromStr` use, and the objects of results.

use core::fmt;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};

use super::{Coords, Notation};
use crate::{Board, Move, Position, Rules, Side, Size, Square};

/// A result in its one shape: the object that `--json` prints, and that Python and the web page are given.
///
/// ```
/// use konane::notation::{Notation, Report};
/// use konane::{Perft, Position, Rules, Size};
///
/// let report = Perft::new().run(&Position::default(), 3)?;
/// let object = serde_json::to_value(report.report(&Notation::new(Size::STANDARD, Rules::Standard)))?;
/// assert_eq!(object["leaves"], 28);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Report {
    /// The object, with its moves written in `notation`.
    fn report(&self, notation: &Notation) -> impl Serialize;
}

/// A struct with these fields, whatever their types. One that is marked `flatten` holds an object whose own fields
/// take its place, or `None`.
macro_rules! object {
    ($($(#[$mark:ident])? $field:ident $(: $value:expr)?),* $(,)?) => {{
        #[expect(non_camel_case_types, reason = "each field's type is named after the field")]
        mod shape {
            #[derive(::serde::Serialize)]
            pub(super) struct Object<$($field),*> { $($(#[serde($mark)])? pub(super) $field: $field),* }
        }
        shape::Object { $($field $(: $value)?),* }
    }};
}
pub(crate) use object;

/// A move that serialises as its name in a notation.
pub(crate) struct MoveName(Notation, Move);

/// A move that serialises as the names of its origin and of every landing.
pub(crate) struct MovePath(Notation, Move);

impl Notation {
    pub(crate) fn name(&self, mv: Move) -> MoveName {
        MoveName(*self, mv)
    }

    #[cfg(feature = "std")]
    pub(crate) fn names(&self, moves: &[Move]) -> Vec<MoveName> {
        moves.iter().map(|&mv| self.name(mv)).collect()
    }

    pub(crate) fn path(&self, mv: Move) -> MovePath {
        MovePath(*self, mv)
    }
}

impl Serialize for MoveName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0.display_move(self.1))
    }
}

impl Serialize for MovePath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.path().map(|square| Shown(self.0.display_square(square))))
    }
}

/// Serialises as the text that it displays.
pub(crate) struct Shown<T>(pub(crate) T);

impl<T: fmt::Display> Serialize for Shown<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[cfg(feature = "std")]
impl Report for crate::MoveList {
    fn report(&self, notation: &Notation) -> impl Serialize {
        object! { moves: notation.names(self), paths: Vec::from_iter(self.iter().map(|&mv| notation.path(mv))) }
    }
}

/// Reads a string with a parser.
pub(crate) struct Text<T, E>(pub(crate) fn(&str) -> Result<T, E>);

impl<T, E: fmt::Display> Visitor<'_> for Text<T, E> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<Failure: de::Error>(self, text: &str) -> Result<T, Failure> {
        self.0(text).map_err(Failure::custom)
    }
}

macro_rules! serde_as_text {
    ($($name:ty),*) => {$(
        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $name {
            fn deserialize<D: ::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str($crate::notation::serde::Text(str::parse))
            }
        }
    )*};
}
pub(crate) use serde_as_text;

serde_as_text!(Coords, Move, Rules, Side, Size, Square);
#[cfg(feature = "read")]
serde_as_text!(super::Record);

/// The position string, followed by a space and the rules unless they are the standard ones.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.rules() {
            Rules::Standard => serializer.collect_str(self),
            _ => serializer.collect_str(&format_args!("{self:#}")),
        }
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Text(str::parse))
    }
}
