//! One solution for each puzzle: the first that is found, or under `--seed` a random one.

use sumoku::generate::random_solution;
use sumoku::load::Loader;
use sumoku::report::SolveReport;
use sumoku::{Answer, ClassicGrid, Goal, Solver, Status, Strategy};

use super::stats::Stats;
use crate::cli::draw::Drawing;
use crate::cli::input::{Classics, Entry};
use crate::cli::pipeline::{BatchOutput, Job, Task};
use crate::cli::report::{Document, Problem, Record, Refusal, Report, Subject, Verdict};

pub(super) struct Solve<'a> {
    solver: Box<dyn Solver + Send>,
    /// Without them a classic puzzle may be slow, and those before it must not wait for it.
    has_lanes: bool,
    goal: Goal,
    stats: &'a Stats,
    answers: Vec<Answer<ClassicGrid>>,
}

impl<'a> Solve<'a> {
    pub(super) fn new(strategy: Strategy, goal: Goal, stats: &'a Stats) -> Self {
        Self { solver: strategy.solver(), has_lanes: strategy == Strategy::Auto, goal, stats, answers: Vec::new() }
    }
}

impl Task for Solve<'_> {
    type Report = Solution;

    fn answer(&mut self, job: &mut Job) -> Result<Solution, Refusal> {
        let answer = self.stats.time(|| self.solver.solve(job.puzzle(), self.goal, job.limits));
        self.stats.count(1, answer.guesses);
        Ok(Solution(answer))
    }

    fn fit_loader(&self, loader: Loader) -> Loader {
        loader.with_goal(self.goal)
    }

    fn answer_many(&mut self, entries: &[Entry], output: &BatchOutput) {
        if !self.has_lanes {
            return self.answer_each(entries, output);
        }
        let (answers, time) = output.solve(&mut *self.solver, entries, self.goal);
        self.stats.add_time(time);
        self.stats.count(answers.len(), answers.iter().map(|answer| answer.guesses).sum());
        entries.iter().zip(answers).for_each(|(entry, answer)| output.job(entry).finish(Ok(Solution(answer))));
    }

    fn answer_lines(&mut self, classics: &Classics, output: &BatchOutput) {
        if !self.has_lanes {
            return self.answer_each(&classics.entries(), output);
        }
        self.answers.clear();
        self.stats.time(|| self.solver.solve_classic(classics.grids(), self.goal, &output.limits, &mut self.answers));
        self.stats.count(self.answers.len(), self.answers.iter().map(|answer| answer.guesses).sum());
        output.lines(classics, &self.answers, |answer, results| {
            match &answer.solution {
                Some(solution) => results.rendered.line(solution.to_line()),
                None => results.rendered.line(Verdict::of(answer.status).word),
            }
            problem(answer)
        });
    }
}

pub(super) struct DrawAtRandom {
    pub(super) seed: u64,
    pub(super) goal: Goal,
}

impl Task for DrawAtRandom {
    type Report = Solution;

    fn answer(&mut self, job: &mut Job) -> Result<Solution, Refusal> {
        let (status, solution) = random_solution(job.puzzle(), self.seed, job.subject.entry.index, job.limits);
        let status = if self.goal == Goal::FirstSolution && solution.is_some() { Status::Solved } else { status };
        Ok(Solution(Answer::new(status, solution, 0)))
    }
}

pub(super) struct Solution(pub(super) Answer);

/// Any solution is the answer asked for, so several are no failure.
#[inline]
fn problem<G>(answer: &Answer<G>) -> Option<Problem> {
    Problem::of(answer.status, answer.solution.is_some()).map(Problem::allowing_several)
}

impl Report for Solution {
    fn line(&self, subject: &Subject) -> String {
        let Answer { status, solution, .. } = &self.0;
        solution.as_ref().map_or_else(|| Verdict::of(*status).word.to_owned(), |grid| subject.symbols.write(grid))
    }

    fn record(&self, subject: &Subject) -> Record {
        Record::of(&SolveReport::new(&self.0, subject.symbols))
    }

    fn document(&self, subject: &Subject, document: &mut dyn Document) {
        let (puzzle, Verdict { style, phrase, .. }) = (subject.puzzle(), Verdict::of(self.0.status));
        let is_proper = matches!(self.0.status, Status::Unique | Status::Solved);
        document.heading(subject, (!is_proper).then_some((style, phrase)));
        document.drawing(&Drawing::new(puzzle).digits(self.0.solution.as_ref().unwrap_or(puzzle.givens())));
    }

    fn problems(&self) -> Vec<Problem> {
        Vec::from_iter(problem(&self.0))
    }
}
