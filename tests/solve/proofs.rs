//! `solve --proof`, `verify`, and the checker in Python.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::tempdir;

use crate::{command, json, succeed};

const CHECKER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/check_proof.py");

/// The first line and the entries of the proof that `solve` writes with these options.
fn prove(folder: &Path, options: &[&str]) -> (String, Vec<u8>) {
    succeed(command(folder, "solve --threads 1 --force --proof proof").args(options));
    let bytes = fs::read(folder.join("proof")).unwrap();
    let start = bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    (String::from_utf8(bytes[..start].to_vec()).unwrap(), bytes[start..bytes.len() - 4].to_vec())
}

/// Writes a proof with the right checksum, as a forger would.
fn forge(folder: &Path, header: &str, entries: &[u8]) {
    let (mut bytes, mut crc) = ([header.as_bytes(), entries].concat(), u32::MAX);
    for bit in 0..8 * bytes.len() {
        crc = (crc >> 1) ^ (0xedb8_8320 * ((crc ^ u32::from(bytes[bit / 8] >> (bit % 8))) & 1));
    }
    bytes.extend((!crc).to_le_bytes());
    fs::write(folder.join("proof"), bytes).unwrap();
}

/// The exit status of both checkers, which must agree. Without Python, that of `verify` alone.
fn check(folder: &Path) -> i32 {
    let ours = command(folder, "verify proof").output().unwrap();
    let message = String::from_utf8_lossy(&ours.stderr);
    assert_eq!(ours.status.code() == Some(1), message.contains("does not hold: at \""), "{message}");
    match Command::new("python3").current_dir(folder).args([CHECKER, "proof"]).output() {
        Ok(theirs) => {
            assert!(!String::from_utf8_lossy(&theirs.stderr).contains("Traceback"), "{theirs:?}");
            assert_eq!(theirs.status.code(), ours.status.code(), "{message} {theirs:?}");
        }
        Err(error) => eprintln!("python3 was not run: {error}"),
    }
    ours.status.code().unwrap()
}

#[test]
fn both_checkers_accept_true_proofs() {
    let folder = tempdir().unwrap();
    let boards = ["standard", "pomona", "northwestern", "centre", "any", "free"]
        .map(|rules| [["--size", "4x4", "--rules", rules], ["--size", "5x4", "--rules", rules]]);
    let others = [
        ["--size", "1", "--rules", "any"],
        ["--size", "5", "--moves", "c3"],
        ["--size", "3x40", "--rules", "standard"],
        ["--position", "xxo.o./oox..x/.xo.xo", "--side", "o"],
        ["--position", "x..", "--side", "x"],
    ];
    for options in boards.as_flattened().iter().chain(&others) {
        prove(folder.path(), options);
        assert_eq!(check(folder.path()), 0, "{options:?}");
    }
}

#[test]
fn both_checkers_reject_altered_proofs() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    for size in ["4", "5"] {
        let (header, entries) = prove(folder, &["--size", size]);
        let status = |header: &str, entries: &[u8]| {
            forge(folder, header, entries);
            check(folder)
        };
        assert_eq!(status(&header, &entries), 0);
        let (claim, winner) = header.trim_end().rsplit_once(' ').unwrap();
        let swapped = format!("{claim} {}\n", if winner == "x" { "o" } else { "x" });
        assert_eq!(status(&swapped, &entries), 1, "the winner swapped");
        assert_eq!(status(&header, &[&entries[..], &[1]].concat()), 1, "an entry added");
        for at in [1, entries.len() / 2, entries.len() - 1] {
            let (before, after) = (&entries[..at], &entries[at + 1..]);
            assert_eq!(status(&header, &[before, after].concat()), 1, "reply {at} dropped");
            assert_eq!(status(&header, &[before, &[99], after].concat()), 1, "move {at} made illegal");
        }
    }
    // White answers a hole in the middle at the edge, which loses. Every later entry is a legal move.
    let (header, _) = prove(folder, &["--size", "4"]);
    for length in [5, 20] {
        forge(folder, &header, &vec![1; length]);
        assert_eq!(check(folder), 1, "a move changed");
    }
    let bytes = fs::read(folder.join("proof")).unwrap();
    for spoilt in [&bytes[..bytes.len() - 1], &bytes[1..], b""] {
        fs::write(folder.join("proof"), spoilt).unwrap();
        assert_eq!(check(folder), 2);
    }
}

