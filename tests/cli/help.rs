//! Help, completions and the manual page.

use crate::common::sumoku;
use crate::{SUDOKU, program};

/// Each command in the program's help, with its summary.
fn commands() -> Vec<(String, String)> {
    let help = sumoku(&["--help"], "").stdout;
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let split =
        |line: &str| line.trim().split_once(' ').map(|(name, about)| (name.to_owned(), about.trim().to_owned()));
    let commands: Vec<_> = list.map(|line| split(line).expect(line)).filter(|(name, _)| name != "help").collect();
    assert!(commands.len() >= 16, "{help}");
    commands
}

#[test]
fn every_help_is_short_and_has_an_example() {
    for (name, about) in commands() {
        let run = sumoku(&[&name, "--help"], "");
        let example = run.stdout.split_once("\nExample").map_or("", |(_, example)| example);
        assert!(
            run.status == 0 && run.stdout.starts_with(&about) && example.contains(&format!("sumoku {name}")),
            "{run:?}"
        );
        assert!(run.stdout.lines().count() <= 60, "{name}");
    }
}

#[test]
fn the_manual_completions_and_docs_cover_every_command() {
    let (manual, bash) = (sumoku(&["man"], "").stdout, sumoku(&["completions", "bash"], "").stdout);
    for (name, _) in commands() {
        assert!(manual.contains(&format!("SUMOKU {}", name.to_uppercase())), "{name}");
        assert!(bash.contains(&format!("sumoku,{name})")), "{name}");
        assert!(include_str!("../../docs/commands.md").contains(&format!("`{name}")), "{name}");
    }
    assert!(manual.contains(r"\-\-strategy") && bash.contains("--strategy"));
}

#[test]
fn wrong_usage_says_what_to_type() {
    sumoku(&[], "").ends_with(2, "Usage:");
    sumoku(&["Cargo.toml"], "").ends_with(2, "sumoku solve Cargo.toml");
    for pasted in [SUDOKU, r#"{"N": 4}"#] {
        sumoku(&[pasted], "").ends_with(2, "type 'sumoku solve' before it");
    }
    sumoku(&["slove"], "").ends_with(2, "solve");
    sumoku(&["solve", "--strategy", "best"], "").ends_with(2, "propagate");
    sumoku(&["solve", "--timeout", "soon"], "").ends_with(2, "500ms");
    sumoku(&["solve", "--threads", "0"], "").ends_with(2, "from 1 to");
    sumoku(&["solve", "--block", "3"], "").ends_with(2, "3x2");
    for command in ["solve", "generate"] {
        sumoku(&[command, "--rules", "latin", "--block", "3x3"], SUDOKU).ends_with(2, "--block needs rules");
    }
    sumoku(&["generate", "--symbols", "abc"], "").ends_with(2, "the alphabet has 3 symbols");
}

#[test]
fn a_wrong_argument_is_quoted_without_its_control_characters() {
    for arguments in [&["\x1b]0;x"][..], &["solve", "--\x1b]0;x"], &["solve", "--rules", "\x1b]0;x"]] {
        let output = program(arguments).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(stderr.contains("\u{FFFD}]0;x") && !stderr.contains("\x1b]"), "{stderr:?}");
    }
}

#[test]
fn an_unknown_instruction_set_is_refused() {
    let capped = |cap| program(&["solve", SUDOKU]).env("SUMOKU_SIMD", cap).output().unwrap();
    for cap in ["", "avx512", "AVX2", "neon", "scalar", sumoku::instruction_set()] {
        assert!(capped(cap).status.success(), "{cap}");
    }
    let output = capped("avx");
    assert!(
        output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("SUMOKU_SIMD is `avx`")
    );
}
