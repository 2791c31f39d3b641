//! The verdict on a draft, with the repairs that one tap applies.

use itertools::Itertools;
use serde::Serialize;

use super::wire::{Result, indices, read_puzzle, write_puzzle};
use crate::diagnose::{DiagnoseOptions, Diagnosis, Repair, diagnose_with};
use crate::game::SOLVER_TIMEOUT;
use crate::{Cell, Goal, Limits, Puzzle, Status, Strategy};

/// A player compares each with the picture, and would not go through more.
const MOST_REPAIRS: usize = 6;

#[derive(Serialize)]
pub struct Verdict {
    status: Status,
    text: String,
    repairs: Vec<RepairView>,
    cells: Vec<usize>,
}

#[derive(Serialize)]
struct RepairView {
    text: String,
    puzzle: String,
}

pub fn check(puzzle: &str) -> Result<Verdict> {
    let puzzle = &read_puzzle(puzzle)?;
    let (mut solver, limits) = (Strategy::Auto.solver(), Limits::default().with_timeout(SOLVER_TIMEOUT));
    // Most of a drawing's states have several solutions, whose diagnosis would be slow and of no use.
    let status = solver.solve(puzzle, Goal::Uniqueness, &limits).status;
    let text = match status {
        Status::NoSolution => {
            return no_solution(puzzle, &diagnose_with(puzzle, DiagnoseOptions::default(), &mut *solver, &limits));
        }
        Status::Unique => "",
        Status::Multiple => "A cage, a sum or a digit may be missing.",
        _ => "The solver ran out of time. There may be no solution, or several.",
    };
    let cells = if status == Status::Multiple { indices(puzzle, &cells_without_sum(puzzle)) } else { Vec::new() };
    Ok(Verdict { status, text: text.to_owned(), repairs: Vec::new(), cells })
}

fn cells_without_sum(puzzle: &Puzzle) -> Vec<Cell> {
    puzzle.cages().iter().filter(|cage| cage.sum().is_none()).flat_map(|cage| cage.cells().to_vec()).collect()
}

fn no_solution(puzzle: &Puzzle, diagnosis: &Diagnosis) -> Result<Verdict> {
    let view =
        |repair: &Repair| Ok(RepairView { text: diagnosis.words_for(repair), puzzle: write_puzzle(&repair.puzzle)? });
    let best = diagnosis.repairs().iter().take_while(|repair| repair.is_unique == diagnosis.repairs()[0].is_unique);
    let repairs: Vec<RepairView> = best.take(MOST_REPAIRS).map(view).collect::<Result<_>>()?;
    let pointers = diagnosis.pointers();
    let cells = [pointers.remedies, pointers.faults, pointers.suspects].into_iter().find(|cells| !cells.is_empty());
    let text = if repairs.is_empty() {
        diagnosis.to_string().lines().filter(|&line| line != "No solution.").join("\n")
    } else {
        diagnosis.other_rules().unwrap_or_default()
    };
    Ok(Verdict { status: Status::NoSolution, text, repairs, cells: indices(puzzle, &cells.unwrap_or_default()) })
}
