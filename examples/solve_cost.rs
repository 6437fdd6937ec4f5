//! Estimates the nodes that it takes to solve a board, from a random sample of its work units.
//!
//! `cargo run --release --features solve --example solve_cost -- SIZE SAMPLES [MOVE...]`
//!
//! A sample picks one of the board's units, in proportion to the guess at its cost. While the unit is too large to
//! solve, it is split in its turn and one of its units is picked. The nodes of the last, over the chance of all the
//! picks, are an unbiased estimate of the nodes of all the units together (Knuth, 1975).

use std::error::Error;

use konane::solve::{Plan, Solver};
use konane::{Board, Position, Rng, Rules};

const FIRST_UNITS: usize = 500;
const LATER_UNITS: usize = 10;
/// A unit is split if it is expected to take more nodes than this, or turns out to take far more.
const UNIT_NODES: u64 = 10_000_000;

fn split(position: Position, units: usize) -> Result<Plan, Box<dyn Error>> {
    let mut plan = Plan::new(position);
    plan.split(units, &[])?;
    Ok(plan)
}

fn sample(plan: &Plan, rng: &mut Rng) -> Result<f64, Box<dyn Error>> {
    let guesses = plan.estimated_nodes();
    let total: u64 = guesses.iter().sum();
    let mut ticket = rng.next_u64() % total.max(1);
    let is_drawn = |&(_, guess): &(_, u64)| ticket.checked_sub(guess).map(|rest| ticket = rest).is_none();
    let Some((unit, guess)) = plan.units().iter().zip(guesses).find(is_drawn) else { return Ok(0.0) };

    let limit = if guess <= UNIT_NODES { 10 * UNIT_NODES } else { 0 };
    let solution = Solver::new().with_node_limit(limit).solve(unit)?;
    let nodes = match solution.winner() {
        Some(_) => solution.nodes() as f64,
        None => sample(&split(unit.clone(), LATER_UNITS)?, rng)?,
    };
    Ok(nodes * total as f64 / guess as f64)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [size, samples, moves @ ..] = &arguments[..] else {
        return Err("usage: solve_cost SIZE SAMPLES [MOVE...]".into());
    };
    let mut position = Position::new(size.parse()?, Rules::Standard)?;
    for mv in moves {
        position.play(mv.parse()?)?;
    }
    let plan = split(position, FIRST_UNITS)?;
    let (mut rng, mut sum, mut sum_of_squares) = (Rng::new(1), 0.0, 0.0);
    for count in (1..=samples.parse::<u32>()?).map(f64::from) {
        let nodes = sample(&plan, &mut rng)?;
        (sum, sum_of_squares) = (sum + nodes, sum_of_squares + nodes * nodes);
        let mean = sum / count;
        let error = ((sum_of_squares / count - mean * mean).max(0.0) / (count - 1.0).max(1.0)).sqrt();
        println!("sample {count}: {nodes:.1e} nodes; mean {mean:.1e}, standard error {error:.1e}");
    }
    Ok(())
}
