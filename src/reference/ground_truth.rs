//! Figures that independent programs computed; see `tests/data/README.md`.

use crate::{Board, Position, perft, perft_played};

/// The fields of each line after the header.
fn rows<const N: usize>(table: &str) -> Vec<[&str; N]> {
    let rows: Vec<_> =
        table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

fn check_perft_rows(wanted: impl Fn(u64) -> bool) {
    for [rules, size, depth, leaves] in rows(include_str!("../../tests/data/perft.tsv")) {
        let position = Position::new(size.parse().unwrap(), rules.parse().unwrap()).unwrap();
        let (depth, leaves) = (depth.parse().unwrap(), leaves.parse().unwrap());
        if wanted(leaves) {
            assert_eq!(perft(&position, depth), Ok(leaves), "{rules} {size} {depth}");
        }
        if wanted(leaves) && leaves < 1_000_000 {
            assert_eq!(perft_played(&position, depth), Ok(leaves), "{rules} {size} {depth}");
        }
    }
}

const DEEP: u64 = 100_000_000;

#[test]
fn perft_from_the_full_board() {
    check_perft_rows(|leaves| leaves < DEEP);
}

#[test]
#[ignore = "billions of leaves: run it with --release"]
fn deep_perft_from_the_full_board() {
    check_perft_rows(|leaves| leaves >= DEEP);
}

#[test]
fn moves_in_listing_order() {
    for [text, moves, leaves] in rows(include_str!("../../tests/data/moves.tsv")) {
        let position: Position = text.parse().unwrap();
        let listed: Vec<_> = position.legal_moves().iter().map(ToString::to_string).collect();
        assert_eq!(listed.join(" "), moves, "{text}");
        assert_eq!(perft(&position, 3), Ok(leaves.parse().unwrap()), "{text}");
    }
}

#[test]
#[cfg(feature = "full")]
fn the_scores_of_the_northwestern_tests() {
    use crate::eval::Builtin::OpponentMoves;
    use crate::search::{alpha_beta, minimax};

    for [text, depth, score] in rows(include_str!("../../tests/data/course-scores.tsv")) {
        let (position, depth) = (text.parse().unwrap(), depth.parse().unwrap());
        let full = minimax(&position, depth, &OpponentMoves).unwrap();
        let pruned = alpha_beta(&position, depth, &OpponentMoves).unwrap();
        assert_eq!(full.score().to_string(), score, "{text}");
        assert_eq!((pruned.score(), pruned.best_move()), (full.score(), full.best_move()), "{text}");
    }
}
