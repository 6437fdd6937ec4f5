//! Grading one student: which classes are asked, what about, and which of them must prune.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::cases::{Case, CasePlan, Purpose};
use super::exam::Exam;
use super::{FindingKind, Grade, GradeFinding, Grader, pruning};
use crate::courses::{ClassInputs, Course, Fault, Host, Script};
use crate::spec::PlayerSpec;
use crate::threads::lock;
use crate::{Position, Rules, Side, Size};

const MINIMAX: &str = "MinimaxPlayer";

/// The cases of each plan, which are drawn once for a whole class.
#[derive(Default)]
pub(super) struct CaseStore(Mutex<HashMap<CasePlan, Arc<OnceLock<Vec<Case>>>>>);

impl Grader {
    pub(super) fn examine(&self, player: &PlayerSpec, script: &Script, store: &CaseStore) -> Grade {
        let own = player.own_settings();
        let (depth, seed) = (own.effort.depth.unwrap_or(self.depth), own.seed.unwrap_or(self.seed));
        let grader = Self { depth, seed, timeout: own.timeout.unwrap_or(self.timeout), ..self.clone() };
        let (name, notes) = (player.name(), script.notes().to_vec());
        let mut grade = Grade { name, notes, weights: self.weights, ..Grade::default() };
        if let Err(fault) = grader.examine_classes(script, store, &mut grade) {
            grade.findings.push(GradeFinding::from(&fault));
            grade.is_cut_short = true;
        }
        grade
    }

    fn examine_classes(&self, script: &Script, store: &CaseStore, grade: &mut Grade) -> Result<(), Fault> {
        let mut host = Host::start(script, Some(self.timeout))?;
        let script = host.script.clone();
        let names = Vec::from_iter(host.classes.iter().map(|class| class.name.clone()));
        let alpha_beta = names.iter().find(|name| is_alpha_beta(name));
        let classes =
            match alpha_beta.filter(|_| script.class.is_none() && names.iter().any(|name| name == MINIMAX)) {
                Some(alpha_beta) => vec![MINIMAX.to_owned(), alpha_beta.clone()],
                None => names[..1].to_vec(),
            };
        (grade.file, grade.course, grade.classes) =
            (Some(script.file_name()), host.course(), classes.clone());
        grade.notes.append(&mut host.notes);
        let plan = self.plan(&mut host, &classes)?;
        if !plan.has_depth {
            grade.notes.push("it takes no depth, so it is held only to wins in one move".to_owned());
        }
        let cases = Arc::clone(lock(&store.0).entry(plan).or_default());
        let cases = cases.get_or_init(|| plan.cases());

        let (mut host, mut theirs) = (Some(host), Vec::new());
        for (class, minimax) in classes.iter().zip([None, Some(MINIMAX)]) {
            // A cache that the two classes share would hide the work of the second.
            let host = host.take().map_or_else(|| Host::start(&script, Some(self.timeout)), Ok)?;
            let sitting = Exam::new(self, plan, host, class, minimax).run(cases, &theirs, grade);
            let claims_to = sitting.has_window || self.requires_pruning;
            match sitting.share {
                _ if !(is_alpha_beta(class) || alpha_beta.is_none() && claims_to) => {}
                Some((seen, full)) => {
                    grade.findings.extend((seen == full).then(|| no_pruning(class, minimax, full, cases)))
                }
                None => grade.notes.push(format!("the work of {class} could not be measured")),
            }
            (grade.work, theirs) =
                (sitting.share.map(|(seen, full)| seen as f64 / full as f64), sitting.moves);
        }
        Ok(())
    }

    /// Makes each class once, to see what it can be told. It fails if none can be made.
    fn plan(&self, host: &mut Host, classes: &[String]) -> Result<CasePlan, Fault> {
        let (course, &Self { positions, depth, seed, .. }) = (host.course(), self);
        let start =
            Position::new(self.size.unwrap_or(Size::STANDARD), course.map_or(Rules::Standard, Course::rules));
        let start = start.unwrap_or_default();
        let inputs = Vec::from_iter(
            classes.iter().map(|class| host.new_game(class, Side::Black, &start, depth, seed)),
        );
        if inputs.iter().all(Result::is_err) {
            inputs[0].clone()?;
        }
        let all = |takes: fn(&ClassInputs) -> bool| inputs.iter().flatten().all(takes);
        let size = self.size.or((!all(|inputs| inputs.size)).then_some(Size::STANDARD));
        Ok(CasePlan { positions, depth, size, seed, course, has_depth: all(|inputs| inputs.depth) })
    }
}

fn is_alpha_beta(class: &str) -> bool {
    class.to_lowercase().replace('_', "").contains("alphabeta")
}

fn no_pruning(class: &str, minimax: Option<&str>, positions: u64, cases: &[Case]) -> GradeFinding {
    let trees = cases.iter().filter(|case| matches!(case.purpose, Purpose::Pruning(_)));
    let (minimax, count, depth) = (minimax.unwrap_or("minimax"), trees.clone().count(), pruning::DEPTH);
    let cause = format!(
        "does as much work as {minimax}: {count} searches to depth {depth} looked at all {positions} positions"
    );
    let finding = GradeFinding {
        class: Some(class.to_owned()),
        count,
        ..GradeFinding::new(FindingKind::NoPruning, cause)
    };
    trees.min_by_key(|case| case.bulk()).into_iter().fold(finding, GradeFinding::at)
}
