//! Other programs' lists of cages in bare numbers, such as `12;2,6;2,5`. They are refused, since they do not say whether
//! they count from 0, or rows first.

use itertools::Itertools;

use crate::format::text::{Cursor, ParseError, ReadError, Start, Wait, read_number, row, uncommented};

/// How many lines are enough to tell.
const SAMPLE: usize = 12;

pub(crate) fn error() -> ParseError {
    ParseError::new(
        "this seems to be a list of cages in bare numbers, which may count from 0 or 1, and rows or columns first",
    )
    .help("write each cage as its sum and its cells, row first and from 1, as in `12: r1c1 r1c2`")
}

/// The numbers of a line that has only a cage's worth of them, with punctuation between.
fn numbers(line: &str) -> Option<Vec<&str>> {
    let words = uncommented(line)
        .split(|c: char| c.is_whitespace() || ",;:=()[]{}\"".contains(c))
        .filter(|word| !word.is_empty());
    // A cell may be written A1.
    let is_number = |word: &str| matches!(word.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'9' | b'A'..=b'I' | b'a'..=b'i', b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9']);
    let numbers: Vec<_> = words.take(34).map(|word| is_number(word).then_some(word)).collect::<Option<_>>()?;
    ((2..34).contains(&numbers.len()) && numbers[0].starts_with(char::is_numeric)).then_some(numbers)
}

/// Whether a line sets one number apart from the rest, as a sum from its cells.
fn is_cage(line: &str) -> bool {
    // A numbered row of a grid has more after its colon.
    if line.split_once(':').is_some_and(|(sum, cells)| sum.len() < 4 && cells.split_whitespace().count() < 9)
        || uncommented(line).contains(char::is_alphabetic)
    {
        return true;
    }
    let line = uncommented(line).replace(", ", ",");
    let groups = line.split(|c: char| c.is_whitespace() || ";:=()[]".contains(c)).map(|group| group.trim_matches(','));
    let commas = groups.filter(|group| !group.is_empty()).map(|group| group.matches(',').count()).collect_vec();
    matches!(&commas[..], [0, cells @ ..] | [cells @ .., 0] if !cells.is_empty() && cells.iter().all(|&commas| commas == 1))
}

/// Whether rows that have one separator throughout are cages, as against a grid's rows.
fn are_cages(rows: &[Vec<&str>]) -> bool {
    let has_sum = |row: &&Vec<&str>| {
        let is_sum = |word: &str| word.len() == 2 && word.parse().is_ok_and(|sum: usize| sum > row.len().max(9));
        is_sum(row[0]) || is_sum(row[row.len() - 1])
    };
    // A grid may be written in groups of two digits.
    let is_grouped = rows.iter().flatten().map(|word| word.len()).all_equal();
    let has_sums = rows.iter().filter(has_sum).count() > 1;
    let lengths = || rows.iter().map(Vec::len);
    let is_square = rows[0].len() > 3 && lengths().take(rows[0].len()).all_equal() && rows.len() >= rows[0].len();
    let usual = row::usual_width(lengths());
    let is_ragged = !is_square && lengths().filter(|&length| length != usual).count() > (rows.len() / 4).max(1);
    // A sum and two numbers for each cell.
    let has_pairs = lengths().skip(1).all(|length| length % 2 == 1);
    if is_ragged { has_sums || has_pairs } else { has_sums && !is_grouped && usual % 2 == 1 && rows.len() == SAMPLE }
}

/// Passes such a list, if one starts here or under this line, and gives its one error.
pub(super) fn refuse(start: &Start, cursor: &mut Cursor) -> Option<ReadError> {
    let is_numbers = |line: &str| numbers(line).is_some();
    let is_count = start.text.len() <= 2 && read_number::<u8>(start.text).is_some();
    if !is_count && !is_numbers(start.text) {
        return None;
    }
    let (mut ahead, mut lines) = (*cursor, Vec::from_iter((!is_count).then(|| start.line.clone())));
    while lines.len() < SAMPLE
        && let Some(line) = ahead.content_if(Wait::No, is_numbers)
    {
        lines.push(line);
    }
    let rows = lines.iter().filter_map(|line| numbers(line.trimmed())).collect_vec();
    let are_sums_set_apart = lines.iter().filter(|line| is_cage(line.trimmed())).count() * 2 > lines.len();
    if rows.is_empty() || !(are_sums_set_apart || are_cages(&rows)) {
        return None;
    }
    ahead.skip_while(Wait::No, is_numbers);
    *cursor = ahead;
    Some(error().within(start.line))
}
