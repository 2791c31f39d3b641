//! Files in and out, and what can go wrong with them.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::common::sumoku;
use crate::{KILLER, KILLER_SOLVED, SUDOKU, SUDOKU_SOLVED, lines};

/// A directory that lasts for one test.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| fs::write(folder.path(name), text).unwrap());
        folder
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

#[test]
fn a_directory_gives_its_visible_puzzle_files_in_name_order() {
    let folder = Folder::with(&[("b.killer", KILLER), ("a.TXT", SUDOKU), (".c.txt", "?"), ("notes.md", "?")]);
    fs::create_dir(folder.path("deeper.txt")).unwrap();
    let run = sumoku(&["solve", &folder.path("")], "");
    assert_eq!((run.stdout, run.status), (lines(&[SUDOKU_SOLVED, KILLER_SOLVED]), 0));
    sumoku(&["solve", &folder.path("deeper.txt")], "").ends_with(2, "holds no puzzle file");
}

#[test]
fn a_missing_file_is_named_and_the_others_are_read() {
    let run = sumoku(&["solve", "missing.json", "-"], SUDOKU);
    assert_eq!(run.stdout, lines(&[SUDOKU_SOLVED]));
    run.ends_with(2, "cannot read missing.json");
}

#[test]
fn the_output_file_is_replaced_only_by_a_complete_one() {
    let folder = Folder::with(&[("out", "old"), ("empty.txt", "")]);
    let out = &folder.path("out");
    sumoku(&["solve", SUDOKU, "missing.json", "-o", out], "").ends_with(2, "was not written");
    for format in ["line", "csv"] {
        sumoku(&["solve", &folder.path("empty.txt"), "--format", format, "-o", out], "").ends_with(2, "not written");
        sumoku(&["solve", &SUDOKU[1..], "--format", format, "-o", out], "").ends_with(2, "not written");
    }
    assert_eq!(folder.read("out"), "old");
    assert_eq!(sumoku(&["solve", SUDOKU, "-o", out], "").stdout, "");
    assert_eq!((folder.read("out"), folder.file_count()), (lines(&[SUDOKU_SOLVED]), 2));
}

#[test]
fn a_damaged_record_among_good_ones_keeps_its_place_in_the_file() {
    let folder = Folder::with(&[("out", "old")]);
    assert_eq!(sumoku(&["solve", &SUDOKU[1..], SUDOKU, "-o", &folder.path("out")], "").status, 2);
    assert_eq!(folder.read("out"), lines(&["invalid", SUDOKU_SOLVED]));
}

#[test]
fn a_name_that_promises_another_format_gets_a_note() {
    let folder = Folder::with(&[]);
    sumoku(&["solve", SUDOKU, "-o", &folder.path("a.csv")], "").ends_with(0, "--format csv");
    assert_eq!(sumoku(&["solve", SUDOKU, "--format", "csv", "-o", &folder.path("a.csv")], "").stderr, "");
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = Folder::with(&[("in.txt", SUDOKU)]);
    fs::hard_link(folder.path("in.txt"), folder.path("alias")).unwrap();
    for (input, output) in [("in.txt", "in.txt"), ("in.txt", "alias"), ("", "in.txt")] {
        sumoku(&["solve", &folder.path(input), "-o", &folder.path(output)], "").ends_with(2, "is also the output");
    }
    assert_eq!(folder.read("in.txt"), SUDOKU);
}

