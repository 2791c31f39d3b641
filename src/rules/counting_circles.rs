//! Counting circles.

use itertools::Itertools;

use super::common::{HouseOf, KINDS_OF_HOUSE, broken_if_full, most_repeats, terms};
use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Digit, DigitSet, Grid, Lowering, MANY, Mark, Rule,
    Signature, State, combinations,
};

impl Rule {
    /// A digit D that appears in these cells appears in D of them. Each constraint counts on its own.
    pub const COUNTING_CIRCLES: Self = Self(&CountingCircles);
}

struct CountingCircles;

impl Definition for CountingCircles {
    fn signature(&self) -> Signature {
        Signature::new("counting-circles", 1..=MANY, CellOrder::Any)
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|digits| {
            digits.iter().all(|&digit| digits.iter().filter(|&&other| other == digit).count() == digit as usize)
        })
    }

    /// The digits that appear add up to the number of circles, and a digit needs as many houses of each kind as it says.
    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let cells = &constraint.cells;
        let (highest, [by_row, others @ ..]) = (most_repeats(cells, context), KINDS_OF_HOUSE);
        let sets = (1..=highest).flat_map(|count| combinations(DigitSet::all(highest), count, cells.len() as u32));
        let sets = sets.collect_vec();
        let usable = DigitSet::union(&sets);
        cells.iter().for_each(|&cell| out.restrict(cell, &|digit| usable.contains(digit as Digit)));
        for digit in usable.iter() {
            let is_needed = sets.iter().all(|set| set.contains(digit));
            count(digit, is_needed, cells, by_row, context, out);
            out.implied(|out| others.into_iter().for_each(|house| count(digit, is_needed, cells, house, context, out)));
        }
        let totals = sets.iter().map(|set| set.iter().map(|digit| u32::from(digit).pow(2)).sum());
        if let Ok(total) = totals.dedup().exactly_one() {
            out.implied(|out| out.linear(&terms(cells, 1), total));
        }
        if sets.len() > 1 {
            out.implied(|out| out.cases(cells, sets.iter().map(|&set| vec![set; cells.len()])));
        }
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        Description {
            name: format!("the set of counting circles at {}", constraint.cells[0]),
            demand: "holds each of its digits as many times as that digit says".into(),
            legend: "A digit in a plain circle says how many plain circles hold that digit.".into(),
            marks: constraint.cells.iter().map(|&cell| Mark::Ring(vec![cell])).collect(),
        }
    }
}

/// A digit appears as often as it says, or not at all unless it is needed. The cells are read house by house, and the
/// state is its count and whether this house has had it. One that has only circles must have had it.
fn count(counted: Digit, is_needed: bool, cells: &[Cell], house: HouseOf, context: &Context, out: &mut Lowering) {
    let (house, size) = (|&cell: &Cell| house(cell, context), context.size());
    let cells = cells.iter().copied().sorted_by_key(house).collect_vec();
    let houses = cells.iter().map(house).collect_vec();
    let wanted = u32::from(counted);
    let read = move |[count, in_house, ..]: State, place: usize, is_found: bool| {
        let found = u32::from(is_found);
        let (count, in_house) = (count + found, in_house + found);
        let house_goes_on = houses.get(place + 1) == Some(&houses[place]);
        let ends_whole_house = place + 1 >= size && houses[place + 1 - size] == houses[place];
        let fits_house = (u32::from(ends_whole_house)..=1).contains(&in_house);
        (count <= wanted && fits_house).then_some([count, if house_goes_on { in_house } else { 0 }, 0, 0])
    };
    out.table_of_digit(&cells, counted, read, move |[count, ..]| count == wanted || (count == 0 && !is_needed));
}
