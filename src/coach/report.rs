//! A review in words.

use std::fmt::Display;

use super::rating::Verdict;
use super::review::Review;
use super::variation::spell;
use crate::Side;
use crate::notation::Notation;

const GRAPH_WIDTH: usize = 80;
const GRAPH_HEIGHT: usize = 11;

impl Review {
    /// The whole review as text: a row for each move, the [graph](Self::graph) and the [summary](Self::summary).
    pub fn display(&self, notation: Notation) -> impl Display + use<> {
        if self.moves().is_empty() {
            return format!("There is no move to review: {}", self.outlooks()[0]);
        }
        [self.table(notation), self.graph(GRAPH_WIDTH, GRAPH_HEIGHT), self.summary(notation)].join("\n\n")
    }

    /// A few lines: each side's errors, and the turning point with a better line.
    pub fn summary(&self, notation: Notation) -> String {
        [self.totals(Side::Black), self.totals(Side::White), self.conclusion(notation)].join("\n")
    }

    /// One line on the move of `ply`, such as `12. o d6-d4: mistake, 62% to 48%; best was b2-b4`. The chances are
    /// those of the side that moves.
    ///
    /// # Panics
    /// If the game has no such ply.
    pub fn comment(&self, ply: usize, notation: Notation) -> String {
        let rated = &self.moves()[ply];
        let [before, after] = [rated.before(), rated.after()].map(|outlook| outlook.in_short(rated.side()));
        let chances = if before == after { after } else { format!("{before} to {after}") };
        let advice = match rated.verdict() {
            Verdict::Best => String::new(),
            _ => format!("; best was {}", notation.display_move(rated.best_move())),
        };
        format!("{}: {}, {chances}{advice}", self.name_move(ply, notation), rated.verdict())
    }

    fn table(&self, notation: Notation) -> String {
        let name = |mv| notation.display_move(mv).to_string();
        let names = self.moves().iter().flat_map(|rated| [rated.played(), rated.best_move()]).map(name);
        let width = names.map(|name| name.len()).fold("Move".len(), usize::max);
        let row = |[number, played, best, chance, change, verdict]: [&str; 6]| {
            format!("{number:>6}  {played:width$}  {best:width$}  {chance:>6}  {change:>6}  {verdict}")
        };
        let mut rows = vec![row(["", "Move", "Best", "Chance", "Change", "Verdict"])];
        for (ply, rated) in self.moves().iter().enumerate() {
            // Rounding could carry a move past the threshold of the next verdict.
            let points = (100.0 * rated.change()).trunc();
            rows.push(row([
                &format!("{}. {}", self.move_number(ply), rated.side()),
                &name(rated.played()),
                &name(rated.best_move()),
                &rated.after().in_short(rated.side()),
                &if points < 0.0 { points.to_string() } else { String::new() },
                &rated.verdict().to_string(),
            ]));
        }
        rows.push("The chance is that of the side that moved. Won and lost are proved.".to_owned());
        rows.join("\n")
    }

    fn totals(&self, side: Side) -> String {
        let errors = [
            (Verdict::Inaccuracy, "inaccuracies"),
            (Verdict::Mistake, "mistakes"),
            (Verdict::Blunder, "blunders"),
        ];
        let counts = errors.map(|(verdict, plural)| match self.count(side, verdict) {
            1 => format!("1 {verdict}"),
            count => format!("{count} {plural}"),
        });
        format!("{}: {}", self.name_side(side), counts.join(", "))
    }

    fn conclusion(&self, notation: Notation) -> String {
        let Some(ply) = self.turning_point() else {
            return "No turning point: no one error decided the game".to_owned();
        };
        let line = spell(self.moves()[ply].best_line(), notation);
        format!("Turning point: {}\nBetter line: {line}", self.comment(ply, notation))
    }
}
