//! Gives each cage, primitive and equation the filter that suits it.

use std::ops::Range;

use super::constraints::{Constraints, Depth, MOST_VARIABLES, Variable};
use super::derive::Pieces;
use super::distinct_sum::{DistinctSum, Overlap};
use super::general::General;
use super::linear_sum::LinearSum;
use super::node::{Cells, EXTRA_WORDS, digits_for, list};
use super::pair::Pair;
use super::partitions::Houses;
use super::tables::{PairArithmetic, TableStore, values_of};
use crate::bits::bits;
use crate::model::{Cage, CagedCells, CellIndex, Combinations, Condition, Equation, Geometry, Primitive};
use crate::solver::lanes::simd::{MOST_WORDS, Slot};

/// The clues cannot all hold.
pub(in crate::solver) struct Contradiction;

/// Bounds see what combinations miss in a distinct sum this long: that several cells are all high, or all low.
const SHORTEST_BOUNDED_SUM: usize = 5;

/// A guess may split the combinations of a distinct sum with this many open cells.
const SHORTEST_GUESSED_SUM: usize = 3;

/// The houses of a classic grid begin with this many rows and columns. The blocks follow.
const CLASSIC_LINES: usize = 18;
const CLASSIC_BLOCKS: u64 = 0x1FF << CLASSIC_LINES;

pub(super) struct Builder<'a> {
    pub(super) geometry: Geometry,
    pub(super) depth: Depth,
    pub(super) houses: &'a Houses,
    pub(super) pieces: &'a Pieces,
    pub(super) constraints: &'a mut Constraints,
    pub(super) tables: &'a mut dyn TableStore,
}

