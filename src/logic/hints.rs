//! The next digit from a player's position, revealed a level at a time.

use std::fmt;

use itertools::Itertools;

use super::board::Board;
use super::deduction::{Candidate, Deduction, Effect};
use super::explanation::named;
use super::path::Path;
use super::words::{Wording, capitalized};
use super::{LogicError, Step, Technique, only_solution};
use crate::combinations::combinations;
use crate::digits::{Digit, DigitSet};
use crate::{Cage, Cell, Grid, Limits, Puzzle, Violation};

/// How much a hint gives away. Only the last level states the digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum HintLevel {
    /// Level 1: where to look.
    Where,
    /// Level 2: which technique to use.
    Technique,
    /// Level 3: the reasoning, short of its result.
    Reasoning,
    /// Level 4: the reasoning and the digit.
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

/// A digit of the player's that is not in the solution. It displays as a sentence that keeps the right digit secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    cell: Cell,
    digit: Digit,
    violation: Option<Violation>,
    /// Whether it breaks no rule but puts its cage's sum out of reach.
    spoils_cage: bool,
}

impl Mistake {
    /// Where the wrong digit is.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The wrong digit.
    pub fn digit(&self) -> Digit {
        self.digit
    }

    /// The rule that it breaks, if it breaks one yet.
    pub fn violation(&self) -> Option<&Violation> {
        self.violation.as_ref()
    }

    /// The sentence that it displays as, with the digits in another alphabet.
    pub fn text_with(&self, symbol: impl Fn(Digit) -> char) -> String {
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

/// A player's mistakes, and the way to one more digit once those are rubbed out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    mistakes: Vec<Mistake>,
    steps: Vec<Step>,
    technique: Option<Technique>,
    /// The text and the marked cells of each level.
    levels: [(Wording, Vec<Cell>); 4],
}

impl Hint {
    /// The player's wrong digits, in reading order.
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

    /// The technique of the hardest step; `None` if the puzzle is solved.
    pub fn technique(&self) -> Option<Technique> {
        self.technique
    }

    /// The cells to mark, in reading order.
    pub fn cells(&self, level: HintLevel) -> &[Cell] {
        &self.levels[level as usize].1
    }

    /// The removals that are needed, then the step that places a digit. None if the puzzle is solved.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The digit that the hint leads to; `None` if the puzzle is solved.
    pub fn placement(&self) -> Option<(Cell, Digit)> {
        self.steps.last()?.placements().first().copied()
    }
}

/// Finds the easiest way to one more digit of a puzzle that has one solution.
///
/// `progress` holds the player's digits, with or without the givens.
///
/// ```
/// use sumoku::logic::{HintLevel, hint};
/// use sumoku::{Cell, Geometry, Grid, Limits, Puzzle};
///
/// let givens = Grid::from_digits(vec![1, 2, 0, 0, 0, 0, 0, 0, 2]).unwrap();
/// let puzzle = Puzzle::new(Geometry::latin(3)?, givens, vec![])?;
/// let hint = hint(&puzzle, puzzle.givens(), &Limits::default())?;
/// assert_eq!(hint.text(HintLevel::Where), "Look at row 1.");
/// assert_eq!(hint.placement(), Some((Cell::new(0, 2), 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(puzzle: &Puzzle, progress: &Grid, limits: &Limits) -> Result<Hint, LogicError> {
    if progress.size() != puzzle.size() {
        return Err(LogicError::ProgressSize { found: progress.size(), wanted: puzzle.size() });
    }
    let limits = limits.started();
    let solution = only_solution(puzzle, &limits)?;
    let mut written = puzzle.givens().clone();
    progress.filled().for_each(|(cell, digit)| written.set(cell, Some(digit)));
    let mistakes = find_mistakes(puzzle, &written, &solution);
    mistakes.iter().for_each(|mistake| written.set(mistake.cell, puzzle.givens().get(mistake.cell)));

    let (board, watch) = (Board::new(puzzle, &written), limits.watch());
    let mut path = Path::new(puzzle, &written, &watch);
    path.find(1)?;
    let (path, steps): (Vec<Deduction>, Vec<Step>) = path.tell().into_iter().unzip();
    let key = key_step(&path);
    let levels = match path.last().zip(key) {
        Some((&Deduction { effect: Effect::Place(found), .. }, key)) => levels(&board, &path, &steps, key, found),
        _ => std::array::from_fn(|_| ("Nothing is left to fill in.".to_owned(), Vec::new())),
    };
    let levels = levels.map(|(text, cells)| (Wording::new(text), cells));
    Ok(Hint { mistakes, steps, technique: key.map(|key| key.technique), levels })
}

