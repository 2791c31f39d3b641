use itertools::{Itertools, iproduct};

use super::{Design, FrontMatter, typeset};
use crate::format::Symbols;
use crate::logic::grade;
use crate::render::collection::Collection;
use crate::render::paper::PerPage;
use crate::render::shapes::{Page, Shape, Weight};
use crate::render::text::{Measure, Print};
use crate::{Geometry, Goal, Grid, Limits, Puzzle, Status, Strategy};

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
        front_matter: FrontMatter::default(),
        keeps_order: false,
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
    assert!(pages[3].starts_with("The rules|") && pages[3].contains("|Fill the grid"), "{}", pages[3]);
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

/// These puzzles with their grades and answers.
fn solved(texts: &[&str]) -> Collection {
    let mut collection = Collection::new(Symbols::default());
    for text in texts {
        let puzzle: Puzzle = text.parse().unwrap();
        let answer = Strategy::Auto.solver().solve(&puzzle, Goal::Uniqueness, &Limits::default());
        let grade = grade(&puzzle, &Limits::default()).ok();
        collection.add(puzzle, answer.status, grade, answer.solution.as_ref()).unwrap();
    }
    collection
}

const KILLER: &str = include_str!("../../../tests/fixtures/newspaper.killer");

fn with_clues(clues: &str) -> String {
    format!("......\n......\n......\n......\n......\n......\n{clues}")
}

#[test]
fn nothing_in_a_book_is_too_fine_for_a_printer() {
    let long_product = r#"{"N": 9, "rules": "calcudoku", "constraints": [{"type": "calc", "operator": "x",
        "value": 362880, "cells": ["r1c1", "r1c2", "r1c3", "r1c4", "r1c5", "r1c6", "r1c7", "r1c8", "r1c9"]}]}"#;
    let marks = with_clues("arrow: r1c1 r1c2 r1c3\ndifference: r3c1 r3c2");
    for (paper, text) in iproduct!(["6x9", "a5", "a4"], [KILLER, long_product, &marks]) {
        let pages = pages(&design(paper, true), solved(&[text]));
        for shape in pages.iter().flat_map(|page| &page.shapes) {
            match *shape {
                Shape::Text { lettering, .. } => assert!(lettering.size >= 7.0, "{shape:?}"),
                Shape::Line { pen, .. } => assert!(pen.width >= 0.75, "{shape:?}"),
                Shape::Stroke { width, .. } => assert!(width >= 0.75, "{shape:?}"),
                Shape::Square { .. } => {}
            }
        }
        let answers = pages.iter().map(words).rfind(|words| words.starts_with("Answers|")).unwrap();
        assert!(text != KILLER || answers.contains("|17|"), "the sums stay: {answers}");
    }
}

#[test]
fn a_rule_is_printed_once_unless_its_puzzle_would_not_show_that_it_applies() {
    let whispers = [5, 4].map(|least| with_clues(&format!("whisper {}: r3c1 r3c2", least - 1)));
    let thermo = with_clues("thermo: r1c1 r1c2\nanti-king");
    let pages = pages(&design("a4", true), solved(&[KILLER, &thermo, &thermo, &whispers[0], &whispers[1]]));
    let text = pages.iter().map(words).join("|").replace('|', " ");
    let times = |phrase: &str| text.matches(phrase).count();
    assert_eq!(["Fill the grid", "outlined block", "dashed cage", "bulb"].map(times), [1; 4], "{text}");
    assert_eq!(times("king"), 2, "{text}");
}

#[test]
fn a_legend_that_names_cells_stays_under_its_puzzle() {
    let pages = pages(&design("a4", true), solved(&[&with_clues("clone: r1c1 r1c2 | r4c4 r4c5")]));
    let naming = pages.iter().map(words).filter(|words| words.contains("r4c4")).collect_vec();
    assert!(naming.len() == 1 && !naming[0].contains("The rules"), "{naming:?}");
}

#[test]
fn a_book_takes_its_authors_front_matter_and_order() {
    let graded = include_str!("../../../puzzles/graded-sudoku.txt").lines().collect_vec();
    let text = "© 2026\r\nISBN 1\r\n\r\n# Preface\r\nOne\r\ntwo.\r\n\r\n## Tips\r\n- Add\r\n- Think\r\n";
    let design = Design { front_matter: FrontMatter::from_text(text), keeps_order: true, ..design("6x9", true) };
    let pages = pages(&design, solved(&[graded[8], graded[0], graded[8]])).iter().map(words).collect_vec();
    assert_eq!(pages[1], "© 2026|ISBN 1");
    assert!(pages[2].starts_with("Contents|Preface|4|The rules|5|Puzzles|7|"), "{}", pages[2]);
    assert_eq!(pages[3], "Preface|One two.|Tips|• Add|• Think|4");
    let bands = pages[7..10].iter().map(|page| page.split('|').nth(2).unwrap()).collect_vec();
    assert_eq!(bands, ["hard", "easy", "hard"]);
}
