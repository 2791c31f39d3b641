//! The next digit from a player's position, revealed a level at a time.

use itertools::Itertools;

use super::board::PencilGrid;
use super::deduction::Deduction;
use super::effect::{Candidate, Effect};
use super::mistakes::{Checked, Mistake};
use super::path::Path;
use super::solution::LogicError;
use super::state::State;
use super::step::{Step, is_long};
use super::technique::Technique;
use super::wording::{Wording, capitalized};
use crate::{Cell, Digit, DigitSet, Limits, Position, Puzzle};

const FAR: &str = "The next digit takes more reasoning than a hint can hold.";

/// How much a hint gives away. Levels 1 to 3 are about the first step, and only the last states the digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum HintLevel {
    /// Level 1: where to look.
    Where,
    /// Level 2: which technique to use.
    Technique,
    /// Level 3: the reasoning, short of its result.
    Reasoning,
    /// Level 4: every step to the next digit, and the digit.
    Answer,
}

impl HintLevel {
    /// Levels 1 to 4.
    pub const ALL: &[Self] = &[Self::Where, Self::Technique, Self::Reasoning, Self::Answer];

    /// From 1 to 4.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    /// The level with that number.
    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|level| level.number() == number)
    }
}

/// A player's mistakes, and the way to one more digit once those are rubbed out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    mistakes: Vec<Mistake>,
    steps: Vec<Step>,
    progress: Position,
    placement: Option<(Cell, Digit)>,
    /// The text and the marked cells of each level.
    levels: [(Wording, Vec<Cell>); 4],
}

impl Hint {
    /// The player's wrong digits and marks, in reading order.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// What to tell the player, a line for each step. It stands alone, and leaves the mistakes unmentioned.
    pub fn text(&self, level: HintLevel) -> &str {
        &self.levels[level as usize].0.plain
    }

    /// The text with the digits in another alphabet. Arithmetic stays in numbers.
    pub fn text_with(&self, level: HintLevel, symbol: impl Fn(Digit) -> char) -> String {
        self.levels[level as usize].0.with(symbol)
    }

    /// The technique of the first step; `None` if there are no [steps](Self::steps).
    pub fn technique(&self) -> Option<Technique> {
        self.steps.first().map(Step::technique)
    }

    /// The cells to mark, in reading order.
    pub fn cells(&self, level: HintLevel) -> &[Cell] {
        &self.levels[level as usize].1
    }

    /// The removals that are needed, then the step that places a digit. None if the puzzle is solved.
    ///
    /// Where the next digit is too far off for a hint, this is at most the first step, and places nothing.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The player's position once the mistakes are rubbed out and the first step is made. Where no step was found,
    /// it has the [digit](Self::placement) instead.
    pub fn progress(&self) -> &Position {
        &self.progress
    }

    /// The digit that the hint leads to; `None` if the puzzle is solved.
    pub fn placement(&self) -> Option<(Cell, Digit)> {
        self.placement
    }
}

/// Finds the easiest way to one more digit of a puzzle that has one solution.
///
/// `progress` holds the player's digits and pencil marks, with or without the givens, and no step repeats what it already
/// shows. Where the next digit takes dozens of chains or assumptions, the hint says so and gives the first step, and its
/// last level takes a digit from the solution.
///
/// ```
/// use sumoku::logic::{HintLevel, hint};
/// use sumoku::{Cell, Geometry, Grid, Limits, Puzzle};
///
/// let givens = Grid::from_digits(vec![1, 2, 0, 0, 0, 0, 0, 0, 2]).unwrap();
/// let puzzle = Puzzle::new(Geometry::latin(3)?, givens, vec![])?;
/// let hint = hint(&puzzle, None, &Limits::default())?;
/// assert_eq!(hint.text(HintLevel::Where), "Look at row 1.");
/// assert_eq!(hint.placement(), Some((Cell::new(0, 2), 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(puzzle: &Puzzle, progress: Option<&Position>, limits: &Limits) -> Result<Hint, LogicError> {
    let limits = limits.started();
    let Checked { solution, mistakes, start } = Checked::new(puzzle, progress, &limits)?;
    let mut path = Path::new(State::new(puzzle, &start, &limits)?);
    let far_cell = path.find_next_digit()?;
    let narration = path.narrate();
    let board = &narration.state.board;
    let to_first_digit = narration.steps.into_iter().take_while_inclusive(|(_, step)| step.placements().is_empty());
    let (deductions, steps): (Vec<Deduction>, Vec<Step>) = to_first_digit.unzip();

    let proved = steps.iter().flat_map(Step::placements).last().map(|&(cell, _)| puzzle.geometry().index(cell));
    let answer = proved.or(far_cell).map(|cell| Candidate { cell, digit: solution.digits()[cell] });
    let levels = match answer {
        Some(answer) => levels(board, deductions.first(), &steps, answer, proved.is_some()),
        None => std::array::from_fn(|_| ("Nothing is left to fill in.".to_owned(), Vec::new())),
    };
    let placement = answer.map(|answer| (board.cell_name(answer.cell), answer.digit));
    let mut progress = start;
    match steps.first() {
        Some(step) => make(step, &mut progress),
        None => placement.into_iter().for_each(|(cell, digit)| progress.set_digit(cell, Some(digit))),
    }
    Ok(Hint { mistakes, progress, steps, placement, levels: levels.map(|(text, cells)| (Wording::new(text), cells)) })
}

