//! Combinatorial game values, with Black as Left.
//!
//! The [`Value`] of a position says who wins it, alone or beside any other. A [`Calculator`] finds it, and
//! cuts the position into [`Region`]s that can never interact. A value has a [`Thermograph`], and a [`Survey`]
//! searches a whole [`Family`] of positions for values.
//!
//! ```
//! use konane::value::{Calculator, Outcome, Value};
//!
//! let value = Calculator::new().value(&".o.oxox. x".parse()?)?;
//! assert_eq!(value.to_string(), "^2");
//! assert_eq!(value.outcome(), Outcome::Win(konane::Side::Black));
//! assert!(value < "1/64".parse()?);
//! assert_eq!(value - "^*".parse()?, "^*".parse::<Value>()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod arithmetic;
mod atomic_weight;
mod calculator;
mod display;
mod error;
mod explorer;
mod expression;
mod form;
mod groups;
mod handover;
mod hash;
mod memory;
mod meter;
mod methods;
mod moves;
mod named;
mod number;
mod order;
mod outcome;
mod parse;
mod plot;
mod prover;
mod shape;
mod short;
mod store;
mod survey;
#[cfg(test)]
mod tests;
mod thermograph;
mod verdicts;
mod wall;

pub use calculator::{BatchCalculator, Calculator, Decomposition, Region};
pub use error::{ExpressionError, ParseValueError, ValueError};
pub use expression::{Comparison, Evaluation};
pub use form::Value;
pub use moves::MoveValue;
pub use number::Number;
pub use outcome::Outcome;
pub use survey::{Family, FamilyError, Finding, Goal, Summary, Survey, SurveyEvent};
pub use thermograph::Thermograph;

#[cfg(feature = "serde")]
crate::notation::serde::serde_as_text!(Number, Outcome, Value);

/// Where Black's options, stop and stones are in a pair.
const LEFT: usize = crate::Side::Black as usize;
/// Where White's are.
const RIGHT: usize = crate::Side::White as usize;
