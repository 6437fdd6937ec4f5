//! Certifying, with solvers that lie.

use std::fs;

use proptest::prelude::*;

use super::prove;
use crate::proof::checker::{Certifier, Rulebook};
use crate::proof::top::with_rulebook;
use crate::proof::{ProofError, Verifier, certify};
use crate::reference::config;
use crate::solve::tests::{BruteForce, full_board, solvable};
use crate::solve::{Solver, UnitResult};
use crate::{Board, Position, Rng, Side};

fn small_solver() -> Solver {
    Solver::new().with_table_mb(0)
}

/// One checker, which forgets often, hears every kind of advice for the loser and the truth for the winner.
fn check_advice<const N: usize>(rules: &Rulebook<N>, position: &Position, winner: Side, mut rng: Rng) {
    let (mut certifier, root, solver) =
        (Certifier::new(rules, 8 << rng.below(9)), rules.state(position), small_solver());
    let truth = |state| {
        let position = rules.position(state);
        let best = solver.solve(&position).unwrap().best_move();
        position.legal_moves().iter().position(|&mv| Some(mv) == best)
    };
    for lie in 0..6 {
        let holds = certifier.certify(root, winner.opponent() as usize, &mut |state, children| match lie {
            0 => None,
            1 => Some(0),
            2 => Some(children.len() + rng.below(2)),
            3 => Some(usize::MAX),
            4 => Some(rng.below(children.len())),
            // It wins wherever the other side has slipped, and bluffs elsewhere.
            _ => truth(state).or(children.len().checked_sub(1)),
        });
        assert!(!holds, "lie {lie} on {position}");
        assert!(lie % 3 != 1 || certifier.certify(root, winner as usize, &mut |state, _| truth(state)));
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn the_truth_is_certified_and_no_advice_certifies_the_loser(model in solvable(), seed: u64) {
        let (position, best) = (model.position(), small_solver().solve(&model.position()).unwrap().best_move());
        let winner = certify(&small_solver().with_safe_moves(seed % 2 == 0), &position).unwrap().winner();
        BruteForce::default().check(&model, winner, best);
        with_rulebook!(&position, rules => check_advice(&rules, &position, winner.unwrap(), Rng::new(seed)));
    }
}

#[test]
fn a_solver_with_false_results_in_its_table_certifies_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("won", "xoxox/oxoxo/x..ox/oxoxo/xoxox x"), ("lost", "..xo/oxox/xoxo/oxox x")] {
        let (position, path) = (text.parse::<Position>().unwrap(), folder.path().join(name));
        let (winner, liar) = (
            small_solver().solve(&position).unwrap().winner(),
            Solver::new().with_table_mb(4).with_checkpoint(&path),
        );
        liar.clone().with_node_limit(0).solve(&position).unwrap();
        let lie = |(_, child)| format!("{}\n", UnitResult::proved(child, winner == Some(Side::Black), 1));
        fs::write(
            &path,
            fs::read_to_string(&path).unwrap() + &position.children().map(lie).collect::<String>(),
        )
        .unwrap();

        assert_eq!(liar.solve(&position).unwrap().winner(), winner.map(Side::opponent));
        assert!(matches!(certify(&liar, &position), Err(ProofError::WrongAdvice(_))), "{name}");
    }
}

#[test]
fn a_limit_in_the_solve_or_in_the_walk_certifies_nothing() {
    let (position, solver) = (full_board("5x5"), Solver::new().with_table_mb(4));
    let (to_solve, to_walk) =
        (solver.solve(&position).unwrap().nodes(), certify(&solver, &position).unwrap().nodes());
    for limit in [0, to_solve, to_walk - 1, to_walk] {
        let result = certify(&solver.clone().with_node_limit(limit), &position).unwrap();
        assert_eq!(result.winner(), (limit == to_walk).then_some(Side::Black), "{limit} of {to_walk}");
    }
}

#[test]
fn only_certified_results_count_and_a_checkpoint_adds_up() {
    let (folder, proof) = (tempfile::tempdir().unwrap(), prove(&full_board("5x6"), 100));
    let solver = Solver::new().with_threads(2).with_table_mb(2);
    let (plain, strict) =
        (Verifier::new(solver.clone()), Verifier::new(solver.clone()).with_certification(true));
    let leaves = Vec::from_iter(plain.clone().with_sample(0, 0).verify(&proof).unwrap().open_leaves());
    assert!(leaves.len() > 3 && !plain.verify(&proof).unwrap().is_certified);

    let lie = |leaf: &Position| UnitResult::proved(leaf.clone(), leaf.side_to_move() != proof.winner(), 1);
    let found = strict.clone().with_results(leaves.iter().map(lie).collect()).verify(&proof).unwrap();
    assert_eq!((found.is_complete(), found.ignored_results, found.trusted_leaves), (true, leaves.len(), 0));
    let units = leaves.iter().map(|leaf| certify(&solver, leaf).unwrap()).collect();
    let found = strict.with_results(units).verify(&proof).unwrap();
    assert_eq!((found.is_complete(), found.is_certified, found.walked), (true, true, 0));

    let saved = Verifier::new(solver.with_checkpoint(folder.path().join("checkpoint")));
    let resumed = saved.clone().with_certification(true);
    assert!(!resumed.clone().with_sample(3, 1).verify(&proof).unwrap().is_complete());
    let rest = resumed.verify(&proof).unwrap();
    assert_eq!((rest.is_complete(), rest.is_certified, rest.trusted_leaves), (true, true, 3));
    assert!(saved.verify(&proof).unwrap_err().to_string().contains("belongs to another"));
}
