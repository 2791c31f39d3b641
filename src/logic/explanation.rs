//! A solution, step by step.

use super::mistakes::{Checked, Mistake};
use super::path::Path;
use super::solution::LogicError;
use super::step::Step;
use crate::{Limits, Position, Puzzle};

/// The steps from a puzzle's clues to its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    steps: Vec<Step>,
    mistakes: Vec<Mistake>,
    end: Position,
    is_interrupted: bool,
    is_draft: bool,
}

impl Explanation {
    /// The steps in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Whether the steps fill the grid. They do unless the puzzle is a draft, a limit ended the work, or the rest needs
    /// too long a search.
    pub fn is_solved(&self) -> bool {
        self.end.digits().is_full()
    }

    /// Whether the puzzle has several solutions. The steps then hold for all that have the starting position.
    pub fn is_draft(&self) -> bool {
        self.is_draft
    }

    /// Whether a limit ended the work.
    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted
    }

    /// The position after the last step, with every candidate marked.
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// What was wrong in the player's position, in reading order. The steps start with that rubbed out.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }
}

/// Solves a puzzle by always taking the easiest step, and leaves out steps that lead nowhere.
///
/// It starts from the player's digits and pencil marks in `progress`, or else from the givens.
///
/// A puzzle with several solutions is taken as far as logic goes without assumptions or uniqueness techniques.
///
/// If time runs out after the puzzle is known to have a solution, the steps so far are returned. So they are for the very
/// hardest puzzles, where a fixed amount of searching by cases does not reach the end.
///
/// ```
/// use sumoku::{Geometry, Grid, Limits, Puzzle};
///
/// let givens = Grid::from_digits(vec![1, 2, 0, 0, 0, 0, 0, 0, 2]).unwrap();
/// let puzzle = Puzzle::new(Geometry::latin(3)?, givens, vec![])?;
/// let explanation = sumoku::logic::explain(&puzzle, None, &Limits::default())?;
/// assert!(explanation.is_solved());
/// assert!(explanation.steps()[0].text().ends_with("r1c3 = 3."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(puzzle: &Puzzle, progress: Option<&Position>, limits: &Limits) -> Result<Explanation, LogicError> {
    let limits = limits.started();
    let checked = Checked::new(puzzle, progress, &limits)?;
    let mut path = Path::new(checked.state(puzzle, &limits)?);
    let Checked { mistakes, is_draft, .. } = checked;
    let is_interrupted = path.find_solution().is_err();
    let narration = path.narrate();
    let steps = narration.steps.into_iter().map(|(_, step)| step).collect();
    Ok(Explanation { steps, mistakes, end: narration.state.board.position(), is_interrupted, is_draft })
}
