//! What is written is the same puzzle in the program that it is for, and keeps its text.

use serde_json::{Value, json};
use sumoku::format::{Format, write};
use sumoku::{Limits, Puzzle, Strategy};

use crate::puzzles;

/// An empty 4x4 with these typed constraints.
fn typed(constraints: &str) -> Puzzle {
    puzzles(format!("....\n....\n....\n....\n{constraints}")).remove(0)
}

fn count(puzzle: &Puzzle) -> u64 {
    Strategy::Propagate.solver().count(puzzle, None, &Limits::default()).solutions
}

/// The puzzle's text, which must read back with as many solutions and with no notes.
#[track_caller]
fn exported(constraints: &str, format: Format) -> String {
    let puzzle = typed(constraints);
    let text = write(&puzzle, format).unwrap();
    let read = puzzles(&text).remove(0);
    assert_eq!((count(&read), read.notes()), (count(&puzzle), None), "{text}");
    text
}

#[track_caller]
fn fpuzzles(constraints: &str) -> Value {
    serde_json::from_str(&exported(constraints, Format::Fpuzzles)).unwrap()
}

fn ruleset(object: &Value) -> &str {
    object["ruleset"].as_str().unwrap()
}

/// The empty 4x4 of f-puzzles with these further keys.
fn read_fpuzzles(keys: &str) -> Puzzle {
    puzzles(format!(r#"{{"size":4,"grid":[{}],{keys}}}"#, ["[{},{},{},{}]"; 4].join(","))).remove(0)
}

#[test]
fn iss_gets_one_clue_at_each_place() {
    for (constraints, items) in [
        ("quad 12: r2c2 r2c3 r3c2 r3c3\nquad 113: r3c3 r2c3 r3c2 r2c2", ".Quad~R2C2~1~1~2~3"),
        ("sandwich 2: r1\nsandwich 2: r1c4 r1c3 r1c2 r1c1", ".Sandwich~2~R1"),
        ("little-killer 3: r3c1 r4c2\nlittle-killer 4: r4c2 r3c1", ".LittleKiller~3~R3C1.Sum~4~R4C2~R3C1"),
        ("little-killer 3: r1c1", ".Sum~3~R1C1"),
        ("between: r1c1 r2c3", ""),
    ] {
        assert_eq!(exported(constraints, Format::Iss), format!(".Shape~4x4{items}"));
    }
}

#[test]
fn clues_that_cannot_share_a_place_are_refused() {
    for (constraints, cause) in [
        ("sandwich 2: r1\nsandwich 3: r1", "sandwich"),
        ("quad 112: r2c2 r2c3 r3c2 r3c3\nquad 34: r2c2 r2c3 r3c2 r3c3", "more than four digits"),
    ] {
        for format in [Format::Iss, Format::SudokuPad] {
            assert!(write(&typed(constraints), format).unwrap_err().to_string().contains(cause), "{constraints}");
        }
    }
}

#[test]
fn sudokupad_shows_candidates() {
    let marks = json!({"givenPencilMarks": [1, 3], "centerPencilMarks": [1, 3]});
    assert_eq!(fpuzzles("candidates 13: r1c1")["grid"][0][0], marks);
}

#[test]
fn only_a_whole_house_is_an_extra_region() {
    let object = fpuzzles("distinct: r2c2 r2c3\ndistinct: r4c1 r4c2\nsum 5: r4c2 r4c1");
    assert_eq!(object["killercage"], json!([{"cells": ["R2C2", "R2C3"]}, {"cells": ["R4C1", "R4C2"], "value": "5"}]));
    assert!(object["extraregion"].is_null() && !ruleset(&object).contains("may repeat"));
    assert!(fpuzzles("distinct: r2c2 r2c3 r3c2 r3c3")["extraregion"].is_array());
}

#[test]
fn a_diagonal_and_the_disjoint_groups_have_their_own_keys() {
    assert_eq!(fpuzzles("distinct: r1c1 r2c2 r3c3 r4c4")["diagonal-"], true);
    fpuzzles("distinct: r1c1 r2c2 r3c3 r4c4\ndistinct: r1c4 r2c3 r3c2 r4c1");
    let text = write(&read_fpuzzles(r#""disjointgroups":true"#), Format::Fpuzzles).unwrap();
    assert!(text.contains("disjointgroups") && !text.contains("extraregion"), "{text}");
    assert_eq!(puzzles(text)[0].notes(), None);
}

#[test]
fn whispers_of_different_values_look_different() {
    let object = fpuzzles("whisper 3: r1c1 r1c2\nwhisper: r3c1 r3c2");
    assert_ne!(object["line"][0]["outlineC"], object["line"][1]["outlineC"]);
    let legends = "an orange line differ by at least 3.\nNeighbours on a green line differ by at least 2.";
    assert!(ruleset(&object).ends_with(legends), "{object}");
}

#[test]
fn clues_outside_the_grid_do_not_hide_each_other() {
    let object = fpuzzles("little-killer 3: r1c3 r2c4\nsandwich 0: r4c2 r3c2 r2c2 r1c2\nlittle-killer 1: r4c4");
    assert_eq!(object["sandwichsum"][0]["cell"], "R0C2");
    let places = [0, 1].map(|clue| object["littlekillersum"][clue]["cell"].clone());
    assert_eq!(places, ["R3C5", "R5C3"]);
}

#[test]
fn cells_that_a_drawing_does_not_show_are_named() {
    for (constraints, sentence) in [
        ("thermo: r1c1 r1c4", "Only r1c1, r1c4 are on the thermometer from r1c1."),
        ("distinct: r1c1 r3c3\nsum 5: r1c1 r3c3", "The digits in r1c1, r3c3 differ and add up to 5."),
        ("distinct: r2c2 r2c3\ndistinct: r2c2 r3c2", "The digits in r2c2, r3c2 differ."),
        ("arrow 2: r1c1 r1c2 r2c1 r3c1 r3c2 r4c2", "in its pill."),
        ("difference: r1c1 r1c2\nratio: r1c2 r1c1", "r1c2 and r1c1 needs digits that are in the ratio 1:2."),
        (
            "distinct: r2c1 r2c2 r3c1 r3c2\ndistinct: r2c3 r2c4 r3c3 r3c4",
            "One shaded region is r2c3, r2c4, r3c3, r3c4.",
        ),
    ] {
        assert!(ruleset(&fpuzzles(constraints)).ends_with(sentence), "{constraints}");
    }
}

#[test]
fn regions_in_the_shape_of_rows_or_blocks_read_back() {
    fpuzzles("regions: aaaabbbbccccdddd\nregion-sum: r1c1 r2c1 r2c2");
    fpuzzles("regions: abcdabcdabcdabcd\nregion-sum: r1c1 r1c2 r2c2");
    fpuzzles("regions: aaaabbbbccccdddd");
    fpuzzles("regions: aabbaabbccddccdd");
}

#[test]
fn a_negative_constraint_denies_the_ratios_of_the_dots() {
    assert_eq!(fpuzzles("ratio 3: r1c1 r1c2\nnegative ratio 3: yes")["negative"], json!(["ratio"]));
    assert!(write(&typed("ratio 3: r1c1 r1c2\nnegative ratio: yes"), Format::Fpuzzles).is_err());
}

#[test]
fn a_little_killer_needs_only_its_place_and_direction() {
    for (place, direction, cells) in [("R0C2", "DR", "r1c3 r2c4"), ("R5C0", "UR", "r4c1 r3c2 r2c3 r1c4")] {
        let clue = format!(r#""littlekillersum":[{{"cell":"{place}","direction":"{direction}","value":"7"}}]"#);
        assert_eq!(read_fpuzzles(&clue), typed(&format!("little-killer 7: {cells}")));
    }
}

#[test]
fn author_and_notes_are_kept_where_the_format_has_a_place() {
    let notes = "Corners are odd. # So is r2c2: see below.\n\nrules: latin";
    let puzzle = typed("r1c1=1").with_author(Some("The Weekly".into())).with_notes(Some(notes.into()));
    for &format in Format::ALL {
        let Ok(text) = write(&puzzle, format) else { continue };
        let wanted = if format.holds_notes() { puzzle.clone() } else { puzzle.clone().without_metadata() };
        assert_eq!(puzzles(format!("{text}\n").repeat(2)), [wanted.clone(), wanted], "{text}");
    }
}

#[test]
fn only_sentences_that_restate_the_clues_are_left_out_of_the_notes() {
    let notes = |keys: &str| read_fpuzzles(keys).notes().map(str::to_owned);
    let knights = "Cells a chess knight's move apart hold different digits.";
    let prose = format!(r#""ruleset":"Normal Sudoku rules apply.\n{knights}""#);
    assert_eq!(notes(&prose).as_deref(), Some(knights));
    assert_eq!(notes(&format!(r#"{prose},"antiknight":true"#)), None);
    let exception = "Normal sudoku rules apply, except in the corners.";
    assert_eq!(notes(&format!(r#""ruleset":"{exception}""#)).as_deref(), Some(exception));
    assert_eq!(notes(r#""ruleset":"One.","metadata":{"rules":"Two."}"#).as_deref(), Some("One.\nTwo."));
    assert_eq!(puzzles(include_str!("../fixtures/fpuzzles-1.1.0.json"))[0].notes(), None);
}
