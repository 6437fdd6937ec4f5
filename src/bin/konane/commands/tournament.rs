//! `konane tournament`.

use konane::play::{DEFAULT_DEPTH, Tournament};

use crate::players::{Defaults, PlayerSpec};
use crate::position_args::PositionArgs;
use crate::{Failure, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The players, such as D, R:7, M or A:6,eval=moves
    #[arg(value_name = "PLAYER", num_args = 2.., required = true)]
    players: Vec<PlayerSpec>,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let mut tournament = Tournament::new().with_start(self.position.position()?);
        for (seed, spec) in (1..).zip(&self.players) {
            let defaults = Defaults { depth: Some(DEFAULT_DEPTH), seed: Some(seed) };
            tournament = tournament.with_player(spec.build(defaults)?);
        }
        output::line(tournament.run())
    }
}
