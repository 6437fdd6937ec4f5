//! Reading expressions, into steps in postfix order. So all the text is checked before any work starts.
//!
//! ```text
//! expression = content (relation content)?
//! content    = list (bars list)*           the longest run of bars parts Left's options from Right's
//! list       = sum ("," sum)*
//! sum        = term ("-"? term)*           without the "-", the term starts with "+", "±" or "-_"
//! term       = ("+" | "-" | "±" | count "·")* operand
//! operand    = "(" content ")" | "{" content "}" | tiny | name | position
//! ```

mod cursor;
mod literals;

use std::cmp::Ordering;

use cursor::Cursor;

use super::ExpressionError;
use super::named::Named;
use crate::Position;

/// No value of a position is nested deeper or has more ups, as each move takes a stone.
pub(super) const MAX_NESTING: usize = crate::MAX_DEPTH as usize;
/// Nimbers up to this one add up to no larger.
pub(super) const MAX_NIMBER: u32 = 127;
pub(super) const NUMBER: &str = "a number below 2^20 whose denominator is a power of two up to 2^40";

/// Takes its operands from the top of a stack of games, and leaves its result there.
pub(super) enum Step {
    Named(Named),
    Position(Box<Position>),
    /// The power of up with this exponent.
    UpPower(u32),
    /// The sum of all the powers up to it.
    UpPowers(u32),
    Negate,
    Add,
    Times(i64),
    Tiny,
    /// So many options of Left's and of Right's.
    Options(usize, usize),
    /// So many options of Left's, and their negatives for Right.
    Switch(usize),
}

/// The orders in which a comparison holds. `None` is for games that are confused.
pub(super) type Relation = &'static [Option<Ordering>];

const LESS: Option<Ordering> = Some(Ordering::Less);
const EQUAL: Option<Ordering> = Some(Ordering::Equal);
const GREATER: Option<Ordering> = Some(Ordering::Greater);

/// Each spelling comes before those that start it.
const RELATIONS: [(&[&str], Relation); 9] = [
    (&["<=", "≤"], &[LESS, EQUAL]),
    (&[">=", "≥"], &[GREATER, EQUAL]),
    (&["==", "="], &[EQUAL]),
    (&["!=", "≠"], &[LESS, GREATER, None]),
    (&["<>", "≹"], &[None]),
    (&["<|", "⧏"], &[LESS, None]),
    (&["|>", "⧐"], &[GREATER, None]),
    (&["<"], &[LESS]),
    (&[">"], &[GREATER]),
];

/// Steps that leave one game, or two for a relation.
pub(super) struct Program {
    /// Each with the column at which it is written.
    pub(super) steps: Vec<(usize, Step)>,
    pub(super) relation: Option<Relation>,
}

type Parsed<T = ()> = Result<T, ExpressionError>;

/// Reads a value or, if it is to be an expression, also positions and a comparison.
pub(super) fn parse(text: &str, is_expression: bool) -> Parsed<Program> {
    let mut parser =
        Parser { cursor: Cursor::new(text), steps: Vec::new(), nesting: 0, positions: 0, is_expression };
    let relation = parser.expression()?;
    if parser.cursor.peek().is_some() {
        return Err(parser.cursor.error("+, - or nothing more"));
    }
    Ok(Program { steps: parser.steps, relation })
}

/// What was read between brackets, or between the ends of the text.
#[derive(Clone, Copy)]
enum Content {
    /// So many games with commas between them.
    List(usize),
    /// One game, written with bars.
    Sides,
    /// Two games, outside braces, with nothing but `||` between them.
    Confusion,
}

struct Parser {
    cursor: Cursor,
    steps: Vec<(usize, Step)>,
    nesting: usize,
    positions: usize,
    is_expression: bool,
}

impl Parser {
    fn expression(&mut self) -> Parsed<Option<Relation>> {
        match self.content(false)? {
            Content::Confusion if self.is_expression => return Ok(Some(&[None])),
            content => self.one_game(content)?,
        }
        let mut relations = RELATIONS.iter().filter(|_| self.is_expression);
        let Some(&(_, relation)) = relations.find(|(spellings, _)| self.cursor.take_any(spellings)) else {
            return Ok(None);
        };
        let content = self.content(false)?;
        self.one_game(content).map(|()| Some(relation))
    }

