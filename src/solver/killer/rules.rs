//! The sweep that applies one puzzle's constraints to every lane.

use super::bounds::{FULL_SLACK, margin_table, out_of_reach};
use super::constraints::{Constraints, Depth};
use super::houses::{sweep_blocks, sweep_house};
use super::tables::SetTable;
use super::weights::{CELL_BITS, bonus, rank_cells};
use crate::grid::ClassicGrid;
use crate::solver::lanes::{Kernel, Split, Verdicts};
use crate::solver::simd::{LaneSet, Lanes16};

#[derive(Clone)]
pub(super) struct Rules<V: Lanes16> {
    pub(super) constraints: Constraints<V>,
    margin_table: SetTable<V, 9>,
    count_table: SetTable<V, 9>,
    margins: [V; 81],
    slacks: [V; 81],
    /// Each lane's number of candidates after the latest sweep.
    candidates: V,
    /// Each lane's highest rank.
    best: V,
    ranks: [u16; 81],
    pub(super) sweeps: u64,
    pub(super) next_restart: u64,
    pub(super) penalty: [u8; 16],
    pub(super) k: [i64; 8],
    pub(super) r: [u64; 8],
}

impl<V: Lanes16> Rules<V> {
    pub(super) fn new() -> Self {
        Self {
            constraints: Constraints::new(),
            margin_table: margin_table(),
            count_table: SetTable::new(|digits| digits.count_ones() as u16),
            margins: [V::zero(); 81],
            slacks: [V::zero(); 81],
            candidates: V::zero(),
            best: V::zero(),
            ranks: [0; 81],
            sweeps: 0,
            next_restart: 0,
            penalty: bonus(),
            k: [15, 100, 0, 0, 100, 0, 0, 0],
            r: [16, 200, 0, 64, 0, 0, 0, 0].map(|x| x as u64),
        }
    }

    /// Each step gives the lanes that are still alive.
    #[inline(always)]
    fn sweep_houses(&self, grid: &mut [V; 81], alive: LaneSet) -> LaneSet {
        let mut missing = if self.constraints.has_blocks { sweep_blocks(grid) } else { V::zero() };
        for house in &self.constraints.houses {
            missing = missing | sweep_house(grid, house);
        }
        alive & !missing.nonzero()
    }

    #[inline(always)]
    fn sweep_groups(&mut self, grid: &mut [V; 81], mut alive: LaneSet) -> LaneSet {
        for group in &mut self.constraints.groups {
            let holds = group.filter(grid, &self.constraints.combinations).nonzero();
            group.conflicts += u64::from((alive & !holds).count_ones());
            alive &= holds;
        }
        alive
    }

    #[inline(always)]
    fn sweep_balances(&mut self, grid: &mut [V; 81], mut alive: LaneSet) -> LaneSet {
        if self.constraints.balances.is_empty() {
            return alive;
        }
        for cell in 0..81 {
            self.margins[cell] = self.margin_table.least(grid[cell]);
            self.slacks[cell] = V::splat(FULL_SLACK);
        }
        for balance in &mut self.constraints.balances {
            let fails = balance.filter(&self.margins, &mut self.slacks).nonzero();
            balance.conflicts += u64::from((alive & fails).count_ones());
            alive &= !fails;
        }
        for cell in 0..81 {
            grid[cell] = grid[cell].without(out_of_reach(self.margins[cell], self.slacks[cell]));
        }
        alive
    }

    /// Counts each lane's candidates and finds its best cell to guess at.
    #[inline(always)]
    fn survey(&mut self, grid: &[V; 81], alive: LaneSet) -> LaneSet {
        let (mut candidates, mut fewest, mut best) = (V::zero(), V::splat(1), V::zero());
        for cell in 0..81 {
            let count = self.count_table.total(grid[cell]);
            candidates = candidates + count;
            fewest = fewest.min_bytes(count);
            best = best.max(count.look_up_bytes(&self.penalty).shift_left(CELL_BITS) + V::splat(self.ranks[cell]));
        }
        (self.candidates, self.best) = (candidates, best);
        alive & fewest.nonzero()
    }
}

impl<V: Lanes16> Kernel<81> for Rules<V> {
    type Vector = V;

    #[inline(always)]
    fn renew_lanes(&mut self, lanes: LaneSet) {
        self.candidates = self.candidates.take_lanes(V::splat(u16::MAX), V::route(V::zero(), lanes));
    }

    #[inline(always)]
    fn restart(&mut self) -> Option<&[u16]> {
        if self.sweeps == self.r[0] + 1 {
            self.next_restart = self.r[3];
            return Some(&self.constraints.root);
        }
        if self.sweeps == self.next_restart && self.sweeps <= self.r[2] && self.sweeps > 0 {
            self.next_restart = self.next_restart * self.r[1] / 100;
            for g in &mut self.constraints.groups {
                g.conflicts = g.conflicts * (100 - self.k[5] as u64) / 100;
            }
            for g in &mut self.constraints.balances {
                g.conflicts = g.conflicts * (100 - self.k[5] as u64) / 100;
            }
            return Some(&self.constraints.root);
        }
        None
    }

    #[inline(always)]
    fn sweep(&mut self, grid: &mut [V; 81], busy: LaneSet) -> Verdicts {
        if self.sweeps == self.r[0] {
            self.constraints.build(Depth::Thorough);
        }
        if self.constraints.is_refuted {
            return Verdicts { dead: busy, solved: 0, stalled: 0 };
        }
        if self.sweeps.is_multiple_of(if self.sweeps < 64 { 4 } else { 16 }) {
            rank_cells(&self.constraints, &mut self.ranks, &self.k);
        }
        self.sweeps += 1;

        let before = self.candidates;
        let alive = self.sweep_groups(grid, busy);
        let alive = self.sweep_balances(grid, alive);
        let alive = self.sweep_houses(grid, alive);
        let alive = self.survey(grid, alive);

        let full = V::splat(81);
        let is_full = !(self.candidates ^ full).nonzero();
        // Only a sweep that began with a full grid has checked every rule against it.
        let solved = alive & is_full & !(before ^ full).nonzero();
        let threshold = V::splat(self.k[0] as u16);
        let progressed = ((before - self.candidates).max(threshold) ^ threshold).nonzero();
        Verdicts { dead: busy & !alive, solved, stalled: alive & !is_full & !progressed }
    }

    #[inline(always)]
    fn split(&self, grid: &[V; 81], lane: usize) -> Option<Split<u16>> {
        let cell = usize::from(self.best.get(lane) % (1 << CELL_BITS));
        let candidates = grid[cell].get(lane);
        let mut high = candidates;
        for _ in 0..candidates.count_ones() / 2 {
            high &= high - 1;
        }
        Some(Split { cell, word: cell, first: candidates ^ high, second: high })
    }

    #[inline(always)]
    fn solution(grid: &[V; 81], lane: usize) -> ClassicGrid {
        let mut solution = ClassicGrid::EMPTY;
        for (digit, candidates) in solution.0.iter_mut().zip(grid) {
            *digit = candidates.get(lane).trailing_zeros() as u8 + 1;
        }
        solution
    }
}
