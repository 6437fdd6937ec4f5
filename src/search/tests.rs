//! The textbook searches against the model's minimax, and against a textbook written out plainly.
//!
//! Each type of evaluator compiles the searches anew, so the built-in ones are tested only with the feature `full`.

use core::ops::ControlFlow;

use proptest::prelude::*;

use super::*;
use crate::cpu::on_every_tier;
use crate::eval::{Builtin, Evaluator, Formula, WIN};
use crate::reference::{Model, Noise, any_noise, any_position, config, other, positions};
use crate::{Board, MAX_DEPTH, Move, Position, Side, Square};

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Listing,
    Quickest,
    /// By hops, and then by the bit that names a jump in `LineBoard`.
    Incremental,
    /// Single hops and then chains, each along the stored rows and then across them, by their last hops.
    Packed,
}

/// Sequential alpha-beta on the public rules, with nothing left out for speed.
struct Plain<E> {
    evaluator: E,
    player: Side,
    order: Order,
    stats: SearchStats,
}

impl<E: Evaluator> Plain<E> {
    fn search(&mut self, position: &Position, depth: u32, mut alpha: i32, beta: i32) -> i32 {
        let mut moves = Vec::new();
        let _ = position.for_each_move(|mv| {
            moves.push(mv);
            ControlFlow::<()>::Continue(())
        });
        if self.order == Order::Incremental {
            moves.sort_by_key(|mv| {
                let row = position.size().rows() - 1 - mv.from().rank().max(mv.to().rank());
                let column = mv.from().file().min(mv.to().file());
                (
                    mv.hops(),
                    if mv.from().rank() == mv.to().rank() { 8 * row + column } else { 8 * column + row + 1 },
                )
            });
        }
        if self.order == Order::Packed && !position.is_opening() {
            let last_hop = |mv: &Move| {
                let size = position.size();
                let stored = |square: Square| match (size.rows() - 1 - square.rank(), square.file()) {
                    (row, column) if size.columns() > 31 => (column, row),
                    place => place,
                };
                let ends = Vec::from_iter(mv.path().map(stored));
                let (start, end) = (ends[ends.len() - 2], ends[ends.len() - 1]);
                (start.0 != end.0, start.min(end), start > end)
            };
            let all = moves.clone();
            moves.sort_by_key(|mv| {
                let (is_across, lower_end, is_backward) = last_hop(mv);
                let is_crossed = all.iter().any(|other| last_hop(other) == (is_across, lower_end, false));
                (mv.hops() > 1, is_backward && is_crossed, is_across, lower_end)
            });
        }
        if self.order == Order::Listing || self.stats.nodes == 0 || position.is_opening() {
            moves.sort();
        } else if depth >= 6 && !moves.is_empty() {
            let deficit = |&index: &usize| {
                let mut child = position.clone();
                child.play(moves[index]).unwrap();
                child.count_moves(child.side_to_move()) as i32
                    - child.count_moves(position.side_to_move()) as i32
            };
            let most_promising = (0..moves.len())
                .filter(|&index| self.order != Order::Incremental || moves[index].hops() == 1)
                .min_by_key(deficit)
                .unwrap();
            moves[..=most_promising].rotate_right(1);
        }
        self.stats.nodes += 1;
        if depth == 0 || moves.is_empty() {
            self.stats.evaluations += 1;
            let score = self.evaluator.evaluate_leaf(position, self.player);
            return if position.side_to_move() == self.player { score } else { -score };
        }
        self.stats.parents += 1;
        let mut best = -i32::MAX;
        for mv in moves {
            let mut child = position.clone();
            child.play_unchecked(mv);
            self.stats.children += 1;
            best = best.max(-self.search(&child, depth - 1, -beta, -alpha));
            alpha = alpha.max(best);
            if alpha >= beta {
                self.stats.cutoffs += 1;
                break;
            }
        }
        best
    }
}

/// The sizes on which formulas have searches of their own, if the stones keep to the checkerboard.
fn packable_positions() -> impl Strategy<Value = Model> {
    positions(prop_oneof![
        2 => (1..=8usize, 1..=8usize),
        3 => (7..=8usize, 7..=8usize),
        2 => (9..=11usize, 2..=11usize),
        1 => (1..=3usize, 9..=42usize),
        1 => (9..=42usize, 1..=3usize),
    ])
}

