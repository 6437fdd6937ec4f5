//! The `konane` program: a thin client of the library's public API.

mod commands;
mod failure;
mod game;
mod options;
mod output;
mod players;
mod position_args;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::Failure;

/// Kōnane (Hawaiian checkers): play it, search it, count it and solve it.
#[derive(Debug, Parser)]
#[command(
    name = "konane",
    version,
    after_help = "KONANE_CPU=portable|bmi|avx2|avx512 caps the instruction set."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Draw the board
    Show(commands::show::Args),
    /// List the legal moves
    Moves(commands::moves::Args),
    /// Count the lines of play of an exact length
    Perft(commands::perft::Args),
    /// Pick a move
    Search(commands::search::Args),
    /// Find the combinatorial game value
    Value(commands::value::Args),
    /// Play in the terminal
    Play(commands::play::Args),
    /// Play a round robin
    Tournament(commands::tournament::Args),
    /// Run a fixed search, whose node count signs the build
    Bench(commands::bench::Args),
    /// Make weights for the learned evaluator by self-play
    Train(commands::train::Args),
    /// Print a completion script for a shell
    Completions(commands::completions::Args),
}

fn run() -> Result<(), Failure> {
    let cli = Cli::try_parse().map_err(Failure::from_usage)?;
    options::check_cpu_cap()?;
    match cli.command {
        Command::Show(args) => args.run(),
        Command::Moves(args) => args.run(),
        Command::Perft(args) => args.run(),
        Command::Search(args) => args.run(),
        Command::Value(args) => args.run(),
        Command::Play(args) => args.run(),
        Command::Tournament(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::Train(args) => args.run(),
        Command::Completions(args) => args.run(),
    }
}

fn main() -> ExitCode {
    run().map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
