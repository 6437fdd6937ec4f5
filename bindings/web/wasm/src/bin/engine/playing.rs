//! Choosing moves.

use konane::Position;
use konane::play::{Opponent, PlayerDefaults, PlayerSpec, Turn};
use konane::search::{Engine, Limits};
use konane_web::{Request, Result};
use serde_json::json;

pub fn choose_move(request: &Request) -> Result {
    let (position, spec): (Position, PlayerSpec) = (request.get("position")?, request.get("player")?);
    // The module has no source of chance.
    let defaults = PlayerDefaults::new().with_seed(u64::from(request.number("seed")?));
    let chosen = Opponent::new(spec.build(defaults)?).choose_move(&Turn::new(&position));
    Ok(chosen.map_err(|cause| cause.to_string())?.to_string().into())
}

/// What `konane search --nodes` does, for `npm run speed` to compare with it.
pub fn search(request: &Request) -> Result {
    let mut engine = Engine::new(request.number("tableMb")? as usize)?;
    let (position, nodes) = (request.get("position")?, request.number("nodes")?);
    let start = konane_web::now();
    let found = engine.search(&position, &Limits::new().with_nodes(nodes.into()));
    Ok(json!({
        "seconds": (konane_web::now() - start).as_secs_f64(),
        "nodes": found.stats().nodes(),
        "best": found.best_move().map(|mv| mv.to_string()),
        "score": found.score(),
    }))
}
