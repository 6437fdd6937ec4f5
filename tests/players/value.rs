//! `konane value`.

use crate::program::{assert_refused, json, text};

#[test]
fn prints_the_value_whoever_is_to_move() {
    for position in ["xoxox/oxoxo/xo..x/oxoxo/xoxox", "xoxox/oxoxo/xo..x/oxoxo/xoxox o"] {
        let found = json(&["value", "--position", position]);
        assert_eq!((&found["value"], &found["outcome"]), (&"1".into(), &"x".into()));
    }
    assert_eq!(text(&["value"]), "0\nwhoever moves second wins\n");
    let parts = text(&["value", "--regions", "--position", ".ox......xo.o."]);
    assert_eq!(parts, "^\nx wins, whoever moves first\nb1 c1: *\nj1 k1 m1: ^*\n");
}

#[test]
fn a_hopeless_board_ends_in_an_error() {
    assert_refused(&["value", "--moves", "e4 d4", "--memory", "2"], "more than 2 MB of memory");
    assert_refused(&["value", "--memory", "99999999999999"], "does not fit");
}
