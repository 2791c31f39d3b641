//! Bad input is named, marked, and keeps to its own record.

use crate::samples::{LINE, LIST, MAP, SOLUTION, SUMS, rows};
use crate::{assert_error, error, read};

#[test]
fn typos_in_a_map_are_marked() {
    let typed = |from, to| format!("{MAP}{SUMS}").replace(from, to);
    assert_error(&typed("cdde", "cde"), 2, "cde", "row 2 of the map has 3 cells, not 4");
    assert_error(&typed("aabb", "aabbb"), 1, "aabbb", "row 1 of the map has 5 cells");
    assert_error(&typed("cdde\n", ""), 3, "gghh", "add the missing 1 row");
    assert_error(&typed("cdde\n", "cdde\ncdde\n"), 3, "cdde", "typed twice");
    assert_error(&typed("e=5 ", ""), 2, "e", "cage `e` has no sum");
    assert_error(&typed("e=5", "E=5"), 5, "E", "the map has `e`");
    assert_error(&typed("e=5", "d=5"), 5, "d", "did you mean `e`");
    assert_error(&typed("e=5", "e=1O"), 5, "1O", "not a sum");
    assert_error(&format!("{MAP}{SUMS}r5c1=2"), 6, "r5c1", "off a 4x4 grid");
    assert_error(&format!("{MAP}{SUMS}r1c1=2 R1C1=1"), 6, "R1C1", "two givens");
    assert_error(&format!("givens: r1c1=2\n{MAP}{SUMS}"), 1, "givens", "under its sums");
    assert_error(MAP, 1, "a", "no sums");
    assert_error(&format!("size: four\n{MAP}{SUMS}"), 1, "four", "write `size: 9`");
}

#[test]
fn typos_in_a_list_are_marked() {
    let typed = |from, to| LIST.replace(from, to);
    assert_error(&typed("r2c3", "r2v3"), 5, "r2v3", "not a cell");
    assert_error(&typed("r1c1 r1c2", "r1v1 r1v2"), 2, "r1v1", "not a cell");
    assert_error(&typed("r1c1 r1c2", "r1c1r1c2"), 2, "r1c1r1c2", "not a cell");
    assert_error(&typed("r1c1 r1c2", "r1c1-r1c2"), 2, "r1c1-r1c2", "not a cell");
    assert_error(&typed("3: r1c1", "l3: r1c1"), 2, "l3", "not a sum");
    assert_error(&typed("r2c3", "r2c5"), 5, "r2c5", "runs from r1c1 to r4c4");
    assert_error(&typed("r2c3", "R1C1"), 5, "R1C1", "r1c1 is in two cages");
    assert_error(&typed("5: r2c2", "r2c2"), 5, "r2c2 r2c3", "no sum");
}

#[test]
fn typos_in_lines_and_grids_are_marked() {
    assert_error(&LINE.replacen('.', "%", 1), 1, "%", "not a digit of a 9x9 grid");
    assert_error(&LINE[1..], 1, &LINE[1..], "add the missing 1 cell");
    assert_error(&format!("{},{SOLUTION}", &LINE[1..]), 1, &LINE[1..], "80 symbols");
    assert_error(&format!("4.3E+78,{SOLUTION}"), 1, "4.3E+78", "spreadsheet");
    assert_error("id,puzzle\n1,4.3E+78", 2, "4.3E+78", "spreadsheet");
    assert_error(&rows("", "0", ",", "").replacen('0', "N/A", 1), 1, "N/A", "not a digit");
    assert_error(&rows("", ".", "", "")[..80], 8, &LINE[63..72], "add the missing 1 row");
}

