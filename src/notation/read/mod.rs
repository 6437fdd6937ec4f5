//! Reading what people really have: board files, move lists and records.

mod board;
mod error;
mod move_list;
mod notes;
mod record;
mod text;

use error::Problem;
pub use error::{ReadError, ReadErrorKind};
use notes::Notes;
use text::Line;
pub use text::{MAX_TEXT_BYTES, read_text};

use super::{Coords, Notation, Record};
use crate::{Board, Position, Rules, Side, Size};

/// Reads a board, a move list or a record, whichever the text is.
///
/// The settings supply what a text leaves out. A size or rules that contradict the text are an error.
/// Anything ragged or ambiguous is refused, with its line and the cause.
///
/// ```
/// use konane::Side;
/// use konane::notation::Reader;
///
/// let board = "  a b c d\n2 B W O W\n1 W B W B\n";
/// let game = Reader::new().with_side(Side::White).read(board)?;
/// assert_eq!(game.position().to_string(), "xo.o/oxox o");
///
/// let game = Reader::new().read("1. e4 d4 2. e6-e4")?;
/// assert_eq!(game.moves().len(), 3);
/// # Ok::<(), konane::notation::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Reader {
    size: Option<Size>,
    rules: Option<Rules>,
    side: Option<Side>,
    coords: Coords,
}

impl Reader {
    /// A reader that goes by the text alone, and else by 8x8 and the standard rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the size of the board.
    pub fn with_size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Sets the opening rules.
    pub fn with_rules(self, rules: impl Into<Option<Rules>>) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// Sets the side to move on a board, whatever its text says. After moves, that side must be to move.
    pub fn with_side(self, side: impl Into<Option<Side>>) -> Self {
        Self { side: side.into(), ..self }
    }

    /// Sets how the `(row, column)` pairs of a move list count. See [`Notation::with_coords`].
    pub fn with_coords(self, coords: Coords) -> Self {
        Self { coords, ..self }
    }

    /// The game in `text`. A board gives a game that starts there and has no moves.
    ///
    /// # Errors
    /// If the text is none of the three, contradicts a setting, holds an illegal move, or is a board that
    /// does not tell whose turn it is.
    pub fn read(&self, text: &str) -> Result<Record, ReadError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Problem::TooLong.nowhere());
        }
        let lines = text::lines(text);
        let game = match record::parse(&lines) {
            Some(record) => record?,
            None => match board::parse(&lines)? {
                Some(board) => return self.set_up(&board).map(Record::new),
                None => self.play_moves(text, &lines)?,
            },
        };
        let position = game.position();
        self.agree(Some(position.size()), Some(position.rules()))?;
        match position.side_to_move() {
            found if self.side == Some(found.opponent()) => Err(Problem::OtherSide { found }.nowhere()),
            _ => Ok(game),
        }
    }

    /// The stones that `text` ends with, for uses such as game values, in which neither the turn nor the
    /// opening plays a part. The side to move in the result means nothing.
    ///
    /// # Errors
    /// As [`read`](Self::read), except that a board needs no side to move and no legal first move.
    pub fn read_stones(&self, text: &str) -> Result<Position, ReadError> {
        let stones = match self.read(text) {
            // With White to move, any board is a position.
            Err(error) if error.concerns_the_turn() => {
                self.with_side(Side::White).read(text).map_err(|_| error)
            }
            other => other,
        };
        stones.map(|game| game.position().clone())
    }

    fn set_up(&self, board: &board::Diagram) -> Result<Position, ReadError> {
        let (_, rules) = self.agree(Some(board.size), board.notes.rules())?;
        let compose = |side, rules| Position::compose(board.size, board.stones.iter().copied(), side, rules);
        let opens = |&side: &Side| compose(side, Rules::Any).is_ok_and(|position| position.is_opening());
        let side = self.side.or(board.notes.side()).or_else(|| Side::BOTH.into_iter().find(opens));
        compose(side.ok_or_else(|| Problem::UnknownSide.nowhere())?, rules)
            .map_err(|error| Problem::Setup(error).nowhere())
    }

    fn play_moves(&self, text: &str, lines: &[Line<'_>]) -> Result<Record, ReadError> {
        let Some(heading) = move_list::heading(lines) else {
            return Err(Problem::Plain("found no board, move list or record").nowhere());
        };
        let notes = Notes::gather(heading.iter().copied())?;
        let (size, rules) = self.agree(notes.size().map(|(size, _)| size), notes.rules())?;
        let start = Position::new(size, rules).map_err(|error| Problem::Setup(error).nowhere())?;
        let mut game = Record::new(start);
        game.play_list(text, Notation::new(size, rules).with_coords(self.coords))?;
        Ok(game)
    }

    /// The size and the rules, from what the text states and from the settings.
    fn agree(&self, size: Option<Size>, rules: Option<Rules>) -> Result<(Size, Rules), ReadError> {
        if let Some((found, wanted)) = size.zip(self.size).filter(|(found, wanted)| found != wanted) {
            return Err(Problem::OtherSize { found, wanted }.nowhere());
        }
        if let Some((found, wanted)) = rules.zip(self.rules).filter(|(found, wanted)| found != wanted) {
            return Err(Problem::OtherRules { found, wanted }.nowhere());
        }
        Ok((size.or(self.size).unwrap_or_default(), rules.or(self.rules).unwrap_or_default()))
    }
}
