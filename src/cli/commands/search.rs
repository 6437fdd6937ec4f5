//! `konane search`.

use std::time::Duration;

use crate::cli::batch::{self, BatchArg};
use crate::cli::position_args::PositionArgs;
use crate::cli::{Failure, options, output, trace};
use crate::eval::{AnyEvaluator, WIN};
use crate::notation::{Notation, Report};
use crate::search::{Limits, Line, SearchReport, Searcher, Textbook};
use crate::{MAX_DEPTH, Move, Watch};

/// A search says how far it is once it has run for this long.
const QUIET: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum AlgorithmArg {
    Minimax,
    #[value(alias = "alpha-beta")]
    Alphabeta,
    Engine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Order {
    Fast,
    Listing,
}

#[derive(Debug, clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// Stop after this many plies [default: 6 for minimax and alphabeta]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Stop after this many milliseconds [default: 1000 for the engine]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Stop after about this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// How to search
    #[arg(long, value_enum, default_value_t = AlgorithmArg::Engine)]
    algorithm: AlgorithmArg,
    /// moves, opponent-moves, mobility, learned or a file of weights [default: learned for the engine, else mobility]
    #[arg(long, value_name = "NAME", value_parser = AnyEvaluator::load)]
    eval: Option<AnyEvaluator>,
    /// The order in which alphabeta tries moves; listing gives the counts of a plain textbook program [default: fast]
    #[arg(long, value_enum)]
    order: Option<Order>,
    /// Print the tree of minimax or alphabeta, in listing order, with its windows and cuts
    #[arg(long)]
    trace: bool,
    /// The engine's threads [default: 1]
    #[arg(long, value_name = "N", value_parser = options::threads_parser())]
    threads: Option<usize>,
    /// The size of the engine's table [default: 16]
    #[arg(long, value_name = "MB")]
    hash: Option<usize>,
    /// How many best lines the engine gives [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    lines: Option<u16>,
    /// Let the engine skip and shorten nothing, so that its score is that of minimax
    #[arg(long)]
    exhaustive: bool,
    #[command(flatten)]
    batch: BatchArg,
    #[command(flatten)]
    format: output::FormatArg,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let mut searcher = self.searcher()?;
        let mut search = |position, limits| {
            searcher.search(&position, &limits).map_err(|error| Failure::at("--trace", error))
        };
        if let Some(path) = &self.batch.batch {
            return batch::run(path, &self.position, &mut |line, printer| {
                let position = line.position()?;
                let notation = line.notation(&position);
                printer.print(search(position, self.limits())?.report(&notation))
            });
        }
        let position = self.position.position()?;
        let notation = self.position.notation(&position);
        if self.format.json {
            return output::json(search(position, self.limits())?.report(&notation));
        }
        print(&search(position, self.limits().with_watch(progress(notation)))?, notation)
    }

    fn searcher(&self) -> Result<Searcher, Failure> {
        let is_listed = self.trace || self.order == Some(Order::Listing);
        let algorithm = match self.algorithm {
            _ if self.trace && self.order == Some(Order::Fast) => {
                return Err(Failure::at("--order fast", "--trace takes the moves in listing order"));
            }
            AlgorithmArg::Minimax => Textbook::Minimax,
            AlgorithmArg::Alphabeta if is_listed => Textbook::ListedAlphaBeta,
            AlgorithmArg::Alphabeta => Textbook::AlphaBeta,
            AlgorithmArg::Engine if self.trace || self.order.is_some() => {
                let option = if self.trace { "--trace" } else { "--order" };
                return Err(Failure::at(option, "it needs --algorithm alphabeta or minimax"));
            }
            AlgorithmArg::Engine => {
                let searcher = Searcher::engine(self.eval.clone(), self.hash);
                let mut searcher = searcher.map_err(|error| Failure::at("--hash", error))?;
                let engine = searcher.engine_mut().expect("it is the engine");
                engine.set_threads(self.threads.unwrap_or(1));
                engine.set_lines(self.lines.unwrap_or(1).into());
                engine.set_selective(!self.exhaustive);
                return Ok(searcher);
            }
        };
        let unused = [
            ("--threads", self.threads > Some(1)),
            ("--hash", self.hash.is_some()),
            ("--lines", self.lines > Some(1)),
            ("--exhaustive", self.exhaustive),
        ];
        for (option, _) in unused.into_iter().filter(|&(_, is_given)| is_given) {
            output::ignored(option, "only --algorithm engine uses it");
        }
        let searcher = Searcher::textbook(algorithm, self.eval.clone());
        Ok(match algorithm {
            // Finding the ties would double the time of the fast search.
            Textbook::AlphaBeta => searcher,
            _ if self.trace => searcher.with_ties().with_trace(),
            _ => searcher.with_ties(),
        })
    }

    fn limits(&self) -> Limits {
        let limits = self.depth.into_iter().fold(Limits::new(), Limits::with_depth);
        let limits = self.nodes.into_iter().fold(limits, Limits::with_nodes);
        self.movetime.map(Duration::from_millis).into_iter().fold(limits, Limits::with_move_time)
    }
}

fn progress(notation: Notation) -> Watch<Line> {
    Watch::new().with_observer(move |line: &Line| {
        if line.rank() == 0 && line.elapsed() >= QUIET {
            let (score, moves) = (describe(line.score()), names(line.moves(), notation));
            output::note(format_args!("depth {}, {score}, {} nodes: {moves}", line.depth(), line.nodes()));
        }
    })
}

fn print(found: &SearchReport, notation: Notation) -> Result<(), Failure> {
    let (result, stats) = (found.result(), found.result().stats());
    found.tree().into_iter().try_for_each(|tree| trace::print(tree, notation, 0))?;
    let best = result.best_move().map_or("none".to_owned(), |mv| notation.display_move(mv).to_string());
    output::line(format_args!("best {best}, {}, depth {}", describe(result.score()), result.depth()))?;
    if let Some([_, others @ ..]) = found.ties().filter(|ties| ties.len() > 1) {
        output::line(format_args!("as good: {}", names(others, notation)))?;
    }
    for line in found.lines() {
        output::line(format_args!("{}: {}", describe(line.score()), names(line.moves(), notation)))?;
    }
    output::line(format_args!(
        "{} nodes, {} evaluations, {} cut-offs, branching factor {:.2}, {:.3} s",
        stats.nodes(),
        stats.evaluations(),
        stats.cutoffs(),
        stats.branching_factor(),
        found.elapsed().as_secs_f64()
    ))
}

fn describe(score: i32) -> String {
    match score {
        WIN => "won".to_owned(),
        _ if score == -WIN => "lost".to_owned(),
        _ => format!("score {score}"),
    }
}

fn names(moves: &[Move], notation: Notation) -> String {
    Vec::from_iter(moves.iter().map(|&mv| notation.display_move(mv).to_string())).join(" ")
}
