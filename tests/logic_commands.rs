//! `explain`, `hint`, `grade` and `combos`, through the binary.

#![cfg(feature = "cli")]

mod common;

use common::sumoku;
use serde_json::{Value, json};

const KILLER: &str = include_str!("../puzzles/killer-4x4.json");

fn record(args: &[&str]) -> Value {
    let run = sumoku(&[args, &["--format", "json"]].concat(), KILLER);
    assert_eq!(run.status, 0, "{run:?}");
    serde_json::from_str(&run.stdout).unwrap()
}

#[test]
fn explain_shows_its_arithmetic_and_folds_singles_even_when_piped() {
    let text = sumoku(&["explain"], KILLER).stdout;
    let first = "1. Outie: Block 3 totals 10. Its cages 9 + 4 total 13 and spill only into r2c2, so r2c2 = 3.\n";
    assert!(text.contains(&format!("{first}2. Singles: r4c1=3 (block 3), r4c2=1 (cage 4-3).\n")), "{text}");
}

#[test]
fn explain_breaks_up_a_long_run_of_singles() {
    let text = sumoku(&["explain"], include_str!("../puzzles/sudoku.txt")).stdout;
    let runs = text.lines().filter(|line| line.contains("Singles:"));
    assert_eq!(runs.map(|run| run.matches('=').count()).max(), Some(12), "{text}");
}

#[test]
fn explain_lists_every_step_in_json() {
    let record = record(&["explain"]);
    assert_eq!(record["solved"], true);
    assert_eq!(record["steps"].as_array().unwrap().len(), 16);
    assert_eq!(record["steps"][0]["technique"], "outie");
    assert_eq!(record["steps"][0]["place"], json!([{"cell": "r2c2", "digit": 3}]));
    assert_eq!(record["steps"][0]["remove"], json!([]));
}

#[test]
fn hint_gives_only_as_much_as_the_level_asks() {
    let [first, second, third, fourth] = ["1", "2", "3", "4"].map(|level| record(&["hint", "--level", level]));
    assert_eq!((&first["text"], &first["technique"]), (&json!("Look at block 3."), &Value::Null));
    assert_eq!(second["technique"], "outie");
    assert!(third["text"].as_str().unwrap().ends_with("spill only into r2c2, which decides r2c2."));
    assert_eq!((&third["place"], &fourth["place"]), (&json!([]), &json!([{"cell": "r2c2", "digit": 3}])));
}

#[test]
fn hint_stays_short_where_the_next_digit_is_far_off() {
    let puzzle = include_str!("fixtures/far-first-digit.killer");
    let [reasoning, answer] = ["3", "4"].map(|level| {
        serde_json::from_str::<Value>(&sumoku(&["hint", "--format", "json", "--level", level], puzzle).stdout).unwrap()
    });
    let text = reasoning["text"].as_str().unwrap();
    assert!(text.contains("more reasoning than a hint can hold") && text.len() < 1000, "{text}");
    assert_eq!(reasoning["place"], json!([]));
    assert!(answer["text"].as_str().unwrap().contains("from the solution, without proof"), "{answer}");
    let progress = format!("{}={}", answer["place"][0]["cell"].as_str().unwrap(), answer["place"][0]["digit"]);
    assert!(sumoku(&["hint", "--progress", &progress], puzzle).stdout.contains("None of your digits is wrong."));
}

#[test]
fn hint_reports_mistakes_first() {
    let text = sumoku(&["hint", "--progress", "44.............."], KILLER).stdout;
    let mistake = text.find("The 4 in r1c2 is wrong: row 1 has another in r1c1.").unwrap();
    assert!(mistake < text.find("Look at").unwrap() && !text.contains("The 4 in r1c1"), "{text}");
}

#[test]
fn hint_refuses_progress_of_another_size() {
    let run = sumoku(&["hint", "--progress", "1........"], KILLER);
    assert_eq!(run.status, 2);
    assert!(run.stderr.contains("the progress is a 3x3 grid, but the puzzle is 4x4"), "{run:?}");
}

#[test]
fn hint_reads_progress_as_a_grid_a_list_a_file_or_stdin() {
    let expected = sumoku(&["hint", "--progress", "4....3.........."], KILLER).stdout;
    assert!(expected.contains("None of your digits is wrong."), "{expected}");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "\u{FEFF}r1c1=4\r\nr2c2=3\r\n").unwrap();
    for progress in ["4.../.3../..../....", "r1c1=4,r2c2=3", "R1C1 = 4; r2c2 = 3", file.path().to_str().unwrap()] {
        assert_eq!(sumoku(&["hint", "--progress", progress], KILLER).stdout, expected, "{progress}");
    }
    let piped = sumoku(&["hint", "--progress", "-", "puzzles/killer-4x4.json"], "4000\n0300\n0000\n0000\n").stdout;
    assert!(piped.lines().skip(1).eq(expected.lines().skip(1)), "{piped}");
}

#[test]
fn marks_are_read_alike_in_every_form() {
    let next = |progress: &str| record(&["hint", "--next", "--progress", progress]);
    let expected = next("r1c1=4 r2c2={1,3}");
    assert_eq!((&expected["progress"], &expected["mistakes"]), (&json!("r1c1=4 r2c1=1 r2c2={1,3}"), &json!([])));
    let line = format!("...4{}1.3.{}", "1234".repeat(4), "1234".repeat(10));
    let grid = "4 1234 1234 1234\n1234 13 1234 1234\n1234 1234 1234 1234\n1234 1234 1234 1234\n";
    for progress in ["R1C1 = 4, r2c2 = {13}", "r2c2<>2 r2c2<>4 r1c1=4", "r1c1=4;r2c2=13", &line, grid] {
        assert_eq!(next(progress), expected, "{progress}");
    }
    let wrong =
        json!([{"cell": "r2c2", "digit": null, "text": "The marks in r2c2 are wrong: its digit is not among them."}]);
    assert_eq!(next("r2c2<>3")["mistakes"], wrong);
}

