//! `konane value`.

use std::fmt::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use konane::Board;
use konane::value::{Calculator, Decomposition, Outcome, Value, ValueError};
use serde_json::json;

use crate::position_args::PositionArgs;
use crate::{Failure, output};

/// The longest value that is printed, in characters.
const MAX_TEXT: usize = 16 << 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Give up rather than take more memory than this [default: 1024]
    #[arg(long, visible_alias = "hash", value_name = "MB")]
    memory: Option<usize>,
    /// Also print each region that is independent of the rest, with its value
    #[arg(long)]
    regions: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let position = self.position.stones()?;
        let start = Instant::now();
        let decomposition = self.decompose(&position)?;
        let seconds = start.elapsed().as_secs_f64();
        let (value, outcome) = (text_of(decomposition.value())?, decomposition.value().outcome());
        let (notation, mut regions) = (self.position.notation(&position), Vec::new());
        for region in decomposition.regions().iter().filter(|_| self.regions) {
            let squares = position.size().squares().filter(|&square| region.stones().contains(square));
            let names: Vec<_> = squares.map(|square| notation.display_square(square).to_string()).collect();
            regions.push((names, text_of(region.value())?));
        }
        if self.json {
            let (outcome, nodes) = (outcome.to_string(), decomposition.nodes());
            let mut object =
                json!({ "value": value, "outcome": outcome, "nodes": nodes, "seconds": seconds });
            if self.regions {
                object["regions"] = regions
                    .iter()
                    .map(|(stones, value)| json!({ "stones": stones, "value": value }))
                    .collect();
            }
            return output::line(object);
        }
        output::line(format_args!("{value}\n{}", verdict(outcome)))?;
        regions
            .iter()
            .try_for_each(|(stones, value)| output::line(format_args!("{}: {value}", stones.join(" "))))
    }

    fn decompose(&self, position: &konane::Position) -> Result<Decomposition, Failure> {
        let calculator = match self.memory {
            Some(megabytes) => {
                Calculator::new().with_memory_mb(megabytes).map_err(|error| Failure::at("--memory", error))?
            }
            None => Calculator::new(),
        };
        let (spinner, start) = (ProgressBar::new_spinner(), Instant::now());
        let result = calculator.decompose_with(position, |nodes| {
            if start.elapsed() > Duration::from_millis(500) {
                spinner.set_message(format!("{nodes} nodes"));
            }
            ControlFlow::Continue(())
        });
        spinner.finish_and_clear();
        result.map_err(|error| match error {
            ValueError::MemoryLimit(_) => {
                Failure::Input(format!("{error}: raise --memory, or ask `konane solve` who wins"))
            }
            _ => error.into(),
        })
    }
}

fn verdict(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(side) => format!("{side} wins, whoever moves first"),
        Outcome::First | Outcome::Second => format!("whoever moves {outcome} wins"),
    }
}

/// Writes `value` out. Its options repeat at every level, so the text may be past any use or any memory.
fn text_of(value: &Value) -> Result<String, Failure> {
    struct Bounded(String);

    impl Write for Bounded {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.push_str(text);
            if self.0.len() <= MAX_TEXT { Ok(()) } else { Err(fmt::Error) }
        }
    }

    let mut text = Bounded(String::new());
    write!(text, "{value}").map(|()| text.0).map_err(|_| {
        Failure::Input(format!("the value is over {} MB long; {}", MAX_TEXT >> 20, verdict(value.outcome())))
    })
}
