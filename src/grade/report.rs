//! What grading found, for people and for other programs.

use std::collections::BTreeMap;
use std::time::Duration;
use std::{fmt, iter};

use serde::Serialize;
use serde_json::json;

use super::{Check, CheckWeights, GradeFinding, weights};
use crate::contests::csv;
use crate::courses::Course;
use crate::notation::serde::object;
use crate::notation::{Notation, Report};

/// How one student did. It displays as their feedback: the points, and then each finding with its board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grade {
    pub(super) name: String,
    /// The name of the file that was loaded.
    pub(super) file: Option<String>,
    pub(super) course: Option<Course>,
    pub(super) classes: Vec<String>,
    pub(super) positions: usize,
    pub(super) findings: Vec<GradeFinding>,
    pub(super) notes: Vec<String>,
    pub(super) times: Vec<Duration>,
    /// The share of minimax's positions that the last class looked at, if that could be measured.
    pub(super) work: Option<f64>,
    /// Whether too few legal moves came to judge them.
    pub(super) is_cut_short: bool,
    pub(super) weights: CheckWeights,
}

impl Grade {
    /// The player's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One finding for each class and kind of failure. There is none if the player passed.
    pub fn findings(&self) -> &[GradeFinding] {
        &self.findings
    }

    /// The points for `check`: all of its weight, or none.
    pub fn points(&self, check: Check) -> f64 {
        if self.failure(check).is_none() { self.weights.of(check) } else { 0.0 }
    }

    /// The points for all the checks.
    pub fn total(&self) -> f64 {
        weights::sum(Check::ALL.map(|check| self.points(check)))
    }

    /// The `results.json` of a Gradescope autograder, with a test for each check.
    pub fn to_gradescope(&self) -> String {
        let test = |check: Check| {
            let (findings, failure) =
                (self.findings_of(check).map(GradeFinding::to_string), self.failure(check));
            let output = Vec::from_iter(failure.iter().cloned().chain(findings)).join("\n\n");
            json!({ "name": check.to_string(), "score": self.points(check), "max_score": self.weights.of(check), "output": output })
        };
        let results = json!({ "score": self.total(), "output": self.summary().join("\n"), "tests": Check::ALL.map(test) });
        format!("{results:#}\n")
    }

    fn findings_of(&self, check: Check) -> impl Iterator<Item = &GradeFinding> {
        self.findings.iter().filter(move |finding| finding.kind.check() == check)
    }

    /// Why `check` earns no points.
    fn failure(&self, check: Check) -> Option<String> {
        let prunes = self.work.is_some_and(|share| share < 1.0);
        match kinds(self.findings_of(check)) {
            kinds if !kinds.is_empty() => Some(kinds),
            _ if self.is_cut_short && check != Check::Runs => {
                Some("not shown, for want of legal moves".to_owned())
            }
            // A file with no search does little work, and has earned nothing by that.
            _ if check == Check::Pruning && !prunes && self.failure(Check::Search).is_some() => {
                Some("not shown, as the search is wrong".to_owned())
            }
            _ => None,
        }
    }

    fn course(&self) -> String {
        self.course.map(|course| course.to_string()).unwrap_or_default()
    }

    /// The mean and the longest time for a move, in seconds.
    fn seconds(&self) -> [f64; 2] {
        let mean = self.times.iter().sum::<Duration>().checked_div(self.times.len() as u32);
        [mean, self.times.iter().copied().max()].map(|time| time.unwrap_or_default().as_secs_f64())
    }

    fn summary(&self) -> Vec<String> {
        let (mut lines, [mean, longest]) = (Vec::new(), self.seconds().map(|seconds| seconds * 1e3));
        if let Some(file) = &self.file {
            let (owner, classes) =
                (self.course.map(|course| format!("{course}'s ")), self.classes.join(" and "));
            lines.push(format!(
                "{}{classes} of {file}, on {} positions",
                owner.unwrap_or_default(),
                self.positions
            ));
            lines.push(format!("Time for a move: {mean:.1} ms on average, {longest:.1} ms at most"));
        }
        let work =
            |share: f64| format!("Work: {}% of the positions that minimax looks at", (share * 100.0).floor());
        lines.extend(
            self.work.map(work).into_iter().chain(self.notes.iter().map(|note| format!("Note: {note}"))),
        );
        lines
    }