fn is_checkered(model: &Model) -> bool {
    let colours =
        |side| model.find(side).map(move |(row, column)| (row + column + usize::from(side == 'o')) % 2);
    (0..2).any(|parity| colours('x').chain(colours('o')).all(|colour| colour == parity))
}

fn agrees_in_both_orders(model: &Model, order: Order, evaluator: impl Evaluator) {
    let (position, depth) = (model.position(), model.affordable_depth(9, 100_000));
    // A single ply below the root and the opening is searched as for any evaluator.
    let order = if depth < 3 + removals_below_root(&position) && order == Order::Packed {
        Order::Quickest
    } else {
        order
    };
    for (algorithm, order) in [(Textbook::AlphaBeta, order), (Textbook::ListedAlphaBeta, Order::Listing)] {
        let (player, stats) = (position.side_to_move(), SearchStats::default());
        let mut plain = Plain { evaluator: &evaluator, player, order, stats };
        let score = plain.search(&position, depth, -i32::MAX, i32::MAX);
        on_every_tier(|| {
            let found = algorithm.search(&position, depth, &evaluator).unwrap();
            assert_eq!((found.score(), found.stats()), (score, plain.stats), "{algorithm:?}");
        });
    }
}

/// With fractions, NaN, and values out of range.
fn lopsided() -> impl Evaluator {
    Formula::new(|mine, theirs| {
        900.0 * (mine.stones - 2.5 * theirs.movable_stones) * theirs.moves / (mine.moves - 2.0)
            + theirs.stones
    })
}

