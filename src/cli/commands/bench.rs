//! `konane bench`: a fixed search. Any change to the engine's behaviour changes its node count.

use std::time::Instant;

use crate::search::{Engine, Limits};
use crate::{Board, CpuTier, Position, Rng, Rules, Size};
use serde_json::json;

use crate::cli::{Failure, output};

/// The side of the board, the random plies played on it, and the depth of the search.
const SEARCHES: [(usize, u32, u32); 8] =
    [(8, 0, 18), (8, 8, 18), (8, 16, 18), (8, 24, 18), (7, 6, 18), (6, 4, 18), (10, 20, 12), (18, 40, 8)];

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: output::FormatArg,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let (mut engine, mut rng, mut nodes) = (Engine::new(16)?, Rng::new(1), 0);
        let start = Instant::now();
        for (side, plies, depth) in SEARCHES {
            let mut position = Position::new(Size::new(side, side)?, Rules::Standard)?;
            for _ in 0..plies {
                let Some(&mv) = rng.choose(&position.legal_moves()) else { break };
                position.play(mv)?;
            }
            nodes += engine.search(&position, &Limits::new().with_depth(depth)).stats().nodes();
        }
        let (seconds, cpu) = (start.elapsed().as_secs_f64(), CpuTier::current());
        if self.format.json {
            return output::line(json!({ "nodes": nodes, "seconds": seconds, "cpu": cpu.to_string() }));
        }
        let millions = nodes as f64 / seconds / 1e6;
        output::line(format_args!("{nodes} nodes in {seconds:.3} s, {millions:.1} million a second ({cpu})"))
    }
}
