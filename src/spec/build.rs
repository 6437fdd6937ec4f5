//! Making the player that a text names.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;

use super::PlayerSpec;
use super::error::PlayerSpecError;
use super::error::PlayerSpecErrorKind::{BadValue, Memory, NotFound};
use super::kind::PlayerKind;
use crate::eval::{AnyEvaluator, Builtin};
use crate::players::{
    BookPlayer, DEFAULT_DEPTH, Effort, EnginePlayer, FirstMovePlayer, Level, LevelPlayer, MctsPlayer, Player,
    PlayerDefaults, RandomPlayer, TextbookPlayer,
};
use crate::proof::{Book, Proof, Verifier};
use crate::search::Engine;
use crate::solve::Solver;
use crate::{Board, Position, Watch};
#[cfg(feature = "programs")]
use crate::{
    courses::PythonPlayer,
    players::{PlayerError, Turn},
    programs::{AgentPlayer, CommandLine, UgiPlayer},
};

/// The engine's table, unless another size is given.
const DEFAULT_HASH_MB: usize = 32;
/// The time for a move where nothing else limits the engine or a UGI program.
const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);

impl PlayerSpec {
    /// Makes the player, under its [name](Self::name). An outside program is not started until it plays.
    ///
    /// # Errors
    /// If its table does not fit in memory, its program or a file is not there, its book or weights cannot be
    /// read, or the default depth is out of range.
    pub fn build(&self, defaults: PlayerDefaults) -> Result<Box<dyn Player>, PlayerSpecError> {
        let (options, (evaluator, book)) = (&self.options, self.load(&Watch::new())?.clone());
        let seed = options.own.seed.or(defaults.seed).unwrap_or_else(|| RandomState::new().hash_one(()));
        let given = options.own.effort.or(defaults.effort);
        let effort =
            given.or(Effort { move_time: (!defaults.has_clock).then_some(DEFAULT_MOVE_TIME), ..given });
        #[cfg(feature = "programs")]
        let timeout = options.own.timeout.or(defaults.timeout);
        let textbook = |player: TextbookPlayer<AnyEvaluator>| {
            player.with_depth(given.depth.unwrap_or(DEFAULT_DEPTH)).map_err(|error| BadValue.because(error))
        };
        let mut player: Box<dyn Player> = match (self.kind, options.level) {
            (PlayerKind::FirstMove, _) => Box::new(FirstMovePlayer),
            (PlayerKind::Random, _) => Box::new(RandomPlayer::new(seed)),
            (PlayerKind::Minimax, _) => Box::new(textbook(TextbookPlayer::minimax(evaluator))?),
            (PlayerKind::AlphaBeta, _) => Box::new(textbook(TextbookPlayer::alpha_beta(evaluator))?),
            (PlayerKind::Engine, None) => Box::new(self.engine(evaluator, effort)?),
            // A default depth would leave it weaker than level 9, and a default time would make it vary.
            (PlayerKind::Engine, Some(Level::MAX)) | (PlayerKind::Perfect, _) => {
                let nodes = Effort { nodes: defaults.effort.nodes, ..Effort::default() };
                Box::new(self.engine(evaluator, options.own.effort.or(nodes).or(Level::MAX.cap(nodes)))?)
            }
            (PlayerKind::Engine, Some(level)) => {
                let mut player =
                    LevelPlayer::new(level, evaluator, seed).map_err(|error| Memory.because(error))?;
                player.effort = options.own.effort;
                Box::new(player)
            }
            (PlayerKind::Mcts, _) => {
                let playouts = given.nodes.map(|nodes| nodes.try_into().unwrap_or(u32::MAX));
                let player = playouts.into_iter().fold(MctsPlayer::new(seed), MctsPlayer::with_playouts);
                Box::new(given.move_time.into_iter().fold(player, MctsPlayer::with_move_time))
            }
            #[cfg(feature = "programs")]
            (PlayerKind::Ugi, _) => {
                Box::new(UgiPlayer::new(self.program()?, options.ugi_options.clone(), effort, timeout))
            }
            #[cfg(feature = "programs")]
            (PlayerKind::Agent, _) => Box::new(AgentPlayer::new(self.program()?, timeout)),
            #[cfg(feature = "programs")]
            (PlayerKind::Python, _) => {
                let script = options.script.ready().map_err(|cause| NotFound.because(cause))?;
                Box::new(PythonPlayer::new(script, options.own.effort.depth, given.depth, seed, timeout))
            }
        };
        if let Some(book) = book {
            player = Box::new(BookPlayer::new(book, player));
        } else if self.kind == PlayerKind::Perfect {
            player = Box::new(BookPlayer::perfect(player));
        }
        Ok(Box::new(player.with_name(self.name())))
    }

