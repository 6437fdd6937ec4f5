//! Making a review, from the last position back to the first.
//!
//! A move is worth what the position after it was found to be, so only the moves that were not played need a
//! search. Each position thus profits from all that the game went on to show, and no side gains by its own move.

use std::mem;

use super::analysis::Coach;
use super::outlook::Outlook;
use super::proving::Attempt;
use super::rating::{RatedMove, Verdict};
use super::review::Review;
use super::variation::{Variation, are_alike};
use crate::notation::Record;
use crate::proof::Proved;
use crate::{Board, Move, Position, Steps};

/// Earlier positions are harder, so the solver tries only briefly once it has failed so many times in a row.
const MOST_FAILURES: u32 = 3;

impl Coach {
    /// Rates every move of `record`, whose game need not be over.
    pub fn review(&mut self, record: &Record) -> Review {
        let mut found = vec![Examined::new(record.start().clone())];
        for (index, &mv) in record.moves().iter().enumerate() {
            found.push(Examined::new(found[index].position.child(mv)));
        }
        let total = found.len();
        let mut reviewer = Reviewer { coach: self, moves: record.moves(), found, failures: 0 };
        for done in 1..=total {
            reviewer.examine(total - done);
            reviewer.coach.watch.report(&Steps { done, total });
        }
        let outlooks = reviewer.found.iter().map(|found| found.best.outlook).collect();
        let moves = reviewer.found.into_iter().filter_map(|found| found.rated).collect();
        Review { record: record.clone(), moves, outlooks }
    }
}

/// A position of the game, and what has been found there.
struct Examined {
    position: Position,
    proved: Option<Proved>,
    had_thorough_attempt: bool,
    best: Variation,
    rated: Option<RatedMove>,
}

impl Examined {
    fn new(position: Position) -> Self {
        let best = Variation { outlook: Outlook::of_score(&position, 0), moves: Vec::new() };
        Self { position, proved: None, had_thorough_attempt: false, best, rated: None }
    }
}

struct Reviewer<'a> {
    coach: &'a mut Coach,
    moves: &'a [Move],
    /// The position before each move, and the last one.
    found: Vec<Examined>,
    failures: u32,
}

impl Reviewer<'_> {
    /// Finds the best line at `index`, and rates the move that was played there. All later positions are done.
    fn examine(&mut self, index: usize) {
        let position = self.found[index].position.clone();
        if index == self.moves.len() {
            self.found[index].best = match self.prove(index) {
                Some(proved) => self.coach.proved_line(&position, proved),
                None => self.coach.best_of(&position, &[]),
            };
            return;
        }
        let (rated, found) = (self.rate(index, &position), &mut self.found[index]);
        // A guess at the winning move has no place in a proved line.
        let moves = if rated.best.outlook == rated.before() { rated.best.moves.clone() } else { Vec::new() };
        (found.best, found.rated) = (Variation { outlook: rated.before(), moves }, Some(rated));
    }

    /// While the move is in doubt, it gets more effort: the engine's for its rival, the solver's for the move, and if
    /// that loses, the solver's for the position.
    fn rate(&mut self, index: usize, position: &Position) -> RatedMove {
        let (side, mut rival) = (position.side_to_move(), self.rival(index, position));
        let looks_better = |rival: &Variation, own: &Variation| {
            Verdict::of_loss(rival.outlook.chance(side) - own.outlook.chance(side)).is_error()
        };
        let mut own = self.played(index);
        if !own.is_proved() && !rival.is_proved() && looks_better(&rival, &own) {
            rival = self.coach.best_of(position, &rival.moves[..1]);
        }
        let is_in_doubt =
            !own.is_proved() && (rival.outlook.winner() == Some(side) || looks_better(&rival, &own));
        if is_in_doubt
            && self.coach.may_prove_loss(&self.found[index + 1].position)
            && self.prove_thoroughly(index + 1)
        {
            self.examine(index + 1);
            own = self.played(index);
        }
        if own.is_proved() && !rival.is_proved() && looks_better(&rival, &own) && self.prove_thoroughly(index)
        {
            rival = self.rival(index, position);
        }
        let estimates =
            [&rival, &own].map(|line| match line.is_proved() && own.is_proved() != rival.is_proved() {
                true => self.coach.best_of(position, &line.moves[..1]).outlook,
                false => line.outlook,
            });
        RatedMove::new(position, self.found[index].proved, own, rival, estimates)
    }

    fn played(&self, index: usize) -> Variation {
        self.found[index + 1].best.preceded_by(self.moves[index])
    }

    /// The best line that starts with another move. It is the played one if none can be better.
    fn rival(&mut self, index: usize, position: &Position) -> Variation {
        let (side, played) = (position.side_to_move(), self.moves[index]);
        if self.played(index).outlook.winner() == Some(side) {
            return self.played(index);
        }
        let mut others = position.legal_moves().to_vec();
        others.retain(|&mv| !are_alike(position, mv, played));
        let proved = self.prove(index);
        if let Some(proved) = proved.filter(|_| !self.played(index).is_proved()) {
            // The next position was too hard alone, but the solver's table may now hold its proof.
            let implied = if others.is_empty() {
                Some(Proved::without_move(proved.winner))
            } else {
                proved.after(position, played)
            };
            let next = &mut self.found[index + 1];
            next.proved = self.coach.prove(&next.position, Attempt::Usual).or(implied);
            if next.proved.is_some() {
                self.examine(index + 1);
            }
        }
        match proved {
            Some(proved) if self.played(index).outlook.winner() == Some(proved.winner) => self.played(index),
            Some(proved) if proved.winning_move.is_some() => self.coach.proved_line(position, proved),
            _ if others.is_empty() || self.coach.watch.is_stopped() => self.played(index),
            _ => self.coach.best_of(position, &others),
        }
    }

    fn prove(&mut self, index: usize) -> Option<Proved> {
        let attempt = if self.failures < MOST_FAILURES { Attempt::Usual } else { Attempt::Brief };
        let found = &mut self.found[index];
        found.proved = found.proved.or_else(|| self.coach.prove(&found.position, attempt));
        self.failures = if found.proved.is_some() { 0 } else { self.failures + 1 };
        found.proved
    }

    /// Whether that gave a proof. No position is tried twice.
    fn prove_thoroughly(&mut self, index: usize) -> bool {
        let found = &mut self.found[index];
        let is_first = !mem::replace(&mut found.had_thorough_attempt, true);
        let proved = is_first.then(|| self.coach.prove(&found.position, Attempt::Thorough)).flatten();
        found.proved = proved.or(found.proved);
        proved.is_some()
    }
}
