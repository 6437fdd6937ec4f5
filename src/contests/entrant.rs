//! A player as a contest holds it.

use std::fmt;
use std::sync::Mutex;

use super::ContestError;
use crate::players::{Player, PlayerDefaults, PlayerError, Turn, guarded};
use crate::spec::PlayerSpec;
use crate::threads::lock;
use crate::{Board, Position, Watch};

type Maker = dyn Fn() -> Box<dyn Player> + Send + Sync;

/// A player of a [`Contest`](super::Contest), made from a [`Player`], a [`PlayerSpec`] or a function.
///
/// Games run side by side only if every player has copies, which a lone [`Player`] has not.
pub struct Entrant {
    pub(super) spec: Option<PlayerSpec>,
    pub(super) defaults: PlayerDefaults,
    pub(super) fingerprint: String,
    /// What the player says of itself when it is admitted.
    pub(super) name: String,
    pub(super) depth_limit: Option<u32>,
    pub(super) class: Option<String>,
    make: Option<Box<Maker>>,
    idle: Mutex<Vec<Box<dyn Player>>>,
}

impl Entrant {
    /// The player of which `make` gives a copy whenever a game needs one.
    pub fn from_fn<P: Player + 'static>(make: impl Fn() -> P + Send + Sync + 'static) -> Self {
        Self { make: Some(Box::new(move || Box::new(make()))), ..Self::holding(Vec::new()) }
    }

    /// Sets a text that changes whenever the player does, such as a hash of its source. A tournament resumes only
    /// with the same names, depths and fingerprints. A [`PlayerSpec`] needs none.
    #[must_use]
    pub fn with_fingerprint(self, fingerprint: impl Into<String>) -> Self {
        Self { fingerprint: fingerprint.into(), ..self }
    }

    fn holding(idle: Vec<Box<dyn Player>>) -> Self {
        let (spec, defaults, fingerprint, name, depth_limit, class, make) = Default::default();
        Self { spec, defaults, fingerprint, name, depth_limit, class, make, idle: idle.into() }
    }

    pub(super) fn has_copies(&self) -> bool {
        self.spec.is_some() || self.make.is_some()
    }

    /// An idle copy, or else a new one.
    pub(super) fn take(&self) -> Result<Box<dyn Player>, ContestError> {
        let idle = lock(&self.idle).pop();
        match (idle, &self.spec) {
            (Some(player), _) => Ok(player),
            (None, Some(spec)) => {
                spec.build(self.defaults).map_err(|cause| ContestError::Player(spec.to_string(), cause))
            }
            (None, None) => Ok(self.make.as_ref().expect("a lone player has one game at a time")()),
        }
    }

    /// Has `player`, a copy of this one, get ready for a game from `start`.
    #[cfg_attr(
        not(feature = "programs"),
        expect(unused_variables, reason = "only programs take long to start")
    )]
    pub(super) fn try_starting(
        &self,
        player: &mut dyn Player,
        start: &Position,
        watch: &Watch,
    ) -> Result<(), PlayerError> {
        #[cfg(feature = "programs")]
        self.spec
            .iter()
            .try_for_each(|spec| spec.try_agent(self.defaults, &Turn::new(start).with_watch(watch)))?;
        guarded(|| player.start_game(start.side_to_move(), start).map(|()| player.end_game()))
    }

    /// Keeps `player` for another game, unless `most` copies are idle already.
    pub(super) fn give_back(&self, player: Box<dyn Player>, most: usize) {
        let mut idle = lock(&self.idle);
        if idle.len() < most || !self.has_copies() {
            idle.push(player);
        }
    }
}

impl<P: Player + 'static> From<P> for Entrant {
    fn from(player: P) -> Self {
        Self::holding(vec![Box::new(player)])
    }
}

impl From<PlayerSpec> for Entrant {
    fn from(spec: PlayerSpec) -> Self {
        Self { spec: Some(spec), ..Self::holding(Vec::new()) }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("spec", &self.spec).finish_non_exhaustive()
    }
}
