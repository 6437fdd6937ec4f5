//! Numbers, arrows, stars, tinies and positions.
//!
//! A method that gives a `bool` tells whether its thing came next, and reads nothing if not.

use super::cursor::{DIGITS, SUBSCRIPTS, SUPERSCRIPTS};
use super::{MAX_NESTING, MAX_NIMBER, NUMBER, Parsed, Parser, Step};
use crate::value::ExpressionError;
use crate::value::named::Named;
use crate::value::number::Number;
use crate::{Position, Rules};

const MAX_POSITIONS: usize = 100;
/// From one eighth to seven.
const EIGHTHS: &str = "⅛¼⅜½⅝¾⅞";
const ARROWS: [(&str, i64); 8] =
    [("^", 1), ("v", -1), ("⇑", 2), ("⇓", -2), ("⤊", 3), ("⤋", -3), ("⟰", 4), ("⟱", -4)];

impl Parser {
    /// A number, arrows, a star and a tiny, in that order. Any may be missing.
    pub(super) fn name(&mut self) -> Parsed<bool> {
        let column = self.cursor.column();
        let number = self.number()?;
        let has_power = self.power_of_up()?;
        let ups = if has_power { 0 } else { self.ups()? };
        let nimber = self.nimber()?;
        if self.cursor.column() == column {
            return Ok(false);
        }
        self.steps.push((column, Step::Named(Named { number, ups, nimber })));
        let has_tiny = !self.sees_signed_tiny() && self.tiny()?;
        let sums = usize::from(has_power) + usize::from(has_tiny);
        self.steps.extend((0..sums).map(|_| (column, Step::Add)));
        Ok(true)
    }

    /// The sign of a number belongs to it alone: `-1^` is up more than -1.
    pub(super) fn sees_number(&mut self) -> bool {
        let start = self.cursor.at;
        self.cursor.take("-");
        let next = self.cursor.peek();
        self.cursor.at = start;
        next.is_some_and(|letter| letter.is_ascii_digit() || EIGHTHS.contains(letter))
    }

    /// Zero if none comes next.
    fn number(&mut self) -> Parsed<Number> {
        if !self.sees_number() {
            return Ok(Number::ZERO);
        }
        let (refusal, sign) = (self.cursor.error(NUMBER), if self.cursor.take("-") { -1 } else { 1 });
        let whole = self.cursor.whole(DIGITS).unwrap_or(0);
        let eighths = EIGHTHS.chars().position(|fraction| self.cursor.peek() == Some(fraction));
        let number = if let Some(index) = eighths {
            self.cursor.advance(1);
            Number::new(sign * whole.saturating_mul(8).saturating_add(index as i64 + 1), 8)
        } else {
            self.fraction(sign * whole, DIGITS)
        };
        number.ok_or(refusal)
    }

    /// `numerator`, over a denominator if one comes next.
    fn fraction(&mut self, numerator: i64, digits: &str) -> Option<Number> {
        Number::new(numerator, if self.cursor.take("/") { self.cursor.whole(digits)? } else { 1 })
    }

    /// Arrows in a row. Only the first can have a count, since `↑^2` is no sum.
    fn ups(&mut self) -> Parsed<i32> {
        let (refusal, mut ups) = (self.cursor.error("at most 400 ups or downs"), 0);
        while let Some((_, weight)) = ARROWS.into_iter().find(|(arrow, _)| self.cursor.take(arrow)) {
            let count = if ups == 0 && weight.abs() == 1 { self.cursor.whole(DIGITS) } else { None };
            ups += weight * count.unwrap_or(1);
            if ups.unsigned_abs() > MAX_NESTING as u64 {
                return Err(refusal);
            }
        }
        Ok(ups as i32)
    }

    /// `↑²`, `↓₂` or `^<2>`, or the sum of the powers up to that, `^[2]`.
    fn power_of_up(&mut self) -> Parsed<bool> {
        let (start, column, is_down) = (self.cursor.at, self.cursor.column(), self.cursor.sees("v"));
        if !self.cursor.take_any(&["^", "v"]) {
            return Ok(false);
        }
        let (is_sum, cursor) = (self.cursor.sees("["), &mut self.cursor);
        let exponent = if cursor.take_any(&["<", "["]) {
            cursor.whole(DIGITS).filter(|_| cursor.take(if is_sum { "]" } else { ">" }))
        } else {
            cursor.whole(SUPERSCRIPTS).or_else(|| if is_down { cursor.whole(SUBSCRIPTS) } else { None })
        };
        let Some(exponent) = exponent else {
            cursor.at = start;
            return Ok(false);
        };
        if !(1..=MAX_NESTING as i64).contains(&exponent) {
            return Err(ExpressionError::syntax(column, "an exponent from 1 to 400"));
        }
        let power = if is_sum { Step::UpPowers } else { Step::UpPower };
        self.steps.push((column, power(exponent as u32)));
        self.steps.extend(is_down.then_some((column, Step::Negate)));
        Ok(true)
    }

