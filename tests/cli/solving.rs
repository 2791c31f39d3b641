//! `solve`, `count` and `bench`.

use serde_json::{Value, json};
use sumoku::Strategy;

use crate::common::sumoku;
use crate::{CLASH, ENDLESS, KILLER, KILLER_SOLVED, SUDOKU, SUDOKU_SOLVED, TWO_SOLUTIONS, empty_grid, lines};

#[test]
fn every_strategy_solves_from_stdin_and_from_an_argument() {
    for name in Strategy::ALL.iter().map(|strategy| strategy.name()).chain(["ordering"]) {
        assert_eq!(sumoku(&["solve", "--strategy", name, SUDOKU], "").stdout, lines(&[SUDOKU_SOLVED]), "{name}");
    }
    let run = sumoku(&["solve"], KILLER);
    assert_eq!((run.stdout, run.stderr, run.status), (lines(&[KILLER_SOLVED]), String::new(), 0));
}

#[test]
fn a_bad_record_is_named_and_the_rest_are_solved() {
    let run = sumoku(&["solve"], lines(&[SUDOKU, CLASH, &SUDOKU[..80], SUDOKU]));
    assert_eq!(run.stdout, lines(&[SUDOKU_SOLVED, "none", "invalid", SUDOKU_SOLVED]));
    run.ends_with(2, "stdin:3");
    run.ends_with(2, "stdin:2: no solution: row 1 has 1 twice");
    run.ends_with(2, "sumoku check");
}

#[test]
fn the_gravest_exit_status_wins() {
    let status = |input: &[&str]| sumoku(&["count", "--limit", "0", "--timeout", "50ms"], lines(input)).status;
    assert_eq!(status(&[TWO_SOLUTIONS]), 0);
    assert_eq!(status(&[CLASH, TWO_SOLUTIONS]), 1);
    assert_eq!(status(&[CLASH, &empty_grid()]), 3);
    assert_eq!(status(&[&SUDOKU[..80], CLASH, &empty_grid()]), 2);
    assert_eq!(status(&["# only a comment"]), 2);
}

#[test]
fn several_solutions_are_a_warning_unless_the_first_will_do() {
    sumoku(&["solve", TWO_SOLUTIONS], "").ends_with(0, "more than one solution");
    assert_eq!(sumoku(&["solve", "--quiet", TWO_SOLUTIONS], "").stderr, "");
    let first = sumoku(&["solve", "--first", "--format", "json", TWO_SOLUTIONS], "");
    assert_eq!((&first.records()[0]["status"], first.stderr.as_str()), (&json!("solved"), ""));
}

#[test]
fn all_solutions_are_listed_puzzle_by_puzzle() {
    let input = lines(&[TWO_SOLUTIONS, CLASH, SUDOKU]);
    let run = sumoku(&["solve", "--all"], &input);
    let mut listed: Vec<&str> = run.stdout.lines().collect();
    listed[..2].sort_unstable();
    assert_eq!(listed, ["1234341221434321", "3214143221434321", "", "none", "", SUDOKU_SOLVED]);
    let records = sumoku(&["solve", "--all", "--format", "json"], &input).records();
    assert_eq!(
        records.iter().map(|record| &record["status"]).collect::<Vec<_>>(),
        ["solved", "solved", "none", "solved"]
    );
    assert_eq!(records.iter().map(|record| &record["index"]).collect::<Vec<_>>(), [0, 0, 1, 2]);
    assert_eq!(sumoku(&["solve", "--all", "--limit", "7", &empty_grid()], "").stdout.lines().count(), 7);
}

