//! The checkpoint: a header that names the solve, and then the verdict of each large visit.
//!
//! Each line is appended in one write as its visit ends, so a killed process loses none of them. The proofs
//! alone would be of little use: it takes the numbers of the open positions to find the way back to them.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::layout::Layout;
use super::numbers::{Numbers, Verdict};
use super::{FileError, FileErrorKind, Solver, UnitResult, record};
use crate::{Board, Position, Rules};

const HEADER: &str = "konane-checkpoint";
const OPEN: &str = "konane-open";
/// A crash of the whole system loses the proofs of about this long.
const SYNC_INTERVAL: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub(super) struct Checkpoint {
    path: PathBuf,
    file: File,
    earlier_nodes: u64,
    last_sync: Instant,
}

impl Checkpoint {
    /// Opens or starts the checkpoint of `root`, and hands each verdict in it to `restore`.
    pub(super) fn open(
        path: &Path,
        root: &Position,
        solver: &Solver,
        mut restore: impl FnMut(&Position, Verdict),
    ) -> Result<Self, FileError> {
        let whole_file = |fault: FileErrorKind| FileError::new(path, None, fault);
        let file = File::options().read(true).append(true).create(true).open(path);
        let mut file = file.map_err(|error| whole_file(error.into()))?;
        // Some network file systems have no locks. They do without.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(whole_file(FileErrorKind::InUse));
        }

        let (identity, layout) = (identity(root, solver), Layout::of(root));
        let (mut has_header, mut earlier_nodes, mut torn_at, mut has_end) = (false, 0, None, true);
        record::read_lines(path, &file, |line| {
            if !has_header {
                let owner = record::decode::<5>(HEADER, line.text)?.join(" ");
                (has_header, has_end) = (true, line.has_end);
                return if owner == identity { Ok(()) } else { Err(FileErrorKind::Foreign(owner)) };
            }
            let (position, verdict, nodes) = match decode(line.text) {
                Err(_) if !line.has_end => {
                    torn_at = Some(line.offset);
                    return Ok(());
                }
                entry => entry?,
            };
            let theirs = Layout::of(&position);
            if theirs.size != layout.size || layout.is_checkered && !theirs.is_checkered {
                return Err(FileErrorKind::Foreign(position.to_string()));
            }
            restore(&position, verdict);
            (earlier_nodes, has_end) = (earlier_nodes.max(nodes), line.has_end);
            Ok(())
        })?;

        let mut prepare = || -> io::Result<()> {
            torn_at.map_or(Ok(()), |length| File::options().write(true).open(path)?.set_len(length))?;
            match (has_header, has_end) {
                (false, _) => file.write_all((record::encode(HEADER, &identity) + "\n").as_bytes()),
                (true, false) => file.write_all(b"\n"),
                (true, true) => Ok(()),
            }
        };
        prepare().map_err(|error| whole_file(error.into()))?;
        Ok(Self { path: path.to_owned(), file, earlier_nodes, last_sync: Instant::now() })
    }

    /// The nodes that earlier runs had searched by their last line.
    pub(super) fn earlier_nodes(&self) -> u64 {
        self.earlier_nodes
    }

    /// Appends a verdict, with the `nodes` of this run so far.
    pub(super) fn append(
        &mut self,
        position: Position,
        verdict: Verdict,
        nodes: u64,
    ) -> Result<(), FileError> {
        let nodes = nodes.saturating_add(self.earlier_nodes);
        let line = match verdict {
            Verdict::Proved(wins) => UnitResult::proved(position, wins, nodes).to_string(),
            Verdict::Open(Numbers { win, loss }) => {
                record::encode(OPEN, format_args!("{position} {win:.2e} {loss:.2e} {nodes}"))
            }
        };
        let mut outcome = self.file.write_all((line + "\n").as_bytes());
        if self.last_sync.elapsed() >= SYNC_INTERVAL {
            (outcome, self.last_sync) = (outcome.and_then(|()| self.file.sync_data()), Instant::now());
        }
        outcome.map_err(|error| FileError::new(&self.path, None, error))
    }
}

/// A line after the header: a position, its verdict, and the nodes by then.
fn decode(line: &str) -> Result<(Position, Verdict, u64), FileErrorKind> {
    if !line.contains(OPEN) {
        let result = UnitResult::decode(line)?;
        let wins = result.winner().ok_or(FileErrorKind::Damaged)? == result.position().side_to_move();
        return Ok((result.position().clone(), Verdict::Proved(wins), result.nodes()));
    }
    let [rows, side, win, loss, nodes] = record::decode(OPEN, line)?;
    let number = |text: &str| text.parse().ok().filter(|number| (0.0..=Numbers::MOST).contains(number));
    let (Some(win), Some(loss), Ok(nodes)) = (number(win), number(loss), nodes.parse()) else {
        return Err(FileErrorKind::Damaged);
    };
    Ok((record::position(rows, side, Rules::Any)?, Verdict::Open(Numbers { win, loss }), nodes))
}

/// The header's fields. A run that confirms a result without shortcuts must not inherit proofs made with them.
fn identity(root: &Position, solver: &Solver) -> String {
    let rules = if root.is_opening() { root.rules().to_string() } else { "-".to_owned() };
    let state = |is_on| if is_on { "on" } else { "off" };
    format!("{root} {rules} safe-moves={} symmetry={}", state(solver.safe_moves), state(solver.symmetry))
}
