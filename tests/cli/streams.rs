//! Long inputs, pipes and signals.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::common::sumoku;
use crate::{CLASH, ENDLESS, KILLER_SOLVED, SUDOKU, SUDOKU_SOLVED, empty_grid, lines, program};

fn start(args: &[&str]) -> Child {
    program(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn results_keep_their_order_at_any_thread_count() {
    let killer = sumoku(&["convert", "--to", "json"], crate::KILLER).stdout;
    let (mut input, mut wanted) = (String::new(), String::new());
    for run in 0..60 {
        input += &(lines(&[SUDOKU]).repeat(run * 3) + &lines(&[CLASH, killer.trim(), &SUDOKU[1..]]));
        wanted += &(lines(&[SUDOKU_SOLVED]).repeat(run * 3) + &lines(&["none", KILLER_SOLVED, "invalid"]));
    }
    let [one, many] = ["1", "5"].map(|threads| sumoku(&["solve", "--threads", threads], &input));
    assert!(one.stdout == wanted && many.stdout == wanted);
    assert_eq!(one.stderr, many.stderr);
}

#[test]
fn repeated_messages_are_summarised() {
    let run = sumoku(&["solve"], lines(&[CLASH]).repeat(1200));
    run.ends_with(1, "1,200 puzzles have no solution");
    assert_eq!(run.stderr.lines().count(), 6);
}

#[test]
fn a_caller_that_waits_gets_each_answer() {
    let mut child = start(&["solve"]);
    let (mut stdin, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (question, answer) in [(SUDOKU, SUDOKU_SOLVED), (r#"{"N": 1}"#, "1"), (SUDOKU, SUDOKU_SOLVED)] {
        stdin.write_all(lines(&[question]).as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_endless_work_quietly() {
    let mut child = start(&["solve", "--all", &empty_grid()]);
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn input_past_a_limit_is_refused() {
    sumoku(&["solve"], "1".repeat(2 << 20)).ends_with(2, "1 MiB");
    sumoku(&["solve"], r#"{"N": 1000000000}"#).ends_with(2, "25");
}

#[cfg(unix)]
fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn answers_do_not_wait_for_a_slow_puzzle_and_an_interrupt_gives_the_count_so_far() {
    use std::os::unix::process::ExitStatusExt;

    // A child inherits a signal that is ignored, as in a background job, but not one that is handled.
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();

    let input = lines(&[SUDOKU]).repeat(30) + &lines(&[ENDLESS, SUDOKU, SUDOKU]);
    for (command, answer) in [(["count", "--limit=0"], "1"), (["solve", "--quiet"], SUDOKU_SOLVED)] {
        for threads in ["--threads=1", "--threads=3"] {
            let mut child = start(&[&command[..], &["--strategy=traditional", threads, &input]].concat());
            let mut answers = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
            assert_eq!(answers.by_ref().take(30).collect::<Vec<_>>(), [answer; 30]);
            signal(&child, "INT");
            // The count is missing only if the signal came before the slow puzzle was begun.
            let rest: Vec<String> = answers.collect();
            assert!(rest.is_empty() || (command[0] == "count" && rest == ["0+"]), "{rest:?}");
            assert_eq!(child.wait().unwrap().signal(), Some(2));
        }
    }
    let mut child = start(&["count", "--limit=0", "--threads=1", &lines(&[SUDOKU, SUDOKU, &empty_grid()])]);
    let mut counts = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap).skip(1);
    assert_eq!(counts.next().unwrap(), "1");
    signal(&child, "INT");
    assert!(counts.next().unwrap().strip_suffix('+').unwrap().parse::<u64>().is_ok());
    child.wait().unwrap();
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_the_old_output_and_no_draft() {
    use std::os::unix::process::ExitStatusExt;

    // The second ignores signals as `nohup` and a script's `&` do.
    let scripts = [r#"exec "$@""#, r#"trap '' INT HUP; exec "$@""#];
    let commands = [("solve", "out.txt"), ("render", "out.svg")];
    for (script, (command, name)) in itertools::iproduct!(scripts, commands) {
        let folder = crate::files::Folder::with(&[(name, "old")]);
        let arguments = ["-c", script, "sh", env!("CARGO_BIN_EXE_sumoku"), command, "-o", &folder.path(name)];
        let mut child =
            Command::new("sh").args(arguments).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // Held open, so that the run cannot end by itself.
        let _stdin = child.stdin.take();
        while folder.file_count() < 2 {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        signal(&child, "TERM");
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(15), "a shell would go on with its loop");
        assert!(String::from_utf8_lossy(&output.stderr).contains("was not written"), "{output:?}");
        assert_eq!((folder.read(name).as_str(), folder.file_count()), ("old", 1));
    }
}

#[test]
fn a_pause_ends_a_typed_killer_and_what_would_have_continued_it_is_refused() {
    let mut child = start(&["solve"]);
    let (mut stdin, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    stdin.write_all(crate::KILLER.as_bytes()).unwrap();
    assert_eq!(answers.next().unwrap().unwrap(), KILLER_SOLVED);
    stdin.write_all(b"r1c1=4\n").unwrap();
    drop(stdin);
    assert_eq!(answers.next().unwrap().unwrap(), "invalid");
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn rows_that_workers_parse_keep_their_order_and_their_spaces() {
    let input: String = (0..600).map(|id| format!(" {id} ,{}\n", [SUDOKU, CLASH, "?"][id % 3])).collect();
    let rows = sumoku(&["solve", "--format=csv", "--threads=4"], format!("id,puzzle\n{input}")).rows();
    let wanted = (0..600).map(|id| [format!(" {id} "), ["unique", "none", "invalid"][id % 3].to_owned()]);
    assert_eq!(Vec::from_iter(rows[1..].iter().map(|row| [row[2].clone(), row[4].clone()])), Vec::from_iter(wanted));
}
