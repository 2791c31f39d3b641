//! `generate`, `normalize`, `shuffle` and `minimize`, as a user runs them.
#![cfg(feature = "cli")]

mod common;

use std::collections::HashSet;

use common::Run;
use itertools::Itertools;

fn run(command: &str, input: &str) -> Run {
    common::sumoku(&command.split(' ').collect_vec(), input)
}

fn output(command: &str, input: &str) -> String {
    let run = run(command, input);
    assert_eq!(run.status, 0, "{command}: {run:?}");
    run.stdout
}

fn classics(count: usize) -> String {
    output(&format!("generate --rules sudoku --seed 1 --count {count}"), "")
}

#[test]
fn what_is_generated_reads_back_as_asked() {
    for (flags, rules, cells) in [
        ("--count 1", "killer", 81),
        ("--size 5", "sumoku", 25),
        ("--rules kenken --size 6", "kenken", 36),
        ("--jigsaw --size 7", "killer", 49),
        ("--jigsaw --rules sudoku", "sudoku", 81),
        ("--minimal", "sudoku", 81),
        ("--block 3x2 --rules sudoku", "sudoku", 36),
        ("--rules latin --size 4 --diagonal", "latin", 16),
        ("--rules sudoku --size 4 --format csv", "sudoku", 16),
        ("--rules sudoku --size 12 --format json", "sudoku", 144),
    ] {
        let made = output(&format!("generate --seed 1 {flags}"), "");
        let answer: serde_json::Value = serde_json::from_str(&output("solve --format json", &made)).unwrap();
        assert_eq!((&answer["rules"], &answer["status"]), (&rules.into(), &"unique".into()), "{flags}");
        assert_eq!(answer["solution"].as_str().unwrap().len(), cells, "{flags}");
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads_and_instruction_set() {
    for flags in [
        "--rules sudoku --count 300",
        "--count 6",
        "--count 2 --difficulty hard",
        "--size 10 --count 2",
        "--jigsaw --count 2",
        "--rules kenken --size 6 --count 2",
        "--layout tests/fixtures/newspaper.killer --count 3",
    ] {
        let command = format!("generate --seed 5 {flags}");
        let mut plain = assert_cmd::Command::new(env!("CARGO_BIN_EXE_sumoku"));
        plain.args(command.split(' ')).args(["--threads", "1"]).env("SUMOKU_SIMD", "scalar");
        let made = output(&format!("{command} --threads 3"), "");
        assert!(made.lines().all_unique(), "{flags}");
        plain.assert().success().stdout(made);
    }
}

#[test]
fn the_seed_that_is_shown_repeats_the_run() {
    let first = run("generate --size 6", "");
    let seed = first.stderr.split(' ').find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(output(&format!("generate --size 6 --seed {seed}"), ""), first.stdout);
    assert_eq!(run("generate --size 6 --quiet", "").stderr, "");
}

#[test]
fn a_request_that_cannot_be_met_ends_with_one_message() {
    let run = run("generate --rules sudoku --size 4 --difficulty extreme --count 1000000 --seed 1", "");
    assert_eq!((run.status, &*run.stdout, run.stderr.lines().count()), (3, "", 1));
    assert!(run.stderr.contains("--difficulty"));
}

#[test]
fn a_puzzle_that_times_out_is_left_out() {
    let run = run("generate --rules sumoku --size 16 --count 2 --timeout 1ms --seed 1", "");
    assert_eq!((run.status, &*run.stdout, run.stderr.matches("timed out").count()), (3, "", 2));
}

#[test]
fn wrong_requests_are_usage_errors() {
    for (flags, words) in [
        ("--rules killer --size 7", "no block shape"),
        ("--size 20", "limit is 16"),
        ("--rules latin --block 3x3", "--block"),
        ("--rules killer --minimal", "minimal"),
        ("--fill 25", "25%"),
        ("--count 0", "from 1"),
        ("--rating 5..4", "4..5"),
        ("--technique xwings", "x-wing"),
        ("--rules kenken --jigsaw", "--jigsaw"),
        ("--solution 1234341221434312", "column 3"),
        ("--solution 123434122143432.", "full grid"),
    ] {
        let run = run(&format!("generate {flags}"), "");
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(words), "{flags}: {run:?}");
    }
}

#[test]
fn a_fill_says_that_it_need_not_be_unique() {
    let run = run("generate --fill 25% --size 6 --seed 1", "");
    assert!(run.stdout.contains("latin") && run.stderr.contains("need not be unique"), "{run:?}");
    assert_eq!(run.stdout.matches('.').count(), 27);
}

#[test]
fn shuffles_differ_and_collapse_to_their_originals() {
    let originals = classics(50);
    let shuffled = output("shuffle --count 100 --seed 2 --threads 3", &originals);
    assert_eq!(shuffled.lines().collect::<HashSet<_>>().len(), 5000);
    assert_eq!(output("normalize --unique --threads 3", &shuffled), output("normalize", &originals));
}

#[test]
fn the_format_and_the_threads_do_not_change_a_shuffle_or_a_minimum() {
    let solutions = output("solve", &classics(20));
    for command in ["shuffle --count 3 --seed 2", "minimize --seed 2"] {
        let json = output(&format!("{command} --format json --threads 3"), &solutions);
        assert_eq!(output("convert --to line", &json), output(&format!("{command} --threads 1"), &solutions));
    }
}

#[test]
fn a_shuffled_killer_keeps_its_one_solution() {
    let shuffled = output("shuffle --count 4 --seed 1", &output("generate --seed 1", ""));
    assert_eq!(output("count", &shuffled), "1\n".repeat(4));
}

#[test]
fn unique_keeps_the_columns_of_the_first() {
    let first = classics(1);
    let (twin, normal) = (output("shuffle --seed 1", &first), output("normalize", &first));
    let (first, twin, normal) = (first.trim(), twin.trim(), normal.trim());
    let table = format!("id,puzzle,rating\na,{first},3\nb,{twin},4\n");
    assert_eq!(output("normalize --unique", &table), format!("{normal}\ta\t3\n"));
    assert_eq!(output("normalize", &table), format!("{normal}\n{normal}\n"));
    let csv = output("normalize --unique --format csv", &table);
    assert_eq!(csv.lines().skip(1).collect_vec(), [format!(",{first},a,3,{normal},,")]);
}

#[test]
fn unique_never_pairs_a_normal_form_with_the_solution_of_the_original() {
    let puzzle = classics(1);
    let normal = output("normalize", &puzzle);
    let table = format!("puzzle,solution,id\n{},{},a\n", puzzle.trim(), output("solve", &puzzle).trim());
    let wanted = format!("{}\t{}\ta\n", normal.trim(), output("solve", &normal).trim());
    assert_eq!(output("normalize --unique", &table), wanted);
}

#[test]
fn what_has_no_normal_form_keeps_its_line() {
    let (clash, empty) = (format!("55{}\n", ".".repeat(79)), ".".repeat(81) + "\n");
    let clashing = run("normalize --unique", &format!("{clash}{empty}{clash}"));
    assert_eq!((clashing.status, clashing.stdout), (1, format!("none\n{empty}none\n")));
    let small = run("normalize", &output("generate --rules sudoku --size 6 --seed 1", ""));
    assert_eq!((small.status, &*small.stdout), (2, "invalid\n"));
}

#[test]
fn only_a_proper_puzzle_is_minimized() {
    let minimal = classics(1);
    let run = run("minimize --seed 1", &format!("{}\n{minimal}55{}\n", ".".repeat(81), ".".repeat(79)));
    assert_eq!((run.status, run.stdout), (1, format!("multiple\n{minimal}none\n")));
}

#[test]
fn generated_json_records_its_seed_and_any_grade() {
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let made = output("generate --rating 4..5 --seed 7", "");
    let (puzzle, graded) = (json(&made), run("grade --format json", &made));
    assert_eq!((&puzzle["seed"], &*graded.stderr), (&7.into(), ""));
    assert_eq!([&puzzle["rating"], &puzzle["band"]], [&json(&graded.stdout)["rating"], &json(&graded.stdout)["band"]]);
    assert_eq!(json(&output("generate --size 4 --seed 7", "")).get("rating"), None);
}

#[test]
fn a_setter_gives_a_bare_map_or_a_solution() {
    let made = output("generate --layout - --seed 1", "abbc\nadec\nddee\nffgg\n");
    assert_eq!(output("check", &made), "unique\n");
    assert!(output("convert --to killer", &made).contains("abbc\nadec\nddee\nffgg\n"));
    assert_eq!(output("solve", &output("generate --solution 1234341221434321 --seed 1", "")), "1234341221434321\n");
}

#[test]
fn equivalent_killers_collapse_to_their_originals() {
    let originals = output("generate --size 6 --count 3 --seed 1", "");
    let shuffled = output("shuffle --count 12 --seed 2", &originals);
    assert_eq!(output("normalize --unique", &shuffled), output("normalize", &originals));
}

#[test]
fn minimize_says_when_only_cages_could_go() {
    let killer = output("generate --size 6 --seed 1", "");
    assert!(run("minimize --seed 1", &killer).stderr.contains("nothing to remove"));
    let least = run("minimize --cages --seed 1", &killer);
    assert!(least.stderr.is_empty() && least.stdout.matches('{').count() < killer.matches('{').count() - 4);
}