#[test]
fn json_has_one_record_for_each_puzzle() {
    let labelled = json!({"label": "Monday", "N": 9, "givens": SUDOKU}).to_string();
    let records = sumoku(&["solve", "--format", "json"], lines(&[&labelled, CLASH, r#"{"N": 99}"#])).records();
    let summary = |record: &Value| json!([record["label"], record["rules"], record["status"], record["solution"]]);
    let wanted = [
        json!(["Monday", "sudoku", "unique", SUDOKU_SOLVED]),
        json!([null, "sudoku", "none", null]),
        json!([null, null, "invalid", null]),
    ];
    assert_eq!(records.iter().map(summary).collect::<Vec<_>>(), wanted);
    assert!(records[0]["guesses"].is_u64() && records[1]["message"].is_string());
}

#[test]
fn csv_keeps_the_other_columns() {
    let rows =
        sumoku(&["solve", "--format", "csv"], format!("source,puzzle,status\n\"Times, The\",{SUDOKU},new\n")).rows();
    let value = |name: &str| &rows[1][rows[0].iter().position(|header| header == name).expect(name)];
    assert_eq!(["source", "input_status", "status"].map(value), ["Times, The", "new", "unique"]);
    assert_eq!(["puzzle", "solution"].map(value), [SUDOKU, SUDOKU_SOLVED]);
}

#[test]
fn a_label_is_never_obeyed() {
    let input = json!({"label": "=SUM(A1)\u{1b}[2J\u{9b}\u{202e}", "N": 9, "givens": SUDOKU}).to_string();
    for format in ["grid", "json", "csv"] {
        let stdout = sumoku(&["solve", "--format", format], &input).stdout;
        assert!(stdout.contains("SUM(A1)") && !stdout.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{stdout:?}");
    }
    assert!(sumoku(&["solve", "--format", "csv"], &input).rows()[1][0].starts_with("'="));
}

#[test]
fn the_grid_shows_cages_sums_and_givens() {
    let typed = "4... abbc\n.... adec\n.... ddee\n.... ffgg\na=5 b=3 c=5 d=9 e=8 f=4 g=6";
    let wanted = "\
stdin:1 (4x4 killer)
┏5━━━━┯3━━━━━━━━━━┯5━━━━┓
┃ [4] │  2  ┆  1  │  3  ┃
┃     ├9────┰8────┤     ┃
┃  1  │  3  ┃  4  │  2  ┃
┣━━━━━┙┄┄┄┄┄┃┄┄┄┄┄┕━━━━━┫
┃  2     4  ┃  3     1  ┃
┠4──────────╂6──────────┨
┃  3     1  ┃  2     4  ┃
┗━━━━━━━━━━━┻━━━━━━━━━━━┛
";
    assert_eq!(sumoku(&["solve", "--format", "grid"], typed).stdout, wanted);
}

#[test]
fn flags_change_the_rules_and_the_alphabet() {
    let count = |flags: &[&str]| sumoku(&[&["count"], flags].concat(), r#"{"N": 4}"#).stdout;
    assert_eq!([count(&[]), count(&["--rules", "latin"]), count(&["--diagonal"])], ["288\n", "576\n", "48\n"]);
    assert_eq!(sumoku(&["solve", "--symbols", "WORD"], "W..D.D.OOWDRDROW").stdout, "WORDRDWOOWDRDROW\n");
}

#[test]
fn json_without_rules_loses_its_blocks_only_if_it_must() {
    let unstated = |text| {
        let puzzle: serde_json::Value = serde_json::from_str(text).unwrap();
        json!({"N": puzzle["N"], "boxes": puzzle["boxes"], "sums": puzzle["sums"]}).to_string()
    };
    let killer = unstated(include_str!("../../puzzles/killer.json"));
    let blockless = unstated(include_str!("../../puzzles/sumoku.json"));
    for command in ["solve", "count", "check"] {
        let run = sumoku(&[command, "--format", "json"], lines(&[&killer, &blockless]));
        assert_eq!(run.records().iter().map(|record| &record["rules"]).collect::<Vec<_>>(), ["killer", "sumoku"]);
        assert!(run.stderr.contains("stdin:2: it has a solution only without blocks"), "{run:?}");
    }
    assert_eq!(sumoku(&["solve", "--rules", "killer"], blockless).stdout, "none\n");
}

#[test]
fn a_count_that_was_stopped_has_a_plus() {
    let clash = format!("55{}", ".".repeat(79));
    let input = lines(&[SUDOKU, &empty_grid(), &clash, SUDOKU]).repeat(5);
    assert_eq!(sumoku(&["count", "--limit", "50"], &input).stdout, "1\n50+\n0\n1\n".repeat(5));
    assert_eq!(sumoku(&["count", "--limit", "1"], &input).stdout, "1+\n1+\n0\n1+\n".repeat(5));
}

#[test]
fn every_strategy_obeys_the_timeout() {
    for strategy in Strategy::ALL {
        let run = sumoku(&["count", "--limit", "0", "--timeout", "20ms", "--strategy", strategy.name()], empty_grid());
        assert!(run.stdout.ends_with("+\n"), "{run:?}");
        run.ends_with(3, "timed out");
    }
    assert_eq!(sumoku(&["solve", "--timeout", "1ns", "--strategy", "mrv"], KILLER).stdout, "timeout\n");
}

#[test]
fn stats_and_effort_leave_the_lines_alone() {
    let run = sumoku(&["solve", "--stats", "--effort", "--strategy", "mrv", SUDOKU], "");
    assert_eq!(run.stdout, lines(&[SUDOKU_SOLVED]));
    for text in ["time", "guesses", "instruction set", "mrv tried"] {
        run.ends_with(0, text);
    }
}

#[test]
fn every_strategy_finishes_the_built_in_sets_of_bench() {
    let run = sumoku(&["bench", "--time", "1ms", "--timeout", "1m", "--format", "json"], "");
    assert_eq!(run.records().len(), 4 * Strategy::ALL.len());
    for record in run.records() {
        assert!(record["status"] == "ok" && record["solved"] == record["puzzles"], "{record}");
        assert!(record["seconds_per_puzzle"].as_f64() > Some(0.0) && record["speed_up"].as_f64() >= Some(1.0));
    }
}

#[test]
fn bench_times_the_puzzles_that_a_strategy_finishes() {
    let bench = |timeout, input: &str| {
        let run = sumoku(
            &["bench", "--strategy=traditional", "--time=1ms", "--format=json", "--timeout", timeout, "-"],
            input,
        );
        let record = &run.records()[0];
        json!([run.status, record["status"], record["solved"], record["seconds_per_puzzle"].is_f64()])
    };
    assert_eq!(bench("300ms", &lines(&[SUDOKU, ENDLESS, SUDOKU])), json!([0, "timeout", 2, true]));
    assert_eq!(bench("1ns", KILLER), json!([0, "timeout", 0, false]));
}

#[test]
fn a_table_that_passes_through_several_commands_has_one_column_of_rules() {
    let made = sumoku(&["generate", "--rules", "latin", "--size", "4", "--format", "csv", "--quiet"], "");
    let solved = sumoku(&["solve", "--format", "csv"], made.stdout);
    let checked = sumoku(&["check", "--format", "csv"], solved.stdout);
    let rows = checked.rows();
    let rules: Vec<_> = rows[0].iter().zip(&rows[1]).filter(|(name, _)| name.ends_with("rules")).collect();
    assert_eq!(rules, [(&"rules".to_owned(), &"latin".to_owned())]);
    assert_eq!(checked.stderr, "");
}

#[test]
fn puzzles_written_in_an_alphabet_are_read_back_in_it() {
    let generate = ["generate", "--rules", "latin", "--size", "4", "--seed", "1", "--symbols", "4321", "--format"];
    let wanted = sumoku(&["solve"], sumoku(&generate[..7], "").stdout).stdout;
    let wanted: String = wanted.trim().bytes().map(|digit| char::from(b'1' + b'4' - digit)).collect();
    for format in ["line", "json", "csv"] {
        let made = sumoku(&[&generate[..], &[format]].concat(), "").stdout;
        assert_eq!(sumoku(&["solve", "--symbols", "4321"], made).stdout.trim(), wanted, "{format}");
    }
}

#[test]
fn a_warning_from_reading_is_in_every_message_and_once_on_stderr() {
    let run = sumoku(&["solve", "--format", "json"], lines(&[r#"{"N": 1, "colour": 3}"#; 3]));
    assert!(run.records().iter().all(|record| record["message"].as_str().unwrap().contains("colour")), "{run:?}");
    assert_eq!((run.records().len(), run.stderr.matches("colour").count()), (3, 1));
}

#[test]
fn text_in_another_encoding_is_warned_of_or_read_as_told() {
    let input = [b"label,puzzle\nCaf\xe9,", SUDOKU.as_bytes()].concat();
    sumoku(&["solve"], &input).ends_with(0, "--encoding");
    let run = sumoku(&["solve", "--format", "csv", "--encoding", "windows-1252"], &input);
    assert_eq!((run.rows()[1][0].as_str(), run.stderr.as_str()), ("Café", ""));
}

#[test]
fn json_without_rules_is_answered_as_if_it_stated_them() {
    let stated: Value = serde_json::from_str(&sumoku(&["convert", "--to", "json"], KILLER).stdout).unwrap();
    let mut unstated = stated.clone();
    unstated.as_object_mut().unwrap().remove("rules").unwrap();
    for command in [&["solve"][..], &["solve", "--first"], &["check"], &["count"], &["count", "--limit=1"]] {
        let run = |puzzle: &Value| sumoku(&[command, &["--format=csv"]].concat(), puzzle.to_string()).stdout;
        assert_eq!(run(&unstated), run(&stated), "{command:?}");
    }
}

#[test]
fn a_seed_picks_a_solution() {
    let solve = |seed| sumoku(&["solve", "--quiet", "--seed", seed, &empty_grid()], "").stdout;
    assert!(solve("1") == solve("1") && solve("1") != solve("2"));
    assert_eq!(sumoku(&["check"], solve("2")).stdout, "unique\n");
    assert_eq!(sumoku(&["solve", "--seed", "1"], lines(&[SUDOKU, CLASH])).stdout, lines(&[SUDOKU_SOLVED, "none"]));
}

#[test]
fn an_estimate_is_exact_where_that_is_quick_and_else_near_the_count() {
    let input = lines(&[r#"{"N": 4}"#, CLASH, r#"{"N": 6}"#]);
    let records = sumoku(&["count", "--estimate", "--format", "json"], input).records();
    let figures = |record: &Value| ["low", "estimate", "high"].map(|name| record[name].as_f64().unwrap());
    assert_eq!([figures(&records[0]), figures(&records[1])], [[288.0; 3], [0.0; 3]]);
    let ([low, estimate, high], count) = (figures(&records[2]), 28_200_960.0);
    assert!(low < estimate && estimate < high && (estimate / count - 1.0).abs() < 0.03, "{}", records[2]);
}

#[test]
fn under_kenken_a_digit_may_repeat_in_a_cage() {
    // Only 1, 2 and 1 make 4 in three cells.
    let typed = "aab\nacb\nddd\na=4 b=5 c=3 d=6";
    assert_eq!(sumoku(&["count"], typed).stdout, "0\n");
    for strategy in Strategy::ALL {
        let run = sumoku(&["solve", "--rules", "kenken", "--format", "json", "--strategy", strategy.name()], typed);
        assert_eq!(json!([run.records()[0]["rules"], run.records()[0]["solution"]]), json!(["kenken", "213132321"]));
    }
}
