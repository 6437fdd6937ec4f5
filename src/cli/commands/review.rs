//! `konane review`.

use std::path::PathBuf;

use clap::ArgGroup;

use crate::cli::numbers::number;
use crate::cli::output::{ForceArg, Progress};
use crate::cli::position_args::PositionArgs;
use crate::cli::{Failure, output};
use crate::coach::Coach;
use crate::files::OutputFile;
use crate::notation::Report;
use crate::proof::Book;
use crate::{Board, Rules, Size};

#[derive(Debug, clap::Args)]
#[command(group(ArgGroup::new("game").args(["file", "moves"]).required(true).multiple(true)))]
#[command(mut_arg("moves", |moves| moves.help("The moves of the game, or more of them, such as \"e4 d4 e6-e4\"")))]
pub struct Args {
    /// The engine's nodes for each position; boards of up to 36 squares are solved in any case
    #[arg(long, value_name = "N", default_value_t = Coach::DEFAULT_NODES, allow_negative_numbers = true, value_parser = |text: &str| number(text, 1..=u64::MAX))]
    nodes: u64,
    /// Take what this proof file says as proved
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Also draw the graph in this file
    #[arg(long, value_name = "FILE.svg")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    #[command(flatten)]
    format: output::FormatArg,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let record = self.position.game(Size::default(), Rules::default())?;
        let notation = self.position.notation(record.start());
        let file = self.svg.as_ref().map(|path| OutputFile::claim(path, self.force.overwrite()));
        let file = file.transpose()?;
        if self.force.force && file.is_none() {
            output::ignored("--force", "there is no --svg");
        }

        let mut coach = Coach::new()?;
        coach.set_nodes(self.nodes);
        if let Some(path) = &self.book {
            let book = Book::load(path).map_err(|error| Failure::at(path.display(), error))?;
            if book.size() != record.start().size() {
                output::ignored("--book", format_args!("it is for {}", book.size()));
            }
            coach.set_book(book);
        }
        coach.set_watch(Progress::of_steps("positions"));
        let review = coach.review(&record);
        // The progress bar goes with the coach.
        drop(coach);
        if let Some(mut file) = file {
            file.write(review.svg(notation))?;
        }
        if self.format.json {
            output::json(review.report(&notation))
        } else {
            output::line(review.display(notation))
        }
    }
}
