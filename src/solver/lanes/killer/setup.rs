//! Turns a puzzle into [`Constraints`]: its own, and the shortest equations that follow from them.

use super::builder::{Builder, Contradiction};
use super::constraints::{Constraints, Depth, Variable};
use super::derive::{Pieces, Scope, shortened};
use super::locked::{Band, Intersection};
use super::node::NARROW;
use super::partitions::Houses;
use super::tables::TableStore;
use super::unions::lopsided_unions;
use crate::model::{CagedCells, CellIndex, Condition, Equation, Geometry, Primitive, Puzzle, Source};
use crate::solver::lanes::simd::Slot;

/// The most cells in any derived equation.
const LONGEST: usize = 8;
const LONGEST_QUICK: usize = 3;

/// How many derived equations are kept for every hundred cells.
const THOROUGH_PERCENT: usize = 45;
const QUICK_PERCENT: usize = 20;
const MOST_DERIVED: usize = 64;

/// A puzzle on its way into the lanes. Its lists are reused for the next.
#[derive(Default)]
pub(in crate::solver) struct Setup {
    /// The candidates of each cell before any guess.
    pub(super) root: Vec<u16>,
    houses: Houses,
    /// Whether those are still an earlier puzzle's.
    are_houses_stale: bool,
    /// What the houses were made from, if that was only a geometry.
    houses_source: Option<Geometry>,
    /// Those of the puzzle's constraints. Cages need no lowering.
    pub(super) primitives: Vec<Primitive>,
    pieces: Pieces,
    /// The cells of each derived equation in use.
    taken: Vec<CagedCells>,
    /// Derived equations, by their number of cells.
    offered: [Vec<Equation>; LONGEST + 1],
}

impl Setup {
    pub(in crate::solver) fn read(&mut self, puzzle: &Puzzle) -> Result<(), Contradiction> {
        if puzzle.has_impossible_cage() {
            return Err(Contradiction);
        }
        self.are_houses_stale = true;
        self.root.clear();
        self.primitives.clear();
        if puzzle.constraints().is_empty() {
            let all = puzzle.geometry().digits().0 as u16;
            self.root
                .extend(puzzle.givens().digits().iter().map(|&given| if given == 0 { all } else { 1 << (given - 1) }));
        } else {
            let lowered = puzzle.lower();
            self.root.extend(lowered.candidates.iter().map(|digits| digits.0 as u16));
            self.primitives = lowered.primitives;
            self.primitives.retain(|primitive| matches!(primitive.source, Source::Constraint(_)));
        }
        Ok(())
    }

    /// Finds the houses of the puzzle that was read, and which other cells differ. A first try may do without.
    fn find_houses(&mut self, puzzle: &Puzzle) {
        let source = std::ptr::eq(puzzle.layout(), puzzle.geometry().layout()).then_some(puzzle.geometry());
        if source.is_none() || source != self.houses_source {
            (self.houses, self.houses_source) = (Houses::new(puzzle), source);
        }
        // Only sums ask which cells differ.
        let is_sum = |own: &Primitive| matches!(own.condition, Condition::Linear { .. } | Condition::Combination(_));
        let has_sums = !puzzle.cages().is_empty() || self.primitives.iter().any(is_sum);
        for primitive in self.primitives.iter().filter(|primitive| has_sums && primitive.is_all_different()) {
            let are_new = self.houses.add_peers(&primitive.cells);
            self.houses_source.take_if(|_| are_new);
        }
        self.are_houses_stale = false;
    }

    /// Takes over what a first try at the puzzle that was read has left of each cell's candidates.
    pub(in crate::solver) fn narrow(&mut self, candidates: impl Iterator<Item = u16>) {
        self.root.iter_mut().zip(candidates).for_each(|(root, left)| *root &= left);
    }

    /// Whether the puzzle that was read is a variant without sums or tables. One lane would save it no set-up.
    pub(in crate::solver) fn is_light_variant(&self, puzzle: &Puzzle) -> bool {
        let is_light = |primitive: &Primitive| matches!(primitive.condition, Condition::Distinct | Condition::Pair(_));
        !puzzle.is_plain() && puzzle.cages().is_empty() && self.primitives.iter().all(is_light)
    }

