//! The sweep that applies one puzzle's constraints to every lane.

use super::branching::Brancher;
use super::constraints::{Constraints, Depth, Variable};
use super::general;
use super::houses::{sweep_blocks, sweep_distinct, sweep_house};
use super::linear_sum::{BoundTables, widest};
use super::node::{COUNT_WORD, EXTRA_WORDS, GUESS_WORD, GUESSED_COUNT_WORD, NARROW, Node, Terms, WIDE, digits_for};
use super::tables::{SetTable, Tables};
use crate::model::{CellIndex, Digit};
use crate::solver::lanes::search::{Kernel, LaneStates};
use crate::solver::lanes::simd::{LaneSet, Lanes16, MOST_WORDS};

/// In a long search a lane guesses once a sweep removes no more than this. Waiting for none costs more than it saves.
const LITTLE_PROGRESS: u8 = 22;

/// Linear sums narrow many cells a little. Without them, a few removals can still lead far.
const LITTLE_PROGRESS_WITHOUT_SUMS: u8 = 6;

/// While many lanes are idle a guess costs nothing, so it is made sooner.
const LITTLE_PROGRESS_WHEN_IDLE: u8 = 60;

/// An implied sum is dropped after a trial, once it has ended fewer branches than this calls for.
const TRIAL_SWEEPS: u64 = 64;
const SWEEPS_PER_CONFLICT: u64 = 1;

/// Where the general filters [cost](general::General::cost) this much, they run in only one of so many sweeps. The
/// other filters meanwhile pass on what they found.
const HEAVY_COST: usize = 3000;
const HEAVY_PERIOD: u64 = 3;

/// Sweeps of this [cost](Constraints::cost) in all take some tens of milliseconds.
const COST_PER_PAUSE: usize = 1 << 21;

#[derive(Clone)]
pub(super) struct KillerKernel<V: Lanes16> {
    pub(super) constraints: Constraints,
    pub(super) tables: Tables<V>,
    bounds: BoundTables<V>,
    count_table: SetTable<V>,
    brancher: Brancher<V>,
    /// Holds the margins while linear sums are swept, and then the number of candidates of each variable.
    scratch: Box<Node<V>>,
    /// Holds the slacks of linear sums, and then the bilocals of each house.
    slacks: Box<Node<V>>,
    terms: [Terms<V>; 2],
    general_scratch: general::Scratch<V>,
    depth: Depth,
    /// What the filters take as their `DIGITS`.
    digits: u32,
    most_sweeps: u32,
    has_heavy_filters: bool,
}

/// Calls the form of a method that suits the size of the grid.
macro_rules! by_digits {
    ($kernel:ident.$method:ident($($argument:expr),*)) => {
        if $kernel.digits == NARROW { $kernel.$method::<NARROW>($($argument),*) } else { $kernel.$method::<WIDE>($($argument),*) }
    };
}

/// Counts the lanes that a constraint ends, and gives those that are left.
#[inline(always)]
fn survivors<V: Lanes16>(alive: LaneSet, holds: LaneSet, conflicts: &mut u64) -> LaneSet {
    *conflicts += u64::from((alive & !holds & V::EVERY_LANE).count_ones());
    alive & holds
}

/// Bounds can use a split into a low and a high half. Combinations are in order too.
#[inline(always)]
fn lower_half(candidates: u16) -> u16 {
    let mut high = candidates;
    for _ in 0..candidates.count_ones() / 2 {
        high &= high - 1;
    }
    candidates ^ high
}

impl<V: Lanes16> KillerKernel<V> {
    pub(super) fn new() -> Self {
        Self {
            constraints: Constraints::default(),
            tables: Tables::new(),
            bounds: BoundTables::new(NARROW),
            digits: NARROW,
            count_table: SetTable::new(&[1; 16], 0, |a, b| a + b),
            brancher: Brancher::new(),
            scratch: Box::new([V::zero(); MOST_WORDS]),
            slacks: Box::new([V::zero(); MOST_WORDS]),
            terms: [[V::zero(); 16]; 2],
            general_scratch: general::Scratch::new(),
            depth: Depth::Quick,
            most_sweeps: 1,
            has_heavy_filters: false,
        }
    }

    /// Prepares to sweep the constraints.
    pub(super) fn start(&mut self, depth: Depth) {
        let digits = digits_for(self.constraints.size);
        if std::mem::replace(&mut self.digits, digits) != digits {
            self.bounds = BoundTables::new(digits);
        }
        self.brancher.start(&self.constraints, depth == Depth::Thorough);
        self.depth = depth;
        self.has_heavy_filters = self.constraints.general_cost(V::LANES) > HEAVY_COST;
        self.most_sweeps = COST_PER_PAUSE.div_ceil(self.constraints.cost(V::LANES) + 1) as u32;
    }

    #[inline(always)]
    fn cells(&self) -> usize {
        self.constraints.size * self.constraints.size
    }

    /// Where the [`EXTRA_WORDS`] begin.
    #[inline(always)]
    fn extra(&self) -> usize {
        self.constraints.root.len()
    }

