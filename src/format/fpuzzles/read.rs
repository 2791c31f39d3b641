//! Reading the object: its grid, cages, rules and metadata.

use itertools::Itertools;
use serde_json::value::RawValue;

use super::clues::{Element, note_unapplied};
use super::keys::{Payload, RULES, TYPED_RULES};
use crate::format::text::json::{JsonMap, is_set, parse, text_of, unquoted};
use crate::format::text::{
    ParseError, Parsed, RawPuzzle, Symbols, constraint_line, counted, excerpt, names_a_variant, read_number,
    read_switch,
};
use crate::{BlockShape, Cell, Constraint, DigitSet, Grid, PuzzleKind, Rule};

/// The keys that are read here, and those that add no rule.
const KEYS: &str = "size title grid killercage cage line diagonal+ diagonal- disjointgroups nonconsecutive negative solution \
                    ruleset metadata author disabledlogic truecandidatesoptions highlightConflicts successMessage fogofwar foglight";

/// The drawings that are refused unless each repeats a rule.
const SHAPES: [&str; 3] = ["circle", "rectangle", "text"];

/// The keys of a cell that are read here or add no rule. The last are its colours and the player's pencil marks.
const CELL_KEYS: &str = "value given givenPencilMarks region _region c cArray highlight highlightArray centerPencilMarks \
                         cornerPencilMarks candidates";

/// The settings that add no rule, besides the messages, whose keys start with `msg`.
const REMARKS: [&str; 4] = ["source", "date", "fow", "foglight"];

/// The cage values by which SudokuPad lifts its fog.
const FOG: [&str; 2] = ["FOW", "FOGLIGHT"];

pub(crate) fn read(text: &str) -> Parsed {
    let object: JsonMap = parse(text)?;
    let get = |key: &str| object.get(key).copied().filter(|value| is_set(value));
    let repeats_rules = |key: &str| {
        SHAPES.contains(&key) && Element::list(get(key)).is_ok_and(|shapes| shapes.iter().all(Element::repeats_a_rule))
    };
    let is_rule = |key: &str| key == TYPED_RULES || RULES.iter().any(|&(own, ..)| own == key);
    refuse_other_keys(&object, &|key| KEYS.split(' ').contains(&key) || is_rule(key) || repeats_rules(key))?;
    let required = |key| get(key).ok_or_else(|| ParseError::new(format!("the f-puzzles JSON has no \"{key}\"")));
    let size = unquoted(required("size")?);
    let mut raw = RawPuzzle::new(parse(size.strip_suffix(".0").unwrap_or(size))?).map_err(|error| error.at(size))?;
    read_grid(&mut raw, required("grid")?, get("regionsumline").or(get("boxindexer")).is_some())?;
    raw.add_diagonals(get("diagonal+").map(RawValue::get), get("diagonal-").map(RawValue::get));
    for &(key, rule, shape) in RULES.iter().filter(|&&(.., shape)| shape != Payload::Switch) {
        Element::list(get(key))?.iter().try_for_each(|clue| clue.add_to(&mut raw, rule, shape))?;
    }
    for line in get(TYPED_RULES).map_or(Ok(Vec::new()), |lines| parse(lines.get()))? {
        constraint_line::read(&mut raw, unquoted(line), &Symbols::default())?;
    }
    // The editor, SudokuPad and older setters each have their own place for the title, the rules and the solution.
    let metadata = get("metadata").map_or(Ok(JsonMap::default()), |metadata| parse(metadata.get()))?;
    let switches = RULES.iter().filter(|&&(.., shape)| shape == Payload::Switch).map(|&(key, ..)| key);
    let own = switches
        .chain(["title", "author", "ruleset", "solution", "disjointgroups", "nonconsecutive"])
        .filter_map(|key| Some((key, get(key)?)));
    for (key, value) in own.chain(metadata.iter().map(|(key, &value)| (&**key, value))) {
        read_setting(&mut raw, key, &text_of(value).unwrap_or_default(), value.get())?;
    }
    for (key, is_killer) in [("killercage", true), ("cage", false)] {
        Element::list(get(key))?.iter().try_for_each(|cage| read_cage(&mut raw, cage, is_killer))?;
    }
    for name in get("negative").map_or(Ok(Vec::new()), |names| parse(names.get()))? {
        add_negative(&mut raw, unquoted(name))?;
    }
    Element::list(get("line"))?.iter().for_each(|line| note_drawing(&mut raw, line, "line"));
    Ok(raw)
}

/// A drawing may stand for a rule, unless the editor made it to show one that has its own key.
fn note_drawing(raw: &mut RawPuzzle, drawing: &Element, key: &str) {
    if !drawing.repeats_a_rule() {
        note_unapplied(raw, format!("a drawn `{key}`"));
    }
}

