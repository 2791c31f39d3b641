//! One way to read a picture, as an answer to each of the questions that it poses.

use super::houses::Variant;
use super::layout::Layout;
use crate::model::CellIndex;
use crate::picture::detail::Detail;
use crate::picture::evidence::{Evidence, Label};
use crate::picture::vision::point::Frame;
use crate::{Cage, Cell, Constraint, Grid, Operator, Puzzle, PuzzleError, Rule};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// Which digit is given in a cell?
    Given(CellIndex),
    /// Which label is in its corner?
    Label(CellIndex),
    /// Is there a wall on the edge with this index?
    Wall(usize),
}

/// Answers to one question with their costs, cheapest first.
pub type Answers = Vec<(Detail, f32)>;

impl Question {
    pub fn all(evidence: &Evidence) -> Vec<Self> {
        let cells = 0..evidence.cells.len();
        let mut questions: Vec<Self> = cells.clone().map(Self::Given).collect();
        if evidence.cages.is_some() {
            questions.extend(cells.map(Self::Label).chain((0..evidence.edges.len()).map(Self::Wall)));
        }
        questions
    }

    /// On the evidence of that spot alone.
    pub fn answers(self, evidence: &Evidence) -> Answers {
        let mut answers: Answers = match self {
            Self::Given(index) => {
                let given = |digit| Detail::Given { cell: evidence.cell(index), digit: (digit > 0).then_some(digit) };
                (0..=evidence.size as u8).map(given).zip(evidence.cells[index].given_costs()).collect()
            }
            Self::Label(index) => {
                let (cell, seen) = (evidence.cell(index), evidence.cells[index].label.as_ref());
                let readings = seen.into_iter().flat_map(|seen| &seen.readings);
                let none = (label_at(cell, None), seen.map_or(0.0, |seen| seen.present));
                readings.map(|&(label, cost)| (label_at(cell, Some(label)), cost)).chain([none]).collect()
            }
            Self::Wall(edge) => {
                let edge = &evidence.edges[edge];
                let wall = |is_wall| Detail::Wall { cells: edge.cells.map(|index| evidence.cell(index)), is_wall };
                vec![(wall(false), edge.wall()), (wall(true), 0.0)]
            }
        };
        answers.sort_by(|one, other| one.1.total_cmp(&other.1));
        answers
    }

    /// The part of the picture that answers it.
    pub fn frame(self, evidence: &Evidence) -> Frame {
        match self {
            Self::Given(index) | Self::Label(index) => evidence.cells[index].frame,
            Self::Wall(edge) => {
                let [one, other] = evidence.edges[edge].cells;
                let (left, top) = if other == one + 1 { (-0.5, 0.0) } else { (0.0, -0.5) };
                evidence.cells[other].frame.part(left, top, 1.0, 1.0)
            }
        }
    }
}

pub fn label_at(cell: Cell, label: Option<Label>) -> Detail {
    Detail::Label { cell, value: label.map(|label| label.value), operator: label.and_then(|label| label.operator) }
}

#[derive(Clone)]
pub struct Hypothesis<'a> {
    pub variant: &'a Variant,
    pub layout: &'a Layout,
    givens: Grid,
    /// For each cell.
    labels: Vec<Option<Label>>,
}

impl<'a> Hypothesis<'a> {
    /// One without givens or labels.
    pub fn new(variant: &'a Variant, layout: &'a Layout) -> Self {
        let geometry = variant.geometry;
        Self { variant, layout, givens: Grid::empty(geometry), labels: vec![None; geometry.cell_count()] }
    }

    pub fn answer(&self, question: Question, evidence: &Evidence) -> Detail {
        match question {
            Question::Given(index) => {
                let cell = evidence.cell(index);
                Detail::Given { cell, digit: self.givens.get(cell) }
            }
            Question::Label(index) => label_at(evidence.cell(index), self.labels[index]),
            Question::Wall(edge) => {
                let cells = evidence.edges[edge].cells;
                let [one, other] = cells.map(|cell| self.layout.cage_of(cell));
                Detail::Wall { cells: cells.map(|index| evidence.cell(index)), is_wall: one != other }
            }
        }
    }

    /// Takes a given or a label. Walls belong to the layout.
    pub fn set(&mut self, answer: Detail) {
        match answer {
            Detail::Given { cell, digit } => self.givens.set(cell, digit),
            Detail::Label { cell, value, operator } => {
                self.labels[self.variant.geometry.index(cell)] = value.map(|value| Label { value, operator });
            }
            Detail::Entry { .. } | Detail::Wall { .. } => {}
        }
    }

    /// Whether sums that cover the grid have the wrong total. Most wrong readings fail here, at next to no cost.
    pub fn has_wrong_total(&self) -> bool {
        let geometry = self.variant.geometry;
        let (mut covered, mut total) = (0, 0);
        for (cells, label) in self.cages() {
            if let Some(Label { value, operator: None | Some(Operator::Add) }) = label {
                covered += cells.len();
                total += u64::from(value);
            }
        }
        let has_products =
            self.variant.has_operators && self.labels.iter().flatten().any(|label| label.operator.is_none());
        !has_products
            && covered == geometry.cell_count()
            && total != u64::from(geometry.house_total()) * geometry.size() as u64
    }

    pub fn puzzle(&self) -> Result<Puzzle, PuzzleError> {
        let Variant { geometry, ref regions, allows_repeats, has_operators } = *self.variant;
        let (mut cages, mut constraints) = (Vec::new(), Vec::new());
        for (cells, label) in self.cages() {
            let is_single = cells.len() == 1;
            let cells = cells.iter().map(|&cell| geometry.cell(cell));
            if !allows_repeats {
                cages.push(Cage::new(cells, label.map(|label| label.value)));
            } else if let Some(Label { value, operator }) = label {
                let cage = Constraint::new(Rule::CALC, cells).with_value(value);
                let unstated = if has_operators { Operator::Hidden } else { Operator::Add };
                constraints.push(if is_single { cage } else { cage.with_operator(operator.unwrap_or(unstated)) });
            }
        }
        let mut puzzle = Puzzle::new(geometry, self.givens.clone(), cages)?;
        if let Some(regions) = regions {
            puzzle = puzzle.with_regions(regions)?;
        }
        puzzle.with_constraints(constraints)
    }

    fn cages(&self) -> impl Iterator<Item = (&[CellIndex], Option<Label>)> {
        self.layout
            .cages
            .iter()
            .map(|cage| (&cage.cells[..], cage.label.as_ref().and_then(|&(cell, _)| self.labels[cell])))
    }
}
