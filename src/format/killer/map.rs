//! A killer as rows of labels, in which equal labels form a cage, followed by each label's sum.

use itertools::Itertools;

use super::cages::{self, CageTarget};
use super::sums::{self, LabelSum, is_caption};
use crate::format::text::columns::is_empty_row;
use crate::format::text::row::{self, usual_width};
use crate::format::text::{
    Cursor, ParseError, Parsed, RawPuzzle, SHORTEST, Settings, SourceText, Symbols, Wait, characters, counted, excerpt,
    givens, rule_lines, starts_list, trim, uncommented,
};
use crate::{Cage, Cell, MAX_CAGED_SIZE};

/// The widest row: givens and labels, with some to spare.
const WIDEST: usize = 2 * row::WIDEST;

/// The labels of a row, after its givens if it has any.
fn cells(line: &str) -> Vec<&str> {
    let words = trim(uncommented(line)).split(|c: char| c.is_whitespace() || "|,;".contains(c));
    let words = words.filter(|word| !word.is_empty()).take(WIDEST + 1).collect_vec();
    // Labels that are spaced apart may have several characters.
    let is_spaced = words.len() > 9 || (words.len() > 3 && words.iter().any(|word| word.len() < 3));
    let mut cells = Vec::new();
    for word in words {
        if is_spaced && word.chars().nth(3).is_none() && word != "…" && !word.starts_with("..") {
            cells.push(word);
        } else {
            cells.extend(characters(word).take(WIDEST + 1));
        }
    }
    cells
}

fn is_row(line: &str) -> bool {
    !uncommented(line).contains(['{', '[', ':', '=', '~'])
        && rule_lines::rule_of(line).is_none()
        && (1..=WIDEST).contains(&cells(line).len())
}

/// Whether a line could be a whole map: one word of N*N labels, among which are letters.
pub(super) fn is_one_line(line: &str) -> bool {
    let is_label = |c: char| c.is_ascii_alphanumeric() || c == '.';
    let has_letters = || line.matches(|c: char| c.is_ascii_alphabetic() && c != 'x').count() * 2 > line.len();
    (4..=MAX_CAGED_SIZE).any(|size| size * size == line.len()) && line.chars().all(is_label) && has_letters()
}

/// The rows of a map, which may all be on one line.
fn rows_of<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    match *lines {
        [line] if is_one_line(line) => {
            let size = line.len().isqrt();
            (0..size).map(|row| &line[row * size..][..size]).collect()
        }
        _ => lines.to_vec(),
    }
}

/// The rows and the sums of a line that holds a whole map, perhaps with gaps between its rows, and then sums.
pub(super) fn split_one_line(line: &str) -> Option<(Vec<&str>, &str)> {
    let is_gap = |c: char| c.is_whitespace() || "|,;/".contains(c);
    let (map, label) = line.split_once(sums::SIGNS)?.0.trim_end().rsplit_once(is_gap)?;
    let rows = rows_of(&map.split(is_gap).filter(|row| !row.is_empty()).collect_vec());
    let is_map = rows.iter().all(|row| row.len() == rows.len()) && is_one_line(&rows.concat());
    // A field such as `id=7` may stand beside a 16x16 puzzle, whose digits are letters too.
    let sums = line[map.len()..].trim_start_matches(is_gap);
    (is_map && label.len() == 1 && map.contains(label) && sums::count(sums) > 1).then_some((rows, sums))
}

fn is_uncaged(label: &str) -> bool {
    matches!(label, "." | "_" | "-" | "*" | "·")
}

/// Whether a line is the first after a map's rows. `a3` is a sum if `a` is a label above, and otherwise a label.
fn ends_rows<'a>(line: &str, mut above: impl ExactSizeIterator<Item = &'a str>) -> bool {
    let is_fused =
        above.len() > 3 && sums::fused(line).is_some_and(|sums| above.any(|row| cells(row).contains(&sums[0].label)));
    is_fused || sums::is_line(line)
}

