//! A deduction as users get it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::board::PencilGrid;
use super::conclusion::Conclusion;
use super::deduction::{Deduction, LinkKind};
use super::effect::{Candidate, Effect};
use super::notation;
use super::scale::Rating;
use super::technique::Technique;
use super::wording::{Wording, capitalized};
use crate::model::{CellIndex, Digit};
use crate::{Cell, House, Position};

/// The most words that a reader takes in as one idea.
const MOST_WORDS: usize = 90;

/// An arrow in the picture of a chain or an assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The candidate that it starts at.
    pub from: (Cell, Digit),
    /// The candidate that it points at.
    pub to: (Cell, Digit),
    /// What it says of that one.
    pub kind: LinkKind,
}

/// One deduction, in words and as data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    technique: Technique,
    rating: Rating,
    pub(super) text: Wording,
    brief: Wording,
    /// Only where the text is too long.
    pub(super) summary: Option<Wording>,
    /// Only where the text is a list.
    outline: Option<Wording>,
    links: Vec<Link>,
    colours: [Vec<(Cell, Digit)>; 2],
    house: Option<House>,
    area: Vec<Cell>,
    cells: Vec<Cell>,
    placements: Vec<(Cell, Digit)>,
    removals: Vec<(Cell, Digit)>,
    uses: Vec<usize>,
    before: Position,
}

impl Step {
    /// `board` is the one that the deduction is made on.
    pub(super) fn new(board: &PencilGrid, deduction: &Deduction, conclusion: &Conclusion, uses: Vec<usize>) -> Self {
        let Deduction { technique, reason, .. } = deduction;
        let written = |Candidate { cell, digit }| (board.cell_name(cell), digit);
        let result = conclusion.text(board, deduction);
        let concluded = |argument: &String| format!("{argument}, so {result}.");
        let text = concluded(&reason.text);
        let link = |&(from, kind, to)| Link { from: written(from), to: written(to), kind };
        let brief = brief(board, deduction, &conclusion.brief(board));
        let summary = is_long(&text).then(|| {
            match is_long(&format!("{technique}, in short: {}", brief.replace('>', " then "))) {
                false => format!("{}, in short: {brief}.", capitalized(technique)),
                true => format!(
                    "{} from {}, too long to give here: {}.",
                    capitalized(technique),
                    reason.area,
                    conclusion.brief(board)
                ),
            }
        });
        Self {
            technique: *technique,
            text: Wording::new(text),
            brief: Wording::new(brief),
            summary: summary.map(Wording::new),
            outline: reason.outline.as_ref().map(concluded).map(Wording::new),
            rating: deduction.rating,
            links: reason.links.iter().map(link).collect(),
            colours: reason.colours.each_ref().map(|colour| colour.iter().copied().map(written).collect()),
            house: reason.houses.iter().exactly_one().ok().map(|&house| board.house_id(house)),
            area: named(board, &reason.area_cells),
            cells: named(board, &reason.cells),
            placements: conclusion.placements.iter().copied().map(written).collect(),
            removals: Effect::Remove(conclusion.removals.clone()).removed().map(written).collect(),
            uses,
            before: board.position(),
        }
    }

    /// The kind of deduction.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// Orders steps by how much of an idea they take. Routine pencilling comes below everything else.
    pub(super) fn difficulty(&self) -> (bool, Rating) {
        (!self.technique.is_routine(), self.rating)
    }

    /// The reasoning and its conclusion. The wording may change between versions.
    ///
    /// An assumption takes several lines: itself, a numbered list of what follows, and the conclusion.
    pub fn text(&self) -> &str {
        &self.text.plain
    }

    /// The text with the digits in another alphabet. Arithmetic stays in numbers.
    pub fn text_with(&self, symbol: impl Fn(Digit) -> char) -> String {
        self.text.with(symbol)
    }

    /// The step in the notation of forums, such as `45 on b8: r9c46 = 8 = {17/26/35} -> r9c46<>489`.
    pub fn brief_with(&self, symbol: impl Fn(Digit) -> char) -> String {
        self.brief.with(symbol)
    }

    /// The text if it has at most 90 words, or else an outline that has.
    pub fn summary_with(&self, symbol: impl Fn(Digit) -> char) -> String {
        self.summary.as_ref().unwrap_or(&self.text).with(symbol)
    }

    /// For an assumption: one sentence that leaves out the list of what follows.
    pub fn outline_with(&self, symbol: impl Fn(Digit) -> char) -> Option<String> {
        Some(self.outline.as_ref()?.with(symbol))
    }

    /// The links of a chain, or the consequences of an assumption.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// The candidates that a colouring makes blue, and those that it makes pink.
    pub fn colours(&self) -> &[Vec<(Cell, Digit)>; 2] {
        &self.colours
    }

    /// The house to look in, where there is a single one.
    pub fn house(&self) -> Option<House> {
        self.house
    }

    /// The cells to look at, in reading order: those of the houses, of a cage, or of the pattern.
    pub fn area(&self) -> &[Cell] {
        &self.area
    }

    /// The earlier steps that it rests on, as rising indices into the same list.
    pub fn uses(&self) -> &[usize] {
        &self.uses
    }

    /// The position that it starts from, with every candidate marked.
    pub fn before(&self) -> &Position {
        &self.before
    }

    /// The cells that the reasoning is about, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The digits written in. Each also stops being a candidate in the rest of its houses and its cage.
    pub fn placements(&self) -> &[(Cell, Digit)] {
        &self.placements
    }

    /// The candidates struck out, besides those that the placements rule out.
    pub fn removals(&self) -> &[(Cell, Digit)] {
        &self.removals
    }
}

/// The index of the hardest step, or of the first among equals.
pub(super) fn hardest(steps: &[Step]) -> Option<usize> {
    steps.iter().position_min_by_key(|step| Reverse(step.difficulty()))
}

/// Whether a text is too long for one idea.
pub(super) fn is_long(text: &str) -> bool {
    text.split_whitespace().count() > MOST_WORDS
}

fn brief(board: &PencilGrid, Deduction { technique, reason, .. }: &Deduction, conclusion: &str) -> String {
    let houses = notation::houses(board, &reason.houses);
    let cells = notation::cells(board, reason.cells.iter().copied());
    match technique {
        Technique::FullHouse | Technique::HiddenSingle => format!("{conclusion} ({houses})"),
        Technique::NakedSingle => conclusion.to_owned(),
        Technique::CageLastCell => format!("{conclusion} (cage)"),
        _ if !reason.brief.is_empty() => format!("{} -> {conclusion}", reason.brief),
        _ if houses.is_empty() => format!("{technique} {cells} -> {conclusion}"),
        _ => format!("{technique} {cells} in {houses} -> {conclusion}"),
    }
}

/// The cells in reading order, each once.
fn named(board: &PencilGrid, cells: &[CellIndex]) -> Vec<Cell> {
    cells.iter().copied().sorted().dedup().map(|cell| board.cell_name(cell)).collect()
}
