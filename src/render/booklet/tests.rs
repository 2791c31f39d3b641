use itertools::{Itertools, iproduct};

use super::{Design, typeset};
use crate::format::Symbols;
use crate::logic::grade;
use crate::render::collection::Collection;
use crate::render::paper::PerPage;
use crate::render::shapes::{Page, Shape, Weight};
use crate::render::text::{Measure, Print};
use crate::{Geometry, Grid, Limits, Puzzle, Status};

/// Characters of about the width that real type has.
struct Narrow;

impl Measure for Narrow {
    fn width(&self, text: &str, _: Weight) -> f32 {
        0.6 * text.chars().count() as f32
    }
}

fn design(paper: &str, is_book: bool) -> Design {
    Design {
        title: Some("Title".to_owned()),
        author: None,
        is_book,
        paper: paper.parse().unwrap(),
        gutter: if is_book { 18.0 } else { 0.0 },
        per_page: PerPage::One,
        print: Print::Usual,
        first_page: 1,
        first_number: 1,
    }
}

fn blanks(size: usize, have_answers: &[bool]) -> Collection {
    let geometry = Geometry::latin(size).unwrap();
    let (grid, mut collection) = (Grid::empty(geometry), Collection::new(Symbols::default()));
    for has_answer in have_answers {
        let puzzle = Puzzle::new(geometry, grid.clone(), vec![]).unwrap();
        collection.add(puzzle, Status::Unique, None, has_answer.then_some(&grid)).unwrap();
    }
    collection
}

fn pages(design: &Design, mut collection: Collection) -> Vec<Page> {
    let (puzzles, mut pages) = (collection.summaries().to_vec(), Vec::new());
    let mut keep = |page| {
        pages.push(page);
        Ok(())
    };
    typeset::<crate::render::RenderError>(design, &mut collection, puzzles, &Narrow, &mut keep).unwrap();
    pages
}

/// The texts of a page, but for those within boards, which are centred and of one character.
fn words(page: &Page) -> String {
    let mut texts = page.shapes.iter().filter_map(|shape| match shape {
        Shape::Text { text, lettering, .. } if text.len() > 1 || lettering.size < 15.0 => Some(text),
        _ => None,
    });
    texts.join("|")
}

#[test]
fn every_line_keeps_within_the_margins_and_out_of_the_gutter() {
    let papers = ["a4", "6x9", "11x8.5"];
    for (paper, &per_page, size, is_book) in iproduct!(papers, PerPage::ALL, [1, 9, 25], [false, true]) {
        let design = Design { per_page, ..design(paper, is_book) };
        for (index, page) in pages(&design, blanks(size, &[true; 13])).iter().enumerate() {
            let (left, right) = if index % 2 == 0 { (design.gutter, 0.0) } else { (0.0, design.gutter) };
            let (across, down) = (34.0 + left..page.width - 34.0 - right, 34.0..page.height - 34.0);
            for shape in &page.shapes {
                let &Shape::Line { from, to, .. } = shape else { continue };
                assert!([from, to].iter().all(|end| across.contains(&end.x) && down.contains(&end.y)), "{design:?}");
            }
        }
    }
}

#[test]
fn an_answer_keeps_the_number_and_the_page_of_its_puzzle() {
    let design = Design { title: None, per_page: PerPage::Two, first_page: 30, first_number: 7, ..design("a4", false) };
    let pages = pages(&design, blanks(4, &[true, false, true]));
    let expected = ["7|Latin square|8|Latin square|30", "9|Latin square|31", "Answers|7|page 30|9|page 31|32"];
    assert_eq!(pages.iter().map(words).collect_vec(), expected);
}

#[test]
fn a_book_sorts_its_puzzles_into_sections_and_its_references_hold() {
    let mut collection = Collection::new(Symbols::default());
    let graded = include_str!("../../../puzzles/graded-sudoku.txt").lines().collect_vec();
    for (line, label) in [(graded[8], "harder"), (graded[0], "easier")] {
        let puzzle = line.parse::<Puzzle>().unwrap().with_label(Some(label.to_owned()));
        let (grade, answer) = (grade(&puzzle, &Limits::default()).unwrap(), Grid::empty(puzzle.geometry()));
        collection.add(puzzle, Status::Unique, Some(grade), Some(&answer)).unwrap();
    }
    let pages = pages(&design("6x9", true), collection).iter().map(words).collect_vec();
    assert!(pages[3].starts_with("The rules|") && pages[3].contains("|Sudoku|Fill the grid"), "{}", pages[3]);
    let expected = [
        "Title|2 puzzles, easy to hard",
        "",
        "Contents|The rules|4|Easy|5|Puzzle 1|Hard|7|Puzzle 2|Answers|9|3",
        &pages[3],
        "Easy|Puzzle 1",
        "Title|1|easy|easier|Answer on page 10.|6",
        "Hard|Puzzle 2",
        "Title|2|hard|harder|Answer on page 10.|8",
        "Answers",
        "Answers|1|page 6|2|page 8|10",
    ];
    assert_eq!(pages, expected);
}