/// How the rows divide into givens and labels.
#[derive(Clone, Copy)]
struct MapShape {
    size: usize,
    /// The cells in a row: the size, or twice that with givens.
    width: usize,
}

impl MapShape {
    fn of(rows: &[Vec<&str>], stated_size: Option<usize>) -> Self {
        let width = usual_width(rows.iter().map(Vec::len));
        let has_givens = width.is_multiple_of(2) && rows.len().abs_diff(width / 2) < rows.len().abs_diff(width);
        let size = stated_size.unwrap_or(if has_givens { width / 2 } else { width });
        Self { size, width: if width.abs_diff(2 * size) < width.abs_diff(size) { 2 * size } else { size } }
    }

    fn labels<'a>(self, rows: &[Vec<&'a str>]) -> impl Iterator<Item = &'a str> {
        rows.iter().flat_map(move |row| row.iter().skip(self.width - self.size).copied())
    }
}

/// The lines of the map that starts here and of its sums, or `None` if this line starts no map.
pub(super) fn frame<'a>(
    first: &SourceText<'a>,
    cursor: &mut Cursor<'a>,
    wait: Wait,
    stated_size: Option<usize>,
    symbols: &Symbols,
) -> Option<SourceText<'a>> {
    let mut ahead = *cursor;
    let (mut lines, has_sums) = frame_rows(first, &mut ahead, wait, stated_size, symbols)?;
    let (rows, first_sums) = split_one_line(first.trimmed())
        .unwrap_or_else(|| (rows_of(&lines.iter().map(SourceText::trimmed).collect_vec()), ""));
    let rows = rows.into_iter().map(cells).collect_vec();
    let shape = MapShape::of(&rows, stated_size);
    let starts_with_title = rows.len() > shape.size && rows[0].len() != shape.width;
    let is_square = rows.len() == shape.size && rows.iter().all(|row| row.len() == shape.width);
    let has_letters = || lines.iter().filter(|line| row::width(&line.text, symbols).is_none()).count() * 2 > rows.len();
    let is_map_alone =
        is_square && ((stated_size.is_some() && shape.width > shape.size) || (rows.len() > 3 && has_letters()));
    if starts_with_title || rows.len() > shape.size + 2 || !(has_sums || is_map_alone) {
        return None;
    }
    let cages = shape.labels(&rows).filter(|label| !is_uncaged(label)).unique().count();
    let mut missing = cages.saturating_sub(sums::count(first_sums));
    while let Some(line) = ahead.content_if(Wait::unless(missing == 0), |line| {
        (sums::is_line(line) && split_one_line(line).is_none())
            || (missing > 0 && has_sums && sums::fused(line).is_some())
    }) {
        missing = missing.saturating_sub(sums::count(&line.text));
        lines.push(line);
    }
    lines.extend(rule_lines::frame(&mut ahead));
    lines.extend(frame_givens(&mut ahead));
    lines.extend(rule_lines::frame(&mut ahead));
    *cursor = ahead;
    Some(SourceText::join(&lines))
}

/// The lines of givens under the sums. Where larger cages follow, they are the start of a list instead.
fn frame_givens<'a>(cursor: &mut Cursor<'a>) -> Vec<SourceText<'a>> {
    let (mut ahead, mut lines) = (*cursor, Vec::new());
    ahead.content_if(Wait::No, is_caption);
    while let Some(line) = ahead.content_if(Wait::No, |line| givens::find(line).is_some()) {
        lines.push(line);
    }
    if lines.is_empty() || ahead.is_before(Wait::No, starts_list) {
        return Vec::new();
    }
    *cursor = ahead;
    lines
}

