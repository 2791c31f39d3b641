//! How hard a puzzle is asked to be.

use std::ops::RangeInclusive;

use crate::logic::{Band, Grade, LogicError, Rating, TOP_RATING, Technique, estimate_up_to, explain, grade_up_to};
use crate::model::Puzzle;
use crate::solver::Limits;

/// The rating of the easiest step.
const EASIEST: Rating = 10;

/// How a proper puzzle compares with the aim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    /// With its rating. A puzzle that has the right rating by another technique is too easy as well.
    TooEasy(Rating),
    Right,
    TooHard {
        /// Whether it needs the technique asked for, before it needs a harder one.
        needs_technique: bool,
    },
}

impl Fit {
    pub(super) fn is_too_hard(self) -> bool {
        matches!(self, Self::TooHard { .. })
    }
}

/// A puzzle must meet every part that is given.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Aim {
    pub(super) band: Option<Band>,
    pub(super) rating: Option<RangeInclusive<f64>>,
    pub(super) technique: Option<Technique>,
}

impl Aim {
    /// Whether every puzzle meets it, so that none need be graded.
    pub(super) fn is_any(&self) -> bool {
        self.band.is_none() && !self.is_narrow()
    }

    /// Whether it may be far rarer than a band.
    pub(super) fn is_narrow(&self) -> bool {
        self.rating.is_some() || self.technique.is_some()
    }

    /// Whether it asks for a technique beyond the easy ones, which a puzzle seldom comes to need by being made easier.
    pub(super) fn is_rare_technique(&self) -> bool {
        self.technique.is_some() && self.easiest_band() > Some(Band::Easy)
    }

    /// The lowest and highest rating that every part allows, unless they contradict each other.
    pub(super) fn ratings(&self) -> Option<(Rating, Rating)> {
        let mut allowed = (EASIEST..=TOP_RATING).filter(|rating| {
            self.band.is_none_or(|band| band.ratings().contains(rating))
                && self.technique.is_none_or(|technique| technique.ratings().contains(rating))
                && self.rating.as_ref().is_none_or(|range| range.contains(&(f64::from(*rating) / 10.0)))
        });
        let lowest = allowed.next()?;
        Some((lowest, allowed.next_back().unwrap_or(lowest)))
    }

    /// The easiest band that can meet it, if it asks for anything.
    pub(super) fn easiest_band(&self) -> Option<Band> {
        self.ratings().filter(|_| !self.is_any()).map(|(lowest, _)| Band::of(lowest))
    }

    /// Grades a proper puzzle only as far as it takes to compare it. Gives the grade too if that went to the end.
    pub(super) fn fit(&self, puzzle: &Puzzle, limits: &Limits) -> Result<(Fit, Option<Grade>), LogicError> {
        let Some((lowest, highest)) = self.ratings().filter(|_| !self.is_any()) else { return Ok((Fit::Right, None)) };
        // The hardest steps cost the most, and need not be found if no puzzle is too hard.
        let is_open_ended = highest == TOP_RATING && self.technique.is_none();
        let mut ceiling = if is_open_ended { lowest - 1 } else { highest };
        // Most drafts miss, and passing over a good one does no harm. Only one that seems right is tried with break-ins.
        if puzzle.kind().has_cages() && Band::of(lowest) >= Band::Expert && (is_open_ended || !self.is_narrow()) {
            let (estimate, is_solved) = estimate_up_to(puzzle, ceiling, limits)?;
            if is_solved && estimate.tenths() < lowest {
                return Ok((Fit::TooEasy(estimate.tenths()), None));
            } else if !is_solved && !is_open_ended {
                return Ok((Fit::TooHard { needs_technique: false }, None));
            }
            // Its report needs the whole grade, and would repeat the break-ins for it.
            ceiling = highest;
        }
        let (grade, is_solved) = grade_up_to(puzzle, ceiling, limits)?;
        let is_reached = grade.tenths() >= lowest && self.technique.is_none_or(|wanted| wanted == grade.technique());
        let fit = match self.technique {
            None if !is_solved && is_open_ended => Fit::Right,
            _ if !is_solved => Fit::TooHard { needs_technique: is_reached && self.technique.is_some() },
            _ if !is_reached => Fit::TooEasy(grade.tenths()),
            // An explanation need not take the path that the grade took.
            Some(technique) if !is_explained_by(technique, puzzle, limits)? => Fit::TooEasy(grade.tenths()),
            _ => Fit::Right,
        };
        Ok((fit, is_solved.then_some(grade)))
    }

    /// A number that tells aims apart, and is 0 where there is none.
    pub(super) fn id(&self) -> u64 {
        let band = self.band.map_or(0, |band| band as u64 + 1);
        let technique = self.technique.map_or(0, |technique| technique as u64 + 1);
        let (lowest, highest) = self.ratings().filter(|_| self.is_narrow()).unwrap_or_default();
        band | technique << 8 | u64::from(lowest) << 16 | u64::from(highest) << 24
    }
}

fn is_explained_by(technique: Technique, puzzle: &Puzzle, limits: &Limits) -> Result<bool, LogicError> {
    let explanation = explain(puzzle, None, limits)?;
    if explanation.is_interrupted() {
        return Err(LogicError::Interrupted);
    }
    Ok(explanation.steps().iter().any(|step| step.technique() == technique))
}
