//! Puzzles that are drawn, distorted and read back.

#[allow(dead_code, reason = "the trainer uses the rest")]
#[path = "../../drawing/mod.rs"]
mod drawing;
mod rates;
mod studio;

use std::collections::BTreeSet;

use sumoku::format::{ReadError, ReadOptions, Reader, Record};
use sumoku::{BlockShape, Cell, Limits, Puzzle, load};

use drawing::camera::{Camera, Pose, jpeg};
use drawing::canvas::{Canvas, mix};
use drawing::sheet::{Content, Mark};
use drawing::style::Line;
use studio::{Page, png};

const KILLER: &str = include_str!("../../../puzzles/killer-easy.json");
const KILLER_6: &str = include_str!("../../../puzzles/killer-6x6.json");
const KILLER_4: &str = include_str!("../../../puzzles/killer-4x4.json");
const SUDOKU: &str = include_str!("../../../puzzles/sudoku.txt");
const SUDOKU_6: &str = include_str!("../../../puzzles/sudoku-6x6.txt");
const LATIN_5: &str = include_str!("../../../puzzles/latin-5x5.json");

/// EXIF data which say that left and right are exchanged.
const MIRRORED: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x02\0\0\0\0\0\0";

fn read(picture: &[u8]) -> Result<Record, ReadError> {
    read_with(picture, ReadOptions::default())
}

fn read_with(picture: &[u8], options: ReadOptions) -> Result<Record, ReadError> {
    load::read(Reader::new(picture, options).next_frame().expect("a picture is one record"), &Limits::default())
}

fn is_same(one: &Puzzle, other: &Puzzle) -> bool {
    let cages = |puzzle: &Puzzle| puzzle.cages().iter().cloned().collect::<BTreeSet<_>>();
    one.geometry() == other.geometry() && one.givens() == other.givens() && cages(one) == cages(other)
}

