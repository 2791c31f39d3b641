//! The sums under a map: `a=3 b: 7, c = 6`.

use itertools::Itertools;

use super::cages::CageTarget;
use crate::format::text::{
    Heading, ParseError, excerpt, read_cell, read_number, read_target, rule_lines, trim, uncommented,
};

pub(super) const SIGNS: [char; 2] = ['=', ':'];
const HELP: &str = "write each sum as its label, = and a number, as in `a=12`";

pub(super) struct LabelSum<'a> {
    pub(super) label: &'a str,
    pub(super) clue: CageTarget<'a>,
}

/// Labels, signs and numbers, each as a word of its own.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = trim(uncommented(line)).trim_end_matches('.');
    let caption = line.get(..5).filter(|start| start.eq_ignore_ascii_case("sums:"));
    let words = line[caption.map_or(0, str::len)..].split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let mut follows_sign = false;
    let pieces = words.flat_map(|word| word.split_inclusive(SIGNS)).flat_map(move |piece| {
        // In `a=3:` the colon is KenKen's division.
        let is_quotient = follows_sign && piece.strip_suffix(':').and_then(read_number::<u32>).is_some();
        follows_sign = !is_quotient && piece.ends_with(SIGNS);
        let end = if is_quotient { piece.len() } else { piece.trim_end_matches(SIGNS).len() };
        [&piece[..end], &piece[end..]]
    });
    pieces.filter(|word| !word.is_empty())
}

fn is_sign(word: &str) -> bool {
    word.starts_with(SIGNS)
}

/// The sums of a line that has no signs: `a 3`, `a-3`, or a spreadsheet's `a,3`.
fn unsigned(line: &str) -> Option<Vec<LabelSum<'_>>> {
    let mut words = words(line)
        .flat_map(|word| word.splitn(if word.starts_with(char::is_numeric) { 1 } else { 2 }, ['-', '–']))
        .filter(|word| !word.is_empty());
    let mut sums = Vec::new();
    while let Some(label) = words.next() {
        label.chars().exactly_one().ok().filter(|label| label.is_alphabetic())?;
        sums.push(LabelSum { label, clue: CageTarget::read(words.next()?).ok().filter(|clue| clue.value.is_some())? });
    }
    Some(sums).filter(|sums| !sums.is_empty())
}

/// The sums of a line such as `a3 b17`, which could also be a row of labels.
pub(super) fn fused(line: &str) -> Option<Vec<LabelSum<'_>>> {
    let sums = words(line).map(|word| {
        let (label, number) = word.split_at(word.chars().next().filter(|label| label.is_alphabetic())?.len_utf8());
        Some(LabelSum {
            label,
            clue: CageTarget::read(number).ok().filter(|_| number.len() <= 2 && read_number::<u8>(number).is_some())?,
        })
    });
    sums.collect::<Option<Vec<_>>>().filter(|sums| !sums.is_empty())
}

/// Whether a line is meant as sums.
pub(super) fn is_line(line: &str) -> bool {
    has_signs(line) || unsigned(line).is_some()
}

/// Whether a line has labels with `=` or `:`, even if it starts with a mistake.
pub(super) fn has_signs(line: &str) -> bool {
    let start: Vec<&str> = words(line).take(12).collect();
    let is_pair = |words: &[&str]| match *words {
        [label, "=", ..] => label.chars().count() <= 3,
        [label, ":", sum, ..] => {
            label.chars().count() <= 3
                && (sum.len() <= 3 || read_target(sum).is_some_and(|(_, operator)| operator.is_some()))
                && !is_sign(sum)
        }
        _ => false,
    };
    let has_other_format =
        Heading::is_line(trim(line)) || start.iter().any(|word| word.len() > 12 || read_cell(word).is_some());
    !has_other_format && (is_pair(&start) || start.windows(3).filter(|words| is_pair(words)).count() > 1)
}

/// How many sums a line is meant to give.
pub(super) fn count(line: &str) -> usize {
    unsigned(line)
        .or_else(|| fused(line))
        .map_or_else(|| words(line).filter(|word| is_sign(word)).count(), |sums| sums.len())
}

pub(super) fn read(line: &str) -> Result<Vec<LabelSum<'_>>, ParseError> {
    if let Some(sums) = unsigned(line).or_else(|| fused(line)) {
        return Ok(sums);
    }
    let (mut words, mut sums) = (words(line).peekable(), Vec::new());
    while let Some(label) = words.next() {
        if words.next_if(|word| is_sign(word)).is_none() {
            return Err(ParseError::not(label, "a label with its sum").help(HELP));
        }
        let sum = words.next().filter(|_| !words.peek().is_some_and(|word| is_sign(word)));
        let missing =
            || ParseError::new(format!("the sum of cage `{}` is missing or runs into the next label", excerpt(label)));
        sums.push(LabelSum { label, clue: CageTarget::read(sum.ok_or_else(|| missing().help(HELP).at(label))?)? });
    }
    Ok(sums)
}

/// Whether a line only names the part below it, as `Sums:` does.
pub(super) fn is_caption(line: &str) -> bool {
    rule_lines::rule_of(line).is_none()
        && rule_lines::after_regions(line).is_none()
        && line
            .strip_suffix(':')
            .is_some_and(|name| name.len() > 3 && name.chars().all(|c| c.is_alphabetic() || c == ' '))
}
