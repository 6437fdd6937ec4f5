//! What matches and tournaments share: their options, admitting players, and playing games side by side.

use std::iter;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::{ContestError, ContestEvent, ContestGame, Entrant, Openings, Standing};
use crate::files::Overwrite;
use crate::notation::Record;
use crate::players::{Clock, Effort, PlayerDefaults, PlayerError, Referee};
use crate::random::mix;
use crate::spec::PlayerSpec;
use crate::threads::lock;
use crate::threads::work_together;
use crate::{Board, MAX_THREADS, Watch, all_cores};

/// Up to so many players keep their programs running and their tables in memory between games.
pub(super) const MOST_RESIDENT: usize = 8;

/// A [`Match`](super::Match) or a [`Tournament`](super::Tournament). These are the options of both.
#[derive(Debug)]
#[must_use]
pub struct Contest<F> {
    pub(super) format: F,
    pub(super) entrants: Vec<Entrant>,
    pub(super) openings: Openings,
    pub(super) referee: Referee,
    pub(super) threads: Option<usize>,
    pub(super) folder: Option<PathBuf>,
    pub(super) overwrite: Overwrite,
    pub(super) watch: Watch<ContestEvent>,
    pub(super) defaults: PlayerDefaults,
}

/// A game that is still to be played.
pub(super) struct Fixture {
    pub(super) number: usize,
    /// With the contest's seed, this alone decides the players' lots, so games can be played in any order.
    pub(super) lot: usize,
    pub(super) players: [usize; 2],
    pub(super) opening: Record,
}

impl<F> Contest<F> {
    pub(super) fn of(format: F, entrants: Vec<Entrant>, openings: Openings, referee: Referee) -> Self {
        let (threads, folder, overwrite, watch, defaults) = Default::default();
        Self { format, entrants, openings, referee, threads, folder, overwrite, watch, defaults }
    }

    /// Sets the start, the random moves and the seed.
    pub fn with_openings(self, openings: Openings) -> Self {
        Self { openings, ..self }
    }

    /// Starts each game with `clock`, or with none.
    pub fn with_clock(mut self, clock: impl Into<Option<Clock>>) -> Self {
        self.referee.clock = clock.into();
        self
    }

    /// Gives the limits and the timeout of `defaults` to each [`PlayerSpec`] that has none of its own.
    pub fn with_defaults(self, defaults: PlayerDefaults) -> Self {
        Self { defaults, ..self }
    }

    /// Plays up to this many games at once, and by default as many as the cores have room for. One starts no
    /// thread. Players that do not go by the time get the same results with any number.
    pub fn with_threads(self, threads: impl Into<Option<usize>>) -> Self {
        Self { threads: threads.into().map(|threads| threads.clamp(1, MAX_THREADS)), ..self }
    }

