//! Two almost locked sets, of which only one can have a digit x. The other then has all of its other digits, so a digit
//! z that they share is in one of them.

use itertools::Itertools;

use crate::bits::{BitSet, bits};
use crate::logic::board::PencilGrid;
use crate::logic::deduction::Reason;
use crate::logic::effect::merged;
use crate::logic::scale::Rating;
use crate::logic::screens::AlmostLockedSet;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::wording::{all_of, symbol};
use crate::model::{CellIndex, Digit, DigitSet, MAX_SIZE};

/// The most cells in one set. A set of one cell makes a wing.
const MOST_CELLS: usize = 4;

/// Some of a batch of sets, by their places in it. Only large grids have more than one batch.
type Sets = BitSet<8>;

/// A candidate. It is an **onlooker** of a set if it sees all of the set's places for its digit.
#[derive(Clone, Copy)]
struct Entry<const WORDS: usize> {
    /// The peers that have its digit.
    rivals: BitSet<WORDS>,
    onlooker_of: Sets,
}

/// Compares a set with all the earlier ones of a batch at once.
struct PairSearch<'a, const WORDS: usize> {
    board: &'a PencilGrid<'a>,
    /// The first stands for any digit that a cell lacks, and rules nothing out.
    entries: Vec<Entry<WORDS>>,
    /// For each cell and digit, its place among the entries.
    entry_of: Vec<u16>,
    /// For each cell, the sets that it is in.
    in_sets: Vec<Sets>,
}

pub fn find(state: &State, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let mut sets = Vec::with_capacity(Sets::CAPACITY);
    for house in board.houses() {
        sets.extend(state.screens.almost_locked_sets(board, house).iter().filter(|set| set.size <= MOST_CELLS));
    }
    for first in (0..sets.len()).step_by(Sets::CAPACITY) {
        if board.cells().len() <= BitSet::<2>::CAPACITY {
            PairSearch::<2>::new(board).run(&sets[first..], sink)?;
        } else {
            PairSearch::<{ (MAX_SIZE * MAX_SIZE).div_ceil(64) }>::new(board).run(&sets[first..], sink)?;
        }
    }
    CONTINUE
}

impl<'a, const WORDS: usize> PairSearch<'a, WORDS> {
    fn new(board: &'a PencilGrid<'a>) -> Self {
        let mut entries = Vec::with_capacity(4 * board.blanks());
        entries.push(Entry { rivals: BitSet::FULL, onlooker_of: Sets::FULL });
        let mut entry_of = vec![0; board.cells().len() * board.size];
        for digit in board.all_digits().iter() {
            let holders = board.cells_with(digit).narrowed::<WORDS>();
            for cell in holders.iter() {
                entry_of[cell * board.size + usize::from(digit - 1)] = entries.len() as u16;
                entries.push(Entry { rivals: holders & board.peers(cell).narrowed(), onlooker_of: Sets::EMPTY });
            }
        }
        Self { board, entries, entry_of, in_sets: vec![Sets::EMPTY; board.cells().len()] }
    }

    /// Pairs each of the sets with those before it in the batch that they start with.
    fn run(&mut self, sets: &[&AlmostLockedSet], sink: &mut DeductionSink) -> Flow {
        let board = self.board;
        for (number, &set) in sets.iter().enumerate() {
            board.check_time()?;
            let partners = self.add(set, number);
            if partners.is_empty() {
                continue;
            }
            for x in set.digits.iter() {
                let onlookers = board.seeing(board.cells_with(x), set.cells_for(board, x));
                let is_linked = |other: &&AlmostLockedSet| {
                    other.digits.contains(x) && other.cells_for(board, x).all(|cell| onlookers.contains(cell))
                };
                let linked = partners.iter().map(|earlier| sets[earlier]).filter(is_linked);
                for other in linked.sorted_by_key(|other| other.cells_for(board, x).next()) {
                    offer(board, [other, set], x, (set.digits & other.digits) - DigitSet::of(x), sink)?;
                }
            }
        }
        CONTINUE
    }

    /// Notes a set if it is in the batch, and gives the earlier ones with which it has an x and a z, and no cell.
    fn add(&mut self, set: &AlmostLockedSet, number: usize) -> Sets {
        let (size, house) = (self.board.size, self.board.house(set.house));
        // A smaller set repeats its first cell, so that the loops over cells are all as long.
        let mut places = bits(set.places);
        let first_place = set.places.trailing_zeros() as usize;
        let cells: [CellIndex; MOST_CELLS] = std::array::from_fn(|_| house[places.next().unwrap_or(first_place)]);
        let note = |sets: &mut Sets| (number < Sets::CAPACITY).then(|| sets.insert(number));

        let (mut any_x, mut any_z, mut partners) = (Sets::EMPTY, Sets::EMPTY, Sets::EMPTY);
        for digit in bits(set.digits.0) {
            let entry_of = |cell: CellIndex| usize::from(self.entry_of[cell * size + digit]);
            let (mut onlookers, mut with_x, mut with_z) = (BitSet::FULL, Sets::FULL, Sets::EMPTY);
            for entry in cells.map(|cell| &self.entries[entry_of(cell)]) {
                onlookers = onlookers & entry.rivals;
                with_x = with_x & entry.onlooker_of;
            }
            for cell in onlookers.iter() {
                let sets = &mut self.entries[entry_of(cell)].onlooker_of;
                with_z |= *sets;
                note(sets);
            }
            partners |= (with_x & any_z) | (with_z & any_x);
            any_x |= with_x;
            any_z |= with_z;
        }
        let overlapping = cells.iter().fold(Sets::EMPTY, |sets, &cell| sets | self.in_sets[cell]);
        for cell in cells {
            note(&mut self.in_sets[cell]);
        }
        partners - overlapping
    }
}

/// Tries each of the `shared` digits as z.
fn offer(
    board: &PencilGrid,
    [first, second]: [&AlmostLockedSet; 2],
    x: Digit,
    shared: DigitSet,
    sink: &mut DeductionSink,
) -> Flow {
    let holders = |z| first.cells_for(board, z).chain(second.cells_for(board, z));
    let has_losers = |&z: &Digit| !board.seeing(board.cells_with(z), holders(z)).is_empty();
    let zs: DigitSet = shared.iter().filter(has_losers).collect();
    if zs.is_empty() {
        return CONTINUE;
    }
    let marks = merged(zs.iter().flat_map(|z| board.ruled_out_by(z, holders(z))));
    sink.remove(Technique::AlsXz, (first.size + second.size - 4) as Rating, marks, || {
        let text = format!(
            "{} have one digit to spare, and so have {}. Their places for {x} all see each other, so one group goes \
             without {x} and holds all its other digits. Either way {} must be among these cells",
            board.pencilled(first.cells(board)),
            board.pencilled(second.cells(board)),
            all_of(zs),
            x = symbol(x)
        );
        Reason::from_cells(board, text, first.cells(board).chain(second.cells(board)).collect())
    })
}
