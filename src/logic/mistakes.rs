//! A player's wrong digits and marks, and the rules that they break.

use std::fmt;

use super::solution::{LogicError, solve};
use super::state::State;
use crate::model::{Digit, DigitSet, combinations};
use crate::{Cage, Cell, Constraint, Goal, Grid, Limits, Position, Puzzle, Status, Violation};

/// A digit of the player's that is not in the solution, or pencil marks that lack the one that is.
///
/// It displays as a sentence that keeps the right digit secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    cell: Cell,
    digit: Digit,
    violation: Option<Violation>,
    /// Whether it breaks no rule but puts its cage's sum out of reach.
    spoils_cage: bool,
}

impl Mistake {
    /// Where it is.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Whether the cell is blank, and its pencil marks have lost the true digit.
    pub fn is_in_marks(&self) -> bool {
        self.digit == 0
    }

    /// The wrong digit; 0, as for any blank, if the mistake [is in the marks](Self::is_in_marks).
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// The rule that it breaks, if it breaks one yet.
    pub fn violation(&self) -> Option<&Violation> {
        self.violation.as_ref()
    }

    /// The sentence that it displays as, with the digits in another alphabet.
    pub fn text_with(&self, symbol: impl Fn(Digit) -> char) -> String {
        if self.is_in_marks() {
            return format!("The marks in {} are wrong: its digit is not among them.", self.cell);
        }
        let other = |[first, second]: [Cell; 2]| if first == self.cell { second } else { first };
        let why = match self.violation {
            None => ", though it breaks no rule yet".to_owned(),
            Some(Violation::ChangedGiven { given, .. }) => format!(": that cell is given as {}", symbol(given)),
            Some(Violation::RepeatInHouse { house, cells, .. }) => format!(": {house} has another in {}", other(cells)),
            Some(Violation::RepeatInCage { cells, .. }) => format!(": its cage has another in {}", other(cells)),
            Some(ref violation) => format!(": {violation}"),
        };
        let why = if self.spoils_cage { ": the rest of its cage can no longer make the sum" } else { &why };
        format!("The {} in {} is wrong{why}.", symbol(self.digit), self.cell)
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text_with(crate::symbol))
    }
}

/// A player's position, checked against the solution.
pub(super) struct Checked {
    /// For a draft, one that keeps to as much of the position as it can.
    pub(super) solution: Grid,
    pub(super) is_draft: bool,
    /// In reading order.
    pub(super) mistakes: Vec<Mistake>,
    /// The position with the givens, and with the mistakes rubbed out.
    pub(super) start: Position,
}

impl Checked {
    pub(super) fn new(puzzle: &Puzzle, progress: Option<&Position>, limits: &Limits) -> Result<Self, LogicError> {
        let mut start = progress.cloned().unwrap_or_else(|| puzzle.givens().clone().into());
        if start.size() != puzzle.size() {
            return Err(LogicError::ProgressSize { found: start.size(), wanted: puzzle.size() });
        }
        let (mut solution, status) = solve(puzzle, Goal::Uniqueness, limits)?;
        let is_draft = status == Status::Multiple;
        for (cell, digit) in puzzle.givens().filled() {
            if start.digits().get(cell).is_none() {
                start.set_digit(cell, Some(digit));
            }
        }
        if is_draft {
            solution = closest_solution(puzzle, &start, solution, limits)?;
        }
        let mistakes = find_mistakes(puzzle, &start, &solution);
        mistakes.iter().for_each(|mistake| start.set_digit(mistake.cell, puzzle.givens().get(mistake.cell)));
        Ok(Self { solution, is_draft, mistakes, start })
    }

    /// Where the reasoning starts.
    pub(super) fn state<'a>(&self, puzzle: &'a Puzzle, limits: &'a Limits) -> Result<State<'a>, LogicError> {
        let mut state = State::new(puzzle, &self.start, limits)?;
        state.board.has_one_solution = !self.is_draft;
        Ok(state)
    }
}

/// A solution of a draft that keeps to each of the player's digits, and then each cell's marks, unless no solution has
/// that together with those kept before it.
fn closest_solution(
    puzzle: &Puzzle,
    position: &Position,
    mut solution: Grid,
    limits: &Limits,
) -> Result<Grid, LogicError> {
    let digits = position.digits().filled().map(|(cell, digit)| (cell, DigitSet::of(digit)));
    let marks = puzzle.geometry().cells().map(|cell| (cell, position.marks(cell)));
    let mut kept = puzzle.constraints().to_vec();
    for (cell, allowed) in digits.chain(marks).filter(|(_, allowed)| !allowed.is_empty()) {
        kept.push(Constraint::pencil_marks(cell, allowed));
        if solution.get(cell).is_some_and(|digit| allowed.contains(digit)) {
            continue;
        }
        let narrowed = puzzle.clone().with_constraints(kept.clone()).or(Err(LogicError::NoSolution));
        match narrowed.and_then(|narrowed| solve(&narrowed, Goal::FirstSolution, limits)) {
            Ok((closer, _)) => solution = closer,
            Err(LogicError::NoSolution) => drop(kept.pop()),
            Err(error) => return Err(error),
        }
    }
    Ok(solution)
}

fn find_mistakes(puzzle: &Puzzle, position: &Position, solution: &Grid) -> Vec<Mistake> {
    let written = position.digits();
    let violations = puzzle.violations(written);
    let involves = |violation: &Violation, cell: Cell| match violation {
        Violation::ChangedGiven { cell: changed, .. } => *changed == cell,
        Violation::RepeatInHouse { cells, .. } | Violation::RepeatInCage { cells, .. } => cells.contains(&cell),
        Violation::BrokenRule { cells, .. } => cells.contains(&cell),
        Violation::WrongSum { cage, .. } => puzzle.cage_of(cell) == Some(*cage),
        Violation::WrongSize { .. } | Violation::Blank { .. } => false,
    };
    let mistake = |(cell, digit)| {
        let violation = violations.iter().find(|violation| involves(violation, cell)).cloned();
        let cage = puzzle.cage_of(cell).map(|cage| &puzzle.cages()[cage]);
        let spoils_cage = violation.is_none() && cage.is_some_and(|cage| is_out_of_reach(cage, written));
        Mistake { cell, digit, violation, spoils_cage }
    };
    let check = |(cell, right)| match (written.get(cell), position.marks(cell)) {
        (Some(digit), _) => (digit != right).then(|| mistake((cell, digit))),
        (None, marks) if marks.is_empty() || marks.contains(right) => None,
        (None, _) => Some(Mistake { cell, digit: 0, violation: None, spoils_cage: false }),
    };
    solution.filled().filter_map(check).collect()
}

fn is_out_of_reach(cage: &Cage, written: &Grid) -> bool {
    let filled = cage.cells().iter().filter_map(|&cell| written.get(cell));
    let (blanks, used) = (cage.cells().len() - filled.clone().count(), filled.collect::<DigitSet>());
    let can_make = |rest| !combinations(DigitSet::all(written.size()) - used, blanks, rest).is_empty();
    cage.sum().is_some_and(|sum| !sum.checked_sub(used.sum()).is_some_and(can_make))
}
