//! What to make, and why it sometimes cannot be made.

use std::ops::RangeInclusive;

use super::aim::Aim;
use super::clues::{Clues, cages_of};
use super::pattern::Symmetry;
use super::prover::Interrupted;
use crate::logic::{Band, Technique};
use crate::model::{Geometry, GeometryError, Grid, MAX_CAGED_SIZE, Operator, Puzzle, PuzzleKind, Violation};

/// A smaller grid has too few shapes to choose from, and a larger one is slow to fill.
const JIGSAW_SIZES: RangeInclusive<usize> = 4..=16;

/// The product of more digits may not fit a cage's value.
const LONGEST_PRODUCT: usize = 7;

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// Cages were asked for on a grid larger than [`MAX_CAGED_SIZE`].
    #[error("size {size} is not supported with cages: the limit is {MAX_CAGED_SIZE}")]
    #[non_exhaustive]
    TooLargeForCages {
        /// The size of the grid.
        size: usize,
    },
    /// The request contradicts itself or has a value out of range.
    #[error("{reason}")]
    #[non_exhaustive]
    Invalid {
        /// What is wrong, in words.
        reason: &'static str,
    },
    /// The solution that was asked for breaks a rule.
    #[error("the solution breaks a rule: {0}")]
    BrokenSolution(Violation),
    /// The bounded effort was spent. There may be no such puzzle, as there is no extreme 4x4.
    #[error("no such puzzle was found within the effort allowed")]
    GaveUp,
    /// The caller's [`Limits`](crate::Limits) ended the work.
    #[error("a limit was reached before the puzzle was made")]
    Interrupted,
}

impl From<Interrupted> for GenerateError {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

/// The kind of puzzle to make.
///
/// ```
/// use sumoku::generate::{Request, Symmetry};
/// use sumoku::{Geometry, Limits};
///
/// let request = Request::new(Geometry::sudoku(6)?.with_diagonals(true)).with_symmetry(Symmetry::Rotate180);
/// let puzzle = request.generate(1, 0, &Limits::default())?;
/// assert!(puzzle.geometry().has_diagonals() && puzzle.cages().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// What every puzzle starts from: an empty grid, or the setter's layout.
    pub(super) layout: Puzzle,
    pub(super) clues: Clues,
    pub(super) is_jigsaw: bool,
    pub(super) solution: Option<Grid>,
    pub(super) aim: Aim,
    pub(super) min_cage: Option<usize>,
    pub(super) max_cage: Option<usize>,
    /// `None` for the usual one, which [`symmetry`](Self::symmetry) knows.
    pub(super) symmetry: Option<Symmetry>,
    pub(super) operators: Vec<Operator>,
    pub(super) is_minimal: bool,
    pub(super) fill: Option<f64>,
}

impl Request {
    const OPERATORS: [Operator; 4] = [Operator::Add, Operator::Subtract, Operator::Multiply, Operator::Divide];

    /// Proper puzzles with givens and no cages, of any difficulty.
    pub fn new(geometry: Geometry) -> Self {
        Self::for_layout(Puzzle::new(geometry, Grid::empty(geometry), Vec::new()).expect("the size is the same"))
    }

    /// Proper puzzles of a rule set, with blocks of the usual shape where it has any.
    pub fn for_kind(rules: PuzzleKind, size: usize) -> Result<Self, GeometryError> {
        let geometry = if rules.has_blocks() { Geometry::sudoku(size) } else { Geometry::latin(size) }?;
        Ok(Self::new(geometry).with_clues_of(rules))
    }

    /// Proper puzzles that keep this one's houses, constraints, givens and cages. The cages get new sums or targets.
    ///
    /// If it has no cages, clues are added to it as to an empty grid.
    pub fn for_layout(layout: Puzzle) -> Self {
        Self {
            clues: Clues::of(layout.kind()),
            layout: layout.without_metadata(),
            is_jigsaw: false,
            solution: None,
            aim: Aim::default(),
            min_cage: None,
            max_cage: None,
            symmetry: None,
            operators: Self::OPERATORS.to_vec(),
            is_minimal: false,
            fill: None,
        }
    }

