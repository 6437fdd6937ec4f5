//! The published winners of openings that are too hard to solve while someone waits.

use crate::notation::Record;
use crate::proof::Proved;
use crate::{Board, Position, Rules, Side, Size, Symmetry};

const TABLE: &str = include_str!("openings.tsv");

/// What the table says of `position`, or of its mirror images, or implies through the removals that are left.
pub(super) fn look_up(position: &Position) -> Option<Proved> {
    let is_early = position.count_stones() + 2 >= position.size().area();
    let rows = TABLE.lines().skip(1).filter(|_| is_early).filter_map(|line| read_row(line, position.size()));
    let images = rows.flat_map(|(listed, winner)| {
        Symmetry::ALL.map(|symmetry| (symmetry.map_position(&listed).to_string(), winner))
    });
    deduce(position, &Vec::from_iter(images))
}

/// The position and its winner, if the row is for `size` or its transpose.
fn read_row(line: &str, size: Size) -> Option<(Position, Side)> {
    let mut fields = line.split('\t');
    let listed = fields.next()?.parse().ok().filter(|listed| [size, size.transposed()].contains(listed))?;
    let (winner, mut game) =
        (fields.next()?.parse().ok()?, Record::new(Position::new(listed, Rules::Standard).ok()?));
    fields.try_for_each(|removals| game.play_list(removals, game.notation())).ok()?;
    Some((game.position().clone(), winner))
}

fn deduce(position: &Position, table: &[(String, Side)]) -> Option<Proved> {
    let (side, text) = (position.side_to_move(), (!table.is_empty()).then(|| position.to_string())?);
    let listed =
        table.iter().find(|(image, _)| *image == text).map(|&(_, winner)| Proved::without_move(winner));
    if !position.is_opening() {
        return listed;
    }
    let mut is_lost = true;
    for mv in position.legal_moves() {
        match deduce(&position.child(mv), table) {
            Some(next) if next.winner == side => {
                return Some(Proved { winner: side, winning_move: Some(mv) });
            }
            next => is_lost &= next.is_some(),
        }
    }
    is_lost
        .then(|| Proved::without_move(side.opponent()))
        .or(listed.filter(|_| position.rules() == Rules::Standard))
}
