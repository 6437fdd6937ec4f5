//! `konane play`.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use crate::files::OutputFile;
use crate::play::{Game, PlayerSpec};
use crate::{Board, Rules, Size};

use crate::cli::game::{self, Lineup, PlaySession, Question};
use crate::cli::output::ForceArg;
use crate::cli::players::{self, PLAYERS_HELP};
use crate::cli::position_args::PositionArgs;
use crate::cli::{Failure, output};

const DEFAULT_DELAY_MS: u16 = 500;

#[derive(Debug, clap::Args)]
#[command(after_help = PLAYERS_HELP)]
pub struct Args {
    /// The players of x and o: H for a human, or as below [default: those of the record, or H R]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,
    /// Let computers move without waiting for Space
    #[arg(long)]
    auto: bool,
    /// The pause before each automatic move [default: 500]
    #[arg(long, value_name = "MS")]
    delay: Option<u16>,
    /// The seed of the players that draw lots [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep a record of the game in this file, which --file resumes
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: ForceArg,
    /// Step through the moves of --file or --moves from the start
    #[arg(long, conflicts_with_all = ["players", "save"])]
    replay: bool,
    /// Print a review of the game after it
    #[arg(long)]
    review: bool,
    /// Read moves as lines and print boards, even on a terminal
    #[arg(long)]
    lines: bool,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let specs: Vec<PlayerSpec> = self.players.iter().filter_map(|word| word.parse().ok()).collect();
        let mut record = match PlayerSpec::usual_start(&specs) {
            Some(start) => self.position.game(start.size(), start.rules())?,
            None => self.position.game(Size::new(10, 10)?, Rules::Northwestern)?,
        };
        let (notation, has_screen) = (self.position.notation(record.start()), !self.lines && has_screen());
        let (mut specs, mut computers, mut notice) = (Vec::new(), [None, None], None);
        let game = if self.replay {
            if record.moves().is_empty() {
                return Err(Failure::at("--replay", "there are no moves: give --file or --moves"));
            }
            game::replay(record, 0)
        } else {
            let lineup = Lineup::choose(&self.players, &record)?;
            (specs, notice) = (lineup.specs(), lineup.notice.clone());
            players::admit(&specs, record.position())?;
            // Once before any question is asked, and again below for a file that has appeared since.
            self.claim(&Game::new(record.clone()))?;
            notice.iter().for_each(output::note);
            computers = lineup.seat(&mut record, self.seed)?;
            Game::new(record)
        };
        let mut session = PlaySession::new(game, computers, notation, self.force.overwrite());
        if let Some(file) = self.claim(&session.game)? {
            session.save_in(file)?;
        }
        self.warn_of_idle_options(&specs, has_screen);
        if has_screen {
            let delay = Duration::from_millis(self.delay.unwrap_or(DEFAULT_DELAY_MS).into());
            game::screen::play(&mut session, game::screen::Pace { is_automatic: self.auto, delay }, notice)?;
        } else {
            game::lines::play(&mut session)?;
        }
        match (self.review, has_screen) {
            (true, _) => game::lines::answer(&mut session, Question::Review),
            (false, false) => game::lines::offer_review(&mut session),
            (false, true) => Ok(()),
        }
    }

    fn claim(&self, game: &Game) -> Result<Option<OutputFile>, Failure> {
        let file = self.save.as_ref().map(|path| game.claim_file(path, self.force.overwrite()));
        file.transpose().map_err(Failure::from)
    }

    fn warn_of_idle_options(&self, computers: &[PlayerSpec], has_screen: bool) {
        let (has_humans_only, has_delay) = (computers.is_empty() && !self.replay, self.delay > Some(0));
        let takes_paths = self.save.is_some() || !has_screen && computers.len() < 2 && !self.replay;
        let takes_seed = computers.iter().any(|spec| spec.uses_default("seed"));
        let options = [
            ("--auto", self.auto && has_humans_only, "no computer plays"),
            ("--delay", has_delay && has_humans_only, "no computer plays"),
            ("--delay", has_delay && !has_humans_only && !has_screen, "moves in lines come at once"),
            ("--seed", self.seed.is_some() && !takes_seed, "no player takes it"),
            ("--force", self.force.force && !takes_paths, "there is no --save"),
        ];
        options.iter().filter(|option| option.1).for_each(|(option, _, why)| output::ignored(option, why));
    }
}

fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
}
