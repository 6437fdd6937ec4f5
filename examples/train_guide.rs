//! Trains one of the two networks of the solver's guide, and prints it. The games are seeded.
//!
//! `cargo run --release --features solve,train --example train_guide -- small > small.bin` gives
//! `src/solve/guide/small.bin`, in a minute. With `large` it gives `large.bin`, in half an hour.

use std::error::Error;
use std::io::{self, Write};

fn main() -> Result<(), Box<dyn Error>> {
    // A round is twelve games.
    let weights = match std::env::args().nth(1).as_deref() {
        Some("small") => konane::solve::train_guide(false, 120_000),
        Some("large") => konane::solve::train_guide(true, 900_000),
        _ => return Err("usage: train_guide small|large".into()),
    };
    Ok(io::stdout().write_all(&weights)?)
}
