//! The value after each move.

use std::cmp::Reverse;

use super::arena::Arena;
use super::{Calculator, LEFT, Result, Value};
use crate::{Board, Move, Position, Rules, Side};

/// A jump, and what it leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveValue {
    mv: Move,
    value: Value,
    wins: bool,
    is_dominated: bool,
}

impl MoveValue {
    /// The jump.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The value of the whole position after it.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Whether the side that makes it wins.
    pub fn wins(&self) -> bool {
        self.wins
    }

    /// Whether another move leaves a value that is better for that side, whatever else is added to the board.
    pub fn is_dominated(&self) -> bool {
        self.is_dominated
    }
}

impl Calculator {
    /// Every jump of `side`, in any region, with the value after it. The side to move plays no part.
    ///
    /// The best comes first: it wins if any move does, leaves the best stop, and is not dominated. The rest are
    /// ranked in the same way, and equals are in listing order.
    ///
    /// ```
    /// use konane::Side;
    /// use konane::value::Calculator;
    ///
    /// let moves = Calculator::new().moves(&".ox......xo.o. x".parse()?, Side::Black)?;
    /// assert_eq!((moves[0].mv().to_string(), moves[0].value().to_string()), ("j1-l1".into(), "0".into()));
    /// assert!(moves[0].wins());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`value`](Self::value), for the position after any move.
    pub fn moves(&self, position: &Position, side: Side) -> Result<Vec<MoveValue>> {
        // In an opening the side to move has no jump, and only a full board can be refused.
        let turned = Position::compose(position.size(), position.placed_stones(), side, Rules::Any);
        let Some(turned) = turned.ok().filter(|turned| !turned.is_opening()) else { return Ok(Vec::new()) };
        let (mut arena, mut moves, mut games) = (Arena::unlimited(), Vec::new(), Vec::new());
        for (mv, after) in turned.children() {
            let value = self.value(&after)?;
            games.push(arena.import(&value)?);
            let wins = value.outcome().winner(side.opponent()) == side;
            moves.push(MoveValue { mv, value, wins, is_dominated: false });
        }
        let (side, mut undominated) = (side as usize, games.clone());
        arena.drop_dominated(&mut undominated, side);
        for (found, game) in moves.iter_mut().zip(games) {
            found.is_dominated = !undominated.contains(&game);
        }
        let sign = if side == LEFT { 1 } else { -1 };
        moves.sort_by_key(|found| (Reverse(sign * found.value.stops[1 - side].0), found.is_dominated));
        Ok(moves)
    }
}
