//! What the Pomona CS151 assignment says of its board.

use std::fs;

use crate::{data, expected_position, konane};

fn pomona(arguments: &[&str]) -> String {
    konane(&[arguments, &["--rules", "pomona", "--coords", "zero"]].concat(), "").out
}

#[test]
fn the_first_removals() {
    assert_eq!(pomona(&["moves"]), "(0, 0)\n(3, 3)\n(4, 4)\n(7, 7)\n");
}

#[test]
fn the_first_jumps() {
    let jumps = pomona(&["moves", "--moves", "(4, 4) (4, 3)"]);
    assert_eq!(jumps, "((2, 4), (4, 4))\n((4, 6), (4, 4))\n((6, 4), (4, 4))\n");
}

#[test]
fn the_board_is_printed_with_row_and_column_numbers() {
    let board = pomona(&["show", "--size", "4", "--moves", "(1, 1) (1, 2)"]);
    assert_eq!(board, "  0 1 2 3\n0 x o x o\n1 o . . x\n2 x o x o\n3 o x o x\nx to move\n");
}

#[test]
fn the_example_game_reaches_its_position() {
    let game = fs::read_to_string(data("pomona-game.txt")).unwrap();
    for source in [["--file", "pomona-game.txt"], ["--moves", &game]] {
        let shown = pomona(&["show", "--json", source[0], source[1]]);
        assert!(shown.contains(&format!("\"{}\"", expected_position())), "{shown}");
    }
}