    /// Checks that the player can play on from `start` once `random_plies` moves have been made for it. It gives a
    /// line for each option that has no effect, and for anything else to know about such games.
    ///
    /// # Errors
    /// If its book or weights cannot be read, it would have to follow opening rules that it cannot be told, or its
    /// course has no such board.
    #[cfg_attr(
        not(feature = "programs"),
        expect(unused_variables, reason = "built-in players take any start")
    )]
    pub fn admit(&self, start: &Position, random_plies: u32) -> Result<Vec<String>, PlayerSpecError> {
        let (keys, mut warnings) = (&self.options.keys, Vec::new());
        for (index, key) in keys.iter().enumerate() {
            if keys[..index].iter().filter(|&earlier| earlier == key).count() == 1 {
                warnings.push(format!("{key} is given more than once, and only the last counts"));
            }
        }
        let (idle_keys, reason): (&[_], _) = match self.weak_level() {
            Some(_) => (&["threads", "hash"], "below level 10"),
            None if self.kind == PlayerKind::Engine => (&["seed"], "without a level below 10"),
            None => (&[], ""),
        };
        let given = idle_keys.iter().filter(|&&idle| keys.iter().any(|key| &**key == idle));
        warnings.extend(given.map(|key| format!("{key} has no effect {reason}")));
        let (book, size) = (&self.load(&Watch::new())?.1, start.size());
        let other_size = book.as_ref().map(Book::size).filter(|&own| own != size);
        warnings.extend(
            other_size.map(|own| format!("book has no effect: it is for {own}, and the board is {size}")),
        );
        #[cfg(feature = "programs")]
        self.check_start(start, random_plies).map(|()| warnings.extend(self.opening_warning(start)))?;
        Ok(warnings)
    }

    /// The evaluator and the book, whose loading `watch` can stop.
    pub(crate) fn load(&self, watch: &Watch) -> Result<&(AnyEvaluator, Option<Book>), PlayerSpecError> {
        if let Some(loaded) = self.loaded.get() {
            return Ok(loaded);
        }
        let is_engine = matches!(self.kind, PlayerKind::Engine | PlayerKind::Perfect);
        let usual = if is_engine { Builtin::STRONGEST } else { Builtin::MobilityRatio };
        let evaluator = self.options.evaluator.as_deref().map_or(Ok(usual.into()), AnyEvaluator::load);
        let evaluator = evaluator.map_err(|cause| BadValue.because(format_args!("eval: {cause}")))?;
        let book = self.options.book.as_deref().map(|path| load_book(path, watch)).transpose();
        let book = book.map_err(|cause| BadValue.because(format_args!("book: {cause}")))?;
        Ok(self.loaded.get_or_init(|| (evaluator, book)))
    }

    /// Fails if this is a CMPT 355 program that ends at once, which it cannot show before it is asked for a move.
    #[cfg(feature = "programs")]
    pub(crate) fn try_agent(&self, defaults: PlayerDefaults, turn: &Turn<'_>) -> Result<(), PlayerError> {
        let program = self.options.program.clone().filter(|_| self.kind == PlayerKind::Agent);
        let timeout = self.options.own.timeout.or(defaults.timeout);
        program.map_or(Ok(()), |program| AgentPlayer::new(program, timeout).try_starting(turn))
    }

    fn engine(
        &self,
        evaluator: AnyEvaluator,
        effort: Effort,
    ) -> Result<impl Player + use<>, PlayerSpecError> {
        let hash_mb = self.options.hash_mb.unwrap_or(DEFAULT_HASH_MB);
        let mut engine = Engine::with_evaluator(evaluator, hash_mb).map_err(|error| Memory.because(error))?;
        engine.set_threads(self.threads());
        let mut player = EnginePlayer::new(engine, Effort { depth: None, ..effort }.limits());
        effort.depth.into_iter().for_each(|depth| player.set_depth_limit(depth));
        Ok(player)
    }

    #[cfg(feature = "programs")]
    fn program(&self) -> Result<CommandLine, PlayerSpecError> {
        let program = self.options.program.clone().expect("outside players are read with a command");
        program.check().map(|()| program).map_err(|cause| NotFound.because(cause))
    }
}

fn load_book(path: &str, watch: &Watch) -> Result<Book, Box<dyn std::error::Error>> {
    // A record may name the path, and must not leave the program waiting on a pipe.
    if !Path::new(path).is_file() {
        return Err(format!("there is no file \"{path}\"").into());
    }
    let verifier = Verifier::new(Solver::new().with_watch(watch.unobserved()));
    Ok(verifier.book(&Proof::read(File::open(path)?)?, usize::MAX)?)
}
