//! A stand-in for the opponent: a conventional search on mobility, pruned so that it reaches the same depth
//! in a fraction of the time.
//!
//! It only guesses at moves. So its table keeps partial keys, and no score of its own counts as a proof.

use crate::board::{Bitboard, JumpId};
use crate::cpu::{Cpu, with_cpu};
use crate::eval::WIN;
use crate::search::engine::node::Window;
use crate::search::engine::order::{Child, MovePicker};
use crate::search::engine::table::hash;
use crate::{Mobility, Move};

const TABLE_BITS: u32 = 16;
/// No line has more plies than there are squares, and no position more jumps than four onto each.
const MOST_CHILDREN: usize = 64 * 4 * 64;
/// A search starts in a window this far on each side of its guess.
const ASPIRATION_MARGIN: i32 = 40;
/// The limits are looked at every so many nodes.
const POLL_NODES: u64 = 256;
/// Evaluations lie strictly between this and its negation.
const SCALE: i32 = 1000;

/// The score for the side to move, with the weights of the baseline in `docs/benchmarks.md`.
#[inline(always)]
fn evaluate(Mobility { movable, moves, .. }: Mobility) -> i32 {
    let (mine, theirs) = ((2 * movable[0] + moves[0]) as i32, (2 * movable[1] + moves[1]) as i32);
    if mine == 0 { -WIN } else { SCALE * (mine - theirs) / (mine + theirs + 6) }
}

/// A move whose evaluation is this far below alpha is not searched.
#[inline(always)]
fn hopeless_deficit(depth: i32) -> i32 {
    60 + 30 * depth
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u16,
    depth: u8,
    is_lower_bound: bool,
    score: i16,
    best: JumpId,
}

pub(in crate::search::engine) struct Rival {
    table: Vec<Entry>,
    children: Vec<Child>,
    /// Tests turn this off, to compare with plain negamax.
    pub(super) prunes: bool,
}

impl Rival {
    /// Takes all the memory that a search will need.
    pub(in crate::search::engine) fn new() -> Self {
        let table = vec![Entry::default(); 1 << TABLE_BITS];
        Self { table, children: Vec::with_capacity(MOST_CHILDREN), prunes: true }
    }

    pub(in crate::search::engine) fn clear(&mut self) {
        self.table.fill(Entry::default());
    }

    /// The best jump at `depth`, which is two or more, and its score, for which `guess` is the caller's.
    /// `stop` is told of the nodes since its last call. There is no answer if it says so, or if the game is over.
    pub(super) fn choose(
        &mut self,
        board: &Bitboard<u64>,
        depth: i32,
        guess: i32,
        stop: &mut dyn FnMut(u64) -> bool,
    ) -> Option<(Move, i32)> {
        let mut search =
            Search { rival: self, killers: Default::default(), nodes: 0, stop, is_stopped: false };
        let mut best_within =
            |window| with_cpu!(cpu => search.node(&mut board.past_opening().on(cpu), depth, window));
        let narrow = Window { alpha: guess - ASPIRATION_MARGIN, beta: guess + ASPIRATION_MARGIN };
        let mut best = best_within(narrow);
        if best.estimate() <= narrow.alpha || best.estimate() >= narrow.beta {
            best = best_within(Window { alpha: -WIN, beta: WIN });
        }
        search.poll();
        (!search.is_stopped && board.jumps().remove(best.id()))
            .then(|| (board.move_of(board.jump_named(best.id())), best.estimate()))
    }
}

struct Search<'a> {
    rival: &'a mut Rival,
    /// For each side, its best move at the latest node of the last ply.
    killers: [JumpId; 2],
    /// Since the last poll.
    nodes: u64,
    stop: &'a mut dyn FnMut(u64) -> bool,
    is_stopped: bool,
}