impl Builder<'_> {
    pub(super) fn add_cage(&mut self, cage: &Cage) -> Result<(), Contradiction> {
        let cells: Cells = cage.cells().iter().map(|&cell| Slot::new(self.geometry.index(cell))).collect();
        match cage.sum() {
            _ if cells.len() == self.geometry.size() => self.constraints.houses.push(cells),
            Some(sum) => return self.add_distinct_sum(cells, sum as i32),
            None => self.constraints.distinct.push(cells),
        }
        Ok(())
    }

    pub(super) fn add_primitive(&mut self, primitive: &Primitive) -> Result<(), Contradiction> {
        let slots = primitive.cells.iter().map(|&cell| Slot::new(cell));
        let most_terms = LinearSum::most_terms(digits_for(self.geometry.size()));
        match (&primitive.condition, Equation::of(primitive)) {
            (Condition::Distinct, _) => self.constraints.distinct.push(slots.collect()),
            (&Condition::Combination(Combinations::WithSum(sum)), _) => {
                self.add_distinct_sum(slots.collect(), sum as i32)?;
            }
            (Condition::Combination(Combinations::Listed(sets)), _) => {
                let tables = self.tables.listed(sets);
                self.push_distinct_sum(slots.collect(), tables);
            }
            (Condition::Pair(partners), _) => {
                let cells = [0, 1].map(|end| Slot::new(primitive.cells[end]));
                let table = self.tables.relation(&values_of(partners));
                self.constraints.pairs.push(Pair { cells, table, conflicts: 0 });
            }
            (_, Some(equation)) if slots.len() == 2 => self.add_pair(equation)?,
            (_, Some(equation)) if slots.len() <= most_terms => self.add_linear_sum(&equation, false)?,
            (condition, _) => self.add_general(&primitive.cells, condition, false),
        }
        Ok(())
    }

    /// Adds an implied sum of any number of cells.
    pub(super) fn add_union(&mut self, union: &Equation) {
        let cells: Vec<CellIndex> = union.plus.iter().collect();
        self.add_general(&cells, &Condition::Linear { coefficients: vec![1; cells.len()], total: union.total }, true);
    }

    fn add_general(&mut self, cells: &[CellIndex], condition: &Condition, is_implied: bool) {
        let Constraints { root, size, general, .. } = self.constraints;
        let mut new = match self.depth {
            Depth::Quick => General::plain(cells, condition),
            Depth::Thorough => General::new(cells, condition, root, *size, self.houses, self.tables),
        };
        new.is_implied = is_implied;
        general.push(new);
    }

    /// Adds an equation that the other constraints imply, if this depth has a filter for it.
    pub(super) fn add_derived(&mut self, equation: Equation, length: usize) -> Result<(), Contradiction> {
        let equation = if equation.plus.is_empty() { equation.negated() } else { equation };
        let Equation { plus, minus, total } = equation;
        let sees_all = |cell| plus.is_subset_of(self.houses.seen_by[cell] | self.pieces.of(cell));
        // If the other cells see all, so does the first.
        let is_distinct = minus.is_empty() && plus.iter().skip(1).all(sees_all);
        match length {
            0 if total != 0 => Err(Contradiction),
            0 => Ok(()),
            _ if is_distinct && length < self.geometry.size() => self.add_distinct_sum(list(plus), total),
            2 => self.add_pair(equation),
            _ if self.depth == Depth::Thorough && !is_distinct => self.add_linear_sum(&equation, true),
            _ => Ok(()),
        }
    }

    /// Which cells differ tells much about a long line, but in derived sums it costs more than it saves.
    fn add_linear_sum(&mut self, equation: &Equation, is_derived: bool) -> Result<(), Contradiction> {
        let sum = LinearSum::new(equation, digits_for(self.geometry.size()), Some(self.houses).filter(|_| !is_derived))
            .ok_or(Contradiction)?;
        self.constraints.linear_sums.push(sum);
        Ok(())
    }

    fn add_pair(&mut self, equation: Equation) -> Result<(), Contradiction> {
        let Equation { plus, minus, total } = if equation.plus.is_empty() { equation.negated() } else { equation };
        let cells: Cells = plus.iter().chain(minus.iter()).map(Slot::new).collect();
        self.push_pair(&cells, if minus.is_empty() { PairArithmetic::Sum } else { PairArithmetic::Difference }, total)
    }

    fn push_pair(&mut self, cells: &[Slot], arithmetic: PairArithmetic, total: i32) -> Result<(), Contradiction> {
        let table = self.tables.equation(arithmetic, total.try_into().map_err(|_| Contradiction)?);
        self.constraints.pairs.push(Pair { cells: [cells[0], cells[1]], table, conflicts: 0 });
        Ok(())
    }

    fn add_distinct_sum(&mut self, cells: Cells, total: i32) -> Result<(), Contradiction> {
        match cells[..] {
            [cell] if (1..=self.geometry.size() as i32).contains(&total) => {
                self.constraints.root[cell.index()] &= 1 << (total - 1);
                return Ok(());
            }
            [_] => return Err(Contradiction),
            [_, _] if self.depth == Depth::Quick => return self.push_pair(&cells, PairArithmetic::DistinctSum, total),
            _ => {}
        }
        let tables = self.tables.sum(cells.len(), total.try_into().map_err(|_| Contradiction)?);
        let fits = cells.len() <= LinearSum::most_terms(digits_for(self.geometry.size()));
        if self.depth == Depth::Thorough && fits && cells.len() >= SHORTEST_BOUNDED_SUM {
            let plus = cells.iter().map(|cell| cell.index()).collect();
            self.add_linear_sum(&Equation { plus, minus: CagedCells::EMPTY, total }, true)?;
        }
        self.push_distinct_sum(cells, tables);
        Ok(())
    }

    fn push_distinct_sum(&mut self, cells: Cells, tables: Range<u16>) {
        let mut sum = DistinctSum { cells, tables, word: None, overlaps: 0..0, conflicts: 0 };
        if self.depth == Depth::Thorough {
            sum.overlaps = self.add_overlaps(&sum.cells);
            let Constraints { root, variables, .. } = self.constraints;
            let open = sum.cells.iter().filter(|cell| !root[cell.index()].is_power_of_two()).count();
            let has_room = variables.len() < MOST_VARIABLES && root.len() + EXTRA_WORDS.len() < MOST_WORDS;
            if open >= SHORTEST_GUESSED_SUM && sum.tables.len() == 1 && has_room {
                sum.word = Some(Slot::new(root.len()));
                variables.push(Variable { word: Slot::new(root.len()), cell: sum.cells[0] });
                root.push(u16::MAX);
            }
        }
        self.constraints.distinct_sums.push(sum);
    }

    /// Those with the houses that hold two of the cells or more.
    fn add_overlaps(&mut self, cells: &Cells) -> Range<u32> {
        let Constraints { overlaps, has_triads, .. } = self.constraints;
        let set: CagedCells = cells.iter().map(|cell| cell.index()).collect();
        let (first, houses) = (overlaps.len(), self.houses.shared_by(cells));
        for house in bits(houses) {
            let shared = self.houses.sets[house] & set;
            // The triad rule links a row or a column with each block that it crosses.
            let blocks = if *has_triads && house < CLASSIC_LINES { houses & CLASSIC_BLOCKS } else { 0 };
            let block =
                bits(blocks).map(|block| self.houses.sets[block] & set).find(|&block| shared.is_subset_of(block));
            if block == Some(shared) {
                continue;
            }
            let outside = |cells: &Cells| cells.iter().copied().filter(|cell| !shared.contains(cell.index())).collect();
            overlaps.push(Overlap {
                beyond: outside(cells),
                rest: outside(&self.houses.lists[house]),
                is_covered: block.is_some(),
            });
        }
        first as u32..overlaps.len() as u32
    }
}
