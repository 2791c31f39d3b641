//! The rates in docs/contributing/training.md: `cargo test --release --test formats rates -- --ignored --nocapture`.

use sumoku::Puzzle;

use super::drawing::sheet::Content;
use super::studio::Page;

const PICTURES: u64 = 20;

/// Each kind of picture, and how to make it from a puzzle and a seed.
type Kind = (&'static str, fn(&Puzzle, u64) -> Vec<u8>);

pub const KINDS: [Kind; 6] = [
    ("screenshots", |puzzle, seed| {
        let mut page = Page::new(puzzle, 50.0 + (seed % 60) as f32, seed);
        if seed % 4 == 0 {
            page.style = page.style.inverted();
        }
        page.screenshot()
    }),
    ("screenshots of a game in play", |puzzle, seed| {
        let mut page = Page::new(puzzle, 60.0 + (seed % 60) as f32, seed);
        page.play(puzzle, 3, Content::Entered);
        page.play(puzzle, 2, |digit| Content::Notes(1 << (digit - 1) | 1 << (digit * 4 % 9)));
        page.screenshot()
    }),
    ("photos", |puzzle, seed| Page::new(puzzle, 60.0 + (seed % 40) as f32, seed).photo()),
    ("photos with handwriting", |puzzle, seed| {
        let mut page = Page::new(puzzle, 60.0 + (seed % 40) as f32, seed);
        page.play(puzzle, 3, Content::Handwritten);
        page.photo()
    }),
    ("screenshots in the unseen style", |puzzle, seed| {
        Page::unseen(puzzle, 45.0 + (seed % 60) as f32, seed).screenshot()
    }),
    ("photos in the unseen style", |puzzle, seed| Page::unseen(puzzle, 60.0 + (seed % 40) as f32, seed).photo()),
];

#[test]
#[ignore = "it takes a minute"]
fn rates() {
    for file in
        [include_str!("../../../puzzles/graded-killer.jsonl"), include_str!("../../../puzzles/graded-sudoku.txt")]
    {
        let puzzles = crate::puzzles(file);
        for (kind, make) in KINDS {
            let (mut exact, mut warned, mut refused, mut silent) = (0, 0, 0, 0);
            for (seed, puzzle) in (1000..1000 + PICTURES).zip(puzzles.iter().cycle()) {
                match super::read(&make(puzzle, seed)) {
                    Ok(record) if super::is_same(record.puzzle(), puzzle) => exact += 1,
                    Ok(record) if record.warnings().is_empty() && !record.has_unapplied_rules() => silent += 1,
                    Ok(_) => warned += 1,
                    Err(_) => refused += 1,
                }
            }
            println!("{} {kind}: {exact} exact, {warned} wrong with a warning, {refused} refused", puzzles[0].kind());
            assert_eq!(silent, 0, "misread without a warning");
        }
    }
}