    /// Connected cages that cover the grid, in place of givens.
    pub fn with_cages(self, has_cages: bool) -> Self {
        Self { clues: if has_cages { Clues::Sums } else { Clues::Givens }, ..self }
    }

    /// The clues of a rule set: givens, cages with sums, or cages with operators. The houses stay as they are.
    pub fn with_clues_of(self, rules: PuzzleKind) -> Self {
        Self { clues: Clues::of(rules), ..self }
    }

    /// Each puzzle has random regions of its own, in place of any blocks.
    pub fn with_jigsaw(self, is_jigsaw: bool) -> Self {
        Self { is_jigsaw, ..self }
    }

    /// Every puzzle has this solution.
    pub fn with_solution(self, solution: Grid) -> Self {
        Self { solution: Some(solution), ..self }
    }

    /// Only puzzles that [`grade`](crate::logic::grade) puts in this band.
    pub fn with_band(mut self, band: Band) -> Self {
        self.aim.band = Some(band);
        self
    }

    /// Only puzzles that [`grade`](crate::logic::grade) rates in this range.
    pub fn with_rating(mut self, rating: RangeInclusive<f64>) -> Self {
        self.aim.rating = Some(rating);
        self
    }

    /// Only puzzles that need this technique, and nothing harder.
    pub fn with_technique(mut self, technique: Technique) -> Self {
        self.aim.technique = Some(technique);
        self
    }

    /// No cage has fewer cells than this. By default none has one cell where there is a symmetry, unless no such
    /// puzzle is found, and a few may where there is none.
    pub fn with_min_cage(self, cells: usize) -> Self {
        Self { min_cage: Some(cells), ..self }
    }

    /// No cage has more cells than this. The default is 5, or 7 in the two hardest bands; in a Calcudoku, 4 or 5.
    pub fn with_max_cage(self, cells: usize) -> Self {
        Self { max_cage: Some(cells), ..self }
    }

    /// The givens, or the cages, are laid out with this symmetry. By default a killer has a half turn, as newspapers
    /// print it, unless no such killer is found. Any other puzzle has none.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// A Calcudoku's cages have only these operators, among which must be `+` or `×`.
    pub fn with_operators(self, operators: &[Operator]) -> Self {
        Self { operators: operators.to_vec(), ..self }
    }

    /// No single given can be removed, even where there is a symmetry.
    pub fn with_minimal(self, is_minimal: bool) -> Self {
        Self { is_minimal, ..self }
    }

    /// Gives this share of a random full grid, from 0 to 1. It has a solution, but **may have many**.
    pub fn with_fill(self, share: f64) -> Self {
        Self { fill: Some(share), ..self }
    }

    /// Refuses a request that contradicts itself, as [`generate`](Self::generate) would, without making anything.
    pub fn validate(&self) -> Result<(), GenerateError> {
        if self.clues != Clues::Givens && self.size() > MAX_CAGED_SIZE {
            return Err(GenerateError::TooLargeForCages { size: self.size() });
        }
        match self.fault() {
            Some(reason) => Err(GenerateError::Invalid { reason }),
            None => Ok(()),
        }
    }

    pub(super) fn size(&self) -> usize {
        self.layout.size()
    }

    /// The symmetry that was asked for, or else the usual one.
    pub(super) fn symmetry(&self) -> Symmetry {
        let is_killer = self.clues == Clues::Sums && (self.is_jigsaw || self.layout.kind().has_blocks());
        self.symmetry.unwrap_or(if is_killer && !self.has_fixed_cages() { Symmetry::Rotate180 } else { Symmetry::None })
    }

