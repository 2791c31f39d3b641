//! A diagnosis in words.

use std::fmt;

use itertools::Itertools;

use super::candidates::CandidateCount;
use super::contradiction::SumCoverage;
use super::diagnosis::Diagnosis;
use super::houses::OtherRules;
use super::names::Names;
use super::repair::{Change, Repair, sums};
use crate::logic::list;
use crate::model::{Digit, symbol};
use crate::solver::{End, Status};

/// Lists that can run to hundreds are cut to this many lines.
const MOST_LISTED: usize = 10;

/// This many clues are quickly checked.
const SMALL_CONFLICT: usize = 6;

impl Diagnosis {
    /// The text that it displays as, with the digits in another alphabet.
    pub fn text_with(&self, symbol: impl Fn(Digit) -> char) -> String {
        let names = Names { puzzle: &self.puzzle, symbol: &symbol };
        let mut writer = TextWriter { diagnosis: self, names, lines: Vec::new() };
        writer.verdict();
        // Doubts about the rules come first, since they put all the rest in question.
        if self.options.has_prose_rules && matches!(self.status, Status::NoSolution | Status::Multiple) {
            writer.line("It may have further rules, which were not applied. With them it may be right as it is.");
        }
        writer.lines.extend(self.other_rules());
        match self.status {
            Status::NoSolution => writer.mistakes(),
            Status::Multiple => writer.cures(),
            _ => writer.redundant_givens(),
        }
        if self.options.is_for_setter && matches!(self.status, Status::Unique | Status::Multiple) {
            writer.redundant_clues();
        }
        if !self.is_complete && self.status != Status::Interrupted {
            writer.line("The diagnosis was cut short, so there may be more to find.");
        }
        writer.lines.join("\n")
    }

    /// One of its repairs, as a clause.
    pub fn words_for(&self, repair: &Repair) -> String {
        Names { puzzle: &self.puzzle, symbol: &symbol }.change(repair.change, repair.is_unique)
    }

    /// A sentence on other rules that would suit the puzzle, if there are any.
    pub fn other_rules(&self) -> Option<String> {
        let rules = match self.other_rules? {
            OtherRules::RepeatsInCages { is_unique } => {
                let blocks = if self.puzzle.kind().has_blocks() { "without blocks, and " } else { "" };
                let solutions = if is_unique { "exactly one solution" } else { "a solution" };
                return Some(format!(
                    "It may be a Calcudoku: {blocks}if digits may repeat in a cage, it has {solutions}."
                ));
            }
            OtherRules::Houses(houses) => match houses.block_shape() {
                _ if houses.has_diagonals() != self.puzzle.geometry().has_diagonals() => {
                    "with the diagonal rule".into()
                }
                Some(shape) => format!("with blocks {} high and {} wide", shape.height, shape.width),
                None => "without blocks".into(),
            },
        };
        Some(format!("Check the rules: {rules} it has exactly one solution."))
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text_with(symbol))
    }
}

struct TextWriter<'a> {
    diagnosis: &'a Diagnosis,
    names: Names<'a>,
    lines: Vec<String>,
}

