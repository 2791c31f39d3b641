//! X-sums.

use super::outside::OutsideClue;
use crate::model::{Cell, CellOrder, DigitSet, Lowering, OutsideStyle, Rule, combinations};

impl Rule {
    /// With X in the nearest cell, the nearest X cells total the value. It lists the whole row or column, from the clue's
    /// end.
    pub const X_SUM: Self = Self(&OutsideClue {
        name: "x-sum",
        noun: "X-sum",
        order: CellOrder::Fixed,
        least_value: 1,
        style: OutsideStyle::Circle,
        value_of: |line| Some(line.get(..line[0] as usize)?.iter().sum()),
        lower,
        summed_places: |_| None,
        demand: |value, _| format!("totals {value} in as many cells as its first digit says"),
        legend: |_| "A circled number is the total of the nearest X digits, where X is the nearest digit.".into(),
    });
}

/// There is a case for each X and each set of the other digits that are counted.
fn lower(cells: &[Cell], wanted: u32, out: &mut Lowering) {
    let all = DigitSet::all(cells.len());
    let mut cases = Vec::new();
    for first in all.iter() {
        let (count, own) = (usize::from(first), DigitSet::of(first));
        for counted in combinations(all, count, wanted).into_iter().filter(|set| set.contains(first)) {
            let mut case = vec![all - counted; cells.len()];
            case[..count].fill(counted - own);
            case[0] = own;
            cases.push(case);
        }
    }
    out.cases(cells, cases);
}
