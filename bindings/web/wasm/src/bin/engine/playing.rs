//! Choosing moves.

use std::cell::RefCell;

use konane::Position;
use konane::play::{Opponent, PlayerDefaults, PlayerSpec, Turn};
use konane::search::{Limits, Searcher};
use konane_web::{Request, Result, object};
use serde_json::json;

thread_local! {
    /// The last player and its text. `perfect` has to remember that its game is won.
    static LAST: RefCell<Option<(String, Opponent)>> = const { RefCell::new(None) };
}

pub fn choose_move(request: &Request) -> Result {
    let (position, spec): (Position, PlayerSpec) = (request.get("position")?, request.get("player")?);
    // The module has no source of chance.
    let defaults = PlayerDefaults::new().with_seed(u64::from(request.number("seed")?));
    let kept = LAST.take().filter(|(text, _)| *text == spec.to_string() && !spec.uses_default("seed"));
    let mut opponent = match kept {
        Some((_, opponent)) => opponent,
        None => Opponent::new(spec.build(defaults)?),
    };
    let chosen = opponent.choose_move(&Turn::new(&position)).map_err(|cause| cause.to_string())?;
    let answer = json!({ "move": chosen, "notes": opponent.notes() });
    LAST.set(Some((spec.to_string(), opponent)));
    Ok(answer)
}

/// What `konane search --nodes` does, for `npm run speed` to compare with it.
pub fn search(request: &Request) -> Result {
    let (position, limits) =
        (request.get("position")?, Limits::new().with_nodes(request.number("nodes")?.into()));
    object(&Searcher::engine(None, None)?.search(&position, &limits)?, &position)
}
