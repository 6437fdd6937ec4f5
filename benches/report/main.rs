//! The figures of `docs/benchmarks.md`: konane beside other implementations, in one run.
//!
//! `cargo bench --bench report -- [--baseline PROGRAM] [--chart FILE.svg]`
//!
//! The rows take turns, and each keeps its best round, so a noisy machine treats them alike.

mod chart;
#[allow(dead_code)]
#[path = "../common/mod.rs"]
mod common;
mod peer;

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use common::model::Model;
use konane::eval::MoveDifference;
use konane::search::alpha_beta;
use konane::{CpuTier, Perft, Position, perft};

const ROUNDS: usize = 7;
const TIERS: [CpuTier; 4] = [CpuTier::Portable, CpuTier::Bmi, CpuTier::Avx2, CpuTier::Avx512];

/// Depths from the 8x8 centre opening, and their answers.
const PERFT: (u32, i64) = (10, 748_158_630);
const LONG_PERFT: (u32, i64) = (11, 8_746_089_414);
const MODEL_PERFT: (u32, i64) = (7, 524_762);
const SEARCH: (u32, i64) = (12, -1);
/// The side of the board, the depth and the score.
const WIDE_SEARCHES: [(usize, u32, i64); 2] = [(10, 12, 0), (18, 11, -1)];

#[derive(Clone, Copy)]
struct Sample {
    answer: i64,
    nodes: u64,
    seconds: f64,
}

impl Sample {
    /// Times `work`, which returns its answer and its nodes.
    fn of(work: impl FnOnce() -> (i64, u64)) -> Self {
        let start = Instant::now();
        let (answer, nodes) = work();
        Self { answer, nodes, seconds: start.elapsed().as_secs_f64() }
    }

    fn leaves(count: impl FnOnce() -> u64) -> Self {
        Self::of(|| {
            let leaves = count();
            (leaves as i64, leaves)
        })
    }

    /// Runs `PROGRAM TASK DEPTH POSITION`, which prints its answer, and then `N nodes in S s` as a note.
    fn of_program(mut program: Command, task: &str, depth: u32, position: &Position) -> Self {
        let output =
            program.args([task, &depth.to_string(), &position.to_string()]).output().expect("a program");
        let (answer, note) =
            (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        let words: Vec<_> = note.split_whitespace().collect();
        Self {
            answer: answer.trim().parse().unwrap(),
            nodes: words[0].parse().unwrap(),
            seconds: words[3].parse().unwrap(),
        }
    }

    fn rate(self) -> f64 {
        self.nodes as f64 / self.seconds
    }
}

struct Row {
    name: String,
    answer: i64,
    measure: Box<dyn Fn() -> Sample>,
    best: Option<Sample>,
}

/// Rows that are compared with the first of them.
struct Table {
    title: String,
    rows: Vec<Row>,
}

impl Table {
    fn new(title: String) -> Self {
        Self { title, rows: Vec::new() }
    }

    fn add(&mut self, name: impl Into<String>, answer: i64, measure: impl Fn() -> Sample + 'static) {
        self.rows.push(Row { name: name.into(), answer, measure: Box::new(measure), best: None });
    }

    /// The baseline, if there is one, and konane on each tier. A process has one tier, so these are others.
    fn add_programs(&mut self, baseline: Option<&String>, task: &'static str, (depth, answer): (u32, i64)) {
        if let Some(path) = baseline.cloned() {
            self.add("baseline", answer, move || {
                Sample::of_program(Command::new(&path), task, depth, &common::opening(8))
            });
        }
        for tier in TIERS.into_iter().filter(|&tier| tier <= CpuTier::current()) {
            self.add(format!("konane, {tier}"), answer, move || {
                let mut this = Command::new(env::current_exe().unwrap());
                this.env("KONANE_CPU", tier.to_string());
                Sample::of_program(this, task, depth, &common::opening(8))
            });
        }
    }

