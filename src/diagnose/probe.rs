//! The many small searches of one diagnosis, which share its solver and its time.

use std::time::Duration;

use crate::model::{Constraint, Grid, Puzzle};
use crate::solver::{Answer, Count, End, Goal, Limits, Solver, Status, Strategy};

/// The guesses that all the optional searches may take together, times the fourth power of the size.
const ALLOWANCE: u64 = 40_000_000_000;

/// One optional search may take this fraction of the allowance.
const SHARES: u64 = 100;

/// `Auto` turns to clause learning only after more guesses than an optional search has. So this many of those that run out
/// get a trial of it, with this many guesses each. It seldom helps above 9x9.
const SAT_TRIALS: u32 = 16;
const SAT_GUESSES: u64 = 40_000;
const LARGEST_SAT_SIZE: usize = 9;

/// A search that takes this long has stalled. Guesses would not tell, since those of clause learning cost far more.
const STALL: Duration = Duration::from_millis(100);
const MANY_STALLS: u32 = 12;

const NOT_COUNTED: Count = Count { solutions: 0, end: End::Interrupted, guesses: 0 };

/// It starts no search once the time is up. A loop that builds a puzzle for each search must still ask
/// [`is_over`](Self::is_over), since building hundreds of large puzzles takes seconds.
pub(super) struct Probe<'a> {
    solver: &'a mut dyn Solver,
    limits: Limits,
    guesses_left: u64,
    guesses_for_each: u64,
    sat_trials_left: u32,
    stalls: u32,
    is_complete: bool,
}

