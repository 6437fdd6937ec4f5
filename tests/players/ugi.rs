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
fn with_perfect_it_keeps_a_proved_win_whatever_the_limit() {
    let (mut engine, mut position) = (engine(), Position::default());
    engine.send("setoption name perfect value true");
    let lines = engine.ask("go depth 1", "bestmove");
    assert!(lines[0].contains("no proved win"), "{lines:?}");
    while let Some(&mv) = position.legal_moves().last() {
        position.play(mv).unwrap();
        let lines = engine.ask(format!("position fen {position}\ngo movetime 0"), "bestmove");
        assert_eq!(lines[0], format!("info score cp 30000 pv {}", best_move(&lines)));
        position.play(best_move(&lines)).unwrap();
    }
    assert_eq!(position.winner(), Some(Side::White));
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
    let bad: [(&[u8], &str); 12] = [
        (b"hello", "unknown command"),
        (b"\xff\xfe", "unknown command"),
        (b"u\0g\0i\0", "not text"),
        (&long, "a line of over 64 kB"),
        (b"position", "expected startpos or fen"),
        (b"position fen xo/x x", "row 2 has 1 squares"),
        (b"position startpos moves e4 d4 a1-a3", "move 3: a1-a3 is illegal"),
        (b"query weather", "expected p1turn"),
        (b"setoption name size value 99", "no 99x99 board"),
        (b"setoption name hash value 99999999999", "expected a whole number"),
        (b"setoption name threads value 0", "expected a whole number"),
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

/// The first word of each line but those of `info`.
fn answers(lines: &[String]) -> Vec<&str> {
    let words = lines.iter().filter_map(|line| line.split(' ').next());
    words.filter(|word| !["id", "option", "info"].contains(word)).collect()
}

#[test]
fn readyok_overtakes_no_earlier_answer() {
    let scripts: [(&str, &[&str]); 4] = [
        ("ugi\ngo\nstop", &["ugiok", "bestmove", "readyok"]),
        ("ugi\nquery p1turn\ngo infinite", &["ugiok", "response", "readyok"]),
        ("go depth 8\nquery result", &["bestmove", "response", "readyok"]),
        // Only `stop` could end this search, so waiting for it would be a deadlock.
        ("go infinite\nquery result", &["readyok"]),
    ];
    for (script, expected) in scripts.iter().cycle().take(20) {
        assert_eq!(answers(&engine().ask(format!("{script}\nisready"), "readyok")), *expected, "{script}");
    }
}

#[test]
fn go_skips_what_it_does_not_know_and_still_answers() {
    let mut engine = engine();
    for (go, skipped) in
        [("go ponder wtime 5 depth 2 fast", "ponder wtime 5 fast"), ("go depth deep", "depth deep")]
    {
        let lines = engine.ask(go, "bestmove");
        assert!(
            lines[0].starts_with("info string warning: go: ") && lines[0].ends_with(skipped),
            "{lines:?}"
        );
        assert!(Position::default().is_legal(best_move(&lines)));
    }
}

#[test]
fn searchmoves_holds_for_one_search() {
    let (mut engine, fen) = (engine(), "xo.o. x");
    engine.send(format!("position fen {fen}"));
    let lines = engine.ask("go searchmoves a1-c1 depth 4", "bestmove");
    assert!(
        lines.last().unwrap() == "bestmove a1-c1" && lines[lines.len() - 2].contains("cp -30000"),
        "{lines:?}"
    );
    assert_eq!(engine.ask("go depth 4", "bestmove").last().unwrap(), "bestmove a1-e1");
    let lines = engine.ask("go depth 4 searchmoves e1-a1 A1C1", "bestmove");
    assert!(
        lines[0].ends_with("no legal move: e1-a1") && lines.last().unwrap() == "bestmove a1-c1",
        "{lines:?}"
    );
}

#[test]
fn the_waiting_commands_are_bounded() {
    const FLOOD: usize = 30_000;
    let flood = "query p1turn\n".repeat(FLOOD);
    let responses = |lines: &[String]| lines.iter().filter(|line| *line == "response true").count();
    let mut engine = engine();
    // Behind a search that ends by itself, the reader waits and nothing is lost.
    assert_eq!(responses(&engine.ask(format!("go movetime 200\n{flood}isready"), "readyok")), FLOOD);
    let lines = engine.ask(format!("go infinite\n{flood}stop\nisready"), "readyok");
    assert_eq!(lines.iter().filter(|line| line.contains("too many commands")).count(), 1);
    assert!((1000..FLOOD).contains(&responses(&lines)) && answers(&lines)[0] == "bestmove");
}

#[test]
fn a_level_plays_as_the_player_of_that_level() {
    use konane::eval::Builtin;
    use konane::play::{LevelPlayer, Player, Turn};

    let mut engine = engine();
    assert!(
        engine.ask("ugi", "ugiok").contains(&"option name level type spin default 10 min 1 max 10".into())
    );
    for level in ["easy", "7"] {
        engine.send(format!("setoption name level value {level}\nsetoption name seed value 5"));
        let mut player = LevelPlayer::new(level.parse().unwrap(), Builtin::STRONGEST.into(), 5).unwrap();
        let mut position = Position::default();
        while let Some(mv) = player.choose_move(&Turn::new(&position)).unwrap() {
            assert_eq!(
                best_move(&engine.ask(format!("position fen {position}\ngo depth 99"), "bestmove")),
                mv
            );
            position.play(mv).unwrap();
        }
    }
    let lines = engine.ask("setoption name level value 10\nposition startpos\ngo depth 9", "bestmove");
    assert!(lines[lines.len() - 2].starts_with("info depth 9 multipv 1 "), "{lines:?}");
}