fn refuse_other_keys(object: &JsonMap, is_known: &dyn Fn(&str) -> bool) -> Result<(), ParseError> {
    let rules = object.iter().filter(|(key, value)| !is_known(key) && is_set(value)).take(4).collect_vec();
    match rules[..] {
        [] => Ok(()),
        [(key, value)] => Err(ParseError::unsupported(key).at(value.get())),
        [(_, value), ..] => {
            let names = rules.iter().map(|(key, _)| excerpt(key)).join(", ");
            Err(ParseError::new(format!("these rules are not supported: {names}")).at(value.get()))
        }
    }
}

fn read_grid(raw: &mut RawPuzzle, grid: &RawValue, needs_regions: bool) -> Result<(), ParseError> {
    let (size, symbols) = (raw.size, Symbols::default());
    let list = |value: &'_ RawValue, count: usize, noun| {
        let cause = format!("\"grid\" has {} here, but \"size\" is {size}", counted(count, noun));
        if count == size { Ok(()) } else { Err(ParseError::new(cause).at(value.get())) }
    };
    let (rows, mut regions): (Vec<&RawValue>, _) = (parse(grid.get())?, Vec::new());
    list(grid, rows.len(), "row")?;
    for (row, text) in rows.into_iter().enumerate() {
        let cells = Element::list(Some(text))?;
        list(text, cells.len(), "cell")?;
        for (column, Element { text, fields }) in cells.into_iter().enumerate() {
            refuse_other_keys(&fields, &|key| CELL_KEYS.split(' ').contains(&key))?;
            let (cell, get) = (Cell::new(row, column), |key| fields.get(key).copied().filter(|value| is_set(value)));
            let is_given = get("given")
                .map(unquoted)
                .map_or(Ok(false), |word| read_switch(word).ok_or_else(|| ParseError::not(word, "true or false")))?;
            if let Some(value) = get("value").filter(|_| is_given) {
                raw.add_given(cell, text, symbols.read_cell(unquoted(value), size)?)?;
            } else if let Some(marks) = get("givenPencilMarks") {
                let digits = parse::<Vec<&RawValue>>(marks.get())?
                    .into_iter()
                    .map(|mark| symbols.read_cell(unquoted(mark), size));
                raw.add_candidates(cell, text, digits.filter_ok(|&digit| digit > 0).try_collect::<_, DigitSet, _>()?);
            }
            let usual = BlockShape::usual(size).map_or(row, |block| block.block_of(cell));
            regions.push(
                fields.get("region").or(fields.get("_region")).map_or(Ok(Some(usual)), |region| parse(region.get()))?,
            );
        }
    }
    set_regions(raw, &regions, needs_regions, grid.get());
    Ok(())
}

/// Regions may only restate blocks, or rows or columns, which is how the editor does without blocks. A region sum line
/// or a box index needs them even then.
fn set_regions(raw: &mut RawPuzzle, regions: &[Option<usize>], needs_regions: bool, text: &str) {
    let size = raw.size;
    let cells = || (0..size * size).map(|index| Cell::new(index / size, index % size)).zip(regions);
    let restates = |&block: &BlockShape| {
        let mut labels = vec![None; size];
        cells().all(|(cell, region)| *labels[block.block_of(cell)].get_or_insert(region) == region && region.is_some())
            && labels.iter().unique().count() == size
    };
    let shapes = (1..=size)
        .filter(|height| size.is_multiple_of(*height))
        .map(|height| BlockShape { height, width: size / height });
    match { shapes }.find(restates) {
        Some(block) if block.height > 1 && block.width > 1 => raw.block = Some(block),
        Some(_) if needs_regions => raw.set_regions(regions, text),
        Some(_) => raw.rules = Some(PuzzleKind::Latin),
        None if regions.contains(&None) => {
            raw.rules = Some(PuzzleKind::Latin);
            for label in regions.iter().flatten().unique() {
                raw.add_distinct(
                    cells().filter(|(_, own)| **own == Some(*label)).map(|(cell, _)| cell).collect(),
                    text,
                );
            }
        }
        None => raw.set_regions(regions, text),
    }
}