#[test]
fn leaves_are_sampled_solved_or_sent_out() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let (header, _) = prove(folder, &["--size", "5x6", "--proof-size", "0.12k"]);
    assert!(fs::metadata(folder.join("proof")).unwrap().len() <= 120);
    let whole = json(folder, "verify proof");
    assert_eq!((&whole["winner"], &whole["complete"]), (&"o".into(), &true.into()));
    assert!(header.contains(whole["position"].as_str().unwrap()));

    let sample = json(folder, "verify proof --sample 3 --seed 7 --checkpoint saved");
    assert_eq!((&sample["complete"], &sample["solved_leaves"]), (&false.into(), &3.into()));
    assert!(succeed(&mut command(folder, "verify proof --sample 3")).contains("not complete"));

    let units = succeed(&mut command(folder, "verify proof --units --checkpoint saved"));
    assert_eq!(whole["leaves"], units.lines().count() + 3);
    let results: String = units.lines().map(|unit| succeed(command(folder, "run").arg(unit))).collect();
    fs::write(folder.join("results"), results).unwrap();
    assert_eq!(json(folder, "verify proof results --sample 0")["complete"], false);
    assert_eq!(json(folder, "verify proof results --sample 0 --checkpoint saved")["complete"], true);

    forge(folder, "konane-proof 1 xo... o standard o\n", &[0, 0]);
    let output = command(folder, "verify proof --json").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stdout).unwrap().contains("\"complete\":false"));
}

#[test]
fn a_proof_replaces_only_a_proof_of_its_position() {
    let folder = tempdir().unwrap();
    let (folder, path) = (folder.path(), folder.path().join("proof"));
    prove(folder, &["--size", "4"]);
    succeed(&mut command(folder, "solve --size 4 --proof proof"));
    for contents in [fs::read(&path).unwrap(), b"my notes".to_vec()] {
        fs::write(&path, &contents).unwrap();
        // Refused before a solve that would never end.
        assert_eq!(command(folder, "solve --proof proof").output().unwrap().status.code(), Some(2));
        assert_eq!(succeed(&mut command(folder, "solve --proof proof --force --nodes 9")), "unknown\n");
        assert_eq!(fs::read(&path).unwrap(), contents);
    }
}

#[test]
fn a_weaker_proof_replaces_a_stronger_one_only_by_force() {
    let folder = tempdir().unwrap();
    let (folder, path) = (folder.path(), folder.path().join("proof"));
    succeed(&mut command(folder, "split plan --size 5x6 --units 5"));
    prove(folder, &["--size", "5x6", "--proof-size", "100"]);
    for weaker in ["solve --size 5x6 --threads 1 --proof-size 200", "work plan --checkpoint results"] {
        succeed(&mut command(folder, "solve --size 5x6 --proof proof"));
        let whole = fs::read(&path).unwrap();
        let output = command(folder, weaker).args(["--proof", "proof"]).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains("a stronger proof"), "{message}");
        assert_eq!(fs::read(&path).unwrap(), whole);
        succeed(command(folder, weaker).args(["--proof", "proof", "--force"]));
        assert_eq!(
            fs::read(&path).unwrap(),
            fs::read(folder.join(message.split(' ').next_back().unwrap().trim())).unwrap()
        );
    }
}

#[test]
fn a_check_that_a_limit_cut_short_exits_with_3() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let status = |options: &str| {
        let output = command(folder, &format!("verify proof --json {options}")).output().unwrap();
        let found: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(found["complete"], false, "{options}");
        (output.status.code().unwrap(), found["entries"].as_u64().unwrap())
    };
    // The one leaf is 8x8 after its opening.
    let board = "xoxoxoxo/oxoxoxox/xoxoxoxo/oxo..xox/xoxoxoxo/oxoxoxox/xoxoxoxo/oxoxoxox x";
    forge(folder, &format!("konane-proof 1 {board} standard x\n"), &[0, 0]);
    assert_eq!(status("--nodes 100"), (3, 1));
    assert_eq!(status("--time 0.2 --hash 8").0, 3);
    assert_eq!(status("--sample 0"), (0, 1));
    // The time holds for the top too.
    prove(folder, &["--size", "5"]);
    assert_eq!(status("--time 0"), (3, 0));
}