/// The lines that could be rows of labels, and whether sums follow them.
fn frame_rows<'a>(
    first: &SourceText<'a>,
    cursor: &mut Cursor<'a>,
    wait: Wait,
    stated_size: Option<usize>,
    symbols: &Symbols,
) -> Option<(Vec<SourceText<'a>>, bool)> {
    if split_one_line(first.trimmed()).is_some()
        || (is_one_line(first.trimmed()) && cursor.is_before(wait, sums::is_line))
    {
        return Some((vec![first.clone()], true));
    }
    if !is_row(&first.text) {
        return None;
    }
    let first_width = cells(&first.text).len();
    let (mut lines, mut rows_of_givens) = (vec![first.clone()], 0);
    while let Some(last) = lines.last().filter(|_| lines.len() <= first_width + 2) {
        // Waiting is out where the lines so far may end in a whole puzzle of another kind.
        let width = row::width(&last.text, symbols);
        rows_of_givens = if width.is_some() { rows_of_givens + 1 } else { 0 };
        let may_go_on = match width {
            Some(width) if width != SHORTEST => rows_of_givens < width,
            _ => last.text.contains(char::is_alphabetic) && width.is_none_or(|width| rows_of_givens < width),
        };
        let has_label = |line: &SourceText| line.text.contains(|c: char| c.is_lowercase() && c != 'x');
        let is_stated_map = stated_size.is_some_and(|size| {
            [size, 2 * size].contains(&first_width) && (lines.len() < size || lines.iter().any(has_label))
        });
        let wait = Wait::unless(!is_stated_map && (wait == Wait::No || !may_go_on));
        let is_gap = |line: &str| is_caption(line) || row::is_border(line) || is_empty_row(line);
        cursor.skip_while(wait, is_gap);
        let is_end = |line: &str| ends_rows(line, lines.iter().map(|line| &*line.text));
        match cursor.content_if(wait, |line| is_row(line) && !is_end(line)) {
            Some(line) => lines.push(line),
            None => {
                // Under a grid of givens, `P 2` is the next puzzle's title.
                let has_letters = lines.iter().any(|line| row::width(&line.text, symbols).is_none());
                let starts_sums = |line: &str| if has_letters { is_end(line) } else { sums::has_signs(line) };
                let has_sums = cursor.is_before(wait, starts_sums);
                return Some((lines, has_sums));
            }
        }
    }
    None
}

pub(super) fn read(mut lines: Vec<&str>, settings: &Settings) -> Parsed {
    let (stated_size, symbols) = (settings.size, &settings.symbols);
    if let Some((rows, sums)) = lines.first().copied().and_then(split_one_line) {
        lines = [&rows, &[sums][..], &lines[1..]].concat();
    }
    let given_lines = lines.extract_if(.., |line| givens::find(line).is_some()).collect_vec();
    let height = (0..lines.len()).find(|&index| ends_rows(lines[index], lines[..index].iter().copied()));
    let sum_lines = lines.split_off(height.unwrap_or(lines.len()));
    let lines = rows_of(&lines);
    let rows = lines.iter().map(|line| cells(line)).collect_vec();
    let shape = MapShape::of(&rows, stated_size);
    check_shape(&lines, &rows, shape)?;
    let mut raw = RawPuzzle::new(shape.size)?;
    if shape.width > shape.size {
        raw.givens =
            Some(symbols.read_cells(rows.iter().flat_map(|row| row[..shape.size].iter().copied()), shape.size)?);
    }
    for given in given_lines.into_iter().filter_map(givens::find).flatten() {
        given.add_to(&mut raw, symbols)?;
    }
    let labels = shape.labels(&rows).map(|label| Some(label).filter(|label| !is_uncaged(label))).collect_vec();
    let used = labels.iter().flatten().copied().unique().collect_vec();
    if let Some(label) = used.iter().find(|label| !label.chars().all(char::is_alphanumeric)) {
        let help = "label cages with letters or digits, and write . for a cell in no cage";
        return Err(ParseError::not(label, "a label").help(help));
    }
    let sums: Vec<LabelSum> = sum_lines.into_iter().map(sums::read).flatten_ok().try_collect()?;
    if sums.is_empty()
        && (1..=shape.size).contains(&used.len())
        && labels.contains(&None)
        && !settings.has_optional_sums
    {
        let alphabet: String = used.iter().sorted_by_key(|label| label.chars().next()).copied().collect();
        let cause =
            "these letters are not digits of this grid, and no sums follow that would make them a killer's cages";
        return Err(ParseError::new(cause)
            .help(format!("if they are its digits, name them all in order: --symbols {alphabet}")));
    }
    check_sums(&used, &sums, settings.has_optional_sums)?;
    let cage = |&label: &&str| {
        let cells = labels.iter().enumerate().filter_map(|(index, own)| {
            Some((Cell::new(index / shape.size, index % shape.size), own.filter(|&own| own == label)?))
        });
        (sums.iter().find(|sum| sum.label == label).map_or(CageTarget::NONE, |sum| sum.clue), cells.collect_vec())
    };
    let cages = used.iter().map(cage).collect_vec();
    cages::add(&mut raw, &cages, settings)?;
    // In a typed map, a cage in pieces is usually a typo.
    for (_, cells) in &cages {
        if let [first, stray, ..] = &Cage::new(cells.iter().map(|&(cell, _)| cell), None).parts()[..] {
            raw.warnings
                .push(format!("cage `{}` is in pieces: {} is not joined to {}", cells[0].1, stray[0], first[0]));
        }
    }
    Ok(raw)
}

