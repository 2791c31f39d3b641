//! Game ids of Keen, the KenKen among Simon Tatham's puzzles: `6:WALLS,CLUES`.

use itertools::Itertools;

use super::solo::{read_areas, seed_error, split_number, unexpected};
use super::text::{ParseError, Parsed, RawPuzzle, Settings, Start, counted, read_number, unwrapped};
use crate::rules::kenken_cage;
use crate::{Cell, Operator, PuzzleKind};

/// The size, the letters of the generator's settings, and the rest from its `:` or `#`.
fn parts(text: &str) -> Option<(usize, &str, &str)> {
    let (size, rest) = split_number(text);
    let (settings, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_lowercase())?);
    let is_known = matches!(settings.as_bytes(), [] | [b'm'] | [b'd', _] | [b'd', _, b'm']);
    (size.len() <= 2 && is_known).then_some((read_number(size)?, settings, rest))
}

pub(super) fn starts(text: &str) -> bool {
    let Some((_, settings, rest)) = parts(unwrapped(text)) else { return false };
    let Some(description) = rest.strip_prefix(':') else { return !settings.is_empty() && rest.starts_with('#') };
    let (walls, clues) = description.split_once(',').unwrap_or((description, ""));
    let has_clue = matches!(clues.as_bytes(), [b'a' | b'm' | b's' | b'd', b'0'..=b'9', _, ..]);
    walls.starts_with(|c: char| c == '_' || c.is_ascii_lowercase())
        && walls.chars().all(|c| c == '_' || c.is_ascii_alphanumeric())
        && (has_clue || walls.contains('_'))
}

pub(super) fn test(start: &Start) -> bool {
    starts(start.text)
}

pub(super) fn read(text: &str, _: &Settings) -> Parsed {
    let (size, _, rest) = parts(unwrapped(text)).ok_or_else(|| ParseError::new("a Keen id starts like `6:`"))?;
    let description = rest.strip_prefix(':').ok_or_else(|| seed_error("Keen"))?;
    let (walls, clues_text) = description.split_once(',').unwrap_or((description, ""));
    let mut raw = RawPuzzle { rules: Some(PuzzleKind::KenKen), ..RawPuzzle::new(size)? };
    let areas = read_areas(walls, size)?;
    let cages = areas.iter().unique().collect_vec();
    let clues = read_clues(clues_text)?;
    if clues.len() != cages.len() {
        let cause = format!("the id has {}, but {}", counted(cages.len(), "cage"), counted(clues.len(), "clue"));
        return Err(ParseError::new(cause).help("copy the whole game ID again").at(description));
    }
    for (cage, (operator, value)) in cages.into_iter().zip(clues) {
        let members = areas.iter().positions(|area| area == cage);
        let cells = members.map(|index| Cell::new(index / size, index % size)).collect_vec();
        raw.add_constraint(kenken_cage(&cells, operator).with_value(value), clues_text, &[]);
    }
    Ok(raw)
}

fn read_clues(mut rest: &str) -> Result<Vec<(Operator, u32)>, ParseError> {
    let mut clues = Vec::new();
    while let Some(letter) = rest.bytes().next() {
        let operator = match letter {
            b'a' => Operator::Add,
            b'm' => Operator::Multiply,
            b's' => Operator::Subtract,
            b'd' => Operator::Divide,
            _ => return Err(unexpected(rest)),
        };
        let (number, after) = split_number(&rest[1..]);
        let value = read_number(number).ok_or_else(|| ParseError::not(&rest[..=number.len()], "a cage's clue"))?;
        clues.push((operator, value));
        rest = after;
    }
    Ok(clues)
}
