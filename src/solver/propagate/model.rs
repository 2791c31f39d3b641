//! A lowered puzzle as the search sees it: houses, and a propagator for each primitive and derived sum.

use std::borrow::Cow;

use itertools::Itertools;

use crate::bits::BitSet;
use crate::model::{
    CagedCells, CellIndex, Combinations, Condition, DigitSet, Geometry, House, Layout, Lowered, MAX_CAGED_SIZE,
    Primitive, Puzzle,
};

/// A set of propagators' slots.
pub(super) type SlotSet = BitSet<4>;

/// Propagators are scheduled by their place modulo this. Few puzzles have more, and those only run some needlessly.
pub(super) const SLOTS: usize = SlotSet::CAPACITY;

/// A place in [`Model::propagators`].
pub(super) type PropagatorIndex = usize;

/// Cells of an equation that have one coefficient and all see each other, and so hold different digits.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) cells: Vec<CellIndex>,
    pub(super) coefficient: i32,
}

/// A constraint beyond the houses.
#[derive(Clone, Debug)]
pub(super) enum Propagator {
    /// Different digits, in one of some combinations if that is known.
    Cage { cells: Vec<CellIndex>, sets: Option<Combinations> },
    /// Parts that add up to a total. Cells of different parts may hold the same digit.
    Sum { parts: Vec<Part>, total: i32 },
    /// A pair, a table or an automaton, which needs nothing but its filter.
    Filtered(Primitive),
}

impl Propagator {
    pub(super) fn cells(&self) -> impl Iterator<Item = CellIndex> {
        let (cells, parts): (&[CellIndex], &[Part]) = match self {
            Self::Cage { cells, .. } => (cells, &[]),
            Self::Filtered(Primitive { cells, .. }) => (cells, &[]),
            Self::Sum { parts, .. } => (&[], parts),
        };
        cells.iter().chain(parts.iter().flat_map(|part| &part.cells)).copied()
    }
}

/// A linear equation: each cell with its coefficient, and their total.
pub(super) type Linear = (Vec<(CellIndex, i32)>, i32);

/// The constraints to propagate when a cell changes.
#[derive(Clone, Copy, Default)]
pub(super) struct Watchers {
    /// A bit for each house.
    pub(super) houses: u128,
    pub(super) slots: SlotSet,
}

/// Two houses that share several cells: those cells, and the rest of each house.
pub(super) type Overlap = (Vec<CellIndex>, [Vec<CellIndex>; 2]);

/// Everything about a puzzle that stays the same during its search.
pub(super) struct Model<'a> {
    pub(super) geometry: Geometry,
    pub(super) layout: &'a Layout,
    /// The cells from which each cell's digit is eliminated at once. A plain cage leaves that to its propagator.
    pub(super) peer_lists: Cow<'a, [Vec<CellIndex>]>,
    /// The cells that cannot share each cell's digit. Empty where there are no primitives.
    pub(super) peers: Vec<CagedCells>,
    /// Those of the primitives, then the derived sums.
    pub(super) propagators: Vec<Propagator>,
    primitive_count: usize,
    /// The totals that the primitives state.
    pub(super) sums: Vec<Linear>,
    pub(super) watchers: Vec<Watchers>,
    /// Where a jigsaw region or an extra house meets another house.
    pub(super) overlaps: Vec<Overlap>,
    /// Digits that must stand in rising order in the first row.
    pub(super) ordered: DigitSet,
}

impl<'a> Model<'a> {
    pub(super) fn new(puzzle: &Puzzle, lowered: Lowered<'a>, ordered: DigitSet) -> Self {
        let layout = lowered.layout;
        let mut model = Self {
            geometry: puzzle.geometry(),
            layout,
            peer_lists: if puzzle.constraints().is_empty() { layout.peers().into() } else { lowered.peers().into() },
            peers: if lowered.primitives.is_empty() { Vec::new() } else { peer_sets(&lowered) },
            propagators: Vec::new(),
            primitive_count: 0,
            sums: Vec::new(),
            watchers: vec![Watchers::default(); lowered.candidates.len()],
            overlaps: irregular_overlaps(layout),
            ordered,
        };
        for (watchers, houses) in model.watchers.iter_mut().zip(layout.houses_of()) {
            watchers.houses = houses.iter().fold(0, |set, house| set | 1 << house);
        }
        let has_peer_lists = !puzzle.constraints().is_empty();
        for primitive in lowered.primitives {
            // The peer lists say all that there is to say of two different digits.
            if !(has_peer_lists && matches!(primitive.condition, Condition::Distinct) && primitive.cells.len() == 2) {
                model.add(primitive);
            }
        }
        model.primitive_count = model.propagators.len();
        model.set_derived(Vec::new());
        model
    }

