//! The puzzle that a picture is taken to show, and what its user should check.

use itertools::Itertools;

use super::hypothesis::Question;
use super::player::Progress;
use super::search::{DOUBT, Proof, RuleSet, as_seen, prove};
use super::{houses, layout, signs};
use crate::format::{Settings, counted};
use crate::picture::detail::{Detail, Doubt, listed};
use crate::picture::error::PictureError;
use crate::picture::evidence::Evidence;
use crate::picture::reading::Reading;
use crate::{Cell, Limits, Puzzle, Status, symbol};

/// A reading without exactly one solution is put down to the puzzle if at most this many spots are in doubt.
const FEW_DOUBTS: usize = 2;

/// Without cages and with them: the side of a cell, in pixels, below which its size is blamed for a grid that cannot be
/// read, and the width of a stroke's edge, in cells, above which blur is.
const SMALL_CELL: [f32; 2] = [20.0, 40.0];
const BLURRED: [f32; 2] = [0.12, 0.05];

/// The edge of a stroke in a sharp picture is less than this many pixels wide.
const SHARP: f32 = 2.5;

pub fn proofread(evidence: &Evidence, settings: &Settings, limits: &Limits) -> Result<Reading, PictureError> {
    let (variants, layouts) = (houses::variants(evidence, settings)?, layout::likeliest(evidence));
    let unapplied = signs::unapplied(evidence, &as_seen(evidence, &variants[0], &layouts[0]));
    let rules = if unapplied.is_empty() { RuleSet::Known } else { RuleSet::Incomplete };
    let proof = prove(evidence, &variants, &layouts, rules, limits);
    let puzzle = proof.hypothesis.puzzle()?;

    let (mut doubts, queries): (Vec<Doubt>, Vec<String>) = queries(evidence, &proof).into_iter().unzip();
    let mut warnings = Vec::new();
    if !queries.is_empty() {
        // One warning holds them all, since a long run shows only its first few.
        warnings.push(format!("check these against the picture:\n{}", queries.join("\n")));
    }
    if variants.len() > 1 {
        warnings.push(format!("no heavy lines show blocks, so it is read as {}", described(&puzzle)));
    }
    warnings.extend(assumptions(evidence, &puzzle));
    let objections = objections(evidence, &proof, &puzzle, &doubts, rules);

    let progress = Progress::new(evidence, puzzle.givens(), proof.solution.as_ref());
    doubts.extend(progress.doubts);
    warnings.extend(progress.warnings);
    let frames = evidence.cells.iter().map(|cell| cell.frame).collect();
    Ok(Reading { puzzle, position: progress.position, doubts, objections, unapplied, warnings, frames })
}

/// Each spot that was corrected or stays in doubt, with what to say of it.
fn queries(evidence: &Evidence, proof: &Proof) -> Vec<(Doubt, String)> {
    let mut queries = Vec::new();
    for question in Question::all(evidence) {
        let (read, answers) = (proof.hypothesis.answer(question, evidence), question.answers(evidence));
        let (seen, least) = answers[0];
        if proof.status == Status::Unique && is_stray_mark(read, seen) {
            continue;
        }
        let mut alternatives = vec![seen];
        if proof.status == Status::Unique {
            alternatives.extend(proof.rivals.iter().map(|rival| rival.hypothesis.answer(question, evidence)));
        } else {
            alternatives.extend(answers.iter().filter(|(_, cost)| cost - least < DOUBT / 2.0).map(|&(other, _)| other));
        }
        let alternatives: Vec<_> = alternatives.into_iter().filter(|&other| other != read).unique().collect();
        let Some(&other) = alternatives.first() else { continue };
        let words = match other == seen {
            true => format!("{}: corrected to {read}, though it looks like {other}", read.place()),
            false => format!("{}: read as {read}, but it may be {other}", read.place()),
        };
        queries.push((Doubt::new(read, alternatives, question.frame(evidence)), words));
    }
    queries
}

/// Whether a lone digit is `seen` in a corner that has no label, as a pencil mark or part of a given may be.
fn is_stray_mark(read: Detail, seen: Detail) -> bool {
    matches!(
        (read, seen),
        (Detail::Label { value: None, .. }, Detail::Label { value: Some(1..=9), operator: None, .. })
    )
}

