//! The player's digits and pencil marks.

use sumoku::{Cell, DigitSet, Position};

use super::drawing::sheet::{Content, Mark};
use super::drawing::style::Line;
use super::drawing::writing::NoteLayout;
use super::studio::Page;
use super::{KILLER_4, SUDOKU_6, is_same, page, reading};

/// The digit, and another that a 4x4 has.
fn with_another(digit: u8) -> Content {
    Content::Notes(1 << (digit - 1) | 1 << (digit % 4))
}

/// What the page shows, of givens, digits and marks.
fn position_on(page: &Page) -> Position {
    let size = page.sheet.size;
    let mut position = Position::from(sumoku::Grid::from_digits(vec![0; size * size]).unwrap());
    for (index, square) in page.sheet.cells.iter().enumerate() {
        let cell = Cell::new(index / size, index % size);
        match square.content {
            Content::Given(digit) | Content::Entered(digit) | Content::Handwritten(digit) => {
                position.set_digit(cell, Some(digit));
            }
            Content::Notes(notes) => {
                position.set_marks(cell, (1..=9).filter(|digit| notes >> (digit - 1) & 1 == 1).collect())
            }
            _ => {}
        }
    }
    position
}

#[test]
fn digits_and_marks_are_the_position_and_no_clues() {
    for (text, content, layout) in [
        (SUDOKU_6, Content::Entered as fn(u8) -> Content, NoteLayout::Pattern),
        (KILLER_4, Content::Entered, NoteLayout::Packed(4)),
        (SUDOKU_6, Content::Handwritten, NoteLayout::Run),
    ] {
        let (puzzle, mut page) = page(text);
        page.style.notes.layout = layout;
        page.play(&puzzle, 4, content);
        page.play(&puzzle, 2, with_another);
        let read = reading(&page.screenshot(), &[]);
        assert!(is_same(&read.puzzle, &puzzle), "{read:?}");
        assert_eq!(read.position, position_on(&page), "{layout:?}: {:?}", read.warnings);
    }
}

/// A 6x6 Sudoku whose blank cells all have marks in a pattern, and the first of those cells.
fn marked_page(marks: fn(u8) -> Content) -> (Page, Cell) {
    let (puzzle, mut page) = page(SUDOKU_6);
    page.play(&puzzle, 1, marks);
    (page, puzzle.geometry().cells().find(|&cell| puzzle.givens().get(cell).is_none()).unwrap())
}

#[test]
fn a_blotted_mark_leaves_its_cell_open_and_a_missing_one_is_the_players_mistake() {
    let (mut page, cell) = marked_page(with_another);
    let index = 6 * cell.row + cell.column;
    let right = SUDOKU_6.parse().unwrap();
    let digit = super::studio::solution(&right).get(cell).unwrap();
    let letters = page.sheet.cells[index].notes(&page.style);
    let [x, y] = letters.iter().find(|letter| letter.symbol == char::from(b'0' + digit)).unwrap().centre();
    let blot = Line { width: 0.24, colour: page.style.notes.lettering.colour };
    page.sheet.marks.push(Mark::Stroke(vec![[cell.column as f32 + x, cell.row as f32 + y]; 2], blot));
    let blotted = reading(&page.screenshot(), &[]);
    assert!(blotted.position.marks(cell).is_empty() || blotted.position.marks(cell).contains(digit), "{blotted:?}");

    page.sheet.marks.clear();
    page.sheet.cells[index].content = Content::Notes(0b111111 ^ 1 << (digit - 1));
    assert_eq!(reading(&page.screenshot(), &[]).position.marks(cell), DigitSet::all(6) - DigitSet::of(digit));
}

#[test]
fn marks_that_are_not_candidates_are_passed_over() {
    let read = reading(&marked_page(|_| Content::Notes(0b11)).0.screenshot(), &[]);
    assert_eq!(read.position, read.puzzle.givens().clone().into());
    assert!(read.warnings.iter().any(|warning| warning.contains("passed over")), "{read:?}");
}

#[cfg(feature = "cli")]
#[test]
fn a_hint_starts_from_the_pictures_own_position() {
    use crate::common::sumoku;
    let (mut page, _) = marked_page(with_another);
    let typed = sumoku::format::Symbols::default().write_position(&position_on(&page));
    let hint = ["hint", "--next", "--format", "json"];
    let own = sumoku(&hint, page.screenshot()).stdout;
    assert_eq!(own, sumoku(&[&hint[..], &["--progress", &typed]].concat(), SUDOKU_6).stdout);
    assert_ne!(own, sumoku(&hint, SUDOKU_6).stdout);
}

#[cfg(feature = "cli")]
#[test]
fn commands_take_a_picture_as_the_puzzle_and_as_progress() {
    use crate::common::sumoku;
    let (puzzle, mut page) = page(KILLER_4);
    let solved = sumoku(&["solve"], KILLER_4).stdout;
    let wrong = (solved.as_bytes()[5] - b'0') % 4 + 1;
    page.sheet.cells[5].content = Content::Entered(wrong);
    let picture = page.screenshot();

    let typed = sumoku(&["convert", "--to", "killer"], &picture);
    assert!(is_same(&typed.stdout.parse().unwrap(), &puzzle) && typed.stderr.contains("the player's"), "{typed:?}");
    let hint = sumoku(&["hint", KILLER_4, "--progress", "-"], &picture);
    assert_eq!(hint.stdout, sumoku(&["hint", KILLER_4, "--progress", &format!("r2c2={wrong}")], "").stdout);
}

#[cfg(feature = "cli")]
#[test]
fn quiet_silences_the_warnings_of_a_picture_given_as_progress() {
    use crate::common::sumoku;
    let picture = page(&KILLER_4.replace("[5,3,", "[7,3,")).1.screenshot();
    let loud = sumoku(&["hint", KILLER_4, "--partial", "--progress", "-"], &picture);
    assert!(loud.stderr.contains("warning: --progress:"), "{loud:?}");
    let quiet = sumoku(&["hint", KILLER_4, "--partial", "--progress", "-", "--quiet"], &picture);
    assert_eq!((quiet.stdout, &*quiet.stderr), (loud.stdout, ""));
}
