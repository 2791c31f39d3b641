//! The kinds of puzzle, and the ways in which they are shown.

use sumoku::format::ReadOptions;
use sumoku::{BlockShape, Puzzle};

use super::drawing::sheet::Mark;
use super::drawing::style::Line;
use super::drawing::writing::Numbering;
use super::studio::Page;
use super::{KENKEN, KILLER, KILLER_4, KILLER_6, LATIN_5, SUDOKU, SUDOKU_6, page, read, read_with, reads_as};

const SUDOKU_16: &str = include_str!("../../../puzzles/sudoku-16x16.txt");

// From `sumoku generate --rules sudoku --size 6 --seed 1`, with `--jigsaw` and with `--diagonal`.
const JIGSAW: &str = r#"{"N":6,"rules":"sudoku","givens":"....4..64..3.........1..2..4....3...","regions":"aaabbbaaabbbcccdddcecdddeecfffeeefff","seed":1}"#;
const DIAGONAL: &str =
    r#"{"N":6,"rules":"sudoku","diagonal":true,"givens":"...1....6..4..........3..1......2...","seed":1}"#;

#[test]
fn screenshots_are_read_in_light_and_dark_styles() {
    for (seed, text) in (10..).zip([KILLER, KILLER_6, KILLER_4, SUDOKU_6]) {
        let puzzle = text.parse().unwrap();
        let mut page = Page::new(&puzzle, 56.0, seed);
        if seed % 2 == 1 {
            page.style = page.style.inverted();
        }
        let warnings = reads_as(&page.screenshot(), &puzzle);
        assert!(!warnings.contains("check these"), "{seed}: {warnings}");
    }
}

/// The page that `sumoku render puzzles/killer-easy.json -o page.pdf` prints, as a viewer shows it:
/// `pdftoppm -r 80 -gray -png -singlefile page.pdf printed-killer`.
#[test]
fn a_screenshot_of_our_own_pdf_is_read() {
    let warnings = reads_as(include_bytes!("../../fixtures/printed-killer.png"), &KILLER.parse().unwrap());
    assert_eq!(warnings, "");
}

#[test]
fn photos_are_read() {
    for (text, cell) in [(KILLER_6, 60.0), (SUDOKU, 32.0)] {
        let puzzle = text.parse().unwrap();
        reads_as(&Page::new(&puzzle, cell, 5).photo(), &puzzle);
    }
}

#[test]
fn blocks_are_those_that_are_drawn() {
    let rows: Vec<_> = SUDOKU_6.trim().as_bytes().chunks(6).collect();
    let transposed: Vec<u8> = (0..36).map(|index| rows[index % 6][index / 6]).collect();
    let tall = ReadOptions::default().with_blocks(Some(BlockShape { height: 3, width: 2 }));
    for puzzle in [read_with(&transposed, tall).unwrap().into_puzzle(), LATIN_5.parse().unwrap()] {
        reads_as(&Page::plain(&puzzle, 36.0).screenshot(), &puzzle);
    }
}

#[test]
fn a_page_that_sinks_into_a_spine_is_read() {
    let puzzle = SUDOKU.parse().unwrap();
    reads_as(&Page::new(&puzzle, 40.0, 5).photo_in_book(0.08), &puzzle);
}

#[test]
fn a_kenken_is_read_with_its_operators() {
    let (puzzle, mut page) = page(KENKEN);
    reads_as(&page.screenshot(), &puzzle);
    reads_as(&page.photo(), &puzzle);
}

#[test]
fn regions_are_shown_by_heavy_lines_or_by_colours() {
    let (puzzle, mut page) = page(JIGSAW);
    reads_as(&page.screenshot(), &puzzle);
    for (cell, square) in puzzle.geometry().cells().zip(&mut page.sheet.cells) {
        (square.region, square.shade) = (0, puzzle.region_of(cell).map(colour));
    }
    reads_as(&page.screenshot(), &puzzle);
}

#[test]
fn diagonals_are_shown_by_lines_or_by_shades() {
    let (puzzle, mut page) = page(DIAGONAL);
    let line = Line { width: 0.04, colour: [150.0; 3] };
    page.sheet.marks = [[0.0, 6.0], [6.0, 0.0]].map(|[y, end]| Mark::Stroke(vec![[0.0, y], [6.0, end]], line)).into();
    reads_as(&page.screenshot(), &puzzle);
    page.sheet.marks.clear();
    for row in 0..6 {
        [row, 5 - row].into_iter().for_each(|column| page.sheet.cells[6 * row + column].shade = Some([210.0; 3]));
    }
    reads_as(&page.screenshot(), &puzzle);
    assert!(!read(&page.screenshot()).unwrap().has_unapplied_rules());
}

#[test]
fn a_large_grid_is_read_in_numerals_and_in_letters() {
    let puzzle: Puzzle = SUDOKU_16.parse().unwrap();
    for numbering in [Numbering::Numerals, Numbering::Hexadecimal] {
        let mut page = Page::unseen(&puzzle, 30.0, 1);
        page.style.numbering = numbering;
        let warnings = reads_as(&page.screenshot(), &puzzle);
        assert_eq!(warnings.contains("0 is written G"), numbering == Numbering::Hexadecimal, "{warnings}");
    }
}

#[test]
fn cages_in_colour_alone_are_read_with_sums_in_another_corner() {
    let (puzzle, mut page) = page(KILLER_4);
    page.sheet.is_outlined = false;
    page.sheet.cells.iter_mut().for_each(|square| square.shade = square.cage.map(colour));
    (page.style.labels.is_far, page.style.labels.alignment) = ([true; 2], 1.0);
    reads_as(&page.screenshot(), &puzzle);
}

#[test]
fn a_crop_through_the_border_is_read() {
    let (puzzle, mut page) = page(KILLER_6);
    page.style.margin = -0.02;
    reads_as(&page.screenshot(), &puzzle);
}

/// Light colours, each plainly unlike the others.
fn colour(index: usize) -> [f32; 3] {
    [1, 3, 9].map(|place| 250.0 - 35.0 * (index / place % 3) as f32)
}
