//! One thread's work on canonical forms: it simplifies them, and remembers its sums and comparisons.

use std::hash::Hash;
use std::ops::Deref;
use std::sync::Arc;

use super::hash::WordMap;
use super::number::{Number, Stop};
use super::store::{Id, Options, Store};
use super::verdicts::Verdicts;
use super::{LEFT, RIGHT, ValueError};

/// The limits on what a user's text may cost: a second or two, and more only in proportion to its length.
const LIMITED_MB: usize = 256;
const LIMITED_STEPS: u64 = 1 << 27;
const STEPS_FOR_AN_ITEM: u64 = 256;

/// A [`Store`], and what one thread has learned about its games.
pub(super) struct Arena {
    store: Arc<Store>,
    pub(super) sums: WordMap<u64, Id>,
    pub(super) verdicts: Verdicts,
    /// How many more comparisons may be made. Once none, verdicts are meaningless, and no form comes of them.
    steps_left: u64,
    /// The bytes of this thread's own tables, which go back to the store's memory with the arena.
    taken: usize,
}

/// A game that is no number and is not yet canonical.
pub(super) struct Draft {
    pub(super) stops: [Stop; 2],
    pub(super) options: Options,
    /// Names it in remembered comparisons.
    pub(super) serial: u32,
}

impl Deref for Arena {
    type Target = Store;

    #[inline]
    fn deref(&self) -> &Store {
        &self.store
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        self.memory.give_back(self.taken + self.verdicts.taken());
    }
}

impl Arena {
    /// An arena with a store of its own, which fails rather than take more than `limit_mb` MiB.
    pub(super) fn new(limit_mb: usize) -> Self {
        Self::sharing(Arc::new(Store::new(limit_mb, 1)))
    }

    /// An arena for the work on a user's text, or on a value of so many `items`.
    pub(super) fn limited(items: usize) -> Self {
        let mut arena = Self::new(LIMITED_MB);
        arena.steps_left = LIMITED_STEPS + STEPS_FOR_AN_ITEM * items as u64;
        arena
    }

    pub(super) fn sharing(store: Arc<Store>) -> Self {
        Self { store, sums: WordMap::default(), verdicts: Verdicts::new(), steps_left: u64::MAX, taken: 0 }
    }

    /// Counts `steps` against the limit, and tells whether any are left.
    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps as u64);
        self.steps_left > 0
    }

    pub(super) fn check_steps(&self) -> Result<(), ValueError> {
        if self.steps_left > 0 { Ok(()) } else { Err(ValueError::TooComplex) }
    }

    /// Counts `bytes` against the limit for as long as the arena lasts.
    pub(super) fn take(&mut self, bytes: usize) -> Result<(), ValueError> {
        self.memory.take(bytes).map(|()| self.taken += bytes)
    }

    /// Makes room for one more entry in `map`, which lasts as long as the arena.
    #[inline]
    pub(super) fn make_room<K: Eq + Hash, V>(&mut self, map: &mut WordMap<K, V>) -> Result<(), ValueError> {
        self.memory.make_room(map).map(|bytes| self.taken += bytes)
    }

    pub(super) fn remember_sum(&mut self, pair: u64, sum: Id) -> Result<(), ValueError> {
        self.taken += self.store.memory.make_room(&mut self.sums)?;
        self.sums.insert(pair, sum);
        Ok(())
    }

    #[inline]
    pub(super) fn remember_verdict(&mut self, question: [u32; 2], verdict: bool) {
        self.verdicts.set(question, verdict, &self.store);
    }

    pub(super) fn number(&self, number: Number) -> Result<Id, ValueError> {
        self.intern(number.stops(), &Options::default())
    }

    /// The canonical form of the game with these options.
    pub(super) fn simplify(&mut self, mut options: Options) -> Result<Id, ValueError> {
        // Step 1: if numbers fit between the options, the game is the simplest of them.
        let stops = self.best_stops(&options);
        if stops[LEFT] < stops[RIGHT] {
            return self.number(Number::simplest(stops[LEFT], stops[RIGHT])?);
        }
        // Step 2: drop dominated options. What is left is often a form that has been seen.
        for side in [LEFT, RIGHT] {
            self.drop_dominated(&mut options[side], side);
        }
        self.check_steps()?;
        if let Some(known) = self.find(stops, &options) {
            return Ok(known);
        }
        // Step 3: bypass reversible options, which takes comparisons with the game itself.
        let draft = Draft { stops, options: options.clone(), serial: self.verdicts.name_draft() };
        for side in [LEFT, RIGHT] {
            self.bypass_reversible(&mut options[side], side, &draft);
        }
        self.check_steps()?;
        self.intern(stops, &options)
    }

    /// The game with these options, which are known to be a canonical form and no number.
    pub(super) fn adopt(&self, mut options: Options) -> Result<Id, ValueError> {
        options.iter_mut().for_each(|options| options.sort_unstable());
        self.intern(self.best_stops(&options), &options)
    }

    /// The best stop that each side can move to. Unless the game is a number, these are its own.
    pub(super) fn best_stops(&self, options: &Options) -> [Stop; 2] {
        let replies = |side: usize| options[side].iter().map(move |&option| self.stops(option)[1 - side]);
        [replies(LEFT).max().unwrap_or(Stop::LOWEST), replies(RIGHT).min().unwrap_or(Stop::HIGHEST)]
    }

    /// Leaves the options that no other is as good as, sorted.
    pub(super) fn drop_dominated(&mut self, options: &mut Vec<Id>, side: usize) {
        let mut kept = 0;
        for next in 0..options.len() {
            let option = options[next];
            if !self.spend(2 * kept) {
                break;
            }
            if options[..kept].iter().any(|&rival| self.is_as_good(side, rival, option)) {
                continue;
            }
            for rival in (0..kept).rev() {
                if self.is_as_good(side, option, options[rival]) {
                    kept -= 1;
                    options[rival] = options[kept];
                }
            }
            options[kept] = option;
            kept += 1;
        }
        options.truncate(kept);
        options.sort_unstable();
    }

    /// Where the opponent has a reply to an option that is as good for them as `game`, puts the options
    /// from that reply in its place.
    ///
    /// The options of numbers are never needed. As `game` is no number, a number that could be reversed is
    /// dominated, and so is any option of a number that reverses another.
    fn bypass_reversible(&mut self, options: &mut Vec<Id>, side: usize, game: &Draft) {
        let (mut next, mut has_grown) = (0, false);
        while let Some(&option) = options.get(next).filter(|_| self.steps_left > 0) {
            let mut replies = self.places(option, 1 - side);
            self.spend(replies.len());
            let Some(reply) = replies.find(|&reply| self.matches_draft(1 - side, self.option(reply), game))
            else {
                next += 1;
                continue;
            };
            options.remove(next);
            self.spend(options.len() * self.places(self.option(reply), side).len() / 8);
            for replacement in self.options(self.option(reply), side) {
                if !options.contains(&replacement) {
                    options.push(replacement);
                    has_grown = true;
                }
            }
        }
        if has_grown {
            self.drop_dominated(options, side);
        }
    }
}
