//! All that the page shows of a game. `src/types.ts` has the same shape.

use konane::notation::Coords;
use konane::play::Game;
use konane::{Board, Square};
use konane_web::{by_side, describe_moves, names};
use serde_json::{Value, json};

use crate::seat;

pub fn of(game: &Game) -> Value {
    let (record, position) = (game.full_record(), game.position());
    let (size, notation) = (position.size(), record.notation().with_coords(Coords::Algebraic));
    let square = |square: Square| {
        let stone = position.stone_at(square).map(|side| side.to_string());
        json!({ "name": square.to_string(), "stone": stone })
    };
    let mut undone = game.clone();
    json!({
        "record": record.to_string(),
        "ply": game.record().moves().len(),
        "moves": describe_moves(record.moves()),
        "firstTurn": record.start().side_to_move().to_string(),
        "players": by_side(|side| seat::describe(record, side)),
        "isFinished": record.winner().is_some(),

        "size": size.to_string(),
        "rules": position.rules().to_string(),
        "columns": names((0..size.columns()).map(|column| notation.column_label(column))),
        "rows": names((0..size.rows()).map(|row| notation.row_label(row))),

        "position": format!("{position:#}"),
        "squares": size.squares().map(square).collect::<Value>(),
        "turn": position.side_to_move().to_string(),
        "isOpening": position.is_opening(),
        "legal": describe_moves(&position.legal_moves()),
        "moveCounts": by_side(|side| position.count_moves(side).into()),
        "winner": game.record().winner().map(|side| side.to_string()),
        "forfeit": game.record().forfeit().map(|(_, reason)| reason),

        "awaitsHuman": game.awaits_human(),
        // A computer's first move stays: taking it back would give nobody a turn.
        "canUndo": undone.undo_turn() && (undone.awaits_human() || !game.has_human()),
    })
}