fn removals_below_root(position: &Position) -> u32 {
    u32::from(position.is_opening() && position.side_to_move() == Side::Black)
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn alpha_beta_equals_minimax_equals_the_model(model in any_position(), noise in any_noise(), depth in 1..=7u32) {
        let (position, depth) = (model.position(), model.affordable_depth(depth, 1_500));
        let mut leaves = 0;
        let (score, path) = model.minimax(depth, model.turn, &mut |leaf| {
            leaves += 1;
            noise.of_model(leaf, model.turn)
        });
        let expected = (score, path.map(|path| model.to_move(&path)), depth);
        let nodes: u64 = (0..=depth).map(|ply| model.perft(ply)).sum();
        on_every_tier(|| {
            let (full, pruned) =
                (minimax(&position, depth, &noise).unwrap(), alpha_beta(&position, depth, &noise).unwrap());
            assert_eq!((full.score(), full.best_move(), full.depth()), expected);
            assert_eq!((pruned.score(), pruned.best_move(), pruned.depth()), expected);
            assert_eq!(
                (full.stats().nodes(), full.stats().evaluations(), full.stats().cutoffs()),
                (nodes, leaves, 0)
            );
        });
    }

    #[test]
    fn alpha_beta_counts_the_nodes_of_the_sequential_algorithm(model in any_position(), noise in any_noise()) {
        let (position, depth) = (model.position(), model.affordable_depth(9, 1_000_000));
        let mut plain = Plain {
            evaluator: noise,
            player: position.side_to_move(),
            order: Order::Quickest,
            stats: SearchStats::default(),
        };
        let score = plain.search(&position, depth, -i32::MAX, i32::MAX);
        on_every_tier(|| {
            let found = alpha_beta(&position, depth, &noise).unwrap();
            assert_eq!((found.score(), found.stats()), (score, plain.stats));
        });
    }

    #[test]
    fn a_formula_counts_the_nodes_of_the_sequential_algorithm(model in packable_positions()) {
        agrees_in_both_orders(&model, if is_checkered(&model) { Order::Packed } else { Order::Quickest }, lopsided());
    }

    #[test]
    #[cfg(feature = "full")]
    fn so_do_the_built_in_formulas(model in packable_positions(), evaluator in prop::sample::select(&Builtin::ALL[..3])) {
        let order = match is_checkered(&model) {
            true if evaluator == Builtin::MoveDifference && model.position().size().is_small() => Order::Incremental,
            true => Order::Packed,
            false => Order::Quickest,
        };
        agrees_in_both_orders(&model, order, evaluator);
    }

    #[test]
    #[cfg(feature = "full")]
    fn with_the_move_difference_the_models_score_holds(model in packable_positions()) {
        let position = model.position();
        let shallow = model.affordable_depth(5, 300);
        let (models_score, _) = model.minimax(shallow, model.turn, &mut |leaf| {
            let (mine, theirs) = (leaf.moves().len() as i32, leaf.moves_of(other(leaf.turn)).len() as i32);
            (if mine == 0 { -WIN } else { mine - theirs }) * if leaf.turn == model.turn { 1 } else { -1 }
        });
        let nodes: u64 = (0..=shallow).map(|ply| model.perft(ply)).sum();
        on_every_tier(|| {
            let full = minimax(&position, shallow, &Builtin::MoveDifference).unwrap();
            assert_eq!(
                (full.score(), full.stats().nodes(), full.stats().cutoffs()),
                (models_score, nodes, 0)
            );
        });
    }

    #[test]
    fn in_listing_order_the_counts_are_a_plain_programs(model in any_position(), noise in any_noise()) {
        let (position, depth) = (model.position(), model.affordable_depth(7, 5_000));
        let mut plain = Plain {
            evaluator: noise,
            player: position.side_to_move(),
            order: Order::Listing,
            stats: SearchStats::default(),
        };
        let score = plain.search(&position, depth, -i32::MAX, i32::MAX);
        let found = Textbook::ListedAlphaBeta.search(&position, depth, &noise).unwrap();
        assert_eq!((found.score(), found.stats()), (score, plain.stats));
    }

    #[test]
    #[cfg(feature = "std")]
    fn a_trace_holds_the_nodes_and_cutoffs_of_its_search(model in any_position(), noise in any_noise()) {
        fn count(node: &Trace) -> [u64; 3] {
            let own = [1, node.children().is_empty().into(), node.cutoff().is_some().into()];
            node.children().iter().map(count).fold(own, |sum, child| [0, 1, 2].map(|at| sum[at] + child[at]))
        }
        let (position, depth) = (model.position(), model.affordable_depth(7, 1_500));
        for algorithm in [Textbook::Minimax, Textbook::ListedAlphaBeta] {
            let (found, tree) = (
                algorithm.search(&position, depth, &noise).unwrap(),
                algorithm.trace(&position, depth, &noise).unwrap(),
            );
            let stats = found.stats();
            assert_eq!(
                (tree.score(), count(&tree)),
                (found.score(), [stats.nodes(), stats.evaluations(), stats.cutoffs()])
            );
        }
    }

    #[test]
    fn the_best_moves_are_all_that_tie_in_the_model(model in any_position(), noise in any_noise()) {
        let (position, depth) = (model.position(), model.affordable_depth(5, 500));
        let leaf = &mut |leaf: &Model| noise.of_model(leaf, model.turn);
        let paths = model.moves();
        let scores =
            Vec::from_iter(paths.iter().map(|path| model.after(path).minimax(depth - 1, model.turn, leaf).0));
        let ties = paths.iter().zip(&scores).filter(|&(_, score)| Some(score) == scores.iter().max());
        assert_eq!(
            best_moves(&position, depth, &noise).unwrap().to_vec(),
            Vec::from_iter(ties.map(|(path, _)| model.to_move(path)))
        );
    }
}

const NOISE: Noise = Noise { seed: 1, spread: 100 };

#[test]
fn searches_perft_and_playouts_allocate_nothing_on_any_word() {
    let allocations = |work: &dyn Fn()| allocation_counter::measure(work).count_total;
    assert_eq!(allocations(&|| drop(core::hint::black_box(Box::new(1)))), 1, "the allocator must count");
    // Reading `KONANE_CPU` may allocate, once.
    crate::CpuTier::current();
    for size in ["8", "10", "14", "18", "20", "4x40"] {
        let position = Position::new(size.parse().unwrap(), crate::Rules::Standard).unwrap();
        let work = || {
            assert!(crate::perft(&position, 7).unwrap() > crate::perft_played(&position, 6).unwrap());
            core::hint::black_box(crate::playout(&position, &mut crate::Rng::new(1)));
            assert!(minimax(&position, 5, &NOISE).is_ok() && minimax(&position, 5, &lopsided()).is_ok());
            assert!(
                alpha_beta(&position, 8, &NOISE).is_ok() && alpha_beta(&position, 8, &lopsided()).is_ok()
            );
        };
        assert_eq!(allocations(&work), 0, "{size}");
    }
}

