//! Writing values in full.

use std::fmt::{self, Display, Write};

use super::form::Form;
use super::named::Named;
use super::{LEFT, RIGHT, Value};

fn write_form(
    f: &mut fmt::Formatter<'_>,
    forms: &[Form],
    names: &[Option<Named>],
    place: usize,
) -> fmt::Result {
    let (None, Form::Options(options)) = (names[place], &forms[place]) else {
        return names[place].map_or(Ok(()), |name| write!(f, "{name}"));
    };
    for (before, options) in ["{", "|"].into_iter().zip(options) {
        for (index, &option) in options.iter().enumerate() {
            f.write_str(if index == 0 { before } else { ", " })?;
            write_form(f, forms, names, option)?;
        }
    }
    f.write_char('}')
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (names, top) = (self.names(), self.forms.len() - 1);
        match names[top] {
            Some(name) => f.pad(&name.to_string()),
            None => write_form(f, &self.forms, &names, top),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Value({self})")
    }
}

impl Value {
    /// The text of this value, unless it is longer than `max_bytes`.
    ///
    /// Options repeat at every level, so `to_string` of a large value can outgrow any memory.
    pub fn to_string_within(&self, max_bytes: usize) -> Option<String> {
        // Each option takes a comma and a space, but the first of a side, which leaves one byte to spare.
        let braced = |lengths: &mut dyn Iterator<Item = usize>| {
            lengths.fold(0, |sum: usize, length| sum.saturating_add(length).saturating_add(2)) - 1
        };
        (self.measure_text(&|name| name.to_string().len(), &braced) <= max_bytes).then(|| self.to_string())
    }

    /// A measure of the text, from those of its names and of the options in each pair of braces.
    pub(super) fn measure_text(
        &self,
        named: &dyn Fn(Named) -> usize,
        braced: &dyn Fn(&mut dyn Iterator<Item = usize>) -> usize,
    ) -> usize {
        let mut measures = Vec::with_capacity(self.forms.len());
        for (form, name) in self.forms.iter().zip(self.names()) {
            measures.push(match (name, form) {
                (None, Form::Options(options)) => {
                    braced(&mut options.iter().flatten().map(|&place| measures[place]))
                }
                _ => name.map_or(0, named),
            });
        }
        measures[self.forms.len() - 1]
    }

    /// The name of each form that has one.
    pub(super) fn names(&self) -> Vec<Option<Named>> {
        let mut names: Vec<Option<Named>> = Vec::with_capacity(self.forms.len());
        for form in &self.forms {
            names.push(match form {
                Form::Number(number) => Some(Named::plain(*number)),
                Form::Options(options) => {
                    let named = |side: usize| -> Option<Vec<_>> {
                        options[side].iter().map(|&place| names[place]).collect()
                    };
                    named(LEFT).and_then(|left| Named::of(&left, &named(RIGHT)?))
                }
            });
        }
        names
    }
}
