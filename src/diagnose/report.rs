//! A diagnosis as a record, serialized as the JSON output has it.

use serde::{Serialize, Serializer};

use super::candidates::CandidateCount;
use super::conflict::Clue;
use super::diagnosis::Diagnosis;
use super::repair::{Change, Repair};
use super::splits::Split;
use crate::format::{Record, Symbols};
use crate::logic::CellDigit;
use crate::model::{Cell, Digit, Grid, Puzzle};
use crate::solver::{End, Status};

/// The verdict on a solution that came with its puzzle. It is serialized as `right` or `wrong`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StatedSolution {
    /// It keeps every rule.
    Right,
    /// It cannot be read or breaks a rule, as this says.
    Wrong(String),
}

impl StatedSolution {
    /// `None` if the record states no solution. `found` is known to be one, so the same grid needs no check.
    pub fn of(record: &Record, found: Option<&Grid>) -> Option<Self> {
        Some(match record.solution()? {
            Ok(grid) if Some(grid) == found => Self::Right,
            Ok(grid) => match record.puzzle().verify(grid) {
                Ok(()) => Self::Right,
                Err(violation) => Self::Wrong(violation.to_string()),
            },
            Err(error) => Self::Wrong(error.cause().to_owned()),
        })
    }
}

impl Serialize for StatedSolution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(if *self == Self::Right { "right" } else { "wrong" })
    }
}

/// The verdict on a puzzle, without a diagnosis.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VerdictReport {
    /// How many solutions it has.
    pub status: Status,
    /// The verdict on the solution that came with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stated_solution: Option<StatedSolution>,
}

impl VerdictReport {
    /// The report of these two verdicts.
    pub fn new(status: Status, stated_solution: Option<StatedSolution>) -> Self {
        Self { status, stated_solution }
    }
}

/// A [`Diagnosis`], whose methods of the same names say what each field holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct CheckReport {
    pub status: Status,
    pub solution: Option<String>,
    pub guesses: u64,
    pub repairs: Vec<RepairReport>,
    pub conflicts: Vec<Vec<ClueReport>>,
    pub double_repairs: Vec<[ChangeReport; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count_is_exact: Option<bool>,
    pub open_cells: Vec<OpenCell>,
    pub suggested_givens: Vec<CellDigit>,
    /// Whether no given is redundant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub irreducible: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redundant_givens: Option<Vec<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_rules: Option<String>,
    pub complete: bool,
    /// Its fields are serialized as this report's own.
    #[serde(flatten)]
    pub setter: Option<SetterReport>,
    /// The verdict on the solution that came with the puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stated_solution: Option<StatedSolution>,
}

impl CheckReport {
    /// Writes a diagnosis in an alphabet.
    pub fn new(diagnosis: &Diagnosis, stated_solution: Option<StatedSolution>, symbols: &Symbols) -> Self {
        let puzzle = &diagnosis.puzzle;
        let repair = |repair: &Repair| RepairReport {
            change: ChangeReport::new(repair.change, puzzle),
            unique: repair.is_unique,
        };
        let conflict = |clues: &Vec<Clue>| clues.iter().map(|&clue| ClueReport::new(clue, puzzle)).collect();
        let pair = |pair: &[Change; 2]| pair.map(|change| ChangeReport::new(change, puzzle));
        let open_cell = |(cell, digits): &(Cell, Vec<Digit>)| OpenCell { cell: *cell, digits: digits.clone() };
        Self {
            status: diagnosis.status(),
            solution: diagnosis.solution().map(|solution| symbols.write(solution)),
            guesses: diagnosis.guesses(),
            repairs: diagnosis.repairs().iter().map(repair).collect(),
            conflicts: diagnosis.conflicts().iter().map(conflict).collect(),
            double_repairs: diagnosis.double_repairs().iter().map(pair).collect(),
            count: diagnosis.count().map(|count| count.solutions),
            count_is_exact: diagnosis.count().map(|count| count.end == End::Exhausted),
            open_cells: diagnosis.open_cells().iter().map(open_cell).collect(),
            suggested_givens: CellDigit::list(diagnosis.suggested_givens()),
            irreducible: diagnosis.redundant_givens().map(<[Cell]>::is_empty),
            redundant_givens: diagnosis.redundant_givens().map(<[Cell]>::to_vec),
            other_rules: diagnosis.other_rules(),
            complete: diagnosis.is_complete(),
            setter: diagnosis.options.is_for_setter.then(|| SetterReport::new(diagnosis)),
            stated_solution,
        }
    }
}

