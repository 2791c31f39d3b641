//! The searches that make up a diagnosis, and what they found.

use super::candidates::{CandidateCount, candidate_counts};
use super::conflict::{self, Clue};
use super::contradiction::{Contradiction, contradictions};
use super::houses::{self, OtherRules};
use super::names::Names;
use super::probe::Probe;
use super::repair::{self, Change, Repair};
use super::splits::{self, Split};
use super::{ambiguity, pairs, redundancy};
use crate::model::{Cell, Digit, Grid, Puzzle, symbol};
use crate::solver::{Answer, Count, End, Goal, Limits, Solver, Status};

/// What [`diagnose_with`] should know of a puzzle and its owner.
#[derive(Clone, Copy, Debug)]
pub struct DiagnoseOptions {
    pub(super) is_for_setter: bool,
    pub(super) has_prose_rules: bool,
    pub(super) count_limit: usize,
}

impl Default for DiagnoseOptions {
    fn default() -> Self {
        Self { is_for_setter: false, has_prose_rules: false, count_limit: Self::USUAL_COUNT_LIMIT }
    }
}

impl DiagnoseOptions {
    /// How far the solutions of each candidate are counted by default.
    pub const USUAL_COUNT_LIMIT: usize = 10;
    /// How far they can be.
    pub const HIGHEST_COUNT_LIMIT: usize = ambiguity::MOST_COUNTED;

    /// Also finds the forced digits, which spoil a puzzle, the redundant clues, cages to split, and how many
    /// solutions each candidate leaves.
    pub fn with_setter(self, is_for_setter: bool) -> Self {
        Self { is_for_setter, ..self }
    }

    /// For a setter, counts this many solutions for each candidate, from 1 to [`HIGHEST_COUNT_LIMIT`](Self::HIGHEST_COUNT_LIMIT).
    pub fn with_count_limit(self, solutions: usize) -> Self {
        Self { count_limit: solutions.clamp(1, Self::HIGHEST_COUNT_LIMIT), ..self }
    }

    /// The puzzle has further rules that are not applied, so no clue is suggested to make it unique.
    pub fn with_prose_rules(self, has_prose_rules: bool) -> Self {
        Self { has_prose_rules, ..self }
    }
}

/// What [`diagnose_with`] found out. It displays as plain text for the puzzle's owner, with the verdict on the first line.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub(super) puzzle: Puzzle,
    pub(super) options: DiagnoseOptions,
    pub(super) status: Status,
    pub(super) solution: Option<Grid>,
    guesses: u64,
    pub(super) is_complete: bool,
    pub(super) contradictions: Vec<Contradiction>,
    pub(super) repairs: Vec<Repair>,
    pub(super) conflicts: Vec<Vec<Clue>>,
    pub(super) double_repairs: Vec<[Change; 2]>,
    pub(super) count: Option<Count>,
    pub(super) open_cells: Vec<(Cell, Vec<Digit>)>,
    pub(super) suggested_givens: Vec<(Cell, Digit)>,
    pub(super) redundant_givens: Option<Vec<Cell>>,
    pub(super) forced_cells: Vec<(Cell, Digit)>,
    pub(super) redundant_cages: Vec<usize>,
    pub(super) redundant_constraints: Vec<usize>,
    pub(super) suggested_splits: Vec<Split>,
    pub(super) combined_splits: Vec<Split>,
    pub(super) candidate_counts: Vec<CandidateCount>,
    pub(super) other_rules: Option<OtherRules>,
}

/// Solves a puzzle and explains the result. The time in `limits` is for the whole diagnosis.
pub fn diagnose_with(puzzle: &Puzzle, options: DiagnoseOptions, solver: &mut dyn Solver, limits: &Limits) -> Diagnosis {
    let limits = limits.started();
    let answer = solver.solve(puzzle, Goal::Uniqueness, &limits);
    let mut diagnosis = Diagnosis::new(puzzle, options, answer);
    let mut probe = Probe::new(solver, limits, puzzle.size());
    match diagnosis.status {
        Status::NoSolution => diagnosis.find_mistakes(&mut probe),
        Status::Multiple => diagnosis.find_gaps(&mut probe),
        Status::Unique => diagnosis.find_spare_clues(&mut probe),
        _ => {}
    }
    diagnosis.is_complete = diagnosis.status != Status::Interrupted && probe.is_complete();
    diagnosis
}

