//! Dyadic fractions, and the gaps just below and above them.

use std::fmt;
use std::ops::Neg;

use super::ValueError;

/// A dyadic fraction in fixed point. It is a multiple of [`FINEST`], which leaves room for the [`Stop`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Number(i64);

const FINEST: i64 = 4;
const ONE: i64 = FINEST << 40;
const LIMIT: i64 = ONE << 20;

impl Number {
    pub(super) const ZERO: Self = Self(0);

    fn checked(units: i64) -> Result<Self, ValueError> {
        if -LIMIT < units && units < LIMIT { Ok(Self(units)) } else { Err(ValueError::Overflow) }
    }

    /// `None` unless the denominator is a power of two and the fraction is in range.
    pub(super) fn fraction(numerator: i64, denominator: i64) -> Option<Self> {
        let is_dyadic = denominator > 0 && ONE / FINEST % denominator == 0;
        Self::checked(is_dyadic.then(|| numerator.checked_mul(ONE / denominator))??).ok()
    }

    pub(super) fn numerator(self) -> i64 {
        self.0 >> (self.0 | ONE).trailing_zeros()
    }

    pub(super) fn denominator(self) -> i64 {
        ONE >> (self.0 | ONE).trailing_zeros()
    }

    pub(super) fn plus(self, other: Self) -> Result<Self, ValueError> {
        Self::checked(self.0 + other.0)
    }

    /// The simplest number above `low` and below `high`, which must be in that order.
    pub(super) fn simplest(low: Stop, high: Stop) -> Result<Self, ValueError> {
        if high.0 < 0 {
            return Self::simplest(Stop(-high.0), Stop(-low.0)).map(Neg::neg);
        }
        if low.0 < 0 {
            return Ok(Self::ZERO);
        }
        let steps = (FINEST.ilog2()..=ONE.ilog2()).rev();
        let found = steps.map(|step| ((low.0 >> step) + 1) << step).find(|&units| units < high.0);
        Self::checked(found.ok_or(ValueError::Overflow)?)
    }

    /// The left and right options of the canonical form.
    pub(super) fn options(self) -> [Option<Self>; 2] {
        let is_integer = self.0 % ONE == 0;
        let step = if is_integer { ONE } else { self.0 & -self.0 };
        [
            (!is_integer || self.0 > 0).then_some(Self(self.0 - step)),
            (!is_integer || self.0 < 0).then_some(Self(self.0 + step)),
        ]
    }

    /// The left and right stops.
    pub(super) fn stops(self) -> [Stop; 2] {
        [Stop(self.0 - 1), Stop(self.0 + 1)]
    }

    /// The number that has `stop` as its left stop.
    pub(super) fn just_above(stop: Stop) -> Self {
        Self(stop.0 + 1)
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.numerator(), self.denominator()) {
            (integer, 1) => write!(f, "{integer}"),
            (numerator, denominator) => write!(f, "{numerator}/{denominator}"),
        }
    }
}

/// The gap just below or just above a number, which Conway calls a section.
///
/// A game's left stop parts the numbers that are at least the game from those that are not. Its right stop
/// parts those that are at most the game. The left stop is the lower one only if the game is a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Stop(i64);

impl Stop {
    pub(super) const LOWEST: Self = Self(-i64::MAX);
    pub(super) const HIGHEST: Self = Self(i64::MAX);

    pub(super) fn is_positive(self) -> bool {
        self.0 > 0
    }
}
