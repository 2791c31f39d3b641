//! Two sets of as many houses hold the same digits, and so do the cells that they do not share.

use std::sync::LazyLock;

use itertools::Itertools;

use crate::logic::board::PencilGrid;
use crate::logic::deduction::Reason;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::sums::{Addend, Floors, Tally};
use crate::logic::technique::Technique;
use crate::logic::wording::{capitalized, symbol};
use crate::model::{CellIndex, CellSet, Digit, DigitSet, Geometry, HouseIndex};

/// The most rows that are set against as many columns.
const MOST_LINES: usize = 4;

/// Larger grids have too many choices of rows and columns.
const LARGEST_SIZE: usize = 9;

/// How many equivalences are kept for the clues to be added to.
const MOST_KEPT: usize = 40;

/// The houses of each set. Those of one set do not overlap.
pub type Equivalence = [Vec<HouseIndex>; 2];

/// Two rows and two blocks, and four columns.
type Ring = [[HouseIndex; 4]; 2];

/// Phistomefel's ring against its four corners, and all that moving lines, bands and stacks makes of it.
fn rings(board: &PencilGrid) -> &'static [Ring] {
    static RINGS: LazyLock<Vec<Ring>> = LazyLock::new(|| {
        // The middle band, and one line of each of the other two.
        let mut frames = Vec::new();
        for (middle, outer) in [(1, [0, 2]), (0, [1, 2]), (2, [0, 1])] {
            let lines = (0..3).cartesian_product(0..3);
            frames.extend(lines.map(|(first, second)| (middle, outer, [3 * outer[0] + first, 3 * outer[1] + second])));
        }
        let mut rings = Vec::new();
        for (&(band, _, rows), &(_, stacks, columns)) in frames.iter().cartesian_product(&frames) {
            let sides = stacks.map(|stack| 18 + 3 * band + stack);
            let beside = (0..9).filter(|column| stacks.contains(&(column / 3)) && !columns.contains(column));
            let beside = beside.map(|column| 9 + column).collect_array().expect("each stack has two columns left");
            rings.push([[rows[0], rows[1], sides[0], sides[1]], beside]);
        }
        rings
    });
    if board.puzzle.geometry().block_shape() == Geometry::CLASSIC.block_shape() { &RINGS } else { &[] }
}

/// The equivalences that the clues come nearest to filling with low digits on one side and high ones on the other.
pub fn promising(board: &PencilGrid, addends: &[Addend]) -> Vec<Equivalence> {
    // Where cages cover the grid, innies and outies say as much.
    let caged: usize = board.clues.totals.iter().map(|total| total.cells.len()).sum();
    if board.size > LARGEST_SIZE || caged == board.cells().len() {
        return Vec::new();
    }
    let size = board.size;
    let crossings = (2..=MOST_LINES.min(size / 2))
        .flat_map(|count| (0..size).combinations(count).cartesian_product((size..2 * size).combinations(count)));
    let mut floors = Floors::new(board);
    let mut spare = |sets: &Equivalence| {
        let mut tally = tally_of(board, addends, sets);
        tally.absorb(|tally, number, sign| tally.widening(number, sign) < 0);
        let spare = floors.spare(&tally).filter(|_| tally.clue_count > 0)?;
        Some(spare.min(floors.spare(&tally.negated())?))
    };
    let rings = rings(board).iter().map(|ring| ring.map(Vec::from));
    let all = rings.chain(crossings.map(Into::into)).take_while(|_| !board.is_out_of_time());
    let scored = all.filter_map(|sets| Some((spare(&sets)?, sets)));
    scored.k_smallest(MOST_KEPT).map(|(_, sets)| sets).collect()
}

/// The houses of the first set less those of the second.
pub fn tally_of<'a>(board: &PencilGrid, addends: &'a [Addend], [added, subtracted]: &Equivalence) -> Tally<'a> {
    let mut tally = Tally::new(board, addends);
    added.iter().for_each(|&house| tally.add(house, 1));
    subtracted.iter().for_each(|&house| tally.add(house, -1));
    tally
}

/// A digit that stands in one side of a ring as often as the other side can hold it has no further place there.
pub fn by_digit(state: &State, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let having = |digit: Digit| {
        let filled = board.cells().filter(|&cell| board.digit(cell) == Some(digit)).collect::<CellSet>();
        [filled, filled | board.cells_with(digit)].map(|cells| cells.narrowed::<2>())
    };
    let having = board.all_digits().iter().map(having).collect_vec();
    for ring in rings(board) {
        let [first, second] = ring.each_ref().map(|houses| board.cells_in(houses).narrowed::<2>());
        for (full, other) in [(first - second, second - first), (second - first, first - second)] {
            for (digit, &[filled, possible]) in (1..).zip(&having) {
                if (full & filled).len() == (other & possible).len() {
                    let marks = board.marks(full.iter(), DigitSet::of(digit));
                    sink.remove(Technique::SetEquivalence, 0, marks, || {
                        reason(board, ring, &full.iter().collect_vec(), &other.iter().collect_vec(), digit)
                    })?;
                }
            }
        }
    }
    CONTINUE
}

fn reason(board: &PencilGrid, sets: &Ring, full: &[CellIndex], other: &[CellIndex], digit: Digit) -> Reason {
    let holders =
        |side: &[CellIndex]| side.iter().copied().filter(|&cell| board.possible(cell).contains(digit)).collect_vec();
    let (placed, room) = (board.filled_among(&holders(full)), holders(other));
    let count = match room.len() {
        0 => format!("One of the two has no place for {}", symbol(digit)),
        _ => format!(
            "One of the two can have {} only in {}, and the other has as many already, in {}",
            symbol(digit),
            board.cell_list(room),
            board.cell_list(placed.iter().copied())
        ),
    };
    let [first, second] = sets.each_ref().map(|houses| board.house_list(houses));
    let text = format!(
        "{} hold the same digits as {second}. Without the cells that they share, that leaves two sets of {} cells. {count}",
        capitalized(first),
        full.len()
    );
    let premises = other.iter().map(|&cell| (cell, DigitSet::of(digit))).collect();
    Reason { premises, filled: placed, ..Reason::new(text, [full, other].concat()).in_houses(board, &sets.concat()) }
}
