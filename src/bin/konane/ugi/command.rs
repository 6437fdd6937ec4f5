//! Reading the commands of UGI.

use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use konane::Side;
use konane::search::Limits;

use super::Signals;

#[derive(Debug)]
pub enum Command {
    Ugi,
    IsReady,
    NewGame,
    /// Without `fen`, the start position.
    Position {
        fen: Option<String>,
        moves: Vec<String>,
    },
    SetOption {
        name: String,
        value: String,
    },
    Query(Query),
    Go(Go),
    Stop,
    Debug,
    Quit,
}

#[derive(Clone, Copy, Debug)]
pub enum Query {
    P1Turn,
    GameOver,
    Result,
}

#[derive(Debug)]
pub struct Go {
    limits: Limits,
    move_time: Option<Duration>,
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    /// The time runs from here, not from when the search gets its turn.
    received: Instant,
    /// Whether the answer must wait for `stop`.
    pub is_infinite: bool,
    pub(super) signals: Arc<Signals>,
}

impl FromStr for Command {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let words: Vec<_> = line.split_whitespace().collect();
        Ok(match words[..] {
            ["ugi"] => Self::Ugi,
            ["isready"] => Self::IsReady,
            ["uginewgame"] => Self::NewGame,
            ["stop"] => Self::Stop,
            ["debug", "on" | "off"] => Self::Debug,
            ["quit"] => Self::Quit,
            ["query", "p1turn"] => Self::Query(Query::P1Turn),
            ["query", "gameover"] => Self::Query(Query::GameOver),
            ["query", "result"] => Self::Query(Query::Result),
            ["query", ..] => return Err("query: expected p1turn, gameover or result".to_owned()),
            ["go", ref rest @ ..] => Self::Go(Go::parse(rest).map_err(|cause| format!("go: {cause}"))?),
            ["position", ref rest @ ..] => {
                let (start, moves) = split_at_word(rest, "moves");
                let fen = match start {
                    ["startpos"] => None,
                    ["fen", fen @ ..] => Some(fen.join(" ")),
                    _ => return Err("position: expected startpos or fen POSITION, then moves".to_owned()),
                };
                Self::Position { fen, moves: moves.iter().map(|&mv| mv.to_owned()).collect() }
            }
            ["setoption", "name", ref rest @ ..] => {
                let (name, value) = split_at_word(rest, "value");
                Self::SetOption { name: name.join(" ").to_lowercase(), value: value.join(" ") }
            }
            ["setoption", ..] => return Err("setoption: expected name NAME value VALUE".to_owned()),
            _ => return Err(format!("unknown command: {line}")),
        })
    }
}

/// The words before `word` and those after it.
fn split_at_word<'a>(words: &'a [&'a str], word: &str) -> (&'a [&'a str], &'a [&'a str]) {
    words.iter().position(|&found| found == word).map_or((words, &[]), |at| (&words[..at], &words[at + 1..]))
}

impl Go {
    fn parse(words: &[&str]) -> Result<Self, String> {
        let mut go = Self {
            limits: Limits::new(),
            move_time: None,
            times: [None; 2],
            increments: [Duration::ZERO; 2],
            received: Instant::now(),
            is_infinite: false,
            signals: Arc::default(),
        };
        let mut words = words.iter();
        while let Some(&word) = words.next() {
            // Some runners send a clock that has gone below zero.
            let mut amount = || match words.next().map(|amount| amount.parse::<i128>()) {
                Some(Ok(amount)) => Ok(amount.clamp(0, u64::MAX.into()) as u64),
                _ => Err(format!("{word} needs a whole number")),
            };
            match word {
                "infinite" => go.is_infinite = true,
                "depth" => go.limits = go.limits.with_depth(amount()?.try_into().unwrap_or(u32::MAX)),
                "nodes" => go.limits = go.limits.with_nodes(amount()?),
                "movetime" => go.move_time = Some(Duration::from_millis(amount()?)),
                "p1time" => go.times[0] = Some(Duration::from_millis(amount()?)),
                "p2time" => go.times[1] = Some(Duration::from_millis(amount()?)),
                "p1inc" => go.increments[0] = Duration::from_millis(amount()?),
                "p2inc" => go.increments[1] = Duration::from_millis(amount()?),
                "movestogo" => drop(amount()?),
                _ => return Err(format!("unknown limit {word}")),
            }
        }
        Ok(go)
    }

    pub fn is_limited(&self) -> bool {
        !self.is_infinite && self.limits(Side::Black, false) != Limits::new()
    }

    /// The limits for `side`, from now. With `is_prompt`, the time since the command came is taken off.
    pub fn limits(&self, side: Side, is_prompt: bool) -> Limits {
        let spent = if is_prompt { self.received.elapsed() } else { Duration::ZERO };
        let limits =
            self.move_time.map_or(self.limits, |time| self.limits.with_move_time(time.saturating_sub(spent)));
        let time = self.times[side as usize].or(self.times[side.opponent() as usize]);
        time.map_or(limits, |time| {
            limits.with_clock(time.saturating_sub(spent), self.increments[side as usize])
        })
    }

    /// Whether the command came after `moment`.
    pub fn came_after(&self, moment: Instant) -> bool {
        self.received >= moment
    }
}
