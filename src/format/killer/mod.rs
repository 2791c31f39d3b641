//! Killers typed by hand, as a map of labels with their sums or as a list of cages.

mod givens;
pub(super) mod list;
pub(super) mod map;
mod sums;

use super::draft::read_number;
use super::error::{Fault, excerpt};

/// A cage's sum, where `?` or 0 is none.
fn read_sum(word: &str) -> Result<Option<u32>, Fault> {
    let fault = || Fault::new(format!("`{}` is not a sum", excerpt(word))).help("write a number, or ? for no sum");
    if word == "?" { Ok(None) } else { read_number(word).map(Some).ok_or_else(|| fault().at(word)) }
}

/// Whether a line only names the part below it, as `Sums:` does.
fn is_caption(line: &str) -> bool {
    line.strip_suffix(':').is_some_and(|name| name.len() > 3 && name.chars().all(|c| c.is_alphabetic() || c == ' '))
}
