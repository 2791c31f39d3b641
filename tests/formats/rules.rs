//! Regions and constraints in each format that has them.

use proptest::prelude::*;
use sumoku::format::{Format, ReadOptions, Reader, Symbols, write, write_with_solution};
use sumoku::{Cell, Constraint, Geometry, Limits, Operator, Puzzle, PuzzleKind, Rule, StateMachine, Strategy};

use crate::common::seeded;
use crate::planted::Planted;
use crate::samples::{LINE, LIST, MAP, SUMS, small_killer};
use crate::{assert_error, error, puzzles};

const REGIONS: &str = "aaabcabbcdbdccdd";

/// A constraint on cells written as their row and column: 12 is r1c2.
fn on(rule: Rule, cells: &[usize]) -> Constraint {
    Constraint::new(rule, cells.iter().map(|cell| Cell::new(cell / 10 - 1, cell % 10 - 1)))
}

fn grouped(rule: Rule, groups: &[&[usize]]) -> Constraint {
    on(rule, &[]).with_groups(&Vec::from_iter(groups.iter().map(|group| on(rule, group).cells().to_vec())))
}

fn empty() -> Puzzle {
    puzzles(r#"{"N":4}"#).remove(0)
}

fn fpuzzles(first_cell: &str, keys: &str) -> String {
    let rows = [first_cell, "", "", ""].map(|cell| format!("[{{{cell}}},{{}},{{}},{{}}]")).join(",");
    format!(r#"{{"size":4,"grid":[{rows}],{keys}}}"#)
}

#[test]
fn each_notation_gives_the_same_constraint() {
    let negative = |relation| on(Rule::NEGATIVE, &[]).with_relation(relation);
    #[rustfmt::skip]
    let cases = [
        (on(Rule::DISTINCT, &[14, 23, 32, 41]), "distinct: r1c4 r2c3 r3c2 r4c1", ".Diagonal~1", r#""diagonal+":true"#),
        (on(Rule::DISTINCT, &[22, 23, 32, 33]), "distinct: r2c2 r2c3 r3c2 r3c3", ".Windoku", r#""extraregion":[{"cells":["R2C2","R2C3","R3C2","R3C3"]}]"#),
        (on(Rule::CANDIDATES, &[11]).with_digits([1, 3]), "candidates 13: r1c1", ".~R1C1_1_3", ""),
        (on(Rule::ODD, &[12]), "odd: r1c2", "", r#""odd":[{"cell":"R1C2"}]"#),
        (on(Rule::SUM, &[11, 22]).with_value(4), "sum 4: r1c1 r2c2", ".Sum~4~R1C1~R2C2", r#""killercage":[{"cells":["R1C1","R2C2"],"value":"4","unique":false}]"#),
        (on(Rule::LITTLE_KILLER, &[24, 13]).with_value(5), "Little Killer 5: r2c4 r1c3", ".LittleKiller~5~R2C4", r#""littlekillersum":[{"cell":"R3C5","direction":"UL","cells":["R2C4","R1C3"],"value":"5"}]"#),
        (on(Rule::ARROW, &[11, 12, 13]), "arrow: r1c1 r1c2 r1c3", ".Arrow~R1C1~R1C2~R1C3", r#""arrow":[{"cells":["R1C1"],"lines":[["R1C1","R1C2","R1C3"]]}]"#),
        (on(Rule::ARROW, &[11, 12, 22]).with_value(2), "arrow 2: r1c1 r1c2 r2c2", ".PillArrow~2~R1C2~R1C1~R2C2", r#""arrow":[{"cells":["R1C2","R1C1"],"lines":[["R1C2","R2C2"]]}]"#),
        (on(Rule::SANDWICH, &[12, 22, 32, 42]).with_value(0), "sandwich 0: c2", ".Sandwich~0~C2", r#""sandwichsum":[{"cell":"R0C2","value":"0"}]"#),
        (on(Rule::REGION_SUM, &[12, 13, 14]), "region-sum: r1c2 r1c3 r1c4", ".RegionSumLine~R1C2~R1C3~R1C4", r#""regionsumline":[{"lines":[["R1C2","R1C3","R1C4"]]}]"#),
        (on(Rule::GREATER, &[12, 11]), "greater: r1c2 r1c1", ".GreaterThan~R1C2~R1C1", ""),
        (on(Rule::DIFFERENCE, &[11, 12]), "difference: r1c1 r1c2", ".WhiteDot~R1C1~R1C2", r#""difference":[{"cells":["R1C1","R1C2"]}]"#),
        (on(Rule::RATIO, &[11, 12]).with_value(3), "ratio 3: r1c1 r1c2", "", r#""ratio":[{"cells":["R1C1","R1C2"],"value":"3"}]"#),
        (on(Rule::XV, &[11, 21]).with_value(5), "xv V: r1c1 r2c1", ".V~R1C1~R2C1", r#""xv":[{"cells":["R1C1","R2C1"],"value":"V"}]"#),
        (negative(Rule::XV), "negative: xv", ".StrictXV", r#""negative":["xv"]"#),
        (negative(Rule::DIFFERENCE), "negative difference", ".AntiConsecutive", r#""nonconsecutive":true"#),
        (on(Rule::ANTI_KNIGHT, &[]), "antiknight: yes", ".AntiKnight", r#""cage":[{"cells":[],"value":"antiknight: true"}]"#),
        (on(Rule::ANTI_KING, &[]), "anti-king", ".AntiKing", r#""antiking":true"#),
        (on(Rule::THERMO, &[12, 11]), "thermometer: r1c2, r1c1", ".Thermo~R1C2~R1C1", r#""thermometer":[{"lines":[["R1C2","R1C1"],["R4C4"]]}]"#),
        (on(Rule::WHISPER, &[11, 12]), "whisper: r1c1 r1c2", ".Whisper~2~R1C1~R1C2", r#""whispers":[{"lines":[["R1C1","R1C2"]]}]"#),
        (on(Rule::RENBAN, &[11, 12]), "renban: r1c1 r1c2", ".Renban~R1C1~R1C2", r#""renban":[{"lines":[["R1C1","R1C2"]]}],"line":[{"isNewConstraint":true}]"#),
        (on(Rule::PALINDROME, &[12, 23]), "palindrome: r1c2 r2c3", ".Palindrome~R1C2~R2C3", r#""palindrome":[{"lines":[["R1C2","R2C3"]]}]"#),
        (on(Rule::BETWEEN, &[11, 12, 13]), "between: r1c1 r1c2 r1c3", ".Between~R1C1~R1C2~R1C3", r#""betweenline":[{"lines":[["R1C1","R1C2","R1C3"]]}]"#),
        (on(Rule::QUAD, &[11, 12, 21, 22]).with_digits([1, 2]), "quad 1, 2: r1c1 r1c2 r2c1 r2c2", ".Quad~R1C1~1~2", r#""quadruple":[{"cells":["R1C1","R1C2","R2C1","R2C2"],"values":[1,2]}]"#),
        (on(Rule::PAIR, &[11, 12]).with_pairs([(1, 2), (2, 4)]), "pair 1-2 24: r1c1 r1c2", ".Pair~CC~_Double%20it~R1C1~R1C2~~R4C4", ""),
        (on(Rule::PAIR, &[11, 12]).with_pairs([(1, 2), (1, 3), (1, 4), (2, 1), (2, 2)]), "pair 12 13 14 21 22: r1c1 r1c2", ".Binary~_~~R1C1~R1C2", ""),
        (on(Rule::ALL_PAIRS, &[11, 23]).with_pairs([(1, 1)]), "all pairs 1-1: r1c1 r2c3", ".PairX~B~_~R1C1~R2C3", ""),
        (on(Rule::NABNER, &[11, 12]), "nabner line: r1c1 r1c2", ".PairX~MGD~_~R1C1~R1C2", r#""nabner":[{"lines":[["R1C1","R1C2"]]}]"#),
        (on(Rule::AUTOMATON, &[11]).with_automaton(StateMachine::new([0], [1], [(0, 2, 1)])), "automaton start 0 accept 1 moves 0-2-1: r1c1", ".NFA~QPFA~_~R1C1", ""),
        (on(Rule::REGEX, &[11, 12]).with_pattern("1[2-4]"), "automaton 1 [2-4]: r1c1 r1c2", ".Regex~MVsyLTRd~R1C1~R1C2", ""),
        (on(Rule::REGEX, &[11, 12]).with_pattern("(1|2){2}"), "regex (1|2){2}: r1c1 r1c2", ".Regex~(1%7C2)%7B2%7D~R1C1~R1C2", ""),
        (on(Rule::WEIGHTED_SUM, &[11, 12]).with_coefficients([2, -1]).with_value(3), "weighted-sum -3: -2*r1c1 + r1c2", ".Sum~3_=_2_-1~R1C1~R1C2", ""),
        (grouped(Rule::EQUAL_SUM, &[&[11, 12], &[33]]), "equal-sum: r1c1 r1c2 | r3c3", ".EqualSum~R1C1~R1C2~-~R3C3", ""),
        (on(Rule::ENTROPIC, &[11, 12]), "entropic: r1c1 r1c2", ".Entropic~R1C1~R1C2", r#""entropicline":[{"lines":[["R1C1","R1C2"]]}]"#),
        (on(Rule::MODULAR, &[11, 12]), "modular: r1c1 r1c2", ".Modular~3~R1C1~R1C2", r#""modularline":[{"lines":[["R1C1","R1C2"]]}]"#),
        (on(Rule::ZIPPER, &[11, 12, 13]), "zipper: r1c1 r1c2 r1c3", ".Zipper~R1C1~R1C2~R1C3", r#""zipperline":[{"lines":[["R1C1","R1C2","R1C3"]]}]"#),
        (on(Rule::LOCKOUT, &[11, 12]), "lockout: r1c1 r1c2", ".Lockout~2~R1C1~R1C2", r#""lockout":[{"lines":[["R1C1","R1C2"]]}],"rectangle":[{"isLLConstraint":true}]"#),
        (on(Rule::SUM_LINE, &[11, 12, 22]).with_value(3).with_loop(true), "sum line 3 loop: r1c1 r1c2 r2c2", ".SumLine~3~R1C1~R1C2~R2C2~LOOP", ""),
        (on(Rule::DOUBLE_ARROW, &[11, 12, 13]), "double arrow: r1c1 r1c2 r1c3", ".DoubleArrow~R1C1~R1C2~R1C3", r#""doublearrow":[{"lines":[["R1C1","R1C2","R1C3"]]}]"#),
        (on(Rule::SKYSCRAPER, &[24, 23, 22, 21]).with_value(2), "skyscraper 2: r2 right", ".Skyscraper~R2~~3.Skyscraper~R2~~2", r#""skyscraper":[{"cell":"R2C5","value":"2"}]"#),
        (on(Rule::HIDDEN_SKYSCRAPER, &[12, 22, 32, 42]).with_value(2), "hidden-skyscraper 2: c2 top", ".HiddenSkyscraper~C2~2", ""),
        (on(Rule::X_SUM, &[42, 32, 22, 12]).with_value(6), "x-sum 6: c2 bottom", ".XSum~C2~~6", r#""xsum":[{"cell":"R5C2","value":"6"}],"text":[{"fromConstraint":"X Sum"}]"#),
        (on(Rule::NUMBERED_ROOM, &[11, 12, 13, 14]).with_value(3), "numbered room 3: r1", ".NumberedRoom~R1~3~", ""),
        (on(Rule::COLUMN_INDEX, &[11, 21]), "column-index: r1c1 r2c1", ".Indexing~C~R1C1~R2C1", r#""columnindexer":[{"cells":["R1C1","R2C1"]}]"#),
        (on(Rule::ROW_INDEX, &[11]), "row-index: r1c1", ".Indexing~R~R1C1", r#""rowindexer":[{"cells":["R1C1"]}]"#),
        (on(Rule::BOX_INDEX, &[11]), "box-index: r1c1", "", r#""boxindexer":[{"cells":["R1C1"]}]"#),
        (on(Rule::VALUE_INDEX, &[11, 12, 23]), "value-index: r1c1 r1c2 r2c3", ".ValueIndexing~R1C1~R1C2~R2C3", ""),
        (grouped(Rule::SAME_VALUES, &[&[11], &[23], &[32]]), "same-values 3: r1c1 r2c3 r3c2", ".SameValues~3~R1C1~R2C3~R3C2", ""),
        (grouped(Rule::CLONE, &[&[11, 12], &[33, 34]]), "clone: r1c1 r1c2 r3c3 r3c4", "", r#""clone":[{"cells":["R1C1","R1C2"],"cloneCells":["R3C3","R3C4"]}]"#),
        (on(Rule::CONTAINS, &[11, 23]).with_digits([1, 1]), "contains 11: r1c1 r2c3", ".ContainAtLeast~1_1~R1C1~R2C3", ""),
        (on(Rule::CONTAINS_EXACTLY, &[11, 23]).with_digits([1]), "contains exactly 1: r1c1 r2c3", ".ContainExact~1~R1C1~R2C3", ""),
        (on(Rule::COUNTING_CIRCLES, &[11, 23]), "counting circles: r1c1 r2c3", ".CountingCircles~R1C1~R2C3", ""),
        (on(Rule::MINIMUM, &[22]), "minimum: r2c2", "", r#""minimum":[{"cell":"R2C2"}]"#),
        (on(Rule::MAXIMUM, &[22]), "maximum: r2c2", "", r#""maximum":[{"cell":"R2C2"}]"#),
    ];
    for (constraint, typed, iss, keys) in cases {
        let alone = [empty().with_constraints(vec![constraint.clone()]).unwrap()];
        assert_eq!(puzzles(format!("size: 4\n{typed}")), alone);
        assert_eq!(puzzles("....\n".repeat(4) + typed), alone);
        assert!(iss.is_empty() || puzzles(format!(".Shape~4x4{iss}")) == alone, "{iss}");
        assert!(keys.is_empty() || puzzles(fpuzzles("", keys)) == alone, "{keys}");
        for killer in [&format!("{MAP}{SUMS}"), LIST] {
            assert_eq!(
                puzzles(format!("{killer}\n{typed}")),
                [small_killer().with_constraints(vec![constraint.clone()]).unwrap()]
            );
        }
    }
}

#[test]
fn a_rule_without_cells_may_be_a_heading() {
    let with_rule = small_killer().with_constraints(vec![on(Rule::ANTI_KING, &[])]).unwrap();
    assert_eq!(puzzles(format!("{MAP}{SUMS}\nAnti-king\nsize: 4\n{MAP}{SUMS}")), [small_killer(), with_rule]);
    let lines = puzzles(format!("anti-king: yes\n{LINE}\n{LINE}\n"));
    assert!(lines.len() == 2 && lines.iter().all(|line| line.constraints() == [on(Rule::ANTI_KING, &[])]));
}

#[test]
fn each_notation_gives_the_same_regions() {
    let labels: Vec<usize> = REGIONS.bytes().map(|label| usize::from(label - b'a')).collect();
    let cells: Vec<String> = labels.iter().map(|label| format!(r#"{{"region":{label}}}"#)).collect();
    let rows: Vec<String> = cells.chunks(4).map(|row| format!("[{}]", row.join(","))).collect();
    let texts = [
        format!(r#"{{"N":4,"regions":"{REGIONS}"}}"#),
        format!(r#"{{"N":4,"regions":{labels:?}}}"#),
        format!(".Shape~4x4.NoBoxes.Jigsaw~{REGIONS}"),
        format!(r#"{{"size":4,"grid":[{}]}}"#, rows.join(",")),
        "....\n".repeat(4) + "regions:\naaab\ncabb\ncdbd\nccdd",
        "....\n".repeat(4) + "regions: " + REGIONS,
    ];
    for text in texts {
        assert_eq!(puzzles(&text), [empty().with_regions(&labels).unwrap()], "{text}");
    }
    // With blocks, regions are further houses.
    assert_eq!(puzzles(format!(".Shape~4x4.Jigsaw~{REGIONS}"))[0].houses().count(), 16);
    let columns = |size: usize| (0..size * size).map(|cell| cell % size).collect::<Vec<_>>();
    assert_eq!(puzzles("4j:p,____________l"), [empty().with_regions(&columns(4)).unwrap()]);
    let sumocue: String = columns(9).iter().map(|region| format!("=0J{region}")).collect();
    assert_eq!(
        puzzles(format!("SumoCueV1{sumocue}")),
        [puzzles(r#"{"N":9}"#).remove(0).with_regions(&columns(9)).unwrap()]
    );
}

#[test]
fn a_kenken_has_operators_in_any_spelling() {
    let calc = |cells: &[usize], value, operator| on(Rule::CALC, cells).with_value(value).with_operator(operator);
    let cages = [calc(&[11, 12], 2, Operator::Divide), calc(&[13, 23, 22], 6, Operator::Multiply)];
    for text in [
        "rules: kenken\naab\n.bb\n...\na=2/ b=6x",
        "aab\n.bb\n...\na: 2÷, b: 6×",
        "size: 3\n2/: r1c1 r1c2\n6* r1c3+r2c2+r2c3",
    ] {
        let puzzle = puzzles(text).remove(0);
        assert_eq!(puzzle.kind(), PuzzleKind::KenKen);
        assert_eq!(unordered(puzzle.constraints()), unordered(&cages));
    }
    assert_eq!(puzzles("aab\n.bb\n...\na 2- b 0-"), puzzles("aab\n.bb\n...\na=2- b=0-"));
    let options = ReadOptions::default().with_kind(Some(PuzzleKind::KenKen));
    let sums = Reader::new(LIST.as_bytes(), options).next().unwrap().unwrap().into_puzzle();
    assert_eq!((sums.cages(), &sums.constraints()[0]), (&[][..], &calc(&[11, 12], 3, Operator::Add)));
    assert_eq!(puzzles(LIST.replace(": r", "+ r")), [small_killer()]);
}

#[test]
fn a_cage_that_overlaps_is_a_sum_of_different_digits() {
    let puzzle = puzzles(".Cage~3~R1C1~R1C2.Cage~4~R1C1~R2C1").remove(0);
    assert_eq!(puzzle.constraints(), [on(Rule::SUM, &[11, 21]).with_value(4), on(Rule::DISTINCT, &[11, 21])]);
    let twice = [on(Rule::SUM, &[11, 12, 11]).with_value(4), on(Rule::DISTINCT, &[11, 12])];
    assert_eq!(puzzles(".Cage~4~R1C1~R1C2~R1C1")[0].constraints(), twice);
    assert_eq!(puzzles(write(&puzzle, Format::Fpuzzles).unwrap())[0].cages(), puzzle.cages());
}

#[test]
fn a_first_line_of_one_short_item_is_no_title() {
    for item in [".X~R1C1~R1C2", ".Sum~10~R1C1~R1C2"] {
        let [puzzle] = &puzzles(format!("{item}\n.Cage~3~R2C1~R2C2.Cage~7~R3C1~R3C2"))[..] else { panic!("{item}") };
        assert_eq!((puzzle.constraints().len(), puzzle.cages().len()), (1, 2));
    }
}

#[test]
fn a_candidate_grid_may_have_its_rows_and_columns_labelled() {
    let rows = ["| 1 23 | 34 24 |", "| 34 234 | 1 12 |", "| 2 13 | 34 14 |", "| 34 134 | 2 13 |"];
    let plain = rows.join("\n");
    let position = |text: &str| Symbols::default().read_position(text, Geometry::sudoku(4).unwrap()).unwrap();
    let labels =
        [("1 2 3 4", "A B C D"), ("c1 c2 c3 c4", "r1 r2 r3 r4"), ("a b c d", "1 2 3 4"), ("1 2 3 4", "1 2 3 4")];
    for (columns, names) in labels {
        let named = || names.split(' ').zip(rows);
        let left: String = named().map(|(name, row)| format!("{name} {row}\n")).collect();
        let both: String = named().map(|(name, row)| format!("{name} {row} {name}\n")).collect();
        let (top, border) = (format!("    {columns}\n"), "  +-----+-----+\n");
        for text in [format!("{top}{border}{left}{border}"), format!("{top}{both}{border}{top}"), left] {
            assert_eq!(puzzles(text.repeat(2)), puzzles(format!("{plain}\n").repeat(2)), "{text}");
            assert_eq!(position(&text), position(&plain), "{text}");
        }
    }
    assert_eq!(puzzles("1 2 3 4\n3 4 . .\n. . . .\n. . . .")[0].givens().to_string(), "123434..........");
}

#[test]
fn pencil_marks_restrict_their_cells() {
    let wanted = puzzles(".Shape~4x4.~R1C1_1~R1C2_2_3~R4C4_1_4");
    let any = |count| "1234 ".repeat(count);
    let texts = [
        format!(
            "+----+----+\n| 1 a23 | {}|\n| {}|\n:----+----:\n{}\n{}*14\n'----'----'",
            any(2),
            any(4),
            any(4),
            any(3)
        ),
        format!("u1 23 {}\n{}\n{}\n{}14", any(2), any(4), any(4), any(3)),
        format!("1....23.{}1..4", "1234".repeat(13)),
        fpuzzles(r#""value":1,"given":true},{"givenPencilMarks":[2,3]"#, r#""author":"""#)
            .replacen(",{}]", "]", 1)
            .replace("{}]]", r#"{"givenPencilMarks":[1,4]}]]"#),
    ];
    for text in texts {
        assert_eq!(puzzles(&text), wanted, "{text}");
    }
    let hodoku = puzzles(format!(":0000:x:+4{}:912 112::", ".".repeat(80)));
    assert_eq!(hodoku, puzzles(".~R1C1_4~R1C2_2_3_4_5_6_7_8"));
}

#[test]
fn a_malformed_constraint_is_marked() {
    let typed = |line| format!("{MAP}{SUMS}{line}");
    assert_error(&typed("thermo: r1c1 r1c5"), 6, "r1c5", "off the grid");
    assert_error(&typed("thermo: r1c1 r1v2"), 6, "r1v2", "not a cell");
    assert_error(&typed("thermo: A1 A2"), 6, "A1", "no meaning");
    assert_error(&typed("sum: r1c1 r1c2"), 6, "sum: r1c1 r1c2", "lacks its value");
    assert_error(&typed("sandwich 3: r1c1 r1c2 r2c3 r1c4"), 6, "r2c3", "out of line");
    assert_error(&typed("regions:\naaab\naabb\ncddb\nccdd"), 6, "regions:", "has 5 cells, not 4");
    assert_error(&format!("thermo: r1c1 r1c2\n{MAP}{SUMS}"), 1, "thermo", "put it under");
    assert_error("aab\n.bb\n...\na=2 b=6x", 4, "2", "needs an operator");
    assert_error("size: 3\n2/: r1c1 r1c2\n6x: r1c2 r2c2", 3, "r1c2", "two cages");
    assert_error(r#"{"N":4,"constraints":[{"type":"thermo","cells":["r1c1","r9c1"]}]}"#, 1, "r9c1", "off the grid");
    assert_error(r#"{"N":4,"constraints":[{"type":"odd","cells":["r1c1"],"size":2}]}"#, 1, "2", "\"size\"");
    assert_error(&typed("pair 1-2-3: r1c1 r1c2"), 6, "1-2-3", "a pair of digits");
    assert_error(&typed("regex: r1c1 r1c2"), 6, "regex: r1c1 r1c2", "before its colon");
    assert_error(&typed("weighted-sum 3: 2.5*r1c1"), 6, "2.5*", "a coefficient");
    assert_error(&typed("automaton same: r1c1"), 6, "automaton same: r1c1", "no automaton before");
    assert_error(&typed("x-sum 5: r1 top"), 6, "top", "not a cell");
    assert_error(&typed("thermo: r1c1 | r1c2"), 6, "thermo: r1c1 | r1c2", "takes no groups");
    assert_error(".NFA~QP~_~R1C1", 1, "QP", "cut short");
    assert_error(".NFA~QPFA~_~R1C1~-~R1C2", 1, "QPFA", "no symbol for the `-`");
    assert_error(".PairX~C~_~R1C1~R1C2", 1, "PairX~C~_~R1C1~R1C2", "symmetric");
    assert!(error(&fpuzzles("", r#""circle":[{"cells":["R2C2"]}]"#)).cause().contains("circle"));
    assert_error(".Sandwich~3~R10", 1, "R10", "row or column");
    assert_error(".LittleKiller~3~R2C2", 1, "R2C2", "diagonal");
    assert_error(".X~R1C1~R2C2", 1, "X~R1C1~R2C2", "share a side");
    assert_error(&format!("{}4{}", ".".repeat(2), "123456789".repeat(81).split_at(3).1), 1, "4", "3 or a blank");
    assert!(error(&fpuzzles("", r#""sandwichsum":[{"cell":"R2C2","value":"3"}]"#)).cause().contains("beside a row"));
    assert!(error(&".AntiKing".repeat(1001)).cause().contains("1000"));
}

/// The constraints in order, with each KenKen cage's cells in reading order.
fn unordered(constraints: &[Constraint]) -> Vec<Constraint> {
    let tidied = |own: &Constraint| {
        let mut cells = own.cells().to_vec();
        cells.sort_unstable();
        let cage = Constraint::new(Rule::CALC, cells).with_value(own.value().unwrap_or(0));
        if own.rule() == Rule::CALC {
            own.operator().into_iter().fold(cage, Constraint::with_operator)
        } else {
            own.clone()
        }
    };
    let mut tidied: Vec<_> = constraints.iter().map(tidied).collect();
    tidied.sort_unstable();
    tidied
}

fn count(puzzle: &Puzzle) -> u64 {
    Strategy::Propagate.solver().count(puzzle, Some(300), &Limits::default()).solutions
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn what_is_written_reads_back_with_every_rule(seed: u64) {
        let Planted { puzzle, .. } = Planted::with_kind(seed, 3..=12);
        prop_assert_eq!(&puzzles(write(&puzzle, Format::Json).unwrap())[0], &puzzle);
        let text = write(&puzzle, Format::Killer).unwrap() + "\n";
        let [typed, _] = &puzzles(text.repeat(2))[..] else { panic!("{text}") };
        prop_assert_eq!(unordered(typed.constraints()), unordered(puzzle.constraints()), "{}", text);
        prop_assert_eq!((typed.givens(), typed.cages().len()), (puzzle.givens(), puzzle.cages().len()));
        prop_assert!(puzzle.geometry().cells().all(|cell| typed.region_of(cell) == puzzle.region_of(cell)));
        prop_assert!(puzzle.is_plain() || [Format::Line, Format::Ps].iter().all(|&format| write(&puzzle, format).is_err()));
    }
}

/// Other programs have their own ways to say a rule, so these compare the solutions of a grid with no other clue.
#[test]
fn other_programs_get_each_rule_that_they_have() {
    let editor_lacks = "calc sum greater pair all-pairs automaton regex weighted-sum equal-sum sum-line hidden-skyscraper \
                        numbered-room value-index same-values contains contains-exactly counting-circles global-entropy global-mod";
    let formats = [
        (Format::Iss, "calc box-index minimum maximum"),
        (Format::Fpuzzles, editor_lacks),
        (Format::SudokuPad, "automaton"),
    ];
    for &rule in Rule::ALL {
        let needs_nine = [Rule::ENTROPIC, Rule::GLOBAL_ENTROPY, Rule::GLOBAL_MOD].contains(&rule);
        let plant = |seed| Planted::with_only(&[rule], seed, if needs_nine { 9..=9 } else { 4..=6 });
        let planted: Vec<Planted> = (0..12).map(plant).filter(|own| !own.puzzle.constraints().is_empty()).collect();
        for (format, lacks) in formats {
            let mut written = 0;
            for Planted { puzzle, grid } in &planted {
                let Ok(text) = write(puzzle, format) else { continue };
                let bare = |puzzle: &Puzzle| puzzle.with_givens(sumoku::Grid::empty(puzzle.geometry())).unwrap();
                let read = puzzles(&text).remove(0);
                assert_eq!((read.verify(grid), read.notes()), (Ok(()), None), "{text}");
                assert_eq!(count(&read), count(puzzle), "{text}");
                // Pencil marks on a given need not be written.
                let is_compared = rule != Rule::CANDIDATES && !needs_nine && written < 3;
                assert!(!is_compared || count(&bare(&read)) == count(&bare(puzzle)), "{text}");
                written += 1;
            }
            assert_eq!(written == 0, lacks.split(' ').any(|name| name == rule.name()), "{format}, {rule}");
        }
    }
}

/// The JSON inside a SudokuPad link.
fn unpacked(link: &str) -> serde_json::Value {
    let packed = percent_encoding::percent_decode_str(link.strip_prefix("https://sudokupad.app/fpuzzles").unwrap());
    let text = lz_str::decompress_from_base64(&packed.decode_utf8().unwrap()).unwrap();
    serde_json::from_str(&String::from_utf16(&text).unwrap()).unwrap()
}

#[test]
fn a_link_draws_and_states_the_rules_that_have_no_key() {
    let lines = "sum-line 5: r1c1 r1c2\nx-sum 6: c2\nweighted-sum 1: r2c1 -r2c2\nlockout: r4c1 r4c2 r4c3";
    let object = unpacked(&write(&puzzles(format!("size: 4\n{lines}"))[0], Format::SudokuPad).unwrap());
    let rules = object["ruleset"].as_str().unwrap();
    for words in
        ["A brown line splits into runs that each total 5", "A circled number", "needs r2c1 − r2c2 = 1", "diamonds"]
    {
        assert!(rules.contains(words), "{rules}");
    }
    let drawn = |key: &str| object[key].as_array().unwrap().len();
    assert_eq!((drawn("line"), drawn("text"), drawn("rectangle")), (2, 2, 2));
    assert_eq!((&object["text"][1]["cells"][0], &object["text"][1]["value"]), (&"R0C2".into(), &"6".into()));
}

#[test]
fn a_link_carries_the_solution_that_it_is_given() {
    let Planted { puzzle, grid } = Planted::with_only(&[Rule::ZIPPER], 1, 6..=6);
    let link = write_with_solution(&puzzle, &grid, Format::SudokuPad).unwrap();
    assert_eq!(unpacked(&link)["solution"], serde_json::json!(grid.digits()));
    assert!(unpacked(&write(&puzzle, Format::SudokuPad).unwrap())["solution"].is_null());
}

#[test]
fn an_automaton_on_several_lines_is_written_once() {
    let puzzle = &puzzles(".Shape~4x4.NFA~QPFA~_~R1C1~~R2C3")[0];
    for format in [Format::Json, Format::Killer] {
        let text = write(puzzle, format).unwrap();
        assert_eq!((text.matches("moves").count(), &puzzles(&text)[0]), (1, puzzle), "{text}");
    }
}
