//! The value of one large tangle of stones, from alpha-beta proofs that visit few of its positions.
//!
//! `G <= H` holds if Left loses `G - H` moving first, which a search can prove without the value of `G`.
//! Such proofs first try whether the position is a number, or one plus a nimber. If not, a guess is built from
//! the values of some of its options. While Left has another option that is at least the guess, or Right one
//! that is at most, that option is valued and joins in. Once there is none, the rest are gift horses, which
//! change no value, and so the guess is right.
//!
//! A proof ends where the stones have fallen into small groups, whose values the explorer adds up. The side to
//! move always counts as Left.

use std::cmp::Reverse;

use super::arena::Arena;
use super::explorer::Explorer;
use super::groups::Stones;
use super::handover::Handover;
use super::hash::WordMap;
use super::meter::Meter;
use super::named::Named;
use super::number::{Number, Stop};
use super::store::{Id, Options};
use super::{LEFT, RIGHT, ValueError};
use crate::board::{Bitboard, Word};
use crate::cpu::{Cpu, with_vector_cpu};
use crate::{Board, Side};

/// Numbers finer than this are left to the guesses: halving never ends for a value such as `1^`.
const MAX_DENOMINATOR: i64 = 4;

/// Nimbers up to this are tried outright, which is far less work than valuing an option.
const MAX_NIMBER: u32 = 3;

/// An image of a wide board is slow to make, and mirror images mostly meet within this many captures of the root.
const NEAR_ROOT: u32 = 3;

/// What a position is compared with.
#[derive(Clone, Copy)]
enum Target {
    Number(Number),
    /// Never a number.
    Game(Id),
}

/// What the tables say of a position and a target.
#[derive(PartialEq)]
enum Recalled {
    Verdict(bool),
    OtherTargets,
    Nothing,
}

/// What proofs on boards of one size have shown. Every key is a whole position, or an image of it.
pub(super) struct Prover<W> {
    /// The least and the most that the left stop can be.
    stops: WordMap<Stones<W>, [Stop; 2]>,
    /// Whether a position is at most a game.
    verdicts: WordMap<(Stones<W>, Id), bool>,
    values: WordMap<Stones<W>, Id>,
    /// The children of the positions being searched, each with how promising it is.
    children: Vec<(i32, Stones<W>)>,
    /// Only its size matters.
    board: Bitboard<W>,
    /// Past 8x8, only positions with this many stones are keyed by their least image.
    near_root: u32,
}

impl<W: Word> Prover<W> {
    pub(super) fn new(board: &Bitboard<W>) -> Self {
        let (stops, verdicts, values) = Default::default();
        Self { stops, verdicts, values, children: Vec::new(), board: *board, near_root: 0 }
    }

    /// The value of Left's and Right's `stones`. Without a `handover` the explorer takes no groups.
    ///
    /// After an error, another call takes the work up again.
    pub(super) fn value(
        &mut self,
        stones: Stones<W>,
        explorer: &mut Explorer<W>,
        handover: Option<&mut Handover>,
        meter: &mut Meter<'_, '_>,
    ) -> Result<Id, ValueError> {
        self.children.clear();
        self.near_root = (stones[LEFT] | stones[RIGHT]).count().saturating_sub(NEAR_ROOT);
        Proof { prover: self, explorer, handover, meter }.value(stones)
    }

    fn key(&self, stones: Stones<W>) -> Stones<W> {
        if W::IS_SMALL || (stones[LEFT] | stones[RIGHT]).count() >= self.near_root {
            self.board.with_stones(stones).least_image()
        } else {
            stones
        }
    }

    /// Adds the positions after Left's moves to `children`, the best first, as their mover sees them.
    fn list(&mut self, stones: Stones<W>) -> std::ops::Range<usize> {
        let (start, board) = (self.children.len(), self.board.with_stones(stones));
        if const { W::LIMBS <= 2 } {
            with_vector_cpu!(cpu => self.push_children(board.on(cpu)));
        } else {
            self.push_children(board);
        }
        self.children[start..].sort_unstable_by_key(|&(promise, _)| Reverse(promise));
        start..self.children.len()
    }