#[test]
fn statistics_add_up() {
    let stats = minimax(&Position::default(), 3, &NOISE).unwrap().stats();
    assert_eq!(stats.branching_factor(), (4.0 + 12.0 + 28.0) / (1.0 + 4.0 + 12.0));
    let one = alpha_beta(&Position::default(), 5, &NOISE).unwrap().stats();
    let mut three = one + one;
    three += one;
    assert!(one.cutoffs() > 1);
    assert_eq!(
        [three.nodes(), three.evaluations(), three.cutoffs()],
        [one.nodes(), one.evaluations(), one.cutoffs()].map(|count| 3 * count)
    );
    assert_eq!(
        (three.branching_factor(), SearchStats::default().branching_factor()),
        (one.branching_factor(), 0.0)
    );
}

#[test]
fn cutoffs_in_the_opening_are_counted() {
    let (position, stats) = (Position::default(), SearchStats::default());
    let mut plain = Plain { evaluator: NOISE, player: Side::Black, order: Order::Quickest, stats };
    plain.search(&position, 2, -i32::MAX, i32::MAX);
    assert!(plain.stats.cutoffs > 0);
    assert_eq!(alpha_beta(&position, 2, &NOISE).unwrap().stats(), plain.stats);
}

#[test]
fn a_search_stops_when_it_is_told_to() {
    let (position, mut last_seen, mut refusals) = (Position::default(), 0, 0);
    let stopped = Textbook::AlphaBeta.search_until(&position, 60, &NOISE, &mut |nodes| {
        (last_seen, refusals) = (nodes, refusals + u32::from(nodes > 5_000));
        nodes > 5_000
    });
    assert_eq!((stopped, refusals), (Ok(None), 1));
    assert!(last_seen < 6_000);
    #[cfg(feature = "full")]
    for evaluator in [Builtin::MoveDifference, Builtin::MobilityRatio] {
        assert_eq!(
            Textbook::AlphaBeta.search_until(&position, 60, &evaluator, &mut |nodes| nodes > 5_000),
            Ok(None)
        );
    }

    let all = Textbook::Minimax.search_until(&position, 7, &NOISE, &mut |nodes| {
        last_seen = nodes;
        false
    });
    assert!((1..1_000).contains(&(all.unwrap().unwrap().stats().nodes() - last_seen)));
}

#[test]
fn a_depth_out_of_range_is_refused() {
    for depth in [0, MAX_DEPTH + 1, u32::MAX] {
        let refusal = alpha_beta(&Position::default(), depth, &NOISE).unwrap_err();
        assert_eq!(refusal.to_string(), format!("depth {depth} is out of range: it must be 1 to 400"));
    }
    assert_eq!(minimax(&"xo. x".parse().unwrap(), MAX_DEPTH, &NOISE).unwrap().stats().nodes(), 2);
}

#[test]
#[cfg(feature = "std")]
fn deepening_gives_the_deepest_finished_search_and_the_work_of_all() {
    let (position, algorithm) = (Position::default(), Textbook::AlphaBeta);
    let searches = Vec::from_iter((1..=7).map(|depth| alpha_beta(&position, depth, &NOISE).unwrap()));
    assert_eq!(algorithm.deepen(&position, &Limits::new().with_depth(7), &NOISE), searches[6]);

    let work = searches.iter().fold(SearchStats::default(), |work, found| work + found.stats());
    let found = algorithm.deepen(&position, &Limits::new().with_nodes(work.nodes() + 10), &NOISE);
    assert_eq!(found, SearchResult { stats: work, ..searches[6] });
    assert_eq!(algorithm.deepen(&position, &Limits::new().with_nodes(0), &NOISE), searches[0]);
    let watch = crate::Watch::default();
    watch.stop();
    assert_eq!(
        algorithm.deepen(&position, &Limits::new().with_depth(60).with_watch(watch), &NOISE),
        searches[0]
    );
}