fn check_shape(lines: &[&str], rows: &[Vec<&str>], MapShape { size, width }: MapShape) -> Result<(), ParseError> {
    if let Some((index, row)) = rows.iter().find_position(|row| row.len() != width) {
        let cause = format!("row {} of the map has {}, not {width}", index + 1, counted(row.len(), "cell"));
        let givens = if width > size { format!("{size} givens or blanks, then ") } else { String::new() };
        let help = format!("each row has {givens}{size} labels, one for each cell; . is a cell in no cage");
        return Err(ParseError::new(cause).help(help).at(lines[index]));
    }
    let error = ParseError::new(format!("the map has {} of {}", counted(rows.len(), "row"), counted(size, "label")));
    match lines.last() {
        Some(last) if rows.len() < size => {
            Err(error.help(format!("add the missing {}", counted(size - rows.len(), "row"))).at(last))
        }
        Some(last) if rows.len() > size => {
            let repeated = lines.iter().tuple_windows().find(|(above, line)| above == line).map(|(_, line)| line);
            let help = "look for a row typed twice; a title needs `title:` before it, and a sum `=`";
            Err(error.help(help).at(repeated.unwrap_or(last)))
        }
        _ => Ok(()),
    }
}

/// Every label in the map must have one sum, and every sum a label in the map.
fn check_sums(used: &[&str], sums: &[LabelSum], are_optional: bool) -> Result<(), ParseError> {
    let missing = used.iter().copied().filter(|&label| sums.iter().all(|sum| sum.label != label)).collect_vec();
    let suggest = |otherwise: &str| match missing[..] {
        [label] => format!("did you mean `{label}`, which has no sum? Upper and lower case differ"),
        _ => otherwise.to_owned(),
    };
    for (index, LabelSum { label, .. }) in sums.iter().enumerate() {
        if !used.contains(label) {
            let error = ParseError::new(format!("this sum is for `{}`, but the map has no such cage", excerpt(label)));
            let help = match missing.iter().find(|own| own.eq_ignore_ascii_case(label)) {
                Some(own) => format!("the map has `{own}`, and upper and lower case differ"),
                None => suggest("check the label here and in the map"),
            };
            return Err(error.help(help).at(label));
        }
        if sums[..index].iter().any(|earlier| earlier.label == *label) {
            let error = ParseError::new(format!("cage `{label}` has two sums"));
            return Err(error.help(suggest("give each cage its own label: after z, go on with A")).at(label));
        }
    }
    let Some(first) = missing.first().filter(|_| !are_optional) else { return Ok(()) };
    let cause = match missing.len() {
        1 => format!("cage `{first}` has no sum"),
        _ if sums.is_empty() => "the map has no sums under it".to_owned(),
        _ => format!("cages {} have no sum", missing.iter().map(|label| format!("`{label}`")).join(", ")),
    };
    Err(ParseError::new(cause)
        .help(format!("add it under the map, as in `{first}=12`, or `{first}=?` if none is printed"))
        .at(first))
}
