//! Derived sums: a union of houses has a known total, and taking away its cages leaves a short equation.

use std::ops::Range;

use super::model::{Linear, Model, Part, Propagator};
use super::state::is_open;
use crate::bits::bits;
use crate::model::{CagedCells, CellIndex, Combinations, DigitSet, Equation, HouseIndex, MAX_CAGED_SIZE};
use crate::solver::limits::Watch;

/// How many unions of each number of houses are kept and grown further.
const BEAM_WIDTH: usize = 24;

/// The most cells in a derived sum. Longer ones seldom remove a candidate.
const MOST_CELLS: usize = 9;

/// One sum is kept for this many cells of the grid. More cost more time than they save.
const CELLS_PER_SUM: usize = 2;

/// The shortest equations over the open cells that the houses and cages imply, or those found before time ran out.
pub(super) fn sums(model: &Model, candidates: &[DigitSet], watch: &Watch) -> Vec<Propagator> {
    let cuts = CageCuts::new(model, candidates);
    let (size, house_count) = (model.size(), model.layout.houses.len());
    let tiling = size * if model.layout.region_of(0).is_some() { 3 } else { 2 };
    // The houses of a family do not overlap: rows, columns, blocks or regions, and each other house alone.
    let families = (0..tiling).step_by(size).map(|first| first..first + size);
    let families = families.chain((tiling..house_count).map(|house| house..house + 1));
    let mut found = Vec::new();
    for union in families.flat_map(|family| cuts.compact_unions(family)) {
        // Only shortening by many other sums takes long.
        if !cuts.others.is_empty() && watch.is_over() {
            break;
        }
        for side in [CutSide::Smaller, CutSide::Inside, CutSide::Outside] {
            found.extend(cuts.equation(&union, side).map(|equation| (cost(&equation, model), equation)));
        }
    }
    found.sort_unstable();
    found.dedup();

    let mut kept: Vec<Equation> = Vec::new();
    for (_, sum) in found {
        if kept.len() < candidates.len() / CELLS_PER_SUM && !kept.iter().any(|shorter| sum.includes(shorter)) {
            kept.push(sum);
        }
    }
    kept.iter().map(|sum| propagator(sum, model)).collect()
}

/// Houses that do not overlap.
struct HouseUnion {
    /// A bit for each house.
    houses: u128,
    /// How many open cells of each summed cage lie inside.
    inside: Vec<u8>,
    /// How many open cells inside lie in no summed cage.
    uncaged: usize,
}

/// Which cells stand for a cage that the edge of a union cuts.
#[derive(Clone, Copy)]
enum CutSide {
    Inside,
    Outside,
    Smaller,
}

impl CutSide {
    /// Whether the cage is taken away from the union, which leaves its outside cells subtracted.
    #[inline]
    fn takes_cage(self, inside: u8, outside: u8) -> bool {
        match self {
            Self::Inside => outside == 0,
            Self::Outside => inside > 0,
            Self::Smaller => outside < inside,
        }
    }
}

fn parts(equation: &Equation, model: &Model) -> Vec<Part> {
    let mut parts = model.split(equation.plus, 1);
    parts.extend(model.split(equation.minus, -1));
    parts
}

/// The lower it is, the more an equation is likely to remove.
fn cost(equation: &Equation, model: &Model) -> usize {
    equation.cell_count() + parts(equation, model).len()
}

fn propagator(equation: &Equation, model: &Model) -> Propagator {
    let parts = parts(equation, model);
    match (&parts[..], u32::try_from(equation.total)) {
        ([Part { cells, coefficient: 1 }], Ok(total)) => {
            Propagator::Cage { cells: cells.clone(), sets: Some(Combinations::WithSum(total)) }
        }
        _ => Propagator::Sum { parts, total: equation.total },
    }
}