impl TextWriter<'_> {
    fn verdict(&mut self) {
        match self.diagnosis.status {
            Status::NoSolution => self.no_solution(),
            Status::Multiple => self.several_solutions(),
            Status::Unique => self.line("Exactly one solution."),
            _ if self.diagnosis.solution.is_some() => {
                self.line("Timed out: there is a solution, but there may be more.")
            }
            _ => self.line("Timed out before any solution was found."),
        }
    }

    fn no_solution(&mut self) {
        match &self.diagnosis.contradictions.iter().map(|fault| fault.text_with(self.names.symbol)).collect_vec()[..] {
            [] => self.line("No solution."),
            [only] => self.line(format!("No solution: {only}.")),
            faults => self.list("No solution:", faults.to_vec(), MOST_LISTED),
        }
    }

    fn mistakes(&mut self) {
        let Diagnosis { contradictions, repairs, conflicts, double_repairs, .. } = self.diagnosis;
        for (is_unique, heading) in [(true, "gives exactly one solution:"), (false, "gives several solutions:")] {
            let changes = repairs.iter().filter(|repair| repair.is_unique == is_unique).map(|repair| repair.change);
            let sums = changes.clone().filter(|change| matches!(change, Change::Sum { .. })).count();
            let items = changes.map(|change| self.names.change(change, is_unique)).collect_vec();
            let subject = if items.len() == 1 { "This change" } else { "Each of these changes" };
            self.list(&format!("{subject} {heading}"), items, MOST_LISTED + sums);
        }
        if repairs.is_empty() && self.diagnosis.is_complete {
            self.line("No single change mends it, so there may be more than one mistake.");
        }
        let pair = |pair: &[Change; 2]| pair.iter().map(|&change| self.names.change(change, false)).join(", and ");
        let subject = if double_repairs.len() == 1 { "These two changes give" } else { "Each of these pairs gives" };
        let pairs = double_repairs.iter().map(pair).collect();
        self.list(&format!("{subject} exactly one solution:"), pairs, MOST_LISTED);
        // A lone clue has been named as a contradiction, and after a repair a large group adds nothing.
        let fewest = if contradictions.is_empty() { 1 } else { 2 };
        let most = if double_repairs.is_empty() { usize::MAX } else { SMALL_CONFLICT };
        let groups = conflicts.iter().filter(|conflict| (fewest..=most).contains(&conflict.len()));
        let groups = groups.map(|conflict| self.names.clues(conflict)).collect_vec();
        let heading = match groups.len() {
            1 => "These clues cannot all hold, so check each one:",
            _ => "The clues of each group cannot all hold, so each group has a wrong one:",
        };
        self.list(heading, groups, MOST_LISTED);
    }

    fn several_solutions(&mut self) {
        let Diagnosis { count, open_cells, is_complete, .. } = self.diagnosis;
        let number = match count {
            Some(count) if count.end == End::Exhausted => count.solutions.to_string(),
            Some(count) => format!("At least {}", count.solutions),
            None => "At least 2".to_owned(),
        };
        self.line(match open_cells.len() {
            0 => format!("{number} solutions."),
            cells if *is_complete => format!("{number} solutions, which differ in {cells} cells."),
            cells => format!("{number} solutions, which differ in at least {cells} cells."),
        });
    }

    fn cures(&mut self) {
        let Diagnosis { suggested_splits, combined_splits, suggested_givens, .. } = self.diagnosis;
        let [alone, together] = [suggested_splits, combined_splits]
            .map(|splits| splits.iter().map(|split| self.names.split(split)).collect_vec());
        let subject = if alone.len() == 1 { "This split" } else { "Any one of these splits" };
        self.list(&format!("{subject} would make it unique:"), alone, MOST_LISTED);
        self.list("These splits together would make it unique:", together, usize::MAX);
        let givens = suggested_givens.iter().map(|&(cell, digit)| format!("{cell}={}", self.names.symbol(digit)));
        match &givens.collect_vec()[..] {
            [] => {}
            [only] => self.line(format!("One more given would make it unique: {only}.")),
            givens => self.line(format!("{} more givens would make it unique: {}.", givens.len(), list(givens, "and"))),
        }
        self.candidate_counts();
        let puzzle = &self.diagnosis.puzzle;
        let uncaged = puzzle.geometry().cells().filter(|&cell| puzzle.cage_of(cell).is_none()).collect_vec();
        if !puzzle.cages().is_empty() && (1..=puzzle.size()).contains(&uncaged.len()) {
            self.line(format!("Is a cage missing? None covers {}.", list(&uncaged, "and")));
        }
    }

    /// "r1c1: 2 leaves 1, 7 leaves 10+" for each cell in which some count is exact, those with the lowest first.
    fn candidate_counts(&mut self) {
        let counts = &self.diagnosis.candidate_counts;
        let fewest = |cell: &[CandidateCount]| cell.iter().filter(|own| own.is_exact).map(|own| own.solutions).min();
        let cells = counts.chunk_by(|first, second| first.cell == second.cell).collect_vec();
        let telling = cells.iter().filter(|cell| fewest(cell).is_some()).sorted_by_key(|cell| fewest(cell));
        let count = |count: &CandidateCount| {
            let sign = if count.is_exact { "" } else { "+" };
            format!("{} leaves {}{sign}", self.names.symbol(count.digit), count.solutions)
        };
        let items =
            telling.map(|cell| format!("{}: {}", cell[0].cell, cell.iter().map(count).join(", "))).collect_vec();
        let others = counts.iter().filter(|own| !own.is_exact).map(|own| own.solutions).min();
        let rest = match others.filter(|&least| least > 1 && items.len() < cells.len()) {
            Some(least) if items.is_empty() => Some(format!("Every candidate leaves at least {least} solutions.")),
            Some(least) => Some(format!("In every other open cell, each candidate leaves at least {least}.")),
            None => None,
        };
        self.list("The solutions that each candidate leaves:", items, usize::MAX);
        self.lines.extend(rest);
    }

    fn redundant_givens(&mut self) {
        match self.diagnosis.redundant_givens() {
            None => {}
            Some([]) => self.line("It is irreducible: every given is needed."),
            Some([only]) => self.line(format!("The given at {only} is redundant.")),
            Some(cells) => {
                self.line(format!(
                    "{} givens are redundant, and any one of them could go: {}.",
                    cells.len(),
                    list(cells, "and")
                ));
            }
        }
    }

    fn redundant_clues(&mut self) {
        let Diagnosis { puzzle, redundant_cages, redundant_constraints, .. } = self.diagnosis;
        let names = self.names;
        if SumCoverage::of(puzzle).shortfall().is_some() {
            self.line("The sums cover the grid, so any one of them follows from the others and could go.");
        } else if redundant_cages.is_empty() && sums(puzzle).next().is_some() && self.diagnosis.is_complete {
            self.line("Every sum is needed.");
        } else {
            let cages = redundant_cages.iter().map(|&cage| names.cage(cage)).collect();
            self.list("Any one of these cages could lose its sum:", cages, usize::MAX);
        }
        let constraints = redundant_constraints.iter().map(|&constraint| names.constraint(constraint)).collect();
        self.list("Any one of these clues could go:", constraints, usize::MAX);
    }

    fn line(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    /// A heading with its items under it, or nothing if there are none.
    fn list(&mut self, heading: &str, items: Vec<String>, most: usize) {
        if !items.is_empty() {
            self.line(heading);
        }
        self.lines.extend(items.iter().take(most).map(|item| format!("  - {item}")));
        if items.len() > most {
            self.line(format!("  - and {} more", items.len() - most));
        }
    }
}
