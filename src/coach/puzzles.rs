//! Finding puzzles in the endings of games.

use std::collections::HashSet;

use super::analysis::SOLVER_TABLE_MB;
use super::puzzle::{Difficulty, Puzzle};
use crate::eval::Builtin;
use crate::play::{Level, LevelPlayer, Player, Turn};
use crate::solve::Solver;
use crate::{Board, MemoryError, Move, Position, Rng, Watch};

const LEAST_MOVES: usize = 3;
/// They vary the games on small boards.
const RANDOM_PLIES: usize = 4;
/// The solver's limit for one move of a puzzle. A larger proof is beyond a person too.
const MOVE_NODES: u64 = 2000;
/// A small board has few puzzles or none, so the search ends after so many games in a row without a new one.
const MOST_BARREN_GAMES: usize = 2000;

/// An iterator over [`Puzzle`]s, each from another game of the engine against itself at [`Level::MEDIUM`].
///
/// No puzzle comes twice, even as a mirror image. It ends when the board seems to have no more, as only a small one
/// does. A seed gives the same puzzles on every machine.
///
/// ```
/// use konane::coach::{Coach, Puzzles};
/// use konane::{Board, Position};
///
/// let puzzle = Puzzles::new(Position::default(), 7)?.next().expect("8x8 has many");
/// let (mut position, side) = (puzzle.position().clone(), puzzle.position().side_to_move());
/// position.play(puzzle.best_move())?;
/// assert_eq!(Coach::new()?.defend(&position).outlook().winner(), Some(side));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Puzzles {
    start: Position,
    difficulty: Option<Difficulty>,
    watch: Watch,
    rng: Rng,
    player: LevelPlayer,
    solver: Solver,
    given: HashSet<Position>,
}

impl Puzzles {
    /// Puzzles of every difficulty, from games that begin at `start`.
    ///
    /// # Errors
    /// If the engine's table does not fit in memory.
    pub fn new(start: Position, seed: u64) -> Result<Self, MemoryError> {
        Ok(Self {
            start,
            difficulty: None,
            watch: Watch::new(),
            rng: Rng::new(seed),
            player: LevelPlayer::new(Level::MEDIUM, Builtin::STRONGEST.into(), seed)?,
            solver: Solver::new().with_table_mb(SOLVER_TABLE_MB).with_node_limit(MOVE_NODES),
            given: HashSet::new(),
        })
    }

    /// Gives puzzles of this difficulty alone.
    pub fn with_difficulty(self, difficulty: impl Into<Option<Difficulty>>) -> Self {
        Self { difficulty: difficulty.into(), ..self }
    }

    /// Ends once `watch` is stopped.
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The positions of a new game in which there was a move.
    fn play_game(&mut self) -> Vec<Position> {
        let (mut position, mut positions) = (self.start.clone(), Vec::new());
        self.player.reseed(self.rng.next_u64());
        loop {
            let mv = match positions.len() {
                ..RANDOM_PLIES => self.rng.choose(&position.legal_moves()).copied(),
                _ => self.player.choose_move(&Turn::new(&position)).ok().flatten(),
            };
            let Some(mv) = mv else { return positions };
            positions.push(position.clone());
            position.play_unchecked(mv);
        }
    }

    /// Up to two winning moves, or `None` if the solver cannot tell.
    fn winning_moves(&self, position: &Position) -> Option<Vec<Move>> {
        let mut winning = Vec::new();
        for mv in position.legal_moves() {
            if winning.len() < 2
                && self.solver.solve(&position.child(mv)).ok()?.winner()? == position.side_to_move()
            {
                winning.push(mv);
            }
        }
        Some(winning)
    }

    /// The new puzzles of a game, from its end back to where the solver gives up.
    fn puzzles_of(&self, game: &[Position]) -> Vec<Puzzle> {
        let choices = game
            .iter()
            .rev()
            .filter(|position| !position.is_opening() && position.legal_moves().len() >= LEAST_MOVES);
        let solved = choices.map_while(|position| Some((position, self.winning_moves(position)?)));
        solved
            .filter(|(position, winning)| winning.len() == 1 && !self.given.contains(&position.canonical()))
            .map(|(position, winning)| Puzzle::new(position.clone(), winning[0]))
            .filter(|puzzle| self.difficulty.is_none_or(|wanted| puzzle.difficulty() == wanted))
            .collect()
    }
}

impl Iterator for Puzzles {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        for _ in 0..MOST_BARREN_GAMES {
            if self.watch.is_stopped() {
                break;
            }
            let game = self.play_game();
            let puzzles = self.puzzles_of(&game);
            if let Some(puzzle) = self.rng.choose(&puzzles) {
                self.given.insert(puzzle.position().canonical());
                return Some(puzzle.clone());
            }
        }
        None
    }
}