/// How the summed cages lie across the houses.
struct CageCuts<'a> {
    model: &'a Model<'a>,
    candidates: &'a [DigitSet],
    /// The open cells of sums that do not overlap, and what they add up to. A little killer may serve as such a cage.
    cages: Vec<(Vec<CellIndex>, i32)>,
    cage_sizes: Vec<u8>,
    /// Arrows, and sums that overlap those cages, each with both signs. They are taken away where that shortens a sum.
    others: Vec<Equation>,
    /// Each house alone.
    houses: Vec<HouseUnion>,
}

impl<'a> CageCuts<'a> {
    fn new(model: &'a Model<'a>, candidates: &'a [DigitSet]) -> Self {
        let (mut cages, mut others, mut caged) = (Vec::new(), Vec::new(), CagedCells::EMPTY);
        for sum in model.sums.iter().filter_map(|sum| open_part(candidates, sum)) {
            if sum.minus.is_empty() && (sum.plus & caged).is_empty() && sum.cell_count() <= MAX_CAGED_SIZE {
                caged |= sum.plus;
                cages.push((sum.plus.iter().collect::<Vec<_>>(), sum.total));
            } else {
                others.extend([sum.negated(), sum]);
            }
        }
        let mut cage_of = vec![None; candidates.len()];
        for (cage, (cells, _)) in cages.iter().enumerate() {
            cells.iter().for_each(|&cell| cage_of[cell] = Some(cage));
        }
        let union = |(house, cells): (HouseIndex, &Vec<CellIndex>)| {
            let mut union = HouseUnion { houses: 1 << house, inside: vec![0; cages.len()], uncaged: 0 };
            for &cell in cells.iter().filter(|&&cell| is_open(candidates[cell])) {
                match cage_of[cell] {
                    Some(cage) => union.inside[cage] += 1,
                    None => union.uncaged += 1,
                }
            }
            union
        };
        let houses = model.layout.houses.iter().enumerate().map(union).collect();
        let cage_sizes = cages.iter().map(|(cells, _)| cells.len() as u8).collect();
        Self { model, candidates, cages, cage_sizes, others, houses }
    }

    /// Grows unions one house at a time, keeping those whose edges cut off the fewest cells.
    fn compact_unions(&self, family: Range<HouseIndex>) -> Vec<HouseUnion> {
        let mut unions = vec![HouseUnion { houses: 0, inside: vec![0; self.cages.len()], uncaged: 0 }];
        let mut latest = 0..1;
        while !latest.is_empty() {
            let mut options = Vec::new();
            for (parent, union) in unions.iter().enumerate().skip(latest.start) {
                for house in family.clone().filter(|house| union.houses >> house & 1 == 0) {
                    let length = self.joint_length(union, &self.houses[house]);
                    options.push((length, union.houses | 1 << house, parent, house));
                }
            }
            options.sort_unstable();
            options.dedup_by_key(|&mut (_, houses, ..)| houses);
            for &(_, houses, parent, house) in options.iter().take(BEAM_WIDTH) {
                let (union, house) = (&unions[parent], &self.houses[house]);
                let inside = union.inside.iter().zip(&house.inside).map(|(a, b)| a + b).collect();
                unions.push(HouseUnion { houses, inside, uncaged: union.uncaged + house.uncaged });
            }
            latest = latest.end..unions.len();
        }
        unions.split_off(1)
    }

    /// The fewest cells in an equation for two unions together.
    fn joint_length(&self, first: &HouseUnion, second: &HouseUnion) -> usize {
        let inside = first.inside.iter().zip(&second.inside).map(|(a, b)| a + b);
        // At most half of 256 cells are counted.
        let cut: u8 = inside.zip(&self.cage_sizes).map(|(inside, size)| inside.min(size - inside)).sum();
        usize::from(cut) + first.uncaged + second.uncaged
    }

