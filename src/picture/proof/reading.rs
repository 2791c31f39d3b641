//! One way to read a picture, as an answer to each of the questions that it poses.

use std::fmt;

use itertools::Itertools;

use super::layout::Layout;
use crate::model::CellIndex;
use crate::picture::evidence::Evidence;
use crate::{Cage, Cell, Digit, Geometry, Grid, Puzzle};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// Which digit is given in a cell? 0 is none.
    Given(CellIndex),
    /// Which sum is in its corner? 0 is none.
    Sum(CellIndex),
    /// Is there a wall on the edge with this index? 1 is yes.
    Wall(usize),
}

impl Question {
    pub fn all(evidence: &Evidence) -> Vec<Self> {
        let (cells, has_cages) = (0..evidence.cells.len(), evidence.has_cages());
        let mut questions: Vec<Self> = cells.clone().map(Self::Given).collect();
        if has_cages {
            questions.extend(cells.map(Self::Sum).chain((0..evidence.edges.len()).map(Self::Wall)));
        }
        questions
    }

    /// The cost of each answer, on the evidence of that spot alone.
    pub fn costs(self, evidence: &Evidence) -> Vec<f32> {
        match self {
            Self::Given(cell) => evidence.cells[cell].given_costs()[..=evidence.size].to_vec(),
            Self::Sum(cell) => {
                evidence.cells[cell].sum.as_ref().map_or(vec![0.0], |sum| [&[sum.present], &sum.value[1..]].concat())
            }
            Self::Wall(edge) => vec![evidence.edges[edge].wall(), 0.0],
        }
    }

    /// Whether the `other` answer is a lone digit in a corner without a sum, as a pencil mark or part of a given may be.
    pub fn is_stray_mark(self, answer: usize, other: usize) -> bool {
        matches!((self, answer, other), (Self::Sum(_), 0, 1..=9))
    }

    pub fn place(self, evidence: &Evidence) -> Place {
        match self {
            Self::Given(cell) | Self::Sum(cell) => Place(evidence.cell(cell), None),
            Self::Wall(edge) => {
                let [one, other] = evidence.edges[edge].cells.map(|cell| evidence.cell(cell));
                Place(one, Some(other))
            }
        }
    }

    pub fn worded(self, answer: usize) -> String {
        match (self, answer) {
            (Self::Given(_), 0) => "no given".into(),
            (Self::Given(_), digit) => format!("the given {digit}"),
            (Self::Sum(_), 0) => "no sum".into(),
            (Self::Sum(_), sum) => format!("the sum {sum}"),
            (Self::Wall(_), 0) => "no wall".into(),
            (Self::Wall(_), _) => "a wall".into(),
        }
    }
}

/// A cell, or the edge between two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place(Cell, Option<Cell>);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(cell, None) => write!(f, "{cell}"),
            Self(one, Some(other)) => write!(f, "{one}/{other}"),
        }
    }
}

/// The first few places, for a message.
pub fn listed(places: &[impl fmt::Display]) -> String {
    const MAX_LISTED: usize = 12;
    let first = places.iter().take(MAX_LISTED).join(" ");
    match places.len().saturating_sub(MAX_LISTED) {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

#[derive(Clone)]
pub struct Reading<'a> {
    pub geometry: Geometry,
    pub layout: &'a Layout,
    /// For each cell, its given and the sum in its corner.
    givens: Vec<Digit>,
    sums: Vec<u32>,
}

impl<'a> Reading<'a> {
    /// A reading without givens or sums.
    pub fn new(geometry: Geometry, layout: &'a Layout) -> Self {
        Self { geometry, layout, givens: vec![0; geometry.cell_count()], sums: vec![0; geometry.cell_count()] }
    }

    pub fn answer(&self, question: Question, evidence: &Evidence) -> usize {
        match question {
            Question::Given(cell) => self.givens[cell].into(),
            Question::Sum(cell) => self.sums[cell] as usize,
            Question::Wall(edge) => {
                let cage_of = |cell| self.layout.cages.iter().position(|cage| cage.cells.contains(&cell));
                let [one, other] = evidence.edges[edge].cells.map(cage_of);
                usize::from(one != other)
            }
        }
    }

    /// Walls belong to the layout, and cannot be set.
    pub fn set(&mut self, question: Question, answer: usize) {
        match question {
            Question::Given(cell) => self.givens[cell] = answer as Digit,
            Question::Sum(cell) => self.sums[cell] = answer as u32,
            Question::Wall(_) => {}
        }
    }

    /// Whether sums that cover the grid have the wrong total. Most wrong readings fail here, at next to no cost.
    pub fn has_wrong_total(&self) -> bool {
        let covered: usize =
            self.layout.cages.iter().filter(|cage| cage.sum.is_some()).map(|cage| cage.cells.len()).sum();
        covered == self.sums.len()
            && self.sums.iter().sum::<u32>() != self.geometry.house_total() * self.geometry.size() as u32
    }

    pub fn puzzle(&self) -> Puzzle {
        let cages = self.layout.cages.iter().map(|cage| {
            let sum = cage.sum.as_ref().map(|&(cell, _)| self.sums[cell]);
            Cage::new(cage.cells.iter().map(|&cell| self.geometry.cell(cell)), sum)
        });
        let givens = Grid::from_digits(self.givens.clone()).expect("the digits fit the grid");
        Puzzle::new(self.geometry, givens, cages.collect()).expect("the cages divide the grid")
    }
}
