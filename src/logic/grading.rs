//! Rates a puzzle by the hardest step that it needs, and counts the work.

use super::deduction::Deduction;
use super::ladder::least_raising;
use super::scale::{Band, Rating, TOP_RATING};
use super::sink::Purpose;
use super::solution::{LogicError, only_solution};
use super::state::State;
use super::technique::Technique;
use crate::symmetry::normalize;
use crate::{Limits, Puzzle};

/// How hard a puzzle is for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grade {
    rating: Rating,
    technique: Technique,
    /// In the order of [`Technique::ALL`].
    counts: [u16; Technique::ALL.len()],
    /// In hundredths.
    effort: u32,
}

impl Grade {
    /// From 1.0 to 12.0 in tenths, or 0.0 for a full grid. Classic puzzles follow the scale of Sukaku Explainer.
    pub fn rating(self) -> f64 {
        f64::from(self.rating) / 10.0
    }

    pub(crate) fn tenths(self) -> Rating {
        self.rating
    }

    /// The band that the rating falls into.
    pub fn band(self) -> Band {
        Band::of(self.rating)
    }

    /// The technique of the hardest step. A full grid has no [steps](Self::steps), and gets the easiest technique.
    pub fn technique(self) -> Technique {
        self.technique
    }

    /// Each technique used, with its number of steps. Steps that lead nowhere count too, since a solver makes them.
    pub fn steps(self) -> impl Iterator<Item = (Technique, usize)> {
        Technique::ALL.iter().copied().zip(self.counts.map(usize::from)).filter(|&(_, count)| count > 0)
    }

    /// The work of all the steps: the sum of the squares of their ratings.
    pub fn effort(self) -> u32 {
        (self.effort + 50) / 100
    }

    fn count(&mut self, deduction: &Deduction) {
        if deduction.rating > self.rating {
            (self.rating, self.technique) = (deduction.rating, deduction.technique);
        }
        self.counts[deduction.technique as usize] += 1;
        self.effort += u32::from(deduction.rating).pow(2);
    }
}

/// Rates a puzzle that has one solution. Puzzles with the same normal form get the same grade, on every machine.
///
/// ```
/// use sumoku::logic::{Band, grade};
/// use sumoku::{Geometry, Grid, Limits, Puzzle};
///
/// let givens = Grid::from_digits(vec![1, 2, 0, 0, 0, 0, 0, 0, 2]).unwrap();
/// let puzzle = Puzzle::new(Geometry::latin(3)?, givens, vec![])?;
/// assert_eq!(grade(&puzzle, &Limits::default())?.band(), Band::Easy);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn grade(puzzle: &Puzzle, limits: &Limits) -> Result<Grade, LogicError> {
    let limits = limits.started();
    only_solution(puzzle, &limits)?;
    let (mut grade, is_solved) = grade_up_to(puzzle, TOP_RATING, &limits)?;
    if !is_solved {
        (grade.rating, grade.technique) = (TOP_RATING, Technique::RefutedByCases);
    }
    Ok(grade)
}

/// The grade of the steps that can be made up to the `ceiling`, and whether they solve the puzzle, which is proper.
pub(crate) fn grade_up_to(puzzle: &Puzzle, ceiling: Rating, limits: &Limits) -> Result<(Grade, bool), LogicError> {
    climb(puzzle, ceiling, true, limits)
}

/// As [`grade_up_to`] without the break-ins, which is many times faster, and the same for a puzzle below them.
pub(crate) fn estimate_up_to(puzzle: &Puzzle, ceiling: Rating, limits: &Limits) -> Result<(Grade, bool), LogicError> {
    climb(puzzle, ceiling, false, limits)
}

fn climb(puzzle: &Puzzle, ceiling: Rating, has_break_ins: bool, limits: &Limits) -> Result<(Grade, bool), LogicError> {
    // Which of two equal steps comes first can change a rating, so equivalent puzzles are made identical.
    let normal_form = normalize(puzzle);
    let puzzle = normal_form.as_ref().unwrap_or(puzzle);
    let mut state = State::new(puzzle, &puzzle.givens().clone().into(), limits)?;
    state.has_break_ins = has_break_ins;
    let mut grade = Grade { rating: 0, technique: Technique::FullHouse, counts: [0; _], effort: 0 };
    while !state.is_solved() {
        let found = least_raising(&state, Purpose::Grade { reached: grade.rating }, grade.rating, ceiling)?;
        let Some((_, deductions)) = found.filter(|(_, deductions)| deductions[0].rating <= ceiling) else { break };
        for deduction in &deductions {
            if state.make(&deduction.effect) {
                grade.count(deduction);
            }
        }
        state.refresh();
    }
    Ok((grade, state.is_solved()))
}