    /// Saves each game's record in `folder`, from which a tournament also resumes, even after a kill.
    pub fn with_folder(self, folder: impl Into<Option<PathBuf>>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Says what to do about other work in the files to be written.
    pub fn with_overwrite(self, overwrite: Overwrite) -> Self {
        Self { overwrite, ..self }
    }

    /// Lets `watch` hear the warnings and the games. A stop abandons the games under way, and a player that
    /// is [stopped](crate::play::PlayerError::Stopped) from elsewhere, as by Ctrl-C, stops the watch.
    pub fn with_watch(self, watch: Watch<ContestEvent>) -> Self {
        Self { watch, ..self }
    }

    pub(super) fn specs(&self) -> impl Iterator<Item = &PlayerSpec> {
        self.entrants.iter().filter_map(|entrant| entrant.spec.as_ref())
    }

    pub(super) fn warn(&self, text: String) {
        self.watch.report(&ContestEvent::Warning(text));
    }

    fn warn_unused(&self, option: &'static str, why: impl Into<String>) {
        self.watch.report(&ContestEvent::UnusedOption { option, why: why.into() });
    }

    /// How many games can have cores to themselves.
    pub(super) fn room(&self) -> usize {
        (all_cores() / self.specs().map(PlayerSpec::threads).max().unwrap_or(1)).max(1)
    }

    /// Checks that every player can play, and warns of the options that have no effect. `usual` limits the
    /// players that nothing else does. Only those that `must_start` are tried, and the others forfeit instead.
    pub(super) fn admit(
        &mut self,
        usual: Effort,
        must_start: fn(&PlayerSpec) -> bool,
    ) -> Result<Vec<Standing>, ContestError> {
        let (effort, has_clock) = (self.defaults.effort.or(usual), self.referee.clock.is_some());
        for (index, entrant) in (0..).zip(&mut self.entrants) {
            let seed = Some(self.openings.seed.wrapping_add(index << 32));
            entrant.defaults = PlayerDefaults { effort, has_clock, seed, ..self.defaults };
        }
        let Openings { start, plies, seed } = &self.openings;
        for spec in self.specs() {
            let warnings = spec.load(&self.watch.unobserved()).and_then(|_| spec.admit(start, *plies));
            let warnings = warnings.map_err(|cause| ContestError::Player(spec.to_string(), cause))?;
            warnings.iter().for_each(|warning| self.warn(format!("player {spec}: {warning}")));
        }
        if start.winner().is_some() {
            return Err(ContestError::NoGame(format!("{} has no move", start.side_to_move())));
        }
        let (opening, count) =
            (self.openings.iter().next().expect("there is always one"), self.entrants.len());
        for entrant in self.entrants.iter_mut().take_while(|_| !self.watch.is_stopped()) {
            let mut player = entrant.take()?;
            (entrant.name, entrant.depth_limit) = (player.name().to_owned(), player.depth_limit());
            if entrant.spec.as_ref().is_some_and(must_start) {
                match entrant.try_starting(&mut player, opening.position(), &self.watch.unobserved()) {
                    Err(PlayerError::Failed(cause)) => {
                        return Err(ContestError::NeverStarted(entrant.name.clone(), cause));
                    }
                    Err(PlayerError::Stopped) => self.watch.stop(),
                    Ok(()) => {}
                }
            }
            entrant.give_back(player, usize::from(count <= MOST_RESIDENT));
        }
        if self.watch.is_stopped() {
            return Err(ContestError::NoGame("it was stopped".to_owned()));
        }
        for (key, _) in self.defaults.settings().filter(|&(key, _)| key != "seed") {
            if !self.specs().any(|spec| spec.uses_default(key)) {
                self.warn_unused(key, "each player has its own limit, or takes none of this kind");
            }
        }
        let may_draw_lots = |entrant: &Entrant| entrant.spec.as_ref().is_none_or(PlayerSpec::takes_seed);
        if *seed != Openings::DEFAULT_SEED && *plies == 0 && !self.entrants.iter().any(may_draw_lots) {
            self.warn_unused("seed", "no player draws lots, and the openings have no random moves");
        }
        if self.openings.iter().take(10).all(|opening| opening.moves().len() < *plies as usize) {
            self.warn(format!("games end before {plies} opening plies, so openings are shorter"));
        }
        if !self.entrants.iter().all(Entrant::has_copies) && self.threads.replace(1) > Some(1) {
            self.warn_unused("threads", "a player has no copies, so games run one at a time");
        }
        Ok(self.entrants.iter().map(|entrant| Standing::new(entrant, count)).collect())
    }

    /// Plays `batches` of games, each between the same two players, until `finished` fails or says that no more
    /// are needed.
    pub(super) fn play(
        &self,
        threads: usize,
        batches: impl Iterator<Item = Vec<Fixture>> + Send,
        finished: impl FnMut(ContestGame) -> Result<AfterGame, ContestError> + Send,
    ) -> Result<(), ContestError>
    where
        F: Sync,
    {
        let (batches, state) = (Mutex::new(batches), Mutex::new((finished, Ok(AfterGame::GoOn))));
        let (count, referee) =
            (self.entrants.len(), self.referee.clone().with_watch(self.watch.unobserved()));
        let resident = if count <= MOST_RESIDENT { (2 * threads).div_ceil(count) } else { 0 };
        let deliver = |game: Result<ContestGame, ContestError>| {
            let (finished, outcome) = &mut *lock(&state);
            if game.as_ref().is_ok_and(|game| game.report.was_stopped()) {
                self.watch.stop();
            }
            // Nothing counts after a stop, as the signal behind it may have ended the players too.
            if self.watch.is_stopped() || !matches!(outcome, Ok(AfterGame::GoOn)) {
                return false;
            }
            *outcome = game.and_then(finished);
            matches!(outcome, Ok(AfterGame::GoOn))
        };
        let play_batch = |batch: Vec<Fixture>| {
            let indices = batch[0].players;
            let entrants = indices.map(|player| &self.entrants[player]);
            let mut players = [entrants[0].take()?, entrants[1].take()?];
            let goes_on = batch.into_iter().all(|Fixture { number, lot, players: seats, opening }| {
                let [first, second] = &mut players;
                let (black, white) = if seats == indices { (first, second) } else { (second, first) };
                let seed = mix(self.openings.seed).wrapping_add(2 * lot as u64);
                black.reseed(seed);
                white.reseed(seed.wrapping_add(1));
                let report = referee.play_on(opening, [black, white]);
                deliver(Ok(ContestGame { number, players: seats, report }))
            });
            iter::zip(entrants, players).for_each(|(entrant, player)| entrant.give_back(player, resident));
            Ok(goes_on)
        };
        let work = || {
            let next = || lock(&batches).next();
            iter::from_fn(next).all(|batch| play_batch(batch).unwrap_or_else(|error| deliver(Err(error))));
        };
        work_together(threads, work, work);
        state.into_inner().unwrap_or_else(PoisonError::into_inner).1.map(drop)
    }
}

/// What follows a game.
pub(super) enum AfterGame {
    GoOn,
    End,
}
