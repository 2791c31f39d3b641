//! Filters for fillings that are listed: as cases, as the paths of a diagram, or by an automaton.

use smallvec::{SmallVec, smallvec};

use crate::model::{Automaton, Diagram, DigitSet};

/// An automaton is unrolled over its cells' candidates, once they leave no more fillings than this.
pub(crate) const MOST_FILLINGS: usize = 256;

type PerCell = SmallVec<[DigitSet; 16]>;

/// Keeps the digits of the cases in which every cell has a candidate.
pub(super) fn filter_cases(cases: &[DigitSet], cells: &mut [DigitSet]) {
    let mut used: PerCell = smallvec![DigitSet::EMPTY; cells.len()];
    for case in cases.chunks_exact(cells.len()) {
        if case.iter().zip(&*cells).all(|(digits, &candidates)| digits.intersects(candidates)) {
            used.iter_mut().zip(case).for_each(|(used, &digits)| *used |= digits);
        }
    }
    cells.iter_mut().zip(used).for_each(|(candidates, used)| *candidates &= used);
}

/// Keeps the digits that lie on a path. A path may read two digits from one cell, so the last open cell is tried digit
/// by digit.
pub(super) fn filter_diagram(diagram: &Diagram, cells: &mut [DigitSet]) {
    if diagram.layers.len() == cells.len() {
        return keep_paths(diagram, cells);
    }
    let mut before = PerCell::new();
    while *before != *cells {
        before = PerCell::from_slice(cells);
        keep_paths(diagram, cells);
    }
    let mut open = (0..cells.len()).filter(|&cell| before[cell].len() > 1);
    if let (Some(last), None) = (open.next(), open.next()) {
        for digit in before[last].iter().map(DigitSet::of) {
            let mut filling = before.clone();
            filling[last] = digit;
            keep_paths(diagram, &mut filling);
            cells[last] -= digit - filling[last];
        }
    }
}

/// Marks the nodes that the root reaches, and then keeps the edges from those that lead on to the sink.
fn keep_paths(diagram: &Diagram, cells: &mut [DigitSet]) {
    let mut is_reached: SmallVec<[bool; 256]> = smallvec![false; diagram.root as usize + 1];
    let mut leads_on = is_reached.clone();
    (is_reached[diagram.root as usize], leads_on[Diagram::SINK as usize]) = (true, true);
    for layer in &diagram.layers {
        let digits = cells[layer.cell];
        for edge in &layer.edges {
            is_reached[edge.to as usize] |= is_reached[edge.from as usize] & edge.digits.intersects(digits);
        }
    }
    for layer in diagram.layers.iter().rev() {
        let (digits, mut kept) = (cells[layer.cell], DigitSet::EMPTY);
        for edge in &layer.edges {
            if is_reached[edge.from as usize] & leads_on[edge.to as usize] & edge.digits.intersects(digits) {
                leads_on[edge.from as usize] = true;
                kept |= edge.digits;
            }
        }
        cells[layer.cell] &= kept;
    }
}

pub(super) fn filter_automaton(automaton: &Automaton, cells: &mut [DigitSet]) -> Option<()> {
    let fillings = cells.iter().fold(1, |fillings: usize, digits| fillings.saturating_mul(digits.len()));
    if fillings <= MOST_FILLINGS {
        filter_diagram(&Diagram::within(automaton, cells)?, cells);
    }
    Some(())
}
