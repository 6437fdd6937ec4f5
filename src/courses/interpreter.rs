//! Finding a Python that works, before any student is blamed for one that does not.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use crate::players::PlayerError;
use crate::programs::process::{Deadline, Process};
use crate::threads::lock;

/// How long the interpreter may take to start, which is none of the student's doing.
const START_TIMEOUT: Duration = Duration::from_secs(30);

/// The program that has been seen to work, for each value of `python=`.
static WORKING: Mutex<BTreeMap<Option<String>, OsString>> = Mutex::new(BTreeMap::new());
static CHOSEN: Mutex<Option<OsString>> = Mutex::new(None);

/// Runs students' files with `program` from now on, unless a player has a `python=` of its own.
pub fn set_python(program: impl Into<OsString>) {
    *lock(&CHOSEN) = Some(program.into());
    lock(&WORKING).remove(&None);
}

/// The interpreter that is `named`, or else the usual one. It is tried only once.
pub(super) fn find(named: Option<&str>) -> Result<OsString, String> {
    let (key, mut working) = (named.map(String::from), lock(&WORKING));
    if let Some(program) = working.get(&key) {
        return Ok(program.clone());
    }
    let chosen = named.map(OsString::from).or_else(|| lock(&CHOSEN).clone());
    let program = first_working(chosen.map_or_else(|| usual(cfg!(windows)), |program| vec![program]), start)?;
    Ok(working.entry(key).or_insert(program).clone())
}

/// On Windows, `python` and `python3` may be the Store's stubs, and python.org's installer puts only `py` on the path.
fn usual(is_windows: bool) -> Vec<OsString> {
    let names: &[_] = if is_windows { &["python", "py", "python3"] } else { &["python3"] };
    names.iter().map(OsString::from).collect()
}

fn first_working<T>(
    programs: Vec<OsString>,
    start: impl Fn(&OsString) -> Result<T, PlayerError>,
) -> Result<OsString, String> {
    let mut causes = Vec::new();
    for program in programs {
        match start(&program) {
            Ok(_) => return Ok(program),
            Err(error) => causes.push(format!("{} {error}", program.display())),
        }
    }
    Err(format!("Python does not work: {}; name another with py:python=PATH,FILE", causes.join("; ")))
}

/// Starts `program`, and returns once it waits for the host's sources.
pub(super) fn start(program: &OsString) -> Result<Process, PlayerError> {
    let mut command = Command::new(program);
    // With -B, nothing is left in the students' folders.
    command.args(["-B", "-c", include_str!("host/boot.py")]);
    // Games repeat, any text can be printed, a spawned child imports no classmate's file from its working
    // folder, and NumPy keeps to one core and its share of memory.
    command.envs([
        ("PYTHONHASHSEED", "0"),
        ("PYTHONIOENCODING", "utf-8:replace"),
        ("PYTHONSAFEPATH", "1"),
        ("OPENBLAS_NUM_THREADS", "1"),
    ]);
    let (mut process, deadline) = (Process::start(command)?, Deadline::new(START_TIMEOUT, None));
    // A wrapper or a site's start-up file may print first.
    while !process.receive("sign of Python", &deadline)?.ends_with("konane: hello") {}
    Ok(process)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_passes_over_the_stores_stub_to_py() {
        let start = |program: &OsString| match program == "py" {
            true => Ok(()),
            false => Err(PlayerError::Failed("is a stub".to_owned())),
        };
        assert_eq!(first_working(usual(true), start), Ok("py".into()));
        assert!(first_working(usual(false), start).unwrap_err().contains("python3 is a stub"));
    }
}
