//! Asking one class, and judging its answers.

use std::collections::BTreeMap;
use std::time::Duration;

use super::cases::{Case, CasePlan, Purpose};
use super::finding::{FindingKind, GradeFinding};
use super::forced::Judge;
use super::{Grade, Grader, pruning, verdicts};
use crate::clock::Instant;
use crate::courses::{Fault, FaultKind, Host, MeasuredWork, MoveRequest};
use crate::players::Turn;
use crate::{Board, Move, Position, Side, Watch};

/// A class is asked no more after its process has died so often.
const MAX_CRASHES: usize = 10;
/// A slow class is asked for the time of so many timeouts in all.
const TIMEOUTS_IN_ALL: u32 = 6;
/// The search for a smaller position makes this many tries for each finding, and then more until the time is up.
const SHRINK_TRIES: usize = 20;
const SHRINK_TIME: Duration = Duration::from_secs(3);
/// How many positions are asked alone before a fault is put down to the earlier ones.
const ALONE_TRIES: usize = 4;
/// How many other seeds are tried to tell whether a fault depends on the player's lots.
const LOTS: u64 = 6;
/// In how many positions a reading of the evaluator must explain minimax's move, and in how many it is tried.
const READING_TESTS: [usize; 2] = [8, 24];

pub(super) struct Exam<'a> {
    plan: CasePlan,
    host: Host,
    class: &'a str,
    /// The class whose moves this one must match.
    minimax: Option<&'a str>,
    timeout: Duration,
    watch: Watch,
    judge: Judge,
    /// The readings of the evaluator that explain minimax's moves.
    readings: Vec<String>,
    /// Whether an object must make its removal before it can jump, as it has in any game.
    needs_opening: bool,
}

type ExamAnswer = Result<(Move, MeasuredWork), Fault>;

/// What a class answered, beside its findings.
pub(super) struct Sitting {
    /// Its legal move for each case that it was asked.
    pub(super) moves: Vec<Option<Move>>,
    /// How much of minimax's trees it looked at.
    pub(super) share: Option<(u64, u64)>,
    /// Whether a function with an alpha and a beta ran.
    pub(super) has_window: bool,
}

impl<'a> Exam<'a> {
    pub(super) fn new(
        grader: &Grader,
        plan: CasePlan,
        host: Host,
        class: &'a str,
        minimax: Option<&'a str>,
    ) -> Self {
        let (timeout, watch, judge) = (grader.timeout, grader.watch.unobserved(), Judge::new(plan.course));
        Self { plan, host, class, minimax, timeout, watch, judge, readings: Vec::new(), needs_opening: false }
    }

    /// Puts `cases` to the class, and adds what it gets wrong to `grade`. `theirs` are minimax's moves.
    pub(super) fn run(mut self, cases: &[Case], theirs: &[Option<Move>], grade: &mut Grade) -> Sitting {
        let answers = self.ask_all(cases, grade);
        let moves = Vec::from_iter(answers.iter().map(|answer| Some(answer.as_ref().ok()?.0)));
        let played = Vec::from_iter(cases.iter().zip(&moves).filter_map(|(case, mv)| Some((case, (*mv)?))));
        grade.is_cut_short |= played.len() * 2 < answers.len();
        if !self.plan.is_exact() && moves.iter().zip(theirs).any(|(own, theirs)| own != theirs) {
            self.read_evaluator(cases, theirs);
        }

        let mut failures = BTreeMap::<_, Vec<_>>::new();
        for (index, (case, answer)) in cases.iter().zip(&answers).enumerate() {
            for finding in self.judge(case, answer, theirs.get(index).copied().flatten()) {
                failures.entry(finding.kind).or_default().push((case.clone(), finding));
            }
        }
        // Missing jumps explain the games that are thrown.
        let needless: &[_] = match verdicts::lacks_jumps(&played) {
            true => &[FindingKind::MissedWin, FindingKind::AvoidableLoss],
            false => &[FindingKind::MissedMultiJump],
        };
        for failures in failures.into_values().filter(|all| !needless.contains(&all[0].1.kind)) {
            let (count, class) = (failures.len(), Some(self.class.to_owned()));
            grade.findings.push(GradeFinding { count, class, ..self.best_example(failures) });
        }

        let measures = cases.iter().zip(&answers).filter_map(|pair| match pair {
            (Case { purpose: Purpose::Pruning(tree), .. }, Ok((_, work))) => Some((tree, work)),
            _ => None,
        });
        let measures = Vec::from_iter(measures);
        let has_window = measures.iter().any(|(_, work)| work.has_window);
        Sitting { moves, share: pruning::share(&measures), has_window }
    }

