//! Books, and the proofs that are joined through them.

use std::collections::HashSet;

use proptest::prelude::*;

use super::{prove, verify};
use crate::proof::{Book, Proof, ProofBuilder, ProofError, Verifier};
use crate::reference::config;
use crate::solve::tests::{full_board, solvable};
use crate::solve::{ProofStep, Solver};
use crate::{Board, Position, Rng, Rules, Side, Symmetry};

fn leaves(proof: &Proof) -> Vec<Position> {
    Verifier::new(Solver::new()).with_sample(0, 0).verify(proof).unwrap().open_leaves().collect()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_book_knows_its_leaves_and_claims_only_wins(model in solvable(), spare in 0..30usize, seed: u64) {
        let (mut position, mut rng, solver) = (model.position(), Rng::new(seed), Solver::new());
        let proof = prove(&position, Proof::overhead(&position) + spare);
        let (book, images) = (Book::new(&proof, usize::MAX).unwrap(), Symmetry::of(position.size()));
        for known in leaves(&proof) {
            prop_assert_eq!(book.winner(&rng.choose(images).unwrap().map_position(&known)), Some(proof.winner()));
        }
        while let Some(&mv) = rng.choose(&position.legal_moves()) {
            let image = rng.choose(images).unwrap().map_position(&position);
            let after = book.best_move(&image).map(|best| image.after(best).unwrap());
            for claimed in book.winner(&image).map(|_| &image).into_iter().chain(&after) {
                prop_assert_eq!(solver.solve(claimed).unwrap().winner(), Some(proof.winner()));
            }
            position.play(mv).unwrap();
        }
    }

    #[test]
    fn proofs_of_the_leaves_make_a_proof_whole(model in solvable()) {
        let mut parts = vec![prove(&model.position(), 0)];
        parts.extend(leaves(&parts[0]).iter().map(|leaf| prove(leaf, usize::MAX)));
        let found = verify(&Proof::join(&model.position(), &parts).unwrap()).unwrap();
        prop_assert_eq!((found.winner, found.leaves), (parts[0].winner(), 0));
    }
}

#[test]
fn proofs_of_openings_make_a_proof_under_any_rules() {
    for size in ["4x4", "4x5", "5x5"] {
        let mut seen = HashSet::new();
        let start = Position::new(size.parse().unwrap(), Rules::Any).unwrap();
        let openings = start.children().flat_map(|(_, next)| next.children()).map(|(_, opened)| opened);
        let parts = Vec::from_iter(
            openings.filter(|opened| seen.insert(opened.canonical())).map(|opened| prove(&opened, 90)),
        );
        for rules in [Rules::Standard, Rules::Pomona, Rules::Centre, Rules::Any] {
            let start = Position::new(start.size(), rules).unwrap();
            let found = verify(&Proof::join(&start, &parts).unwrap()).unwrap();
            assert!(found.is_complete() && found.position == start, "{size} {rules}");
        }
    }
}

#[test]
fn a_proof_serves_in_the_other_colouring_and_its_gap_is_named() {
    let start = Position::new("6x6".parse().unwrap(), Rules::Northwestern).unwrap();
    let (mut parts, builder) = (vec![prove(&full_board("6x6"), 100)], ProofBuilder::new(Solver::new()));
    let joined = loop {
        match Proof::join(&start, &parts) {
            Err(ProofError::Unproved(gap)) => {
                let part = builder.clone().with_max_bytes(100).prove(&gap).unwrap().1.unwrap();
                assert!(parts.len() < 9 && gap != Box::new(start.clone()), "{gap}");
                parts.push(part);
            }
            outcome => break outcome.unwrap(),
        }
    };
    assert!(parts.len() > 1 && joined.position() == &start && verify(&joined).unwrap().is_complete());
    assert_eq!(Book::new(&parts[0], usize::MAX).unwrap().winner(&start), None::<Side>);
}

#[test]
fn a_top_ends_at_the_bound_on_its_leaves() {
    let whole = prove(&full_board("5x6"), usize::MAX);
    let [coarse, fine] = [1000, 30].map(|nodes| (nodes, verify(&whole.top(nodes).unwrap()).unwrap()));
    assert!(coarse.1.entries < fine.1.entries && fine.1.entries < verify(&whole).unwrap().entries);
    for (nodes, found) in [coarse, fine] {
        assert!(found.is_complete() && found.leaves > 0 && found.stated_cost < nodes * found.leaves as u64);
    }
}

#[test]
fn a_leaf_of_a_top_costs_what_it_cuts_off() {
    // Three moves of the winner, with two and then one of the loser's between: a tree of five entries.
    let position = "xo.../...../xo.../...../xo.../...../ox.../...../ox... x".parse().unwrap();
    let whole = prove(&position, usize::MAX);
    let top = verify(&whole.top(u64::MAX).unwrap()).unwrap();
    assert_eq!((top.entries, top.leaves, top.stated_cost), (1, 1, 5));
    assert_eq!(whole.top(0).unwrap().as_bytes(), whole.as_bytes());
}

#[test]
fn the_first_part_keeps_its_moves() {
    let start = full_board("6x6");
    let first = prove(&start, 2000);
    // Without safe moves the solver finds other wins.
    let builder = ProofBuilder::new(Solver::new().with_safe_moves(false)).with_max_bytes(6000);
    let other = builder.prove(&start).unwrap().1.unwrap();
    let book = |proof: &Proof| Book::new(proof, usize::MAX).unwrap();
    let joined = book(&Proof::join(&start, &[first.clone(), other.clone()]).unwrap());
    let (first, other, mut lost, mut differences) = (book(&first), book(&other), vec![start], 0);
    while let Some(position) = lost.pop() {
        for (_, reply) in position.children() {
            let Some(mv) = first.best_move(&reply) else { continue };
            assert_eq!(joined.best_move(&reply), Some(mv), "{reply}");
            differences += usize::from(other.best_move(&reply).is_some_and(|other| other != mv));
            // Below a leaf the proof has no moves of its own, though its book may find one.
            lost.extend(matches!(first.step(&reply), Some(ProofStep::Move(_))).then(|| reply.child(mv)));
        }
    }
    assert!(differences > 0);
}

#[test]
fn the_parts_of_a_check_deepen_its_proof() {
    let top = prove(&full_board("6x6"), 100);
    for certifies in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("parts");
        let verifier = Verifier::new(Solver::new().with_table_mb(4)).with_certification(certifies);
        let verifier = verifier.with_parts(&path, 50);
        let before = verifier.verify(&top).unwrap();
        assert!(before.is_complete() && verifier.verify(&top).unwrap().is_complete());

        let files = std::fs::read_dir(&path).unwrap().map(|file| Proof::load(file.unwrap().path()).unwrap());
        let parts = Vec::from_iter(files.chain([top.clone()]));
        assert_eq!(parts.len(), before.leaves + 1);
        let after = verify(&Proof::join(top.position(), &parts).unwrap()).unwrap();
        assert!(after.is_complete() && after.entries > 10 * before.entries);
        assert!(after.stated_cost < 50 * after.leaves as u64);
    }
}
