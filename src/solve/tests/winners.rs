//! Winners, shortcuts, tables and limits.

use std::time::Duration;

use proptest::prelude::*;

use super::{BruteForce, full_board, solvable, solve};
use crate::cpu::on_every_tier;
use crate::reference::{self, Model, config};
use crate::solve::guide::Estimate;
use crate::solve::layout::{KeyLayout, TableKey};
use crate::solve::local_table::LocalTable;
use crate::solve::number_table::NumberTable;
use crate::solve::numbers::Numbers;
use crate::solve::solved_table::SolvedTable;
use crate::solve::tables::SolverTables;
use crate::solve::{SolveError, SolveProgress, Solver};
use crate::{Board, Position, Rng, Rules, Side, Watch};

/// A solver that starts its threads within a few nodes.
fn hasty() -> Solver {
    Solver { solo_nodes: 2, ..Solver::new() }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn every_configuration_equals_brute_force(model in solvable()) {
        let (position, mut truth) = (model.position(), BruteForce::default());
        for options in 0..8 {
            let solver = Solver::new().with_safe_moves(options & 1 != 0).with_symmetry(options & 2 != 0).with_table_mb(options / 4);
            let solution = solve(solver, &position);
            truth.check(&model, solution.winner(), solution.best_move());
        }
        on_every_tier(|| {
            let solution = solve(Solver::new(), &position);
            truth.check(&model, solution.winner(), solution.best_move());
        });
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn threads_equal_brute_force(model in solvable(), options in 0..8usize) {
        for threads in [1, 2] {
            let solver = hasty().with_safe_moves(options & 1 != 0).with_symmetry(options & 2 != 0).with_table_mb(options / 4);
            let solution = solve(solver.with_threads(threads), &model.position());
            BruteForce::default().check(&model, solution.winner(), solution.best_move());
        }
    }

    /// Larger than brute force can solve, and large enough for threads to meet and tables to overflow.
    #[test]
    fn shortcuts_and_threads_change_no_winner(model in reference::played((5..=6usize, 4..=5usize))) {
        let position = model.position();
        let plain = solve(Solver::new().with_safe_moves(false).with_symmetry(false), &position);
        prop_assert_eq!(solve(hasty().with_threads(2), &position).winner(), plain.winner());
    }
}

/// Checks safe moves on every position that brute force meets, and returns how often they decide one that
/// is not over yet.
fn check_safe_moves(model: &Model) -> usize {
    let mut truth = BruteForce::default();
    truth.wins(model);
    let mut decided = 0;
    for (text, wins) in truth.0 {
        let position = Model::from_text(&text, &model.rules).position();
        let applies = !position.is_opening() && KeyLayout::of(&position).is_checkered;
        if applies && KeyLayout::of(&position).estimate_position(&position) == Estimate::LOST {
            assert!(!wins, "{text}");
            decided += usize::from(position.winner().is_none());
        }
    }
    decided
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn safe_moves_never_condemn_a_winner(model in solvable()) {
        check_safe_moves(&model);
    }
}

#[test]
fn safe_moves_decide_many_positions() {
    assert!(check_safe_moves(&Model::from_text("xoxox/oxoxo/x..ox/oxoxo/xoxox x", "standard")) > 100);
}

#[test]
fn the_table_tells_apart_keys_that_differ_in_one_bit() {
    for text in ["xo./.../... x", "xx./.../..o x"] {
        let layout = KeyLayout::of(&text.parse().unwrap());
        let (table, key) = (SolvedTable::new(&layout, 0, usize::MAX).unwrap(), layout.key([1u64, 2]));
        table.insert(&key, true, 1);
        assert_eq!(table.get(&key), Some(true));
        for bit in (0..64).map(|bit| 1 << bit) {
            let others = match layout.is_compact {
                true => {
                    [TableKey { hash: key.hash ^ bit, ..key }, TableKey { parity: key.parity ^ 1, ..key }]
                }
                false => [TableKey { stones: [1 ^ bit, 2], ..key }, TableKey { stones: [1, 2 ^ bit], ..key }],
            };
            assert_eq!(others.map(|other| table.get(&other)), [None; 2]);
        }
    }
}

#[test]
fn the_local_table_tells_apart_keys_that_differ_in_one_bit() {
    for (hash, wins) in [(0, false), (0x0123_4567_89ab_cdef, true)] {
        let (mut table, key) = (LocalTable::new(), TableKey { hash, parity: 0, stones: [0u64; 2] });
        assert_eq!(table.get(&key), None);
        table.insert(&key, wins);
        assert_eq!((table.get(&key), table.get(&TableKey { parity: 1, ..key })), (Some(wins), None));
        assert!((0..64).all(|bit| table.get(&TableKey { hash: hash ^ 1 << bit, ..key }).is_none()));
    }
}

#[test]
fn stored_numbers_never_fall_and_rise_only_once() {
    let (table, key) =
        (NumberTable::new(0, usize::MAX).unwrap(), TableKey { hash: 1, parity: 0, stones: [0u64; 2] });
    let stored = |numbers| {
        table.insert(&key, numbers);
        table.get(&key).unwrap()
    };
    for (win, loss) in [(0.0, Numbers::MOST), (1.001, 255.9), (1e9, 0.3)] {
        let kept = stored(Numbers { win, loss });
        assert!(
            (win..=win * 1.01).contains(&kept.win) && (loss..=loss * 1.01).contains(&kept.loss),
            "{kept:?}"
        );
        assert_eq!(stored(kept), kept);
    }
}

#[test]
fn a_table_keeps_its_entries_as_it_grows_and_gains_none() {
    for text in ["xo./.../... x", "xx./.../..o x"] {
        let (layout, mut rng) = (KeyLayout::of(&text.parse().unwrap()), Rng::new(1));
        let mut table = SolvedTable::new(&layout, 5, 1000).unwrap();
        let keys: Vec<_> = (0..900).map(|_| layout.key([rng.next_u64(), 0])).collect();
        keys.iter().for_each(|key| table.insert(key, key.hash % 2 == 0, 1));
        let results = |table: &SolvedTable| keys.iter().map(|key| table.get(key)).collect::<Vec<_>>();
        let before = results(&table);
        assert!(before.iter().flatten().count() > 200);
        // Whole multiples of the buckets in use, which no two old buckets share.
        for words in [4000, 12_000] {
            table.grow(words, 1);
            assert_eq!(results(&table), before);
        }
        table.grow(usize::MAX, 2);
        assert_eq!((results(&table), table.entries_before_growth()), (before, None));
    }
}

#[test]
fn one_solver_equals_brute_force_through_changes_of_size_colouring_and_rules() {
    let (solver, mut rng) = (hasty(), Rng::new(1));
    for _ in 0..60 {
        let (rows, columns) = [(4, 4), (4, 4), (4, 4), (3, 4), (2, 9)][rng.below(5)];
        let rules = Rules::ALL[rng.below(Rules::ALL.len())].to_string();
        let (mut model, mut truth) = (Model::full(rows, columns, &rules), BruteForce::default());
        if rng.below(4) == 0 {
            (model.cells[0][0], model.cells[1][1], model.cells[1][2]) = ('.', '.', 'x');
        }
        while let Some(path) = rng.choose(&model.moves()).cloned() {
            let solution = solver.solve(&model.position()).unwrap();
            truth.check(&model, solution.winner(), solution.best_move());
            model = model.after(&path);
        }
    }
}

#[test]
fn a_solver_keeps_its_tables_unless_it_is_cloned_or_a_shortcut_changes() {
    fn shared<T: Send + Sync + Clone>(solver: T) -> T {
        solver
    }
    let (solver, position) = (shared(Solver::new()), full_board("5x6"));
    let nodes = |solver: &Solver| solver.solve(&position).unwrap().nodes();
    // Tables that were made for a few stones give way to larger ones.
    solver.solve(&"xo..../....../....../....../...... x".parse().unwrap()).unwrap();
    let first = nodes(&solver);
    assert_eq!([nodes(&solver), nodes(&solver.clone()), nodes(&Solver::new())], [1, first, first]);
    let solver = solver.with_node_limit(10 * first).with_threads(1).with_watch(Watch::default());
    assert_eq!(nodes(&solver), 1);
    assert_eq!(nodes(&solver.with_safe_moves(false)), nodes(&Solver::new().with_safe_moves(false)));
}

#[test]
fn the_published_openings_have_their_winners() {
    let rows =
        include_str!("../../../tests/data/solved.tsv").lines().filter(|line| !line.starts_with('#')).skip(1);
    let mut count = 0;
    for row in rows {
        let [_, _, position, winner] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        assert_eq!(solve(Solver::new(), &position.parse().unwrap()).winner(), winner.parse().ok(), "{row}");
        count += 1;
    }
    assert!(count > 100);
}

#[test]
fn a_tiny_table_and_many_threads_solve_a_whole_board() {
    for (threads, table_mb) in [(1, 0), (2, 0), (4, 1)] {
        let solver = hasty().with_threads(threads).with_table_mb(table_mb);
        assert_eq!(solve(solver, &full_board("5x5")).winner(), Some(Side::Black));
    }
    assert_eq!(solve(Solver::new().with_threads(3), &full_board("6x6")).winner(), Some(Side::White));
}

#[test]
fn independent_jumps_on_a_wide_board_are_counted_right() {
    // Each row with stones holds one jump, for the side that stands at the edge.
    let jumps = |x: usize, o: usize| {
        let rows = (0..64).map(|row| match row {
            _ if row % 2 == 1 => "......",
            _ if row / 2 < x => "xo....",
            _ if row / 2 < x + o => "ox....",
            _ => "......",
        });
        format!("{} x", rows.collect::<Vec<_>>().join("/")).parse::<Position>().unwrap()
    };
    assert_eq!(solve(Solver::new().with_threads(2), &jumps(6, 5)).winner(), Some(Side::Black));
    assert_eq!(solve(Solver::new().with_threads(2), &jumps(6, 6)).winner(), Some(Side::White));
}

#[test]
fn limits_end_in_unknown() {
    let position = Position::default();
    for (threads, limit) in [(1, 0), (1, 1), (1, 777), (2, 15_000)] {
        let solution = solve(Solver::new().with_threads(threads).with_node_limit(limit), &position);
        assert_eq!((solution.winner(), solution.best_move(), solution.nodes()), (None, None, limit));
    }
    let endless = Solver::new().with_threads(2).with_table_mb(1);
    assert_eq!(solve(endless.clone().with_time_limit(Duration::from_millis(50)), &position).winner(), None);
    let watch = Watch::new();
    let stop_soon = watch.clone().with_observer(move |now: &SolveProgress| {
        if now.nodes >= 21_000 {
            watch.stop();
        }
    });
    let solution = solve(endless.with_watch(stop_soon), &position);
    assert!(solution.winner().is_none() && solution.nodes() >= 20_000);
}

#[test]
fn the_tables_in_use_follow_the_search_and_not_the_board() {
    let (position, solver) = (Position::default(), Solver::new().with_table_mb(256).with_node_limit(2000));
    // The megabytes in use after a solve, which then counts as a million nodes more.
    let room_after_a_solve = || {
        solver.solve(&position).unwrap();
        let look = |tables: &mut SolverTables| {
            let megabytes = tables.solved.entries_before_growth().map(|entries| (8 * entries) >> 20);
            tables.earlier_nodes += 1 << 20;
            (tables.earlier_nodes - (1 << 20), megabytes)
        };
        solver.with_tables(&position, look).unwrap()
    };
    assert_eq!([room_after_a_solve(), room_after_a_solve()], [(2000, Some(4)), (4000 + (1 << 20), Some(16))]);
}

proptest! {
    #![proptest_config(config(60))]

    /// So every lane of a vector gives what one word does, in both of the guide's networks.
    #[test]
    fn one_thread_repeats_itself_on_every_tier(model in reference::played((4..=8usize, 5..=12usize))) {
        let run = || {
            let solver = Solver::new().with_table_mb(0).with_node_limit(2000);
            let solution = solve(solver, &model.position());
            (solution.winner(), solution.best_move(), solution.nodes())
        };
        let first = run();
        on_every_tier(|| assert_eq!(run(), first));
    }
}

#[test]
fn a_whole_solve_repeats_itself_on_every_tier() {
    let run = || solve(hasty(), &full_board("6x6")).nodes();
    let nodes = run();
    on_every_tier(|| assert_eq!(run(), nodes));
}

#[test]
fn a_table_larger_than_memory_is_refused() {
    let outcome = Solver::new().with_table_mb(usize::MAX >> 24).solve(&Position::default());
    assert!(matches!(outcome, Err(SolveError::Memory(_))));
}

#[test]
fn the_short_proofs_of_long_narrow_boards_are_found() {
    assert_eq!(
        solve(Solver::new().with_node_limit(300_000), &full_board("4x17")).winner(),
        Some(Side::White)
    );
}
