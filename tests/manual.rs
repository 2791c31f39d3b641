//! Runs the commands that the README and the manual show, each page in a folder of its own.
//!
//! | Code block | What is done with it |
//! |---|---|
//! | `sh` | Each line must exit with 0, or with the N of a comment that starts `# exits N` |
//! | `console` | Each `$` line must print what follows it, where `...` stands for any lines |
//! | `text file=NAME` | It is saved for the commands below. A `.killer` must be a puzzle that can be read |
//! | `sh ignore`, and any other | Nothing |

#![cfg(all(unix, feature = "cli", feature = "pdf", feature = "picture"))]

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn markdown_in(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn pages() -> Vec<PathBuf> {
    [".", "docs", "docs/contributing"].into_iter().flat_map(markdown_in).collect()
}

/// Each fenced block's info string and text.
fn code_blocks(page: &str) -> Vec<(String, String)> {
    let mut blocks = Vec::new();
    let mut open = None;
    for event in Parser::new(page) {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                open = Some((info.to_string(), String::new()));
            }
            (Event::Text(text), Some((_, code))) => code.push_str(&text),
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

/// A reader's working folder: the project's puzzles, and a screenshot of one.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        std::os::unix::fs::symlink(Path::new(ROOT).join("puzzles"), folder.path().join("puzzles")).unwrap();
        fs::copy(Path::new(ROOT).join("tests/fixtures/printed-killer.png"), folder.path().join("screenshot.png"))
            .unwrap();
        Self(folder)
    }

    fn run(&self, line: &str) -> Output {
        let programs = Path::new(env!("CARGO_BIN_EXE_sumoku")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
        let line = line.replace("cargo run --release --", "sumoku");
        Command::new("sh").args(["-c", &line]).env("PATH", path).current_dir(&self.0).output().unwrap()
    }

    fn run_script(&self, script: &str) {
        for line in script.lines() {
            let status = line.split_once("# exits ").map_or(0, |(_, rest)| rest[..1].parse().unwrap());
            let output = self.run(line);
            assert_eq!(output.status.code(), Some(status), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
        }
    }

    fn run_transcript(&self, transcript: &str) {
        for exchange in format!("\n{}", transcript.trim_end()).split("\n$ ").skip(1) {
            let (line, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let output = self.run(&format!("({line}) 2>&1"));
            let printed = String::from_utf8(output.stdout).unwrap();
            snapbox::Assert::new().normalize_paths(false).eq(printed.trim_end(), expected);
        }
    }

    fn save(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
        if name.ends_with(".killer") {
            self.run_script(&format!("sumoku convert --to json {name}"));
        }
    }
}

#[test]
fn the_commands_do_what_the_pages_say() {
    let mut tried = 0;
    for page in pages() {
        println!("{}", page.display());
        let folder = Folder::new();
        for (info, code) in code_blocks(&fs::read_to_string(&page).unwrap()) {
            match (info.as_str(), info.strip_prefix("text file=")) {
                ("sh", _) => folder.run_script(&code),
                ("console", _) => folder.run_transcript(&code),
                (_, Some(name)) => folder.save(name, &code),
                _ => continue,
            }
            tried += 1;
        }
    }
    assert!(tried >= 20, "only {tried} blocks were found");
}

/// The anchor that a site gives to a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || matches!(c, ' ' | '-'));
    kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
}

#[test]
fn the_links_lead_somewhere() {
    for page in pages() {
        for event in Parser::new(&fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url: link, .. } | Tag::Image { dest_url: link, .. }) = event else {
                continue;
            };
            if link.contains("://") {
                continue;
            }
            let (file, section) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            if !section.is_empty() {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|heading| anchor(heading) == section), "{}: {link}", page.display());
            }
        }
    }
}