    fn ask_all(&mut self, cases: &[Case], grade: &mut Grade) -> Vec<ExamAnswer> {
        let (start, mut answers, mut crashes) = (Instant::now(), Vec::new(), 0);
        let first_jump = cases.iter().find(|case| !case.position.is_opening());
        for case in cases {
            let asked = Instant::now();
            let mut answer = self.ask(self.class, case, self.plan.seed);
            let is_first_jump = first_jump.is_some_and(|first| std::ptr::eq(first, case));
            let is_lost = |fault: &Fault| matches!(fault.kind, FaultKind::Error | FaultKind::IllegalMove);
            if is_first_jump && answer.as_ref().is_err_and(is_lost) {
                self.needs_opening = true;
                answer = self.ask(self.class, case, self.plan.seed).or_else(|_| {
                    self.needs_opening = false;
                    answer
                });
            }
            grade.times.push(asked.elapsed());
            crashes += usize::from(!self.host.is_alive());
            let hangs = |fault: &Fault| matches!(fault.kind, FaultKind::TimedOut | FaultKind::Stopped);
            let is_given_up = crashes == MAX_CRASHES || answer.as_ref().is_err_and(hangs);
            answers.push(answer);
            if is_given_up || start.elapsed() > self.timeout.saturating_mul(TIMEOUTS_IN_ALL) {
                let how = if is_given_up { "was given up on after" } else { "is slow, and was asked only" };
                grade.notes.push(format!(
                    "{} {how} {} of {} positions",
                    self.class,
                    answers.len(),
                    cases.len()
                ));
                grade.is_cut_short |= is_given_up;
                break;
            }
        }
        grade.positions = grade.positions.max(answers.len());
        answers
    }

    fn restart(&mut self) -> Result<(), Fault> {
        Host::start(&self.host.script, Some(self.timeout)).map(|host| self.host = host)
    }

    /// Makes a new object of `class`, so that an answer depends as little as can be on the ones before.
    fn prepare(&mut self, class: &str, case: &Case, seed: u64) -> Result<(), Fault> {
        if !self.host.is_alive() {
            self.restart()?;
        }
        let (position, depth) = (&case.position, case.depth);
        self.host.new_game(class, position.side_to_move(), position, depth, seed)?;
        if self.needs_opening && !position.is_opening() {
            let start = Position::new(position.size(), position.rules()).unwrap_or_default();
            let reply = start.child(start.legal_moves()[0]);
            let turn = &Turn::new(if position.side_to_move() == Side::Black { &start } else { &reply });
            self.host.ask(&MoveRequest { turn, depth, timeout: self.timeout, levels: &[] })?;
        }
        Ok(())
    }

    fn ask(&mut self, class: &str, case: &Case, seed: u64) -> ExamAnswer {
        self.prepare(class, case, seed)?;
        let levels = if let Purpose::Pruning(tree) = &case.purpose { &tree.levels[..] } else { &[] };
        let turn = &Turn::new(&case.position).with_watch(&self.watch);
        self.host.ask(&MoveRequest { turn, depth: case.depth, timeout: self.timeout, levels })
    }

    fn judge(&mut self, case: &Case, answer: &ExamAnswer, theirs: Option<Move>) -> Vec<GradeFinding> {
        let mv = match answer {
            Err(fault) => return vec![GradeFinding::from(fault).at(case)],
            // Northwestern's removals are no search, and its students are told to leave them alone.
            Ok(_) if case.position.is_opening() => return Vec::new(),
            &Ok((mv, _)) => mv,
        };
        let wrong = match self.plan.is_exact() {
            true => verdicts::not_best(case, mv),
            false => verdicts::thrown_game(&self.judge, case, mv, self.plan.has_depth),
        };
        let other =
            self.minimax.zip(theirs).filter(|&(_, theirs)| theirs != mv && !self.may_tie(case, mv, theirs));
        let other = other.map(|(minimax, theirs)| verdicts::disagreement(case, mv, minimax, theirs));
        [wrong, verdicts::missed_jump(case, mv), other]
            .into_iter()
            .flatten()
            .map(|found| found.at(case))
            .collect()
    }

