//! The positions that a player is asked about.

use super::forced::{Judge, plies_to_lose};
use super::pruning::{self, FullTree};
use super::trees::{self, choices, is_quick, opponent_moves};
use crate::courses::Course;
use crate::players::DEFAULT_DEPTH;
use crate::{Board, Move, Position, Rng, Rules, Side, Size};

/// The depth that shows a win in one move, which is all that is asked of a player that takes no depth.
pub(super) const LEAST_DEPTH: u32 = 2;
const TESTS_FOR_EACH_JUMP: usize = 3;
/// Far more than it takes where a board has room for the tests of a jump.
const JUMP_TEST_TRIES: usize = 100_000;
/// The depth at which a player meets its own dead end before the horizon.
const DEAD_END_DEPTH: u32 = 3;
/// How many tests of each kind have such a dead end.
const DEAD_END_TESTS: usize = 4;
/// The random games whose endings are searched for those tests.
const DEAD_END_GAMES: usize = 1000;
/// The longest forced ending that is looked for.
const MOST_FORCED_PLIES: u32 = 5;
/// The fewest tests of the endings of each length.
const LEAST_FORCED_TESTS: usize = 24;
/// One in so many positions from random games is followed up by the next of its game.
const FOLLOW_UPS: usize = 4;

/// All that the cases depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CasePlan {
    pub(super) positions: u32,
    pub(super) depth: u32,
    pub(super) size: Option<Size>,
    pub(super) seed: u64,
    pub(super) course: Option<Course>,
    /// Whether the player is told the depth.
    pub(super) has_depth: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Case {
    pub(super) position: Position,
    pub(super) depth: u32,
    pub(super) purpose: Purpose,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    General,
    /// This jump wins at once, and all else loses at once.
    Jump(Move),
    Pruning(FullTree),
}

impl CasePlan {
    /// The openings and the tests of pruning, and then the rest in a random order, so that any part is a fair sample.
    pub(super) fn cases(&self) -> Vec<Case> {
        let (starts, rng) = (self.starts(), &mut Rng::new(self.seed));
        let Some(largest) = starts.last() else { return Vec::new() };
        let replies = largest.legal_moves().into_iter().map(|mv| largest.child(mv));
        let openings = [largest.clone()].into_iter().chain(replies).filter(|at| at.winner().is_none());
        let mut cases: Vec<_> = openings.map(|position| Case::new(position, 1)).collect();
        let small = starts.iter().find(|start| start.size().area() >= 36).unwrap_or(largest);
        cases.extend(FullTree::draw(small, rng).into_iter().map(|(position, tree)| Case {
            purpose: Purpose::Pruning(tree),
            ..Case::new(position, pruning::DEPTH)
        }));
        let first = cases.len();

        // The deepest searches come first, as they have the most to get wrong.
        let kinds =
            (1..=self.depth).rev().cycle().flat_map(|depth| starts.iter().map(move |start| (start, depth)));
        for (index, (start, depth)) in kinds.take(self.positions as usize).enumerate() {
            let Some(case) = played(start, depth, rng) else { continue };
            // In a game, what a player has cached for one side meets it again on the other.
            let next = rng.choose(&case.position.legal_moves()).map(|&mv| case.position.child(mv));
            let is_followed = case.depth > 1 && index / starts.len() % FOLLOW_UPS < 2;
            let next = next.filter(|next| is_followed && next.legal_moves().len() > 1);
            cases.extend(next.map(|next| Case::new(next, case.depth - 1)).into_iter().chain([case]));
        }
        for (step, hops) in
            [(-1, 0), (1, 0), (0, 1), (0, -1)].into_iter().flat_map(|at| [(at, 1), (at, 2), (at, 3)])
        {
            let tests = (0..JUMP_TEST_TRIES).filter_map(|_| jump_test(largest, step, hops, rng));
            cases.extend(tests.take(TESTS_FOR_EACH_JUMP));
        }
        cases.extend(self.dead_ends(&starts, is_lost, rng));
        cases.extend(match self.is_exact() {
            true => self.dead_ends(&starts, is_best_to_lose, rng),
            false => self.forced_endings(&starts, rng),
        });
        // A player that is told no depth may go as deep everywhere.
        let rest = cases.split_off(first).into_iter();
        cases.extend(rest.filter(|case| self.has_depth || is_quick(&case.position, DEFAULT_DEPTH)));
        for index in first..cases.len() {
            cases.swap(index, first + rng.below(index - first + 1));
        }
        cases
    }

    /// Whether the course's evaluator and the depth fix the best moves.
    pub(super) fn is_exact(&self) -> bool {
        self.has_depth && self.course == Some(Course::Northwestern)
    }

    fn starts(&self) -> Vec<Position> {
        let sides: &[usize] = match self.course {
            None | Some(Course::Pomona) => &[8],
            Some(Course::Swarthmore) => &[4, 6, 8],
            Some(Course::Northwestern) => &[4, 6, 8, 10],
        };
        let sizes = sides.iter().filter_map(|&side| Size::new(side, side).ok());
        let sizes = self.size.map_or_else(|| sizes.collect(), |size| vec![size]);
        let rules = self.course.map_or(Rules::Standard, Course::rules);
        sizes.into_iter().filter_map(|size| Position::new(size, rules).ok()).collect()
    }

    fn dead_ends(&self, starts: &[Position], is_test: fn(&Case) -> bool, rng: &mut Rng) -> Vec<Case> {
        const LAST_CHOICES: usize = 4;
        let depth = self.depth.min(DEAD_END_DEPTH);
        let tests = starts.iter().cycle().take(DEAD_END_GAMES).filter_map(|start| {
            let mut endings =
                choices(start, rng).take(LAST_CHOICES).map(|position| Case::new(position, depth));
            endings.find(|case| is_quick(&case.position, depth) && is_test(case))
        });
        tests.take(DEAD_END_TESTS).collect()
    }

