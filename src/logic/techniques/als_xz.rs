//! Two almost locked sets, of which only one can have a digit x. The other then has all of its other digits, so a digit
//! z that they share is in one of them.

use smallvec::SmallVec;

use crate::logic::board::PencilGrid;
use crate::logic::deduction::Reason;
use crate::logic::effect::merged;
use crate::logic::scale::Rating;
use crate::logic::screens::AlmostLockedSet;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::wording::{all_of, symbol};
use crate::model::{CellIndex, Digit, DigitSet};

/// The most cells in one set. A set of one cell makes a wing.
const MOST_CELLS: usize = 4;

/// A set, with the digits whose places in it are all seen by some other candidate. Only those can be x or z.
struct Member {
    set: AlmostLockedSet,
    reaching: DigitSet,
}

pub fn find(state: &State, sink: &mut DeductionSink) -> Flow {
    let (board, changes) = (&state.board, sink.changes());
    let slot = |cell: CellIndex, digit: Digit| cell * board.size + usize::from(digit - 1);
    let mut members: Vec<Member> = Vec::new();
    // For each cell and digit, the members so far whose first place for that digit is that cell.
    let mut starting_at = vec![SmallVec::<[u32; 4]>::new(); board.cells().len() * board.size];
    let sets = board.houses().flat_map(|house| state.screens.almost_locked_sets(board, house));
    for set in sets.filter(|set| set.size <= MOST_CELLS) {
        let onlookers = |digit| board.seeing(board.cells_with(digit), set.cells_for(board, digit));
        let reaching: DigitSet = set.digits.iter().filter(|&digit| !onlookers(digit).is_empty()).collect();
        if reaching.len() < 2 {
            continue;
        }
        board.check_time()?;
        for x in reaching.iter() {
            let seen = onlookers(x);
            for &earlier in seen.iter().flat_map(|cell| &starting_at[slot(cell, x)]) {
                let other = &members[earlier as usize];
                let shared = (reaching & other.reaching) - DigitSet::of(x);
                let is_new = changes.has_house(set.house) || changes.has_house(other.set.house);
                if is_new && !shared.is_empty() && other.set.cells_for(board, x).all(|cell| seen.contains(cell)) {
                    offer(board, [&other.set, set], x, shared, sink)?;
                }
            }
        }
        for digit in reaching.iter() {
            if let Some(first) = set.cells_for(board, digit).next() {
                starting_at[slot(first, digit)].push(members.len() as u32);
            }
        }
        members.push(Member { set: *set, reaching });
    }
    CONTINUE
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
    if zs.is_empty() || first.cells(board).any(|cell| second.cells(board).any(|other| other == cell)) {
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
