//! Timing a strategy on a set of puzzles, after its answers have been checked.

use std::hint::black_box;
use std::time::{Duration, Instant};

use sumoku::{Answer, ClassicGrid, Goal, Limits, Puzzle, Solver, Status, Strategy};

/// The repeats are grouped into about this many samples.
const SAMPLES: u32 = 10;
/// While batches are quicker than this they grow, so that a slow strategy is stopped early and a fast one runs freely.
const QUICK_BATCH: Duration = Duration::from_millis(20);

pub(super) struct Bench {
    pub(super) goal: Goal,
    pub(super) limits: Limits,
    pub(super) time_for_set: Option<Duration>,
    pub(super) time_to_repeat: Duration,
}

pub(super) struct Timing {
    /// The median of the samples, for one puzzle.
    pub(super) seconds: f64,
    /// The samples' standard deviation as a share of their mean, if there was time for several.
    pub(super) spread: Option<f64>,
    pub(super) guesses: f64,
    pub(super) has_unsolvable: bool,
}

/// Each holds the position of the puzzle at fault.
pub(super) enum Failure {
    TimedOut(usize),
    Wrong(usize),
}

pub(super) type Results = Vec<(Strategy, Result<Timing, Failure>)>;

impl Bench {
    /// Each solution is verified, and each verdict must be that of the strategies before.
    pub(super) fn compare(&self, puzzles: &[Puzzle], strategies: &[Strategy]) -> Results {
        let mut verdicts = Vec::new();
        strategies.iter().map(|&strategy| (strategy, self.measure(puzzles, strategy, &mut verdicts))).collect()
    }

    fn measure(&self, puzzles: &[Puzzle], strategy: Strategy, verdicts: &mut Vec<Status>) -> Result<Timing, Failure> {
        let mut solver = strategy.solver();
        let (answers, first_pass) = self.first_pass(puzzles, &mut *solver)?;
        if verdicts.is_empty() {
            verdicts.extend(answers.iter().map(|answer| answer.status));
        }
        let is_right = |position: usize| {
            let Answer { status, solution, .. } = &answers[position];
            let is_solved = solution.as_ref().is_some_and(|solution| puzzles[position].verify(solution).is_ok());
            *status == verdicts[position] && (is_solved || *status == Status::NoSolution)
        };
        if let Some(position) = (0..puzzles.len()).find(|&position| !is_right(position)) {
            return Err(Failure::Wrong(position));
        }
        let mut samples = self.samples(puzzles, &mut *solver, first_pass);
        samples.sort_by(f64::total_cmp);
        Ok(Timing {
            seconds: samples[samples.len() / 2] / puzzles.len() as f64,
            spread: spread(&samples),
            guesses: answers.iter().map(|answer| answer.guesses as f64).sum::<f64>() / puzzles.len() as f64,
            has_unsolvable: verdicts.contains(&Status::NoSolution),
        })
    }

    /// Solves every puzzle once, and gives up at the first that times out.
    fn first_pass(&self, puzzles: &[Puzzle], solver: &mut dyn Solver) -> Result<(Vec<Answer>, Duration), Failure> {
        let started = Instant::now();
        let limits =
            self.time_for_set.into_iter().fold(self.limits.clone(), |own, time| own.with_deadline(started + time));
        let (mut answers, mut batch_size) = (Vec::with_capacity(puzzles.len()), 1);
        while answers.len() < puzzles.len() {
            let (done, batch_started) = (answers.len(), Instant::now());
            let batch: Vec<&Puzzle> = puzzles[done..].iter().take(batch_size).collect();
            answers.extend(solver.solve_batch(&batch, self.goal, &limits));
            if let Some(late) = answers[done..].iter().position(|answer| answer.status == Status::Interrupted) {
                return Err(Failure::TimedOut(done + late));
            }
            batch_size = if batch_started.elapsed() < QUICK_BATCH { batch_size * 2 } else { batch_size.div_ceil(2) };
        }
        Ok((answers, started.elapsed()))
    }

    /// Several measures of the seconds that the whole set takes. A first pass that was long enough is the only one.
    fn samples(&self, puzzles: &[Puzzle], solver: &mut dyn Solver, first_pass: Duration) -> Vec<f64> {
        if first_pass > self.time_to_repeat.saturating_mul(2) {
            return vec![first_pass.as_secs_f64()];
        }
        let classics: Option<Vec<ClassicGrid>> = puzzles.iter().map(Puzzle::as_classic).collect();
        let (batch, mut answers) = (Vec::from_iter(puzzles), Vec::new());
        // They are known to finish, and a timeout would cut a pass short and flatter it.
        let limits = Limits::default().with_threads(self.limits.threads().try_into().expect("there is a thread"));
        let mut pass = || match &classics {
            Some(grids) => {
                answers.clear();
                solver.solve_classic(grids, self.goal, &limits, black_box(&mut answers));
            }
            None => drop(black_box(solver.solve_batch(&batch, self.goal, &limits))),
        };
        let (started, mut samples) = (Instant::now(), Vec::new());
        while samples.len() < 2 || started.elapsed() < self.time_to_repeat {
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
