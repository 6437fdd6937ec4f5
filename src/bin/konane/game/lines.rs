//! The game without a screen: moves come as lines, and each is answered with the board.

use std::ops::ControlFlow;
use std::path::Path;

use konane::Board;

use super::message::Message;
use super::{Table, input};
use crate::{Failure, output};

const HELP: &str = "Type a move such as e4 or e6-e4, or: moves, hint, undo, save [PATH], quit";

pub fn play(table: &mut Table) -> Result<(), Failure> {
    print_board(table)?;
    while table.is_replay() && table.step_forward() {
        print_move(table)?;
    }
    while !table.is_over() && !table.is_replay() {
        if let Some(thought) = table.start_computer() {
            table.play_answer(thought.finish());
            print_move(table)?;
        } else if take_line(table)?.is_break() {
            output::note("The game is unfinished.");
            break;
        }
        table.keep_file_current().map_err(|message| Failure::Input(message.long))?;
    }
    Ok(())
}

/// Prints the board, and whose turn it is or who has won.
pub(super) fn print_board(table: &Table) -> Result<(), Failure> {
    output::line(table.notation().diagram(table.position()))?;
    if let Some((loser, reason)) = table.record().forfeit() {
        output::line(format_args!("{loser} forfeits: {reason}"))?;
    }
    output::line(table.status())
}

fn print_move(table: &Table) -> Result<(), Failure> {
    output::line("")?;
    table.last_move().filter(|_| table.record().forfeit().is_none()).map_or(Ok(()), output::line)?;
    print_board(table)
}

/// Reads and obeys one line. A bad one gets a note, and changes nothing.
fn take_line(table: &mut Table) -> Result<ControlFlow<()>, Failure> {
    let Some(line) = input::ask(format_args!("Move for {}:", table.position().side_to_move()))? else {
        return Ok(ControlFlow::Break(()));
    };
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
    let notation = table.notation();
    match word.to_lowercase().as_str() {
        "" => {}
        "quit" | "exit" | "q" => return Ok(ControlFlow::Break(())),
        "help" | "?" => output::note(HELP),
        "moves" => {
            let moves = table.position().legal_moves();
            output::line(
                moves.iter().map(|&mv| notation.display_move(mv).to_string()).collect::<Vec<_>>().join(" "),
            )?;
        }
        "hint" => match table.start_hint().map(|thought| thought.finish()) {
            Ok(Ok(mv)) => output::line(format_args!("Hint: {}", notation.display_move(mv)))?,
            Ok(Err(error)) => output::note(format_args!("The engine {error}")),
            Err(message) => output::note(message.long),
        },
        "undo" if table.step_to_human(Table::step_back) => print_board(table)?,
        "undo" => output::note("There is no move to take back"),
        "save" => {
            let path = Some(argument.trim()).filter(|path| !path.is_empty()).map(Path::new);
            let (Ok(message) | Err(message)) = table.save(path);
            output::note(message.long);
        }
        _ => match notation.parse_move(&line).map(|mv| table.play(mv)) {
            Ok(Ok(())) => print_move(table)?,
            Ok(Err(error)) => {
                let (mv, cause) =
                    (notation.display_move(error.attempted()), Message::refusal(error.reason(), notation));
                output::note(format_args!("{mv} is illegal: {}", cause.long));
            }
            Err(error) => output::note(format_args!("{line:?}: {error}. {HELP}")),
        },
    }
    Ok(ControlFlow::Continue(()))
}
