//! `konane value`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use serde_json::Value as Json;

use crate::cli::Failure;
use crate::cli::batch::{self, BatchArg};
use crate::cli::output::{self, ForceArg, Progress};
use crate::cli::position_args::PositionArgs;
use crate::cli::value_args::ValueArgs;
use crate::files::OutputFile;
use crate::notation::{Notation, Report};
use crate::value::{
    Calculator, Evaluation, Number, Outcome, ValueError, ValueProgress, ValueQuery, ValueReport,
};
use crate::{Position, Watch};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Work out a sum or a comparison of values and positions, such as "{2|1} + ^ - .oxo." or "* < ^2"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["position", "file", "moves", "size", "top_left", "batch", "regions", "each_move"])]
    expression: Option<String>,
    /// Also print each region that is independent of the rest, with its value
    #[arg(long)]
    regions: bool,
    /// Also print the value after each move of each side, the best first
    #[arg(long)]
    each_move: bool,
    /// Also print the stops, the mean, the temperature and the atomic weight
    #[arg(long)]
    temperature: bool,
    /// Cool the value by this number first
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true, conflicts_with_all = ["regions", "each_move"])]
    cool: Option<Number>,
    /// Draw the thermograph into this file
    #[arg(long, value_name = "FILE.svg", conflicts_with = "batch")]
    thermograph: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    #[command(flatten)]
    values: ValueArgs,
    #[command(flatten)]
    batch: BatchArg,
    #[command(flatten)]
    format: output::FormatArg,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let progress = Arc::new(Progress::with_template("{spinner} {pos} nodes"));
        let shown = Arc::clone(&progress);
        let watch =
            Watch::new().with_observer(move |now: &ValueProgress| shown.show(now.nodes as usize, 0, ""));
        let calculator = self.values.calculator(watch)?;
        if let Some(path) = &self.batch.batch {
            self.warn();
            return batch::run(path, &self.position, &mut |line, printer| {
                let (report, notation) = self.value_of(line, &calculator)?;
                progress.above(|| printer.print(report.report(&notation)))
            });
        }
        if let Some(path) = &self.thermograph {
            // Whether a plot is this one shows only after the work.
            self.claim(path, "<svg")?;
        }
        let object = match &self.expression {
            Some(text) => self.evaluate(text, &calculator),
            None => self
                .value_of(&self.position, &calculator)
                .and_then(|(report, notation)| self.draw(&report, &notation)),
        }?;
        drop((progress, calculator));
        if self.format.json { output::json(object) } else { output::line(lines(&object)?.join("\n")) }?;
        self.warn();
        Ok(())
    }

    fn warn(&self) {
        for option in self.position.spare_options() {
            // The rules say how pairs of coordinates are counted.
            if option == "--side" || !(self.regions || self.each_move) {
                output::ignored(option, "a value depends on the stones alone");
            }
        }
        if self.force.force && self.thermograph.is_none() {
            output::ignored("--force", "no file is written without --thermograph");
        }
    }

    fn query(&self) -> ValueQuery {
        let brief = !(self.format.json || self.temperature || self.batch.batch.is_some());
        ValueQuery {
            short: self.values.short,
            brief,
            cooling: self.cool,
            regions: self.regions,
            moves: self.each_move,
        }
    }

    fn value_of(
        &self,
        line: &PositionArgs,
        calculator: &Calculator,
    ) -> Result<(ValueReport, Notation), Failure> {
        let position = line.stones()?;
        let report = ValueReport::of_position(calculator, &position, &self.query()).map_err(refuse)?;
        Ok((report, self.position.notation(&position)))
    }

    fn evaluate(&self, text: &str, calculator: &Calculator) -> Result<Json, Failure> {
        let (start, notation) = (Instant::now(), self.position.notation(&Position::default()));
        let mut object =
            match calculator.evaluate(text).map_err(|error| Failure::at("--expression", error))? {
                Evaluation::Value(value) => {
                    self.draw(&ValueReport::new(value, &self.query()).map_err(refuse)?, &notation)?
                }
                _ if self.temperature || self.cool.is_some() || self.thermograph.is_some() => {
                    return Err(Failure::at("--expression", "a comparison has no temperature"));
                }
                Evaluation::Comparison(comparison) => serde_json::to_value(comparison.report(&notation))?,
            };
        object["seconds"] = start.elapsed().as_secs_f64().into();
        Ok(object)
    }

    /// Draws the thermograph, if that is asked for, and gives the report's object.
    fn draw(&self, report: &ValueReport, notation: &Notation) -> Result<Json, Failure> {
        if let Some(path) = &self.thermograph {
            let svg = report.value().thermograph()?.to_svg();
            self.claim(path, &svg)?.write(svg)?;
        }
        Ok(serde_json::to_value(report.report(notation))?)
    }

    /// Claims a file that is new, or that begins with `start`.
    fn claim(&self, path: &Path, start: &str) -> Result<OutputFile, Failure> {
        let file = OutputFile::claim_or_continue(path, self.force.overwrite(), |mut file| {
            let mut found = vec![0; start.len()];
            file.read_exact(&mut found).is_ok() && found == start.as_bytes()
        });
        file.map_err(Failure::from)
    }
}

/// A report's object, for people.
fn lines(object: &Json) -> Result<Vec<String>, Failure> {
    let text = |item: &Json| item.as_str().unwrap_or_default().to_owned();
    let items = |list: &Json| list.as_array().cloned().unwrap_or_default();
    if let Some(relation) = object["relation"].as_str() {
        let word = match relation {
            "equal" => "to",
            "confused" => "with",
            _ => "than",
        };
        return Ok(vec![object["holds"].to_string(), format!("the first is {relation} {word} the second")]);
    }
    let mut lines =
        vec![text(&object["value"]), format!("{:#}", text(&object["outcome"]).parse::<Outcome>()?)];
    for field in ["left_stop", "right_stop", "mean", "temperature", "atomic_weight"] {
        lines.extend(object[field].as_str().map(|measure| format!("{}: {measure}", field.replace('_', " "))));
    }
    for region in items(&object["regions"]) {
        let stones: Vec<_> = items(&region["stones"]).iter().map(text).collect();
        lines.push(format!("{}: {}", stones.join(" "), text(&region["value"])));
    }
    for side in ["x", "o"] {
        for (index, found) in items(&object["moves"][side]).iter().enumerate() {
            let result = if found["wins"] == true { "wins" } else { "loses" };
            let lesser = if found["dominated"] == true { ", dominated" } else { "" };
            let rank = if index == 0 { ", best" } else { lesser };
            lines.push(format!(
                "{side} {}: {} ({result}{rank})",
                text(&found["move"]),
                text(&found["value"])
            ));
        }
    }
    Ok(lines)
}

fn refuse(error: ValueError) -> Failure {
    match error {
        ValueError::MemoryLimit(_) => {
            Failure::Input(format!("{error}: raise --memory if more is free, or ask `konane solve` who wins"))
        }
        ValueError::TooCold => Failure::at("--cool", error),
        _ => error.into(),
    }
}
