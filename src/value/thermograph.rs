//! Thermographs, and cooling.

use std::rc::Rc;

use super::arena::Arena;
use super::hash::WordMap;
use super::number::{Number, UNITS_IN_ONE};
use super::store::{Id, Options};
use super::wall::Wall;
use super::{LEFT, RIGHT, Value, ValueError};
use crate::Side;

/// The stops of a game as it is cooled by every temperature from -1 up.
///
/// Its two walls meet at the game's temperature, and go on as one mast, which stands at the mean. An integer
/// has temperature -1, a fraction with denominator `d` has `-1/d`, and no other game is colder than 0.
///
/// ```
/// use konane::Side;
/// use konane::value::Value;
///
/// let thermograph = "{6||1|-1}".parse::<Value>()?.thermograph()?;
/// assert_eq!((thermograph.temperature(), thermograph.mean()), ("3".parse()?, "3".parse()?));
/// let corners = thermograph.wall(Side::White).iter().map(|(cooling, stop)| format!("{stop} at {cooling}"));
/// assert!(corners.eq(["1 at -1", "1 at 1", "3 at 3"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thermograph {
    walls: [Vec<(Number, Number)>; 2],
}

impl Thermograph {
    /// How urgent it is to move: the least cooling that makes the game a number, but for an infinitesimal.
    pub fn temperature(&self) -> Number {
        self.foot_of_mast().0
    }

    /// What each copy is worth in a sum of many.
    pub fn mean(&self) -> Number {
        self.foot_of_mast().1
    }

    /// The corners of the wall of `side`, each a temperature and the stop there, with straight lines between
    /// them. The first is at -1, and the last is the temperature and the mean.
    pub fn wall(&self, side: Side) -> &[(Number, Number)] {
        &self.walls[side as usize]
    }

    fn foot_of_mast(&self) -> (Number, Number) {
        self.walls[LEFT][self.walls[LEFT].len() - 1]
    }
}

impl Value {
    /// Its thermograph, which also has its temperature and its mean.
    ///
    /// # Errors
    /// If a corner is too large or too fine for a [`Number`].
    pub fn thermograph(&self) -> Result<Thermograph, ValueError> {
        let mut arena = Arena::new(usize::MAX);
        let walls = Thermographs::default().of(arena.import(&self.forms)?, &mut arena)?;
        let corners = |side: usize, sign: i64| -> Result<Vec<_>, ValueError> {
            let wall = &walls.sides[side];
            let below = wall.0.iter().map(|corner| corner[0]).filter(|&turn| turn < walls.temperature);
            let corner = |turn| Ok((Number::from_units(turn)?, Number::from_units(sign * wall.at(turn))?));
            below.chain([walls.temperature]).map(corner).collect()
        };
        Ok(Thermograph { walls: [corners(LEFT, 1)?, corners(RIGHT, -1)?] })
    }

    /// The game in which every move is taxed by `temperature`. Past its own temperature, that is its mean.
    ///
    /// ```
    /// use konane::value::Value;
    ///
    /// let game: Value = "{6||1|-1}".parse()?;
    /// assert_eq!(game.cooled("1".parse()?)?.to_string(), "{5|1*}");
    /// assert_eq!(game.cooled("4".parse()?)?.to_string(), "3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `temperature` is not above -1, a number cannot be represented, or the work is past the limits of an
    /// expression.
    pub fn cooled(&self, temperature: Number) -> Result<Self, ValueError> {
        if temperature.units() <= -UNITS_IN_ONE {
            return Err(ValueError::TooCold);
        }
        let arena = Arena::limited(self.forms.len());
        let (game, taxes) =
            (arena.import(&self.forms)?, [arena.number(-temperature)?, arena.number(temperature)?]);
        let (thermographs, cooled) = Default::default();
        let mut cooler = Cooler { arena, thermographs, cooled, temperature, taxes };
        cooler.cool(game).map(|game| cooler.arena.export(game))
    }
}

/// A thermograph in the units of a [`Wall`].
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Walls {
    pub(super) temperature: i64,
    sides: [Wall; 2],
}

/// The thermographs of the games of one arena, as far as they have been asked for.
#[derive(Default)]
pub(super) struct Thermographs {
    known: WordMap<Id, Rc<Walls>>,
    /// There are far fewer thermographs than games, so each is kept once.
    distinct: WordMap<Rc<Walls>, ()>,
}

impl Thermographs {
    pub(super) fn of(&mut self, game: Id, arena: &mut Arena) -> Result<Rc<Walls>, ValueError> {
        if let Some(walls) = self.known.get(&game) {
            return Ok(Rc::clone(walls));
        }
        let (temperature, sides) = match arena.as_number(game).filter(|number| number.denominator() == 1) {
            Some(integer) => (-UNITS_IN_ONE, [integer, -integer].map(|stop| Wall::level(stop.units()))),
            None => Wall::meet(&[self.replies(game, LEFT, arena)?, self.replies(game, RIGHT, arena)?])?,
        };
        let walls = self.share(Walls { temperature, sides }, arena)?;
        arena.make_room(&mut self.known)?;
        self.known.insert(game, Rc::clone(&walls));
        Ok(walls)
    }

    /// The lowest of the opponent's walls among the options of `side`.
    fn replies(&mut self, game: Id, side: usize, arena: &mut Arena) -> Result<Wall, ValueError> {
        let mut lowest: Option<Wall> = None;
        for option in arena.all_options(game, side)? {
            let reply = &self.of(option, arena)?.sides[1 - side];
            lowest = Some(lowest.map_or_else(|| reply.clone(), |lowest| lowest.min(reply)));
        }
        Ok(lowest.expect("only an integer lacks options"))
    }

    fn share(&mut self, walls: Walls, arena: &mut Arena) -> Result<Rc<Walls>, ValueError> {
        if let Some((known, ())) = self.distinct.get_key_value(&walls) {
            return Ok(Rc::clone(known));
        }
        let corners: usize = walls.sides.iter().map(|wall| wall.0.capacity()).sum();
        arena.take(2 * size_of::<Walls>() + corners * size_of::<[i64; 2]>())?;
        arena.make_room(&mut self.distinct)?;
        let walls = Rc::new(walls);
        self.distinct.insert(Rc::clone(&walls), ());
        Ok(walls)
    }
}

struct Cooler {
    arena: Arena,
    thermographs: Thermographs,
    cooled: WordMap<Id, Id>,
    temperature: Number,
    /// What is added to each side's options.
    taxes: [Id; 2],
}

impl Cooler {
    fn cool(&mut self, game: Id) -> Result<Id, ValueError> {
        if let Some(&cooled) = self.cooled.get(&game) {
            return Ok(cooled);
        }
        let walls = self.thermographs.of(game, &mut self.arena)?;
        if walls.temperature < self.temperature.units() {
            return self.arena.number(Number::from_units(walls.sides[LEFT].at(walls.temperature))?);
        }
        let mut options = Options::default();
        for side in [LEFT, RIGHT] {
            for option in self.arena.all_options(game, side)? {
                let cooled = self.cool(option)?;
                options[side].push(self.arena.add(cooled, self.taxes[side])?);
            }
        }
        let cooled = self.arena.simplify(options)?;
        self.cooled.insert(game, cooled);
        Ok(cooled)
    }
}

impl Arena {
    /// The options of `side`, those of a number too.
    fn all_options(&self, game: Id, side: usize) -> Result<Vec<Id>, ValueError> {
        match self.as_number(game) {
            Some(number) => number.options()[side].into_iter().map(|option| self.number(option)).collect(),
            None => Ok(self.options(game, side).collect()),
        }
    }
}
