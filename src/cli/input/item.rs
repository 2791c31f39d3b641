//! A part of the input, before and after it is parsed.

use std::sync::Arc;

use sumoku::format::{Columns, Frame};
use sumoku::{Limits, load};

use super::entry::Entry;
use super::fault::{Cause, Fault};

pub type Item = Result<Entry, Fault>;

/// An item that any thread may parse.
pub enum Framed {
    Record { index: u64, source: Arc<str>, frame: Frame },
    Parsed(Box<Item>),
}

impl Framed {
    /// Only a picture takes long enough to need the limits.
    pub fn parse(self, limits: &Limits) -> Item {
        match self {
            Self::Record { index, source, frame } => match load::read(frame, limits) {
                Ok(record) => Ok(Entry::read(index, source, record)),
                Err(error) => Err(Fault { source, cause: Cause::Record(index, error) }),
            },
            Self::Parsed(item) => *item,
        }
    }

    /// Whether it gets a record in the output, as a puzzle or as `invalid`.
    pub fn is_record(&self) -> bool {
        self.parsed().is_none_or(|item| matches!(item, Ok(_) | Err(Fault { cause: Cause::Record(..), .. })))
    }

    /// Its other columns, once it is parsed.
    pub fn columns(&self) -> Option<&Columns> {
        match self.parsed()? {
            Ok(entry) => entry.columns(),
            Err(Fault { cause: Cause::Record(_, error), .. }) => Some(error.columns()),
            Err(_) => None,
        }
    }

    /// The bytes of its text, until it is parsed.
    pub fn size(&self) -> usize {
        if let Self::Record { frame, .. } = self { frame.size() } else { 0 }
    }

    fn parsed(&self) -> Option<&Item> {
        if let Self::Parsed(item) = self { Some(item) } else { None }
    }
}

impl From<Item> for Framed {
    fn from(item: Item) -> Self {
        Self::Parsed(Box::new(item))
    }
}