    fn results(&self) -> impl Iterator<Item = (&str, Sample)> {
        self.rows.iter().filter_map(|row| Some((row.name.as_str(), row.best?)))
    }

    fn print(&self) {
        println!(
            "\n{}\n\n| Program | Nodes | Seconds | Million nodes/s | Ratio |\n| --- | --: | --: | --: | --: |",
            self.title
        );
        let first = self.results().next().unwrap().1.rate();
        for (name, sample) in self.results() {
            let (Sample { nodes, seconds, .. }, rate) = (sample, sample.rate());
            println!("| {name} | {nodes} | {seconds:.3} | {:.1} | {:.3} |", rate / 1e6, rate / first);
        }
    }
}

fn search(position: &Position, depth: u32) -> Sample {
    Sample::of(|| {
        let found = alpha_beta(position, depth, &MoveDifference).unwrap();
        (found.score().into(), found.stats().nodes())
    })
}

fn tables(baseline: Option<&String>) -> [Table; 4] {
    let mut counts = Table::new(format!("Perft {} on 8x8", PERFT.0));
    counts.add_programs(baseline, "perft", PERFT);
    counts.add(format!("array model, depth {}", MODEL_PERFT.0), MODEL_PERFT.1, || {
        Sample::leaves(|| Model::from_text(&common::opening(8).to_string(), "standard").perft(MODEL_PERFT.0))
    });

    let mut searches = Table::new(format!("Alpha-beta to depth {} on 8x8", SEARCH.0));
    searches.add_programs(baseline, "alphabeta", SEARCH);
    searches.add("minimax crate", SEARCH.1, || {
        Sample::of(|| common::opening(8).dispatch(peer::Search(SEARCH.0)))
    });

    let mut sizes = Table::new("Alpha-beta by size".to_owned());
    for (side, depth, score) in [(8, SEARCH.0, SEARCH.1)].into_iter().chain(WIDE_SEARCHES) {
        sizes.add(format!("{side}x{side}, depth {depth}"), score, move || {
            search(&common::opening(side), depth)
        });
    }

    let mut scaling = Table::new(format!("Perft {} on 8x8 by threads", LONG_PERFT.0));
    for threads in [1, 2] {
        scaling.add(format!("threads: {threads}"), LONG_PERFT.1, move || {
            Sample::leaves(|| {
                Perft::new().with_threads(threads).run(&common::opening(8), LONG_PERFT.0).unwrap().leaves()
            })
        });
    }
    [counts, searches, sizes, scaling]
}

fn main() {
    let args: Vec<String> = env::args().skip(1).collect();
    if let [task, depth, position] = &args[..]
        && let (Ok(depth), Ok(position)) = (depth.parse(), position.parse())
    {
        let sample = match task.as_str() {
            "perft" => Sample::leaves(|| perft(&position, depth).unwrap()),
            _ => search(&position, depth),
        };
        println!("{}", sample.answer);
        return eprintln!("{} nodes in {} s", sample.nodes, sample.seconds);
    }

    let option = |name: &str| args.iter().skip_while(|arg| *arg != name).nth(1);
    let mut tables = tables(option("--baseline"));
    for _ in 0..ROUNDS {
        for row in tables.iter_mut().flat_map(|table| &mut table.rows) {
            let sample = (row.measure)();
            assert_eq!(sample.answer, row.answer, "{}", row.name);
            row.best = row.best.filter(|best| best.rate() > sample.rate()).or(Some(sample));
        }
    }
    tables.iter().for_each(Table::print);
    if let Some(path) = option("--chart") {
        let panel = |table: &Table| chart::Panel {
            title: format!("{}, million nodes a second", table.title),
            bars: table.results().map(|(name, sample)| (name.to_owned(), sample.rate() / 1e6)).collect(),
        };
        fs::write(path, chart::draw(&tables[..3].iter().map(panel).collect::<Vec<_>>()))
            .expect("a writable chart");
    }
}