/// Whether a puzzle with no solution is one slip away from having one.
pub(crate) enum Mending {
    /// The likeliest change that gives a solution, in words.
    By(String),
    Impossible,
    /// A limit was reached first.
    Unknown,
}

/// The part of a diagnosis that looks for single changes, without the slower rest.
pub(crate) fn mending(puzzle: &Puzzle, solver: &mut dyn Solver, limits: &Limits) -> Mending {
    let mut probe = Probe::new(solver, limits.started(), puzzle.size());
    match repair::repairs(puzzle, &mut probe).first() {
        Some(repair) => Mending::By(Names { puzzle, symbol: &symbol }.change(repair.change, false)),
        None if probe.is_complete() => Mending::Impossible,
        None => Mending::Unknown,
    }
}

impl Diagnosis {
    fn new(puzzle: &Puzzle, options: DiagnoseOptions, Answer { status, solution, guesses }: Answer) -> Self {
        Self {
            puzzle: puzzle.clone(),
            options,
            status,
            solution,
            guesses,
            is_complete: false,
            contradictions: Vec::new(),
            repairs: Vec::new(),
            conflicts: Vec::new(),
            double_repairs: Vec::new(),
            count: None,
            open_cells: Vec::new(),
            suggested_givens: Vec::new(),
            redundant_givens: None,
            forced_cells: Vec::new(),
            redundant_cages: Vec::new(),
            redundant_constraints: Vec::new(),
            suggested_splits: Vec::new(),
            combined_splits: Vec::new(),
            candidate_counts: Vec::new(),
            other_rules: None,
        }
    }

    fn find_mistakes(&mut self, probe: &mut Probe) {
        self.contradictions = contradictions(&self.puzzle);
        self.repairs = repair::repairs(&self.puzzle, probe);
        if self.repairs.is_empty() {
            self.conflicts = conflict::conflicts(&self.puzzle, probe);
        }
        let is_mended = self.repairs.iter().any(|repair| repair.is_unique);
        if !is_mended {
            self.double_repairs = pairs::double_repairs(&self.puzzle, &self.conflicts, probe);
        }
        let other_houses = (!is_mended).then(|| houses::other_blocks(&self.puzzle, probe)).flatten();
        self.other_rules = other_houses.or_else(|| houses::with_repeats_in_cages(&self.puzzle, is_mended, probe));
    }

    fn find_gaps(&mut self, probe: &mut Probe) {
        let (count, sample) = probe.sample(&self.puzzle, ambiguity::MOST_COUNTED);
        self.count = Some(count).filter(|count| count.solutions > 1);
        for (cell, digits) in ambiguity::possible_digits(&self.puzzle, &sample, count.end, probe) {
            match digits.single() {
                Some(digit) => self.forced_cells.extend(self.options.is_for_setter.then_some((cell, digit))),
                None => self.open_cells.push((cell, digits.iter().collect())),
            }
        }
        self.other_rules = houses::with_diagonals(&self.puzzle, probe);
        if self.options.is_for_setter {
            self.find_implied_clues((count.end == End::Exhausted).then_some(count.solutions), probe);
        }
        if !self.options.has_prose_rules {
            self.find_cures(&sample, count.end, probe);
        }
    }

    fn find_cures(&mut self, sample: &[Grid], end: End, probe: &mut Probe) {
        if self.options.is_for_setter {
            self.suggested_splits = splits::single_splits(&self.puzzle, sample, probe);
            if self.suggested_splits.is_empty() {
                self.combined_splits = splits::combined_splits(&self.puzzle, sample, probe).unwrap_or_default();
            }
        }
        self.suggested_givens = ambiguity::givens_for_uniqueness(&self.puzzle, sample, end, probe).unwrap_or_default();
        if self.options.is_for_setter {
            let most = self.options.count_limit;
            self.candidate_counts = candidate_counts(&self.puzzle, &self.open_cells, (sample, end), most, probe);
        }
    }

