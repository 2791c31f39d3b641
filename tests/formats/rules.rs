//! Regions and constraints in each format that has them.

use proptest::prelude::*;
use sumoku::format::{Format, ReadOptions, Reader, Symbols, write};
use sumoku::{Cell, Constraint, Geometry, Limits, Operator, Puzzle, PuzzleKind, Rule, Strategy};

use crate::common::seeded;
use crate::planted::Planted;
use crate::samples::{LINE, LIST, MAP, SUMS, small_killer};
use crate::{assert_error, error, puzzles};

const REGIONS: &str = "aaabcabbcdbdccdd";

/// A constraint on cells written as their row and column: 12 is r1c2.
fn on(rule: Rule, cells: &[usize]) -> Constraint {
    Constraint::new(rule, cells.iter().map(|cell| Cell::new(cell / 10 - 1, cell % 10 - 1)))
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
    assert_error(".Sandwich~3~R10", 1, "R10", "row or column");
    assert_error(".LittleKiller~3~R2C2", 1, "R2C2", "diagonal");
    assert_error(".X~R1C1~R2C2", 1, "X~R1C1~R2C2", "share a side");
    assert_error(&format!("{}4{}", ".".repeat(2), "123456789".repeat(81).split_at(3).1), 1, "4", "3 or a blank");
    assert!(error(&fpuzzles("", r#""sandwichsum":[{"cell":"R2C2","value":"3"}]"#)).cause().contains("beside a row"));
    assert!(error(&".AntiKing".repeat(1001)).cause().contains("1000"));
}

/// The constraints in order, with each KenKen cage's cells in reading order.
fn unordered(constraints: &[Constraint]) -> Vec<String> {
    let describe = |constraint: &Constraint| {
        let mut cells = constraint.cells().to_vec();
        if constraint.rule() == Rule::CALC {
            cells.sort_unstable();
        }
        format!(
            "{:?}",
            (
                constraint.rule(),
                cells,
                constraint.value(),
                constraint.operator(),
                constraint.digits(),
                constraint.relation()
            )
        )
    };
    let mut described: Vec<_> = constraints.iter().map(describe).collect();
    described.sort_unstable();
    described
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
    for (format, lacks) in
        [(Format::Iss, &[Rule::CALC][..]), (Format::Fpuzzles, &[Rule::CALC, Rule::SUM, Rule::GREATER])]
    {
        for &rule in Rule::ALL {
            let mut written = 0;
            for seed in 0..12 {
                let Planted { puzzle, grid } = Planted::with_only(&[rule], seed, 4..=6);
                let Ok(text) = write(&puzzle, format) else { continue };
                let bare = |puzzle: &Puzzle| puzzle.with_givens(sumoku::Grid::empty(puzzle.geometry())).unwrap();
                let read = puzzles(&text).remove(0);
                assert_eq!(read.verify(&grid), Ok(()), "{text}");
                assert_eq!(count(&read), count(&puzzle), "{text}");
                // Pencil marks on a given need not be written.
                assert!(rule == Rule::CANDIDATES || count(&bare(&read)) == count(&bare(&puzzle)), "{text}");
                written += usize::from(!puzzle.constraints().is_empty());
            }
            assert_eq!(written == 0, lacks.contains(&rule), "{format}, {rule}");
        }
    }
}
