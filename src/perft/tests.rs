//! Every way to count leaves against the array model.

use proptest::prelude::*;

use super::*;
use crate::board::AnyWord;
use crate::board::vector::VectorRules;
use crate::cpu::{Portable, on_every_tier};
use crate::reference::{any_position, config, played, positions};
use crate::{MAX_DEPTH, Rules};

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn counts_are_the_models(model in any_position(), depth in 0..=8u32) {
        let (position, depth) = (model.position(), depth.min(model.affordable_depth(8, 5_000)));
        let expected = Ok(model.perft(depth));
        on_every_tier(|| {
            assert_eq!(perft(&position, depth), expected);
            assert_eq!(perft_played(&position, depth), expected);
        });
    }

    /// Deep enough to fill blocks, and at the widths of all tiers whether this processor has them or not.
    #[test]
    fn batches_count_what_is_played(model in positions((5..=8usize, 5..=8usize))) {
        let (position, depth) = (model.position(), model.affordable_depth(batched::MAX_DEPTH, 300_000).max(2));
        let AnyWord::One(board) = &position.0 else { unreachable!("the board is small") };
        prop_assume!(!position.is_opening());
        let (expected, stones, area) = (perft_played(&position, depth).unwrap(), [board.mover, board.waiter], board.area);
        on_every_tier(|| assert_eq!(perft(&position, depth), Ok(expected)));
        let scratch = &mut batched::scratch();
        assert_eq!(batched::count(VectorRules { cpu: Portable::<4>, area }, stones, depth, scratch), expected);
        assert_eq!(batched::count(VectorRules { cpu: Portable::<8>, area }, stones, depth, scratch), expected);
    }

    #[test]
    #[cfg(feature = "std")]
    fn threads_and_tables_change_no_count(
        model in prop_oneof![any_position(), played(Just((6, 6))), played(Just((9, 9)))],
        (threads, table_mb, symmetry) in (1..=3usize, 0..=1usize, any::<bool>()),
    ) {
        let (position, depth) = (model.position(), model.affordable_depth(9, 500_000));
        let after = |path| perft(&model.after(path).position(), depth - 1).unwrap();
        let expected: Vec<_> = model.moves().iter().map(|path| (model.to_move(path), after(path))).collect();
        on_every_tier(|| {
            let options = Perft::new().with_threads(threads).with_table_mb(table_mb).with_symmetry(symmetry);
            let report = options.run(&position, depth).unwrap();
            assert_eq!(report.divide(), expected);
            assert_eq!(report.leaves(), expected.iter().map(|(_, leaves)| leaves).sum::<u64>());
        });
    }
}

#[test]
fn depths_past_the_game_count_nothing_and_past_the_limit_are_refused() {
    let position = Position::new("20".parse().unwrap(), Rules::Any).unwrap();
    assert_eq!(perft(&Position::default(), 65), Ok(0));
    let refusal = perft(&position, MAX_DEPTH + 1).unwrap_err();
    assert_eq!(refusal.to_string(), "depth 401 is out of range: it must be 0 to 400");
    assert_eq!(perft_played(&position, MAX_DEPTH + 1), Err(refusal));
    assert_eq!(perft(&"xo x".parse().unwrap(), 2), Ok(1));
}

#[test]
#[cfg(feature = "std")]
fn a_crowded_table_under_two_threads_stays_exact() {
    let mut last = (0, 1);
    use core::ops::ControlFlow;

    let options = Perft::new().with_threads(2).with_table_mb(1);
    let report = options
        .run_with(&Position::default(), 11, |done, all| {
            last = (done, all);
            ControlFlow::Continue(())
        })
        .unwrap();
    let stopped = options.run_with(&Position::default(), 11, |_, _| ControlFlow::Break(()));
    assert_eq!(stopped, Err(PerftError::Stopped));
    assert_eq!((report.leaves(), last.0), (552_955_020, last.1));
}

#[test]
#[cfg(feature = "std")]
fn a_count_past_u64_is_an_error() {
    use crate::board::hash::hash_of;

    // No real tree this large is counted in a test's time, so the table is told that two subtrees are.
    let (table, position) = (table::Table::new(1, false).unwrap(), ".o.ox x".parse::<Position>().unwrap());
    let AnyWord::One(mut board) = position.0 else { unreachable!("the board is small") };
    let mut jumps = board.jumps();
    while let Some(jump) = jumps.next(&board) {
        board.make(jump);
        let key = [board.mover, board.waiter];
        table.counts.bucket::<u64>(hash_of(&key, 4))[0].write(&key, 4, 1 << 63);
        board.unmake(jump);
    }
    assert_eq!(Walker::new(&table).count(&mut board, 5), None);
    assert_eq!(add(1 << 63, 1 << 63), Err(PerftError::Overflow));
}
