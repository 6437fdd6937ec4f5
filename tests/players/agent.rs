//! `konane agent`.

use std::fs;

use konane::{Board, Position, Rules, Side, Size};

use crate::program::{Dialogue, assert_refused};

fn board_file(position: &Position) -> tempfile::NamedTempFile {
    let text = position.to_string();
    let rows =
        text[..text.len() - 2].replace('x', "B").replace('o', "W").replace('.', "O").replace('/', "\r\n");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, rows).unwrap();
    file
}

#[test]
fn plays_either_side_with_or_without_the_subcommand() {
    for (side, letter, subcommand) in [(Side::Black, "B", &["agent"][..]), (Side::White, "W", &[])] {
        let mut position = Position::new(Size::STANDARD, Rules::Centre).unwrap();
        if side == Side::White {
            position.play("d5".parse().unwrap()).unwrap();
        }
        let file = board_file(&position);
        let call = [file.path().to_str().unwrap(), letter, "--movetime", "5", "--hash", "1"];
        let mut agent = Dialogue::start(&[subcommand, &call].concat());
        while let Some(line) = agent.line() {
            assert_eq!(line, line.to_uppercase());
            position.play(line.parse().unwrap()).unwrap();
            let Some(&reply) = position.legal_moves().first() else { break };
            position.play(reply).unwrap();
            agent.send(format!("nonsense\n\nA1-A1\n{}\r", reply.to_string().to_uppercase()));
        }
        let (status, rest, errors) = agent.finish();
        assert!(position.winner().is_some() && status == Some(0) && rest.is_empty());
        assert!(
            errors.starts_with("ignored a line: \"nonsense\": ") && errors.contains("line: a1 is illegal"),
            "{errors}"
        );
    }
}

#[test]
fn exits_in_silence_with_no_move_and_names_a_bad_file() {
    let file = board_file(&"xox./..../..../...o x".parse().unwrap());
    let path = file.path().to_str().unwrap();
    assert_eq!(Dialogue::start(&[path, "B"]).finish(), (Some(0), vec![], String::new()));
    fs::write(path, "BWBW\nWBW\nBWBW\n").unwrap();
    assert_refused(&[path, "B"], "line 2");
    assert_refused(&["no-such-board.txt", "W"], "no-such-board.txt");
}