    /// Lists the constraints of the puzzle that was read.
    pub(super) fn build(
        &mut self,
        puzzle: &Puzzle,
        depth: Depth,
        constraints: &mut Constraints,
        tables: &mut dyn TableStore,
    ) -> Result<(), Contradiction> {
        if self.are_houses_stale {
            self.find_houses(puzzle);
        }
        let geometry = puzzle.geometry();
        tables.prepare(geometry.size());
        constraints.clear();
        constraints.size = geometry.size();
        constraints.is_plain_killer = !puzzle.cages().is_empty() && self.primitives.is_empty();
        constraints.root.clone_from(&self.root);
        let open = (0..self.root.len()).filter(|&cell| !self.root[cell].is_power_of_two()).map(Slot::new);
        constraints.variables.extend(open.map(|cell| Variable { word: cell, cell }));
        self.add_houses(geometry, depth, constraints);
        let lines = self.primitives.iter().filter(|_| depth == Depth::Thorough).filter_map(Equation::of);
        let lines: Vec<Equation> = lines.flat_map(|line| [line, line.negated()]).collect();
        self.offer_equations(puzzle, depth, &lines);

        let mut builder = Builder { geometry, depth, houses: &self.houses, pieces: &self.pieces, constraints, tables };
        puzzle.cages().iter().try_for_each(|cage| builder.add_cage(cage))?;
        self.primitives.iter().try_for_each(|primitive| builder.add_primitive(primitive))?;
        for union in lopsided_unions(&lines, &self.houses, geometry.size()) {
            builder.add_union(&union);
        }
        let most = geometry.cell_count() * if depth == Depth::Quick { QUICK_PERCENT } else { THOROUGH_PERCENT } / 100;
        let most = most.min(MOST_DERIVED);
        self.taken.clear();
        for (length, offers) in self.offered.iter().enumerate() {
            for &equation in offers {
                if length < 2 {
                    builder.add_derived(equation, length)?;
                } else if self.taken.len() < most && !self.taken.contains(&equation.cells()) {
                    self.taken.push(equation.cells());
                    builder.add_derived(equation, length)?;
                }
            }
        }
        // Filters of one length in a row keep the branches predictable.
        if depth == Depth::Thorough {
            constraints.distinct_sums.sort_by_key(|sum| sum.cells.len());
            constraints.house_conflicts.resize(constraints.houses.len(), 0);
            self.add_digit_guide(constraints);
        }
        Ok(())
    }

    fn add_houses(&self, geometry: Geometry, depth: Depth, constraints: &mut Constraints) {
        let size = geometry.size();
        // In a plain killer the overlaps of the sums do much of the same work.
        let locks_candidates = depth == Depth::Thorough && !constraints.is_plain_killer;
        constraints.has_triads = geometry.with_diagonals(false) == Geometry::CLASSIC;
        let mut swept_otherwise = 0;
        if constraints.has_triads {
            swept_otherwise = 3 * size;
        } else if let Some(block) = geometry.block_shape().filter(|_| locks_candidates) {
            constraints.bands.extend(Band::list(size, block));
            swept_otherwise = 2 * size;
        }
        constraints.houses.extend_from_slice(&self.houses.lists[swept_otherwise..]);
        if locks_candidates {
            let regular = if geometry.block_shape().is_some() { 3 * size } else { 2 * size };
            constraints.intersections.extend(Intersection::list(&self.houses, regular));
        }
    }

    fn add_digit_guide(&self, constraints: &mut Constraints) {
        let has_sums = !constraints.distinct_sums.is_empty() || !constraints.linear_sums.is_empty();
        if !has_sums && constraints.size <= NARROW as usize {
            constraints.digit_word = Some(Slot::new(constraints.root.len()));
            let cells = constraints.variables.iter().map(|variable| variable.cell);
            constraints.bilocals.prepare(constraints.size, self.houses.main_lists(), cells);
            constraints.root.push(0);
        }
    }

    fn offer_equations(&mut self, puzzle: &Puzzle, depth: Depth, lines: &[Equation]) {
        self.offered.iter_mut().for_each(Vec::clear);
        let (is_thorough, has_cages) = (depth == Depth::Thorough, !puzzle.cages().is_empty());
        if !has_cages && lines.is_empty() {
            return;
        }
        self.cut_into_pieces(puzzle);
        let longest = if is_thorough { LONGEST } else { LONGEST_QUICK };
        let longest_mixed = if lines.is_empty() { longest } else { usize::MAX };
        let scope = Scope { is_thorough, longest, longest_mixed, house_total: puzzle.geometry().house_total() as i32 };
        let mut keep = |equation: Equation, length: usize| {
            if let Some(offers) = self.offered.get_mut(length) {
                offers.push(equation);
            }
        };
        for partition in self.houses.partitions() {
            self.pieces.derive(partition, scope, &mut |equation, length| {
                if has_cages {
                    keep(equation, length);
                }
                if let Some(shorter) = shortened(equation, lines) {
                    keep(shorter, shorter.cell_count());
                }
            });
        }
    }

    fn cut_into_pieces(&mut self, puzzle: &Puzzle) {
        let root = &self.root;
        let digit_in = |cell: CellIndex| root[cell].is_power_of_two().then(|| root[cell].trailing_zeros() as i32 + 1);
        self.pieces.clear(root.len());
        for cell in 0..root.len() {
            if let Some(digit) = digit_in(cell) {
                self.pieces.add([cell].into_iter(), digit);
            }
        }
        for cage in puzzle.cages() {
            if let Some(sum) = cage.sum() {
                let cells = cage.cells().iter().map(|&cell| puzzle.geometry().index(cell));
                let decided: i32 = cells.clone().filter_map(digit_in).sum();
                self.pieces.add(cells.filter(|&cell| digit_in(cell).is_none()), sum as i32 - decided);
            }
        }
    }
}
