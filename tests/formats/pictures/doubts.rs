//! What is corrected, asked about or refused, and the advice that comes with it.

use sumoku::Cell;
use sumoku::format::ReadOptions;
use sumoku::picture::Detail;

use super::drawing::camera::{Camera, jpeg};
use super::drawing::canvas::{Canvas, mix};
use super::drawing::sheet::Mark;
use super::drawing::style::Line;
use super::drawing::writing::Label;
use super::studio::{Page, png};
use super::{KILLER_4, KILLER_6, SUDOKU, SUDOKU_6, fails_with, is_same, page, read, read_with, reading, reads_as};

/// The share of a sum that shows through another which is printed over it.
const BLOT: f32 = 0.4;

fn first_sum(value: u32) -> Detail {
    Detail::Label { cell: Cell::new(0, 0), value: Some(value), operator: None }
}

/// The first page overlaid with this share of the second.
fn blend(mut first: Canvas, second: Canvas, share: f32) -> Vec<u8> {
    first.pixels.iter_mut().zip(second.pixels).for_each(|(pixel, other)| *pixel = mix(*pixel, other, share));
    png(&first)
}

/// Why a picture that is read cannot be trusted as it is.
fn objections(picture: &[u8]) -> String {
    match read(picture) {
        Ok(record) => record.unapplied().collect::<Vec<_>>().join("\n"),
        Err(doubt) => doubt.to_string(),
    }
}

#[test]
fn a_blotted_sum_is_corrected_with_a_warning() {
    let (puzzle, mut page) = page(KILLER_4);
    // The 5 of the first cage is overprinted with a darker 6.
    let right = page.canvas();
    page.sheet.cells[0].label = Some(Label { value: 6, operator: None });
    let picture = blend(page.canvas(), right, BLOT);
    let warnings = reads_as(&picture, &puzzle);
    assert!(warnings.contains("r1c1: corrected to the sum 5, though it looks like the sum 6"), "{warnings}");

    let doubts = reading(&picture, &[]).doubts;
    assert_eq!((doubts.len(), doubts[0].read, doubts[0].alternatives[0]), (1, first_sum(5), first_sum(6)));
    // The page is five cells wide, and its margin half a cell.
    let corners = [[0.1, 0.1], [0.3, 0.1], [0.3, 0.3], [0.1, 0.3]];
    assert!(doubts[0].corners.as_flattened().iter().zip(corners.as_flattened()).all(|(a, b)| (a - b).abs() < 0.01));
    assert_eq!(reading(&picture, &[first_sum(5)]).doubts, []);
}

#[test]
fn a_misprint_is_not_corrected_but_doubted() {
    for (text, fault) in
        [(KILLER_4.replace("[5,3,", "[7,3,"), "no solution"), (SUDOKU_6.replace('5', "."), "several solutions")]
    {
        let (puzzle, mut page) = page(&text);
        let picture = page.screenshot();
        fails_with(&picture, fault);
        assert!(is_same(read_with(&picture, ReadOptions::default().with_partial(true)).unwrap().puzzle(), &puzzle));
    }
}

#[test]
fn signs_of_other_rules_are_named() {
    let (puzzle, mut page) = page(SUDOKU_6);
    let grey = Line { width: 0.25, colour: [190.0; 3] };
    let black = Line { colour: [0.0; 3], ..grey };
    page.sheet.marks = vec![Mark::Stroke(vec![[0.5, 0.5], [2.5, 0.5]], grey), Mark::Stroke(vec![[5.0, 5.5]; 2], black)];
    page.sheet.marks.extend([[1.5, -0.5], [3.5, -0.5], [-0.5, 2.5]].map(|place| Mark::Stroke(vec![place; 2], black)));
    (page.style.margin, page.style.surround) = (1.2, page.style.paper);
    [2, 16, 18, 24, 27].into_iter().for_each(|index| page.sheet.cells[index].shade = Some([200.0; 3]));
    let picture = page.screenshot();
    reads_as(&picture, &puzzle);
    let named = objections(&picture);
    assert!(["r1c2", "r6c6", "the shading at", "outside"].iter().all(|words| named.contains(words)), "{named}");
}

#[test]
fn nothing_is_corrected_beside_another_rule() {
    let (_, mut page) = page(KILLER_4);
    page.sheet.marks = vec![Mark::Stroke(vec![[2.5, 2.5]; 2], Line { width: 0.7, colour: [190.0; 3] })];
    let right = page.canvas();
    page.sheet.cells[0].label = Some(Label { value: 6, operator: None });
    let record = read(&blend(page.canvas(), right, BLOT)).unwrap();
    assert_eq!(record.puzzle().cages()[0].sum(), Some(6));
    assert!(record.has_unapplied_rules());
}

#[test]
fn part_of_a_grid_is_never_a_smaller_puzzle() {
    let mut canvas = Page::plain(&SUDOKU.parse().unwrap(), 32.0).canvas();
    // Glare wipes out the last two rows and columns.
    canvas.rectangle([7.1, -1.0], [10.0; 2], [255.0; 3]);
    canvas.rectangle([-1.0, 7.1], [10.0; 2], [255.0; 3]);
    let read = read_with(&png(&canvas), ReadOptions::default().with_partial(true));
    assert!(read.as_ref().map_or(true, |record| record.puzzle().size() == 9), "{read:?}");
}

#[test]
fn a_blurred_picture_is_refused_but_gives_a_partial_reading() {
    let (_, mut page) = page(KILLER_6);
    let canvas = page.canvas();
    let camera = Camera { blur: [3.5; 2], ..Camera::random(1.0, &mut page.random) };
    let picture = jpeg(&camera.shoot(&canvas.rgb(), canvas.width, 3, &mut page.random), canvas.width, 80, None);
    fails_with(&picture, "blurred");
    assert!(read(&picture).unwrap_err().help().unwrap().contains("--partial"));
    let partial = read_with(&picture, ReadOptions::default().with_partial(true)).unwrap();
    assert!(partial.puzzle().size() == 6 && !partial.warnings().is_empty());
}

#[test]
fn what_the_user_confirms_overrules_the_picture() {
    let picture = page(&KILLER_4.replace("[5,3,", "[7,3,")).1.screenshot();
    assert!(!reading(&picture, &[]).objections.is_empty());
    let answers = r#"[{"type": "label", "cell": "r1c1", "value": 5}, {"type": "given", "cell": "r9c9", "digit": 7}]"#;
    let mended = reading(&picture, &serde_json::from_str::<Vec<Detail>>(answers).unwrap());
    assert!(mended.objections.is_empty() && is_same(&mended.puzzle, &KILLER_4.parse().unwrap()), "{mended:?}");
}

#[test]
fn a_refusal_says_what_was_found() {
    fails_with(&png(&Canvas::new(4, 0.0, 32.0, [255.0; 3])), "no grid");
    fails_with(&png(&Canvas::new(1, 0.0, 1.0, [255.0; 3])), "too small");
    let mut cropped = Page::plain(&SUDOKU.parse().unwrap(), 24.0).canvas();
    cropped.height = 24 * 15 / 2;
    cropped.pixels.truncate(cropped.width * cropped.height);
    fails_with(&png(&cropped), "cut off");
    fails_with(&Page::plain(&r#"{"N": 17}"#.parse().unwrap(), 16.0).screenshot(), "17x17");
    fails_with(&page(r#"{"N": 4}"#).1.screenshot(), "4x4 cells was found, but no printed digit");
    fails_with(&page(&SUDOKU_6.replace('5', ".")).1.screenshot(), "a 6x6 sudoku with 2x3 blocks and ");
}
