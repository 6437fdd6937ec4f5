//! `konane ugi`.

use konane::{Board, Move, Position, Rules, Side};

use crate::program::Dialogue;

fn engine() -> Dialogue {
    Dialogue::start(&["ugi", "--hash", "1"])
}

fn best_move(lines: &[String]) -> Move {
    let ["bestmove", name] = lines.last().unwrap().split(' ').collect::<Vec<_>>()[..] else {
        panic!("{lines:?}")
    };
    name.parse().unwrap()
}

fn query(engine: &mut Dialogue, what: &str) -> String {
    engine.ask(format!("query {what}"), "response").concat()
}

#[test]
fn plays_a_whole_game_under_every_kind_of_limit() {
    let mut engine = engine();
    let greeting = engine.ask("ugi", "ugiok").join("\n");
    assert!(
        ["hash", "threads", "size", "rules"]
            .iter()
            .all(|name| greeting.contains(&format!("option name {name} ")))
    );
    let options =
        [("Hash", "2"), ("threads", "2"), ("size", "6x7"), ("rules", "northwestern"), ("eval", "moves")];
    for (name, value) in options {
        engine.send(format!("setoption name {name} value {value}"));
    }
    assert_eq!(engine.ask("uginewgame\nisready", "readyok"), ["readyok"]);

    let (mut position, mut moves) =
        (Position::new("6x7".parse().unwrap(), Rules::Northwestern).unwrap(), String::new());
    let limits = ["depth 3", "nodes 1", "movetime 1", "p1time 50 p2time -3 p1inc 1 p2inc 1", "movetime 0"];
    for limit in limits.iter().cycle() {
        engine.send(format!("position startpos moves{moves}"));
        assert_eq!(
            query(&mut engine, "p1turn"),
            format!("response {}", position.side_to_move() == Side::Black)
        );
        assert_eq!(query(&mut engine, "gameover"), format!("response {}", position.winner().is_some()));
        let result =
            position.winner().map_or("none", |winner| if winner == Side::Black { "p1win" } else { "p2win" });
        assert_eq!(query(&mut engine, "result"), format!("response {result}"));
        let lines = engine.ask(format!("go {limit}"), "bestmove");
        if position.winner().is_some() {
            assert_eq!(lines, ["bestmove none"]);
            break;
        }
        position.play(best_move(&lines)).unwrap();
        moves += &format!(" {}", best_move(&lines));
    }
    engine.send("quit");
    assert_eq!(engine.line(), None);
    assert_eq!(engine.finish(), (Some(0), vec![], String::new()));
}

#[test]
fn answers_isready_and_stop_during_a_search() {
    let mut engine = engine();
    // The second is solved at once, and must still wait for `stop`.
    for (fen, go) in
        [(Position::default().to_string(), "go depth 400"), ("xo.o. x".to_owned(), "go infinite")]
    {
        let lines = engine.ask(format!("position fen {fen}\n{go}\nisready"), "readyok");
        let more = engine.ask("isready", "readyok");
        assert!(lines.iter().chain(&more).all(|line| !line.starts_with("bestmove")));
        assert!(fen.parse::<Position>().unwrap().is_legal(best_move(&engine.ask("stop", "bestmove"))));
    }
    // A stop with no search must not cut the next one short.
    let lines = engine.ask("stop\nsetoption name multipv value 2\nposition startpos\ngo depth 6", "bestmove");
    assert!(lines[lines.len() - 2].starts_with("info depth 6 multipv 2 score cp "), "{lines:?}");
}

#[test]
fn a_bad_line_gets_one_message_and_changes_nothing() {
    let mut engine = engine();
    engine.send("position fen .ox/xx. o\r");
    let long = vec![b'x'; 3 << 20];
    let bad: [(&[u8], &str); 14] = [
        (b"hello", "unknown command"),
        (b"\xff\xfe\x00", "unknown command"),
        (&long, "a line of over 64 kB"),
        (b"position", "expected startpos or fen"),
        (b"position fen xo/x x", "row 2 has 1 squares"),
        (b"position startpos moves e4 d4 a1-a3", "move 3: a1-a3 is illegal"),
        (b"go depth", "depth needs a whole number"),
        (b"go fast", "unknown limit fast"),
        (b"query weather", "expected p1turn"),
        (b"setoption name size value 99", "no 99x99 board"),
        (b"setoption name hash value 99999999999", "expected a whole number"),
        (b"setoption name threads value 0", "expected a whole number"),
        (b"setoption name traps value maybe", "expected true or false"),
        (b"setoption name colour value red", "no such option"),
    ];
    for (line, cause) in bad {
        engine.send(line);
        let lines = engine.ask("query result", "response");
        assert!(lines[0].starts_with("info string error: ") && lines[0].contains(cause), "{lines:?}");
        assert_eq!(lines[1..], ["response p1win"]);
    }
}

#[test]
fn the_end_of_input_ends_it_once_every_search_has_answered() {
    for script in ["go depth 4\ngo nodes 100", "go infinite\ngo", "go depth 400\ngo movetime 99999999"] {
        let mut engine = engine();
        engine.send(script);
        let (status, lines, _) = engine.finish();
        assert_eq!((status, lines.iter().filter(|line| line.starts_with("bestmove ")).count()), (Some(0), 2));
    }
}
