//! A canonical form that stands alone.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

use super::arena::Arena;
use super::hash::WordMap;
use super::number::{Number, Stop};
use super::store::{Id, Store};
use super::{LEFT, Outcome, RIGHT, ValueError};
use crate::Side;

/// A combinatorial game in canonical form. Black is Left, so positive values favour Black.
///
/// Two values are equal exactly when the games are. They are only partly ordered: `partial_cmp` is `None`
/// where whoever moves first wins the difference. The default is zero.
///
/// A number plus ups plus a nimber is written as in `1/2`, `*2`, `^`, `v3*` or `-1^*3`, and anything else in
/// braces, as in `{2|{1|0}, *}`. The text of a large value can be far longer than the value is in memory.
///
/// The operators panic where [`checked_add`](Self::checked_add) would fail.
///
/// ```
/// use konane::value::Value;
///
/// let (up, star): (Value, Value) = ("{0|*}".parse()?, "{0|0}".parse()?);
/// assert_eq!((&up + &up + star.clone()).to_string(), "^2*");
/// assert!(up > Value::default());
/// assert_eq!(up.partial_cmp(&star), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value {
    /// Every game within this one, once each, by height and then by content. This one is the last.
    pub(super) forms: Vec<Form>,
    pub(super) stops: [Stop; 2],
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Form {
    Number(Number),
    /// The places of Left's and Right's options among the earlier forms, sorted.
    Options([Vec<usize>; 2]),
}

impl Value {
    /// The canonical form of the game in which Black can move to any of `left`, and White to any of `right`.
    ///
    /// # Errors
    /// If that is a number which cannot be represented.
    pub fn from_options(left: &[Self], right: &[Self]) -> Result<Self, ValueError> {
        Self::compute(|arena| {
            let import = |options: &[Self]| {
                options.iter().map(|option| arena.import(&option.forms)).collect::<Result<_, _>>()
            };
            let options = [import(left)?, import(right)?];
            arena.simplify(options)
        })
    }

    /// The values to which `side` can move in the canonical form.
    pub fn options(&self, side: Side) -> Vec<Self> {
        let value = |forms: &[Form]| Self::compute(|arena| arena.import(forms)).expect(FITS);
        match &self.forms[self.forms.len() - 1] {
            Form::Number(number) => number.options()[side as usize].into_iter().map(Self::from).collect(),
            Form::Options(options) => {
                options[side as usize].iter().map(|&place| value(&self.forms[..=place])).collect()
            }
        }
    }

    /// The numerator and the denominator, in lowest terms, if this is a number.
    ///
    /// ```
    /// use konane::value::Value;
    ///
    /// assert_eq!("{-1|0}".parse::<Value>()?.to_fraction(), Some((-1, 2)));
    /// assert_eq!("{1|0}".parse::<Value>()?.to_fraction(), None);
    /// # Ok::<(), konane::value::ParseValueError>(())
    /// ```
    pub fn to_fraction(&self) -> Option<(i64, i64)> {
        match self.forms[self.forms.len() - 1] {
            Form::Number(number) => Some((number.numerator(), number.denominator())),
            Form::Options(_) => None,
        }
    }

    /// Who wins with best play.
    pub fn outcome(&self) -> Outcome {
        match self.stops.map(Stop::is_positive) {
            [true, true] => Outcome::Win(Side::Black),
            [false, false] => Outcome::Win(Side::White),
            [true, false] => Outcome::First,
            [false, true] => Outcome::Second,
        }
    }

    /// The number at which play stops when Black starts, and both sides play for the best number.
    pub fn left_stop(&self) -> Number {
        self.stops[LEFT].number()
    }

    /// The number at which play stops when White starts.
    pub fn right_stop(&self) -> Number {
        self.stops[RIGHT].number()
    }

    /// The sum: the game in which each move is made in one of the two.
    ///
    /// # Errors
    /// If a number in it cannot be represented.
    pub fn checked_add(&self, other: &Self) -> Result<Self, ValueError> {
        Self::compute(|arena| {
            let (one, other) = (arena.import(&self.forms)?, arena.import(&other.forms)?);
            arena.add(one, other)
        })
    }

    pub(super) fn compute(
        work: impl FnOnce(&mut Arena) -> Result<Id, ValueError>,
    ) -> Result<Self, ValueError> {
        let mut arena = Arena::new(usize::MAX);
        work(&mut arena).map(|game| arena.export(game))
    }
}

pub(super) const FITS: &str = "what came from an arena fits in another";

impl Arena {
    /// Stores `forms`, and returns the last.
    pub(super) fn import(&self, forms: &[Form]) -> Result<Id, ValueError> {
        self.import_each(forms).map(|games| games[forms.len() - 1])
    }

    pub(super) fn import_each(&self, forms: &[Form]) -> Result<Vec<Id>, ValueError> {
        let mut games: Vec<Id> = Vec::with_capacity(forms.len());
        for form in forms {
            games.push(match form {
                Form::Number(number) => self.number(*number),
                Form::Options(options) => self
                    .adopt(options.each_ref().map(|side| side.iter().map(|&place| games[place]).collect())),
            }?);
        }
        Ok(games)
    }
}

impl Store {
    /// Copies `game` out, in an order that does not depend on its ids.
    pub(super) fn export(&self, game: Id) -> Value {
        let (mut forms, mut places) = (Vec::new(), WordMap::<Id, usize>::default());
        let mut levels = vec![Vec::new(); self.height(game) + 1];
        let mut unfiled = vec![game];
        while let Some(game) = unfiled.pop() {
            if places.insert(game, 0).is_none() {
                levels[self.height(game)].push(game);
                unfiled.extend(self.options(game, LEFT).chain(self.options(game, RIGHT)));
            }
        }
        for level in levels {
            let mut level: Vec<_> = level.into_iter().map(|game| (self.form(game, &places), game)).collect();
            level.sort_unstable();
            for (form, game) in level {
                places.insert(game, forms.len());
                forms.push(form);
            }
        }
        Value { forms, stops: self.stops(game) }
    }

    fn form(&self, game: Id, places: &WordMap<Id, usize>) -> Form {
        let sorted = |side| {
            let mut options: Vec<_> = self.options(game, side).map(|option| places[&option]).collect();
            options.sort_unstable();
            options
        };
        self.as_number(game).map_or_else(|| Form::Options([LEFT, RIGHT].map(sorted)), Form::Number)
    }
}

impl Default for Value {
    fn default() -> Self {
        Number::ZERO.into()
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self { forms: vec![Form::Number(number)], stops: number.stops() }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let mut arena = Arena::new(usize::MAX);
        let [one, other] = [self, other].map(|value| arena.import(&value.forms).expect(FITS));
        arena.compare(one, other)
    }
}

impl Neg for &Value {
    type Output = Value;

    fn neg(self) -> Value {
        Value::compute(|arena| arena.import(&self.forms).and_then(|game| arena.negate(game))).expect(FITS)
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

impl Add for &Value {
    type Output = Value;

    fn add(self, other: Self) -> Value {
        self.checked_add(other).expect("the sum of two values overflowed")
    }
}

impl Add for Value {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        &self + &other
    }
}

impl Sub for &Value {
    type Output = Value;

    fn sub(self, other: Self) -> Value {
        self + &-other
    }
}

impl Sub for Value {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        &self - &other
    }
}

impl Sum for Value {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::default(), Add::add)
    }
}

impl<'a> Sum<&'a Self> for Value {
    fn sum<I: Iterator<Item = &'a Self>>(values: I) -> Self {
        values.cloned().sum()
    }
}
