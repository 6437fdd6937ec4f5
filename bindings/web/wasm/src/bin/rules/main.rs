//! The rules and the records: all that the board needs. It links no search and no weights, so it loads first.
//!
//! It keeps nothing between requests. Each brings the game as a record and a ply, and gets back its new view.

mod seat;
mod setup;
mod view;

use konane::Side;
use konane::notation::Record;
use konane::play::Game;
use konane_web::{Request, Result};

fn main() {
    konane_web::serve(|request| match request.text("ask")? {
        "choices" => Ok(setup::choices()),
        "new" => Ok(view::of(&seated(setup::full_board(request)?, request)?)),
        "read" => Ok(view::of(&seated(setup::read(request)?, request)?)),
        action => act(action, request).map(|game| view::of(&game)),
    });
}

/// The request's game after `action`.
fn act(action: &str, request: &Request) -> Result<Game> {
    let mut game = seated(request.get("record")?, request)?;
    game.go_to(request.number("ply")? as usize);
    match action {
        "show" => {}
        "play" => game.play(request.get("move")?)?,
        "undo" => _ = game.undo_turn(),
        "redo" => _ = game.redo_turn(),
        "resign" => game.forfeit("resigned"),
        "resume" => game = seated(game.record().clone(), request)?,
        _ => game = Game::new(Record::new(setup::edit(game.position(), action, request)?)),
    }
    Ok(game)
}

/// A game with the players that `record` names. On the analysis board the user moves for both, and can play on
/// where one of them gave up.
fn seated(mut record: Record, request: &Request) -> Result<Game> {
    if request.flag("analysis") {
        // Taking a move back also takes back a forfeit.
        record.undo().map_or(Ok(()), |last| record.play(last))?;
        return Ok(Game::new(record));
    }
    let computers = Side::BOTH.into_iter().filter(|&side| seat::computer(&record, side).is_some());
    Ok(computers.fold(Game::new(record.clone()), Game::with_computer))
}
