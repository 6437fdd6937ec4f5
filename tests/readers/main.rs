//! Board files, move lists and records, as people write them.

mod layouts;
mod misread;
mod records;

use konane::files::MAX_TEXT_BYTES;
use konane::notation::{Coords, MissingSetting, ReadErrorKind, Reader, Record, read_text};
use konane::{Board, Position, Rng, Rules, Side, Size};
use proptest::prelude::*;
use proptest::test_runner::{FileFailurePersistence, RngSeed};

fn read(text: &str) -> String {
    match Reader::new().with_side(Side::Black).read(text) {
        Ok(game) => game.position().to_string(),
        Err(error) => format!("{error}"),
    }
}

fn assert_refused(reader: Reader, cases: &[(&str, &str)]) {
    let outcome = |text| reader.read(text).map_or_else(|error| error.to_string(), |game| format!("{game:?}"));
    let outcomes = cases.iter().map(|&(text, cause)| (text, outcome(text), cause));
    let wrong: Vec<_> = outcomes.filter(|(_, outcome, cause)| !outcome.starts_with(cause)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_spelling_of_a_board_reads_alike() {
    let spellings = [
        "xo.o/o..x/xoxo",
        "Position: xo.o/o..x/xoxo x",
        "x o . o | o . . x | x o x o",
        "xo.o\ro..x\rxoxo\r",
        "xo.o\r\r\no..x\r\r\nxoxo",
        "xo.o\n\no..x\n\nxoxo\n",
        "# from class\n3x4\nBoard 2 (Bob)\n=======\n  xo-o\n  o--x\n  xoxo\n----------\nB: 4",
        "x\to\t.\to\no\t.\t.\tx\nx\to\tx\to",
        "x,o,,o\no,,,x\nx,o,x,o",
        ",,,,,\n,x,o,.,o,\n,o,.,.,x,\n,x,o,x,o,\n,,,,,",
        "sep=;\n\"x\";\"o\";\"\";\"o\"\n\"o\";\"\";\"\";\"x\"\n\"x\";\"o\";\"x\";\"o\"",
        "row,0,1,2,3\n0,x,o,,o\n1,o,,,x\n2,x,o,x,o",
        "1 x o . o 1\n2 o . . x 2\n3 x o x o 3\n  1 2 3 4",
        "1. x o . o\n2. o . . x\n3. x o x o",
        " 0123\n0xo.o\n1o..x\n2xoxo",
        "a b c d\nx o . o 3\no . . x 2\nx o x o 1",
        "  1 2 3 4\nA B W O W\nB W O O B\nC B W B W",
        "  +---------+\n3 | @ O . O |\n2 | O . . @ |\n1 | @ O @ O |\n  +---------+",
        "|   | a | b | c | d |\n|---|---|---|---|---|\n| 3 | x | o |   | o |\n| 2 | o |   |   | x |\n| 1 | x | o | x | o |",
        "┌─┬─┬─┬─┐\n│●│○│ │○│\n├─┼─┼─┼─┤\n│○│ │ │●│\n├─┼─┼─┼─┤\n│●│○│●│○│\n└─┴─┴─┴─┘",
        "a b c d\nx o   o\no     x\nx o x o",
        "Size: 3x4\nxo o\no  x\nxoxo",
        "Bob (x) v Ann (o)\nxo.o\no..x\nxoxo",
        "Game,,,,\n,,,,\n0,x,o,,o\n1,o,,,x\n2,x,o,x,o\n,,,,",
        r#"{"id": 7, "board": "xo.o/o..x/xoxo"}"#,
        "bwow\nwoob\nbwbw",
        "ｘｏ．ｏ\no..x\nxoxo",
        r#"{"board": ["ｘｏ．ｏ", "o..x", "xoxo"]}"#,
        "X vs O\n  a b c d\n3 x o . o\n2 o . . x\n1 x o x o",
        "B W E W\nW E E B\nB W B W",
        "xo.o/o..x/xoxo x pomona",
        "(('x', 'o', ' ', 'o'), ('o', None, None, 'x'), ('x', 'o', 'x', 'o'))",
        "[[x, o,  , o], [o,  ,  , x], [x, o, x, o]]",
        r#"{"players": ["x", "o"], "board": ["xo.o", "o..x", "xoxo"], "size": [3, 4]}"#,
        r#"["xo.o", "o..x", "xoxo"]"#,
        r#"["xo o", "o  x", "xoxo"]"#,
        "[[x, o, ., o], [o, ., ., x], [x, o, x, o]]",
        "[['x' 'o' ' ' 'o']\n ['o' ' ' ' ' 'x']\n ['x' 'o' 'x' 'o']]",
        "['x', 'o', '', 'o']\n['o', '', '', 'x']\n['x', 'o', 'x', 'o']",
        "board = [\n[\n\"B\",\n\"W\",\nnull,\n\"W\"\n],\n[\"W\",null,null,\"B\"],[\"black\",\"white\",\"B\",\"W\"]]",
        r#"{"position":"xo.o/o..x/xoxo x","rules":"standard","size":"3x4","winner":null}"#,
    ];
    let outcomes = spellings.map(|text| (text, read(text)));
    let misread: Vec<_> = outcomes.iter().filter(|(_, position)| position != "xo.o/o..x/xoxo x").collect();
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn edge_cases_of_boards() {
    for (text, position) in [
        ("xo--\n----\n--ox", "xo../..../..ox x"),
        ("x,o,\n,,\n,o,x", "xo./.../.ox x"),
        ("xo \n ox\nx  ", "xo./.ox/x.. x"),
        ("xo.\n\no..\nxox", "xo./o../xox x"),
        ("O.\n.O", "o./.o x"),
        ("xo.o.", "xo.o. x"),
        ("x\no\n.", "x/o/. x"),
    ] {
        assert_eq!(read(text), position, "{text}");
    }
}

#[test]
fn ragged_and_ambiguous_boards_are_refused_with_line_and_cause() {
    assert_refused(
        Reader::new().with_side(Side::Black),
        &[
            ("xo.\no..x\nxoxo", "line 1: row 1 has 3 squares, but the board is 4 wide"),
            ("xoxo\noxox\nxox", "line 3: row 3 has 3 squares"),
            ("xo.o\no..x\nx", "line 3: row 3 has 1 squares"),
            ("Title\nxq.o\no..x", "line 2: 'q' in column 2"),
            ("xo.o\no..x\nxo1o", "line 3: '1' in column 3"),
            ("x1.o\no..x\nxoxo", "line 1: '1' in column 2"),
            ("first,x,o,x,o\n1,o,.,.,x\n2,x,o,x,o", "line 1: expected a row"),
            ("#REF!,x,o,x,o\n1,o,.,.,x\n2,x,o,x,o", "line 1: "),
            ("xo.o\n#..x\nxoxo", "line 2: '#' in column 1"),
            ("xo.o\no..x\nxoxo\n????", "line 4: '?' in column 1"),
            ("xo.o\nBWOW", "line 2: the board mixes two alphabets"),
            ("xo.o\nand then\no..x", "line 2: expected a row"),
            ("xo.o\no..x\n\nxo.o", "line 3: this line may be a row or layout"),
            ("0 xo.o\n1 o..x\n3 xoxo", "line 3: the row labels"),
            ("4 xo.o\n3 o..x\n2 xoxo", "line 1: the row labels"),
            ("a b c d e\nx o . o\no . . x", "line 1: there are 5 column labels"),
            ("d c b a\nx o . o\no . . x", "line 1: the columns run backwards"),
            ("Size: 4\nxo.o\no..x", "the size is 2x4, not 4x4 as given"),
            ("OO\nOO", "line 1: O could be"),
            ("BO\n.B", "line 1: O could be"),
            ("x,,x,\no,x,o,", "line 1: blanks leave it open"),
            ("x,.,x\no,,o", "line 2: row 2 has 2 squares"),
            ("1 2 1\n2 0 2\n1 2 1", "numbers do not tell"),
            ("[[1, 2, 1], [2, 0, 2], [1, 2, 1]]", "numbers do not tell"),
            (r#"["x","o",".","o"]"#, "line 1: a flat list"),
            ("[['x','o'],\n['o','.']", "line 1: a bracket"),
            ("xo.o\no..x\na2-c2", "line 3: a file holds a board or moves"),
            ("xo.o\no..x\nx to move\nTurn: White", "line 4: this contradicts"),
            (&"x.".repeat(40), "line 1: no 1x80 board"),
            ("xo*o\no**x", "line 1: '*' in column 3"),
            ("NaN,x,o,,o\n2,o,,,x\n1,x,o,x,o", "line 1: "),
            (",a,b,c\nn/a,x,,\n2,o,,o\n1,x,o,x", "line 2: expected a row"),
            ("B W O W\nW O O B\nB xx B W", "line 3: the board mixes"),
            ("___o\n_x_x\n____\n_q_x", "line 4: 'q' in column 2"),
            ("x__o\n__*_\nxoxo", "line 2: "),
            (r#"{"board": ["missing", "o..x", "missing"]}"#, "line 1: expected a row"),
            ("[\n  \"missing\",\n  \"o..x\"\n]", "line 2: expected a row"),
            ("", "found no board"),
            ("Dear diary", "found no board"),
        ],
    );
}

#[test]
fn the_side_to_move_is_read_or_asked_for() {
    let side = |text: &str| Reader::new().read(text).map(|game| game.position().side_to_move());
    for note in ["o to move", "Next Player: White", "turn = W", "Puzzle 3: White's turn", "White", "o"] {
        assert_eq!(side(&format!("xo.\no..\nxox\n{note}")).unwrap(), Side::White, "{note}");
    }
    assert_eq!(side(r#"{"board": ["xo.", "o.."], "turn": "o"}"#).unwrap(), Side::White);
    assert_eq!(side("xo\nox").unwrap(), Side::Black);
    assert_eq!(side(".o\nox").unwrap(), Side::White);
    assert_eq!(side("xo.\no..\nHuman: White\nWhite: 3").unwrap_err().missing(), Some(MissingSetting::Side));
}

#[test]
fn every_spelling_of_a_move_list_reads_alike() {
    let expected = Reader::new().read("e4 d4 e6-e4").unwrap();
    assert_eq!(expected.moves().len(), 3);
    for text in [
        "1. e4 d4 2. e6-e4",
        "1.e4 1...d4 2.e6e4 *",
        "1) E4, D4; 2) E6-E4 {best}",
        "B:E4\r\nW:D4\r\nB:E6-E4\r\n",
        "CS151 game 2\nx\to\ne4\td4 # the usual\ne6-e4\t\nResult: none yet",
        "move,black,white\n1,e4,d4\n2,e6-e4,",
        "Move 1: Black removes (4, 4)\nMove 2: White removes (4, 3)\nMove 3: Black plays (2, 4) to (4, 4)",
        "(4,4)\n(4,3)\n(2,4) (4,4)",
        "[4:4] [4:3] [2:4]:[4:4]",
        "?Remove:\nRemoved:[4:4]\nRemoved:[4:3]\n?Move(9000):\nMove[2:4]:[4:4]\nYou win!",
        "[4, 4, 4, 4]\n[4, 3, 4, 3]\n[2, 4, 4, 4]",
        "[[4, 4, 4, 4], [4, 3, 4, 3], [2, 4, 4, 4]]",
        "4 4 4 4\n4 3 4 3\n2,4,4,4",
        "[(4, 4), (4, 3), ((2, 4), (4, 4))]",
        r#"["e4", "d4", "e6-e4"]"#,
        "[\n  \"e4\",\n  \"d4\",\n  \"e6-e4\"\n]",
    ] {
        assert_eq!(
            Reader::new().read(text).map_err(|error| error.to_string()),
            Ok(expected.clone()),
            "{text}"
        );
    }
    let game = Reader::new().read("Size: 6\nRules: northwestern\n(3, 4)").unwrap();
    assert_eq!((game.start().size().rows(), game.moves()[0].to_string()), (6, "d4".to_owned()));
}

#[test]
fn a_bad_move_is_reported_with_its_number() {
    assert_refused(
        Reader::new(),
        &[
            ("e4 d4 e4-e6", "move 3: e4-e6 is illegal"),
            ("1. e4 d4\n2. e6-e4 banana", "line 2, move 4: \"banana\""),
            (r#"{"moves": ["e4"]}"#, "move 1: "),
            ("e4 4 3", "move 2: \"4 3\""),
            ("B:E4\nB:D4", "line 2, move 2: the move is given to x"),
            ("e4 d9", "move 2: \"d9\": the square is off the 8x8 board"),
        ],
    );
    let mut game = Record::new(Position::default());
    let error = game.play_list("e4 d4 a1", game.notation()).unwrap_err();
    assert_eq!((error.kind(), error.move_number()), (ReadErrorKind::IllegalMove, Some(3)));
    game.play_list("banana", game.notation()).unwrap_err();
    assert_eq!(game, Record::new(Position::default()));
}

#[test]
fn a_damaged_or_contradicted_record_is_refused() {
    let record = |rest: &str| format!("Konane record 1\nSize: 4x4\nRules: any\n{rest}");
    assert_refused(
        Reader::new(),
        &[
            ("Konane record 2\n", "line 1: the record has version \"2\""),
            ("Konane record 1\nSize: 4", "the record has no \"Rules:\" line"),
            (&record("Size: 6"), "line 4: the record has this field already"),
            (&record("Start: xo. x"), "line 4: this is no 4x4 board"),
            (&record("1. a4 b4\nResult: x wins"), "line 5: the moves do not lead"),
            (&record("1. a4 c4"), "line 4, move 2: c4 is illegal"),
        ],
    );
    let reader = Reader::new();
    for reader in
        [reader.with_size(Size::STANDARD), reader.with_rules(Rules::Pomona), reader.with_side(Side::White)]
    {
        assert_eq!(reader.read(&record("")).unwrap_err().kind(), ReadErrorKind::Conflict);
    }
}

#[test]
fn text_is_decoded_as_windows_saves_it() {
    let text = "Kōnane\r\nxo.o";
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let marked = format!("\u{feff}{text}");
    let [little, big] = [u16::to_le_bytes, u16::to_be_bytes].map(|order| wide(&marked, order));
    for bytes in [little, big, marked.into_bytes(), text.into()] {
        assert_eq!(read_text(&bytes[..]).unwrap(), text);
    }
    assert_eq!(read_text(&wide(text, u16::to_le_bytes)[..]).unwrap_err().kind(), ReadErrorKind::Source);
    assert_eq!(read_text(&b"caf\xe9"[..]).unwrap(), "caf\u{fffd}");
    assert_eq!(read_text(&b"\x7fELF\0\0"[..]).unwrap_err().kind(), ReadErrorKind::Source);
}

#[test]
fn endless_input_is_refused() {
    assert_eq!(read_text(std::io::repeat(b'x')).unwrap_err().kind(), ReadErrorKind::Source);
    assert_eq!(read_text(&vec![b'x'; MAX_TEXT_BYTES][..]).unwrap().len(), MAX_TEXT_BYTES);
}

/// A game from the full board or from part-way, played for a while at random.
fn games() -> impl Strategy<Value = Record> {
    (1..=20usize, 2..=20usize, 0..6usize, 0..60usize, any::<u64>()).prop_map(
        |(rows, columns, skipped, plies, seed)| {
            let mut rng = Rng::new(seed);
            let mut game = Record::new(Position::new(Size::new(rows, columns).unwrap(), Rules::Any).unwrap());
            for ply in 0..skipped + plies {
                if let Some(&mv) = rng.choose(&game.position().legal_moves()) {
                    game.play(mv).unwrap();
                }
                if ply < skipped {
                    game = Record::new(game.position().clone());
                }
            }
            game
        },
    )
}

/// Text made of the pieces that the readers look for.
fn jumbles() -> impl Strategy<Value = String> {
    let pieces = "x~o~O~B~W~.~-~xo.o~oxox~ ~\n~\n~\r~\t~,~|~/~[~]~[[~{~}~(~\"~'~:~0~1~2~99999999999999999999999~a~b~e4~\
                  d4~ō~●~#~Size: ~Turn: ~ to move~Result: ~Konane record 1\nSize: 4\nRules: any\n~Start: ";
    let piece = proptest::sample::select(pieces.split('~').collect::<Vec<_>>());
    proptest::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

fn seeded(cases: u32) -> ProptestConfig {
    let regressions = FileFailurePersistence::Direct("proptest-regressions/readers.txt");
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: Some(Box::new(regressions)),
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_drawn_board_reads_back(game in games()) {
        let position = game.position();
        let reader = Reader::new().with_rules(Rules::Any);
        for coords in [Coords::Algebraic, Coords::Zero, Coords::One] {
            let diagram = game.notation().with_coords(coords).diagram(position);
            let text = format!("{diagram}\n{} to move", position.side_to_move());
            prop_assert_eq!(reader.read(&text).map_err(|error| error.to_string()), Ok(Record::new(position.clone())));
        }
        prop_assert_eq!(reader.read(&position.to_string()).unwrap(), Record::new(position.clone()));
    }

    #[test]
    fn a_board_that_lost_a_square_is_refused(game in games(), place: proptest::sample::Index) {
        let size = game.start().size();
        prop_assume!(size.rows() > 1 && size.columns() > 2);
        let mut text = game.position().to_string().replace('/', "\n");
        text.truncate(text.len() - 2);
        let square = place.index(size.area());
        text.remove(square + square / size.columns());
        prop_assert_eq!(Reader::new().with_side(Side::White).read(&text).unwrap_err().kind(), ReadErrorKind::Malformed);
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn no_text_panics_and_what_is_read_can_be_saved(text in jumbles(), noise: Vec<u8>) {
        for text in read_text(&noise[..]).into_iter().chain([text]) {
            if let Ok(game) = Reader::new().with_side(Side::White).read(&text) {
                prop_assert_eq!(game.to_string().parse::<Record>().unwrap(), game);
            }
            let mut game = Record::new(Position::default());
            if game.play_list(&text, game.notation()).is_err() {
                prop_assert!(game.moves().is_empty());
            }
        }
    }
}
