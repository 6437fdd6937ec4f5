//! The rival against plain negamax, and traps against their limits and horizons.

use std::collections::HashSet;
use std::time::Instant;

use proptest::prelude::*;

use super::*;
use crate::board::JumpId;
use crate::cpu::on_every_tier;
use crate::eval::MobilityRatio;
use crate::reference::{Model, config, other, positions};
use crate::search::engine::node::Window;
use crate::search::engine::table::Finding;
use crate::search::engine::worker::{Job, Role};
use crate::search::{Engine, Limits};

/// The rival's evaluation for `player`, from the model's own lists of moves.
fn evaluate(leaf: &Model, player: char) -> i32 {
    let freedom = |side| {
        let jumps = leaf.jumps_of(side);
        let stones: HashSet<_> = jumps.iter().map(|path| path[0]).collect();
        (2 * stones.len() + jumps.len()) as i32
    };
    let (mine, theirs) = (freedom(leaf.turn), freedom(other(leaf.turn)));
    let score = if mine == 0 { -WIN } else { 1000 * (mine - theirs) / (mine + theirs + 6) };
    if leaf.turn == player { score } else { -score }
}

fn small_positions() -> impl Strategy<Value = Model> {
    positions((3..=8usize, 3..=8usize)).prop_filter("past the opening", |model| !model.is_opening())
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn without_pruning_the_rival_chooses_a_best_move_of_the_model(model in small_positions()) {
        let AnyWord::One(board) = model.position().0 else { unreachable!("the board is small") };
        let deepest = model.affordable_depth(6, 1_500).max(2);
        let value = |after: &Model, depth| after.minimax(depth, model.turn, &mut |leaf| evaluate(leaf, model.turn)).0;
        let values: Vec<_> =
            model.moves().iter().map(|path| (model.to_move(path), value(&model.after(path), deepest - 1))).collect();
        on_every_tier(|| {
            let (mut rival, mut choice) = (Rival::new(), None);
            rival.prunes = false;
            for depth in 2..=deepest as i32 {
                choice = rival.choose(&board, depth, choice.map_or(0, |(_, score)| score), &mut |_| false);
            }
            assert_eq!(choice.map(|(_, score)| score), values.iter().map(|&(_, value)| value).max());
            assert!(choice.is_none_or(|choice| values.contains(&choice)));
        });
    }

    #[test]
    fn traps_are_legal_keep_to_the_limit_and_repeat_on_every_tier(model in small_positions(), nodes in 0..30_000u64) {
        let (position, limits) = (model.position(), Limits::new().with_nodes(nodes));
        let mut engine = Engine::with_evaluator(MobilityRatio, 0).unwrap();
        engine.set_traps(true);
        let first = engine.search(&position, &limits);
        assert_eq!(first.best_move().map(|mv| position.is_legal(mv)), position.winner().is_none().then_some(true));
        assert!(first.stats().nodes() < nodes + 2_000);
        on_every_tier(|| {
            engine.clear();
            assert_eq!(engine.search(&position, &limits), first);
        });
    }
}

#[test]
fn keeping_to_the_horizon_ignores_deeper_findings() {
    const PLANTED: i32 = 12_345;
    let position: Position = "xoxox/oxoxo/xo..x/oxoxo/xoxox x".parse().unwrap();
    let AnyWord::One(board) = &position.0 else { panic!("5x5 fits in one word") };
    let job = Job {
        position: position.clone(),
        budget: Limits::new().budget(position.count_stones()),
        start: Instant::now(),
        lines: 1,
        age: 0,
        era: 0,
        is_selective: true,
        has_helpers: false,
    };
    let takes_finding = |depth, keeps_to_horizon| {
        let mut engine = Engine::with_evaluator(MobilityRatio, 1).unwrap();
        let mut worker = Worker::new(&job, Role::Helper, &engine.shared, &MobilityRatio, &mut engine.notes);
        worker.keeps_to_horizon = keeps_to_horizon;
        worker.findings.probe(board).0.store(Finding::new(depth, PLANTED, -WIN, WIN, JumpId::default()));
        worker.search_position(&mut position.clone(), 4, Window { alpha: -WIN, beta: WIN }).0 == PLANTED
    };
    assert_eq!([3, 4, 5].map(|depth| takes_finding(depth, false)), [false, true, true]);
    assert_eq!([3, 4, 5].map(|depth| takes_finding(depth, true)), [false, true, false]);
}
