//! Sound input gives the right puzzle, however it was saved.

use sumoku::format::{Format, ReadOptions, Reader};
use sumoku::{BlockShape, Puzzle, Rules};

use crate::samples::{LINE, LIST, MAP, SOLUTION, SUMS, classic, forms, rows, small_killer};
use crate::{puzzles, read};

fn read_with(text: &str, options: ReadOptions) -> Puzzle {
    Reader::new(text.as_bytes(), options).next().unwrap().unwrap().into_puzzle()
}

#[test]
fn every_form_gives_its_puzzle_as_any_system_saves_it() {
    for (text, puzzle) in forms() {
        let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let padded = format!("\n# a comment\n{text}\n\n");
        for saved in [text.clone().into_bytes(), windows.into_bytes(), utf16, padded.into_bytes()] {
            assert_eq!(puzzles(&saved), std::slice::from_ref(&puzzle), "{}", String::from_utf8_lossy(&saved));
        }
    }
}

#[test]
fn forms_may_follow_each_other() {
    let text = format!("{LINE}\n{MAP}{SUMS}{}{{\"N\": 9, \"givens\": \"{LINE}\"}}\n{LIST}", rows("", ".", "", ""));
    assert_eq!(puzzles(text), [classic(), small_killer(), classic(), classic(), small_killer()]);
}

#[test]
fn a_title_with_signs_is_not_the_sums_of_the_map_above() {
    assert_eq!(puzzles(format!("title: a=1 b=2\n{MAP}{SUMS}").repeat(2)), [small_killer(), small_killer()]);
}

#[test]
fn a_row_keeps_its_label_solution_and_columns() {
    let record = read(format!("name,puzzle,answer\n\"A, b\",{LINE},{SOLUTION}\n").as_bytes()).remove(0).unwrap();
    assert_eq!((record.line(), record.puzzle().label()), (2, Some("A, b")));
    assert_eq!(record.solution().unwrap().unwrap().to_string(), SOLUTION);
    assert_eq!(record.columns().headers().unwrap(), ["name", "answer"]);
    assert_eq!(record.columns().values(), ["A, b", SOLUTION]);
}

#[test]
fn headings_set_the_rules_and_options_override_them() {
    let text = format!("title: Tuesday\nrules: sumoku\ndiagonal: yes\n{MAP}{SUMS}");
    let puzzle: Puzzle = text.parse().unwrap();
    assert_eq!((puzzle.label(), puzzle.rules()), (Some("Tuesday"), Rules::Sumoku));
    assert!(puzzle.geometry().has_diagonals());
    assert_eq!(read_with(&text, ReadOptions::default().with_rules(Some(Rules::Killer))).rules(), Rules::Killer);
    assert_eq!(text.replace("rules", "rulse").parse::<Puzzle>().unwrap().rules(), Rules::Sumoku);
    let shape = Some(BlockShape { height: 3, width: 2 });
    assert_eq!(read_with(&".".repeat(36), ReadOptions::default().with_blocks(shape)).geometry().block_shape(), shape);
}

#[test]
fn another_alphabet_and_a_tiny_line_are_read_on_request() {
    let binary = read_with("0.....1..2.....3", ReadOptions::default().with_symbols("0123".parse().unwrap()));
    assert_eq!(binary.givens().to_string(), "1.....2..3.....4");
    assert_eq!(read_with("1...2....", ReadOptions::default().with_format(Some(Format::Line))).size(), 3);
}

#[test]
fn only_a_given_value_of_fpuzzles_is_a_given() {
    let text = r#"{"size":3,"grid":[[{"value":1,"given":true},{"value":2},{}],[{},{},{}],[{},{},{"c":"red"}]]}"#;
    assert_eq!(puzzles(text)[0].givens().to_string(), "1........");
}

#[test]
fn only_json_cages_without_rules_leave_blocks_open() {
    let is_unstated = |text: &str| read(text.as_bytes()).remove(0).unwrap().has_unstated_rules();
    assert!(is_unstated(r#"{"N":4,"boxes":[[{"x":0,"y":0}]],"sums":[1]}"#));
    assert!(!is_unstated(r#"{"N":4,"rules":"killer","boxes":[[{"x":0,"y":0}]],"sums":[1]}"#));
    assert!(!is_unstated(LIST));
}

#[test]
fn likely_slips_get_a_warning() {
    let warnings = |text: &str| {
        read(text.as_bytes()).iter().flatten().flat_map(|record| record.warnings()).cloned().collect::<Vec<_>>()
    };
    assert_eq!(warnings(&"{\"N\":4,\"colour\":1}\n".repeat(2)), ["the unknown key \"colour\" is ignored"]);
    assert_eq!(warnings(&LIST.replace(" r4c4", "")), ["no cage lists r4c4"]);
    assert_eq!(warnings(&(MAP.replace("hh", "ha") + SUMS)), ["cage `a` is in pieces: r4c4 is not joined to r1c1"]);
}
