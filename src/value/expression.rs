//! Working out expressions.

use std::cmp::Ordering;
use std::ops::ControlFlow;
use std::str::FromStr;

use super::arena::Arena;
use super::meter::Watcher;
use super::named::{Named, Names};
use super::parse::{MAX_NESTING, MAX_NIMBER, NUMBER, Program, Step, parse};
use super::store::Id;
use super::{BatchCalculator, Calculator, ExpressionError, Number, ParseValueError, Value, ValueError};
use crate::Position;

const MAX_BYTES: usize = 1 << 20;
/// The most moves that lead from a game to a number. It bounds the depth of every recursion.
const MAX_HEIGHT: usize = 1000;

/// What an expression comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// It is a game.
    Value(Value),
    /// It compares two games.
    Comparison(Comparison),
}

/// The answer to an expression such as `^ > *`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Comparison {
    holds: bool,
    order: Option<Ordering>,
}

impl Comparison {
    /// Whether it is true.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// How the first game does compare with the second. `None` means that they are confused.
    pub fn order(&self) -> Option<Ordering> {
        self.order
    }
}

impl Calculator {
    /// Works out a sum of values and positions, or a comparison of two. `docs/values.md` has the notation.
    ///
    /// ```
    /// use konane::value::{Calculator, Evaluation};
    ///
    /// let sum = Calculator::new().evaluate(".o.oxox. + ↓ + {6||1|-1} - {6|±1}")?;
    /// assert_eq!(sum, Evaluation::Value("↑".parse()?));
    /// let claim = Calculator::new().evaluate("tiny(2) < ↑")?;
    /// assert!(matches!(claim, Evaluation::Comparison(comparison) if comparison.holds()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is no expression or is past a limit, or a position takes more memory than it may.
    pub fn evaluate(&self, expression: &str) -> Result<Evaluation, ExpressionError> {
        self.evaluate_with(expression, |_| ControlFlow::Continue(()))
    }

    /// As [`evaluate`](Self::evaluate), and tells `watch` the nodes so far of the position that it is at.
    ///
    /// # Errors
    /// As that, or if `watch` breaks.
    pub fn evaluate_with(
        &self,
        expression: &str,
        mut watch: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Evaluation, ExpressionError> {
        self.run_expression(expression, &mut watch)
    }

    /// Not generic, so that it is compiled once.
    fn run_expression(&self, text: &str, watcher: &mut Watcher<'_>) -> Result<Evaluation, ExpressionError> {
        if text.len() > MAX_BYTES {
            return Err(ExpressionError::syntax(1, "at most 1 MB of text"));
        }
        let (program, mut batch) = (parse(text, true)?, BatchCalculator::new(*self));
        let Machine { mut arena, stack, .. } =
            Machine::run(&program, &mut |position| Ok(batch.run(position, watcher)?.value().clone()))?;
        let too_complex = ExpressionError::value(1, ValueError::TooComplex);
        let Some(relation) = program.relation else {
            let value = arena.export(stack[0]);
            return if reads_back(&value) { Ok(Evaluation::Value(value)) } else { Err(too_complex) };
        };
        let order = arena.compare(stack[0], stack[1]);
        arena.check_steps().map_err(|_| too_complex)?;
        Ok(Evaluation::Comparison(Comparison { holds: relation.contains(&order), order }))
    }
}

/// Whether the text of `value` is within the limits on what is read.
fn reads_back(value: &Value) -> bool {
    let is_within =
        |name: Named| name.ups.unsigned_abs() as usize <= MAX_NESTING && name.nimber <= MAX_NIMBER;
    let named = |name| if is_within(name) { 0 } else { MAX_NESTING + 1 };
    value.measure_text(&named, &|nestings| 1 + nestings.max().unwrap_or(0)) <= MAX_NESTING
}

impl FromStr for Value {
    type Err = ParseValueError;

    /// Reads what `Display` writes, the papers' short forms, any other game in braces, and sums and differences
    /// of these. The limits are 400 ups, 400 levels of brackets, `*127` and a few seconds of work on sums.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |program| Machine::run(&program, &mut |_| unreachable!("a value holds no position"));
        let machine = parse(text, false).and_then(read).map_err(ExpressionError::into_parse_error)?;
        Ok(machine.arena.export(machine.stack[0]))
    }
}

