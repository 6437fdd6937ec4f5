//! The limits of a `go` command.

use std::time::Duration;

use crate::clock::Instant;
use crate::players::{Effort, Level};
use crate::search::Limits;
use crate::{Side, Watch};

/// The time for a `go` whose only limits were not understood.
const FALLBACK_TIME: Duration = Duration::from_secs(1);
/// The words of `go` that a number follows.
const AMOUNTS: [&str; 8] = ["depth", "nodes", "movetime", "p1time", "p2time", "p1inc", "p2inc", "movestogo"];

#[derive(Debug)]
pub(super) struct Go {
    /// The value of each of [`AMOUNTS`].
    amounts: [Option<u64>; AMOUNTS.len()],
    /// The time runs from here, not from when the search gets its turn.
    pub(super) received: Instant,
    /// Whether the answer must wait for `stop`.
    pub(super) is_infinite: bool,
    /// The words after `searchmoves`.
    pub(super) search_moves: String,
    /// The words that were not understood.
    pub(super) skipped: String,
    pub(super) stop: Watch,
}

impl Go {
    pub(super) fn read(words: &[&str]) -> Self {
        let (mut amounts, mut is_infinite) = ([None; AMOUNTS.len()], false);
        let (mut search_moves, mut skipped, mut is_in_moves) = (Vec::new(), Vec::new(), false);
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            let slot = AMOUNTS.iter().position(|&name| name == word);
            // Some runners send a clock that has gone below zero.
            let amount = words.peek().and_then(|next| next.parse::<i128>().ok());
            match (word, slot.zip(amount)) {
                (_, Some((slot, amount))) => {
                    amounts[slot] = Some(amount.clamp(0, u64::MAX.into()) as u64);
                    words.next();
                }
                ("infinite", _) => is_infinite = true,
                ("searchmoves", _) => {}
                _ if is_in_moves && slot.is_none() => {
                    search_moves.push(word);
                    continue;
                }
                _ => skipped.push(word),
            }
            is_in_moves = word == "searchmoves";
        }
        let (search_moves, skipped) = (search_moves.join(" "), skipped.join(" "));
        Self { amounts, received: Instant::now(), is_infinite, search_moves, skipped, stop: Watch::new() }
    }

    fn amount(&self, name: &str) -> Option<u64> {
        self.amounts[AMOUNTS.iter().position(|&found| found == name)?]
    }

    pub(super) fn is_limited(&self) -> bool {
        !self.is_infinite && self.limits(Side::Black, Duration::ZERO, None).is_limited()
    }

    /// What is left of the time called `name`, when `spent` of it has gone already.
    pub(super) fn left(&self, name: &str, spent: Duration) -> Option<Duration> {
        self.amount(name).map(|time| Duration::from_millis(time).saturating_sub(spent))
    }

    /// The same of the clock of `side`, or of the only one that is given.
    pub(super) fn clock(&self, side: Side, spent: Duration) -> Option<Duration> {
        [side, side.opponent()].iter().find_map(|&side| self.left(["p1time", "p2time"][side as usize], spent))
    }

    /// The limits for `side`, when `spent` of its time has gone already, within those of a `level`.
    pub(super) fn limits(&self, side: Side, spent: Duration, level: Option<Level>) -> Limits {
        let depth = self.amount("depth").map(|depth| depth.try_into().unwrap_or(u32::MAX));
        let effort = Effort { depth, nodes: self.amount("nodes"), move_time: self.left("movetime", spent) };
        let mut limits = level.map_or(effort, |level| level.cap(effort)).limits();
        if let Some(clock) = self.clock(side, spent) {
            let increment = self.left(["p1inc", "p2inc"][side as usize], Duration::ZERO).unwrap_or_default();
            // A clock that is refilled after so many moves spares each of them a share, as an increment does.
            let moves = self.amount("movestogo").and_then(|moves| u32::try_from(moves).ok());
            let share = moves.and_then(|moves| clock.checked_div(moves)).unwrap_or_default();
            limits = limits.with_clock(clock, increment.saturating_add(share));
        }
        let needs_fallback = !limits.is_limited() && !self.is_infinite && !self.skipped.is_empty();
        if needs_fallback { limits.with_move_time(FALLBACK_TIME) } else { limits }
    }
}
