//! SumoCue's own string: `SumoCueV1=6=15+1...`, in which `=sum` opens a cage and `+n` joins the n-th that was opened.

use itertools::Itertools;

use super::text::{
    Cursor, Framed, ParseError, Parsed, RawPuzzle, RecordKind, Settings, SourceText, Start, Wait, counted, read_number,
    unwrapped,
};
use crate::Geometry;

const PREFIX: &str = "SumoCueV1";
const SIGNS: [char; 2] = ['=', '+'];
const CELLS: usize = 81;

pub(super) fn test(start: &Start) -> bool {
    start.text.contains(PREFIX)
}

/// The string that starts on this line, which a forum may have wrapped anywhere.
pub(super) fn frame<'a>(start: &Start<'_, 'a>, cursor: &mut Cursor<'a>) -> Option<Framed<'a>> {
    let (mut entries, mut lines) = (start.text.matches(SIGNS).count(), vec![start.line.clone()]);
    // The last entry may be cut too, but a sum, a cage's number or a region takes only a few characters.
    while let Some(line) = cursor.content_if(Wait::unless(entries >= CELLS), |line| {
        (entries < CELLS || line.len() < 4)
            && line.chars().all(|c| c.is_ascii_digit() || "=+J".contains(c))
            && (line.contains(SIGNS) || line.len() < 4)
    }) {
        entries += line.text.matches(SIGNS).count();
        lines.push(line);
    }
    Some((RecordKind::Line, Ok(SourceText::join(&lines))))
}

pub(super) fn read(text: &str, _: &Settings) -> Parsed {
    let (_, body) = unwrapped(text)
        .split_once(PREFIX)
        .ok_or_else(|| ParseError::new("a SumoCue string starts with `SumoCueV1`"))?;
    let body = body.split([' ', '\t']).next().unwrap_or(body);
    let starts = body.match_indices(SIGNS).map(|(start, _)| start).collect_vec();
    let flag = &body[..starts.first().copied().unwrap_or(0)];
    if !matches!(flag, "" | "D") {
        return Err(ParseError::unsupported(&format!("the flag `{flag}`")).at(flag));
    }
    if starts.len() != CELLS {
        let error = ParseError::new(format!("the string has {}, not {CELLS}", counted(starts.len(), "cell")));
        return Err(error.help("copy the whole string, with every line of it if it is wrapped"));
    }
    let entries =
        starts.into_iter().chain([body.len()]).tuple_windows().map(|(start, end)| &body[start..end]).collect_vec();
    let (mut sums, mut cages, mut regions) = (Vec::<u32>::new(), Vec::new(), Vec::new());
    for &entry in &entries {
        let joined = entry[1..].replace('\n', "");
        let (number, region) =
            joined.split_once('J').map_or((&*joined, None), |(number, region)| (number, Some(region)));
        let number: u32 = read_number(number).ok_or_else(|| ParseError::not(entry, "a sum or a cage's number"))?;
        let cage = if entry.starts_with('=') { sums.len() } else { number as usize };
        sums.extend(entry.starts_with('=').then_some(number));
        let sum = *sums.get(cage).ok_or_else(|| ParseError::not(entry, "a cage that has been opened"))?;
        cages.push((sum > 0).then_some(cage));
        regions.extend(
            region
                .map(|region| read_number::<usize>(region).ok_or_else(|| ParseError::not(entry, "in a region")))
                .transpose()?,
        );
    }
    let mut raw = RawPuzzle { diagonal: !flag.is_empty(), ..RawPuzzle::new(9)? };
    if !regions.is_empty() {
        raw.set_regions(&regions, body);
    }
    if sums.len() == CELLS && sums.iter().all(|&sum| sum <= 9) {
        // The program writes a Sudoku's givens as cages of one cell.
        Geometry::CLASSIC
            .cells()
            .zip(entries)
            .zip(sums)
            .try_for_each(|((cell, entry), sum)| raw.add_given(cell, entry, sum as u8))?;
    } else {
        raw.add_groups(&cages, |&cage| Some(sums[cage]));
    }
    Ok(raw)
}
