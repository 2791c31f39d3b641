//! Game ids of Solo, from Simon Tatham's puzzles: `3x3k:GIVENS,WALLS,SUMS`.

use itertools::Itertools;

use super::text::{ParseError, Parsed, RawPuzzle, Settings, Start, counted, read_number, trim};
use crate::{BlockShape, Grid, MAX_CAGED_SIZE, PuzzleError};

/// The first number of the parameters, the second if there is one, the letters after them, and the rest.
fn parts(text: &str) -> Option<(usize, Option<usize>, &str, &str)> {
    let (parameters, rest) = text.split_at(text.find([':', '#']).filter(|&end| end < 20)?);
    let (first, after) = split_number(parameters);
    let (second, flags) =
        after.strip_prefix('x').map(split_number).filter(|(second, _)| !second.is_empty()).unwrap_or(("", after));
    let is_id = (!second.is_empty() || flags.contains(['j', 'k'])) && flags.chars().all(|c| c.is_ascii_alphanumeric());
    is_id.then_some((read_number(first)?, read_number(second), flags, rest))
}

pub(super) fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

pub(super) fn starts(text: &str) -> bool {
    // `3x3: ` and `3x3:..5` are a name before a line.
    let is_description = |rest: &str| rest.len() > 1 && !rest.contains([' ', '.']) && !rest.starts_with(":0");
    text.starts_with(|c: char| c.is_ascii_digit()) && parts(text).is_some_and(|(.., rest)| is_description(rest))
}

pub(super) fn test(start: &Start) -> bool {
    starts(start.text)
}

pub(super) fn read(text: &str, _: &Settings) -> Parsed {
    let text = trim(text);
    let (height, width, flags, rest) = parts(text).ok_or_else(|| ParseError::new("a Solo id starts like `3x3k:`"))?;
    let is_jigsaw = flags.contains('j') || height == 1 || width == Some(1);
    let width = width.unwrap_or(if is_jigsaw { 1 } else { height });
    let description = rest.strip_prefix(':').ok_or_else(|| seed_error("Solo"))?;
    let mut raw = RawPuzzle::new(height.saturating_mul(width))?;
    (raw.block, raw.diagonal) = ((!is_jigsaw).then_some(BlockShape { height, width }), flags.contains('x'));
    let parts = [Some("givens"), is_jigsaw.then_some("regions"), flags.contains('k').then_some("walls, sums")];
    let (wanted, sections) = (parts.into_iter().flatten().join(", "), description.splitn(5, ',').collect_vec());
    if sections.len() != wanted.split(',').count() {
        return Err(ParseError::new(format!("an id of this kind has these parts: {wanted}")).at(description));
    }
    if is_jigsaw {
        raw.set_regions(&read_areas(sections[1], raw.size)?, sections[1]);
    }
    if let [_, .., walls, sums] = sections[..] {
        add_cages(&mut raw, walls, sums)?;
    }
    let digits = read_values(sections[0], raw.size)?.into_iter().map(|value| u8::try_from(value).unwrap_or(u8::MAX));
    let too_high = || ParseError::new(format!("a given is above {}", raw.size)).at(sections[0]);
    raw.givens = Some(Grid::from_digits(digits.collect()).ok_or_else(too_high)?);
    Ok(raw)
}

pub(super) fn seed_error(game: &str) -> ParseError {
    ParseError::new(format!("this is a random seed, which only {game} can turn into a puzzle"))
        .help("copy the game ID instead")
}

pub(super) fn unexpected(text: &str) -> ParseError {
    let symbol = text.split_inclusive(|_| true).next().unwrap_or(text);
    ParseError::new(format!("`{symbol}` has no meaning here in a game ID")).at(symbol)
}

/// The number in each cell, with 0 for those that a letter skips.
fn read_values(section: &str, size: usize) -> Result<Vec<u32>, ParseError> {
    let (mut rest, mut values) = (section, Vec::new());
    while let Some(byte) = rest.bytes().next().filter(|_| values.len() <= size * size) {
        let (number, after) = split_number(rest);
        match byte {
            b'0'..=b'9' => {
                values.push(read_number(number).ok_or_else(|| ParseError::new("this number is too large").at(number))?)
            }
            b'a'..=b'z' => values.resize(values.len() + usize::from(byte - b'a') + 1, 0),
            b'_' => {}
            _ => return Err(unexpected(rest)),
        }
        rest = if number.is_empty() { &rest[1..] } else { after };
    }
    require_count(values.len(), size * size, "cell", section).map(|()| values)
}

fn require_count(found: usize, wanted: usize, noun: &str, section: &str) -> Result<(), ParseError> {
    let amount = if found < wanted { "fewer" } else { "more" };
    let error =
        || ParseError::new(format!("this part of the id covers {amount} than the grid's {}", counted(wanted, noun)));
    if found == wanted { Ok(()) } else { Err(error().help("copy the whole game ID again").at(section)) }
}

/// Whether each inner edge is open: left-right neighbours row by row, then up-down neighbours column by column.
///
/// In Keen, a number after a symbol says how often it stands.
fn read_open_edges(walls: &str, size: usize) -> Result<Vec<bool>, ParseError> {
    let (edges, mut is_open) = (2 * size * (size - 1), Vec::new());
    let mut rest = walls;
    while let Some(byte) = rest.bytes().next().filter(|_| is_open.len() <= edges + 1) {
        let run = match byte {
            b'_' => vec![false],
            b'a'..=b'y' => (b'a'..=byte).map(|_| true).chain([false]).collect(),
            b'z' => vec![true; 25],
            _ => return Err(unexpected(rest)),
        };
        let (number, after) = split_number(&rest[1..]);
        let times = if number.is_empty() { 1 } else { read_number(number).unwrap_or(usize::MAX) };
        is_open.extend(run.repeat(times.min(edges + 2)));
        rest = after;
    }
    // One closing wall follows the edges.
    require_count(is_open.len().saturating_sub(1), edges, "inner edge", walls)?;
    is_open.truncate(edges);
    Ok(is_open)
}

/// The area of each cell, among those that the walls enclose.
pub(super) fn read_areas(walls: &str, size: usize) -> Result<Vec<Option<usize>>, ParseError> {
    let places = (0..size).cartesian_product(0..size - 1);
    let across = places.clone().map(|(row, column)| (row * size + column, row * size + column + 1));
    let down = places.map(|(column, row)| (row * size + column, (row + 1) * size + column));
    let mut areas = (0..size * size).map(Some).collect_vec();
    for ((first, second), _) in across.chain(down).zip(read_open_edges(walls, size)?).filter(|&(_, is_open)| is_open) {
        let (kept, merged) = (areas[first], areas[second]);
        areas.iter_mut().filter(|area| **area == merged).for_each(|area| *area = kept);
    }
    Ok(areas)
}

fn add_cages(raw: &mut RawPuzzle, walls: &str, sums: &str) -> Result<(), ParseError> {
    let size = raw.size;
    if size > MAX_CAGED_SIZE {
        return Err(ParseError::new(PuzzleError::TooLargeForCages { size }));
    }
    let cages = read_areas(walls, size)?;
    let values = read_values(sums, size)?;
    let placed = cages.iter().flatten().copied().zip(values).filter(|&(_, sum)| sum > 0).collect_vec();
    if placed.iter().map(|&(cage, _)| cage).unique().count() < placed.len() {
        return Err(ParseError::new("a cage has two sums").at(sums));
    }
    raw.add_groups(&cages, |cage| placed.iter().find(|(own, _)| own == cage).map(|&(_, sum)| sum));
    Ok(())
}
