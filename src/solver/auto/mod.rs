//! Picks the fastest engine for each puzzle.

mod fallback;
mod sat_turns;
#[cfg(test)]
mod tests;

use self::fallback::Fallback;
use super::interface::Solver;
use super::lanes::{Engines, Findings, InstructionSet, Query, Resumable, Start};
use super::limits::Limits;
use super::outcome::{Answer, Count, End, Goal, OnSolution, Outcome, Status};
use super::propagate::Propagate;
use crate::model::{ClassicGrid, Grid, Puzzle};

/// Fewer classic puzzles than this are solved sooner one at a time, each in all lanes.
const SMALLEST_BATCH: usize = 4;

/// Gives puzzles to the lane engines, and to other solvers where those stall or the grid is too large.
pub(super) struct Auto {
    engines: Engines,
    propagate: Propagate,
    /// From the latest search.
    effort: Vec<u64>,
}

impl Auto {
    pub(super) fn new(instruction_set: InstructionSet) -> Self {
        Self { engines: Engines::new(instruction_set), propagate: Propagate::default(), effort: Vec::new() }
    }

    /// Runs a lane engine, through `drive` unless the puzzle is answered at once.
    fn in_lanes(
        &mut self,
        puzzle: &Puzzle,
        query: Option<Query>,
        limits: &Limits,
        drive: &mut dyn FnMut(Fallback, &mut dyn Resumable) -> Findings,
    ) -> Findings {
        // The time runs during the set-up too.
        let watch = limits.watch();
        let (findings, effort) = match self.engines.start(puzzle, query) {
            Start::Finished(findings, effort) => (findings, effort),
            Start::Search(search) => {
                let fallback = Fallback::new(&mut self.propagate, puzzle, watch.remaining());
                (drive(fallback, search), &*search.effort())
            }
        };
        effort.clone_into(&mut self.effort);
        self.effort.resize(puzzle.geometry().cell_count(), 0);
        findings
    }

    fn answer(&mut self, puzzle: &Puzzle, query: Query, limits: &Limits) -> Findings {
        if !Engines::can_hold(puzzle) {
            self.effort.clear();
            return fallback::ask(&mut self.propagate, puzzle, query, limits);
        }
        self.in_lanes(puzzle, Some(query), limits, &mut |fallback, search| fallback.answer(search, query))
    }
}

impl Solver for Auto {
    fn search(&mut self, puzzle: &Puzzle, limits: &Limits, on_solution: &mut OnSolution) -> Outcome {
        if !Engines::can_hold(puzzle) {
            self.effort.clear();
            return self.propagate.search(puzzle, limits, on_solution);
        }
        let Findings { end, guesses, .. } = self.in_lanes(puzzle, None, limits, &mut |fallback, search| {
            let Outcome { end, guesses } = fallback.list(search, on_solution);
            Findings { end, guesses, ..Findings::NONE }
        });
        Outcome::new(end, guesses)
    }

    fn solve(&mut self, puzzle: &Puzzle, goal: Goal, limits: &Limits) -> Answer {
        let query = Query { solutions: goal.solutions_wanted(), example: true };
        let Findings { end, solutions, example, guesses } = self.answer(puzzle, query, limits);
        Answer { status: Status::new(goal, solutions, end), solution: example, guesses }
    }

    fn count(&mut self, puzzle: &Puzzle, most: Option<u64>, limits: &Limits) -> Count {
        if most == Some(0) {
            return Count::new(0, End::Stopped, 0);
        }
        let query = Query { solutions: most.unwrap_or(u64::MAX), example: false };
        let Findings { end, solutions, guesses, .. } = self.answer(puzzle, query, limits);
        Count { solutions, end, guesses }
    }

    fn solve_batch(&mut self, puzzles: &[&Puzzle], goal: Goal, limits: &Limits) -> Vec<Answer> {
        let classics: Vec<ClassicGrid> = puzzles.iter().filter_map(|puzzle| puzzle.as_classic()).collect();
        let mut classic_answers = Vec::new();
        self.solve_classic(&classics, goal, limits, &mut classic_answers);
        let mut classic_answers = classic_answers.into_iter();
        let answer = |puzzle: &&Puzzle| match puzzle.as_classic().and_then(|_| classic_answers.next()) {
            Some(Answer { status, solution, guesses }) => {
                Answer { status, solution: solution.map(Grid::from), guesses }
            }
            None => self.solve(puzzle, goal, limits),
        };
        puzzles.iter().map(answer).collect()
    }

    fn solve_classic(
        &mut self,
        puzzles: &[ClassicGrid],
        goal: Goal,
        limits: &Limits,
        answers: &mut Vec<Answer<ClassicGrid>>,
    ) {
        let first = answers.len();
        answers.resize(first + puzzles.len(), Answer { status: Status::Interrupted, solution: None, guesses: 0 });
        let answers = &mut answers[first..];
        if puzzles.len() >= SMALLEST_BATCH {
            self.engines.solve_batch(puzzles, goal, limits, answers);
        }
        for (&givens, answer) in puzzles.iter().zip(answers).filter(|(_, answer)| answer.status == Status::Interrupted)
        {
            *answer = self.solve(&givens.into(), goal, limits).into_classic();
        }
    }

    fn effort(&self) -> Option<Vec<u64>> {
        if self.effort.is_empty() { self.propagate.effort() } else { Some(self.effort.clone()) }
    }
}
