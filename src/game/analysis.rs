//! What follows at a glance from the digits on the board. Nothing here looks at the solution.

use std::time::Duration;

use itertools::Itertools;

use crate::logic::{AutoNotes, combos};
use crate::{Cage, Cell, Digit, Grid, Limits, Puzzle, Violation};

/// How long a move may wait for its auto-notes. Only oversized constraints come near it.
const AUTO_NOTES_TIMEOUT: Duration = Duration::from_secs(1);

/// A rule that the digits on the board break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collision {
    /// The cells that break it together.
    pub cells: Vec<Cell>,
    /// The cage whose sum is wrong or out of reach.
    pub cage: Option<usize>,
    /// What is wrong, as a clause.
    pub text: String,
}

/// Candidates, combinations and collisions for one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The candidates and combinations that the digits leave.
    pub auto_notes: AutoNotes,
    collisions: Vec<Collision>,
}

impl Analysis {
    pub(super) fn new(puzzle: &Puzzle, digits: &Grid) -> Self {
        let mut collisions =
            puzzle.violations(digits).iter().filter_map(|broken| collision(puzzle, broken)).collect_vec();
        for (number, cage) in puzzle.cages().iter().enumerate() {
            if CageRemainder::of(cage, digits)
                .is_some_and(|rest| !rest.blanks.is_empty() && !rest.is_in_reach(puzzle.size()))
            {
                let text = format!("the cage at {} can no longer total {}", cage.cells()[0], cage.sum().unwrap_or(0));
                collisions.push(Collision { cells: cage.cells().to_vec(), cage: Some(number), text });
            }
        }
        let limits = Limits::default().with_timeout(AUTO_NOTES_TIMEOUT);
        Self { auto_notes: AutoNotes::new(puzzle, digits, &limits), collisions }
    }

    /// Every rule that is broken.
    pub fn collisions(&self) -> &[Collision] {
        &self.collisions
    }
}

fn collision(puzzle: &Puzzle, violation: &Violation) -> Option<Collision> {
    let (cells, cage) = match *violation {
        Violation::RepeatInHouse { cells, .. } | Violation::RepeatInCage { cells, .. } => (cells.to_vec(), None),
        Violation::WrongSum { cage, .. } => (puzzle.cages()[cage].cells().to_vec(), Some(cage)),
        Violation::BrokenRule { ref cells, .. } => (cells.clone(), None),
        _ => return None,
    };
    Some(Collision { cells, cage, text: violation.to_string() })
}

/// The part of a cage that is still to be filled.
pub struct CageRemainder {
    /// Its empty cells.
    pub blanks: Vec<Cell>,
    /// What the blanks must add up to; 0 if the digits already reach or pass the cage's sum.
    pub sum: u32,
    placed: Vec<Digit>,
}

impl CageRemainder {
    /// `None` for a cage with no sum.
    pub fn of(cage: &Cage, digits: &Grid) -> Option<Self> {
        let placed = cage.cells().iter().filter_map(|&cell| digits.get(cell));
        Some(Self {
            blanks: cage.cells().iter().copied().filter(|&cell| digits.get(cell).is_none()).collect(),
            sum: cage.sum()?.saturating_sub(placed.clone().map(u32::from).sum()),
            placed: placed.collect(),
        })
    }

    /// Whether digits that the cage has not used can make the sum, whatever stands outside it.
    fn is_in_reach(&self, size: usize) -> bool {
        let sets = combos(self.sum, self.blanks.len(), size, &[], &self.placed);
        sets.is_ok_and(|found| !found.sets().is_empty())
    }
}