#[test]
fn explain_starts_from_the_progress_and_can_be_brief() {
    let text = sumoku(&["explain", "--brief"], KILLER).stdout;
    assert!(text.contains("1. 10 on b3 -> r2c2=3\n2. r4c1=3 (b3), r4c2=1 (cage)\n4. "), "{text}");
    let record = record(&["explain", "--progress", "r2c2=3"]);
    assert_eq!(record["steps"][0]["place"], json!([{"cell": "r4c1", "digit": 3}]));
    assert_eq!(record["steps"][1]["uses"], json!([1]));
}

#[test]
fn grade_finds_no_work_in_a_solved_grid() {
    let record: Value =
        serde_json::from_str(&sumoku(&["grade", "--format", "json"], "1234341221434321").stdout).unwrap();
    assert_eq!(
        (&record["rating"], &record["technique"], &record["techniques"]),
        (&json!(0.0), &Value::Null, &json!({}))
    );
    assert!(sumoku(&["grade", "--format", "grid"], "1234341221434321").stdout.contains("already solved"));
}

#[test]
fn hint_says_what_is_wrong_with_the_progress() {
    let cases = [
        ("4....3", "has 6 symbols, but the puzzle has 16 cells"),
        ("missing.txt", "cannot read missing.txt"),
        ("r5c1=4", "`r5c1` is not a cell of this 4x4 grid"),
        ("r1c1=5", "`5` is not a digit of a 4x4 grid"),
        ("r1c1=4 r2c2", "as r2c8=4"),
        ("r1c1={1,2} r1c1<>12", "leaves no digit for r1c1"),
        ("-", "cannot both come from stdin"),
    ];
    for (progress, message) in cases {
        let run = sumoku(&["hint", "--progress", progress], KILLER);
        assert!(run.status == 2 && run.stderr.contains(message), "{run:?}");
    }
}

#[test]
fn hint_never_overwrites_the_progress() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "r1c1=4").unwrap();
    let path = file.path().to_str().unwrap();
    assert_eq!(sumoku(&["hint", "--progress", path, "-o", path], KILLER).status, 2);
    assert_eq!(std::fs::read_to_string(path).unwrap(), "r1c1=4");
}

#[test]
fn hint_points_to_the_typo_in_a_puzzle_with_no_solution() {
    let run = sumoku(&["hint"], include_str!("../puzzles/killer-no-solution.json"));
    assert!(run.status == 1 && run.stdout.contains("the cage at r1c5 is probably 25, not 26"), "{run:?}");
}

#[test]
fn grade_writes_a_record_for_each_puzzle() {
    let puzzles = [include_str!("../puzzles/sudoku.txt"), include_str!("../puzzles/sudoku-several.txt")].concat();
    let run = sumoku(&["grade"], puzzles);
    assert_eq!((run.stdout.as_str(), run.status), ("1.5\teasy\nmultiple\n", 1));
    let record = record(&["grade"]);
    assert_eq!((&record["rating"], &record["band"]), (&json!(2.3), &json!("easy")));
}

#[test]
fn combos_lists_the_sets_and_their_common_digits() {
    let run = sumoku(&["combos", "22", "4", "--with", "9", "--without", "1"], "");
    assert_eq!(run.stdout, "2 3 8 9\n2 4 7 9\n2 5 6 9\n3 4 6 9\n");
    assert!(run.stderr.contains("common to all: 9"), "{run:?}");
    assert_eq!(sumoku(&["combos", "31", "2", "--size", "16"], "").stdout, "15 16\n");
    assert_eq!(sumoku(&["combos", "3", "3"], "").status, 1);
    assert_eq!(sumoku(&["combos", "10", "2", "--with", "0"], "").status, 2);
}

#[test]
fn a_draft_is_explained_as_far_as_logic_goes_and_exits_with_one() {
    let draft = r#"{"N":4,"rules":"sudoku","givens":"123............."}"#;
    let run = sumoku(&["explain", "--format", "json"], draft);
    let record: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, &record["status"], &record["solved"]), (1, &json!("multiple"), &json!(false)));
    assert_eq!(record["steps"][0]["place"], json!([{"cell": "r1c4", "digit": 4}]));
    assert!(sumoku(&["explain"], draft).stdout.contains("Still open:"));
    let run = sumoku(&["hint", "--level", "4", "--progress", record["progress"].as_str().unwrap()], draft);
    assert!(run.status == 1 && run.stdout.contains("logic goes no further"), "{run:?}");
}

#[test]
fn the_page_of_a_killer_is_light_and_lists_its_steps() {
    let page = sumoku(&["explain", "--format", "html"], include_str!("../puzzles/killer.json")).stdout;
    assert!(page.len() < 300_000, "{} bytes", page.len());
    assert_eq!(page.matches("id=\"s-clues\"").count(), 1);
    assert!(page.contains("<ol class=\"contents\">") && page.contains("class=\"star\""));
    for target in page.split("href=\"#").skip(1).filter_map(|rest| rest.split('"').next()) {
        assert!(page.contains(&format!("id=\"{target}\"")), "{target}");
    }
}
