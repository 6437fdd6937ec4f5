//! A puzzle, its difficulty, and the defence against which its win is played out.

use std::fmt;
use std::str::FromStr;

use super::analysis::Coach;
use super::hint::Hint;
use super::outlook::Outlook;
use super::proving::Attempt;
use super::variation::Variation;
use crate::eval::{Builtin, WIN};
use crate::notation::{ParseNameError, look_up};
use crate::search::alpha_beta;
use crate::{Board, Move, Position};

/// A position in which the solver has proved that just one of at least three moves wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    position: Position,
    best: Move,
    difficulty: Difficulty,
}

impl Puzzle {
    pub(super) fn new(position: Position, best: Move) -> Self {
        let wins_within = |moves: u32| {
            alpha_beta(&position, 2 * moves - 1, &Builtin::MobilityRatio)
                .is_ok_and(|found| found.score() == WIN)
        };
        let quick = [(Difficulty::Easy, 3), (Difficulty::Medium, 5)]
            .into_iter()
            .find(|&(_, moves)| wins_within(moves));
        Self { difficulty: quick.map_or(Difficulty::Hard, |(difficulty, _)| difficulty), position, best }
    }

    /// The position, which is past its opening.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The only move that wins.
    pub fn best_move(&self) -> Move {
        self.best
    }

    /// How far one has to look.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }
}

#[cfg(feature = "serde")]
impl crate::notation::Report for Puzzle {
    fn report(&self, notation: &crate::notation::Notation) -> impl serde::Serialize {
        let (position, difficulty) = (self.position.to_string(), self.difficulty.to_string());
        crate::notation::serde::object! { position, best: notation.name(self.best), difficulty }
    }
}

/// How long the win of a [`Puzzle`] takes against the longest defence. It displays and parses in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difficulty {
    /// The winner needs at most three moves.
    Easy,
    /// It needs four or five.
    Medium,
    /// It needs more.
    Hard,
}

impl Difficulty {
    /// All of them, the easiest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
}

const NAMES: [(Difficulty, &str); 3] =
    [(Difficulty::Easy, "easy"), (Difficulty::Medium, "medium"), (Difficulty::Hard, "hard")];

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

impl FromStr for Difficulty {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        look_up(&NAMES, text, "easy, medium or hard")
    }
}

impl Coach {
    /// The other side's answer to a move in a [`Puzzle`], for `position` after that move.
    ///
    /// The hint's [winner](Outlook::winner) tells whether the move kept the win. If it did, the hint's move is the
    /// best defence: that after which the smallest share of the answers win. If not, it is the refutation.
    pub fn defend(&mut self, position: &Position) -> Hint {
        let proved = self.prove(position, Attempt::Usual).or_else(|| self.prove(position, Attempt::Thorough));
        let Some(proved) = proved.filter(|proved| proved.winner != position.side_to_move()) else {
            return self.hint(position);
        };
        let mut winning_share = |defence: Move| {
            let defended = position.child(defence);
            let answers = defended.legal_moves();
            let wins = answers.iter().filter(|&&answer| {
                self.prove(&defended.child(answer), Attempt::Usual)
                    .is_some_and(|then| then.winner == proved.winner)
            });
            wins.count() as f64 / answers.len() as f64
        };
        let shares = position.legal_moves().into_iter().map(|defence| (defence, winning_share(defence)));
        let moves =
            Vec::from_iter(shares.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(defence, _)| defence));
        Hint::new(position, Variation { outlook: Outlook::proved(proved.winner), moves })
    }
}
