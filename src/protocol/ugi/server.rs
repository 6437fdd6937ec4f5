//! The state of a UGI engine, and what each command does to it.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, BufReader, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use super::go::Go;
use super::inbox::{Inbox, UgiCommand};
use crate::clock::Instant;
use crate::eval::{AnyEvaluator, Builtin, WIN};
use crate::files::printable;
use crate::players::{Level, UNPROVED, WinFinder};
use crate::protocol::lines;
use crate::search::{Engine, Line};
use crate::settings::number;
use crate::{Board, MAX_THREADS, MemoryError, MoveList, Position, Rules, Side, Size, threads};

/// Reports from this early in a search are written together with a later one, so that a short search costs
/// one write and wakes its controller once.
const QUIET: Duration = Duration::from_millis(50);
const MAX_HASH_MB: usize = 1 << 20;

/// The engine behind the Universal Game Interface.
///
/// ```no_run
/// use std::io;
///
/// konane::protocol::UgiServer::new(32, 1)?.serve(io::stdin(), io::stdout())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct UgiServer {
    engine: Engine<AnyEvaluator>,
    lines: usize,
    /// A level below 10, and the seed of its mistakes.
    level: Option<Level>,
    seed: u64,
    /// There is one while the option `perfect` is on.
    wins: Option<WinFinder>,
    /// What `startpos` means. It holds the size and the rules.
    start: Position,
    position: Position,
    /// The answer to `ugi`.
    greeting: String,
    /// When the last search ended.
    idle_since: Instant,
}

impl UgiServer {
    /// A server whose options `hash` and `threads` start with these values.
    ///
    /// # Errors
    /// If the table does not fit in memory.
    pub fn new(hash_mb: usize, threads: usize) -> Result<Self, MemoryError> {
        let mut engine = Engine::with_evaluator(AnyEvaluator::from(Builtin::STRONGEST), hash_mb)?;
        engine.set_threads(threads);
        let rules: Vec<_> = Rules::ALL.iter().map(|rules| format!("var {rules}")).collect();
        let greeting = [
            format!("id name konane {}", env!("CARGO_PKG_VERSION")),
            "id author the konane authors".to_owned(),
            format!("option name hash type spin default {hash_mb} min 0 max {MAX_HASH_MB}"),
            format!("option name threads type spin default {threads} min 1 max {MAX_THREADS}"),
            format!("option name multipv type spin default 1 min 1 max {}", MoveList::CAPACITY),
            format!("option name level type spin default {0} min 1 max {0}", Level::MAX),
            format!("option name seed type spin default 0 min 0 max {}", i32::MAX),
            "option name perfect type check default false".to_owned(),
            format!("option name eval type string default {}", Builtin::STRONGEST),
            format!("option name size type string default {}", Size::default()),
            format!("option name rules type combo default {} {}", Rules::default(), rules.join(" ")),
            "ugiok".to_owned(),
        ];
        let (level, seed, wins, start, position) = Default::default();
        let (greeting, idle_since) = (greeting.join("\n"), Instant::now());
        Ok(Self { engine, lines: 1, level, seed, wins, start, position, greeting, idle_since })
    }

    /// Obeys `input`, which is read on a thread of its own, until `quit` or its end.
    ///
    /// # Errors
    /// If `output` fails, or there is no thread to be had.
    pub fn serve(
        mut self,
        input: impl Read + Send + 'static,
        output: impl Write + Send + 'static,
    ) -> io::Result<()> {
        let inbox = Arc::new(Inbox::new(Box::new(output)));
        let reader = Arc::clone(&inbox);
        threads::spawn(move || reader.listen(BufReader::new(input)))?;
        let complain = |cause: String| inbox.say(&format!("info string error: {}", printable(&cause)));
        let outcome = std::iter::from_fn(|| inbox.next()).try_for_each(|command| match command {
            UgiCommand::IsReady => inbox.say("readyok"),
            UgiCommand::Go(go) => self.search(&go, &inbox),
            UgiCommand::Other(line) => self
                .obey(&line)
                .map_or_else(complain, |answer| answer.map_or(Ok(()), |answer| inbox.say(&answer))),
            UgiCommand::Unread(cause) => complain(format!("ignored {cause}")),
        });
        inbox.close();
        outcome
    }

    /// Carries out the command in `line` and gives any answer, or says why not and changes nothing.
    fn obey(&mut self, line: &str) -> Result<Option<String>, String> {
        let respond = |answer: &dyn Display| Ok(Some(format!("response {answer}")));
        let (winner, side) = (self.position.winner(), self.position.side_to_move());
        match Vec::from_iter(line.split_whitespace())[..] {
            ["ugi"] => return Ok(Some(self.greeting.clone())),
            ["query", "p1turn"] => return respond(&(side == Side::Black)),
            ["query", "gameover"] => return respond(&winner.is_some()),
            ["query", "result"] => {
                return respond(&winner.map_or("none", |side| ["p1win", "p2win"][side as usize]));
            }
            ["query", ..] => return Err("query: expected p1turn, gameover or result".to_owned()),
            ["uginewgame"] => {
                self.engine.clear();
                self.wins.iter_mut().for_each(WinFinder::clear);
                self.position = self.start.clone();
            }
            ["position", ref rest @ ..] => {
                self.set_position(rest).map_err(|cause| format!("position: {cause}"))?
            }
            ["setoption", "name", ref rest @ ..] => {
                let (name, value) = split_at_word(rest, "value");
                let name = name.join(" ").to_lowercase();
                self.set_option(&name, &value.join(" "))
                    .map_err(|cause| format!("setoption {name}: {cause}"))?;
            }
            ["setoption", ..] => return Err("setoption: expected name NAME value VALUE".to_owned()),
            ["debug", "on" | "off"] => {}
            _ => return Err(format!("unknown command: {line}")),
        }
        Ok(None)
    }

