//! A puzzle's rules in words.

use super::cages::cage_labels;
use super::clues::{Clues, Surface};
use super::text::{tidy, tidy_prose};
use crate::format::Symbols;
use crate::{Constraint, Digit, Puzzle, PuzzleKind};

const LINES: &str = "Fill the grid so that each row and each column holds every digit once.";
const BLOCKS: &str = "Each heavily outlined block holds every digit once too.";
const REGIONS: &str = "Each heavily outlined region holds every digit once too.";
const DIAGONALS: &str = "Each long diagonal holds every digit.";
const SUMS: &str = "The digits in a dashed cage differ, and add up to the number in its corner.";

/// What a reader would call this kind of puzzle.
pub fn kind_name(puzzle: &Puzzle) -> String {
    let name = match puzzle.kind() {
        PuzzleKind::Killer => "Killer Sudoku",
        PuzzleKind::Sumoku => "Sumoku",
        PuzzleKind::Latin => "Latin square",
        PuzzleKind::KenKen => "Calcudoku",
        _ => "Sudoku",
    };
    let jigsaw = if puzzle.has_regions() { "Jigsaw " } else { "" };
    format!("{jigsaw}{name}{}", if puzzle.geometry().has_diagonals() { " X" } else { "" })
}

/// The puzzle's label, or else its kind, and its author.
pub fn title(puzzle: &Puzzle) -> String {
    let name = puzzle.label().map(tidy).filter(|label| !label.is_empty()).unwrap_or_else(|| kind_name(puzzle));
    match puzzle.author() {
        Some(author) => format!("{name}, by {}", tidy(author)),
        None => name,
    }
}

/// The rules of this kind of puzzle, for a reader who has never seen one.
pub fn kind_rules(puzzle: &Puzzle) -> String {
    each_kind_rule(puzzle).join(" ")
}

pub(super) fn each_kind_rule(puzzle: &Puzzle) -> Vec<&'static str> {
    let rules = [
        (true, LINES),
        (puzzle.kind().has_blocks(), if puzzle.has_regions() { REGIONS } else { BLOCKS }),
        (puzzle.geometry().has_diagonals(), DIAGONALS),
        (!puzzle.cages().is_empty(), SUMS),
    ];
    rules.into_iter().filter_map(|(applies, rule)| applies.then_some(rule)).chain(cage_instructions(puzzle)).collect()
}

/// The rule of the constraints that stand in place of cages, if they make the puzzle's kind.
pub(super) fn cage_instructions(puzzle: &Puzzle) -> Option<&'static str> {
    puzzle.constraints().iter().find_map(Constraint::instructions).filter(|_| puzzle.kind() == PuzzleKind::KenKen)
}

/// The sentences that explain a puzzle's marks, and the rules that hold all over it.
pub fn legend(clues: &Clues) -> Vec<String> {
    clues.legend().iter().map(|clue| clue.legend.clone()).collect()
}

/// All that the picture on paper would leave in doubt.
pub fn notes(puzzle: &Puzzle, symbols: &Symbols) -> Vec<String> {
    let (clues, mut notes) = (&Clues::new(puzzle, Surface::Paper), Vec::new());
    if puzzle.geometry().has_diagonals() {
        notes.push(DIAGONALS.to_owned());
    }
    if cage_labels(clues).values().any(|label| label.is_split) {
        notes.push("Parts with the same letter are one cage.".to_owned());
    }
    notes.extend(alphabet_note(puzzle, symbols));
    notes.extend(legend(clues));
    notes.extend(clues.listed().map(|clue| clue.statement.clone()));
    if clues.listed().next().is_some() {
        notes.push("(r1c2 is row 1, column 2.)".to_owned());
    }
    notes.extend(puzzle.notes().map(tidy_prose));
    notes
}

/// The symbols of a puzzle's digits, from 1.
pub fn alphabet(symbols: &Symbols, size: usize) -> String {
    (1..=size as Digit).map(|digit| symbols.symbol(digit, size)).collect()
}

fn alphabet_note(puzzle: &Puzzle, symbols: &Symbols) -> Option<String> {
    let size = puzzle.size();
    let letters = alphabet(symbols, size);
    Some(match (letters == alphabet(&Symbols::default(), size), size) {
        (true, ..=9) => return None,
        (true, 10) => "A is 10.".to_owned(),
        (true, _) => format!("A to {} are 10 to {size}.", crate::symbol(size as Digit)),
        (false, _) if puzzle.cages().is_empty() && puzzle.constraints().is_empty() => format!("Use {letters}."),
        (false, _) => format!("{letters} count as 1 to {size}."),
    })
}
