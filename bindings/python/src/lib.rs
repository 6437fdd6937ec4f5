//! The compiled part of the Python package: it converts, calls the library's public API and converts back.
//!
//! The comments on what Python sees are its docstrings, and `python/_konane/_native.pyi` has its types.

mod arguments;
mod coach;
mod command;
mod courses;
mod evaluator;
mod learning;
mod matches;
mod moves;
mod opponent;
mod perft;
mod position;
mod record;
mod results;
mod search;
mod solve;
mod survey;
mod value;
mod worker;

/// The compiled part of the package. Import from `konane` instead.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        coach::{Coach, hint, review},
        command::run_command,
        courses::{after_jump, jumps, landings, squares_with},
        learning::{Games, action_count, action_of, legal_mask, move_of, planes},
        matches::play_match,
        moves::Move,
        opponent::Opponent,
        perft::perft,
        position::{Key, Position},
        record::Record,
        search::{Engine, evaluate, search},
        solve::solve,
        survey::survey,
        value::{Value, expression, move_values, regions, value},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const WIN: i32 = konane::eval::WIN;
}
