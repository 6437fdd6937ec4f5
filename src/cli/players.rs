//! What the commands that take players share.

use crate::files::printable;
use crate::play::{Player, PlayerDefaults, PlayerSpec, Roster};
use crate::{Board, Position, Rules, Size};

use crate::cli::position_args::PositionArgs;
use crate::cli::{Failure, output};

/// The end of the help of the commands that take players.
pub const PLAYERS_HELP: &str = "\
Players are written KIND[:NUMBER][,KEY=VALUE]..., and each takes name=TEXT:
  D              the first move in listing order
  R[:SEED]       a random move
  M[:DEPTH]      minimax; also eval=NAME
  A[:DEPTH]      alpha-beta; also eval=NAME
  E[:DEPTH]      the engine; also movetime=MS, nodes=N, eval=NAME, threads=N, hash=MB, book=PROOF
  E:level=N      the engine at level 1 to 10; below 10, also seed=N. easy, medium and hard are 2, 5 and 8
  perfect        keeps every win that a published proof holds, as White's on 8x8; elsewhere, level 10
  U[:PLAYOUTS]   Monte Carlo tree search; also movetime=MS, seed=N
  ugi:COMMAND    a UGI program; before COMMAND, depth=D, movetime=MS, nodes=N, timeout=MS, option.NAME=VALUE
  agent:COMMAND  a CMPT 355 program, which makes centre the default rules; before COMMAND, timeout=MS
  FILE.py        a class written for Pomona, Northwestern or Swarthmore, or a function choose_move;
                 also FILE.ipynb, FILE.zip or FOLDER/, which in a tournament may hold a whole class
  py:FILE        the same; before FILE, depth=D, class=NAME, args=A;B, stones=XO, python=PATH, memory=MB,
                 seed=N, timeout=MS";

/// The players that `words` name, with patterns expanded.
pub fn parse_all(words: &[String]) -> Result<Vec<PlayerSpec>, Failure> {
    let mut players = Vec::new();
    for word in words {
        let specs =
            PlayerSpec::expand(word).and_then(|texts| texts.iter().map(|text| text.parse()).collect());
        players.append(&mut specs.map_err(|error| Failure::at(format_args!("player {word}"), error))?);
    }
    Ok(players)
}

/// Tells which files of a class were left out.
pub fn tell_notes(roster: &Roster) {
    roster.notes().iter().for_each(|note| output::note(format_args!("note: {}", printable(note))));
}

/// Makes a player, or fails with its name and the cause.
pub fn build(spec: &PlayerSpec, defaults: PlayerDefaults) -> Result<Box<dyn Player>, Failure> {
    spec.build(defaults).map_err(|error| Failure::at(format_args!("player {spec}"), error))
}

/// The position of `options`, under the rules that `players` expect where the options name none.
pub fn start(options: &PositionArgs, players: &[PlayerSpec]) -> Result<Position, Failure> {
    let rules = PlayerSpec::usual_start(players).map_or(Rules::default(), |start| start.rules());
    Ok(options.game(Size::default(), rules)?.position().clone())
}

/// Refuses a player that cannot play on from `start`, and warns of its options that will have no effect.
pub fn admit(players: &[PlayerSpec], start: &Position) -> Result<(), Failure> {
    for spec in players {
        let warnings =
            spec.admit(start, 0).map_err(|error| Failure::at(format_args!("player {spec}"), error))?;
        warnings.iter().for_each(|warning| output::note(format_args!("warning: player {spec}: {warning}")));
    }
    Ok(())
}