impl<'a> Probe<'a> {
    pub(super) fn new(solver: &'a mut dyn Solver, limits: Limits, size: usize) -> Self {
        let guesses_left = ALLOWANCE / (size as u64).pow(4);
        let sat_trials_left = if size <= LARGEST_SAT_SIZE { SAT_TRIALS } else { 0 };
        let guesses_for_each = guesses_left / SHARES;
        Self { solver, limits, guesses_left, guesses_for_each, sat_trials_left, stalls: 0, is_complete: true }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Records that something is left out of the diagnosis.
    pub(super) fn give_up(&mut self) {
        self.is_complete = false;
    }

    /// A search that goes on for as long as the caller's limits let it.
    pub(super) fn status(&mut self, puzzle: &Puzzle, goal: Goal) -> Status {
        if self.is_over() {
            return Status::Interrupted;
        }
        let patience = Limits::default().with_timeout(STALL).started();
        let status = self.solver.solve(puzzle, goal, &self.limits).status;
        self.is_complete &= status != Status::Interrupted;
        self.stalls += u32::from(patience.watch().is_over());
        status
    }

    /// Whether many calls of [`status`](Self::status) have been slow.
    pub(super) fn has_stalled_often(&self) -> bool {
        self.stalls >= MANY_STALLS
    }

    /// The uniqueness of each of many puzzles, unless the time runs out.
    pub(super) fn statuses(&mut self, puzzles: &[Puzzle]) -> Option<Vec<Status>> {
        // A batch sets up every search even when the time is up, which only for classics costs next to nothing.
        let are_classic = puzzles.first().is_some_and(|puzzle| puzzle.as_classic().is_some());
        let mut statuses = Vec::new();
        for batch in puzzles.chunks(if are_classic { puzzles.len() } else { 1 }) {
            if self.is_over() {
                return None;
            }
            let answers = self.solver.solve_batch(&Vec::from_iter(batch), Goal::Uniqueness, &self.limits);
            statuses.extend(answers.iter().map(|answer| answer.status));
        }
        self.is_complete &= !statuses.contains(&Status::Interrupted);
        self.is_complete.then_some(statuses)
    }

    /// An optional search, which gives up early: with clues taken away, a puzzle can be far harder than it was.
    pub(super) fn attempt(&mut self, puzzle: &Puzzle, goal: Goal) -> Answer {
        let Some(limits) = self.next_share() else { return Answer::new(Status::Interrupted, None, 0) };
        let answer = self.solver.solve(puzzle, goal, &limits);
        self.guesses_left = self.guesses_left.saturating_sub(answer.guesses);
        if answer.status != Status::Interrupted || self.is_over() || self.sat_trials_left == 0 {
            return answer;
        }
        self.sat_trials_left -= 1;
        let learnt = Strategy::Sat.solver().solve(puzzle, goal, &limits.with_guess_budget(SAT_GUESSES));
        if learnt.status == Status::Interrupted { answer } else { learnt }
    }

    /// An optional search for the first solutions, up to `most`.
    pub(super) fn attempt_list(&mut self, puzzle: &Puzzle, most: usize) -> (Vec<Grid>, End) {
        let Some(limits) = self.next_share() else { return (Vec::new(), End::Interrupted) };
        let (solutions, outcome) = self.solver.first_solutions(puzzle, most, &limits);
        self.guesses_left = self.guesses_left.saturating_sub(outcome.guesses);
        (solutions, outcome.end)
    }

    /// The limits for an optional search, unless all the time or the allowance is spent.
    fn next_share(&mut self) -> Option<Limits> {
        (!self.is_over() && self.guesses_left > 0).then(|| self.limits.clone().with_guess_budget(self.guesses_for_each))
    }

    /// Whether a puzzle is quickly shown to have no solution.
    pub(super) fn is_refuted(&mut self, puzzle: &Puzzle) -> bool {
        self.attempt(puzzle, Goal::FirstSolution).status == Status::NoSolution
    }

    /// Whether a puzzle is quickly shown to have exactly one solution.
    pub(super) fn is_proper(&mut self, puzzle: &Puzzle) -> bool {
        self.attempt(puzzle, Goal::Uniqueness).status == Status::Unique
    }

    /// The first solutions, up to `most`.
    pub(super) fn sample(&mut self, puzzle: &Puzzle, most: usize) -> (Count, Vec<Grid>) {
        if self.is_over() {
            return (NOT_COUNTED, Vec::new());
        }
        let (sample, outcome) = self.solver.first_solutions(puzzle, most, &self.limits);
        self.is_complete &= outcome.end != End::Interrupted;
        (Count { solutions: sample.len() as u64, end: outcome.end, guesses: outcome.guesses }, sample)
    }

    /// The number of solutions, up to `most`.
    pub(super) fn count(&mut self, puzzle: &Puzzle, most: u64) -> Count {
        if self.is_over() {
            return NOT_COUNTED;
        }
        let count = self.solver.count(puzzle, Some(most), &self.limits);
        self.is_complete &= count.end != End::Interrupted;
        count
    }

    /// Whether the time is up. A caller that asks is about to skip work if it is.
    pub(super) fn is_over(&mut self) -> bool {
        let is_over = self.limits.watch().is_over();
        self.is_complete &= !is_over;
        is_over
    }
}

/// The puzzle with other sums, or none, for some cages.
pub(super) fn with_sums(puzzle: &Puzzle, sums: &[(usize, Option<u32>)]) -> Puzzle {
    let mut cages = puzzle.cages().to_vec();
    for &(cage, sum) in sums {
        cages[cage].set_sum(sum);
    }
    puzzle.with_cages(cages)
}

/// The puzzle with one constraint replaced, if it is then well formed.
pub(super) fn with_constraint(puzzle: &Puzzle, number: usize, constraint: Constraint) -> Option<Puzzle> {
    let mut constraints = puzzle.constraints().to_vec();
    constraints[number] = constraint;
    puzzle.clone().with_constraints(constraints).ok()
}

/// A puzzle that has every solution of this one, whatever the constraint says.
pub(super) fn without_constraint(puzzle: &Puzzle, number: usize) -> Puzzle {
    let mut constraints = puzzle.constraints().to_vec();
    let removed = constraints.remove(number);
    constraints.retain(|constraint| !removed.exempts_from(constraint));
    puzzle.clone().with_constraints(constraints).expect("they were well formed")
}
