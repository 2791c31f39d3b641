//! The kinds of clue, and the clues that cages get from a solution.

use rand::RngExt;

use crate::model::{Cage, Cell, Constraint, Grid, Operator, Puzzle, PuzzleKind};
use crate::random::Random;
use crate::rules::kenken_cage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clues {
    Givens,
    /// Cages whose digits differ.
    Sums,
    /// KenKen's cages, in which a digit may repeat.
    Targets,
}

impl Clues {
    pub(super) fn of(rules: PuzzleKind) -> Self {
        match rules {
            PuzzleKind::KenKen => Self::Targets,
            _ if rules.has_cages() => Self::Sums,
            _ => Self::Givens,
        }
    }
}

/// The cells of each cage, of either kind.
pub(super) fn cages_of(puzzle: &Puzzle) -> Vec<Vec<Cell>> {
    let targets = puzzle.constraints().iter().filter(|constraint| constraint.is_cage());
    puzzle.cages().iter().map(Cage::cells).chain(targets.map(Constraint::cells)).map(<[Cell]>::to_vec).collect()
}

/// The puzzle without the cages, of either kind, whose cells pass the test.
pub(super) fn without_cages(puzzle: &Puzzle, goes: &dyn Fn(&[Cell]) -> bool) -> Puzzle {
    let (mut cages, mut constraints) = (puzzle.cages().to_vec(), puzzle.constraints().to_vec());
    cages.retain(|cage| !goes(cage.cells()));
    constraints.retain(|constraint| !constraint.is_cage() || !goes(constraint.cells()));
    puzzle.with_cages(cages).with_constraints(constraints).expect("the constraints were well formed")
}

/// Writes clues on cages. The same cage and digits always get the same clue.
pub(super) struct ClueWriter {
    /// The puzzle without cages.
    pub(super) uncaged: Puzzle,
    /// In a KenKen, for each cell, a number below 100 that chooses the operator of a cage that starts there.
    rolls: Option<Vec<u8>>,
    operators: Vec<Operator>,
}

impl ClueWriter {
    pub(super) fn new(uncaged: Puzzle, clues: Clues, operators: &[Operator], random: &mut Random) -> Self {
        let roll_each = || uncaged.geometry().cells().map(|_| random.random_range(0..100)).collect();
        Self { rolls: (clues == Clues::Targets).then(roll_each), operators: operators.to_vec(), uncaged }
    }

    pub(super) fn allows_repeats(&self) -> bool {
        self.rolls.is_some()
    }

    /// The puzzle with these cages, each true of the solution.
    pub(super) fn puzzle(&self, cages: impl Iterator<Item: AsRef<[Cell]>>, solution: &Grid) -> Puzzle {
        let Some(rolls) = &self.rolls else {
            let cage = |cells: &[Cell]| Cage::new(cells.iter().copied(), Some(digits(cells, solution).sum()));
            return self.uncaged.with_cages(cages.map(|cells| cage(cells.as_ref())).collect());
        };
        let roll = |cells: &[Cell]| rolls[self.uncaged.geometry().index(cells[0])];
        let targets = cages.map(|cells| target(cells.as_ref(), solution, &self.operators, roll(cells.as_ref())));
        let constraints = self.uncaged.constraints().iter().cloned().chain(targets).collect();
        self.uncaged.clone().with_constraints(constraints).expect("the cages are well formed")
    }
}

pub(super) fn digits(cells: &[Cell], solution: &Grid) -> impl Iterator<Item = u32> {
    cells.iter().filter_map(|&cell| solution.get(cell)).map(u32::from)
}

/// As in newspapers, only two cells are subtracted or divided. Few pairs can be divided, so most of those are.
fn target(cells: &[Cell], solution: &Grid, allowed: &[Operator], roll: u8) -> Constraint {
    let likelihoods: &[(Operator, u8)] = match cells.len() {
        1 => &[],
        2 => &[(Operator::Divide, 50), (Operator::Subtract, 62), (Operator::Multiply, 84)],
        _ => &[(Operator::Multiply, 55)],
    };
    let operators = likelihoods.iter().filter(|&&(_, below)| roll < below).map(|&(operator, _)| operator);
    let with_target = |operator| {
        let cage = kenken_cage(cells, operator);
        Some(cage.clone().with_value(*cage.values_in(solution).first()?))
    };
    let operators = operators.chain([Operator::Add, Operator::Multiply]);
    let mut operators = operators.filter(|operator| allowed.contains(operator) || cells.len() == 1);
    operators.find_map(with_target).expect("any digits can be added, and without + a request has short products")
}