    fn set_position(&mut self, words: &[&str]) -> Result<(), Box<dyn Error>> {
        let (start, moves) = split_at_word(words, "moves");
        let mut position = match start {
            ["startpos"] => self.start.clone(),
            ["fen", fen @ ..] => Position::parse(&fen.join(" "), self.start.rules())?,
            _ => return Err("expected startpos or fen POSITION, then moves".into()),
        };
        for (count, name) in (1..).zip(moves) {
            lines::play(&mut position, name).map_err(|cause| format!("move {count}: {cause}"))?;
        }
        self.position = position;
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Box<dyn Error>> {
        match name {
            "hash" => self.engine.set_table_mb(number(value, 0..=MAX_HASH_MB)?)?,
            "threads" => self.engine.set_threads(number(value, 1..=MAX_THREADS)?),
            "multipv" => self.lines = number(value, 1..=MoveList::CAPACITY)?,
            "level" => self.level = Some(value.parse()?).filter(|&level| level < Level::MAX),
            "seed" => self.seed = number(value, 0..=u64::MAX)?,
            "perfect" => self.wins = value.to_lowercase().parse::<bool>()?.then(|| WinFinder::new(None)),
            "eval" => self.engine.set_evaluator(AnyEvaluator::load(value)?),
            "size" => self.set_start(Position::new(value.parse()?, self.start.rules())?),
            "rules" => self.set_start(Position::new(self.start.size(), value.parse()?)?),
            _ => return Err("no such option; the command ugi lists them".into()),
        }
        Ok(())
    }

    fn set_start(&mut self, start: Position) {
        (self.position, self.start) = (start.clone(), start);
    }

    fn search(&mut self, go: &Go, inbox: &Arc<Inbox>) -> io::Result<()> {
        let (mut moves, mut skipped) = (Vec::new(), Vec::from_iter(go.skipped.split_whitespace()));
        for name in go.search_moves.split_whitespace() {
            match lines::read_move(name, &self.position) {
                Ok(mv) if self.position.is_legal(mv) => moves.push(mv),
                _ => skipped.push(name),
            }
        }
        if !skipped.is_empty() {
            let words = printable(&skipped.join(" "));
            inbox.say(&format!(
                "info string warning: go: skipped what is no limit and no legal move: {words}"
            ))?;
        }
        self.engine.set_root_moves(&moves);
        self.engine.set_lines(self.lines);
        // A search that was queued behind another is not charged for the wait.
        let age = go.received.elapsed();
        let spent = if age < self.idle_since.elapsed() { age } else { Duration::ZERO };
        let (output, stop, is_infinite) = (Arc::clone(inbox), go.stop.clone(), go.is_infinite);
        let watch = go.stop.with_observer(move |line: &Line| {
            output.hold(&describe(line));
            // If nobody is left to search for, writing the best move reports the failure.
            if (is_infinite || line.elapsed() > QUIET) && output.flush().is_err() {
                stop.stop();
            }
        });
        let best = inbox.during(go, || {
            let (side, start) = (self.position.side_to_move(), Instant::now());
            if let Some(wins) = self.wins.as_mut().filter(|_| moves.is_empty()) {
                let trial_time = go.left("movetime", spent).map_or(Duration::MAX, |time| time / 2);
                let proved = wins.winning_move(&self.position, go.clock(side, spent), trial_time, &go.stop);
                let said = proved.map(|mv| format!("info score cp {WIN} pv {mv}"));
                // Writing the best move reports a failure.
                let _ = inbox.say(&said.unwrap_or_else(|| format!("info string {UNPROVED}")));
                if proved.is_some() {
                    return proved;
                }
            }
            let limits = go.limits(side, spent + start.elapsed(), self.level).with_watch(watch);
            match self.level {
                Some(level) => level.choose(&mut self.engine, &self.position, &limits, self.seed).0,
                None => self.engine.search(&self.position, &limits).best_move(),
            }
        });
        self.idle_since = Instant::now();
        inbox.say(&best.map_or("bestmove none".to_owned(), |mv| format!("bestmove {mv}")))
    }
}

/// The words before `word` and those after it.
fn split_at_word<'a>(words: &'a [&'a str], word: &str) -> (&'a [&'a str], &'a [&'a str]) {
    words.iter().position(|&found| found == word).map_or((words, &[]), |at| (&words[..at], &words[at + 1..]))
}

/// The `info` line for `line`.
fn describe(line: &Line) -> String {
    let (depth, rank, score, nodes) = (line.depth(), line.rank() + 1, line.score(), line.nodes());
    let (time, speed) =
        (line.elapsed().as_millis(), (nodes as f64 / line.elapsed().as_secs_f64().max(1e-6)) as u64);
    let moves = Vec::from_iter(line.moves().iter().map(ToString::to_string)).join(" ");
    format!(
        "info depth {depth} multipv {rank} score cp {score} nodes {nodes} time {time} nps {speed} pv {moves}"
    )
}
