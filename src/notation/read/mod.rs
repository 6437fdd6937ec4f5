//! Reading what people really have: board files, move lists and records.
#![expect(dead_code)]

mod error;
mod move_list;
mod record;
mod text;

pub use error::{ReadError, ReadErrorKind};
pub use text::{MAX_TEXT_BYTES, read_text};
