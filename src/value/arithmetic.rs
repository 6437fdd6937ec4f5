//! Sums and negatives of canonical forms.

use super::arena::Arena;
use super::store::{Id, Options};
use super::{LEFT, RIGHT, ValueError};

/// Storing a sum takes about as long as so many comparisons, and so does finding each of its options.
const STEPS_FOR_A_SUM: usize = 128;
const STEPS_FOR_AN_OPTION: usize = 16;

impl Arena {
    #[inline]
    pub(super) fn add(&mut self, one: Id, other: Id) -> Result<Id, ValueError> {
        let (one, other) = (one.min(other), one.max(other));
        if one == Id::ZERO { Ok(other) } else { self.add_in_order(one, other) }
    }

    fn add_in_order(&mut self, one: Id, other: Id) -> Result<Id, ValueError> {
        if let Some(&sum) = self.sums.get(&one.pair(other)) {
            return Ok(sum);
        }
        // Nobody moves in a number while there is anything else, and a number stores no options.
        let mut options = Options::default();
        for side in [LEFT, RIGHT] {
            for (moved, kept) in [(one, other), (other, one)] {
                for place in self.places(moved, side) {
                    options[side].push(self.add(self.option(place), kept)?);
                }
            }
        }
        self.spend(STEPS_FOR_A_SUM + STEPS_FOR_AN_OPTION * (options[LEFT].len() + options[RIGHT].len()));
        let sum = match (self.as_number(one), self.as_number(other)) {
            (Some(one), Some(other)) => self.number(one.plus(other)?),
            (None, None) => self.simplify(options),
            // Shifting a canonical form by a number leaves it canonical.
            _ => self.adopt(options),
        };
        self.check_steps()?;
        self.remember_sum(one.pair(other), sum?)?;
        sum
    }

    pub(super) fn negate(&self, game: Id) -> Result<Id, ValueError> {
        if let Some(negative) = self.known_negative(game) {
            return Ok(negative);
        }
        let negative = if let Some(number) = self.as_number(game) {
            self.number(-number)?
        } else {
            let mut options = Options::default();
            for side in [LEFT, RIGHT] {
                for option in self.options(game, side) {
                    options[1 - side].push(self.negate(option)?);
                }
            }
            self.adopt(options)?
        };
        self.link_negatives(game, negative);
        Ok(negative)
    }
}