    #[inline(always)]
    fn all_digits(&self) -> V {
        V::splat(u16::MAX >> (16 - self.constraints.size))
    }

    /// This and the steps below give the lanes that are still alive.
    #[inline(always)]
    fn sweep_look_ups<const DIGITS: u32>(&mut self, grid: &mut Node<V>, mut alive: LaneSet) -> LaneSet {
        let digits = self.all_digits();
        let Constraints { pairs, distinct_sums, overlaps, .. } = &mut self.constraints;
        for pair in pairs {
            let holds = pair.filter::<V, DIGITS>(grid, &self.tables.relations).nonzero();
            alive = survivors::<V>(alive, holds, &mut pair.conflicts);
        }
        for sum in distinct_sums {
            let holds = sum.filter::<V, DIGITS>(grid, &self.tables.combinations, overlaps, digits).nonzero();
            alive = survivors::<V>(alive, holds, &mut sum.conflicts);
        }
        alive
    }

    #[inline(always)]
    fn sweep_linear_sums<const DIGITS: u32>(&mut self, grid: &mut Node<V>, mut alive: LaneSet) -> LaneSet {
        let cells = self.cells();
        let (margins, slacks, bounds) = (&mut *self.scratch, &mut *self.slacks, self.bounds.clone());
        for (cell, &candidates) in grid[..cells].iter().enumerate() {
            (margins[cell], slacks[cell]) = (bounds.margins::<DIGITS>(candidates), V::splat(widest(DIGITS)));
        }
        for sum in &mut self.constraints.linear_sums {
            alive = survivors::<V>(alive, !sum.filter(margins, slacks, &mut self.terms).nonzero(), &mut sum.conflicts);
        }
        for (cell, candidates) in grid[..cells].iter_mut().enumerate() {
            *candidates = *candidates & bounds.within_reach::<DIGITS>(margins[cell], slacks[cell]);
        }
        alive
    }

    #[inline(always)]
    fn sweep_general<const DIGITS: u32>(&mut self, grid: &mut Node<V>, mut alive: LaneSet) -> LaneSet {
        for other in &mut self.constraints.general {
            // These filters are slow, so one that is not needed must earn its place.
            if other.is_implied && other.conflicts * SWEEPS_PER_CONFLICT + TRIAL_SWEEPS < self.brancher.sweeps() {
                continue;
            }
            let tables = (&self.tables.relations[..], &self.bounds);
            let holds =
                other.filter::<V, DIGITS>(grid, self.constraints.size, alive, tables, &mut self.general_scratch);
            alive = survivors::<V>(alive, holds, &mut other.conflicts);
        }
        alive
    }

    #[inline(always)]
    fn sweep_houses(&mut self, grid: &mut Node<V>, mut alive: LaneSet) -> LaneSet {
        let mut faults = V::zero();
        for cells in &self.constraints.distinct {
            faults = faults | sweep_distinct(grid, cells);
        }
        if self.constraints.has_triads {
            faults = faults | sweep_blocks(grid);
        }
        let digits = self.all_digits();
        if V::LANES == 1 {
            for house in &self.constraints.houses {
                faults = faults | sweep_house(grid, house, digits);
            }
        } else {
            for (house, conflicts) in self.constraints.houses.iter().zip(&mut self.constraints.house_conflicts) {
                alive = survivors::<V>(alive, !sweep_house(grid, house, digits).nonzero(), conflicts);
            }
            for band in &self.constraints.bands {
                faults = faults | band.filter(grid, digits, &mut self.scratch);
            }
            for intersection in &self.constraints.intersections {
                intersection.filter(grid);
            }
        }
        alive & !faults.nonzero()
    }

    /// Gives each lane's number of candidates, and the lanes with no empty cell.
    #[inline(always)]
    fn count<const DIGITS: u32>(&mut self, grid: &Node<V>) -> (V, LaneSet) {
        /// The candidates of this many cells fit a byte.
        const RUN: usize = 9;
        let (cells, table) = (self.cells(), self.count_table.clone());
        let (mut total, mut fewest) = (V::zero(), V::splat(1));
        for (run, counts) in grid[..cells].chunks(RUN).zip(self.scratch.chunks_mut(RUN)) {
            let mut subtotal = V::zero();
            for (&candidates, count) in run.iter().zip(counts) {
                *count = table.fold(candidates, DIGITS, V::add_bytes) & V::splat(0xFF);
                subtotal = subtotal.add_bytes(*count);
                fewest = fewest.min_bytes(*count);
            }
            total = total + subtotal;
        }
        (total, fewest.nonzero())
    }

    /// The same for a single lane, in a form that lets the compiler put the cells side by side in a vector.
    #[inline(always)]
    fn count_one_lane(&mut self, grid: &Node<V>) -> (V, LaneSet) {
        let (mut total, mut fewest) = (0, 1);
        for (candidates, count) in grid[..self.cells()].iter().zip(self.scratch.iter_mut()) {
            let ones = candidates.get(0).count_ones() as i16;
            (*count, total, fewest) = (V::splat(ones as u16), total + ones, fewest.min(ones));
        }
        (V::splat(total as u16), fewest as LaneSet)
    }