#[test]
fn errors_in_json_are_marked() {
    assert_error("{\"N\": 4,\n\"boxes\": [[{\"x\": 0, \"y\": 7}]]}", 2, r#"{"x": 0, "y": 7}"#, "off the grid");
    assert_error(r#"{"N":2,"boxes":[[{"x":1,"y":1},{"x":1,"y":2}]]}"#, 1, r#"{"x":1,"y":2}"#, "count from 0");
    assert_error(r#"{"N":4,"boxes":[[{"x":0,"y":0}]],"sums":[1,2]}"#, 1, "\"sums\"", "2 sums");
    assert_error(r#"{"N":4.5}"#, 1, "5", "whole number");
    assert_error(r#"{"N":4,"diagonals":true}"#, 1, "true", "did you mean \"diagonal\"");
    assert_error(r#"{"N":2,"grid":[1,0,0,0]}"#, 1, "[1,0,0,0]", "did you mean \"givens\"");
    assert_error(r#"{"N":26}"#, 1, "26", "1 to 25");
    assert!(error(r#"{"N":4,"N":9}"#).cause().contains("twice"));
}

#[test]
fn errors_in_other_programs_strings_are_named() {
    let short = "A<<<>>Z<<".repeat(9);
    assert_error(&short.replacen('A', "^", 1), 1, "^", "off the grid");
    assert!(error(&short.replacen('Z', "<", 1)).cause().contains("loop"));
    assert!(error("3x3::k:2560:2560:").cause().contains("2 numbers, not 81"));
    assert!(error("https://sudokupad.app/abc123").cause().contains("offline"));
    assert!(error("https://sudokupad.app/fpuzzlesN4IgzglgXgpiBcBOANCA").cause().contains("cut short"));
}

#[test]
fn a_rule_that_we_lack_is_refused_by_name() {
    let fpuzzles = |cell, key| format!(r#"{{"size":2,"grid":[[{{{cell}}},{{}}],[{{}},{{}}]]{key}}}"#);
    let cases = [
        (".Lunchbox~3~R1C1~R1C2".into(), "Lunchbox"),
        (".Or.Cage~3~R1C1~R1C2.End".into(), "Or"),
        (".Var~A~x~2.Sum~3~R1C1~R1C2".into(), "Var"),
        (fpuzzles("", r#","slowthermometer":[{"lines":[]}]"#), "slowthermometer"),
        (fpuzzles(r#""wall":1"#, ""), "wall"),
        (fpuzzles("", r#","metadata":{"knightsum":true}"#), "knightsum"),
        (r#"{"N":4,"thermometers":[[1,2]]}"#.into(), "the key \"thermometers\""),
        (r#"{"N":4,"constraints":[{"type":"lunchbox"}]}"#.into(), "lunchbox"),
        (format!("lunchbox: r1c1 r1c2\n{MAP}{SUMS}"), "lunchbox"),
        (format!("{MAP}{SUMS}lunchbox: r1c1 r1c2"), "lunchbox"),
        (format!("{LIST}lunchbox 3: r1c1 r1c2"), "lunchbox"),
    ];
    for (text, rule) in cases {
        assert_eq!(error(&text).cause(), format!("{rule} is not supported"));
    }
    let drawn = fpuzzles("", r#","cage":[{"cells":["R1C1"],"value":"DR4"}]"#);
    assert_error(&drawn, 1, "DR4", "a drawn `cage`");
    assert_error(&format!("puzzle,cages\n{LINE},3:0+1 7:2+3"), 2, "3:0+1 7:2+3", "column `cages`");
}

#[test]
fn a_link_that_cannot_be_read_says_whose_it_is() {
    let key = "A".repeat(40);
    let links = [
        (format!("https://sudokupad.app/scl{key}"), "`scl`"),
        (format!("https://sudokumaker.app/?puzzle={key}"), "SudokuMaker"),
        (format!("https://example.com/penpa-edit/#m=solve&p={key}"), "Penpa+"),
        (format!("https://www.sudokuwiki.org/jigsaw.aspx?shape=1&bd={LINE}"), "`jigsaw`"),
        (format!("https://www.sudokuwiki.org/Windoku.aspx?bd={LINE}"), "`Windoku`"),
        (r#"{"id":"a","cells":[[{},{}],[{},{}]],"regions":[[[0,0]]]}"#.into(), "SudokuPad"),
    ];
    for (link, name) in links {
        assert!(error(&link).cause().contains(name), "{link}");
    }
}

#[test]
fn cages_in_bare_numbers_are_refused_once() {
    let lists = [
        "3;0,0;0,1\n4;0,2;0,3\n5;1,0;1,1\n5;1,2;1,3\n3;2,0;3,0",
        "4 3\n11 1,1 1,2 2,1\n7 1,3 1,4\n4 2,2",
        "(0, 0) (0, 1) = 3\n(0, 2) (0, 3) = 7",
        "13: 0 9 18\n12: 1 10",
        "3 A1 A2\n17 A3 A4 A5",
        "sum,cells\n3,\"0,1\"\n7,\"2,3\"",
        "[[3, 0, 1], [7, 2, 3], [5, 4, 8], [5, 5, 6]]",
        "13 0 9 18\n12 1 10\n14 2 3 12 4\n6 5",
        r#"[{"sum": 3, "cells": [[0, 0], [0, 1]]}, {"sum": 7, "cells": [[0, 2], [0, 3]]}]"#,
        "[[3, [[0, 0], [0, 1]]], [7, [[0, 2], [0, 3]]]]",
        r#"{"size": 4, "cages": [{"sum": 3, "cells": [0, 1]}]}"#,
    ];
    for list in lists {
        assert!(error(list).help().is_some_and(|help| help.contains("`12: r1c1 r1c2`")), "{list}");
    }
}

#[test]
fn a_file_in_no_known_format_is_one_error_at_its_first_line() {
    let files = [
        (format!("<?xml version=\"1.0\"?>\n<Board>\n{}</Board>", "<digit>3</digit>\n".repeat(40)), "XML"),
        ("<!DOCTYPE html>\n<html><body>\n123\n</body></html>".into(), "HTML"),
        ("%PDF-1.7\n1 0 obj\n".into(), "screenshot"),
        ("PK\x03\x04\0\0\n\n1234".into(), "ZIP"),
        ("{\\rtf1\\ansi\n1234}".into(), "RTF"),
        (LINE.chars().flat_map(|c| [c, '\0']).collect(), "--encoding utf-16le"),
        ("Some words.\nAnd more of them.\n12\n[1, 2]\n".repeat(30), "any format"),
        ("3.10,77,1\n6.20,154,2\n".repeat(30), "a table"),
        ("import os\ndef main():\n    x = [1, 2]\n    return x\n".repeat(9), "any format"),
        ("name,age,town\n".to_owned() + &"Ann,31,York\n".repeat(50), "a table"),
    ];
    for (text, words) in files {
        let error = error(&text);
        assert!(error.line() == 1 && format!("{error} {:?}", error.help()).contains(words), "{error:?}");
    }
    let records = read(("Some words.\nAnd more of them.\n".repeat(15) + LINE).as_bytes());
    assert!(matches!(&records[..], [Err(error), Ok(_)] if error.line() == 1), "{records:?}");
}

#[test]
fn a_wrong_shape_is_named_for_what_it_is() {
    let beside = rows("", ".", "", "").lines().map(|row| format!("{row}  {row}\n")).collect::<String>();
    assert_error(&rows("", ".", "", "").replacen("39..1", "QR..S", 1), 1, "Q", "--symbols");
    assert!(error(&LINE.repeat(2)).cause().contains("2 puzzles"));
    assert_error(&rows("", "0", ",", "").replacen('0', "#N/A", 1), 1, "#N/A", "not a digit");
    assert!(error(&beside).cause().contains("2 grids side by side"));
    assert!(error("WO..\n.RD.\nD..W\n.WO.").help().unwrap().contains("--symbols DORW"));
}

#[test]
fn a_bad_record_does_not_shift_the_next() {
    let grid = rows("", ".", "", "");
    let json = format!("{{\"N\":9,\"givens\":\"{LINE}\"}}");
    for (good, bad) in
        [(LINE, &LINE[..70]), (LINE, "oops"), (LINE, &LINE[..9]), (&json, &json[..50]), (&grid, &grid[..80])]
    {
        let records = read(format!("{good}\n{bad}\n{good}\n").as_bytes());
        let givens: Vec<_> =
            records.iter().map(|record| Some(record.as_ref().ok()?.puzzle().givens().to_string())).collect();
        assert_eq!(givens, [Some(LINE.into()), None, Some(LINE.into())], "{bad}");
    }
}

#[test]
fn each_bad_row_of_a_table_keeps_its_place() {
    let records = read(format!("id,puzzle\n1,\n2,none\n3,{LINE}").as_bytes());
    assert!(matches!(records[..], [Err(_), Err(_), Ok(_)]), "{records:?}");
}

#[test]
fn a_short_grid_does_not_borrow_from_a_long_one() {
    let grid = rows("", ".", "", "");
    let records = read(format!("{}\n{grid}{}", &grid[..80], &grid[..10]).as_bytes());
    assert!(matches!(records[..], [Err(_), Err(_)]), "{records:?}");
}

#[test]
fn a_mistyped_given_is_not_passed_over() {
    let records = read(format!("{MAP}{SUMS}rlc1=2").as_bytes());
    assert!(matches!(&records[..], [Ok(_), Err(error)] if error.line() == 6), "{records:?}");
}

#[test]
fn control_characters_are_kept_out_of_messages() {
    let error = error(&format!("{MAP}{}", SUMS.replace("e=5", "e=\x1b[2J")));
    assert!(!format!("{error} {}", error.text()).contains('\x1b'));
}
