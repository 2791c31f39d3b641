//! Lines that run side by side, added together.
//!
//! Where their digits must be unusually high or low, bounds on the union see how few such digits its houses can supply.

use super::partitions::Houses;
use crate::model::Equation;

/// Each has many cells, so its filter is slow.
const MOST_UNIONS: usize = 2;

/// Finding them takes the cube of the number of lines.
const MOST_LINES: usize = 24;

pub(super) fn lopsided_unions(lines: &[Equation], houses: &Houses, size: usize) -> Vec<Equation> {
    // The mean digit lies a ninth of the range or more from the middle.
    let lean = |line: &Equation| {
        let (cells, size) = (line.plus.len() as i32, size as i32);
        (9 * (2 * line.total - cells * (size + 1)) / (2 * cells * size)).signum()
    };
    let lines: Vec<&Equation> = lines.iter().filter(|line| line.minus.is_empty()).take(MOST_LINES).collect();
    let mut unions: Vec<Equation> = Vec::new();
    for &first in &lines {
        if unions.len() == MOST_UNIONS || unions.iter().any(|union| first.plus.is_subset_of(union.plus)) {
            continue;
        }
        let mut union = *first;
        loop {
            let closeness = |line: &Equation| -> usize {
                line.plus.iter().map(|cell| (houses.seen_by[cell] & union.plus).len()).sum()
            };
            let apart = lines.iter().filter(|line| (line.plus & union.plus).is_empty());
            let Some(next) = apart.max_by_key(|line| closeness(line)) else { break };
            let grown = Equation { plus: union.plus | next.plus, total: union.total + next.total, ..union };
            if lean(&grown) == 0 {
                break;
            }
            union = grown;
        }
        unions.extend((union != *first).then_some(union));
    }
    unions
}
