//! The games that the courses' players expect, and those that they cannot play.

use super::PlayerSpec;
use super::error::{PlayerSpecError, PlayerSpecErrorKind};
use super::kind::PlayerKind;
use crate::courses::{Course, Script};
use crate::players::PlayerDefaults;
use crate::{Board, Position, Rules, Size};

impl PlayerSpec {
    /// The full board that suits `players`, if any of them was written for a course.
    ///
    /// A CMPT 355 program brings the `centre` rules on 8x8. Python files of one course bring its rules and size. On
    /// 8x8 all three courses open alike, so that is the board for a mix of them.
    pub fn usual_start<'a>(players: impl IntoIterator<Item = &'a Self>) -> Option<Position> {
        let boards = players.into_iter().filter_map(|player| match player.kind {
            PlayerKind::Agent => Some((Size::STANDARD, Rules::Centre)),
            _ => player.course().map(|course| (course.size(), course.rules())),
        });
        let (size, rules) = boards.reduce(|one, other| match (one.1, other.1) {
            _ if one == other => one,
            (Rules::Centre, _) | (_, Rules::Centre) => (Size::STANDARD, Rules::Centre),
            // Northwestern's rules allow these openings too.
            _ => (Size::STANDARD, Rules::Pomona),
        })?;
        Position::new(size, rules).ok()
    }

    /// Checks that the player can play on from `start` once `random_plies` moves have been made for it.
    pub(crate) fn check_start(&self, start: &Position, random_plies: u32) -> Result<(), PlayerSpecError> {
        let (holes, size, rules) = (start.empty_squares().len() as u32, start.size(), start.rules());
        let makes_removal = start.is_opening() && holes + random_plies.min(2) < 2;
        let cause = if self.kind == PlayerKind::Agent
            && makes_removal
            && !all_openings(start, &is_as_in_centre)
        {
            format!(
                "a CMPT 355 program knows only the centre rules, not {rules}: use those, or start after the two removals"
            )
        } else if let Some(course) = self.course().filter(|course| !course.allows(size)) {
            format!("{course}'s boards are square, and {size} is not")
        } else if self.kind == PlayerKind::Python && holes < 2 && !start.is_opening() {
            "a course's player takes a board with under two empty squares for an opening".to_owned()
        } else {
            return Ok(());
        };
        Err(PlayerSpecErrorKind::UnsupportedGame.because(cause))
    }

    /// What becomes of a Python player in openings from `start` that its course does not have, if there are any.
    pub(super) fn opening_warning(&self, start: &Position) -> Option<String> {
        let course =
            self.course().filter(|course| !all_openings(start, &|position| course.knows(position)))?;
        Some(format!(
            "{course} opens otherwise, so where it names no legal removal, the first is made for it"
        ))
    }

    /// The student's file, if this is one.
    pub(crate) fn script(&self) -> Option<&Script> {
        (self.kind == PlayerKind::Python).then_some(&self.options.script)
    }

    /// The same player, run from `script`.
    pub(crate) fn with_script(&self, script: Script) -> Self {
        let mut spec = self.clone();
        spec.options.script = script;
        spec
    }

    /// The student who is called `name` in the class that this names. A `name=` goes before it, unless the student
    /// `is_alone`.
    pub(crate) fn student(&self, script: Script, name: &str, is_alone: bool) -> Self {
        let text = if is_alone {
            self.text.clone()
        } else {
            format!("{}/{name}", self.text.trim_end_matches('/')).into()
        };
        Self { text, ..self.with_script(script) }.with_name(match &self.options.name {
            Some(given) if is_alone => given.clone(),
            Some(given) => format!("{given} {name}"),
            None => name.to_owned(),
        })
    }

    /// The limits, the seed and the timeout that the text gives.
    pub(crate) fn own_settings(&self) -> PlayerDefaults {
        self.options.own
    }

    fn course(&self) -> Option<Course> {
        self.script()?.guess_course()
    }
}

/// Whether `holds` for `position` and all that can follow it, as far as they are in the opening.
fn all_openings(position: &Position, holds: &dyn Fn(&Position) -> bool) -> bool {
    !position.is_opening()
        || holds(position) && position.children().all(|(_, next)| all_openings(&next, holds))
}

/// Whether the `centre` rules would allow just the same removals.
fn is_as_in_centre(position: &Position) -> bool {
    Position::compose(position.size(), position.placed_stones(), position.side_to_move(), Rules::Centre)
        .is_ok_and(|other| other.legal_moves()[..] == position.legal_moves()[..])
}
