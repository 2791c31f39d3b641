//! The next digit from a player's position, revealed a level at a time.

use itertools::Itertools;

use super::board::PencilGrid;
use super::deduction::Deduction;
use super::effect::{Candidate, Effect, by_digits, merged};
use super::mistakes::{Checked, Mistake};
use super::path::Path;
use super::solution::LogicError;
use super::step::{Step, hardest, is_long};
use super::technique::Technique;
use super::wording::{Wording, braced, capitalized, list};
use crate::model::CellIndex;
use crate::{Cell, Digit, DigitSet, Limits, Position, Puzzle};

const FAR: &str = "The next digit takes more reasoning than a hint can hold.";
const NO_DIGIT: &str = "The puzzle has several solutions, and logic gives no further digit.";
const NO_STEP: &str = "The puzzle has several solutions, and logic goes no further without assumptions.";

/// More places to pencil in are only counted.
const MOST_AREAS_NAMED: usize = 3;

/// How much a hint gives away. Levels 1 to 3 are about the [key step](Hint::key_step), and only the last states the digit.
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
    after_key_step: Position,
    key_text: Wording,
    placement: Option<(Cell, Digit)>,
    is_draft: bool,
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

    /// The hardest of the [steps](Self::steps), which is the idea that a stuck player lacks.
    pub fn key_step(&self) -> Option<&Step> {
        Some(&self.steps[hardest(&self.steps)?])
    }

    /// The technique of the key step.
    pub fn technique(&self) -> Option<Technique> {
        self.key_step().map(Step::technique)
    }

    /// The key step with its result, after a summary of the steps that lead up to it. It is empty if there is none.
    pub fn key_text_with(&self, symbol: impl Fn(Digit) -> char) -> String {
        self.key_text.with(symbol)
    }

    /// As [`progress`](Self::progress), with every step made up to the key step, and that too.
    pub fn after_key_step(&self) -> &Position {
        &self.after_key_step
    }

    /// Whether the puzzle has several solutions.
    pub fn is_draft(&self) -> bool {
        self.is_draft
    }

    /// The cells to mark, in reading order.
    pub fn cells(&self, level: HintLevel) -> &[Cell] {
        &self.levels[level as usize].1
    }

    /// The removals that are needed, then the step that places a digit. None if the puzzle is solved.
    ///
    /// Where no digit is within a hint's reach, they go only as far as the key step, and place nothing.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The player's position once the mistakes are rubbed out and the first step is made. Where no step was found,
    /// it has the [digit](Self::placement) instead.
    pub fn progress(&self) -> &Position {
        &self.progress
    }

    /// The digit that the hint leads to; `None` if the puzzle is solved, or is a draft in which logic gives no more.
    pub fn placement(&self) -> Option<(Cell, Digit)> {
        self.placement
    }
}

/// Finds the easiest way to one more digit.
///
/// `progress` holds the player's digits and pencil marks, with or without the givens, and no step repeats what it already
/// shows. Where the next digit takes dozens of chains or assumptions, the hint says so and gives the first of them,
/// and its last level takes a digit from the solution. A puzzle with several solutions gets only what logic gives.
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
    let checked = Checked::new(puzzle, progress, &limits)?;
    let mut path = Path::new(checked.state(puzzle, &limits)?);
    let Checked { solution, is_draft, mistakes, start } = checked;
    let far_cell = path.find_next_digit()?;
    let narration = path.narrate();
    let board = &narration.state.board;
    let to_first_digit = narration.steps.into_iter().take_while_inclusive(|(_, step)| step.placements().is_empty());
    let (deductions, steps): (Vec<Deduction>, Vec<Step>) = to_first_digit.unzip();

    let proved = steps.iter().flat_map(Step::placements).last().map(|&(cell, _)| puzzle.geometry().index(cell));
    let from_solution = |cell| Candidate { cell, digit: solution.digits()[cell] };
    let answer = match (proved, far_cell) {
        (Some(cell), _) => Answer::Proved(from_solution(cell)),
        (None, Some(_)) if is_draft => Answer::Open,
        (None, Some(cell)) => Answer::Far(from_solution(cell)),
        (None, None) => Answer::Solved,
    };
    let placement = answer.digit().map(|found| (board.cell_name(found.cell), found.digit));
    let after = |count: usize| {
        let mut position = start.clone();
        steps.iter().take(count).for_each(|step| make(step, &mut position));
        if let Some((cell, digit)) = placement.filter(|_| steps.is_empty()) {
            position.set_digit(cell, Some(digit));
        }
        position
    };
    let key = hardest(&steps);
    let way = key.map(|key| Way { board, deductions: &deductions, steps: &steps, key, answer });
    let levels = way.as_ref().map_or_else(|| levels_without_steps(board, answer), Way::levels);
    Ok(Hint {
        progress: after(1),
        after_key_step: after(key.map_or(0, |key| key + 1)),
        key_text: Wording::new(way.as_ref().map(Way::key_text).unwrap_or_default()),
        levels: levels.map(|(text, cells)| (Wording::new(text), cells)),
        mistakes,
        steps,
        placement,
        is_draft,
    })
}

