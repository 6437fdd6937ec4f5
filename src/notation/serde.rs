//! `Serialize` and `Deserialize`, as the same text that `Display` and `FromStr` use.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};

use super::{Coords, ParsePositionError};
use crate::{Board, Move, Position, Rules, Side, Size, Square};

struct Text<T, E>(fn(&str) -> Result<T, E>, PhantomData<T>);

impl<T, E: fmt::Display> Visitor<'_> for Text<T, E> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<Failure: de::Error>(self, text: &str) -> Result<T, Failure> {
        self.0(text).map_err(Failure::custom)
    }
}

macro_rules! as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Text(str::parse, PhantomData))
            }
        }
    )*};
}
as_text!(Coords, Move, Rules, Side, Size, Square);

/// The position string, followed by a space and the rules unless they are the standard ones.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.rules() {
            Rules::Standard => serializer.collect_str(self),
            rules => serializer.collect_str(&format_args!("{self} {rules}")),
        }
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        fn parse(text: &str) -> Result<Position, ParsePositionError> {
            let with_rules =
                text.rsplit_once(' ').and_then(|(text, rules)| Some((text, rules.parse().ok()?)));
            let (text, rules) = with_rules.unwrap_or((text, Rules::Standard));
            Position::parse(text, rules)
        }
        deserializer.deserialize_str(Text(parse, PhantomData))
    }
}