impl Search<'_> {
    #[cold]
    fn poll(&mut self) {
        self.is_stopped |= (self.stop)(core::mem::take(&mut self.nodes));
    }

    /// A move with the evaluation after it, for the side that makes it.
    #[inline(always)]
    fn try_move<C: Cpu>(&mut self, board: &mut Bitboard<u64, C>, id: JumpId) -> Child {
        let jump = board.jump_named(id);
        board.make(jump);
        let evaluation = -evaluate(board.jump_mobility());
        board.unmake(jump);
        self.nodes += 1;
        Child::new(evaluation, id)
    }

    #[inline(always)]
    fn last_ply<C: Cpu>(&mut self, board: &mut Bitboard<u64, C>, beta: i32) -> i32 {
        let (mut jumps, killer) = (board.jumps(), self.killers[board.side as usize]);
        let (mut next, mut best) =
            (if jumps.remove(killer) { Some(killer) } else { jumps.next_id() }, Child::new(-WIN, killer));
        while let Some(id) = next {
            best = best.max(self.try_move(board, id));
            next = if best.estimate() < beta { jumps.next_id() } else { None };
        }
        self.killers[board.side as usize] = best.id();
        best.estimate()
    }

    /// The score of a move, with `depth` plies after it.
    #[inline(always)]
    fn search_move<C: Cpu>(
        &mut self,
        board: &mut Bitboard<u64, C>,
        id: JumpId,
        depth: i32,
        window: Window,
    ) -> i32 {
        let jump = board.jump_named(id);
        board.make(jump);
        let score = match depth {
            1 => self.last_ply(board, -window.alpha),
            _ => self.node(board, depth, window.flipped()).estimate(),
        };
        board.unmake(jump);
        -score
    }

    /// The best move and its fail-soft score. The table's move goes first, and keeps its place in a tie.
    #[inline(always)]
    fn node<C: Cpu>(&mut self, board: &mut Bitboard<u64, C>, depth: i32, window: Window) -> Child {
        board.cpu.run(
            #[inline(always)]
            move || {
                if self.nodes >= POLL_NODES {
                    self.poll();
                }
                let (hash, mut jumps) = (hash(board), board.jumps());
                let (slot, key) = ((hash >> (64 - TABLE_BITS)) as usize, (hash >> 32) as u16);
                let entry = self.rival.table[slot];
                let known = (entry.key == key && jumps.remove(entry.best)).then_some(entry.best);
                let bound = i32::from(entry.score);
                let settles = if entry.is_lower_bound { bound >= window.beta } else { bound <= window.alpha };
                if self.is_stopped || (known.is_some() && i32::from(entry.depth) == depth && settles) {
                    return Child::new(bound, entry.best);
                }

                let mut best = Child::new(-WIN - 1, JumpId::default());
                if let Some(id) = known {
                    self.nodes += 1;
                    best = Child::new(self.search_move(board, id, depth - 1, window), id);
                }
                if best.estimate() < window.beta {
                    let picker = MovePicker::new(&self.rival.children);
                    while let Some(id) = jumps.next_id() {
                        let child = self.try_move(board, id);
                        self.rival.children.push(child);
                    }
                    best = self.search_children(board, picker, depth, window, best);
                }

                let (score, is_lower_bound) = (best.estimate().max(-WIN), best.estimate() > window.alpha);
                let best = known.filter(|_| !is_lower_bound).unwrap_or(best.id());
                if !self.is_stopped {
                    self.rival.table[slot] =
                        Entry { key, depth: depth as u8, is_lower_bound, score: score as i16, best };
                }
                Child::new(score, best)
            },
        )
    }

    /// Improves on `best` with the picker's moves, as long as they have a hope of it.
    #[inline(always)]
    fn search_children<C: Cpu>(
        &mut self,
        board: &mut Bitboard<u64, C>,
        mut picker: MovePicker,
        depth: i32,
        mut window: Window,
        mut best: Child,
    ) -> Child {
        let margin = hopeless_deficit(depth);
        while best.estimate() < window.beta
            && let Some((child, _)) = picker.pick(&mut self.rival.children)
        {
            window.alpha = window.alpha.max(best.estimate());
            let is_hopeless =
                self.rival.prunes && window.alpha < SCALE && child.estimate() + margin <= window.alpha;
            let mut score = child.estimate() + margin * 3 / 4;
            if !is_hopeless {
                let mut probe = if best.estimate() < -WIN { window } else { window.scout() };
                loop {
                    score = self.search_move(board, child.id(), depth - 1, probe);
                    if score < probe.beta || score >= window.beta {
                        break;
                    }
                    probe = window;
                }
            }
            if score > best.estimate() {
                best = Child::new(score, child.id());
            }
            if is_hopeless {
                break;
            }
        }
        picker.finish(&mut self.rival.children);
        best
    }
}
