//! The puzzle that a picture is taken to show, and what its user should check.

use super::reading::{Place, Question, listed};
use super::search::{DOUBT, Proof, RuleSet, as_seen, prove};
use super::{blocks, layout, marks};
use crate::format::Settings;
use crate::picture::evidence::{Evidence, cheapest};
use crate::{Cell, Digit, Geometry, Grid, Limits, Puzzle, Status};

/// A reading without exactly one solution is put down to the puzzle if at most this many spots are in doubt.
const FEW_DOUBTS: usize = 2;

pub struct Verdict {
    pub puzzle: Puzzle,
    pub player_digits: Grid,
    /// What may be a rule, and is not applied.
    pub unapplied: Vec<String>,
    /// Why the puzzle may not be the one in the picture.
    pub doubts: Vec<String>,
    pub warnings: Vec<String>,
    /// The list of unclear places, if they are too many for the puzzle to be trusted.
    pub unclear: Option<String>,
}

impl Verdict {
    pub fn new(evidence: &Evidence, settings: &Settings, limits: &Limits) -> Self {
        let (geometries, layouts) = (geometries(evidence, settings), layout::likeliest(evidence));
        let unapplied = marks::unapplied(evidence, &as_seen(evidence, geometries[0], &layouts[0]).puzzle());
        let rules = if unapplied.is_empty() { RuleSet::Known } else { RuleSet::Incomplete };
        let proof = prove(evidence, &geometries, &layouts, rules, limits);
        let puzzle = proof.reading.puzzle();

        let (places, queries): (Vec<Place>, Vec<String>) = queries(evidence, &proof).into_iter().unzip();
        let tolerated = if proof.status == Status::Unique { 2 * evidence.size } else { FEW_DOUBTS };
        let unclear = (places.len() > tolerated).then(|| listed(&places));

        let mut warnings = Vec::new();
        if !queries.is_empty() {
            // One warning holds them all, since a long run shows only its first few.
            warnings.push(format!("check these against the picture:\n{}", queries.join("\n")));
        }
        if geometries.len() > 1 {
            warnings.push(format!("no heavy lines show the blocks, so it is read {}", with_blocks(&puzzle)));
        }
        let givens: Vec<Cell> = puzzle.givens().filled().map(|(cell, _)| cell).collect();
        if evidence.has_small_digits && evidence.has_cages() && !givens.is_empty() {
            warnings
                .push(format!("the small digits at {} are read as givens, but may be pencil marks", listed(&givens)));
        }
        let (player_digits, illegible) = player_digits(evidence, &puzzle, proof.solution.as_ref());
        if !illegible.is_empty() {
            warnings.push(format!("the player's writing at {} cannot be read", listed(&illegible)));
        }
        let doubts = doubts(evidence, &proof, rules);
        Self { puzzle, player_digits, unapplied, doubts, warnings, unclear }
    }
}

fn doubts(evidence: &Evidence, proof: &Proof, rules: RuleSet) -> Vec<String> {
    let mut doubts = Vec::new();
    let is_disputed = |question: &Question| {
        let mut answers =
            proof.rivals.iter().filter(|rival| !rival.agrees).map(|rival| rival.reading.answer(*question, evidence));
        answers.any(|answer| answer != proof.reading.answer(*question, evidence))
    };
    let disputed: Vec<Place> =
        Question::all(evidence).into_iter().filter(is_disputed).map(|question| question.place(evidence)).collect();
    if !disputed.is_empty() {
        doubts.push(format!("the picture can be read another way at {}, which changes the answer", listed(&disputed)));
    }
    // A rule may be stated beside the grid or not at all, so every picture must have one solution.
    let fault = match proof.status {
        _ if rules == RuleSet::Incomplete => None,
        Status::Unique => None,
        Status::Multiple => Some("has several solutions, so a clue or a rule may have been missed"),
        Status::NoSolution => Some("has no solution, so it is misread or misprinted"),
        _ => Some("is too hard to proofread"),
    };
    doubts.extend(fault.map(|fault| format!("the puzzle that is read in the picture {fault}")));
    doubts
}

