//! A puzzle's rules in words, as a player is shown them.

use crate::Puzzle;

pub(crate) fn rules_in_words(puzzle: &Puzzle) -> String {
    let geometry = puzzle.geometry();
    let houses = match geometry.block_shape() {
        Some(_) => "row, column and block",
        None if puzzle.has_regions() => "row, column and region",
        None => "row and column",
    };
    let diagonals = if geometry.has_diagonals() { " So does each diagonal." } else { "" };
    let cages = if puzzle.cages().is_empty() { "" } else { " The digits in a cage differ and add up to its sum." };
    let mut text = format!("Each {houses} holds 1 to {} once.{diagonals}{cages}", puzzle.size());
    for description in puzzle.descriptions() {
        if !text.contains(&description.legend) {
            text = format!("{text} {}", description.legend);
        }
    }
    text
}

/// The prose without the sentences that only restate the puzzle's clues.
pub(crate) fn further_rules(prose: &str, puzzle: &Puzzle) -> String {
    let own = rules_in_words(puzzle);
    let known: Vec<String> = sentences(&own).chain(["Normal sudoku rules apply"]).map(gist).collect();
    sentences(prose).filter(|sentence| !known.contains(&gist(sentence))).collect()
}

/// Each sentence or line, with what ends it.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n').flat_map(|line| line.split_inclusive(". "))
}

/// A sentence without its letter case, spacing and full stop.
fn gist(sentence: &str) -> String {
    sentence.trim().trim_end_matches(['.', '!']).to_lowercase()
}
