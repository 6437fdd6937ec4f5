//! The objects of a game, a match and a tournament. JSON has no infinity, so there an unbounded Elo figure is null.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{ContestGame, MatchReport, Standing, TournamentReport};
use crate::Side;
use crate::notation::serde::object;
use crate::notation::{Notation, Report};
use crate::players::GameReport;

/// A list whose items are made one by one as they are written.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

fn player(own: &Standing) -> impl Serialize {
    let ([nodes, evaluations, cutoffs], branching_factor) = own.measured();
    object! {
        name: &own.name,
        class: &own.class,
        depth: own.depth_limit,
        wins: own.wins(),
        losses: own.losses(),
        wins_against: &own.wins_against,
        nodes,
        evaluations,
        cutoffs,
        branching_factor,
        seconds: own.time.as_secs_f64(),
        notes: &own.notes,
    }
}

fn game<'a>(
    report: &'a GameReport,
    number: usize,
    [x, o]: [&'a str; 2],
    notation: Notation,
) -> impl Serialize {
    let [black, white] = Side::BOTH.map(|side| report.player(side));
    object! {
        number,
        x,
        o,
        winner: report.winner(),
        moves: notation.names(report.record().moves()),
        forfeit: report.forfeit().map(|cause| cause.display(notation)),
        reduced_depth: object! { x: black.reduced_depth, o: white.reduced_depth },
        notes: object! { x: &black.notes, o: &white.notes },
    }
}

/// The object of a tournament's game, as number 1.
impl Report for GameReport {
    fn report(&self, notation: &Notation) -> impl Serialize {
        game(self, 1, Side::BOTH.map(|side| self.record().player(side).unwrap_or_default()), *notation)
    }
}

impl Report for MatchReport {
    fn report(&self, notation: &Notation) -> impl Serialize {
        let (score, [lost, split, won]) = (self.score, self.score.pairs());
        let forfeits = self
            .standings
            .iter()
            .flat_map(|own| own.forfeits.iter().map(|(game, cause)| (game, (&own.name, cause))));
        let forfeits = BTreeMap::from_iter(forfeits);
        object! {
            players: Streamed(self.standings.iter().map(player)),
            games: score.games(),
            repeated_games: score.repeated_games(),
            openings_ran_out_after: self.openings_ran_out_after,
            wins: score.wins(),
            losses: score.losses(),
            score: score.share(),
            pairs: object! { won, split, lost },
            elo: score.elo(),
            elo_interval: score.elo_interval().into_inner(),
            sprt: self.sprt.map(|sprt| object! {
                elo: sprt.elos,
                llr: sprt.log_likelihood_ratio(&score),
                bounds: sprt.bounds().into_inner(),
                accepted: self.verdict().map(|hypothesis| hypothesis.to_string()),
            }),
            forfeits: Vec::from_iter(forfeits.into_iter().map(|(game, (player, cause))| object! {
                game: *game,
                player,
                cause: cause.display(*notation),
            })),
        }
    }
}

impl Report for TournamentReport {
    fn report(&self, notation: &Notation) -> impl Serialize {
        object! {
            players: Streamed(self.standings.iter().map(player)),
            games: Streamed(self.games.iter().map(|ContestGame { number, players, report }| {
                game(report, *number, players.map(|player| &*self.standings[player].name), *notation)
            })),
            repeated_games: self.repeated_games(),
            unranked: Streamed(self.unranked.iter().map(|(name, cause)| object! { name, cause })),
        }
    }
}