fn assumptions(evidence: &Evidence, puzzle: &Puzzle) -> Vec<String> {
    let mut assumptions = Vec::new();
    let givens: Vec<Cell> = puzzle.givens().filled().map(|(cell, _)| cell).collect();
    if evidence.has_small_digits && evidence.cages.is_some() && !givens.is_empty() {
        assumptions
            .push(format!("the small digits at {} are read as givens, but may be pencil marks", listed(&givens)));
    }
    if evidence.has_zero {
        assumptions.push(format!("the picture's 0 is written {}", symbol(evidence.size as u8)));
    }
    assumptions
}

fn objections(evidence: &Evidence, proof: &Proof, puzzle: &Puzzle, doubts: &[Doubt], rules: RuleSet) -> Vec<String> {
    let found = findings(evidence, proof, puzzle);
    if puzzle.givens().is_empty() && proof.hypothesis.layout.cages.is_empty() && rules == RuleSet::Known {
        let cause = unclearness(evidence, true).map(|cause| format!(": it may be {cause}")).unwrap_or_default();
        return vec![format!(
            "a grid of {0}x{0} cells was found, but no printed digit or cage in it{cause}",
            evidence.size
        )];
    }
    if doubts.len() > if proof.status == Status::Unique { 2 * evidence.size } else { FEW_DOUBTS } {
        let places: Vec<_> = doubts.iter().map(|doubt| doubt.read.place()).unique().collect();
        let cause = unclearness(evidence, evidence.cages.is_some()).unwrap_or("not understood".into());
        return vec![format!("{found} was found, but it is {cause} at {}", listed(&places))];
    }
    let mut objections = Vec::new();
    let disputed = |question: Question| {
        let read = proof.hypothesis.answer(question, evidence);
        let mut others = proof.rivals.iter().filter(|rival| !rival.agrees);
        others.any(|rival| rival.hypothesis.answer(question, evidence) != read).then(|| read.place())
    };
    let disputed: Vec<_> = Question::all(evidence).into_iter().filter_map(disputed).collect();
    if !disputed.is_empty() {
        objections
            .push(format!("the picture can be read another way at {}, which changes the answer", listed(&disputed)));
    }
    // A rule may be stated beside the grid or not at all, so every picture must have one solution.
    let fault = match proof.status {
        _ if rules == RuleSet::Incomplete => None,
        Status::Unique => None,
        Status::Multiple => Some("has several solutions, so a clue or a rule may have been missed"),
        Status::NoSolution => Some("has no solution, so it is misread or misprinted"),
        _ => Some("is too hard to proofread"),
    };
    objections.extend(fault.map(|fault| format!("{found} was found, but it {fault}")));
    objections
}

/// What was found: `a 9x9 killer with 3x3 blocks, 31 cages and 2 givens`.
fn findings(evidence: &Evidence, proof: &Proof, puzzle: &Puzzle) -> String {
    let givens = counted(puzzle.givens().filled().count(), "given");
    match evidence.cages {
        Some(_) => {
            format!("{}, {} and {givens}", described(puzzle), counted(proof.hypothesis.layout.cages.len(), "cage"))
        }
        None => format!("{} and {givens}", described(puzzle)),
    }
}

fn described(puzzle: &Puzzle) -> String {
    let houses = match puzzle.geometry().block_shape() {
        Some(shape) => format!("{shape} blocks"),
        None if puzzle.has_regions() => "jigsaw regions".into(),
        None => "no blocks".into(),
    };
    let diagonals = if puzzle.geometry().has_diagonals() { ", diagonals" } else { "" };
    format!("{} {} with {houses}{diagonals}", a_size(puzzle.size()), puzzle.kind().printed_name())
}

fn a_size(size: usize) -> String {
    format!("{} {size}x{size}", if matches!(size, 8 | 11) { "an" } else { "a" })
}

/// Size or blur is blamed only where it is measured.
fn unclearness(evidence: &Evidence, has_small_print: bool) -> Option<String> {
    let (Evidence { cell_side, blur, .. }, kind) = (evidence, usize::from(has_small_print));
    if *cell_side < SMALL_CELL[kind] {
        Some(format!("too small, at {cell_side:.0} pixels a cell, to be read"))
    } else {
        (*blur > SHARP.max(BLURRED[kind] * cell_side)).then(|| "too blurred to be read".into())
    }
}
