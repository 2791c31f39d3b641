//! Sound input gives the right puzzle, however it was saved.

use sumoku::format::{Format, ReadOptions, Reader};
use sumoku::{BlockShape, Puzzle, PuzzleKind};

use crate::samples::{FORMS, LINE, LIST, MAP, SOLUTION, SUMS, classic, rows, small_killer, striped_killer, sumocue};
use crate::{puzzles, read};

fn read_with(text: &str, options: ReadOptions) -> Puzzle {
    Reader::new(text.as_bytes(), options).next().unwrap().unwrap().into_puzzle()
}

#[test]
fn every_form_gives_its_puzzle_as_any_system_saves_it() {
    for (text, puzzle) in &*FORMS {
        let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let padded = format!("\n# a comment\n{text}\n\n");
        for saved in [text.clone().into_bytes(), windows.into_bytes(), utf16, padded.into_bytes()] {
            assert_eq!(puzzles(&saved), std::slice::from_ref(puzzle), "{}", String::from_utf8_lossy(&saved));
        }
    }
}

#[test]
fn a_named_format_reads_its_own_text_and_not_another() {
    let solo = "2x2k:p,aaa_aaaa_______a_,3a7a5_5a5a5b7a3a";
    for &format in Format::ALL {
        let (text, puzzle) = match format {
            Format::Line | Format::Csv => (LINE.into(), classic()),
            Format::Grid => (rows("", ".", "", ""), classic()),
            Format::Marks => (format!(":0000:x:{LINE}:::"), classic()),
            Format::SumoCue => (sumocue(), striped_killer()),
            Format::OpenSudoku => (format!("<opensudoku><game data='{LINE}'/></opensudoku>"), classic()),
            Format::Short => ("A<<<>>Z<<".repeat(9), striped_killer()),
            Format::Solo => (solo.into(), small_killer()),
            Format::Keen => ("2:b__,a3a3".into(), "rules: kenken\naa\nbb\na=3+ b=3+".parse().unwrap()),
            _ => (sumoku::format::write(&striped_killer(), format).unwrap(), striped_killer()),
        };
        let options = ReadOptions::default().with_format(Format::from_name(format.name()));
        assert_eq!(read_with(&text, options.clone()), puzzle, "{format}");
        let other = if matches!(format, Format::Json) { solo } else { r#"{"N":4,"label":"no"}"# };
        assert!(format == Format::Fpuzzles || Reader::new(other.as_bytes(), options).next().unwrap().is_err());
    }
}

#[test]
fn forms_may_follow_each_other() {
    let text = format!("{LINE}\n{MAP}{SUMS}{}{{\"N\": 9, \"givens\": \"{LINE}\"}}\n{LIST}", rows("", ".", "", ""));
    assert_eq!(puzzles(text), [classic(), small_killer(), classic(), classic(), small_killer()]);
}

#[test]
fn givens_may_be_added_under_a_killer() {
    let map = format!("{MAP}{SUMS}");
    let on_map = ["r1c2=2\nR4C4 = 1", "2: r1c2\n1: r4c4", "givens: r1c2=2, r4c4=1", "Givens:\nr1c2=2 r4c4=1"];
    for text in on_map.map(|added| map.clone() + added).into_iter().chain([format!("{LIST}r1c2=2\nr4c4=1")]) {
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!((&*puzzle.givens().to_string(), puzzle.cages()), (".2.............1", small_killer().cages()));
    }
    let sizes: Vec<_> = puzzles(map + "2: r1c2\n9: r2c1 r2c2").iter().map(|puzzle| puzzle.cages().len()).collect();
    assert_eq!(sizes, [8, 2]);
}

#[test]
fn a_map_and_its_sums_may_share_a_line() {
    let one_word = MAP.replace('\n', "") + " ";
    for map in [one_word.clone(), MAP.replace('\n', " "), MAP.replace('\n', "/")] {
        for sums in [SUMS.into(), SUMS.replace('=', ": "), SUMS.replace(" e=", "\ne=")] {
            assert_eq!(puzzles(format!("{LINE}\n{map}{sums}{map}{sums}")), [classic(), small_killer(), small_killer()]);
        }
    }
    crate::assert_error(&(one_word + &SUMS.replace("e=5 ", "")), 1, "e", "cage `e` has no sum");

    let nine = sumoku::format::write(&striped_killer(), Format::Killer).unwrap();
    let lines: Vec<&str> = nine.lines().filter(|line| !line.contains(':')).collect();
    assert_eq!(puzzles(format!("{} {}", lines[..9].concat(), lines[9..].join(" "))), [striped_killer()]);
}

#[test]
fn fields_beside_a_line_of_letters_are_no_sums() {
    let line = "ABCDEFG123456789".repeat(8).replace(char::is_numeric, "A") + &".".repeat(120) + "BBBBBBBB";
    assert_eq!(puzzles(format!("{line} id=7 r=3")), puzzles(line));
}

#[test]
fn labels_may_look_like_sums() {
    let text = "a1 b1 c1 d1\n".repeat(4) + "a1=10 b1=10 c1=10 d1=10";
    assert_eq!(puzzles(text), puzzles("abcd\n".repeat(4) + "a=10 b=10 c=10 d=10"));
}

#[test]
fn a_lone_digit_among_tabs_is_a_row_and_no_count() {
    assert_eq!(puzzles("\t\t3\t\n1\t\t\t2\n\t1\t2\t\n4\t\t\t\n")[0].givens().to_string(), "..3.1..2.12.4...");
}

#[test]
fn a_count_is_not_the_end_of_a_ps_string() {
    let ps = sumoku::format::write(&striped_killer(), Format::Ps).unwrap();
    let first = read(format!("{}\n2\n", ps.trim_end_matches(':')).as_bytes()).remove(0);
    assert_eq!(first.unwrap().into_puzzle(), striped_killer());
}

#[test]
fn a_heading_without_its_colon_is_no_title() {
    assert_eq!(puzzles(LIST.replace("size:", "size")), [small_killer()]);
    assert_eq!(puzzles(format!("Rules sumoku\n{MAP}{SUMS}"))[0].kind(), PuzzleKind::Sumoku);
    assert_eq!(puzzles(format!("Diagonal 1\n{MAP}{SUMS}")), [small_killer()]);
    assert!(puzzles(format!("Diagonal\n{MAP}{SUMS}"))[0].geometry().has_diagonals());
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
    assert_eq!((puzzle.label(), puzzle.kind()), (Some("Tuesday"), PuzzleKind::Sumoku));
    assert!(puzzle.geometry().has_diagonals());
    assert_eq!(read_with(&text, ReadOptions::default().with_kind(Some(PuzzleKind::Killer))).kind(), PuzzleKind::Killer);
    assert_eq!(text.replace("rules", "rulse").parse::<Puzzle>().unwrap().kind(), PuzzleKind::Sumoku);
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
fn kept_columns_keep_their_spaces() {
    let record = read(format!("id, note ,puzzle\n 7,\" a, b \", {LINE} \n").as_bytes()).remove(0).unwrap();
    assert_eq!(record.columns().headers().unwrap(), ["id", " note "]);
    assert_eq!(record.columns().values(), [" 7", " a, b "]);
}

#[test]
fn a_stray_quote_loses_neither_the_header_nor_a_row() {
    let text = format!("name,puzzle\n\"a,{LINE}\nb,{LINE}\n\"c,{LINE}\n");
    let records: Vec<_> = read(text.as_bytes()).into_iter().map(Result::unwrap).collect();
    assert_eq!(records.iter().map(|record| record.warnings().len()).collect::<Vec<_>>(), [1, 0, 1]);
    assert!(records.iter().all(|record| record.columns().headers().unwrap() == ["name"]));
}

#[test]
fn a_sudokuwiki_page_or_a_column_names_the_diagonals() {
    for text in [format!("https://www.sudokuwiki.org/SudokuX.aspx?bd={LINE}"), format!("puzzle,diagonal\n{LINE},yes")] {
        let puzzle = puzzles(text).remove(0);
        assert!(puzzle.geometry().has_diagonals() && puzzle.givens() == classic().givens());
    }
}

#[test]
fn an_fpuzzles_solution_may_have_commas_and_unknown_digits() {
    let solution = |field: &str| {
        let record =
            read(format!(r#"{{"size":2,"grid":[[{{}},{{}}],[{{}},{{}}]],{field}}}"#).as_bytes()).remove(0).unwrap();
        record.solution().map(|solution| solution.unwrap().to_string())
    };
    for field in [r#""solution":"1,2,2,1""#, r#""solution":[1,2,"2",1]"#, r#""cage":[{"value":"solution: 1221"}]"#] {
        assert_eq!(solution(field).unwrap(), "1221");
    }
    assert_eq!(solution(r#""solution":"1??1""#), None);
}

#[test]
fn a_heading_alone_is_an_empty_grid_and_a_layout_needs_no_sums() {
    assert_eq!(puzzles("size: 4\nrules: killer\n"), puzzles("................"));
    assert_eq!(read_with(MAP, ReadOptions::default().with_optional_sums(true)).cages().len(), 8);
}

#[test]
fn a_blank_line_parts_two_puzzles_that_leave_cells_uncaged() {
    for text in ["3: r1c1 r1c2\n7: r1c3 r1c4\n\n", ".Thermo~R1C1~R1C2\n\n"] {
        assert_eq!(puzzles(text.repeat(2)), [puzzles(text).remove(0), puzzles(text).remove(0)]);
    }
}

#[test]
fn a_direction_override_in_a_label_is_not_written_out() {
    let puzzle = small_killer().with_label(Some("a\u{202e}b".into()));
    for format in [Format::Json, Format::Killer, Format::Fpuzzles] {
        assert!(!sumoku::format::write(&puzzle, format).unwrap().contains('\u{202e}'));
    }
}
