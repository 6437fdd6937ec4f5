//! `konane value`.

use crate::program::{assert_refused, json, notes, text};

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

#[test]
fn json_has_the_stops_the_temperature_and_the_atomic_weight() {
    let fields = |arguments: &[&str]| {
        let found = json(arguments);
        ["value", "left_stop", "right_stop", "mean", "temperature", "atomic_weight"]
            .map(|field| found[field].to_string())
    };
    let hot = fields(&["value", "--expression", "-1 + {1|-1/2}"]);
    assert_eq!(hot.join(" "), r#""{0|-3/2}" "0" "-3/2" "-3/4" "3/4" null"#);
    assert_eq!(fields(&["value", "--position", ".o.oxox."]).join(" "), r#""^2" "0" "0" "0" "0" "2""#);
}

#[test]
fn expressions_are_summed_cooled_and_compared() {
    let arguments = ["value", "--expression", "{6||1|-1} + .o.oxox. + ⇓"];
    assert_eq!(text(&arguments), "{6|{1|-1}}\nx wins, whoever moves first\n");
    assert_eq!(
        text(&[&arguments[..], &["--short", "--cool", "1/2", "--temperature"]].concat()),
        "{11/2||1|0}\nx wins, whoever moves first\nleft stop: 11/2\nright stop: 1\nmean: 3\ntemperature: 5/2\n"
    );
    assert_eq!(text(&["value", "--expression", "↑ > *"]), "false\nthe first is confused with the second\n");
    let found = json(&["value", "--expression", "tiny(2) < ↑"]);
    assert_eq!((&found["holds"], &found["relation"]), (&true.into(), &"less".into()));
    assert_refused(&["value", "--expression", "{1|"], "--expression: expected a value (at character 4)");
    assert_refused(&["value", "--expression", "*", "--cool", "-1"], "--cool: a game can only be cooled");
    assert_refused(&["value", "--expression", "*", "--position", "xo."], "cannot be used with");
}

#[test]
fn each_move_has_its_value_and_the_best_is_first() {
    let arguments = ["value", "--each-move", "--position", ".ox......xo.o."];
    let lines = text(&arguments);
    assert!(
        lines.contains("\nx j1-l1: 0 (wins, best)\n") && lines.contains("\no b1-d1: ^* (loses"),
        "{lines}"
    );
    let found = json(&arguments);
    assert_eq!((&found["best"]["x"], &found["moves"]["x"][0]["wins"]), (&"j1-l1".into(), &true.into()));
    assert!(json(&["value", "--each-move", "--position", "xo."])["best"]["o"].is_null());
}

#[test]
fn a_thermograph_replaces_no_other_work() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plot.svg");
    let draw = |game| ["value", "--expression", game, "--thermograph", file.to_str().unwrap()];
    assert_eq!(text(&draw("±1")), text(&draw("±1")));
    assert_refused(&draw("±2"), "--force replaces it");
    assert!(std::fs::read_to_string(&file).unwrap().contains("temperature 1, mean 0"));
    text(&[&draw("±2")[..], &["--force"]].concat());
    assert!(std::fs::read_to_string(&file).unwrap().contains("temperature 2, mean 0"));
}

#[test]
fn a_survey_prints_a_line_for_each_finding() {
    let values = |options: &str| -> Vec<String> {
        let lines = text(&["survey"].into_iter().chain(options.split(' ')).collect::<Vec<_>>());
        let value = |line| {
            serde_json::from_str::<serde_json::Value>(line).unwrap()["value"].as_str().unwrap().to_owned()
        };
        lines.lines().map(value).collect()
    };
    assert_eq!(values("--pattern .(ox)o. --repeat 1..3 --all"), ["1", "2", "3"]);
    assert_eq!(values("--size 1x8 --largest-nimber"), ["0", "*", "*2"]);
    assert_eq!(values("--size 1x12 --checkered --value -1/2 --limit 2"), ["-1/2", "-1/2"]);
    assert!(notes(&["survey", "--size", "3", "--checkered", "--hottest"]).contains("mirror images: 102\n"));
    assert_refused(&["survey", "--size", "8"], "--size: a family must have from 1 to 2^40 positions");
    assert_refused(&["survey", "--size", "5", "--hottest"], "raise --memory");
    assert_refused(&["survey", "--pattern", "x*"], "at character 2");
}