    /// Notes in each stalled lane where it will guess.
    #[inline(always)]
    fn choose_variables(&mut self, grid: &mut Node<V>, stalled: LaneSet) {
        let (cells, extra) = (self.cells(), self.extra());
        for (&combinations, count) in grid[cells..extra].iter().zip(&mut self.scratch[cells..]) {
            *count = self.count_table.fold(combinations, WIDE, V::add_bytes);
        }
        let variables = self.brancher.choose(grid, &self.scratch, &mut self.slacks, &mut self.constraints);
        let latest = &mut grid[extra + GUESS_WORD];
        let guess = (latest.add_bytes(V::splat(0x100)) & V::splat(0xFF00)) | variables;
        let is_stalled = V::zero().fill_lanes(stalled, u16::MAX);
        *latest = is_stalled.select(guess, *latest);
        grid[extra + GUESSED_COUNT_WORD] =
            is_stalled.select(grid[extra + COUNT_WORD], grid[extra + GUESSED_COUNT_WORD]);
    }
}

impl<V: Lanes16> Kernel<MOST_WORDS> for KillerKernel<V> {
    type Vector = V;

    #[inline(always)]
    fn words(&self) -> usize {
        self.extra() + EXTRA_WORDS.len()
    }

    #[inline(always)]
    fn most_sweeps(&self) -> u32 {
        self.most_sweeps
    }

    #[inline(always)]
    fn restarts(&mut self) -> bool {
        self.brancher.restarts()
    }

    #[inline(always)]
    fn sweep(&mut self, grid: &mut Node<V>, busy: LaneSet) -> LaneStates {
        let (cells, extra) = (self.cells(), self.extra());
        let mut alive = by_digits!(self.sweep_look_ups(grid, busy));
        let is_partial = self.has_heavy_filters && !self.brancher.sweeps().is_multiple_of(HEAVY_PERIOD);
        if !is_partial {
            alive = by_digits!(self.sweep_general(grid, alive));
        }
        // Houses cost little, so they pass on what each kind of sum has found. The loop inlines them only once.
        let mut are_sums_due = !self.constraints.linear_sums.is_empty();
        loop {
            alive = self.sweep_houses(grid, alive);
            if !std::mem::take(&mut are_sums_due) {
                break;
            }
            alive = by_digits!(self.sweep_linear_sums(grid, alive));
        }
        let (candidates, filled) = if V::LANES == 1 { self.count_one_lane(grid) } else { by_digits!(self.count(grid)) };
        let (alive, dead) = (alive & filled, busy & !(alive & filled));
        self.brancher.note_sweep(grid, extra, dead);
        if is_partial {
            return LaneStates { dead, solved: 0, stalled: 0 };
        }

        let (before, full) = (std::mem::replace(&mut grid[extra + COUNT_WORD], candidates), V::splat(cells as u16));
        let is_full = !(candidates ^ full).nonzero();
        // Only a sweep that began with a full grid has checked every rule against it.
        let solved = alive & is_full & !(before ^ full).nonzero();
        let little = match self.depth {
            Depth::Quick => 0,
            Depth::Thorough if self.constraints.linear_sums.is_empty() => LITTLE_PROGRESS_WITHOUT_SUMS,
            Depth::Thorough if 8 * busy.count_ones() as usize <= 5 * V::LANES => LITTLE_PROGRESS_WHEN_IDLE,
            Depth::Thorough => LITTLE_PROGRESS,
        };
        let progressed = (before - candidates).saturating_sub_bytes(V::splat(little.into())).nonzero();
        let stalled = alive & !is_full & !progressed;
        if stalled != 0 {
            self.brancher.note_stalls(grid, extra, stalled);
            self.choose_variables(grid, stalled);
        }
        LaneStates { dead, solved, stalled }
    }

    #[inline(always)]
    fn split(&self, grid: &mut Node<V>, copy: &mut [V], lane: usize) -> Option<CellIndex> {
        let variable = usize::from(grid[self.extra() + GUESS_WORD].get(lane) as u8);
        let Variable { word, cell } = self.constraints.variables[variable];
        let candidates = grid[word].get(lane);
        let first = match &self.brancher.digit_guide {
            Some(guide) => {
                let bilocals = self.constraints.bilocals.homes[variable].map(|house| self.slacks[house].get(lane));
                guide.pick(grid, copy, cell, lane, bilocals[0] | bilocals[1] | bilocals[2])
            }
            None => lower_half(candidates),
        };
        grid[word].set(lane, first);
        copy[word.index()].set(lane, candidates ^ first);
        Some(cell.index())
    }

    #[inline(always)]
    fn write_solution(&self, grid: &Node<V>, lane: usize, digits: &mut [Digit]) {
        for (digit, candidates) in digits.iter_mut().zip(grid) {
            *digit = candidates.get(lane).trailing_zeros() as Digit + 1;
        }
    }
}
