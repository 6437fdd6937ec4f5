//! The game without a screen: moves come as lines, and each is answered with the board.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::Path;

use crate::Board;
use crate::files::Overwrite;

use super::background::{ComputerAnswer, Question};
use super::input;
use super::message::Message;
use super::session::PlaySession;
use crate::cli::{Failure, output};

const HELP: &str =
    "Type a move such as e4 or e6-e4, or: moves, hint, review, undo, redo, save [--force] [PATH], quit";

pub fn play(session: &mut PlaySession) -> Result<(), Failure> {
    print_board(session)?;
    while session.is_replay() && session.game.redo() {
        print_move(session)?;
    }
    while !session.game.is_over() && !session.is_replay() {
        if !session.game.awaits_human() {
            answer(session, Question::Move)?;
        } else if take_line(session)?.is_break() {
            output::note("The game is unfinished.");
            break;
        }
        session.keep_file_current()?;
    }
    Ok(())
}

/// Offers a review to someone who has just finished a game. Only a terminal is asked, as a program on the other end
/// of a pipe expects the game to end here.
pub fn offer_review(session: &mut PlaySession) -> Result<(), Failure> {
    if !session.game.is_over() || !session.game.has_human() {
        return Ok(());
    }
    if !io::stdin().is_terminal() {
        output::note("With --review, a review of the game follows it.");
    } else if input::ask("Review the game? [y/N]")?.is_some_and(|answer| answer.starts_with(['y', 'Y'])) {
        answer(session, Question::Review)?;
    }
    Ok(())
}

/// Waits for the answer to `question`, and prints it.
pub fn answer(session: &mut PlaySession, question: Question) -> Result<(), Failure> {
    if question == Question::Review {
        output::note("Reviewing the game");
    }
    match session.ask(question).wait() {
        Ok(ComputerAnswer::Move(answer, note)) => {
            note.into_iter().for_each(output::note);
            session.play_answer(answer);
            print_move(session)
        }
        Ok(ComputerAnswer::Hint(hint)) => output::line(hint.display(session.notation)),
        Ok(ComputerAnswer::Review(review)) => {
            output::line(format_args!("\n{}", review.display(session.notation)))
        }
        Err(cause) if question == Question::Move => Err(Failure::Input(cause)),
        // The game can go on without advice.
        Err(cause) => {
            output::note(cause);
            Ok(())
        }
    }
}

/// Prints the board, and whose turn it is or who has won.
pub(super) fn print_board(session: &PlaySession) -> Result<(), Failure> {
    output::line(session.notation.diagram(session.game.position()))?;
    if let Some((loser, reason)) = session.game.record().forfeit() {
        output::line(format_args!("{loser} forfeits: {reason}"))?;
    }
    output::line(session.status())
}

fn print_move(session: &PlaySession) -> Result<(), Failure> {
    output::line("")?;
    session.last_move().filter(|_| session.game.record().forfeit().is_none()).map_or(Ok(()), output::line)?;
    print_board(session)
}

/// Reads and obeys one line. A bad one gets a note, and changes nothing.
fn take_line(session: &mut PlaySession) -> Result<ControlFlow<()>, Failure> {
    let Some(line) = input::ask(format_args!("Move for {}:", session.game.position().side_to_move()))? else {
        return Ok(ControlFlow::Break(()));
    };
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
    let notation = session.notation;
    match word.to_lowercase().as_str() {
        "" => {}
        "quit" | "exit" | "q" => return Ok(ControlFlow::Break(())),
        "help" | "?" => output::note(HELP),
        "moves" => output::line(session.name_moves(&session.game.position().legal_moves()).join(" "))?,
        "hint" => answer(session, Question::Hint)?,
        "review" => answer(session, Question::Review)?,
        "undo" if session.game.undo_turn() => print_board(session)?,
        "undo" => output::note("There is no move to take back"),
        "redo" if session.game.redo_turn() => print_board(session)?,
        "redo" => output::note("There is no move to play again"),
        "save" => {
            let forced = argument.trim().strip_prefix("--force").or(argument.strip_suffix(" --force"));
            let path = Some(forced.unwrap_or(argument).trim()).filter(|path| !path.is_empty()).map(Path::new);
            match session.save(path, forced.map_or(session.overwrite, |_| Overwrite::Force)) {
                Ok(message) => output::note(message.long),
                Err(error) if error.is_other_work() => {
                    output::note(format_args!("{error}; save --force replaces it"))
                }
                Err(error) => output::note(error),
            }
        }
        _ => match notation.parse_move(&line).map(|mv| session.game.play(mv)) {
            Ok(Ok(())) => print_move(session)?,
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
