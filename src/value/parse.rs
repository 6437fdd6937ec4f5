//! Reading values.

use std::str::FromStr;

use super::arena::{Arena, Id};
use super::number::Number;
use super::{ParseValueError, Value, ValueError};

/// No value of a position is nested deeper or has more ups, as each move takes a stone.
const MAX_NESTING: i64 = crate::MAX_DEPTH as i64;
const MAX_NIMBER: i64 = 100;
const MEMORY_MB: usize = 256;

impl FromStr for Value {
    type Err = ParseValueError;

    /// Reads what `Display` writes, and any other game in braces, which it makes canonical. The limits are
    /// 400 ups, 400 levels of braces and `*100`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parser = Parser { text, rest: text, arena: Arena::new(MEMORY_MB) };
        let game = parser.game(0)?;
        if parser.rest.trim().is_empty() {
            Ok(parser.arena.export(game))
        } else {
            Err(parser.error("nothing more"))
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    arena: Arena,
}

impl Parser<'_> {
    fn game(&mut self, nesting: i64) -> Result<Id, ParseValueError> {
        if !self.symbol('{') {
            return self.named();
        }
        if nesting == MAX_NESTING {
            return Err(self.error("at most 400 levels of braces"));
        }
        let options =
            [self.options('|', "a comma or |", nesting)?, self.options('}', "a comma or }", nesting)?];
        self.arena.simplify(options).map_err(|_| self.error("a smaller value"))
    }

    fn options(
        &mut self,
        end: char,
        expected: &'static str,
        nesting: i64,
    ) -> Result<Vec<Id>, ParseValueError> {
        let mut options = Vec::new();
        while !self.symbol(end) {
            if !options.is_empty() && !self.symbol(',') {
                return Err(self.error(expected));
            }
            options.push(self.game(nesting + 1)?);
        }
        Ok(options)
    }

    fn named(&mut self) -> Result<Id, ParseValueError> {
        if !self.rest.trim_start().starts_with(|next: char| next.is_ascii_digit() || "-^v*".contains(next)) {
            return Err(self.error("a value"));
        }
        let number = self.number()?;
        let ups = match self.count('^', MAX_NESTING, "at most 400 ups")? {
            0 => -self.count('v', MAX_NESTING, "at most 400 downs")?,
            ups => ups,
        };
        let nimber = self.count('*', MAX_NIMBER, "a nimber up to *100")?;
        build(&mut self.arena, number, ups, nimber).map_err(|_| self.error("a smaller value"))
    }

    fn number(&mut self) -> Result<Number, ParseValueError> {
        let refusal = self.rest;
        let sign = if self.symbol('-') { -1 } else { 1 };
        let number = match self.digits() {
            None if sign == 1 => Some(Number::ZERO),
            numerator => {
                let denominator = if self.symbol('/') { self.digits() } else { Some(1) };
                numerator.zip(denominator).and_then(|(above, below)| Number::fraction(sign * above, below))
            }
        };
        number.ok_or_else(|| {
            self.rest = refusal;
            self.error("a number below 2^20 whose denominator is a power of two up to 2^40")
        })
    }

    /// How many times `symbol` is written: not at all, alone, or with a count.
    fn count(&mut self, symbol: char, most: i64, expected: &'static str) -> Result<i64, ParseValueError> {
        let count = if self.symbol(symbol) { self.digits().unwrap_or(1) } else { 0 };
        if count <= most { Ok(count) } else { Err(self.error(expected)) }
    }

    /// A whole number, saturated, if one comes next.
    fn digits(&mut self) -> Option<i64> {
        let start = self.rest.trim_start();
        self.rest = start.trim_start_matches(|next: char| next.is_ascii_digit());
        let digits = &start[..start.len() - self.rest.len()];
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(i64::MAX))
    }

    fn symbol(&mut self, symbol: char) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn error(&self, expected: &'static str) -> ParseValueError {
        let read = &self.text[..self.text.len() - self.rest.trim_start().len()];
        ParseValueError { column: read.chars().count() + 1, expected }
    }
}

/// `number` plus `ups` ups plus the nimber `nimber`.
fn build(arena: &mut Arena, number: Number, ups: i64, nimber: i64) -> Result<Id, ValueError> {
    // Each up below brings a star with it.
    let mut nimbers = vec![Id::ZERO];
    for _ in 0..nimber ^ (ups & 1) {
        nimbers.push(arena.adopt([nimbers.clone(), nimbers.clone()])?);
    }
    let mut game = nimbers[nimbers.len() - 1];
    for _ in 0..ups.abs() {
        let mut own = vec![Id::ZERO];
        if game == Id::ZERO {
            own.push(arena.adopt([own.clone(), own.clone()])?);
        }
        game = arena.adopt(if ups > 0 { [own, vec![game]] } else { [vec![game], own] })?;
    }
    let number = arena.number(number)?;
    arena.add(number, game)
}
