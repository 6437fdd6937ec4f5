//! The tops of the published proofs, as books. `docs/proofs.md` says how they are made.

use std::sync::OnceLock;

use flate2::bufread::GzDecoder;

use crate::proof::{Book, Proof, Proved};
use crate::{Board, Position, Size, Symmetry};

/// The rows and columns of each board, and its proof under the rules with the most first moves.
const PROOFS: [([usize; 2], &[u8]); 3] = [
    ([7, 7], include_bytes!("proofs/7x7.proof.gz")),
    ([7, 8], include_bytes!("proofs/7x8.proof.gz")),
    ([8, 8], include_bytes!("proofs/8x8.proof.gz")),
];

static BOOKS: [OnceLock<Option<Book>>; PROOFS.len()] = [const { OnceLock::new() }; PROOFS.len()];

/// What those books say of `position`, in any mirror image.
pub(crate) fn look_up(position: &Position) -> Option<Proved> {
    // An ending is in no book, and need not wait for one to load.
    if 2 * position.count_stones() <= position.size().area() {
        return None;
    }
    [Symmetry::Identity, Symmetry::Transpose].into_iter().find_map(|symmetry| {
        let image = symmetry.map_position(position);
        let proved = book(image.size())?.look_up(&image)?;
        Some(Proved {
            winning_move: proved.winning_move.and_then(|mv| symmetry.map_move(image.size(), mv)),
            ..proved
        })
    })
}

fn book(size: Size) -> Option<&'static Book> {
    let index = PROOFS.iter().position(|&(sides, _)| sides == [size.rows(), size.columns()])?;
    // Only a lack of memory can make this fail.
    let load = || Book::new(&Proof::read(GzDecoder::new(PROOFS[index].1)).ok()?, usize::MAX).ok();
    BOOKS[index].get_or_init(load).as_ref()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Solver;
    use crate::{Rng, Rules, Side};

    #[test]
    fn the_books_are_small_and_lead_to_quick_solves_in_any_mirror_image() {
        assert!(PROOFS.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() <= 1_000_000);
        let mut rng = Rng::new(1);
        for (size, rules, winner) in [
            ("7x7", Rules::Standard, Side::Black),
            ("7x8", Rules::Standard, Side::White),
            ("8x8", Rules::Standard, Side::White),
            ("8x8", Rules::Northwestern, Side::White),
            ("8x8", Rules::Any, Side::White),
            ("8x8", Rules::Free, Side::White),
        ] {
            for symmetry in Symmetry::ALL {
                let mut position =
                    symmetry.map_position(&Position::new(size.parse().unwrap(), rules).unwrap());
                loop {
                    let proved = look_up(&position).unwrap_or_else(|| panic!("{position} is unknown"));
                    assert_eq!(proved.winner, winner, "{position}");
                    let reply = rng.choose(&position.legal_moves()).copied();
                    let is_winners = position.side_to_move() == proved.winner;
                    let Some(mv) = (if is_winners { proved.winning_move } else { reply }) else { break };
                    position.play(mv).unwrap();
                }
                let solution = Solver::new().with_node_limit(10_000_000).solve(&position).unwrap();
                assert_eq!(solution.winner(), Some(winner), "{position}");
            }
        }
    }
}
