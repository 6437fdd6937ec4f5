//! Writing values in the papers' short forms.

use super::arena::Arena;
use super::form::FITS;
use super::named::{Named, Names};
use super::number::Number;
use super::store::Id;
use super::{LEFT, RIGHT, Value};

/// Longer runs of bars are harder to read than braces.
const MAX_BARS: usize = 3;

impl Value {
    /// The text of this value as papers write it, unless it is longer than `max_bytes`. It reads back.
    ///
    /// ```
    /// use konane::value::Value;
    ///
    /// let short = |text: &str| text.parse::<Value>().ok()?.to_short_string_within(100);
    /// assert_eq!(short("{^2*|{0|-1}}").unwrap(), "{⇑*||0|-1}");
    /// assert_eq!(short("{1|-1}").unwrap(), "±1");
    /// assert_eq!(short("{1|{1|-2}}").unwrap(), "1+tiny(3)");
    /// ```
    pub fn to_short_string_within(&self, max_bytes: usize) -> Option<String> {
        let arena = Arena::new(usize::MAX);
        let game = arena.import(&self.forms).expect(FITS);
        let mut writer = Writer { arena, names: Names::default(), text: String::new(), max_bytes };
        writer.game(game).map(|()| writer.text)
    }
}

/// How a game is written.
enum Style {
    Named(Named),
    /// Right's options are the negatives of Left's.
    Switch,
    /// A number plus a tiny, for Left, or a miny, with its subscript.
    Tiny(Number, usize, Id),
    Braces,
}

/// Its methods give `None` once the text is too long.
struct Writer {
    arena: Arena,
    names: Names,
    text: String,
    max_bytes: usize,
}

impl Writer {
    fn game(&mut self, game: Id) -> Option<()> {
        match self.style(game) {
            Style::Named(name) => self.push(&format!("{name:#}")),
            Style::Switch => {
                let is_bare = self.only_option(game, LEFT).is_some_and(|option| {
                    self.arena.as_number(option).is_some() || matches!(self.style(option), Style::Braces)
                });
                self.push(if is_bare { "±" } else { "±(" })?;
                self.options(game, LEFT)?;
                self.push(if is_bare { "" } else { ")" })
            }
            Style::Tiny(number, side, subscript) => {
                if number != Number::ZERO {
                    self.push(&format!("{number}+"))?;
                }
                self.push(["tiny(", "miny("][side])?;
                self.game(subscript)?;
                self.push(")")
            }
            Style::Braces => {
                self.push("{")?;
                self.both_sides(game, MAX_BARS)?;
                self.push("}")
            }
        }
    }

    fn both_sides(&mut self, game: Id, most_bars: usize) -> Option<()> {
        let bars = self.bars(game, most_bars);
        for side in [LEFT, RIGHT] {
            self.push(&"|".repeat(side * bars))?;
            match self.unbraced_option(game, side).filter(|_| bars > 1) {
                Some(option) => self.both_sides(option, bars - 1),
                None => self.options(game, side),
            }?;
        }
        Some(())
    }

    /// The bars between the sides of `game`: one more than in an option that goes without its braces.
    fn bars(&mut self, game: Id, most: usize) -> usize {
        let inner = |side| {
            let option = self.unbraced_option(game, side).filter(|_| most > 1);
            option.map_or(0, |option| self.bars(option, most - 1))
        };
        1 + [LEFT, RIGHT].map(inner).into_iter().max().unwrap_or(0)
    }

    fn unbraced_option(&mut self, game: Id, side: usize) -> Option<Id> {
        self.only_option(game, side).filter(|&option| matches!(self.style(option), Style::Braces))
    }

    fn options(&mut self, game: Id, side: usize) -> Option<()> {
        for (index, place) in self.arena.places(game, side).enumerate() {
            self.push(if index == 0 { "" } else { ", " })?;
            self.game(self.arena.option(place))?;
        }
        Some(())
    }

    fn style(&mut self, game: Id) -> Style {
        if let Some(name) = self.names.of(game, &self.arena) {
            return Style::Named(name);
        }
        if self.arena.negate(game) == Ok(game) {
            return Style::Switch;
        }
        self.tiny(game, LEFT).or_else(|| self.tiny(game, RIGHT)).unwrap_or(Style::Braces)
    }

    /// For Left, knows {x || x | x - G} as x + tiny(G), where the stops of G are above zero.
    fn tiny(&mut self, game: Id, side: usize) -> Option<Style> {
        let (base, reply) = (self.only_option(game, side)?, self.only_option(game, 1 - side)?);
        let number = self.arena.as_number(base).filter(|_| self.only_option(reply, side) == Some(base))?;
        let threat = self.only_option(reply, 1 - side)?;
        let distance = self.arena.add(threat, self.arena.negate(base).ok()?).ok()?;
        let subscript = if side == LEFT { self.arena.negate(distance).ok()? } else { distance };
        let is_positive = self.arena.stops(subscript)[RIGHT].number() > Number::ZERO;
        is_positive.then_some(Style::Tiny(number, side, subscript))
    }

    fn only_option(&self, game: Id, side: usize) -> Option<Id> {
        let places = self.arena.places(game, side);
        (places.len() == 1).then(|| self.arena.option(places.start))
    }

    fn push(&mut self, text: &str) -> Option<()> {
        self.text.push_str(text);
        (self.text.len() <= self.max_bytes).then_some(())
    }
}