    fn add(&mut self, primitive: Primitive) {
        let (size, cells) = (self.size(), primitive.cells.to_vec());
        let propagator = match primitive.condition {
            Condition::Distinct => {
                let total = Combinations::WithSum(self.geometry.house_total());
                Propagator::Cage { sets: (cells.len() == size).then_some(total), cells }
            }
            Condition::Combination(sets) => Propagator::Cage { cells, sets: Some(sets) },
            Condition::Linear { coefficients, total } => {
                let terms: Vec<(CellIndex, i32)> = cells.into_iter().zip(coefficients).collect();
                let mut parts: Vec<Part> = Vec::new();
                for &(_, coefficient) in &terms {
                    if parts.iter().all(|part| part.coefficient != coefficient) {
                        let alike = terms.iter().filter(|term| term.1 == coefficient).map(|term| term.0);
                        parts.extend(self.split(alike.collect(), coefficient));
                    }
                }
                self.sums.push((terms, total));
                Propagator::Sum { parts, total }
            }
            Condition::Pair(_) | Condition::Cases(_) | Condition::Table(_) | Condition::Automaton(_) => {
                Propagator::Filtered(primitive)
            }
        };
        if let Propagator::Cage { cells, sets: Some(Combinations::WithSum(total)) } = &propagator {
            self.sums.push((cells.iter().map(|&cell| (cell, 1)).collect(), *total as i32));
        }
        self.propagators.push(propagator);
    }

    pub(super) fn size(&self) -> usize {
        self.geometry.size()
    }

    /// Splits cells into parts whose cells all see each other, large ones first.
    pub(super) fn split(&self, mut cells: CagedCells, coefficient: i32) -> Vec<Part> {
        let grow = |mut eligible: CagedCells, first: CellIndex| {
            let mut part = Vec::new();
            let mut next = Some(first);
            while let Some(cell) = next.filter(|_| part.len() < self.size()) {
                part.push(cell);
                eligible = eligible & self.peers[cell];
                next = eligible.iter().max_by_key(|&other| (eligible & self.peers[other]).len());
            }
            part
        };
        let mut parts = Vec::new();
        while let Some(part) = cells.iter().take(MAX_CAGED_SIZE).map(|first| grow(cells, first)).max_by_key(Vec::len) {
            part.iter().for_each(|&cell| cells.remove(cell));
            parts.push(Part { cells: part, coefficient });
        }
        parts
    }

    /// Puts these sums in the place of those derived before.
    pub(super) fn set_derived(&mut self, derived: Vec<Propagator>) {
        self.propagators.truncate(self.primitive_count);
        self.propagators.extend(derived);
        self.watchers.iter_mut().for_each(|watchers| watchers.slots = SlotSet::EMPTY);
        for (index, propagator) in self.propagators.iter().enumerate() {
            propagator.cells().for_each(|cell| self.watchers[cell].slots.insert(index % SLOTS));
        }
    }
}

fn peer_sets(lowered: &Lowered) -> Vec<CagedCells> {
    let mut peers = vec![CagedCells::EMPTY; lowered.candidates.len()];
    for cells in lowered.all_different_groups() {
        let group: CagedCells = cells.iter().copied().collect();
        for &cell in cells {
            peers[cell] |= group;
            peers[cell].remove(cell);
        }
    }
    peers
}

fn irregular_overlaps(layout: &Layout) -> Vec<Overlap> {
    let is_irregular = |name: &House| matches!(name, House::Region(_) | House::Extra(_));
    if !layout.names.iter().any(is_irregular) {
        return Vec::new();
    }
    let pairs = layout.names.iter().zip(&layout.houses).tuple_combinations();
    let overlaps = pairs.filter(|((a, _), (b, _))| is_irregular(a) || is_irregular(b)).map(|((_, a), (_, b))| {
        let (shared, rest): (Vec<CellIndex>, _) = a.iter().partition(|cell| b.contains(cell));
        (shared, [rest, b.iter().copied().filter(|cell| !a.contains(cell)).collect()])
    });
    overlaps.filter(|(shared, _)| shared.len() > 1).collect()
}