    /// The union's equation, if it is short enough to be of use.
    fn equation(&self, union: &HouseUnion, side: CutSide) -> Option<Equation> {
        let cuts = union.inside.iter().zip(&self.cage_sizes).map(|(&inside, &size)| (inside, size - inside));
        let lengths =
            cuts.clone().map(|(inside, outside)| if side.takes_cage(inside, outside) { outside } else { inside });
        let length = union.uncaged + lengths.map(usize::from).sum::<usize>();
        let is_one_house = union.houses.is_power_of_two();
        if length == 0 || (length > MOST_CELLS && self.others.is_empty()) {
            return None;
        }
        let (mut added, mut subtracted, mut total) = (CagedCells::EMPTY, CagedCells::EMPTY, 0);
        for house in bits(union.houses) {
            total += self.model.geometry.house_total() as i32;
            for &cell in &self.model.layout.houses[house] {
                match self.candidates[cell].single() {
                    Some(digit) => total -= i32::from(digit),
                    None => added.insert(cell),
                }
            }
        }
        let mut has_taken = false;
        for ((cells, sum), _) in
            self.cages.iter().zip(cuts).filter(|&(_, (inside, outside))| side.takes_cage(inside, outside))
        {
            has_taken = true;
            total -= sum;
            for &cell in cells {
                if added.contains(cell) { added.remove(cell) } else { subtracted.insert(cell) }
            }
        }
        let mut sum = Equation { plus: added, minus: subtracted, total };
        while let Some(shorter) = self.others.iter().find_map(|other| sum.shortened_by(other)) {
            sum = shorter;
        }
        let length = sum.cell_count();
        if length > MOST_CELLS || (is_one_house && !has_taken && length == self.model.size()) {
            return None;
        }
        // A union and the rest of the grid may give the same equation with the sides swapped.
        if sum.plus < sum.minus {
            sum = sum.negated();
        }
        Some(sum)
    }
}

/// A sum over its open cells alone, if each of those counts once.
fn open_part(candidates: &[DigitSet], (terms, total): &Linear) -> Option<Equation> {
    let mut sum = Equation { total: *total, ..Equation::default() };
    for &(cell, coefficient) in terms {
        match (candidates[cell].single(), coefficient) {
            (Some(digit), _) => sum.total -= coefficient * i32::from(digit),
            (None, 1) => sum.plus.insert(cell),
            (None, -1) => sum.minus.insert(cell),
            (None, _) => return None,
        }
    }
    (sum.cell_count() > 0).then_some(sum)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Cage, Cell, Constraint, Geometry, Grid, Puzzle, Rule};

    fn derives_a_sum_of(puzzle: &Puzzle, cells: &[CellIndex]) -> bool {
        let model = Model::new(puzzle, puzzle.lower(), DigitSet::EMPTY);
        let wanted: CagedCells = cells.iter().copied().collect();
        sums(&model, &puzzle.lower().candidates, &crate::Limits::default().watch())
            .iter()
            .any(|sum| sum.cells().collect::<CagedCells>() == wanted)
    }

    #[test]
    fn regions_arrows_and_little_killers_leave_sums() {
        let geometry = Geometry::sudoku(4).unwrap();
        let cells = |cells: &[CellIndex]| Vec::from_iter(cells.iter().map(|&cell| geometry.cell(cell)));
        let caged = |cages| Puzzle::new(geometry, Grid::empty(geometry), cages).unwrap();
        let with = |constraint| caged(Vec::new()).with_constraints(vec![constraint]).unwrap();

        let killer = caged(vec![Cage::new(cells(&[1, 4, 8]), Some(6))]);
        let jigsaw = killer.clone().with_regions(&[0, 0, 1, 1, 0, 2, 2, 1, 0, 2, 2, 1, 3, 3, 3, 3]).unwrap();
        assert!(derives_a_sum_of(&jigsaw, &[0]) && !derives_a_sum_of(&killer, &[0]));

        assert!(derives_a_sum_of(&with(Constraint::new(Rule::ARROW, cells(&[2, 1, 4, 5]))), &[0, 2]));
        let little_killer = Constraint::new(Rule::LITTLE_KILLER, [Cell::new(0, 1), Cell::new(1, 0)]).with_value(5);
        assert!(derives_a_sum_of(&with(little_killer), &[0, 5]));
    }
}
