//! The solver's commands, as a user runs them.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::tempdir;

const KONANE: &str = env!("CARGO_BIN_EXE_konane");

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(KONANE);
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn succeed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn json(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&succeed(command(folder, arguments).arg("--json"))).unwrap()
}

#[test]
fn solve_prints_the_winner_and_a_winning_move() {
    let here = Path::new(".");
    let answer = json(here, "solve --size 5");
    assert_eq!(answer["winner"], "x");
    assert!(answer["nodes"].as_u64() > Some(0) && answer["seconds"].is_f64());
    let after = json(here, &format!("solve --size 5 --moves {}", answer["best"].as_str().unwrap()));
    assert_eq!((&after["winner"], &after["best"]), (&"x".into(), &Value::Null));

    assert_eq!(succeed(&mut command(here, "solve --size 4 --no-safe-moves --no-symmetry")), "o wins\n");
    assert_eq!(succeed(&mut command(here, "solve --nodes 100")), "unknown\n");
    assert_eq!(json(here, "solve --time 0.05 --hash 1")["winner"], "unknown");
}

#[test]
fn bad_input_exits_with_one_line() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("notes"), "not a record\n").unwrap();
    succeed(&mut command(folder.path(), "split plan --size 4"));
    for (arguments, cause) in [
        ("solve --hash 999999999999", "does not fit in memory"),
        ("solve --time -1", "number of seconds"),
        ("solve --size 4 --checkpoint notes", "notes, line 1"),
        ("split notes", "notes, line 1"),
        ("split plan --size 5", "another position"),
        ("merge plan absent", "absent"),
        ("run xoq", "the unit"),
    ] {
        let output = command(folder.path(), arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{arguments}: {message}");
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[cfg(unix)]
#[test]
fn a_killed_or_interrupted_solve_resumes_with_all_its_proofs() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;
    use std::time::Duration;

    let folder = tempdir().unwrap();
    let solve = "solve --size 7 --threads 1 --hash 16 --checkpoint saved";
    let saved_proofs = || {
        fs::read_to_string(folder.path().join("saved"))
            .map_or(0, |text| text.matches("konane-result").count())
    };
    for (signal, last_words) in [(9, ""), (2, "unknown\n")] {
        let goal = saved_proofs() + 1;
        let mut child =
            command(folder.path(), solve).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        while saved_proofs() < goal && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
        succeed(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]));
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.signal(), &output.stdout[..]), (Some(signal), last_words.as_bytes()));
        let proofs = saved_proofs();
        assert_eq!(json(folder.path(), &format!("{solve} --nodes 1"))["restored"], proofs);
    }
}

/// Splits 6x6 until it is proved. `run_units` takes the file `units` to the lines of their results.
fn prove_in_units(run_units: impl Fn(&Path) -> String) {
    let folder = tempdir().unwrap();
    let (folder, mut results) = (folder.path(), String::new());
    for round in 0.. {
        fs::write(folder.join("results"), &results).unwrap();
        let units = succeed(&mut command(folder, "split plan results --size 6 --units 12"));
        let merged = json(folder, "merge plan results");
        if units.is_empty() {
            assert_eq!(merged["winner"], "o");
            assert!(round > 1, "the limit was to leave some units unfinished");
            break;
        }
        assert_eq!(merged["winner"], "unknown");
        assert_eq!(merged["missing"].as_array().unwrap().len(), units.lines().count());
        fs::write(folder.join("units"), units).unwrap();
        results += &run_units(folder);
    }
}

const RUN: &str = "run --threads 1 --nodes 30000";

#[test]
fn units_run_one_by_one_prove_a_board() {
    prove_in_units(|folder| {
        let units = fs::read_to_string(folder.join("units")).unwrap();
        units.lines().map(|unit| succeed(command(folder, RUN).arg(unit))).collect()
    });
}

#[test]
#[ignore = "needs GNU parallel"]
fn units_run_by_gnu_parallel_prove_a_board() {
    prove_in_units(|folder| {
        let mut parallel = Command::new("parallel");
        parallel.current_dir(folder).args(["--jobs", "2", "--tag", "--quote", KONANE]).args(RUN.split(' '));
        succeed(parallel.args(["::::", "units"]))
    });
}
