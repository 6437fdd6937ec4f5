//! The objects of values and comparisons.

use serde::Serialize;

use super::valuer::Wanted;
use super::{Calculator, Comparison, Finding, MoveValue, Number, Result, Value, ValueError};
use crate::clock::Instant;
use crate::notation::serde::{Shown, object};
use crate::notation::{Notation, Report};
use crate::{Board, Position, Side, Square};

/// What a [`ValueReport`] is to hold. The default is the value, its outcome and its measures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ValueQuery {
    /// Write values as papers do.
    pub short: bool,
    /// Leave out the measures: the stops, the mean, the temperature and the atomic weight.
    pub brief: bool,
    /// Cool the value by this first.
    pub cooling: Option<Number>,
    /// For a position, add the stones and the value of each region.
    pub regions: bool,
    /// For a position, add each side's [moves](Calculator::moves), and the best of them.
    pub moves: bool,
}

impl ValueQuery {
    fn text(&self, value: &Value) -> Result<String> {
        value.text(self.short, Value::MAX_TEXT).ok_or(ValueError::TooLong(value.outcome()))
    }
}

/// All that is told of a value, as a [`Report`]. Making one fails where a [`Calculator`] does, or at a long text.
#[derive(Clone, Debug)]
pub struct ValueReport {
    value: Value,
    text: String,
    position: Option<Position>,
    measures: Option<Measures>,
    /// The nodes and the seconds.
    cost: Option<(u64, f64)>,
    regions: Option<Vec<(Vec<Square>, String)>>,
    /// Black's and White's.
    moves: Option<[Vec<(MoveValue, String)>; 2]>,
}

#[derive(Clone, Debug, Serialize)]
struct Measures {
    left_stop: Number,
    right_stop: Number,
    mean: Number,
    temperature: Number,
    atomic_weight: Option<String>,
}

#[expect(clippy::missing_errors_doc, reason = "the type's documentation has them")]
impl ValueReport {
    /// The report of `value` alone.
    pub fn new(value: Value, query: &ValueQuery) -> Result<Self> {
        let value = if let Some(by) = query.cooling { value.cooled(by)? } else { value };
        let (text, mut measures) = (query.text(&value)?, None);
        if !query.brief {
            let (thermograph, weight) = (value.thermograph()?, Calculator::new().atomic_weight(&value)?);
            measures = Some(Measures {
                left_stop: value.left_stop(),
                right_stop: value.right_stop(),
                mean: thermograph.mean(),
                temperature: thermograph.temperature(),
                atomic_weight: weight.map(|weight| query.text(&weight)).transpose()?,
            });
        }
        Ok(Self { value, text, measures, position: None, cost: None, regions: None, moves: None })
    }

    /// That of a survey's `finding`, with its position.
    pub fn of_finding(finding: Finding, query: &ValueQuery) -> Result<Self> {
        Ok(Self { position: Some(finding.position), ..Self::new(finding.value, query)? })
    }

    /// Finds the value of `position`. The report also has the nodes and the seconds that this took.
    pub fn of_position(calculator: &Calculator, position: &Position, query: &ValueQuery) -> Result<Self> {
        let wanted = if query.regions { Wanted::Regions } else { Wanted::Value };
        let (start, whole) = (Instant::now(), calculator.run(position, wanted)?);
        let cost = Some((whole.nodes(), start.elapsed().as_secs_f64()));
        let regions = whole.regions().iter().map(|region| {
            let stones = position.size().squares().filter(|&square| region.stones().contains(square));
            Ok((stones.collect(), query.text(region.value())?))
        });
        let regions = query.regions.then(|| regions.collect::<Result<_>>()).transpose()?;
        let moves = |side| -> Result<_> {
            let moves = calculator.moves(position, side)?.into_iter();
            moves.map(|found| query.text(found.value()).map(|text| (found, text))).collect()
        };
        let report = Self::new(whole.value, query)?;
        let moves = if query.moves { Some([moves(Side::Black)?, moves(Side::White)?]) } else { None };
        Ok(Self { cost, regions, moves, ..report })
    }

    /// The value, after any cooling.
    pub fn value(&self) -> &Value {
        &self.value
    }
}

impl Report for ValueReport {
    fn report(&self, notation: &Notation) -> impl Serialize {
        let regions = self.regions.as_ref().map(|regions| {
            let regions = regions.iter().map(|(stones, value)| {
                let stones = stones.iter().map(|&square| Shown(notation.display_square(square)));
                object! { stones: Vec::from_iter(stones), value }
            });
            object! { regions: Vec::from_iter(regions) }
        });
        let moves = self.moves.as_ref().map(|sides| {
            let [x, o] = sides.each_ref().map(|moves| moves.first().map(|(best, _)| notation.name(best.mv())));
            let best = object! { o, x };
            let [x, o] = sides.each_ref().map(|moves| {
                Vec::from_iter(moves.iter().map(|(found, value)| {
                    object! { r#move: notation.name(found.mv()), value, wins: found.wins(), dominated: found.is_dominated() }
                }))
            });
            object! { best, moves: object! { o, x } }
        });
        object! {
            #[flatten] finding: self.position.as_ref().map(|position| object! { position }),
            value: &self.text,
            outcome: self.value.outcome(),
            #[flatten] measures: &self.measures,
            #[flatten] cost: self.cost.map(|(nodes, seconds)| object! { nodes, seconds }),
            #[flatten] regions,
            #[flatten] moves,
        }
    }
}

impl Report for Comparison {
    fn report(&self, _: &Notation) -> impl Serialize {
        let relation =
            self.order.map_or("confused", |order| ["less", "equal", "greater"][(order as i8 + 1) as usize]);
        object! { holds: self.holds, relation }
    }
}
