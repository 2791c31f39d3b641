//! Where several solutions differ, and which givens would leave only one.

use std::collections::HashSet;

use super::probe::Probe;
use crate::model::{Cell, Digit, DigitSet, Grid, Puzzle};
use crate::solver::{End, Goal, Status};

pub(super) const MOST_COUNTED: usize = 1000;

/// How many solutions are compared to choose each further given.
const SAMPLE: usize = 50;

/// The digits that each blank cell has in some solution. `end` says whether `sample` holds every solution.
///
/// A cell with one digit is listed only if no other can stand there.
pub(super) fn possible_digits(puzzle: &Puzzle, sample: &[Grid], end: End, probe: &mut Probe) -> Vec<(Cell, DigitSet)> {
    let geometry = puzzle.geometry();
    let mut seen = vec![DigitSet::EMPTY; geometry.cell_count()];
    let record = |seen: &mut [DigitSet], solution: &Grid| {
        seen.iter_mut().zip(solution.digits()).for_each(|(digits, &digit)| *digits |= DigitSet::of(digit));
    };
    sample.iter().for_each(|solution| record(&mut seen, solution));
    // The solutions beyond the sample are found by asking for each digit that has not been seen.
    let untried = if end == End::Exhausted { Vec::new() } else { candidates(puzzle) };
    let mut doubtful = HashSet::new();
    for (cell, digit) in untried {
        if seen[geometry.index(cell)].contains(digit) {
            continue;
        }
        if probe.is_over() {
            doubtful.insert(cell);
            continue;
        }
        let answer = probe.attempt(&puzzle.with_digit(cell, Some(digit)), Goal::FirstSolution);
        answer.solution.iter().for_each(|solution| record(&mut seen, solution));
        if answer.status == Status::Interrupted {
            probe.give_up();
            doubtful.insert(cell);
        }
    }
    let blanks = geometry.cells().zip(seen).filter(|&(cell, _)| puzzle.givens().get(cell).is_none());
    blanks.filter(|(cell, digits)| digits.len() > usize::from(doubtful.contains(cell))).collect()
}

/// Each digit of each blank cell that no given in its houses rules out.
fn candidates(puzzle: &Puzzle) -> Vec<(Cell, Digit)> {
    let (geometry, givens) = (puzzle.geometry(), puzzle.givens().digits());
    let blanks = puzzle.layout().peers().iter().enumerate().filter(|&(index, _)| givens[index] == 0);
    let candidates = blanks.flat_map(|(index, peers)| {
        let taken: DigitSet = peers.iter().map(|&peer| givens[peer]).filter(|&digit| digit != 0).collect();
        (geometry.digits() - taken).iter().map(move |digit| (geometry.cell(index), digit))
    });
    candidates.collect()
}

/// Adds the rarest digit until one solution is left, then takes back the givens that later ones made needless.
pub(super) fn givens_for_uniqueness(
    puzzle: &Puzzle,
    sample: &[Grid],
    mut end: End,
    probe: &mut Probe,
) -> Option<Vec<(Cell, Digit)>> {
    if probe.is_over() {
        return None;
    }
    let (mut with_givens, mut sample, mut givens) = (puzzle.clone(), sample.to_vec(), Vec::new());
    while let Some((cell, digit)) = rarest(&sample) {
        with_givens = with_givens.with_digit(cell, Some(digit));
        givens.push((cell, digit));
        sample.retain(|solution| solution.get(cell) == Some(digit));
        if end != End::Exhausted {
            let count;
            (count, sample) = probe.sample(&with_givens, SAMPLE);
            end = count.end;
        }
        if end == End::Interrupted {
            return None;
        }
    }
    givens.retain(|&(cell, _)| {
        let without = with_givens.with_digit(cell, None);
        let is_needless = probe.is_proper(&without);
        if is_needless {
            with_givens = without;
        }
        !is_needless
    });
    givens.sort();
    Some(givens)
}

/// The digit and cell that the fewest solutions share, unless they are all alike.
fn rarest(solutions: &[Grid]) -> Option<(Cell, Digit)> {
    let size = solutions.first()?.size();
    let mut counts = vec![0; size * size * size];
    for solution in solutions {
        solution
            .digits()
            .iter()
            .enumerate()
            .for_each(|(index, &digit)| counts[index * size + usize::from(digit) - 1] += 1);
    }
    let telling = counts.into_iter().enumerate().filter(|(_, count)| (1..solutions.len()).contains(count));
    let (slot, _) = telling.min_by_key(|&(_, count)| count)?;
    Some((Cell::new(slot / size / size, slot / size % size), (slot % size + 1) as Digit))
}