    fn find_spare_clues(&mut self, probe: &mut Probe) {
        let has_givens = !self.puzzle.givens().is_empty();
        if !self.puzzle.kind().has_cages() || (self.options.is_for_setter && has_givens) {
            self.redundant_givens = redundancy::redundant_givens(&self.puzzle, probe);
        }
        if self.options.is_for_setter {
            let digits = self.solution.iter().flat_map(Grid::filled);
            self.forced_cells = digits.filter(|&(cell, _)| self.puzzle.givens().get(cell).is_none()).collect();
            self.find_implied_clues(Some(1), probe);
        }
    }

    fn find_implied_clues(&mut self, solutions: Option<u64>, probe: &mut Probe) {
        self.redundant_cages = redundancy::redundant_sums(&self.puzzle, solutions, probe);
        if let Some(solutions) = solutions {
            self.redundant_constraints = redundancy::redundant_constraints(&self.puzzle, solutions, probe);
        }
    }

    /// How many solutions the puzzle has.
    pub fn status(&self) -> Status {
        self.status
    }

    /// A solution, if one was found.
    pub fn solution(&self) -> Option<&Grid> {
        self.solution.as_ref()
    }

    /// How many guesses it took to reach the status.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// Whether every search ran to its end. If one did not, what is listed is true but may not be all.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// With no solution: the faults that show without any search.
    pub fn contradictions(&self) -> &[Contradiction] {
        &self.contradictions
    }

    /// With no solution: the single changes that give one, likeliest first.
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }

    /// With no solution and no repair: small sets of clues that cannot all hold, smallest first. They share no clue.
    pub fn conflicts(&self) -> &[Vec<Clue>] {
        &self.conflicts
    }

    /// With no solution and no repair that gives exactly one: pairs of changes to the cages that do, likeliest first.
    pub fn double_repairs(&self) -> &[[Change; 2]] {
        &self.double_repairs
    }

    /// With several solutions: their number, counted up to 1000.
    pub fn count(&self) -> Option<Count> {
        self.count
    }

    /// With several solutions: the cells in which they differ, each with the digits that it can hold.
    pub fn open_cells(&self) -> &[(Cell, Vec<Digit>)] {
        &self.open_cells
    }

    /// With several solutions: a few givens that together leave only one.
    pub fn suggested_givens(&self) -> &[(Cell, Digit)] {
        &self.suggested_givens
    }

    /// With one solution, and no cages or for a setter: the givens of which any one could go. An irreducible puzzle has none.
    pub fn redundant_givens(&self) -> Option<&[Cell]> {
        self.redundant_givens.as_deref()
    }

    /// For a setter: the blank cells that have the same digit in every solution.
    pub fn forced_cells(&self) -> &[(Cell, Digit)] {
        &self.forced_cells
    }

    /// For a setter: the cages of which any one could lose its sum, and allow no further solution.
    pub fn redundant_cages(&self) -> &[usize] {
        &self.redundant_cages
    }

    /// For a setter, with fewer than 1000 solutions: likewise the constraints of which any one could go.
    pub fn redundant_constraints(&self) -> &[usize] {
        &self.redundant_constraints
    }

    /// For a setter, with several solutions: how many of them each digit of each open cell leaves, up to a limit.
    pub fn candidate_counts(&self) -> &[CandidateCount] {
        &self.candidate_counts
    }

    /// For a setter, with several solutions: splits of which any one leaves exactly one.
    pub fn suggested_splits(&self) -> &[Split] {
        &self.suggested_splits
    }

    /// For a setter, where no one split will do: some that together leave exactly one solution.
    pub fn combined_splits(&self) -> &[Split] {
        &self.combined_splits
    }
}