    /// The most cells that the setter's cages have, or that the cage sizes asked for allow.
    fn largest_cage(&self) -> usize {
        let fixed = cages_of(&self.layout).iter().map(Vec::len).max();
        fixed.or(self.max_cage).unwrap_or(self.min_cage.unwrap_or(0).saturating_add(2))
    }

    /// Whether the cages are the setter's own.
    pub(super) fn has_fixed_cages(&self) -> bool {
        !cages_of(&self.layout).is_empty()
    }

    fn fault(&self) -> Option<&'static str> {
        let (has_cages, is_filled) = (self.clues != Clues::Givens, self.fill.is_some());
        let (is_fixed, is_sized) = (self.has_fixed_cages(), self.min_cage.or(self.max_cage).is_some());
        let (least, most) = (self.min_cage.unwrap_or(1), self.max_cage.unwrap_or(usize::MAX));
        let is_misfit = |solution: &Grid| solution.size() != self.size() || !solution.is_full();
        let has_clues = has_cages || !self.layout.constraints().is_empty();
        let (technique, has_regions) = (self.aim.technique, self.is_jigsaw || self.layout.has_regions());
        let has = |operator| self.operators.contains(&operator);
        let faults = [
            (technique.is_some_and(Technique::needs_clues) && !has_clues, "that technique needs rules with cages"),
            (technique == Some(Technique::Leftovers) && !has_regions, "the law of leftovers needs a jigsaw"),
            (is_sized && !has_cages, "a cage size needs rules with cages: killer, sumoku or calcudoku"),
            (self.operators != Self::OPERATORS && self.clues != Clues::Targets, "operators need the rules calcudoku"),
            (has(Operator::Hidden), "the operators must be among +, -, x and /"),
            (!has(Operator::Add) && !has(Operator::Multiply), "the operators must include + or x, which suit any cage"),
            (!has(Operator::Add) && self.largest_cage() > LONGEST_PRODUCT, "without +, a cage has at most 7 cells"),
            (most < 2, "the largest cage must have at least 2 cells"),
            (least > most, "the smallest cage must not be larger than the largest"),
            (!(1..=self.size()).contains(&least), "the smallest cage must have from 1 cell to as many as a row"),
            (is_fixed && !has_cages, "a layout with cages needs rules with cages: killer, sumoku or calcudoku"),
            (
                is_fixed && (is_sized || self.symmetry() != Symmetry::None),
                "a layout's cages keep their shapes and sizes",
            ),
            (
                self.is_jigsaw && !is_bare(&self.layout),
                "a layout keeps its own houses, so it cannot get random regions",
            ),
            (self.is_jigsaw && self.solution.is_some(), "a solution needs its own regions: give them as a layout"),
            (self.is_jigsaw && !JIGSAW_SIZES.contains(&self.size()), "a jigsaw's size must be from 4 to 16"),
            (self.solution.as_ref().is_some_and(is_misfit), "the solution must be a full grid of the puzzle's size"),
            (self.aim.ratings().is_none(), "no rating, in tenths from 1.0 to 12.0, is of that difficulty"),
            (self.is_minimal && has_cages, "a minimal puzzle needs rules with givens: sudoku or latin"),
            (is_filled && has_cages, "a fill needs rules with givens: latin or sudoku"),
            (is_filled && !self.aim.is_any(), "a fill may have many solutions, so it has no difficulty"),
            (is_filled && self.is_minimal, "a fill may have many solutions, so it cannot be minimal"),
            (self.fill.is_some_and(|share| !(0.0..=1.0).contains(&share)), "a fill must be from 0% to 100%"),
        ];
        faults.into_iter().find(|&(holds, _)| holds).map(|(_, reason)| reason)
    }
}

/// Whether a puzzle is an empty grid, with no houses but those of its geometry.
pub(super) fn is_bare(puzzle: &Puzzle) -> bool {
    puzzle.is_plain() && puzzle.cages().is_empty() && puzzle.givens().is_empty()
}
