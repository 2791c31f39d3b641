//! Rules in prose: the sentences that an export shows a player, and what a text says beyond them.

use itertools::Itertools;

use super::figures::{Outline, disjoint_groups, is_outline, lone_diagonal, outlines};
use crate::{Cage, Cell, Constraint, Description, Mark, Puzzle, Rule};

const CAGES: &str = "The digits in a cage differ and add up to its sum.";
const MARKED_DIAGONAL: &str = "A marked diagonal holds every digit once.";

/// Sentences that add no rule to any puzzle. All but the first were written by release 1.1.0 about marks that the
/// puzzle may not show when it is read back, or that have other words now.
const STOCK: [&str; 5] = [
    "Normal sudoku rules apply.",
    "Digits do not repeat inside a dashed outline with no total.",
    "Digits inside an outline whose total has a + add up to its total, and may repeat.",
    "A cell with small digits holds one of them.",
    "Digits on a line between two circles lie strictly between the digits in them.",
];

/// The rules of a puzzle as f-puzzles and SudokuPad draw it, one to a line.
pub(crate) fn rules_in_words(puzzle: &Puzzle) -> String {
    let houses = match puzzle.geometry().block_shape() {
        Some(_) => "row, column and block",
        None if puzzle.has_regions() => "row, column and region",
        None => "row and column",
    };
    let (outlines, descriptions) = (outlines(puzzle), puzzle.descriptions());
    let mut described = puzzle.constraints().iter().zip(&descriptions).collect_vec();
    described.retain(|(constraint, _)| !is_outline(constraint, &outlines, puzzle.size()));
    let mut sentences = vec![houses_hold_digits(houses, puzzle)];
    sentences.extend(puzzle.geometry().has_diagonals().then(|| "So does each diagonal.".into()));
    sentences.extend((!outlines.is_empty()).then(|| CAGES.into()));
    sentences.extend(described.iter().filter_map(|(constraint, description)| legend(constraint, description, puzzle)));
    sentences.extend(outlines.iter().filter_map(|outline| unclear_outline(outline, &outlines)));
    for &(constraint, description) in &described {
        match needs_words(constraint, description, &described, &outlines) {
            true => sentences.push(description.full_statement(&constraint.parts())),
            false => sentences.extend(unclear_mark(constraint, description, puzzle)),
        }
    }
    sentences.iter().unique().join("\n")
}

fn houses_hold_digits(houses: &str, puzzle: &Puzzle) -> String {
    format!("Each {houses} holds 1 to {} once.", puzzle.size())
}

/// What a constraint's look means, if it has one or holds everywhere.
fn legend(constraint: &Constraint, description: &Description, puzzle: &Puzzle) -> Option<String> {
    let rule = constraint.rule();
    let legend = if description.marks.is_empty() && !constraint.cells().is_empty() {
        return None;
    } else if lone_diagonal(constraint, puzzle).is_some() {
        MARKED_DIAGONAL
    } else if disjoint_groups(puzzle).contains(&constraint) {
        "Cells at the same place in their blocks hold different digits."
    } else if rule == Rule::PALINDROME {
        "A plain grey line reads the same from both ends."
    } else if constraint.is_cage() {
        "The digits of a cage with an operator make its number by that operator, and may repeat."
    } else {
        &description.legend
    };
    Some(legend.into())
}

/// Whether a constraint has no drawing, or one that runs into another's.
fn needs_words(
    constraint: &Constraint,
    description: &Description,
    all: &[(&Constraint, &Description)],
    outlines: &[Outline],
) -> bool {
    let cells = constraint.cells();
    let meets = |others: &[Cell]| others.iter().any(|cell| cells.contains(cell));
    let mut others = all.iter().filter(|(other, _)| *other != constraint);
    match description.marks[..] {
        [] => !cells.is_empty(),
        [Mark::Tint { .. }] => others.any(|(other, own)| {
            matches!(own.marks[..], [Mark::Tint { .. }]) && own.legend != description.legend && meets(other.cells())
        }),
        [Mark::Cage { .. }] => {
            is_in_pieces(cells)
                || outlines.iter().any(|outline| meets(outline.cells))
                || others.any(|(other, own)| matches!(own.marks[..], [Mark::Cage { .. }]) && meets(other.cells()))
        }
        // Two sets of plain circles look like one.
        [Mark::Ring(_), ..] => others.any(|(other, _)| other.rule() == constraint.rule()),
        _ => false,
    }
}

