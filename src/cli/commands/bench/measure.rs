//! Timing a strategy on a set of puzzles, after its answers have been checked.

use std::hint::black_box;
use std::time::{Duration, Instant};

use sumoku::{ClassicGrid, Goal, Limits, Puzzle, Solver, Status, Strategy};

/// The repeats are grouped into about this many samples.
const SAMPLES: u32 = 10;

pub(super) struct Bench {
    pub(super) goal: Goal,
    pub(super) limits: Limits,
    pub(super) time_for_set: Option<Duration>,
    pub(super) time_to_repeat: Duration,
}

/// How one strategy did on one set.
pub(super) struct Measurement {
    pub(super) strategy: Strategy,
    /// How many puzzles it finished in time.
    pub(super) solved: usize,
    /// The figures for those puzzles, if there are any and its answers are right.
    pub(super) timing: Option<Timing>,
    /// The position of a puzzle that it answers wrongly.
    pub(super) wrong: Option<usize>,
    pub(super) has_unsolvable: bool,
}

pub(super) struct Timing {
    /// The median of the samples, for one puzzle.
    pub(super) seconds: f64,
    /// The samples' standard deviation as a share of their mean, if there was time for several.
    pub(super) spread: Option<f64>,
    pub(super) guesses: f64,
}

impl Bench {
    /// Each solution is verified, and each verdict must be that of the strategies before.
    pub(super) fn compare(&self, puzzles: &[Puzzle], strategies: &[Strategy]) -> Vec<Measurement> {
        let mut verdicts = vec![None; puzzles.len()];
        strategies.iter().map(|&strategy| self.measure(puzzles, strategy, &mut verdicts)).collect()
    }

    fn measure(&self, puzzles: &[Puzzle], strategy: Strategy, verdicts: &mut [Option<Status>]) -> Measurement {
        let (mut solver, started) = (strategy.solver(), Instant::now());
        let limits = self.time_for_set.iter().fold(self.limits.clone(), |own, &time| own.with_deadline(started + time));
        let answers = solver.solve_batch(&Vec::from_iter(puzzles), self.goal, &limits);
        let first_pass = started.elapsed();
        let (mut solved, mut guesses, mut wrong) = (Vec::new(), 0, None);
        for (position, (puzzle, answer)) in puzzles.iter().zip(&answers).enumerate() {
            if answer.status != Status::Interrupted {
                let is_verified = answer.solution.as_ref().is_some_and(|solution| puzzle.verify(solution).is_ok());
                let is_agreed = answer.status == *verdicts[position].get_or_insert(answer.status);
                let is_right = is_agreed && (is_verified || answer.status == Status::NoSolution);
                wrong = wrong.or((!is_right).then_some(position));
                guesses += answer.guesses;
                solved.push(puzzle);
            }
        }
        let timing = (wrong.is_none() && !solved.is_empty()).then(|| {
            let first_pass = (solved.len() == puzzles.len()).then_some(first_pass);
            let (mut samples, count) = (self.samples(&solved, &mut *solver, first_pass), solved.len() as f64);
            samples.sort_by_key(|seconds| seconds.to_bits());
            Timing {
                seconds: samples[samples.len() / 2] / count,
                spread: spread(&samples),
                guesses: guesses as f64 / count,
            }
        });
        let has_unsolvable = answers.iter().any(|answer| answer.status == Status::NoSolution);
        Measurement { strategy, solved: solved.len(), timing, wrong, has_unsolvable }
    }

    /// Several measures of the seconds that the puzzles take. A pass that is long enough is the only one.
    fn samples(&self, puzzles: &[&Puzzle], solver: &mut dyn Solver, first_pass: Option<Duration>) -> Vec<f64> {
        let is_long = |seconds: f64| seconds > 2.0 * self.time_to_repeat.as_secs_f64();
        let mut samples = Vec::from_iter(first_pass.map(|time| time.as_secs_f64()).filter(|&seconds| is_long(seconds)));
        let classics: Option<Vec<ClassicGrid>> = puzzles.iter().map(|puzzle| puzzle.as_classic()).collect();
        let mut answers = Vec::new();
        // They are known to finish, and a timeout would cut a pass short and flatter it.
        let limits = Limits::default().with_threads(self.limits.threads().try_into().expect("there is a thread"));
        let mut pass = || match &classics {
            Some(grids) => {
                answers.clear();
                solver.solve_classic(grids, self.goal, &limits, black_box(&mut answers));
            }
            None => drop(black_box(solver.solve_batch(puzzles, self.goal, &limits))),
        };
        let started = Instant::now();
        while !samples.first().is_some_and(|&first| is_long(first))
            && (samples.len() < 2 || started.elapsed() < self.time_to_repeat)
        {
            let (sample_started, mut passes) = (Instant::now(), 0u64);
            while passes == 0 || sample_started.elapsed() < self.time_to_repeat / SAMPLES {
                pass();
                passes += 1;
            }
            samples.push(sample_started.elapsed().as_secs_f64() / passes as f64);
        }
        samples
    }
}

fn spread(samples: &[f64]) -> Option<f64> {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
    (samples.len() > 1).then(|| (squares / (count - 1.0)).sqrt() / mean)
}
