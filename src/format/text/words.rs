//! The small words that many formats share: cells, numbers and the names of rules.

use super::cursor::{trim, uncommented};
use super::error::{ParseError, excerpt};
use crate::{Cell, Operator, PuzzleKind, Rule};

/// The rule set of that name.
pub(crate) fn read_rules(name: &str) -> Result<PuzzleKind, ParseError> {
    PuzzleKind::from_name(name.trim()).ok_or_else(|| {
        let error = ParseError::unsupported(&format!("`{}`", excerpt(name)));
        error.help("the rules are sudoku, killer, latin, sumoku or calcudoku; jigsaw regions and constraints are listed apart").at(name)
    })
}

/// A cell written `r1c2`, in either case.
pub(crate) fn read_cell(text: &str) -> Option<Cell> {
    let (row, column) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some(Cell::new(read_number::<usize>(row)?.checked_sub(1)?, read_number::<usize>(column)?.checked_sub(1)?))
}

/// A number written in decimal digits alone.
pub(crate) fn read_number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok().filter(|_| !text.starts_with(['+', '-']))
}

/// The digits of a cell that a data frame or NumPy has written `7.0`, `7.` or `7.000e+00`.
pub(crate) fn read_decimal(text: &str) -> Option<&str> {
    const TWO_DIGITS: &str = "10111213141516171819202122232425";
    let (whole, fraction) = text.split_once('.')?;
    read_number::<u8>(whole).filter(|_| whole.len() <= 2)?;
    let (fraction, exponent) = fraction.split_once(['e', 'E']).unwrap_or((fraction, "+00"));
    match exponent {
        "+00" => fraction.bytes().all(|byte| byte == b'0').then_some(whole),
        "+01" => {
            let value: f64 = text.parse().ok()?;
            let index = (10..=25u8).position(|digit| f64::from(digit) == value)?;
            Some(&TWO_DIGITS[2 * index..][..2])
        }
        _ => None,
    }
}

/// Refuses cells such as `r1c1:r1c4`, which may be a range or only its two ends.
pub(crate) fn refuse_ranges(line: &str) -> Result<(), ParseError> {
    let is_between_words = |c: char| !c.is_ascii_alphanumeric();
    for (colon, _) in line.match_indices(':') {
        let (before, after) = (line[..colon].trim_end(), line[colon + 1..].trim_start());
        let first = before.rsplit(is_between_words).next().unwrap_or_default();
        let last = after.split(is_between_words).next().unwrap_or_default();
        let (Some(from), Some(to)) = (read_cell(first), read_cell(last)) else { continue };
        let range = &line[before.len() - first.len()..line.len() - after.len() + last.len()];
        // A colon and a space may set an arrow's bulb apart from a line that leaves it diagonally.
        let is_bulb = range.contains(": ") && from.row.abs_diff(to.row).max(from.column.abs_diff(to.column)) == 1;
        if !from.touches(to) && !is_bulb {
            let cause = format!("`{}` may be two cells or all those from one to the other", excerpt(range));
            return Err(ParseError::new(cause)
                .help("list every cell, with spaces between: `r1c1 r1c2 r1c3`")
                .at(range));
        }
    }
    Ok(())
}

/// The two numbers of `3x2`.
pub(crate) fn read_dimensions(value: &str) -> Option<(usize, usize)> {
    let (height, width) = value.split_once(['x', 'X', '×'])?;
    Some((read_number(height.trim())?, read_number(width.trim())?))
}

pub(crate) fn read_switch(value: &str) -> Option<bool> {
    match &*value.to_lowercase() {
        "yes" | "y" | "true" | "on" | "1" | "both" => Some(true),
        "no" | "n" | "false" | "off" | "0" | "none" => Some(false),
        _ => None,
    }
}

/// Whether a word is a cell, a mistyped one, or several run together.
pub(crate) fn is_like_cell(word: &str) -> bool {
    matches!(word.as_bytes(), [b'r' | b'R', b'0'..=b'9', _, rest @ ..] if rest.len() < 5 || word[2..].starts_with(['c', 'C']))
}

/// The rule of that name, with or without its hyphen, or of the longer name that setters use.
pub(crate) fn read_rule(name: &str) -> Option<Rule> {
    let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
    // Most words that are asked about are sums and labels, and no rule's name has a digit.
    let may_be_name = (2..20).contains(&name.len()) && !name.contains(|c: char| c.is_ascii_digit());
    match &*may_be_name.then(|| letters(name))? {
        "thermometer" => Some(Rule::THERMO),
        "whispers" => Some(Rule::WHISPER),
        "skyscrapers" => Some(Rule::SKYSCRAPER),
        name => {
            let spelt = |name: &str| {
                Rule::ALL.iter().copied().find(|rule| rule.name().bytes().filter(|&byte| byte != b'-').eq(name.bytes()))
            };
            spelt(name).or_else(|| spelt(name.strip_suffix("line")?))
        }
    }
}

/// A constraint's value: a number, `X` or `V`.
pub(crate) fn read_value(word: &str) -> Option<u32> {
    match word {
        "X" | "x" => Some(10),
        "V" | "v" => Some(5),
        _ => read_number(word),
    }
}

/// A number, and the KenKen operator after it if it has one: `12x`.
pub(crate) fn read_target(word: &str) -> Option<(u32, Option<Operator>)> {
    let (number, sign) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
    Some((read_number(number)?, if sign.is_empty() { None } else { Some(Operator::from_name(sign)?) }))
}

/// The words of a cage such as `12: r1c1 r1c2`. A + joins cells, unless it is the operator of the number before it.
pub(crate) fn cage_words(line: &str) -> impl Iterator<Item = &str> {
    let words = trim(uncommented(line)).split(|c: char| c.is_whitespace() || ",;:=()\"".contains(c));
    let words = words.flat_map(|word| word.split_inclusive('+'));
    words
        .map(|word| if read_target(word).is_some() { word } else { word.trim_end_matches('+') })
        .filter(|word| !word.is_empty())
}

/// Whether a line alone shows that it starts a list of cages.
pub(crate) fn starts_list(line: &str) -> bool {
    let is_sum = |word: &str| {
        (word.len() <= 3 && word.starts_with(|c: char| c.is_ascii_digit() || c == '?'))
            || read_target(word).is_some_and(|(_, operator)| operator.is_some())
    };
    cage_words(line).next().is_some_and(|first| is_sum(first) || read_cell(first).is_some())
        && cage_words(line).any(is_like_cell)
}