    /// Zero if no star comes next.
    fn nimber(&mut self) -> Parsed<u32> {
        let refusal = self.cursor.error("a nimber up to *127");
        let size = if self.cursor.take("*") { self.cursor.whole(DIGITS).unwrap_or(1) } else { 0 };
        u32::try_from(size).ok().filter(|&size| size <= MAX_NIMBER).ok_or(refusal)
    }

    /// The `3·` of `3·↑`. Books also write `3.↑`.
    pub(super) fn factor(&mut self) -> Option<i64> {
        let (start, cursor) = (self.cursor.at, &mut self.cursor);
        let sign = if cursor.take("-") { -1 } else { 1 };
        let factor = cursor.whole(DIGITS).filter(|_| {
            let is_dot = matches!(cursor.rest(), ['.', '^' | 'v' | '⇑' | '⇓' | '*' | '{' | '(', ..]);
            cursor.take(if is_dot { "." } else { "·" })
        });
        if factor.is_none() {
            cursor.at = start;
        }
        factor.map(|factor| sign * factor)
    }

    /// Whether a plus or a minus with a subscript comes next.
    pub(super) fn sees_signed_tiny(&self) -> bool {
        matches!(self.cursor.rest(), ['+' | '-', '_' | '₀'..='₉', ..])
    }

    /// `tiny(2)`, `⧾2`, `+_2`, `+_{1/4}` or `+₂`, and the same for miny. A star may follow.
    pub(super) fn tiny(&mut self) -> Parsed<bool> {
        let (column, spellings) = (self.cursor.column(), if self.sees_signed_tiny() { 3 } else { 2 });
        let is_miny = self.cursor.take_any(&["miny", "⧿", "-"][..spellings]);
        if !is_miny && !self.cursor.take_any(&["tiny", "⧾", "+"][..spellings]) {
            return Ok(false);
        }
        self.cursor.take("_");
        let refusal = self.cursor.error(NUMBER);
        if let Some(numerator) = self.cursor.whole(SUBSCRIPTS) {
            let number = self.fraction(numerator, SUBSCRIPTS).ok_or(refusal)?;
            self.steps.push((column, Step::Named(Named::plain(number))));
        } else if matches!(self.cursor.peek(), Some('(' | '{')) {
            self.bracketed(1..=1)?;
        } else if self.sees_number() && !self.cursor.sees("-") {
            let number = self.number()?;
            self.steps.push((column, Step::Named(Named::plain(number))));
        } else {
            // Not `tiny-2`, which is how the books say tiny(2) aloud.
            return Err(self.cursor.error("a subscript: a number, or a value in brackets"));
        }
        self.steps.push((column, Step::Tiny));
        self.steps.extend(is_miny.then_some((column, Step::Negate)));
        if let nimber @ 1.. = self.nimber()? {
            self.steps.extend([(column, Step::Named(Named { nimber, ..Named::ZERO })), (column, Step::Add)]);
        }
        Ok(true)
    }

    /// Rows as they stand, in quotes, in square brackets, or as CGSuite's `Konane("xo.|...")`.
    pub(super) fn position(&mut self) -> Parsed<bool> {
        let (column, cursor) = (self.cursor.column(), &mut self.cursor);
        if !self.is_expression {
            return Ok(false);
        }
        let is_call = cursor.take_any(&["game.grid.konane(", "konane("]);
        let mut quotes = [("\"", "\""), ("'", "'"), ("[", "]")].into_iter();
        let end = quotes.find(|(start, _)| cursor.take(start)).map(|(_, end)| end);
        if !is_call && end.is_none() && !matches!(cursor.peek(), Some('x' | 'o' | '.')) {
            return Ok(false);
        }
        let is_row = |letter: char| {
            letter.is_alphanumeric() || matches!(letter, '.' | '/') || letter == '|' && end.is_some()
        };
        let length = cursor.count_while(&is_row);
        let rows = cursor.rest()[..length].iter().collect::<String>().replace('|', "/");
        if rows.is_empty() {
            return Err(cursor.error("the rows of a position"));
        }
        cursor.advance(length);
        // The side to move plays no part. With White to move, no arrangement is refused.
        if cursor.count_while(&|letter| letter.is_alphanumeric() || matches!(letter, '.' | '/')) == 1 {
            cursor.take_any(&["x", "o"]);
        }
        let position = Position::parse(&format!("{rows} o"), Rules::Any)
            .map_err(|error| ExpressionError::position(column, error))?;
        if !end.into_iter().chain(is_call.then_some(")")).all(|end| cursor.take(end)) {
            return Err(cursor.error("the quote or bracket that ends the position"));
        }
        self.positions += 1;
        if self.positions > MAX_POSITIONS {
            return Err(ExpressionError::syntax(column, "at most 100 positions"));
        }
        self.steps.push((column, Step::Position(Box::new(position))));
        Ok(true)
    }
}