    fn verdict(&self) -> String {
        match &self.findings[..] {
            [] => "passed".to_owned(),
            [finding] if finding.case.is_none() => finding.to_string(),
            findings => kinds(findings),
        }
    }
}

/// Each kind among `findings`, with its count.
fn kinds<'a>(findings: impl IntoIterator<Item = &'a GradeFinding>) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    findings.into_iter().for_each(|finding| *counts.entry(finding.kind).or_default() += finding.count);
    Vec::from_iter(counts.iter().map(|(kind, count)| format!("{kind} ({count})"))).join(", ")
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.name, if self.findings.is_empty() { "passed" } else { "failed" })?;
        self.summary().iter().try_for_each(|line| writeln!(f, "{line}"))?;
        for check in Check::ALL {
            let failure = self.failure(check).map(|cause| format!("  {cause}")).unwrap_or_default();
            write!(f, "\n{check:7}  {:3} of {}{failure}", self.points(check), self.weights.of(check))?;
        }
        write!(f, "\ntotal    {:3} of {}", self.total(), self.weights.total())?;
        self.findings.iter().try_for_each(|finding| write!(f, "\n\n{finding}"))
    }
}

/// How a class did. It displays as the [`Grade`] of a single student, and else as a row for each.
#[derive(Clone, Debug, PartialEq)]
pub struct GradeReport {
    pub(super) grades: Vec<Grade>,
    /// The roster's.
    pub(super) notes: Vec<String>,
}

impl GradeReport {
    /// The students' grades, in the order of the roster. After a stop, only those that were finished.
    pub fn grades(&self) -> &[Grade] {
        &self.grades
    }

    /// A header, and a row for each student with the points for each check.
    pub fn to_csv(&self) -> String {
        let heading = ["Student".to_owned()].into_iter().chain(Check::ALL.map(|check| format!("{check:?}")));
        let heading =
            heading.chain(["Total", "Out of", "Course", "File", "Class", "Result"].map(String::from));
        let row = |grade: &Grade| {
            let points = Check::ALL.map(|check| grade.points(check)).into_iter();
            let points =
                points.chain([grade.total(), grade.weights.total()]).map(|points| points.to_string());
            let texts = [
                grade.course(),
                grade.file.clone().unwrap_or_default(),
                grade.classes.join(" and "),
                grade.verdict(),
            ];
            iter::once(csv::text(&grade.name))
                .chain(points)
                .chain(texts.map(|text| csv::text(&text)))
                .collect()
        };
        csv::to_csv(iter::once(heading.collect()).chain(self.grades.iter().map(row)))
    }
}

impl fmt::Display for GradeReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [grade] = self.grades() {
            return grade.fmt(f);
        }
        let row = |grade: &Grade| {
            let class = grade.classes.last().cloned().unwrap_or_default();
            [grade.name.clone(), grade.course(), class, grade.total().to_string(), grade.verdict()]
        };
        let heading = ["Student", "Course", "Class", "Points", "Result"].map(String::from);
        let rows = Vec::from_iter(iter::once(heading).chain(self.grades.iter().map(row)));
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|at| rows.iter().map(|row| row[at].chars().count()).fold(0, usize::max));
        let line = |[name, course, class, points, result]: &[String; 5]| {
            format!("{name:a$}  {course:b$}  {class:c$}  {points:>d$}  {result}")
        };
        f.write_str(&Vec::from_iter(rows.iter().map(line)).join("\n"))
    }
}

impl Report for GradeReport {
    fn report(&self, _: &Notation) -> impl Serialize {
        let players = self.grades.iter().map(|grade| {
            object! {
                name: &grade.name,
                file: &grade.file,
                course: grade.course,
                classes: &grade.classes,
                positions: grade.positions,
                passed: grade.findings.is_empty(),
                notes: &grade.notes,
                findings: Vec::from_iter(grade.findings.iter().map(GradeFinding::object)),
                work: grade.work,
                points: BTreeMap::from(Check::ALL.map(|check| (check.to_string(), grade.points(check)))),
                total: grade.total(),
                out_of: grade.weights.total(),
                mean_seconds: grade.seconds()[0],
                longest_seconds: grade.seconds()[1],
            }
        });
        object! { players: Vec::from_iter(players), notes: &self.notes }
    }
}