/// Reads a fact about the whole puzzle. An error marks `text`.
fn read_setting(raw: &mut RawPuzzle, key: &str, value: &str, text: &str) -> Result<(), ParseError> {
    let key = key.to_lowercase();
    let switch = RULES.iter().find(|&&(own, _, shape)| own == key && shape == Payload::Switch);
    match &*key {
        "title" => raw.label = Some(value.into()),
        "author" => raw.author = Some(value.into()),
        "rules" | "ruleset" => match &mut raw.notes {
            Some(notes) if notes.contains(value) => {}
            Some(notes) => *notes = format!("{notes}\n{value}"),
            None => raw.notes = Some(value.into()),
        },
        "solution" => raw.solution = read_solution(value, raw.size).or(raw.solution.take()),
        _ if value.is_empty() || read_switch(value) == Some(false) => {}
        "nonconsecutive" => add_negative_of(raw, Rule::DIFFERENCE, None, text),
        "disjointgroups" => {
            let block = raw.block.ok_or_else(|| ParseError::unsupported("disjointgroups without blocks").at(text))?;
            raw.add_disjoint_groups(block, text);
        }
        _ if switch.is_some() => switch.iter().for_each(|&&(_, rule, _)| raw.add_rule(rule, None, text, &[])),
        _ if names_a_variant(&key) || key.contains("diagonal") || key == "norowcol" => {
            return Err(ParseError::unsupported(&key).at(text));
        }
        _ if REMARKS.contains(&&*key) || key.starts_with("msg") => {}
        _ => note_unapplied(raw, format!("the setting `{}: {}`", excerpt(&key), excerpt(value))),
    }
    Ok(())
}

/// Digits as a line, with commas, or as an array. With blanks it is only the editor's placeholder.
fn read_solution(value: &str, size: usize) -> Option<Result<Grid, ParseError>> {
    let words = value.split(|c: char| c.is_whitespace() || "[],\"".contains(c)).filter(|word| !word.is_empty());
    let solution = match words.clone().count() == size * size {
        _ if value.contains('?') || value.contains("null") || value.contains("\"\"") => return None,
        true => Symbols::default().read_cells(words, size),
        false => Symbols::default().read_line(&String::from_iter(words)),
    };
    Some(solution).filter(|solution| solution.as_ref().map_or(true, Grid::is_full))
}

/// Reads a `killercage`, or a `cage`, which is only a drawing. Either may hold a setting such as `title: ...` instead.
fn read_cage(raw: &mut RawPuzzle, cage: &Element, is_killer: bool) -> Result<(), ParseError> {
    let (value, words) = (cage.value(), cage.fields.get("value").and_then(|value| text_of(value)).unwrap_or_default());
    let is_key = |key: &str| key.len() > 2 && key.chars().all(|c| c.is_ascii_alphanumeric());
    if let Some((key, value)) = words.split_once(':').filter(|(key, _)| is_key(key.trim())) {
        return read_setting(raw, key.trim(), value.trim(), cage.text);
    }
    match value {
        _ if !is_killer && cage.repeats_a_rule() => {}
        Some(value) if FOG.iter().any(|fog| fog.eq_ignore_ascii_case(value)) => {}
        Some(value) if !is_killer => {
            let cause = format!(
                "a drawn `cage` with the value `{}` is not supported: its meaning is only in prose",
                excerpt(value)
            );
            return Err(ParseError::new(cause).help("if it is an ordinary sum, make it a `killercage`").at(value));
        }
        None if !is_killer => note_drawing(raw, cage, "cage"),
        _ => {
            let sum = |value| {
                read_number(value).ok_or_else(|| ParseError::unsupported(&format!("the cage clue `{value}`")).at(value))
            };
            cage.note_other_keys(raw, &["value", "unique"]);
            let (cells, sum) = (cage.cells()?, value.map(sum).transpose()?);
            match cage.fields.get("unique").is_some_and(|unique| unique.get() == "false") {
                true => sum.iter().for_each(|&sum| raw.add_rule(Rule::SUM, Some(sum), cage.text, &cells)),
                false => raw.add_overlapping_cage(&cells, sum, cage.text),
            }
        }
    }
    Ok(())
}

fn add_negative_of(raw: &mut RawPuzzle, relation: Rule, value: Option<u32>, text: &str) {
    raw.add_constraint(
        Constraint::new(Rule::NEGATIVE, []).with_relation(relation).with_optional_value(value),
        text,
        &[],
    );
}

fn add_negative(raw: &mut RawPuzzle, name: &str) -> Result<(), ParseError> {
    match name {
        "xv" => add_negative_of(raw, Rule::XV, None, name),
        "ratio" => {
            // It denies each ratio that some dot has.
            let dots = raw.constraints.iter().filter(|dot| dot.rule() == Rule::RATIO);
            let values = dots.map(|dot| dot.stated_value(raw.size)).unique().pad_using(1, |_| None).collect_vec();
            values.into_iter().for_each(|value| add_negative_of(raw, Rule::RATIO, value, name));
        }
        "foglight" => {}
        _ => return Err(ParseError::unsupported(&format!("a negative `{name}`")).at(name)),
    }
    Ok(())
}