    /// Whether alpha-beta's `mv` may be as good as minimax's. A search that sorts its moves breaks ties its own way.
    fn may_tie(&mut self, case: &Case, mv: Move, theirs: Move) -> bool {
        if self.plan.is_exact() {
            return case.score(mv) >= case.score(theirs);
        }
        let mut found = if self.readings.is_empty() { BTreeMap::new() } else { self.best_moves(case) };
        found.retain(|reading, best| self.readings.contains(reading) && best.contains(&theirs));
        found.is_empty() || found.values().any(|best| best.contains(&mv))
    }

    fn best_moves(&mut self, case: &Case) -> BTreeMap<String, Vec<Move>> {
        let prepared = self.prepare(self.class, case, self.plan.seed);
        prepared.and_then(|()| self.host.best_moves(&case.position)).unwrap_or_default()
    }

    /// Keeps the readings of the student's evaluator under which each of minimax's moves is a best one.
    fn read_evaluator(&mut self, cases: &[Case], theirs: &[Option<Move>]) {
        let mut explained = BTreeMap::<String, usize>::new();
        let jumps =
            cases.iter().zip(theirs).filter(|(case, _)| !case.position.is_opening() && self.plan.has_depth);
        let jumps = Vec::from_iter(jumps.filter_map(|(case, mv)| Some((case, (*mv)?))));
        let found = jumps.into_iter().map(|(case, mv)| (self.best_moves(case), mv));
        let mut tests = 0;
        for (found, mv) in found.filter(|(found, _)| !found.is_empty()).take(READING_TESTS[1]) {
            tests += 1;
            for (reading, _) in found.into_iter().filter(|(_, best)| best.contains(&mv)) {
                *explained.entry(reading).or_default() += 1;
            }
        }
        explained.retain(|_, &mut count| count == tests && tests >= READING_TESTS[0]);
        self.readings = explained.into_keys().collect();
    }

    /// Asks again, and gives the finding if it is like `like`: of its kind, and at its line.
    fn repeat(&mut self, case: &Case, like: &GradeFinding, seed: u64) -> Option<GradeFinding> {
        let answer = self.ask(self.class, case, seed);
        let minimax = self.minimax.filter(|_| like.kind == FindingKind::Disagreement);
        let theirs = minimax.and_then(|class| Some(self.ask(class, case, seed).ok()?.0));
        let is_like = |other: &GradeFinding| (other.kind, &other.place) == (like.kind, &like.place);
        self.judge(case, &answer, theirs).into_iter().find(is_like)
    }

    /// The smallest case that shows the failure in a new process, or else one that says why it does not.
    fn best_example(&mut self, mut failures: Vec<(Case, GradeFinding)>) -> GradeFinding {
        failures.sort_by_cached_key(|(case, _)| case.bulk());
        let (case, first) = failures[0].clone();
        if first.kind == FindingKind::Timeout || self.watch.is_stopped() {
            return first;
        }
        let smallest = self.shrink(case, &first).map(|case| (case, first.clone()));
        for (case, like) in smallest.iter().chain(&failures).take(ALONE_TRIES) {
            if let Some(found) = self.restart().ok().and_then(|()| self.repeat(case, like, self.plan.seed)) {
                let draws_lots =
                    (1..=LOTS).any(|lot| self.repeat(case, like, self.plan.seed ^ lot).is_none());
                let caveat = "It draws lots, so this position shows the fault only some of the time";
                return GradeFinding { caveat: draws_lots.then_some(caveat), ..found };
            }
        }
        let caveat = "Asked alone, it answers this position rightly. The fault depends on earlier positions, \
                      as with a cache that outlives the player, or on lots that `random` does not draw";
        GradeFinding { caveat: Some(caveat), ..first }
    }

    /// Takes away plies and stones for as long as the class fails alike, if it does at all.
    fn shrink(&mut self, case: Case, like: &GradeFinding) -> Option<Case> {
        let (start, mut untried, mut smallest) = (Instant::now(), case.smaller(), None);
        for _ in (0..).take_while(|&tries| tries < SHRINK_TRIES || start.elapsed() < SHRINK_TIME) {
            if untried.is_empty() || start.elapsed() > self.timeout {
                break;
            }
            let case = untried.remove(0);
            if self.repeat(&case, like, self.plan.seed).is_some() {
                (untried, smallest) = (case.smaller(), Some(case));
            }
        }
        smallest
    }
}
