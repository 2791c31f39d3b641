//! Puzzles that are drawn, distorted and read back.

mod doubts;
#[allow(dead_code, reason = "the trainer uses the rest")]
#[path = "../../drawing/mod.rs"]
mod drawing;
mod files;
mod kinds;
mod player;
mod rates;
mod studio;

use std::collections::BTreeSet;

use sumoku::format::{ReadError, ReadOptions, Reader, Record};
use sumoku::picture::{self, Detail, Reading};
use sumoku::{Limits, Puzzle, load};

use studio::Page;

const KILLER: &str = include_str!("../../../puzzles/killer-easy.json");
const KILLER_6: &str = include_str!("../../../puzzles/killer-6x6.json");
const KILLER_4: &str = include_str!("../../../puzzles/killer-4x4.json");
const SUDOKU: &str = include_str!("../../../puzzles/sudoku.txt");
const SUDOKU_6: &str = include_str!("../../../puzzles/sudoku-6x6.txt");
const KENKEN: &str = include_str!("../../../puzzles/kenken.json");
const LATIN_5: &str = include_str!("../../../puzzles/latin-5x5.json");

fn read(picture: &[u8]) -> Result<Record, ReadError> {
    read_with(picture, ReadOptions::default())
}

fn read_with(picture: &[u8], options: ReadOptions) -> Result<Record, ReadError> {
    load::read(Reader::new(picture, options).next_frame().expect("a picture is one record"), &Limits::default())
}

fn reading(file: &[u8], confirmed: &[Detail]) -> Reading {
    picture::read(file, &ReadOptions::default(), confirmed, &Limits::default()).unwrap()
}

fn is_same(one: &Puzzle, other: &Puzzle) -> bool {
    let cages = |puzzle: &Puzzle| puzzle.cages().iter().cloned().collect::<BTreeSet<_>>();
    let houses = |puzzle: &Puzzle| -> BTreeSet<Vec<_>> {
        puzzle.houses().map(|house| puzzle.cells_of(house).collect()).collect()
    };
    let has_constraints = other.constraints().iter().all(|constraint| one.constraints().contains(constraint));
    houses(one) == houses(other)
        && one.givens() == other.givens()
        && cages(one) == cages(other)
        && has_constraints
        && one.constraints().len() == other.constraints().len()
}

/// A puzzle, and its page in a plain style.
fn page(text: &str) -> (Puzzle, Page) {
    let puzzle = text.parse().unwrap();
    let page = Page::plain(&puzzle, 56.0);
    (puzzle, page)
}

/// Requires that a picture is read as this puzzle, and gives the warnings.
#[track_caller]
fn reads_as(picture: &[u8], puzzle: &Puzzle) -> String {
    let record = read(picture).unwrap();
    assert!(is_same(record.puzzle(), puzzle), "{record:?}");
    record.warnings().join("\n")
}

#[track_caller]
fn fails_with(picture: &[u8], cause: &str) {
    let error = read(picture).unwrap_err();
    assert!(error.cause().contains(cause), "{error}");
}