fn in_order(cells: &[Cell]) -> String {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells.iter().join(", ")
}

fn is_in_pieces(cells: &[Cell]) -> bool {
    Cage::new(cells.iter().copied(), None).parts().len() > 1
}

/// Names the cells of an outline that is in pieces, or that runs into another.
fn unclear_outline(outline: &Outline, all: &[Outline]) -> Option<String> {
    let overlaps = |other: &Outline| other != outline && other.cells.iter().any(|cell| outline.cells.contains(cell));
    (is_in_pieces(outline.cells) || all.iter().any(overlaps)).then(|| {
        let sum = outline.sum.map_or(String::new(), |sum| format!(" and add up to {sum}"));
        format!("The digits in {} differ{sum}.", in_order(outline.cells))
    })
}

/// Says in words what a drawing would leave in doubt.
fn unclear_mark(constraint: &Constraint, description: &Description, puzzle: &Puzzle) -> Option<String> {
    let cells = constraint.cells();
    let mut others = puzzle.constraints().iter().filter(|&other| other != constraint);
    match description.marks.iter().find(|mark| !matches!(mark, Mark::Disc(_)))? {
        Mark::Line { cells: path, .. } | Mark::Arrow { cells: path } => {
            let jumps =
                path.iter().tuple_windows().any(|(a, b)| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) > 1);
            // Lines that speak only of neighbours, or that show their ends, mean the same when they merge.
            let may_merge =
                [Rule::THERMO, Rule::WHISPER, Rule::ARROW, Rule::BETWEEN, Rule::LOCKOUT, Rule::DOUBLE_ARROW];
            let may_merge = may_merge.contains(&constraint.rule());
            let meets = |other: &Constraint| {
                other.rule() == constraint.rule() && other.cells().iter().any(|cell| cells.contains(cell))
            };
            (jumps || (!may_merge && others.any(meets)))
                .then(|| format!("Only {} are on {}.", cells.iter().join(", "), description.name))
        }
        Mark::Between { .. } => {
            let shares_side = |other: &Constraint| {
                other.rule().0.border_relation().is_some() && other.cells().iter().all(|cell| cells.contains(cell))
            };
            others.any(shares_side).then(|| description.statement())
        }
        // All shaded regions are the same grey.
        Mark::Shade(_) => {
            let groups = disjoint_groups(puzzle);
            let is_shaded = |own: &Constraint| {
                let is_house = own.rule() == Rule::DISTINCT && own.cells().len() == puzzle.size();
                is_house && lone_diagonal(own, puzzle).is_none() && !groups.contains(&own)
            };
            let blurs = |other: &Constraint| is_in_pieces(cells) || !is_in_pieces(&[cells, other.cells()].concat());
            (is_shaded(constraint) && others.any(|other| is_shaded(other) && blurs(other)))
                .then(|| format!("One shaded region is {}.", in_order(cells)))
        }
        _ => None,
    }
}

/// The prose without the sentences that only restate the puzzle's clues.
pub(crate) fn further_rules(prose: &str, puzzle: &Puzzle) -> String {
    let mut known = vec![rules_in_words(puzzle)];
    known.extend(STOCK.map(String::from));
    // Regions in the shape of blocks, rows or columns are read as those.
    known.push(houses_hold_digits("row, column and region", puzzle));
    // Likewise two marked diagonals are read as the puzzle's diagonals.
    known.extend(puzzle.geometry().has_diagonals().then(|| MARKED_DIAGONAL.into()));
    known.extend(puzzle.constraints().iter().map(|constraint| constraint.describe(puzzle.size()).legend));
    let known: Vec<String> = known.iter().flat_map(|text| sentences(text)).map(gist).collect();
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