/// The houses to try, likeliest first: those that the caller names, else those drawn, else all that the size allows.
fn geometries(evidence: &Evidence, settings: &Settings) -> Vec<Geometry> {
    let latin = Geometry::latin(evidence.size).expect("the size is small").with_diagonals(settings.diagonal);
    let shapes = match settings.block.or_else(|| blocks::drawn(evidence)) {
        _ if settings.rules.is_some_and(|rules| !rules.has_blocks()) => vec![None],
        _ if settings.block.is_none() && blocks::jigsaw(evidence).is_some() => vec![None],
        Some(shape) => vec![Some(shape)],
        None if settings.rules.is_none() && blocks::are_irregular(evidence) => vec![None],
        None => blocks::shapes(evidence.size)
            .into_iter()
            .map(Some)
            .chain(settings.rules.is_none().then_some(None))
            .collect(),
    };
    let fitting =
        shapes.into_iter().filter_map(|shape| shape.map_or(Some(latin), |shape| latin.with_blocks(shape).ok()));
    let geometries: Vec<_> = fitting.collect();
    // Blocks that do not fit are reported when the record is made.
    if geometries.is_empty() { vec![latin] } else { geometries }
}

/// Each spot that was corrected or stays in doubt, with what to say of it.
fn queries(evidence: &Evidence, proof: &Proof) -> Vec<(Place, String)> {
    let mut queries = Vec::new();
    for question in Question::all(evidence) {
        let (answer, costs) = (proof.reading.answer(question, evidence), question.costs(evidence));
        let seen = cheapest(&costs);
        if proof.status == Status::Unique && question.is_stray_mark(answer, seen) {
            continue;
        }
        let rival = if proof.status == Status::Unique {
            proof.rivals.iter().map(|rival| rival.reading.answer(question, evidence)).find(|&other| other != answer)
        } else {
            (0..costs.len()).find(|&other| other != answer && costs[other] - costs[answer] < DOUBT / 2.0)
        };
        let (place, read) = (question.place(evidence), question.worded(answer));
        if seen != answer {
            queries
                .push((place, format!("{place}: corrected to {read}, though it looks like {}", question.worded(seen))));
        } else if let Some(rival) = rival {
            queries.push((place, format!("{place}: read as {read}, but it may be {}", question.worded(rival))));
        }
    }
    queries
}

/// The digits that the player has entered, and the cells where they cannot be read.
fn player_digits(evidence: &Evidence, puzzle: &Puzzle, solution: Option<&Grid>) -> (Grid, Vec<Cell>) {
    /// The costs up to which the solution's digit is believed, and any other.
    const PLAUSIBLE: f32 = 1.5;
    const CERTAIN: f32 = 0.03;
    let (mut digits, mut illegible) = (Grid::empty(puzzle.geometry()), Vec::new());
    for (cell, seen) in puzzle.geometry().cells().zip(&evidence.cells) {
        if puzzle.givens().get(cell).is_none() && seen.likeliest() != 0 && seen.players > 0.0 {
            let costs = |most: f32| {
                move |&digit: &Digit| usize::from(digit) <= evidence.size && seen.digit[usize::from(digit)] < most
            };
            let right = solution.and_then(|solution| solution.get(cell)).filter(costs(PLAUSIBLE));
            match right.or(Some(seen.likeliest()).filter(costs(CERTAIN))) {
                None => illegible.push(cell),
                digit => digits.set(cell, digit),
            }
        }
    }
    (digits, illegible)
}

fn with_blocks(puzzle: &Puzzle) -> String {
    puzzle.geometry().block_shape().map_or("without blocks".into(), |shape| format!("with {shape} blocks"))
}