#[test]
fn an_output_that_cannot_be_written_is_an_error() {
    let folder = Folder::with(&[]);
    let full_disk = Some("/dev/full".to_owned()).filter(|path| Path::new(path).exists());
    for path in [folder.path("no/such/folder"), folder.path("new/"), folder.path("")].into_iter().chain(full_disk) {
        sumoku(&["solve", SUDOKU, "-o", &path], "").ends_with(2, &format!("cannot write {path}"));
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_its_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("out", "old")]);
    fs::set_permissions(folder.path("out"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("out", folder.path("link")).unwrap();
    sumoku(&["solve", SUDOKU, "-o", &folder.path("link")], "");
    assert_eq!(folder.read("out"), lines(&[SUDOKU_SOLVED]));
    assert_eq!(fs::metadata(folder.path("out")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_missing_file_is_followed() {
    let folder = Folder::with(&[]);
    std::os::unix::fs::symlink("out", folder.path("link")).unwrap();
    sumoku(&["solve", SUDOKU, "-o", &folder.path("link")], "");
    assert_eq!((folder.read("out"), folder.file_count()), (lines(&[SUDOKU_SOLVED]), 2));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_part_way_leaves_the_old_file_and_no_draft() {
    let folder = Folder::with(&[("out.svg", "old")]);
    for command in ["render", "explain", "shuffle --count 100 --format line"] {
        let script = format!(r#"ulimit -f 1; exec "$0" {command} {SUDOKU} -o "$1""#);
        let arguments = ["-c", &script, env!("CARGO_BIN_EXE_sumoku"), &folder.path("out.svg")];
        let output = std::process::Command::new("sh").args(arguments).output().unwrap();
        let is_reported = String::from_utf8_lossy(&output.stderr).contains("cannot write");
        assert!(output.status.code() == Some(2) && is_reported, "{output:?}");
        assert_eq!((folder.read("out.svg").as_str(), folder.file_count()), ("old", 1));
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_the_shell_opened_for_appending_keeps_its_start() {
    for name in ["/dev/stdout", "/dev/stderr", "/dev/fd/1"] {
        let folder = Folder::with(&[("log", "old\n")]);
        let log = || fs::File::options().append(true).open(folder.path("log")).unwrap();
        assert!(crate::program(&["solve", SUDOKU, "-o", name]).stdout(log()).stderr(log()).status().unwrap().success());
        assert_eq!(folder.read("log"), lines(&["old", SUDOKU_SOLVED]), "{name}");
    }
}

#[test]
fn the_old_output_stays_if_every_puzzle_is_refused() {
    let folder = Folder::with(&[("out", "old")]);
    for command in [&["convert", "--to", "line"][..], &["hint", "--progress", "r10c1=1", "--format", "csv"]] {
        sumoku(&[command, &["-o", &folder.path("out")]].concat(), crate::KILLER).ends_with(2, "was not written");
        assert_eq!(folder.read("out"), "old");
    }
}

#[test]
fn csv_keeps_the_columns_of_every_file() {
    let [a, b] = ["a", "b"].map(|name| format!("puzzle,{name},both\n{SUDOKU},text of {name},{name}\n"));
    let folder = Folder::with(&[("a.csv", &a), ("b.csv", &b), ("c.txt", &format!("{SUDOKU}\n{SUDOKU} # late\n"))]);
    let run = sumoku(&["count", "--format", "csv", &folder.path("")], "");
    let kept: Vec<_> = run.rows().iter().map(|row| row[2..6].join("|")).collect();
    assert_eq!(kept, ["a|both|b|column_1", "text of a|a||", "|b|text of b|", "|||", "|||late"]);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));

    // A pipe cannot be read ahead.
    let run = sumoku(&["solve", "--format", "csv", "--quiet"], a + &b);
    run.ends_with(2, "its column `b` would be lost");
    assert!(run.rows()[1].contains(&SUDOKU_SOLVED.into()) && run.rows()[2].contains(&"invalid".into()), "{run:?}");
}

#[test]
fn text_that_could_not_be_decoded_is_never_written() {
    let table = |head: &[u8]| [head, SUDOKU.as_bytes(), b"\n"].concat();
    let (label, field, header) =
        (table(b"name,puzzle\nCaf\xe9,"), table(b"from,puzzle\nCaf\xe9,"), table(b"caf\xe9,puzzle\nx,"));
    let folder = Folder::with(&[]);
    let render = format!("render -o {}", folder.path("a.svg"));
    let of_label = ["solve --format json", "solve --all --format grid", "explain --format html", &render, "play"];
    let conversions = ["json", "killer", "fpuzzles", "sudokupad"].map(|format| format!("convert --to {format}"));
    let of_label = of_label.into_iter().chain(conversions.iter().map(String::as_str)).map(|command| (command, &label));
    let of_columns = [("solve --format csv", &field), ("solve --format csv", &header), ("normalize --unique", &field)];
    for (command, input) in
        of_label.chain(of_columns).filter(|&(command, _)| cfg!(feature = "play") || command != "play")
    {
        let run = sumoku(&command.split(' ').collect::<Vec<_>>(), input);
        run.ends_with(2, "written damaged");
        assert!(!run.stdout.contains('\u{fffd}'), "{run:?}");
    }
    assert_eq!(folder.file_count(), 0);
    assert_eq!(sumoku(&["solve", "--format", "json"], &field).status, 0);
    assert_eq!(sumoku(&["convert", "--to", "line"], &label).status, 0);
    // A file may hold the replacement character itself.
    assert_eq!(sumoku(&["solve", "--format", "csv"], table("name,puzzle\nCaf\u{fffd},".as_bytes())).status, 0);
}
