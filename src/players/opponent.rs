//! A player in a game that may jump about.

use std::fmt;

use super::{Forfeit, Player, Turn, guarded};
use crate::{Board, Move, Position};

/// A [`Player`] that can be asked about any position, as a [`Game`](super::Game) with undo needs.
///
/// A player may follow its game move by move. So whenever a position is not one move on from its last answer,
/// its game is ended and a new one started there.
pub struct Opponent {
    player: Box<dyn Player>,
    is_in_game: bool,
    /// The position after its last answer.
    expected: Option<Position>,
}

impl Opponent {
    /// Wraps `player`, which is not in a game.
    pub fn new(player: impl Player + 'static) -> Self {
        Self { player: Box::new(player), is_in_game: false, expected: None }
    }

    /// The player's move, which is legal.
    ///
    /// # Errors
    /// If the player fails, panics, is stopped, or gives no legal move.
    pub fn choose_move(&mut self, turn: &Turn<'_>) -> Result<Move, Forfeit> {
        let mut position = turn.position().clone();
        if self.expected.take().and_then(|before| move_between(&before, &position)).is_none() {
            self.end_game();
            self.is_in_game = true;
            guarded(|| self.player.start_game(position.side_to_move(), &position))?;
        }
        let mv = guarded(|| self.player.choose_move(turn))?.ok_or(Forfeit::NoMove)?;
        position.play(mv).map_err(Forfeit::IllegalMove)?;
        self.expected = Some(position);
        Ok(mv)
    }

    /// The player's [notes](Player::notes) on the game so far.
    pub fn notes(&self) -> Vec<String> {
        self.player.notes()
    }

    fn end_game(&mut self) {
        if std::mem::take(&mut self.is_in_game) {
            // A fault that matters shows again when the next game starts.
            let _ = guarded(|| {
                self.player.end_game();
                Ok(())
            });
        }
    }
}

/// The move that leads from `parent` to `child`, if one does.
pub(crate) fn move_between(parent: &Position, child: &Position) -> Option<Move> {
    parent.children().find(|(_, after)| after == child).map(|(mv, _)| mv)
}

impl Drop for Opponent {
    fn drop(&mut self) {
        self.end_game();
    }
}

impl fmt::Debug for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Opponent").field(&self.player.name()).finish()
    }
}