fn find_mistakes(puzzle: &Puzzle, written: &Grid, solution: &Grid) -> Vec<Mistake> {
    let violations = puzzle.violations(written);
    let involves = |violation: &Violation, cell: Cell| match violation {
        Violation::ChangedGiven { cell: changed, .. } => *changed == cell,
        Violation::RepeatInHouse { cells, .. } | Violation::RepeatInCage { cells, .. } => cells.contains(&cell),
        Violation::WrongSum { cage, .. } => puzzle.cage_of(cell) == Some(*cage),
        Violation::WrongSize { .. } | Violation::Blank { .. } => false,
    };
    let mistake = |(cell, digit)| {
        let violation = violations.iter().find(|violation| involves(violation, cell)).cloned();
        let cage = puzzle.cage_of(cell).map(|cage| &puzzle.cages()[cage]);
        let spoils_cage = violation.is_none() && cage.is_some_and(|cage| is_out_of_reach(cage, written));
        Mistake { cell, digit, violation, spoils_cage }
    };
    written.filled().filter(|&(cell, digit)| solution.get(cell) != Some(digit)).map(mistake).collect()
}

fn is_out_of_reach(cage: &Cage, written: &Grid) -> bool {
    let filled = cage.cells().iter().filter_map(|&cell| written.get(cell));
    let (blanks, used) = (cage.cells().len() - filled.clone().count(), filled.collect::<DigitSet>());
    let can_make = |rest| !combinations(DigitSet::all(written.size()) - used, blanks, rest).is_empty();
    cage.sum().is_some_and(|sum| !sum.checked_sub(used.sum()).is_some_and(can_make))
}

/// Of several steps, the hardest is the one that the player is likely to have missed.
fn key_step(path: &[Deduction]) -> Option<&Deduction> {
    path.iter().max_by_key(|step| (matches!(step.effect, Effect::Remove(_)), step.rating))
}

fn levels(
    board: &Board,
    path: &[Deduction],
    steps: &[Step],
    key: &Deduction,
    found: Candidate,
) -> [(String, Vec<Cell>); 4] {
    let target = board.cell_name(found.cell);
    let mut look = format!("Look at {}.", key.reason.area);
    if path.len() > 1 {
        look += &format!(" The next digit takes {} steps, and the key one is there.", path.len());
    }
    let others = path.iter().map(|step| step.technique).filter(|&other| other != key.technique).unique().join(", ");
    let mut technique = format!("{look}\nTechnique: {}. {}", key.technique, key.technique.summary());
    if !others.is_empty() {
        technique += &format!("\nAlso needed: {others}.");
    }
    let reasoning =
        path.iter().zip(steps).enumerate().map(|(number, (deduction, step))| {
            short_of_answer(board, deduction, step, found, number + 2 == path.len())
        });
    let reasoning = reasoning.collect_vec().join("\n");
    let area = named(board, &key.reason.area_cells);
    [
        (look, area.clone()),
        (technique, area),
        (reasoning, named(board, path.iter().flat_map(|step| &step.reason.cells))),
        (steps.iter().map(|step| &step.text.template).join("\n"), vec![target]),
    ]
}

/// A step's text without the `answer`, which the placement, the `is_decisive` step before it or a chain would state.
fn short_of_answer(board: &Board, deduction: &Deduction, step: &Step, answer: Candidate, is_decisive: bool) -> String {
    let Deduction { technique, effect, reason, .. } = deduction;
    let argument = reason.veiled.as_ref().unwrap_or(&reason.text);
    let Effect::Remove(marks) = effect else {
        return format!("{argument}, which settles {}.", board.cell_name(answer.cell));
    };
    let is_telling = |text: &str| text.contains(&board.statement(answer));
    if !is_decisive && !is_telling(&reason.text) {
        return step.text.template.clone();
    }
    let losers = board.cell_list(marks.iter().map(|mark| mark.0).unique());
    if is_telling(argument) {
        return format!("{}: start from {}, to narrow down {losers}.", capitalized(technique), reason.area);
    }
    format!("{argument}, which narrows down {losers}.")
}
