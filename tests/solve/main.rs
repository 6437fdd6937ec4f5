//! The solver's commands, as a user runs them.

mod proofs;
mod stored;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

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
    fs::write(folder.path().join("wide"), b"x\0o\0.\0").unwrap();
    succeed(&mut command(folder.path(), "split plan --size 4"));
    for (arguments, cause) in [
        ("solve --hash 999999999999", "does not fit in memory"),
        ("solve --time -1", "number of seconds"),
        ("solve --size 4 --checkpoint notes", "notes, line 1"),
        ("split notes", "notes, line 1"),
        ("split plan --size 5", "another position"),
        ("merge plan absent", "absent"),
        ("work plan", "--checkpoint"),
        ("work plan --checkpoint notes", "notes, line 1"),
        ("work plan --checkpoint plan", "plan, line 1"),
        ("work notes --checkpoint saved", "notes, line 1"),
        ("run xoq", "the unit"),
        ("solve --batch absent", "absent"),
        ("solve --batch wide", "UTF-16"),
        ("solve --batch notes --checkpoint saved", "cannot be used with"),
        ("value --batch notes --position xo.", "cannot be used with"),
    ] {
        let output = command(folder.path(), arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{arguments}: {message}");
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn split_replaces_other_work_only_by_force() {
    let folder = tempdir().unwrap();
    let (folder, plan) = (folder.path(), folder.path().join("plan"));
    fs::write(&plan, "my notes").unwrap();
    for size in [4, 5] {
        let (before, split) = (fs::read(&plan).unwrap(), format!("split plan --size {size} --units 3"));
        let output = command(folder, &split).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("--force"));
        assert_eq!((output.status.code(), fs::read(&plan).unwrap()), (Some(2), before));
        let units = succeed(command(folder, &split).arg("--force"));
        assert!(units.lines().count() <= 3);
        assert_eq!(succeed(&mut command(folder, &split)).is_empty(), units.is_empty());
    }
}

#[test]
fn options_that_play_no_part_get_a_warning() {
    let folder = tempdir().unwrap();
    for (arguments, ignored) in [
        ("value --position xo. --side o", Some("--side")),
        ("value --position xo. --rules any", Some("--rules")),
        ("value --position xo. --coords one", Some("--coords")),
        ("value --position xo. --coords one --regions", None),
        ("value --position xo. --side x --moves a1-c1", None),
        ("split plan --size 4 --coords one", Some("--coords")),
    ] {
        let message = String::from_utf8(command(folder.path(), arguments).output().unwrap().stderr).unwrap();
        let warning = message.lines().find_map(|line| line.strip_prefix("warning: "));
        assert_eq!(warning.and_then(|warning| warning.split(' ').next()), ignored, "{arguments}");
    }
}

#[test]
fn a_batch_answers_every_line_in_order() {
    let folder = tempdir().unwrap();
    let (five, long) = ("xoxox/oxoxo/xo..x/oxoxo/xoxox x", "x".repeat(100_000));
    let text = format!("\u{feff}{five}\r\n{five}\r\n\r\n# ends\rXO.. O\n{long}\n");
    fs::write(folder.path().join("in"), [text.as_bytes(), b"x\xffo. x\nox. o"].concat()).unwrap();
    for (name, field, answers) in
        [("solve", "winner", ["x", "x", "x", "o"]), ("value", "value", ["1", "1", "1", "-1"])]
    {
        let output = command(folder.path(), &format!("{name} --batch in")).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{message}");
        assert!(message.contains("in, line 6"), "{message}");
        let objects: Vec<Value> = output.stdout.lines().map(|line| line.unwrap().parse().unwrap()).collect();
        let lines: Vec<_> = objects.iter().map(|object| object["line"].as_u64().unwrap()).collect();
        assert_eq!(lines, [1, 2, 5, 6, 7, 8]);
        assert_eq!([0, 1, 2, 5].map(|index| objects[index][field].as_str().unwrap()), answers);
        assert!(
            objects[3]["error"].is_string() && objects[4]["error"].as_str().unwrap().contains("column 2")
        );
        let [first, again] = [0, 1].map(|index| objects[index]["nodes"].as_u64().unwrap());
        assert!(again < first / 2, "{name}: the tables are kept, yet {first} nodes and then {again}");
    }
}

#[test]
fn a_batch_reads_utf_16() {
    let folder = tempdir().unwrap();
    let bytes: Vec<_> = "\u{feff}xo. x\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("in"), bytes).unwrap();
    assert_eq!(json(folder.path(), "solve --batch in")["winner"], "x");
}

#[test]
fn a_batch_from_a_pipe_answers_each_line_before_the_next() {
    let mut solve = command(Path::new("."), "solve --batch - --side x");
    let mut child = solve.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let (sender, answers) = std::sync::mpsc::channel();
    std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (line, winner) in [("xo.\n", "x"), ("ox.\r", "o"), ("\n.ox\r\n", "x")] {
        input.write_all(line.as_bytes()).unwrap();
        let answer = answers.recv_timeout(std::time::Duration::from_secs(120)).expect("the program hangs");
        assert_eq!(answer.parse::<Value>().unwrap()["winner"], winner);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn defaults_keep_within_the_limits_of_the_process() {
    let limited = |limit: &str, arguments: &str| {
        let script = format!("ulimit {limit} && exec \"$0\" {arguments}");
        Command::new("sh").args(["-c", &script, KONANE]).output().unwrap()
    };
    for limit in ["-v 1500000", "-v 100000", "-d 100000"] {
        assert_eq!(limited(limit, "solve --size 2x30").stdout, b"o wins\n", "{limit}");
        assert_eq!(limited(limit, "solve --nodes 40000 --threads 256").stdout, b"unknown\n", "{limit}");
        for arguments in ["search --depth 8 --threads 256", "match R R --games 40 --threads 64"] {
            assert!(limited(limit, arguments).status.success(), "{limit}: {arguments}");
        }
    }
    for (arguments, cause) in [("value --moves 'd5 d4'", "MB of memory"), ("solve --hash 60", "MB are free")]
    {
        let output = limited("-d 40000", arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains(cause), "{arguments}: {message}");
    }
}

/// Runs the documented Slurm loop, with the shell commands `sbatch` in place of that program.
#[cfg(unix)]
fn run_slurm_loop(sbatch: &str) -> Output {
    let folder = tempdir().unwrap();
    let mut blocks = include_str!("../../docs/solver.md").split("```");
    let script = blocks.find_map(|block| block.strip_prefix("sh\n").filter(|text| text.contains("sbatch")));
    let script = script.unwrap().replace("--size 8", "--size 5").replace("--units 500", "--units 4");
    // A loop that spins is ended by its tenth submission, and with no error.
    let limit = "echo >> calls; [ $(wc -l < calls) -lt 10 ] || exit 0";
    let script = format!("konane() {{ \"$0\" \"$@\"; }}\nsbatch() {{ {limit}; {sbatch}; }}\n{script}");
    Command::new("sh").current_dir(folder.path()).args(["-c", &script, KONANE]).output().unwrap()
}

#[cfg(unix)]
#[test]
fn the_documented_slurm_loop_ends_with_the_winner_or_with_the_error_of_sbatch() {
    let output =
        run_slurm_loop("while read -r unit; do konane run \"$unit\"; done < units.txt >> results/all.txt");
    assert!(output.status.success() && output.stdout.starts_with(b"x wins"), "{output:?}");
    let output = run_slurm_loop("return 7");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(7), &b""[..]));
}

#[cfg(unix)]
#[test]
fn a_killed_or_interrupted_solve_resumes_with_all_its_proofs() {
    use std::os::unix::process::ExitStatusExt;
    use std::time::Duration;

    let folder = tempdir().unwrap();
    // A solve that cannot end before its signal comes.
    let solve = "solve --size 7x8 --threads 1 --hash 16 --checkpoint saved";
    let saved_proofs = || {
        fs::read_to_string(folder.path().join("saved"))
            .map_or(0, |text| text.rsplit_once('\n').unwrap_or_default().0.matches("konane-result").count())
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
            succeed(&mut command(folder, "merge plan results --proof proof"));
            assert_eq!(json(folder, "verify proof results --sample 0")["complete"], true);
            assert!(round > 1, "the limit was to leave some units unfinished");
            break;
        }
        assert_eq!(merged["winner"], "unknown");
        assert_eq!(merged["missing"].as_array().unwrap().len(), units.lines().count());
        fs::write(folder.join("units"), units).unwrap();
        results += &run_units(folder);
    }
}

#[test]
fn work_goes_on_from_its_checkpoint_and_from_other_results() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let units = succeed(&mut command(folder, "split plan --size 6 --units 12"));
    let first = succeed(command(folder, "run").arg(units.lines().next().unwrap()));
    fs::write(folder.join("first"), first).unwrap();
    let work = "work plan first --checkpoint results --threads 2";
    assert_eq!(json(folder, &format!("{work} --nodes 1000"))["winner"], "unknown");
    let answer = json(folder, &format!("{work} --proof proof"));
    assert_eq!((&answer["winner"], &answer["repeated"]), (&"o".into(), &0.into()));
    assert_eq!(json(folder, "merge plan first results"), answer);
    assert_eq!(json(folder, "verify proof")["complete"], true);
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