/// A puzzle, and its page in a plain style.
fn page(text: &str) -> (Puzzle, Page) {
    let puzzle = text.parse().unwrap();
    let page = Page::new(&puzzle, 56.0, 1);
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

#[test]
fn screenshots_are_read_in_light_and_dark_styles() {
    for (seed, text) in (0..).zip([KILLER, KILLER_6, KILLER_4, SUDOKU_6]) {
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
fn the_tag_is_obeyed_and_a_grid_on_its_side_is_turned() {
    let (puzzle, mut page) = page(KILLER_4);
    let sideways = Pose { angle: std::f32::consts::FRAC_PI_2, ..Pose::default() }.view(&page.canvas(), 1.0, [255.0; 3]);
    let mut mirrored = sideways.clone();
    mirrored.pixels.chunks_mut(sideways.width).for_each(<[_]>::reverse);
    reads_as(&jpeg(&mirrored.rgb(), mirrored.width, 90, Some(MIRRORED)), &puzzle);
}

#[test]
fn a_transparent_webp_lies_on_white() {
    let (puzzle, mut page) = page(KILLER_4);
    let (canvas, mut file) = (page.canvas(), Vec::new());
    let ink: Vec<u8> = canvas.pixels.iter().flat_map(|pixel| [0, 0, 0, 255 - pixel[1] as u8]).collect();
    let side = canvas.width as u32;
    image_webp::WebPEncoder::new(&mut file).encode(&ink, side, side, image_webp::ColorType::Rgba8).unwrap();
    reads_as(&file, &puzzle);
}

#[test]
fn blocks_are_those_that_are_drawn() {
    let rows: Vec<_> = SUDOKU_6.trim().as_bytes().chunks(6).collect();
    let transposed: Vec<u8> = (0..36).map(|index| rows[index % 6][index / 6]).collect();
    let tall = ReadOptions::default().with_blocks(Some(BlockShape { height: 3, width: 2 }));
    for puzzle in [read_with(&transposed, tall).unwrap().into_puzzle(), LATIN_5.parse().unwrap()] {
        reads_as(&Page::new(&puzzle, 36.0, 1).screenshot(), &puzzle);
    }
}

#[test]
fn the_players_digits_and_pencil_marks_are_no_clues() {
    for (text, content) in [
        (SUDOKU_6, Content::Entered as fn(u8) -> Content),
        (KILLER_4, Content::Entered),
        (SUDOKU_6, Content::Handwritten),
    ] {
        let (puzzle, mut page) = page(text);
        page.play(&puzzle, 4, content);
        page.play(&puzzle, 2, |digit| Content::Notes(1 << (digit - 1) | 1));
        let record = read(&page.screenshot()).unwrap();
        assert!(is_same(record.puzzle(), &puzzle), "{record:?}");
        for (square, &digit) in page.sheet.cells.iter().zip(record.player_digits().unwrap().digits()) {
            let written = (1..=9).find(|&digit| square.content == content(digit));
            assert_eq!(digit, written.unwrap_or(0), "{record:?}");
        }
    }
}

#[test]
fn a_blotted_sum_is_corrected_with_a_warning() {
    let (puzzle, mut page) = page(KILLER_4);
    // The 5 of the first cage is overprinted with a darker 6.
    let right = page.canvas();
    page.sheet.cells[0].sum = Some(6);
    let warnings = reads_as(&blend(page.canvas(), right, 0.3), &puzzle);
    assert!(warnings.contains("r1c1: corrected to the sum 5, though it looks like the sum 6"), "{warnings}");
}

/// Why a picture that is read cannot be trusted as it is.
fn objections(picture: &[u8]) -> String {
    match read(picture) {
        Ok(record) => record.unapplied().collect::<Vec<_>>().join("\n"),
        Err(doubt) => doubt.to_string(),
    }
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
    (page.style.shade, page.style.margin, page.style.surround) = ([200.0; 3], 1.2, page.style.paper);
    [2, 16, 18, 24, 27].into_iter().for_each(|index| page.sheet.cells[index].is_shaded = true);
    let picture = page.screenshot();
    reads_as(&picture, &puzzle);
    let named = objections(&picture);
    assert!(["r1c2", "r6c6", "the shading at", "outside"].iter().all(|words| named.contains(words)), "{named}");
}

/// Draws heavy lines between the cells whose labels differ, in place of the blocks.
fn draw_walls(page: &mut Page, labels: &[u8]) {
    let (size, heavy) = (page.sheet.size, Line { width: 0.09, colour: [0.0; 3] });
    page.sheet.block = [size; 2];
    for (index, label) in labels.iter().enumerate() {
        let [x, y] = [index % size, index / size].map(|place| place as f32);
        if x > 0.0 && labels[index - 1] != *label {
            page.sheet.marks.push(Mark::Stroke(vec![[x, y], [x, y + 1.0]], heavy));
        }
        if y > 0.0 && labels[index - size] != *label {
            page.sheet.marks.push(Mark::Stroke(vec![[x, y], [x + 1.0, y]], heavy));
        }
    }
}

#[test]
fn a_jigsaw_gets_no_blocks_even_if_it_nearly_has_them() {
    let (_, mut page) = page(SUDOKU_6);
    draw_walls(&mut page, b"aaaabbaabbbbcccdddcccdddeeefffeeefff");
    let picture = page.screenshot();
    assert_eq!(read(&picture).unwrap().puzzle().geometry().block_shape(), None);
    assert!(objections(&picture).contains("jigsaw"));
}

#[test]
fn cages_without_blocks_may_be_a_kenken() {
    let (_, mut page) = page(KILLER_6);
    page.sheet.block = [6; 2];
    assert!(objections(&page.screenshot()).contains("Calcudoku"));
}

/// The first page overlaid with this share of the second.
fn blend(mut first: Canvas, second: Canvas, share: f32) -> Vec<u8> {
    first.pixels.iter_mut().zip(second.pixels).for_each(|(pixel, other)| *pixel = mix(*pixel, other, share));
    png(&first)
}

#[test]
fn nothing_is_corrected_beside_another_rule() {
    let (_, mut page) = page(KILLER_4);
    page.sheet.marks = vec![Mark::Stroke(vec![[1.5, 2.5], [3.5, 2.5]], Line { width: 0.25, colour: [190.0; 3] })];
    let right = page.canvas();
    page.sheet.cells[0].sum = Some(6);
    let record = read(&blend(page.canvas(), right, 0.3)).unwrap();
    assert_eq!(record.puzzle().cages()[0].sum(), Some(6));
    assert!(record.has_unapplied_rules());
}

#[test]
fn part_of_a_grid_is_never_a_smaller_puzzle() {
    let mut canvas = Page::new(&SUDOKU.parse().unwrap(), 32.0, 1).canvas();
    // Glare wipes out the last two rows and columns.
    canvas.rectangle([7.1, -1.0], [10.0; 2], [255.0; 3]);
    canvas.rectangle([-1.0, 7.1], [10.0; 2], [255.0; 3]);
    let read = read_with(&png(&canvas), ReadOptions::default().with_partial(true));
    assert!(read.as_ref().map_or(true, |record| record.puzzle().size() == 9), "{read:?}");
}

#[test]
fn white_ink_lies_on_black() {
    let (puzzle, mut page) = page(KILLER_4);
    (page.style.paper, page.style.surround) = ([255.0; 3], [255.0; 3]);
    let (canvas, mut file) = (page.canvas(), Vec::new());
    let ink: Vec<u8> = canvas.pixels.iter().flat_map(|pixel| [255, 255 - pixel[1] as u8]).collect();
    let mut encoder = png::Encoder::new(&mut file, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    encoder.write_header().unwrap().write_image_data(&ink).unwrap();
    reads_as(&file, &puzzle);
}

#[test]
fn a_tag_after_a_pngs_pixels_is_obeyed() {
    let (puzzle, mut page) = page(KILLER_4);
    let (mut canvas, mut file) = (page.canvas(), Vec::new());
    canvas.pixels.chunks_mut(canvas.width).for_each(<[_]>::reverse);
    let mut encoder = png::Encoder::new(&mut file, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&canvas.rgb()).unwrap();
    writer.write_chunk(png::chunk::eXIf, MIRRORED).unwrap();
    writer.finish().unwrap();
    reads_as(&file, &puzzle);
}

#[test]
fn stray_bytes_between_a_jpegs_segments_are_skipped() {
    let (puzzle, mut page) = page(KILLER_4);
    let canvas = page.canvas();
    let mut file = jpeg(&canvas.rgb(), canvas.width, 90, None);
    let second_segment = 4 + usize::from(u16::from_be_bytes([file[4], file[5]]));
    file.splice(second_segment..second_segment, *b"stray bytes");
    reads_as(&file, &puzzle);
}

#[test]
fn a_blurred_picture_is_refused_but_gives_a_partial_reading() {
    let (_, mut page) = page(KILLER_6);
    let canvas = page.canvas();
    let camera = Camera { blur: [2.2; 2], ..Camera::random(1.0, &mut page.random) };
    let picture = jpeg(&camera.shoot(&canvas.rgb(), canvas.width, 3, &mut page.random), canvas.width, 80, None);
    fails_with(&picture, "blurred");
    assert!(read(&picture).unwrap_err().help().unwrap().contains("--partial"));
    let partial = read_with(&picture, ReadOptions::default().with_partial(true)).unwrap();
    assert!(partial.puzzle().cage_of(Cell::new(0, 0)).is_some() && !partial.warnings().is_empty());
}

#[test]
fn a_picture_without_a_whole_grid_says_so() {
    fails_with(&png(&Canvas::new(4, 0.0, 32.0, [255.0; 3])), "no grid");
    fails_with(&png(&Canvas::new(1, 0.0, 1.0, [255.0; 3])), "too small");
    let mut cropped = Page::new(&SUDOKU.parse().unwrap(), 24.0, 1).canvas();
    cropped.height = 24 * 15 / 2;
    cropped.pixels.truncate(cropped.width * cropped.height);
    fails_with(&png(&cropped), "cut off");
    fails_with(&Page::new(&r#"{"N": 12}"#.parse().unwrap(), 20.0, 1).screenshot(), "12x12");
}

#[test]
fn damaged_and_huge_files_are_refused() {
    let canvas = Page::new(&KILLER_4.parse().unwrap(), 20.0, 1).canvas();
    for file in
        [png(&canvas), jpeg(&canvas.rgb(), canvas.width, 90, None), b"RIFF\x20\0\0\0WEBPVP8L\x10\0\0\0".repeat(2)]
    {
        fails_with(&file[..file.len() * 2 / 3], "damaged");
    }
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 10_001, 10_000).write_header());
    fails_with(&header, "limit of 100 megapixels");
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
    assert!(is_same(&typed.stdout.parse().unwrap(), &puzzle) && typed.stderr.contains("--progress"), "{typed:?}");
    let hint = sumoku(&["hint", KILLER_4, "--progress", "-"], &picture);
    assert_eq!(hint.stdout, sumoku(&["hint", KILLER_4, "--progress", &format!("r2c2={wrong}")], "").stdout);
}

#[cfg(feature = "cli")]
#[test]
fn quiet_silences_the_warnings_of_a_picture_given_as_progress() {
    use crate::common::sumoku;
    let picture = page(&KILLER_4.replace("[5,3,", "[7,3,")).1.screenshot();
    let loud = sumoku(&["hint", KILLER_4, "--progress", "-"], &picture);
    assert!(loud.stderr.contains("warning: --progress:"), "{loud:?}");
    let quiet = sumoku(&["hint", KILLER_4, "--progress", "-", "--quiet"], &picture);
    assert_eq!((quiet.stdout, &*quiet.stderr), (loud.stdout, ""));
}
