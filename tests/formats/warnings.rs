//! Nothing that may be a rule, or a mistake, passes without a word.

use sumoku::format::{ReadOptions, Reader};

use crate::samples::{FORMS, LINE, LIST, MAP, SOLUTION, SUMS, rows};
use crate::{error, puzzles, read};

fn warnings(text: impl AsRef<[u8]>) -> Vec<String> {
    read(text.as_ref()).into_iter().flat_map(|record| record.unwrap().warnings().to_vec()).collect()
}

#[track_caller]
fn assert_warns(text: &str, words: &str) {
    assert!(matches!(&warnings(text)[..], [warning] if warning.contains(words)), "{:?}", warnings(text));
}

#[track_caller]
fn assert_unapplied(text: &str, words: &str) {
    let record = read(text.as_bytes()).remove(0).unwrap();
    let named: Vec<_> = record.unapplied().collect();
    assert!(named.iter().any(|what| what.contains(words)), "{named:?}");
}

/// Whether each record has something that may be a rule and is not applied.
fn unapplied(text: &str) -> Vec<bool> {
    read(text.as_bytes()).into_iter().map(|record| record.unwrap().has_unapplied_rules()).collect()
}

#[test]
fn sound_input_gets_none() {
    for (text, _) in &*FORMS {
        assert_eq!(warnings(text), [""; 0], "{text}");
    }
    assert_eq!(warnings(format!("Thermo Sudoku\n{MAP}{SUMS}thermo: r1c1 r1c2")), [""; 0]);
}

#[test]
fn likely_typos_get_a_warning() {
    assert_eq!(warnings("{\"N\":4,\"colour\":1}\n".repeat(2)), ["the unknown key \"colour\" is ignored"]);
    assert_eq!(warnings(LIST.replace(" r4c4", "")), ["no cage lists r4c4"]);
    assert_eq!(warnings(MAP.replace("hh", "ha") + SUMS), ["cage `a` is in pieces: r4c4 is not joined to r1c1"]);
}