/// Makes a step in a player's position. Only the cells that it strikes digits from get new marks.
fn make(step: &Step, position: &mut Position) {
    for same_cell in step.removals().chunk_by(|a, b| a.0 == b.0) {
        let (cell, lost) = (same_cell[0].0, same_cell.iter().map(|removal| removal.1).collect::<DigitSet>());
        position.set_marks(cell, step.before().marks(cell) - lost);
    }
    step.placements().iter().for_each(|&(cell, digit)| position.set_digit(cell, Some(digit)));
}

/// What a hint ends in.
#[derive(Clone, Copy)]
enum Answer {
    Proved(Candidate),
    /// It is too far off, and is taken from the solution.
    Far(Candidate),
    /// Logic gives a draft no more digits.
    Open,
    Solved,
}

impl Answer {
    fn digit(self) -> Option<Candidate> {
        match self {
            Self::Proved(found) | Self::Far(found) => Some(found),
            Self::Open | Self::Solved => None,
        }
    }
}

/// The text and the marked cells of each level.
type Levels = [(String, Vec<Cell>); 4];

fn unproved(board: &PencilGrid, found: Candidate) -> (String, Vec<Cell>) {
    let text = format!("{FAR}\nTaken from the solution, without proof: {}.", board.statement(found));
    (text, vec![board.cell_name(found.cell)])
}

fn levels_without_steps(board: &PencilGrid, answer: Answer) -> Levels {
    let Some(found) = answer.digit() else {
        let blanks = board.cells().filter(|&cell| board.digit(cell).is_none()).map(|cell| board.cell_name(cell));
        let blanks = blanks.collect_vec();
        let text = if blanks.is_empty() { "Nothing is left to fill in." } else { NO_STEP };
        return std::array::from_fn(|_| (text.to_owned(), blanks.clone()));
    };
    let target = board.cell_name(found.cell);
    let guess = (format!("{FAR} Try each candidate of {target} in turn."), vec![target]);
    [guess.clone(), guess.clone(), guess, unproved(board, found)]
}

/// The steps of a hint, each with its deduction, and the index of the key step.
struct Way<'a> {
    board: &'a PencilGrid<'a>,
    deductions: &'a [Deduction],
    steps: &'a [Step],
    key: usize,
    answer: Answer,
}

