//! Hints, the check of a player's digits, and the steps of the whole explanation.

use itertools::Itertools;
use serde::Serialize;

use super::board::overlay;
use super::wire::{Fault, Progress, Result, indices, read_game};
use crate::format::Symbols;
use crate::game::{CheckResult, SOLVER_TIMEOUT, Solutions, StagedHint};
use crate::logic::{AFTER_MISTAKES, Explanation, Step, Walkthrough, explain};
use crate::render::{Highlight, Overlay, screen};
use crate::{Limits, Position, Puzzle};

#[derive(Serialize)]
pub struct HintView {
    levels: Vec<Level>,
    outcome: Progress,
}

#[derive(Serialize)]
struct Level {
    text: String,
    svg: String,
}

pub fn hint(save: &str) -> Result<HintView> {
    let game = read_game(save)?;
    let (puzzle, position) = (game.puzzle(), &game.position());
    let mut hint = StagedHint::new(puzzle, position, &Limits::default()).map_err(|reason| Fault(reason.to_owned()))?;
    let mut levels = Vec::new();
    for _ in 0..hint.levels() {
        levels
            .push(Level { text: hint.text().to_owned(), svg: screen::drawing(puzzle, &hint_overlay(&hint, position)) });
        hint.tell_more();
    }
    Ok(HintView { levels, outcome: Progress::of(puzzle, &hint.outcome) })
}

/// The last level shows its whole step. The earlier ones only point at cells, in the player's own position.
fn hint_overlay(hint: &StagedHint, position: &Position) -> Overlay {
    if let Some(step) = hint.step().filter(|_| !hint.has_more()) {
        return step_overlay(step);
    }
    let mut overlay = overlay(position);
    hint.cells().iter().for_each(|&cell| overlay.highlight(cell, Highlight::Focus));
    overlay
}

fn step_overlay(step: &Step) -> Overlay {
    let mut overlay = Overlay::of(step.before().digits());
    overlay.write_step(step);
    overlay
}

#[derive(Serialize)]
pub struct Mistakes {
    text: String,
    cells: Vec<usize>,
}

pub fn find_mistakes(save: &str) -> Result<Mistakes> {
    let (game, limits) = (read_game(save)?, &Limits::default());
    let puzzle = game.puzzle();
    let result = Solutions::of(puzzle, limits).map(|solutions| solutions.check(puzzle, game.digits(), limits));
    let (text, cells) = match result.unwrap_or(CheckResult::DeadEnd) {
        CheckResult::Right => ("So far, so good: no digit is wrong.".to_owned(), Vec::new()),
        CheckResult::Wrong(cells) => (format!("Wrong: {}.", cells.iter().join(", ")), cells),
        CheckResult::DeadEnd => ("No solution has all these digits.".to_owned(), Vec::new()),
        CheckResult::Unknown => ("The solver ran out of time before it could tell.".to_owned(), Vec::new()),
    };
    Ok(Mistakes { text, cells: indices(puzzle, &cells) })
}

#[derive(Serialize)]
pub struct StepView {
    count: usize,
    title: String,
    text: String,
    svg: String,
}

/// Keeps the latest explanation, so that going from step to step costs only a drawing.
#[derive(Debug, Default)]
pub struct Explainer {
    latest: Option<Explained>,
}

#[derive(Debug)]
struct Explained {
    save: String,
    puzzle: Puzzle,
    explanation: Explanation,
}

impl Explainer {
    /// The step with this number, from 0. Past the last step comes the end.
    pub fn step(&mut self, save: &str, number: usize) -> Result<StepView> {
        let explained = match self.latest.take() {
            Some(latest) if latest.save == save => latest,
            _ => Explained::new(save)?,
        };
        Ok(self.latest.insert(explained).view(number))
    }
}

impl Explained {
    /// It goes on from the player's position, or from the start once the game is won.
    fn new(save: &str) -> Result<Self> {
        let game = read_game(save)?;
        let position = (!game.is_won()).then(|| game.position());
        let limits = Limits::default().with_timeout(6 * SOLVER_TIMEOUT);
        let explanation = explain(game.puzzle(), position.as_ref(), &limits)?;
        Ok(Self { save: save.to_owned(), puzzle: game.puzzle().clone(), explanation })
    }

    fn view(&self, number: usize) -> StepView {
        let Self { puzzle, explanation, .. } = self;
        let symbols = Symbols::default();
        let walkthrough = Walkthrough::new(puzzle, explanation, &symbols);
        let (title, mut text, overlay) = match explanation.steps().get(number) {
            Some(step) => (step.technique().title(), walkthrough.text(step), step_overlay(step)),
            None => {
                let closing = walkthrough.closing().replace(':', ".");
                ("The end".to_owned(), closing, overlay(explanation.end()))
            }
        };
        if number == 0 {
            let mistakes = walkthrough.mistakes().into_iter().map(|mistake| mistake.text).collect_vec();
            let advice = (!mistakes.is_empty()).then(|| AFTER_MISTAKES.to_owned());
            text = mistakes.into_iter().chain(advice).chain(walkthrough.caution()).chain([text]).join("\n");
        }
        StepView { count: explanation.steps().len() + 1, title, text, svg: screen::drawing(puzzle, &overlay) }
    }
}