#[test]
fn a_rule_that_is_only_named_is_unapplied() {
    let grid = rows("", ".", "", "");
    for (text, expected) in [
        (format!("Anti-knight Sudoku\n{LINE}\n{LINE}"), &[true, true][..]),
        (format!("title: Anti-knight\n{LINE}\n{LINE}\ntitle: Plain\n{LINE}"), &[true, true, false]),
        (format!("Sudoku X\n{grid}Plain\n{grid}"), &[true, false]),
        (format!("Jigsaws\nGrid 1\n{grid}Grid 2\n{grid}"), &[true, true]),
        (format!("{LINE} jigsaw\n{LINE},.Thermo~R1C1~R1C2\n{LINE} easy"), &[true, true, false]),
        (format!("type,puzzle\nwindoku,{LINE}\nclassic,{LINE}"), &[true, false]),
        (format!("https://example.com/diagonal?grid={LINE}"), &[true]),
        (format!("Thermo Sudoku\n{MAP}{SUMS}thermo: r1c1 r1c2"), &[false]),
        (format!("Thermo and arrow\n{MAP}{SUMS}thermo: r1c1 r1c2"), &[true]),
    ] {
        assert_eq!(unapplied(&text), expected, "{text}");
    }
    assert_unapplied(r#"{"size":2,"grid":[[{},{}],[{},{}]],"line":[{"lines":[["R1C1"]]}]}"#, "drawn `line`");
}

#[test]
fn a_clue_or_a_rule_that_no_puzzle_takes_is_an_error() {
    for rest in ["but r1c1 is 2", "Knights' moves apply"] {
        let records = read(format!("{}{rest}", rows("", ".", "", "")).as_bytes());
        assert!(matches!(&records[..], [Ok(_), Err(error)] if error.line() == 10), "{records:?}");
    }
}

#[test]
fn a_second_grid_on_a_line_is_refused() {
    for second in [LINE.replacen('.', "6", 1), "111222333".repeat(9)] {
        assert!(error(&format!("{LINE} {second}")).cause().contains("second grid"));
    }
    assert_eq!(warnings(format!("{LINE} {SOLUTION}")), [""; 0]);
}

#[test]
fn cages_that_fill_a_smaller_grid_need_their_size() {
    assert!(error(&LIST.replace("size: 4\n", "")).cause().contains("`size: 4`"));
    assert_eq!(puzzles(LIST.replace("size: 4", "size: 9"))[0].size(), 9);
}

#[test]
fn lines_that_may_be_two_strings_are_left_to_the_gate() {
    assert_eq!(unapplied(".Thermo~R1C1~R1C2.~R5C5_1\n.Thermo~R2C1~R2C2.~R6C6_1"), [true]);
    assert_eq!(unapplied(".Thermo~R1C1~R1C2.~R5C5_1\n\n.Thermo~R2C1~R2C2.~R6C6_1"), [false, false]);
    assert_eq!(unapplied(".Thermo~R1C1~R1C2\n.Thermo~R2C1~R2C2\n.~R6C6_1"), [false]);
}

#[test]
fn a_misspelt_heading_is_read_as_what_it_means() {
    for (typed, meant) in
        [("sise: 4", "size"), ("diagnal: yes", "diagonal"), ("rulse: latin", "rules"), ("blok: 2x2", "block")]
    {
        assert_warns(&format!("{typed}\n{MAP}{SUMS}"), &format!("is read as `{meant}:`"));
    }
    assert_eq!(puzzles(LIST.replace("size", "szie")), puzzles(LIST));
}

#[test]
fn bytes_that_are_not_utf8_get_one_warning_and_an_encoding_mends_them() {
    let row = [b"Caf\xe9,", LINE.as_bytes(), b"\n"].concat();
    let text = [b"name,puzzle\n", &row[..], &row[..]].concat();
    assert!(
        matches!(&warnings(&text)[..], [warning] if warning.contains("line 2 is not UTF-8") && warning.contains("windows-1252"))
    );
    let record =
        Reader::new(&text[..], ReadOptions::default().with_encoding("latin1".parse().ok())).next().unwrap().unwrap();
    assert_eq!((record.puzzle().label(), record.warnings().len()), (Some("Café"), 0));
}

#[test]
fn prose_rules_are_flagged_unless_sumoku_wrote_them() {
    let has_prose = |text: &str| read(text.as_bytes()).remove(0).unwrap().has_unapplied_rules();
    let own = sumoku::format::write(&puzzles(LIST)[0], sumoku::format::Format::Fpuzzles).unwrap();
    assert!(!has_prose(&own) && has_prose(&own.replace("its sum.", "its sum. Corners are odd.")));
}

#[test]
fn givens_under_a_grid_are_its_own() {
    let whole = puzzles("1234\n3412\n2143\n43..\nthermo: r1c2 r1c1");
    for rest in
        ["r4c2=3\nthermo: r1c2 r1c1", "thermo: r1c2 r1c1\n\nR4C2 = 3", "givens: r4c1=4, r4c2=3\nthermo: r1c2 r1c1"]
    {
        assert_eq!(puzzles(format!("size: 4\n1234\n3412\n2143\n4...\n{rest}")), whole, "{rest}");
    }
    assert!(error("1234\n3412\n2143\n4...\nr4c1=3").cause().contains("two givens"));
}

#[test]
fn only_a_new_heading_sets_a_killer_apart_from_a_grid() {
    let grid = "size: 4\n1234\n3412\n2143\n4...\n";
    assert_eq!(unapplied(&format!("{grid}r4c2=3\n3: r1c1 r1c2")), [true, true]);
    assert_eq!(unapplied(&format!("{grid}\n{MAP}{SUMS}")), [true, true]);
    assert_eq!(unapplied(&format!("{MAP}{SUMS}1...\n....\n..2.\n....")), [true, true]);
    assert_eq!(unapplied(&format!("{MAP}{SUMS}givens: 1.........2.....")), [true, true]);
    assert_eq!(unapplied("size: 4\n1234341221434...\nr4c2=3"), [false, true]);
    assert_eq!(unapplied(&format!("{grid}size: 4\n3: r1c1 r1c2")), [false, false]);
}

#[test]
fn a_repeated_heading_ends_a_puzzle_of_rules_alone() {
    for heading in ["size: 4\n", "title: A\nsize: 4\n", "diagonal: yes\nsize: 4\n"] {
        let texts = ["r1c1 r1c2", "r2c1 r2c2"].map(|cells| format!("{heading}thermo: {cells}\n"));
        assert_eq!(puzzles(texts.concat()), texts.map(puzzles).concat());
    }
}

#[test]
fn a_column_of_rules_is_applied_or_refused() {
    for name in ["regions", "jigsaw", "blocks"] {
        assert!(error(&format!("puzzle,{name}\n1...............,aaabcabbcdbdccdd")).cause().contains(name));
    }
    let line = format!("1{}", ".".repeat(35));
    assert_eq!(puzzles(format!("puzzle,block\n{line},3x2")), puzzles(format!("block: 3x2\n{line}")));
    assert_eq!(unapplied(&format!("puzzle,block\n{line},tall")), [true]);
}

#[test]
fn no_fpuzzles_clue_vanishes() {
    let with = |cell: &str, rest: &str| format!(r#"{{"size":2,"grid":[[{{{cell}}},{{}}],[{{}},{{}}]]{rest}}}"#);
    for (rest, words) in [
        (r#","arrow":[{"cells":["R1C1"],"lines":[["R1C2","R2C2"]]}]"#, "start in its bulb"),
        (r#","arrow":[{"cells":["R1C1"],"lines":[["R1C2"]]}]"#, "start in its bulb"),
        (r#","metadata":{"norowcol":true}"#, "norowcol"),
        (r#","odd":[{"cell":"R1C1"}],"odd":[]"#, "twice"),
        (r#","odd":[{"cell":"R1C1","cell":"R1C2"}]"#, "twice"),
    ] {
        assert!(error(&with("", rest)).cause().contains(words), "{rest}");
    }
    for (rest, words) in [
        (r#","killercage":[{"cells":["R1C1","R1C2"],"value":"sum: 3"}]"#, "sum: 3"),
        (r#","killercage":[{"cells":["R1C1","R1C2"],"sum":3}]"#, "\"sum\""),
        (r#","quadruple":[{"cells":["R1C1","R1C2","R2C1","R2C2"],"value":"12"}]"#, "\"value\""),
    ] {
        assert_unapplied(&with("", rest), words);
    }
    assert_eq!(puzzles(with(r#""value":1,"given":1"#, "")), puzzles(with(r#""value":1,"given":true"#, "")));
}