#[test]
fn results_count_only_if_they_rest_on_no_more_than_the_check() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    prove(folder, &["--size", "5x6", "--proof-size", "100"]);
    let (units, plain) =
        (succeed(&mut command(folder, "verify proof --units")), " --no-safe-moves --no-symmetry");
    for (run, check, is_trusted) in
        [("", "", true), ("", plain, false), (plain, plain, true), (plain, "", true)]
    {
        let run = |unit| succeed(command(folder, &format!("run{run}")).arg(unit));
        fs::write(folder.join("results"), units.lines().map(run).collect::<String>()).unwrap();
        let found = json(folder, &format!("verify proof results{check}"));
        assert_eq!(found["trusted_leaves"], if is_trusted { units.lines().count() } else { 0 });
        assert_eq!((&found["complete"], found["nodes"] == 0), (&true.into(), is_trusted));
        let text = succeed(&mut command(folder, &format!("verify proof results{check}")));
        assert_eq!(text.contains("taken on trust"), is_trusted, "{text}");
    }
}

#[test]
fn leaves_are_certified_here_or_as_work_units() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    prove(folder, &["--size", "5x6", "--proof-size", "100"]);
    let marks = |found: Value| [&found["complete"], &found["certified"]].map(|mark| mark.as_bool().unwrap());
    assert_eq!(marks(json(folder, "verify proof")), [true, false]);
    assert_eq!(marks(json(folder, "verify proof --certify")), [true, true]);
    assert_eq!(marks(json(folder, "verify proof --certify --sample 2 --checkpoint saved")), [false, true]);
    assert_eq!(command(folder, "verify proof --certify --nodes 1").output().unwrap().status.code(), Some(3));

    let units = succeed(&mut command(folder, "verify proof --certify --units --checkpoint saved"));
    for (run, is_enough) in [("run", false), ("run --certify", true)] {
        let results: String = units.lines().map(|unit| succeed(command(folder, run).arg(unit))).collect();
        fs::write(folder.join("results"), results).unwrap();
        let found = json(folder, "verify proof results --certify --sample 0 --checkpoint saved");
        assert_eq!(found["complete"], is_enough);
    }
}

#[test]
fn join_makes_the_proof_of_a_board_from_those_of_its_openings() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    succeed(&mut command(folder, "solve --size 4 --moves a4,b4 --proof corner"));
    succeed(&mut command(folder, "solve --size 4 --moves b3,c3 --proof middle"));
    let output = command(folder, "join corner --size 4 --proof proof").output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && message.contains("xoxo/o.ox/xoxo/oxox o"), "{message}");
    assert_eq!(succeed(&mut command(folder, "join corner middle --size 4 --proof proof")), "o wins\n");
    assert_eq!(check(folder), 0);
}

#[test]
fn join_takes_the_proofs_in_a_folder() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    succeed(&mut command(folder, "solve --size 6 --proof top --proof-size 100"));
    succeed(&mut command(folder, "verify top --parts parts --leaf-nodes 0"));
    fs::write(folder.join("parts/notes.txt"), "no proof").unwrap();
    succeed(&mut command(folder, "join top parts --size 6 --proof proof"));
    assert_ne!(json(folder, "verify top --sample 0")["leaves"], 0);
    assert_eq!(json(folder, "verify proof --sample 0")["leaves"], 0);

    fs::write(folder.join("parts/bad.proof"), "no proof").unwrap();
    let output = command(folder, "join top parts --size 6 --proof proof").output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && message.contains("bad.proof: "), "{message}");
}

#[test]
fn join_names_the_part_that_does_not_hold() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    succeed(&mut command(folder, "solve --size 3 --proof smaller"));
    succeed(&mut command(folder, "solve --size 4 --moves a4,b4 --proof corner"));
    let (header, entries) = prove(folder, &["--size", "4", "--moves", "b3,c3"]);
    forge(folder, &header, &entries[..entries.len() - 1]);
    let output = command(folder, "join smaller corner proof --size 4 --proof joined").output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(2) && message.contains("proof: the proof does not hold"),
        "{message}"
    );
    assert!(!folder.join("joined").exists());
}