    fn forced_endings(&self, starts: &[Position], rng: &mut Rng) -> Vec<Case> {
        // Of a course's boards, 4x4 has too few endings, and 10x10 too few that are quick.
        let starts = if starts.len() > 1 { &starts[1..3] } else { starts };
        let count = (self.positions as usize).clamp(LEAST_FORCED_TESTS, 1000) / starts.len();
        let (mut cases, deepest) = (Vec::new(), if self.has_depth { self.depth } else { LEAST_DEPTH });
        for (start, judge) in starts.iter().map(|start| (start, Judge::new(self.course))) {
            for plies in 1..deepest.min(MOST_FORCED_PLIES + 1) {
                let tests = judge.tests(start, plies, deepest.min(plies + 3), count, rng);
                cases.extend(tests.into_iter().map(|(position, depth)| Case::new(position, depth)));
            }
        }
        cases
    }
}

impl Case {
    fn new(position: Position, depth: u32) -> Self {
        Self { position, depth, purpose: Purpose::General }
    }

    /// What orders cases from the easiest to read.
    pub(super) fn bulk(&self) -> impl Ord + use<> {
        (self.position.size().area(), self.position.count_stones(), self.depth)
    }

    /// The cases that are a step smaller: a ply less deep, or with a stone less. Both sides keep a stone, which an
    /// evaluator may divide by.
    pub(super) fn smaller(&self) -> Vec<Self> {
        let (position, all) = (&self.position, Vec::from_iter(self.position.placed_stones()));
        let without = |index: usize| {
            let rest = all.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, &stone)| stone);
            Position::compose(position.size(), rest, position.side_to_move(), position.rules()).ok()
        };
        let is_sound = |smaller: &Position| {
            smaller.winner().is_none() && Side::BOTH.iter().all(|&side| !smaller.stones(side).is_empty())
        };
        let positions =
            (0..all.len()).filter(|_| !position.is_opening()).filter_map(without).filter(is_sound);
        let shallower = (self.depth > 1).then(|| Self::new(position.clone(), self.depth - 1));
        let cases = shallower.into_iter().chain(positions.map(|position| Self::new(position, self.depth)));
        cases.filter(|case| is_quick(&case.position, case.depth)).collect()
    }

    /// The score of `mv` at this depth under Northwestern's evaluator.
    pub(super) fn score(&self, mv: Move) -> i32 {
        trees::score(&self.position, mv, self.depth, opponent_moves)
    }

    fn loses_at_once(&self, mv: Move) -> bool {
        plies_to_lose(&self.position, mv, 2).is_some()
    }
}

/// A position from a random game that is quick at `depth`, or as near to that as can be.
fn played(start: &Position, depth: u32, rng: &mut Rng) -> Option<Case> {
    let choices = Vec::from_iter(choices(start, rng));
    (1..=depth).rev().find_map(|depth| {
        let mut draws = choices.iter().filter_map(|_| rng.choose(&choices));
        draws.find(|position| is_quick(position, depth)).map(|position| Case::new(position.clone(), depth))
    })
}

/// Whether every move loses at once. A search that takes only a move that beats a loss then returns none.
fn is_lost(case: &Case) -> bool {
    case.position.legal_moves().iter().all(|&mv| case.loses_at_once(mv))
}

/// Whether every best move loses at once, and another does not. Northwestern's evaluator scores a dead end like any
/// other position, so a search that scores it as a loss goes wrong there.
fn is_best_to_lose(case: &Case) -> bool {
    let best = || trees::best_moves(&case.position, case.depth, opponent_moves);
    !is_lost(case) && best().into_iter().all(|mv| case.loses_at_once(mv))
}

/// Tries to compose a few stones of `start` so that only `hops` hops along `step` will do, by any evaluator.
fn jump_test(start: &Position, step: (isize, isize), hops: usize, rng: &mut Rng) -> Option<Case> {
    const BYSTANDERS: usize = 5;
    let size = start.size();
    let (row, column) = (rng.below(size.rows()), rng.below(size.columns()));
    let along = |distance: usize| {
        let shift = |at: usize, by: isize| at.checked_add_signed(by * distance as isize);
        size.square_at(shift(row, step.0)?, shift(column, step.1)?)
    };
    let jump = Move::jump(along(0)?, along(2 * hops)?)?;
    let bystanders =
        (0..BYSTANDERS).filter_map(|_| size.square_at(rng.below(size.rows()), rng.below(size.columns())));
    let squares = jump.captures().chain([jump.from()]).chain(bystanders);
    let stones = squares.filter_map(|square| Some((square, start.stone_at(square)?)));
    let side = start.stone_at(jump.from())?;
    let position = Position::compose(size, stones, side, start.rules())
        .ok()
        .filter(|position| position.is_legal(jump))?;

    let case = Case { position, depth: LEAST_DEPTH, purpose: Purpose::Jump(jump) };
    let (won, moves) = (case.position.child(jump), case.position.legal_moves());
    let loses = |mv: Move| case.loses_at_once(mv) && case.score(mv) < case.score(jump);
    let is_test = won.winner().is_some()
        && moves.len() > 1
        && Side::BOTH.iter().all(|&side| won.stones(side).len() > 1)
        && moves.iter().all(|&mv| mv == jump || loses(mv));
    is_test.then_some(case)
}
