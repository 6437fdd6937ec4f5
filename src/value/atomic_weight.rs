//! Atomic weights, by the calculus of *Winning Ways*, chapter 7.

use std::cmp::Ordering;

use super::arena::Arena;
use super::form::{FITS, Form};
use super::named::Named;
use super::number::{Number, Stop};
use super::store::{Id, Options};
use super::{LEFT, RIGHT, Value, ValueError};

impl Value {
    /// Whether, wherever one side can move, so can the other. Zero is the only such number.
    pub fn is_all_small(&self) -> bool {
        self.forms.iter().all(|form| !matches!(form, Form::Number(number) if *number != Number::ZERO))
    }

    /// How many ups this is worth beside a remote star, if it is all small. That can be any game.
    ///
    /// ```
    /// use konane::value::Value;
    ///
    /// let weight = |text: &str| Some(text.parse::<Value>().ok()?.atomic_weight()?.to_string());
    /// assert_eq!(weight("^3*2").unwrap(), "3");
    /// assert_eq!(weight("{^2|v2}").unwrap(), "*");
    /// assert_eq!(weight("{1|0}"), None);
    /// ```
    pub fn atomic_weight(&self) -> Option<Self> {
        self.is_all_small().then(|| Self::compute(|arena| self.weigh(arena)).expect(FITS))
    }

    fn weigh(&self, arena: &mut Arena) -> Result<Id, ValueError> {
        // A star is remote from a game if it is larger than every nimber within it.
        let largest = self.names().into_iter().filter_map(|name| name?.as_nimber()).max().unwrap_or(0);
        let remote_star = arena.named(Named { nimber: largest + 1, ..Named::ZERO })?;
        let shifts = [arena.number(Number::integer(-2)?)?, arena.number(Number::integer(2)?)?];
        let mut weights = Vec::with_capacity(self.forms.len());
        for (form, game) in self.forms.iter().zip(arena.import_each(&self.forms)?) {
            let mut options = Options::default();
            if let Form::Options(places) = form {
                for side in [LEFT, RIGHT] {
                    for &place in &places[side] {
                        options[side].push(arena.add(weights[place], shifts[side])?);
                    }
                }
            }
            // Where integers fit between the options, the remote star says which is meant.
            let [low, high] = arena.best_stops(&options);
            let (least, most) = (low.next_integer(), -Stop(-high.0).next_integer());
            weights.push(if least > most {
                arena.simplify(options)?
            } else {
                let weight = match arena.compare(game, remote_star) {
                    Some(Ordering::Greater) => most,
                    Some(Ordering::Less) => least,
                    _ => 0,
                };
                arena.number(Number::integer(weight)?)?
            });
        }
        Ok(weights[self.forms.len() - 1])
    }
}