impl FromStr for Number {
    type Err = ParseValueError;

    /// Reads any value that is a number, or a decimal such as `0.75`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = match text.trim().parse::<f64>() {
            Ok(decimal) => Self::from_f64(decimal),
            Err(_) => text.parse::<Value>()?.to_fraction().and_then(|(above, below)| Self::new(above, below)),
        };
        number.ok_or(ParseValueError { column: 1, expected: NUMBER })
    }
}

type PositionValuer<'a> = dyn FnMut(&Position) -> Result<Value, ValueError> + 'a;

/// Carries out steps.
struct Machine {
    arena: Arena,
    names: Names,
    stack: Vec<Id>,
}

impl Machine {
    fn run(program: &Program, value_of: &mut PositionValuer<'_>) -> Result<Self, ExpressionError> {
        let arena = Arena::limited(program.steps.len());
        let mut machine = Self { arena, names: Names::default(), stack: Vec::new() };
        for (column, step) in &program.steps {
            let game = machine.step(step, value_of).and_then(|game| {
                if machine.arena.height(game) <= MAX_HEIGHT { Ok(game) } else { Err(ValueError::TooComplex) }
            });
            machine.stack.push(game.map_err(|error| ExpressionError::value(*column, error))?);
        }
        Ok(machine)
    }

    fn step(&mut self, step: &Step, value_of: &mut PositionValuer<'_>) -> Result<Id, ValueError> {
        let Self { arena, stack, .. } = self;
        let mut take = |count: usize| stack.split_off(stack.len() - count);
        match *step {
            Step::Named(name) => arena.named(name),
            Step::Position(ref position) => arena.import(&value_of(position)?.forms),
            Step::UpPowers(exponent) => arena.up_powers(exponent),
            Step::UpPower(exponent) => {
                let (lower, star) = (arena.up_powers(exponent - 1)?, arena.named(Named::STAR)?);
                let reply = arena.add(arena.negate(lower)?, star)?;
                arena.simplify([vec![Id::ZERO], vec![reply]])
            }
            Step::Negate => arena.negate(take(1)[0]),
            Step::Add => {
                let terms = take(2);
                self.add(terms[0], terms[1])
            }
            Step::Times(factor) => {
                let game = if factor < 0 { arena.negate(take(1)[0])? } else { take(1)[0] };
                self.multiple(game, factor.unsigned_abs())
            }
            Step::Tiny => {
                let reply = arena.simplify([vec![Id::ZERO], vec![arena.negate(take(1)[0])?]])?;
                arena.simplify([vec![Id::ZERO], vec![reply]])
            }
            Step::Options(left, right) => {
                let right = take(right);
                arena.simplify([take(left), right])
            }
            Step::Switch(count) => {
                let left = take(count);
                let right = left.iter().map(|&option| arena.negate(option)).collect::<Result<_, _>>()?;
                arena.simplify([left, right])
            }
        }
    }

    /// Names add by their own rule. By their options, large nimbers would take minutes.
    fn add(&mut self, one: Id, other: Id) -> Result<Id, ValueError> {
        if self.arena.height(one) + self.arena.height(other) > MAX_HEIGHT {
            return Err(ValueError::TooComplex);
        }
        match [one, other].map(|game| self.names.of(game, &self.arena)) {
            [Some(one), Some(other)] => self.arena.named(one.plus(other)?),
            _ => self.arena.add(one, other),
        }
    }

    fn multiple(&mut self, game: Id, factor: u64) -> Result<Id, ValueError> {
        if factor >= 1 << 20 {
            return Err(ValueError::Overflow);
        }
        (0..20).rev().try_fold(Id::ZERO, |sum, bit| {
            let double = self.add(sum, sum)?;
            self.add(double, if factor >> bit & 1 == 1 { game } else { Id::ZERO })
        })
    }
}

impl Arena {
    /// The sum of the first `count` powers of up.
    fn up_powers(&mut self, count: u32) -> Result<Id, ValueError> {
        let star = self.named(Named::STAR)?;
        (0..count).try_fold(Id::ZERO, |lower, _| self.simplify([vec![lower], vec![star]]))
    }
}