impl Way<'_> {
    fn levels(&self) -> Levels {
        let (deduction, step) = (&self.deductions[self.key], &self.steps[self.key]);
        let distance = match (self.answer, self.steps.len() - self.key - 1) {
            (Answer::Far(_), _) => format!(" {FAR}"),
            (Answer::Open, _) => format!(" {NO_DIGIT}"),
            (_, 0) => String::new(),
            (_, 1) => " One more step then leads to a digit.".to_owned(),
            (_, more) => format!(" {more} more steps then lead to a digit."),
        };
        let look = format!("Look at {}.{}{distance}", deduction.reason.area, self.groundwork());
        let technique = format!("{look}\nTechnique: {}. {}", deduction.technique, deduction.technique.summary());
        let reasoning = format!("{}{}{distance}", self.lead_in(), self.short_of_answer());
        [
            (look, step.area().to_vec()),
            (technique, step.area().to_vec()),
            (reasoning, step.cells().to_vec()),
            self.whole(),
        ]
    }

    fn whole(&self) -> (String, Vec<Cell>) {
        let steps = match self.steps {
            [step] => step.text.template.clone(),
            steps => (0..steps.len()).map(|index| self.numbered(index)).join("\n"),
        };
        match self.answer {
            Answer::Proved(found) => (steps, vec![self.board.cell_name(found.cell)]),
            Answer::Far(found) => unproved(self.board, found),
            Answer::Open | Answer::Solved => (format!("{steps}\n{NO_DIGIT}"), self.steps[self.key].cells().to_vec()),
        }
    }

    fn numbered(&self, index: usize) -> String {
        format!("{}. {}", index + 1, self.steps[index].text.template)
    }

    fn key_text(&self) -> String {
        let step = &self.steps[self.key];
        self.lead_in() + &step.summary.as_ref().unwrap_or(&step.text).template
    }

    /// A sentence on where the steps before the key step are, if there are any.
    fn groundwork(&self) -> String {
        let earlier = &self.deductions[..self.key];
        let areas = earlier.iter().map(|deduction| &deduction.reason.area).unique().collect_vec();
        let is_routine = earlier.iter().all(|deduction| deduction.technique.is_routine());
        let what = match earlier.len() {
            0 => return String::new(),
            _ if is_routine => "routine pencilling".to_owned(),
            1 => "another step".to_owned(),
            count => format!("{count} other steps"),
        };
        match areas.len() {
            ..=MOST_AREAS_NAMED => format!(" The way there takes {what} in {}.", areas.iter().join(" and in ")),
            _ => format!(" The way there takes {what}."),
        }
    }

    /// The lines that the key step's text needs before it: the steps that it names, and the candidates that the
    /// others leave in the cells that it relies on.
    fn lead_in(&self) -> String {
        let mut cited = self.deductions[self.key].reason.cited.clone();
        for index in (0..self.key).rev() {
            if cited.contains(&index) {
                cited.extend(&self.deductions[index].reason.cited);
            }
        }
        let mut lines = cited.iter().sorted().dedup().map(|&index| self.numbered(index)).collect_vec();

        let (premises, geometry) = (&self.deductions[self.key].reason.premises, self.board.puzzle.geometry());
        let is_premise = |&&(cell, digit): &&(Cell, Digit)| {
            premises.iter().any(|&(own, digits)| own == geometry.index(cell) && digits.contains(digit))
        };
        let others = (0..self.key).filter(|index| !cited.contains(index)).map(|index| &self.steps[index]).collect_vec();
        let narrowed = others.iter().flat_map(|step| step.removals()).filter(is_premise).map(|&(cell, _)| cell);
        let marks = narrowed.map(|cell| (geometry.index(cell), self.steps[self.key].before().marks(cell)));
        let quote = |(cells, digits): (Vec<CellIndex>, DigitSet)| {
            format!("{} {}", cells.iter().map(|&cell| self.board.cell_name(cell)).join("/"), braced(digits))
        };
        let quoted = list(by_digits(&merged(marks)).into_iter().map(quote), "and");
        if !quoted.is_empty() {
            let techniques = list(others.iter().map(|step| step.technique()).unique(), "and");
            lines.push(format!("The steps before it ({techniques}) leave {quoted}."));
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }

    /// The key step's text without the digits that it places, and without the answer, which a chain may pass through.
    fn short_of_answer(&self) -> String {
        let (board, step) = (self.board, &self.steps[self.key]);
        let Deduction { technique, effect, reason, .. } = &self.deductions[self.key];
        let has_answer = |text: &str| self.answer.digit().is_some_and(|found| text.contains(&board.statement(found)));
        let is_unfit = |text: &str| is_long(text) || has_answer(text);
        if step.placements().is_empty() && !is_unfit(&step.text.template) {
            return step.text.template.clone();
        }
        let result = match effect {
            Effect::Place(found) => format!("decides {}", board.cell_name(found.cell)),
            Effect::Remove(marks) => format!("narrows down {}", board.cell_list(marks.iter().map(|mark| mark.0))),
        };
        let mut arguments = [reason.spoiler_free.as_ref().unwrap_or(&reason.text)].into_iter().chain(&reason.outline);
        match arguments.find(|argument| !is_unfit(argument)) {
            Some(argument) => format!("{argument}, which {result}."),
            None => format!("{} from {} {result}.", capitalized(technique), reason.area),
        }
    }
}
