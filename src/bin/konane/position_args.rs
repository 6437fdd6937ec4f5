//! The options that say which position a command works on.

use konane::notation::{Coords, Notation};
use konane::{Board, Position, Rules, Side, Size};

use crate::Failure;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// The size of the full board: N or ROWSxCOLUMNS [default: 8]
    #[arg(long, value_name = "N|RxC")]
    size: Option<Size>,
    /// The opening rules: standard, pomona, northwestern, centre or any [default: standard]
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    /// A position, such as "xoxo/o..x/xoxo/oxox x"
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    /// The side to move: x or o
    #[arg(long, value_name = "x|o")]
    side: Option<Side>,
    /// Moves to play first, such as "e4 d4 e6-e4"
    #[arg(long, value_name = "TEXT")]
    moves: Option<String>,
    /// How squares are named: algebraic, zero or one
    #[arg(long, value_name = "STYLE")]
    coords: Option<Coords>,
}

impl PositionArgs {
    /// The position that the options describe.
    pub fn position(&self) -> Result<Position, Failure> {
        let rules = self.rules.unwrap_or_default();
        let mut position = match &self.position {
            Some(text) => {
                let with_side =
                    self.side.map(|side| format!("{} {side}", text.split(' ').next().unwrap_or("")));
                Position::parse(with_side.as_ref().unwrap_or(text), rules)
                    .map_err(|error| Failure::at("--position", error))?
            }
            None => Position::new(self.size.unwrap_or_default(), rules)?,
        };
        let (notation, mut rest) = (self.notation(&position), self.moves.as_deref().unwrap_or(""));
        for number in 1.. {
            if rest.trim().is_empty() {
                break;
            }
            let place = format!("--moves: move {number}");
            let (mv, after) =
                notation.parse_leading_move(rest).map_err(|error| Failure::at(&place, error))?;
            position.play(mv).map_err(|error| Failure::at(&place, error))?;
            rest = after;
        }
        Ok(position)
    }

    /// How the moves of `position` are read and written.
    pub fn notation(&self, position: &Position) -> Notation {
        Notation::new(position.size(), position.rules()).with_coords(self.coords.unwrap_or_default())
    }
}