/// What only a setter is told. [`Diagnosis`] has a method for each field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct SetterReport {
    pub forced_cells: Vec<CellDigit>,
    pub redundant_cages: Vec<usize>,
    pub redundant_constraints: Vec<usize>,
    pub suggested_splits: Vec<Split>,
    pub combined_splits: Vec<Split>,
    pub candidate_counts: Vec<CandidateCount>,
}

impl SetterReport {
    fn new(diagnosis: &Diagnosis) -> Self {
        Self {
            forced_cells: CellDigit::list(diagnosis.forced_cells()),
            redundant_cages: diagnosis.redundant_cages().to_vec(),
            redundant_constraints: diagnosis.redundant_constraints().to_vec(),
            suggested_splits: diagnosis.suggested_splits().to_vec(),
            combined_splits: diagnosis.combined_splits().to_vec(),
            candidate_counts: diagnosis.candidate_counts().to_vec(),
        }
    }
}

/// A cell in which the solutions differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OpenCell {
    /// The cell.
    pub cell: Cell,
    /// The digits that it can hold.
    pub digits: Vec<Digit>,
}

/// A [`Repair`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RepairReport {
    /// Its fields are serialized as this report's own.
    #[serde(flatten)]
    pub change: ChangeReport,
    /// Whether the puzzle is then known to have exactly one solution.
    pub unique: bool,
}

/// A [`Change`], with the first cell of each cage or constraint that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ChangeReport {
    Sum { cage: usize, cell: Cell, sum: u32 },
    Swap { cages: [usize; 2], cells: [Cell; 2] },
    Move { cell: Cell, from: Option<usize>, to: usize },
    Given { cell: Cell, digit: Digit },
    Value { constraint: usize, cell: Option<Cell>, value: u32 },
    Operator { constraint: usize, cell: Option<Cell>, operator: &'static str },
}

impl ChangeReport {
    fn new(change: Change, puzzle: &Puzzle) -> Self {
        match change {
            Change::Sum { cage, sum } => Self::Sum { cage, cell: corner(puzzle, cage), sum },
            Change::Swap { cages } => Self::Swap { cages, cells: cages.map(|cage| corner(puzzle, cage)) },
            Change::Move { cell, cage } => Self::Move { cell, from: puzzle.cage_of(cell), to: cage },
            Change::Given { cell, digit } => Self::Given { cell, digit },
            Change::Value { constraint, value } => Self::Value { constraint, cell: start(puzzle, constraint), value },
            Change::Operator { constraint, operator } => {
                Self::Operator { constraint, cell: start(puzzle, constraint), operator: operator.name() }
            }
        }
    }
}

/// A [`Clue`], with its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ClueReport {
    Given { cell: Cell },
    Cage { cage: usize, cell: Cell },
    Constraint { constraint: usize, cell: Option<Cell> },
}

impl ClueReport {
    fn new(clue: Clue, puzzle: &Puzzle) -> Self {
        match clue {
            Clue::Given(cell) => Self::Given { cell },
            Clue::Cage(cage) => Self::Cage { cage, cell: corner(puzzle, cage) },
            Clue::Constraint(constraint) => Self::Constraint { constraint, cell: start(puzzle, constraint) },
        }
    }
}

fn corner(puzzle: &Puzzle, cage: usize) -> Cell {
    puzzle.cages()[cage].cells()[0]
}

/// A constraint's first cell. One that holds everywhere has none.
fn start(puzzle: &Puzzle, constraint: usize) -> Option<Cell> {
    puzzle.constraints()[constraint].cells().first().copied()
}