/// Makes a step in a player's position. Only the cells that it strikes digits from get new marks.
fn make(step: &Step, position: &mut Position) {
    for same_cell in step.removals().chunk_by(|a, b| a.0 == b.0) {
        let (cell, lost) = (same_cell[0].0, same_cell.iter().map(|removal| removal.1).collect::<DigitSet>());
        position.set_marks(cell, step.before().marks(cell) - lost);
    }
    step.placements().iter().for_each(|&(cell, digit)| position.set_digit(cell, Some(digit)));
}

/// The text and the marked cells of each level. `first` is the deduction of the first of the `steps`.
fn levels(
    board: &PencilGrid,
    first: Option<&Deduction>,
    steps: &[Step],
    answer: Candidate,
    is_proved: bool,
) -> [(String, Vec<Cell>); 4] {
    let target = board.cell_name(answer.cell);
    let whole = match steps {
        _ if !is_proved => format!("{FAR}\nTaken from the solution, without proof: {}.", board.statement(answer)),
        [step] => step.text.template.clone(),
        _ => (1..).zip(steps).map(|(number, step)| format!("{number}. {}", step.text.template)).join("\n"),
    };
    let Some((first, step)) = first.zip(steps.first()) else {
        let guess = (format!("{FAR} Try each candidate of {target} in turn."), vec![target]);
        return [guess.clone(), guess.clone(), guess, (whole, vec![target])];
    };
    let distance = match steps.len() - 1 {
        _ if !is_proved => format!(" {FAR}"),
        0 => String::new(),
        1 => " One more step then leads to a digit.".to_owned(),
        more => format!(" {more} more steps then lead to a digit."),
    };
    let look = format!("Look at {}.{distance}", first.reason.area);
    let technique = format!("{look}\nTechnique: {}. {}", first.technique, first.technique.summary());
    let reasoning = short_of_answer(board, first, step, answer) + &distance;
    [
        (look, step.area().to_vec()),
        (technique, step.area().to_vec()),
        (reasoning, step.cells().to_vec()),
        (whole, vec![target]),
    ]
}

/// A step's text without the digits that it places, and without the `answer`, which a chain may pass through.
fn short_of_answer(board: &PencilGrid, deduction: &Deduction, step: &Step, answer: Candidate) -> String {
    let Deduction { technique, effect, reason, .. } = deduction;
    let is_unfit = |text: &str| is_long(text) || text.contains(&board.statement(answer));
    if step.placements().is_empty() && !is_unfit(&step.text.template) {
        return step.text.template.clone();
    }
    let result = match effect {
        Effect::Place(found) => format!("settles {}", board.cell_name(found.cell)),
        Effect::Remove(marks) => format!("narrows down {}", board.cell_list(marks.iter().map(|mark| mark.0))),
    };
    match reason.spoiler_free.as_ref().unwrap_or(&reason.text) {
        argument if is_unfit(argument) => format!("{} from {} {result}.", capitalized(technique), reason.area),
        argument => format!("{argument}, which {result}."),
    }
}
