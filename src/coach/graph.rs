//! The course of a game, drawn in letters.

use super::rating::Verdict;
use super::review::Review;
use crate::Side;

/// A cell that is filled from below by one eighth, by two, and so on.
const BLOCKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The width of the labels on the left, with the axis.
const MARGIN: usize = 8;
/// The rows under the bars: the marks, and the numbers of the moves.
const FOOTER: usize = 2;
/// More rows of eighths would show differences of less than half a point.
const MOST_ROWS: usize = 25;
const WIDEST_BAR: usize = 2;
/// Every so many moves get their number.
const NUMBER_EVERY: usize = 5;
const CAPTION: &str = "x's winning chance (? blunder, ^ turning point)";
/// A lower graph needs its caption's row for the bars.
const LEAST_HEIGHT_FOR_CAPTION: usize = 7;

impl Review {
    /// Black's winning chance through the game, as bars of block characters. `?` marks a blunder and `^` the turning
    /// point. It fits in `width` columns and `height` rows, if those are 10 and 4 at least.
    pub fn graph(&self, width: usize, height: usize) -> String {
        let has_caption = height >= LEAST_HEIGHT_FOR_CAPTION && width >= MARGIN + CAPTION.len();
        let rows = height.saturating_sub(FOOTER + usize::from(has_caption)).clamp(2, MOST_ROWS);
        let positions = self.outlooks().len();
        let room = width.saturating_sub(MARGIN).max(2);
        let columns = if positions <= room { positions * (room / positions).min(WIDEST_BAR) } else { room };
        // Where positions share a column, it shows the last of them.
        let chance_in =
            |column: usize| self.outlooks()[((column + 1) * positions - 1) / columns].chance(Side::Black);
        let bars = |row: usize| {
            let (label, blank) = match row {
                0 => ("o wins", ' '),
                _ if row == rows - 1 => ("x wins", ' '),
                // An even chance is at the foot of this row, or half way up it.
                _ if row == rows / 2 => ("even", if rows.is_multiple_of(2) { '_' } else { '-' }),
                _ => ("", ' '),
            };
            let cell = |column| {
                let eighths = (chance_in(column) * (8 * rows) as f64).round() as usize;
                eighths.checked_sub(8 * row + 1).map_or(blank, |index| BLOCKS[index.min(7)])
            };
            format!("{label:>6} │{}", (0..columns).map(cell).collect::<String>())
        };
        let mut lines = Vec::from_iter(has_caption.then(|| format!("{:MARGIN$}{CAPTION}", "")));
        lines.extend((0..rows).rev().map(bars));
        let column_of = |ply: usize| (ply + 1) * columns / positions;
        lines.push(format!("{:6} └{}", "", self.marks(columns, &column_of)));
        lines.push(format!("{:MARGIN$}{}", "  move", self.numbers(columns, &column_of)));
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }

    fn marks(&self, columns: usize, column_of: &dyn Fn(usize) -> usize) -> String {
        let mut marks = vec!['─'; columns];
        for (ply, rated) in self.moves().iter().enumerate() {
            if rated.verdict() == Verdict::Blunder {
                marks[column_of(ply)] = '?';
            }
        }
        if let Some(ply) = self.turning_point() {
            marks[column_of(ply)] = '^';
        }
        marks.into_iter().collect()
    }

    fn numbers(&self, columns: usize, column_of: &dyn Fn(usize) -> usize) -> String {
        let mut text = String::new();
        for ply in self.numbered_plies() {
            let (column, number) = (column_of(ply), self.move_number(ply).to_string());
            if (text.is_empty() || text.len() < column) && column + number.len() <= columns {
                text = format!("{text:column$}{number}");
            }
        }
        text
    }

    /// The plies whose numbers stand on a graph's axis.
    pub(super) fn numbered_plies(&self) -> impl Iterator<Item = usize> {
        (0..self.moves().len()).filter(|&ply| {
            let is_round = self.move_number(ply).is_multiple_of(NUMBER_EVERY);
            ply == 0 || is_round && self.moves()[ply].side() == Side::Black
        })
    }
}