    fn push_children<C: Cpu>(&mut self, mut board: Bitboard<W, C>) {
        board.cpu.run(
            #[inline(always)]
            || {
                let mut jumps = board.jumps();
                while let Some(jump) = jumps.next(&board) {
                    board.make(jump);
                    let mobility = board.mobility();
                    let [theirs, mine] =
                        [0, 1].map(|side| (mobility.movable[side] + mobility.moves[side]) as i32);
                    self.children.push((mine - 4 * theirs, [board.mover, board.waiter]));
                    board.unmake(jump);
                }
            },
        );
    }
}

/// A prover at work.
struct Proof<'a, 'm, 'w, W> {
    prover: &'a mut Prover<W>,
    explorer: &'a mut Explorer<W>,
    handover: Option<&'a mut Handover>,
    meter: &'a mut Meter<'m, 'w>,
}

impl<W: Word> Proof<'_, '_, '_, W> {
    fn value(&mut self, stones: Stones<W>) -> Result<Id, ValueError> {
        let key = self.prover.key(stones);
        if let Some(&value) = self.prover.values.get(&key) {
            return Ok(value);
        }
        if let Some(value) = self.explore(stones)? {
            return Ok(value);
        }
        let value = match self.simple_value(stones)? {
            Some(value) => value,
            None => self.refine_guess(stones)?,
        };
        for (key, value) in
            [(key, value), (self.prover.key(swapped(stones)), self.explorer.arena.negate(value)?)]
        {
            self.explorer.arena.make_room(&mut self.prover.values)?;
            self.prover.values.insert(key, value);
        }
        Ok(value)
    }

    /// The value, if the stones fall into small groups.
    fn explore(&mut self, stones: Stones<W>) -> Result<Option<Id>, ValueError> {
        let Some(handover) = &mut self.handover else { return Ok(None) };
        let before = self.meter.explored;
        let game = self.explorer.game(stones, handover.most, self.meter);
        handover.count(self.meter.explored - before);
        Ok(game?.map(|game| game.value))
    }

    /// The value, if it is a number with a small denominator, perhaps plus a small nimber.
    fn simple_value(&mut self, stones: Stones<W>) -> Result<Option<Id>, ValueError> {
        let (mut low, mut high) = (Stop::LOWEST, Stop::HIGHEST);
        loop {
            let number = Number::simplest(low, high)?;
            if number.denominator() > MAX_DENOMINATOR {
                return Ok(None);
            }
            let is_at_most = self.is_at_most(stones, Target::Number(number))?;
            match (is_at_most, self.is_at_most(swapped(stones), Target::Number(-number))?) {
                (true, true) => return self.explorer.arena.number(number).map(Some),
                (true, false) => high = number.stops()[LEFT],
                (false, true) => low = number.stops()[RIGHT],
                (false, false) => return self.nimber_past(stones, number),
            }
        }
    }

    /// The value, if it is `number` plus a small nimber. The position is confused with `number`.
    fn nimber_past(&mut self, stones: Stones<W>, number: Number) -> Result<Option<Id>, ValueError> {
        for nimber in 1..=MAX_NIMBER {
            let game = self.explorer.arena.named(Named { number, ups: 0, nimber })?;
            let is_at_most = self.is_at_most(stones, Target::Game(game))?;
            if is_at_most != self.is_at_most(swapped(stones), self.negative(Target::Game(game))?)? {
                break;
            } else if is_at_most {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }

    fn refine_guess(&mut self, stones: Stones<W>) -> Result<Id, ValueError> {
        let mut unvalued = [stones, swapped(stones)].map(|stones| {
            let children = self.prover.list(stones);
            self.prover.children.drain(children).map(|(_, child)| child).collect::<Vec<_>>()
        });
        let (mut options, mut guess, mut side, mut settled) = (Options::default(), Id::ZERO, LEFT, 0);
        while settled < 2 {
            // A child is seen by its mover, so after a move of Left's everything is negated.
            let seen_by_child =
                |arena: &Arena, game| if side == LEFT { arena.negate(game) } else { Ok(game) };
            let target = seen_by_child(&self.explorer.arena, guess).map(|game| self.target(game))?;
            settled += 1;
            for index in 0..unvalued[side].len() {
                if self.is_at_most(unvalued[side][index], target)? {
                    let value = self.value(unvalued[side].remove(index))?;
                    options[side].push(seen_by_child(&self.explorer.arena, value)?);
                    (guess, settled) = (self.explorer.arena.simplify(options.clone())?, 0);
                    break;
                }
            }
            side = 1 - side;
        }
        Ok(guess)
    }

    fn is_at_most(&mut self, stones: Stones<W>, target: Target) -> Result<bool, ValueError> {
        if self.is_lost_at_once(stones, target) {
            return Ok(true);
        }
        let (key, stops) = (self.prover.key(stones), self.stops(target));
        let explored = match self.recall(&key, target) {
            Recalled::Verdict(verdict) => return Ok(verdict),
            Recalled::OtherTargets => None,
            Recalled::Nothing => self.explore(stones)?,
        };
        if let Some(value) = explored {
            self.meter.proved += 1;
            return Ok(match target {
                Target::Number(_) => self.explorer.arena.stops(value)[LEFT] < stops[RIGHT],
                Target::Game(game) => self.explorer.arena.is_at_most(value, game),
            });
        }
        let verdict = !(self.wins_on_board(stones, target)? || self.wins_in_target(stones, target)?);
        if let Target::Game(game) = target {
            self.explorer.arena.make_room(&mut self.prover.verdicts)?;
            self.prover.verdicts.insert((key, game), verdict);
        }
        self.explorer.arena.make_room(&mut self.prover.stops)?;
        let [least, most] = self.prover.stops.entry(key).or_insert([Stop::LOWEST, Stop::HIGHEST]);
        if verdict {
            *most = stops[LEFT].min(*most);
        } else {
            *least = stops[RIGHT].max(*least);
        }
        self.meter.proved += 1;
        self.meter.check()?;
        Ok(verdict)
    }

    /// Whether Left can move to a position that is at least `target`.
    fn wins_on_board(&mut self, stones: Stones<W>, target: Target) -> Result<bool, ValueError> {
        let (children, negative) = (self.prover.list(stones), self.negative(target)?);
        // A move that is known to win spares the search of those before it.
        let mut wins = match &self.prover.children[children.clone()] {
            [] | [_] => false,
            [(_, best), ..] if self.is_lost_at_once(*best, negative) => true,
            all => all
                .iter()
                .any(|&(_, child)| self.recall(&self.prover.key(child), negative) == Recalled::Verdict(true)),
        };
        for child in children.clone() {
            wins = wins || self.is_at_most(self.prover.children[child].1, negative)?;
        }
        self.prover.children.truncate(children.start);
        Ok(wins)
    }

    /// Whether Left cannot move, and `target` is a number from zero up. That is not worth a place in the tables.
    #[inline]
    fn is_lost_at_once(&self, stones: Stones<W>, target: Target) -> bool {
        matches!(target, Target::Number(number) if number >= Number::ZERO)
            && self.prover.board.with_stones(stones).jumpers(Side::Black).is_zero()
    }

    #[inline]
    fn recall(&self, key: &Stones<W>, target: Target) -> Recalled {
        let Some(&[least, most]) = self.prover.stops.get(key) else { return Recalled::Nothing };
        let stops = self.stops(target);
        if most < stops[RIGHT] || least > stops[LEFT] {
            return Recalled::Verdict(most < stops[RIGHT]);
        }
        let verdict =
            if let Target::Game(game) = target { self.prover.verdicts.get(&(*key, game)) } else { None };
        verdict.map_or(Recalled::OtherTargets, |&verdict| Recalled::Verdict(verdict))
    }

    /// Whether the position is at least one of Right's options from `target`.
    fn wins_in_target(&mut self, stones: Stones<W>, target: Target) -> Result<bool, ValueError> {
        match target {
            Target::Number(number) => number.options()[RIGHT]
                .map_or(Ok(false), |option| self.is_at_most(swapped(stones), Target::Number(-option))),
            Target::Game(game) => {
                for place in self.explorer.arena.places(game, RIGHT) {
                    let negative = self.negative(self.target(self.explorer.arena.option(place)))?;
                    if self.is_at_most(swapped(stones), negative)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }

    fn target(&self, game: Id) -> Target {
        self.explorer.arena.as_number(game).map_or(Target::Game(game), Target::Number)
    }

    fn stops(&self, target: Target) -> [Stop; 2] {
        match target {
            Target::Number(number) => number.stops(),
            Target::Game(game) => self.explorer.arena.stops(game),
        }
    }

    fn negative(&self, target: Target) -> Result<Target, ValueError> {
        match target {
            Target::Number(number) => Ok(Target::Number(-number)),
            Target::Game(game) => self.explorer.arena.negate(game).map(Target::Game),
        }
    }
}

/// The negative of a position.
fn swapped<W>([left, right]: Stones<W>) -> Stones<W> {
    [right, left]
}
