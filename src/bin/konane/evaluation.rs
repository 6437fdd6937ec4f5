//! The evaluator that a user names: one of the crate's, or a file of weights.

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use konane::eval::{Builtin, Evaluator, Weights};
use konane::{Board, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Builtin(Builtin),
    Trained(Arc<Weights>),
}

impl Evaluation {
    /// The default of the engine.
    pub const STRONGEST: Self = Self::Builtin(Builtin::STRONGEST);
    /// The default of minimax and alpha-beta.
    pub const TEXTBOOK: Self = Self::Builtin(Builtin::MobilityRatio);
}

impl FromStr for Evaluation {
    type Err = String;

    /// A name comes before a file that has it.
    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(builtin) => Ok(Self::Builtin(builtin)),
            Err(_) if Path::new(text).is_file() => Weights::load(text)
                .map(|weights| Self::Trained(weights.into()))
                .map_err(|error| error.to_string()),
            Err(error) => Err(format!("{error}, or a file of weights")),
        }
    }
}

impl Evaluator for Evaluation {
    #[inline(always)]
    fn evaluate(&self, board: &impl Board, player: Side) -> i32 {
        self.evaluate_leaf(board, player)
    }

    #[inline(always)]
    fn evaluate_leaf(&self, board: &impl Board, player: Side) -> i32 {
        match self {
            Self::Builtin(builtin) => builtin.evaluate_leaf(board, player),
            Self::Trained(weights) => weights.evaluate_leaf(board, player),
        }
    }
}
