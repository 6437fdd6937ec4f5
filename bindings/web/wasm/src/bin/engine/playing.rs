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

/// What `konane search --depth` does, for `npm run speed` to compare with it.
pub fn search(request: &Request) -> Result {
    let mut engine = Engine::new(request.number("tableMb")? as usize)?;
    let (position, limits) = (request.get("position")?, Limits::new().with_depth(request.number("depth")?));
    let start = konane_web::now();
    let nodes = engine.search(&position, &limits).stats().nodes();
    Ok(json!({ "nodes": nodes, "seconds": (konane_web::now() - start).as_secs_f64() }))
}
