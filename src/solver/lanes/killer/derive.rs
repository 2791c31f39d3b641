//! Equations that follow from the cages: the innies and outies of regions whose total is known.

use super::partitions::Partition;
use crate::model::{CagedCells, CellIndex, Equation, MAX_CAGED_SIZE};

/// What is left of an equation after taking away each of the others that shortens it, if any does.
pub(super) fn shortened(equation: Equation, others: &[Equation]) -> Option<Equation> {
    others
        .iter()
        .fold(None, |shorter: Option<Equation>, other| shorter.unwrap_or(equation).shortened_by(other).or(shorter))
}

/// Sets of cells with a known sum that do not overlap: each decided cell, and the rest of each cage.
#[derive(Default)]
pub(super) struct Pieces {
    /// The piece of each cell, or the empty set.
    piece_of: Vec<CagedCells>,
    /// A piece's sum is kept at its first cell, so that it is counted once in any set that holds the piece.
    sum_at: Vec<i32>,
    covered: CagedCells,
    /// The first cell of each piece.
    firsts: CagedCells,
}

impl Pieces {
    pub(super) fn clear(&mut self, cells: usize) {
        self.piece_of.clear();
        self.piece_of.resize(cells, CagedCells::EMPTY);
        self.sum_at.clear();
        self.sum_at.resize(cells, 0);
        (self.covered, self.firsts) = (CagedCells::EMPTY, CagedCells::EMPTY);
    }

    pub(super) fn add(&mut self, cells: impl Iterator<Item = CellIndex> + Clone, sum: i32) {
        let piece: CagedCells = cells.clone().collect();
        self.covered |= piece;
        cells.for_each(|cell| self.piece_of[cell] = piece);
        if let Some(first) = piece.first() {
            self.sum_at[first] = sum;
            self.firsts.insert(first);
        }
    }

    pub(super) fn of(&self, cell: CellIndex) -> CagedCells {
        self.piece_of[cell]
    }

    fn sum_within(&self, cells: CagedCells) -> i32 {
        (cells & self.firsts).iter().map(|cell| self.sum_at[cell]).sum()
    }

    /// Offers what the totals of some regions say of the cells near their edges, where that takes at most `longest`.
    ///
    /// A piece across the edge contributes its cells inside, or its sum less its cells outside. The equations take
    /// always the inside, always the outside and, if it is thorough, whichever is fewer.
    pub(super) fn derive(&self, partition: &Partition, scope: Scope, offer: &mut dyn FnMut(Equation, usize)) {
        // For each part, the pieces that reach into it, and how far their first cells fall short of a house's total.
        let mut touching = [CagedCells::EMPTY; MAX_CAGED_SIZE];
        let mut shortfalls = [scope.house_total; MAX_CAGED_SIZE];
        for (part, cells) in partition.parts.iter().enumerate() {
            let (mut pieces, mut sum) = (CagedCells::EMPTY, 0);
            for &cell in cells {
                pieces |= self.piece_of[usize::from(cell)];
                sum += self.sum_at[usize::from(cell)];
            }
            (touching[part], shortfalls[part]) = (pieces, scope.house_total - sum);
        }

        // The pieces that reach into the parts before each one, and into those from it on.
        let (mut before, mut onward) =
            ([CagedCells::EMPTY; MAX_CAGED_SIZE + 1], [CagedCells::EMPTY; MAX_CAGED_SIZE + 1]);
        for (part, mirrored) in (0..partition.parts.len()).rev().enumerate() {
            before[part + 1] = before[part] | touching[part];
            onward[mirrored] = onward[mirrored + 1] | touching[mirrored];
        }

        let regions = if scope.is_thorough { &partition.regions[..] } else { &partition.regions[..partition.plain] };
        for &(parts, region) in regions {
            let span = parts.trailing_zeros() as usize..parts.ilog2() as usize + 1;
            let (mut inside, mut outside, mut shortfall) =
                (CagedCells::EMPTY, before[span.start] | onward[span.end], 0);
            for part in span {
                if parts >> part & 1 == 1 {
                    inside |= touching[part];
                    shortfall += shortfalls[part];
                } else {
                    outside |= touching[part];
                }
            }
            // Each piece across the edge gives each equation a cell or more.
            if (inside & outside & self.firsts).len() > scope.longest.max(scope.longest_mixed) {
                continue;
            }
            let (uncovered, cut) = (region - self.covered, region & outside);
            let (innies, outies) = (cut | uncovered, inside - region);
            let by_innies =
                || Equation { plus: innies, minus: CagedCells::EMPTY, total: shortfall + self.sum_within(cut) };
            let lengths = [innies.len(), (outies | uncovered).len()];
            if lengths[0] <= scope.longest {
                offer(by_innies(), lengths[0]);
            }
            if lengths[1] <= scope.longest {
                offer(
                    Equation { plus: outies, minus: uncovered, total: self.sum_within(outies) - shortfall },
                    lengths[1],
                );
            }
            if scope.is_thorough
                && let Some(spilling) = self.mostly_inside(cut, scope.longest_mixed)
            {
                let (plus, minus) = (innies - spilling, spilling - region);
                let total = shortfall + self.sum_within(cut - spilling) - self.sum_within(minus);
                offer(Equation { plus, minus, total }, (plus | minus).len());
            }
        }
    }

    /// The cut pieces that lie mostly inside, unless the shorter sides of all come to more than `longest` cells.
    fn mostly_inside(&self, cut: CagedCells, longest: usize) -> Option<CagedCells> {
        let (mut rest, mut pieces, mut length) = (cut, CagedCells::EMPTY, 0);
        while let Some(cell) = rest.iter().next() {
            let piece = self.piece_of[cell];
            let (inside, outside) = ((piece & cut).len(), (piece - cut).len());
            rest = rest - piece;
            if outside < inside {
                pieces |= piece;
            }
            length += inside.min(outside);
            if length > longest {
                return None;
            }
        }
        Some(pieces)
    }
}

/// How much to derive.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) is_thorough: bool,
    pub(super) longest: usize,
    /// The same for the equation of shorter sides, which the caller may shorten further.
    pub(super) longest_mixed: usize,
    pub(super) house_total: i32,
}