    fn one_game(&mut self, content: Content) -> Parsed {
        match content {
            Content::List(1) | Content::Sides => Ok(()),
            Content::List(_) => Err(self.cursor.error("a comma or |")),
            Content::Confusion => Err(self.cursor.error("one game rather than a comparison")),
        }
    }

    /// Lists and the bars between them. Only within braces may a list be empty.
    fn content(&mut self, is_braced: bool) -> Parsed<Content> {
        // The games whose right side is still being read: the bars of each, and its count of left options.
        let (mut open, mut is_first) = (Vec::<(usize, usize)>::new(), true);
        let (column, mut count) = (self.cursor.column(), self.list(is_braced)?);
        loop {
            let (bars_column, bars) = (self.cursor.column(), self.cursor.bars());
            match (bars, &open[..]) {
                (0, []) => return Ok(Content::List(count)),
                (0, [(2, 1)]) if is_first && count == 1 && !is_braced => return Ok(Content::Confusion),
                _ => {}
            }
            while let Some((_, left)) = open.pop_if(|(inner, _)| *inner < bars || bars == 0) {
                self.steps.push((column, Step::Options(left, count)));
                (count, is_first) = (1, false);
            }
            if bars == 0 {
                return Ok(Content::Sides);
            }
            if open.last().is_some_and(|&(outer, _)| outer == bars) {
                let expected = "braces, or more bars, to show which bar parts the sides";
                return Err(ExpressionError::syntax(bars_column, expected));
            }
            open.push((bars, count));
            count = self.list(is_braced)?;
        }
    }

    /// Gives the number of games.
    fn list(&mut self, may_be_empty: bool) -> Parsed<usize> {
        if may_be_empty && matches!(self.cursor.peek(), Some('|' | '‖' | '}')) {
            return Ok(0);
        }
        let mut count = 0;
        while count == 0 || self.cursor.take(",") {
            self.sum()?;
            count += 1;
        }
        Ok(count)
    }

    fn sum(&mut self) -> Parsed {
        self.term()?;
        loop {
            let column = self.cursor.column();
            // These signs belong to the term.
            if self.sees_signed_tiny() || matches!(self.cursor.peek(), Some('±' | '+')) {
                self.term()?;
            } else if self.cursor.take("-") {
                self.term()?;
                self.steps.push((column, Step::Negate));
            } else {
                return Ok(());
            }
            self.steps.push((column, Step::Add));
        }
    }

    fn term(&mut self) -> Parsed {
        let mut prefixes = Vec::new();
        while !self.sees_signed_tiny() {
            let column = self.cursor.column();
            if self.cursor.take_any(&["±", "+-"]) {
                prefixes.push((column, Step::Switch(1)));
            } else if let Some(factor) = self.factor() {
                prefixes.push((column, Step::Times(factor)));
            } else if !self.sees_number() && self.cursor.take("-") {
                prefixes.push((column, Step::Negate));
            } else if !self.cursor.take("+") {
                break;
            }
        }
        match (prefixes.last_mut(), self.cursor.peek()) {
            (Some((_, Step::Switch(count))), Some('(' | '{')) => *count = self.bracketed(1..=usize::MAX)?,
            _ => self.operand()?,
        }
        self.steps.extend(prefixes.into_iter().rev());
        Ok(())
    }

    fn operand(&mut self) -> Parsed {
        match self.cursor.peek() {
            Some('(') => self.bracketed(1..=1).map(drop),
            Some('{') => self.bracketed(0..=0).map(drop),
            _ if self.tiny()? || self.name()? || self.position()? => Ok(()),
            _ => Err(self.cursor.error("a value")),
        }
    }

    /// A game with bars in either kind of brackets, or else a list, whose length must be among `lengths`
    /// and not zero. Gives the number of games.
    fn bracketed(&mut self, lengths: std::ops::RangeInclusive<usize>) -> Parsed<usize> {
        if self.nesting == MAX_NESTING {
            return Err(self.cursor.error("at most 400 levels of braces"));
        }
        self.nesting += 1;
        let is_braced = !self.cursor.take("(") && self.cursor.take("{");
        let count = match self.content(is_braced)? {
            Content::List(count) if count > 0 && lengths.contains(&count) => count,
            Content::List(_) => return Err(self.cursor.error("a comma or |")),
            content => self.one_game(content).map(|()| 1)?,
        };
        self.nesting -= 1;
        let (end, expected) = if is_braced { ("}", "a comma or }") } else { (")", "a closing )") };
        if self.cursor.take(end) { Ok(count) } else { Err(self.cursor.error(expected)) }
    }
}
