//! Finds the game value of every opening of some small boards, and checks each against the solver.
//!
//! Run it with `cargo run --release --features solve,value --example researcher`.
//! Add `-- 4x7 5x6` for other boards.

use std::collections::HashSet;
use std::env;
use std::error::Error;

use konane::solve::Solver;
use konane::value::Calculator;
use konane::{Board, IllegalMoveError, Move, Position, Rules, Size};

const DEFAULT_SIZES: [&str; 5] = ["3x4", "4x4", "4x5", "4x6", "5x5"];

/// The two removals, and the position that they leave.
struct Opening {
    removals: [Move; 2],
    position: Position,
}

/// One opening from each set of mirror images: the first in listing order.
fn distinct_openings(start: &Position) -> Result<Vec<Opening>, IllegalMoveError> {
    let mut seen = HashSet::new();
    let mut openings = Vec::new();
    for black_removal in start.legal_moves() {
        let mut one_removed = start.clone();
        one_removed.play(black_removal)?;
        for white_removal in one_removed.legal_moves() {
            let mut position = one_removed.clone();
            position.play(white_removal)?;
            if seen.insert(position.canonical()) {
                openings.push(Opening { removals: [black_removal, white_removal], position });
            }
        }
    }
    Ok(openings)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut size_names: Vec<String> = env::args().skip(1).collect();
    if size_names.is_empty() {
        size_names = DEFAULT_SIZES.map(String::from).into();
    }
    // Read them all first, so that a slip in the last does not end a long sweep.
    let sizes = size_names
        .iter()
        .map(|name| name.parse().map_err(|error| format!("{name}: {error}")))
        .collect::<Result<Vec<Size>, _>>()?;

    let (calculator, solver) = (Calculator::new(), Solver::new());
    println!("Board  Opening  Outcome  Winner  Solver nodes  Value");
    for size in sizes {
        for Opening { removals: [black, white], position } in
            distinct_openings(&Position::new(size, Rules::Standard)?)?
        {
            let opening = format!("{black} {white}");
            let value = calculator.value(&position)?;
            let outcome = value.outcome();
            // A value covers both sides moving first. The solver answers for the side to move.
            let winner = outcome.winner(position.side_to_move());
            let solution = solver.solve(&position)?;
            if solution.winner() != Some(winner) {
                return Err(
                    format!("{size} after {opening}: the solver contradicts the value {value}").into()
                );
            }
            println!("{size:<5}  {opening:<7}  {outcome:<7}  {winner:<6}  {:>12}  {value}", solution.nodes());
        }
    }
    println!("The solver agrees with every value.");
    Ok(())
}
