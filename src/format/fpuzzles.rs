//! The JSON of f-puzzles, which SudokuPad also opens.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;
use serde_json::value::RawValue;

use super::Symbols;
use super::draft::{Draft, read_cell, read_number};
use super::error::{Fault, counted, excerpt};
use super::json::{self, is_set, parse, text_of, unquoted};
use super::writer::{Lacks, refuse_if, require_usual_blocks};
use crate::{Cage, Digit, Grid, Puzzle};

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// The keys that are read, and those that add no rule.
const KEYS: &[&str] = &[
    "size",
    "title",
    "grid",
    "killercage",
    "diagonal+",
    "diagonal-",
    "solution",
    "author",
    "ruleset",
    "cage",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
];

/// Likewise for a cell: its digit, its colours and the player's pencil marks.
const CELL_KEYS: &[&str] =
    &["value", "given", "c", "cArray", "highlight", "centerPencilMarks", "cornerPencilMarks", "candidates"];

/// The sizes that the editor offers.
const SIZES: std::ops::RangeInclusive<usize> = 3..=16;

pub(super) fn read(text: &str) -> Result<Draft, Fault> {
    let object: Object = parse(text)?;
    refuse_other_keys(&object, KEYS)?;
    let get = |key: &str| object.get(key).copied().filter(|value| is_set(value));
    let required = |key| get(key).ok_or_else(|| Fault::new(format!("the f-puzzles JSON has no \"{key}\"")));
    let size = unquoted(required("size")?);
    let mut draft = Draft::new(parse(size)?).map_err(|fault| fault.at(size))?;
    draft.label = get("title").and_then(text_of);
    draft.givens = Some(read_givens(required("grid")?, draft.size)?);
    draft.diagonal = match (get("diagonal+"), get("diagonal-")) {
        (Some(one), None) | (None, Some(one)) => return Err(Fault::unsupported("a single diagonal").at(one.get())),
        (both, _) => both.is_some(),
    };
    // A solution with blanks is the editor's placeholder.
    let solution = get("solution").map(|solution| json::read_grid(solution, &Symbols::default()));
    draft.solution = solution.filter(|solution| solution.as_ref().map_or(true, Grid::is_full));
    for cage in get("killercage").map_or(Ok(Vec::new()), |cages| parse::<Vec<&RawValue>>(cages.get()))? {
        add_cage(&mut draft, cage)?;
    }
    Ok(draft)
}

fn refuse_other_keys(object: &Object, known: &[&str]) -> Result<(), Fault> {
    // Region 0, or none, still takes a cell out of its block.
    let rules =
        object.iter().filter(|(key, value)| !known.contains(&key.as_str()) && (is_set(value) || *key == "region"));
    let rules = rules.take(4).collect_vec();
    match rules[..] {
        [] => Ok(()),
        [(key, value)] => Err(Fault::unsupported(key).at(value.get())),
        [(_, value), ..] => {
            let names = rules.iter().map(|(key, _)| excerpt(key)).join(", ");
            Err(Fault::new(format!("these rules are not supported: {names}")).at(value.get()))
        }
    }
}

fn read_givens(grid: &RawValue, size: usize) -> Result<Grid, Fault> {
    let list = |value: &'_ RawValue, count: usize, noun| {
        let cause = format!("\"grid\" has {} here, but \"size\" is {size}", counted(count, noun));
        if count == size { Ok(()) } else { Err(Fault::new(cause).at(value.get())) }
    };
    let rows: Vec<&RawValue> = parse(grid.get())?;
    list(grid, rows.len(), "row")?;
    let mut givens = Vec::new();
    for row in rows {
        let cells: Vec<&RawValue> = parse(row.get())?;
        list(row, cells.len(), "cell")?;
        for cell in cells {
            let cell: Object = parse(cell.get())?;
            refuse_other_keys(&cell, CELL_KEYS)?;
            let is_given = cell.get("given").is_some_and(|given| given.get() == "true");
            givens
                .push(cell.get("value").filter(|value| is_given && is_set(value)).map_or("", |value| unquoted(value)));
        }
    }
    Symbols::default().read_cells(givens.into_iter(), size)
}

fn add_cage(draft: &mut Draft, cage: &RawValue) -> Result<(), Fault> {
    let object: Object = parse(cage.get())?;
    if let Some(unique) = object.get("unique").filter(|unique| unique.get() == "false") {
        return Err(Fault::unsupported("a cage whose digits may repeat").at(unique.get()));
    }
    let names = object.get("cells").ok_or_else(|| Fault::new("this cage has no \"cells\"").at(cage.get()))?;
    let cell = |name| read_cell(name).ok_or_else(|| Fault::new(format!("`{}` is not a cell", excerpt(name))).at(name));
    let names = parse::<Vec<&RawValue>>(names.get())?.into_iter().map(unquoted);
    let cells: Vec<_> = names.map(|name| Ok((cell(name)?, name))).try_collect::<_, _, Fault>()?;
    let value = object.get("value").filter(|value| is_set(value)).map(|value| unquoted(value).trim());
    let sum =
        |value| read_number(value).ok_or_else(|| Fault::unsupported(&format!("the cage clue `{value}`")).at(value));
    draft.add_cage(&cells, value.map(sum).transpose()?);
    Ok(())
}

#[derive(Serialize)]
struct Written<'a> {
    size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    ruleset: String,
    grid: Vec<Vec<WrittenCell>>,
    #[serde(rename = "diagonal+", skip_serializing_if = "std::ops::Not::not")]
    rising_diagonal: bool,
    #[serde(rename = "diagonal-", skip_serializing_if = "std::ops::Not::not")]
    falling_diagonal: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    killercage: Vec<WrittenCage>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WrittenCell {
    Given { value: Digit, given: bool },
    Blank {},
}

#[derive(Serialize)]
struct WrittenCage {
    cells: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<String>,
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, Lacks> {
    refuse_if(!SIZES.contains(&puzzle.size()), "a grid smaller than 3x3 or larger than 16x16")?;
    require_usual_blocks(puzzle)?;
    let cell =
        |&value: &Digit| if value == 0 { WrittenCell::Blank {} } else { WrittenCell::Given { value, given: true } };
    let cage = |cage: &Cage| WrittenCage {
        cells: cage.cells().iter().map(|cell| cell.to_string().to_uppercase()).collect(),
        value: cage.sum().map(|sum| sum.to_string()),
    };
    Ok(json::to_string(&Written {
        size: puzzle.size(),
        title: puzzle.label(),
        ruleset: ruleset(puzzle),
        grid: puzzle.givens().digits().chunks(puzzle.size()).map(|row| row.iter().map(cell).collect()).collect(),
        rising_diagonal: puzzle.geometry().has_diagonals(),
        falling_diagonal: puzzle.geometry().has_diagonals(),
        killercage: puzzle.cages().iter().map(cage).collect(),
    }))
}

/// The rules in words, which the player sees.
fn ruleset(puzzle: &Puzzle) -> String {
    let geometry = puzzle.geometry();
    let houses = if geometry.block_shape().is_some() { "row, column and block" } else { "row and column" };
    let diagonals = if geometry.has_diagonals() { " So does each diagonal." } else { "" };
    let cages = if puzzle.cages().is_empty() { "" } else { " The digits in a cage differ and add up to its sum." };
    format!("Each {houses} holds 1 to {} once.{diagonals}{cages}", puzzle.size())
}
