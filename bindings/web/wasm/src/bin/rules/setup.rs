//! Where a game starts: a full board, a text, or stones placed by hand.

use konane::notation::{MAX_TEXT_BYTES, ReadErrorKind, Reader, Record, read_text};
use konane::play::Level;
use konane::{Board, Position, Rules, Side, Square};
use konane_web::{Request, Result, names};
use serde_json::{Value, json};

use crate::seat;

/// What the page's forms offer and allow.
pub fn choices() -> Value {
    let level = |level: Level| json!({ "number": level.number(), "name": level.name(), "player": seat::player_at(level) });
    let levels: Value = (1..).map_while(Level::new).map(level).collect();
    json!({ "rules": names(Rules::ALL), "levels": levels, "human": seat::HUMAN, "maxBytes": MAX_TEXT_BYTES })
}

pub fn full_board(request: &Request) -> Result<Record> {
    let mut record = Record::new(Position::new(request.get("size")?, request.get("rules")?)?);
    for side in Side::BOTH {
        record.set_player(side, request.text(&side.to_string())?);
    }
    Ok(record)
}

/// The game in the request's file. Its `turn` counts only for a board that does not tell whose turn it is.
pub fn read(request: &Request) -> Result<Record> {
    let text = read_text(request.file())?;
    let reader = Reader::new().with_size(request.optional("size")?).with_rules(request.optional("rules")?);
    Ok(match reader.read(&text) {
        Err(error) if error.kind() == ReadErrorKind::UnknownSide => {
            reader.with_side(request.optional("turn")?).read(&text)
        }
        read => read,
    }?)
}

/// `position` after one edit on the analysis board.
pub fn edit(position: &Position, action: &str, request: &Request) -> Result<Position> {
    let (size, mut turn) = (position.size(), position.side_to_move());
    let mut stones: Vec<_> =
        size.squares().filter_map(|square| Some((square, position.stone_at(square)?))).collect();
    match action {
        "place" => {
            let square: Square = request.get("square")?;
            stones.retain(|&(taken, _)| taken != square);
            stones.extend(request.optional("stone")?.map(|side| (square, side)));
        }
        "turn" => turn = request.get("turn")?,
        "clear" => stones.clear(),
        _ => return Err(format!("the rules have no action {action:?}").into()),
    }
    Ok(Position::compose(size, stones, turn, position.rules())?)
}
