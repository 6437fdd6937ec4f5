//! Wins and losses that a search must see whatever its evaluator, and the moves that throw the game there.
//!
//! Many sound searches evaluate their last ply without asking whether the game has ended. So a search to depth
//! `d` is held only to the games that end within `d - 1` plies.

use super::trees::{self, choices, is_quick, opponent_moves};
use crate::courses::Course;
use crate::solve::Solver;
use crate::{Board, Move, Position, Rng, Side};

/// What a proof may take. A position that needs more blames nobody.
const SOLVER_NODES: u64 = 5000;
/// The random games whose endings are searched, for each test that is wanted.
const GAMES_A_TEST: usize = 40;
const LAST_CHOICES: usize = 6;
/// The depths that a Northwestern player may have built in.
const FIXED_DEPTHS: [u32; 5] = [1, 2, 3, 4, 5];

/// How a move throws a game that `better` wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Throw {
    /// The game could have been won within `plies`.
    Win { better: Move, plies: u32 },
    /// The game is now lost within `plies`, the move included.
    Loss { better: Move, plies: u32 },
}

/// The fewest plies, up to `most`, in which the side to move can force the end. They are odd.
fn plies_to_win(position: &Position, most: u32) -> Option<(Move, u32)> {
    fn winning_move(position: &Position, plies: u32) -> Option<Move> {
        let is_lost = |next: Position| {
            let is_answered =
                |&reply: &Move| plies > 1 && winning_move(&next.child(reply), plies - 2).is_some();
            next.legal_moves().iter().all(is_answered)
        };
        position.legal_moves().into_iter().find(|&mv| is_lost(position.child(mv)))
    }
    (1..=most).step_by(2).find_map(|plies| Some((winning_move(position, plies)?, plies)))
}

/// The fewest plies, up to `most`, in which `mv` loses by force. They are even.
pub(super) fn plies_to_lose(position: &Position, mv: Move, most: u32) -> Option<u32> {
    plies_to_win(&position.child(mv), most.saturating_sub(1)).map(|(_, plies)| plies + 1)
}

/// Tells a move that throws the game from one that wins more slowly, or loses a game that was lost anyway.
pub(super) struct Judge {
    solver: Solver,
    /// Northwestern's evaluator may rate a loss as high as a win, so its best move at any usual depth is excused.
    is_northwestern: bool,
}

impl Judge {
    pub(super) fn new(course: Option<Course>) -> Self {
        let solver = Solver::new().with_table_mb(1).with_node_limit(SOLVER_NODES);
        Self { solver, is_northwestern: course == Some(Course::Northwestern) }
    }

    fn winner_after(&self, position: &Position, mv: Move) -> Option<Side> {
        let next = position.child(mv);
        next.winner().or_else(|| self.solver.solve(&next).ok()?.winner())
    }

    /// How `mv` throws the game, if a search to `depth` must see that it does.
    pub(super) fn throw(&self, position: &Position, depth: u32, mv: Move) -> Option<Throw> {
        let is_best_at = |depth| trees::best_moves(position, depth, opponent_moves).contains(&mv);
        let throw = self.proved_throw(position, depth, mv);
        throw.filter(|_| !(self.is_northwestern && FIXED_DEPTHS.into_iter().any(is_best_at)))
    }

    fn proved_throw(&self, position: &Position, depth: u32, mv: Move) -> Option<Throw> {
        let (mover, most) = (position.side_to_move(), depth - 1);
        if let Some((better, plies)) = plies_to_win(position, most) {
            let is_thrown = mv != better && self.winner_after(position, mv) == Some(mover.opponent());
            return is_thrown.then_some(Throw::Win { better, plies });
        }
        let plies = plies_to_lose(position, mv, most)?;
        let wins = |&other: &Move| self.winner_after(position, other) == Some(mover);
        let mut safe =
            position.legal_moves().into_iter().filter(|&at| plies_to_lose(position, at, most).is_none());
        Some(Throw::Loss { better: safe.find(wins)?, plies })
    }

    /// Up to `count` endings from `start`, with their depths, in which a wrong move throws a game that ends in `plies`.
    ///
    /// Half are traps for a search that scores the end of the game like any other position, as that goes wrong in
    /// only a few of a hundred others.
    pub(super) fn tests(
        &self,
        start: &Position,
        plies: u32,
        deepest: u32,
        count: usize,
        rng: &mut Rng,
    ) -> Vec<(Position, u32)> {
        let (mut tests, mut traps) = (Vec::<(Position, u32)>::new(), 0);
        for _ in 0..GAMES_A_TEST * count {
            let depth = plies + 1 + rng.below((deepest - plies) as usize) as u32;
            let ends_then = |position: &Position| match plies_to_win(position, depth - 1) {
                Some((_, own)) => own == plies,
                None => {
                    let loses_then = |&mv: &Move| plies_to_lose(position, mv, plies) == Some(plies);
                    plies.is_multiple_of(2) && position.legal_moves().iter().any(loses_then)
                }
            };
            let wants_trap = !self.is_northwestern && tests.len() >= count / 2 && traps < count / 2;
            let evaluate = [move_lead, opponent_moves][traps % 2];
            let is_test = |position: &Position| {
                let tempting = match wants_trap {
                    true => trees::best_moves(position, depth, evaluate),
                    false => position.legal_moves().to_vec(),
                };
                tempting.into_iter().any(|mv| self.throw(position, depth, mv).is_some())
            };
            let is_new = |position: &Position| tests.iter().all(|(other, _)| other != position);
            let mut endings = choices(start, rng).take(LAST_CHOICES);
            if let Some(found) =
                endings.find(|at| is_quick(at, depth) && ends_then(at) && is_test(at) && is_new(at))
            {
                traps += usize::from(wants_trap);
                tests.push((found, depth));
            }
            if tests.len() == count {
                break;
            }
        }
        tests
    }
}

/// The evaluator that most students write.
fn move_lead(position: &Position, player: Side) -> i32 {
    opponent_moves(position, player) - opponent_moves(position, player.opponent())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rules, Size};

    fn is_won(position: &Position) -> bool {
        position.legal_moves().iter().any(|&mv| !is_won(&position.child(mv)))
    }

    #[test]
    fn a_throw_is_a_losing_move_beside_a_winning_one_and_every_test_has_one() {
        let (start, judge) =
            (Position::new(Size::new(6, 6).unwrap(), Rules::Pomona).unwrap(), Judge::new(None));
        for plies in 1..=5 {
            let tests = judge.tests(&start, plies, 6, 6, &mut Rng::new(plies.into()));
            assert_eq!(tests.len(), 6, "{plies}");
            for (position, depth) in tests {
                let moves = position.legal_moves();
                let throws = Vec::from_iter(
                    moves.iter().filter_map(|&mv| Some((mv, judge.throw(&position, depth, mv)?))),
                );
                assert!(!throws.is_empty());
                for (mv, Throw::Win { better, plies } | Throw::Loss { better, plies }) in throws {
                    assert!(plies < depth && is_won(&position.child(mv)) && !is_won(&position.child(better)));
                }
            }
        }
    }
}
