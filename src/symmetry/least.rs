//! The normal form of a puzzle of any kind.

use itertools::Itertools;

use super::maps::{CellMap, has_free_digits, has_shapes, relabelled, reversed};
use super::normal::normalize_classic;
use crate::model::{Constraint, Digit, Puzzle, Role};

/// The one puzzle that stands for all that [`shuffle`](super::shuffle) can make of this one. Its label, author
/// and notes are kept.
///
/// | Puzzle | Normal form |
/// |---|---|
/// | With cages, regions or constraints | The least of its turns and mirror images, with its digits kept or reversed |
/// | A plain 9x9 Sudoku | What [`normalize_classic`] gives |
/// | Any other | `None` |
///
/// ```
/// use sumoku::symmetry::{normalize, shuffle};
///
/// let killer = "aabb\ncdde\ncffe\ngghh\na=3 b=7 c=5 d=5 e=5 f=5 g=7 h=3".parse()?;
/// assert_eq!(normalize(&shuffle(&killer, 7, 0)).unwrap(), normalize(&killer).unwrap());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn normalize(puzzle: &Puzzle) -> Option<Puzzle> {
    if !has_shapes(puzzle) {
        return Some(Puzzle::from(normalize_classic(&puzzle.as_classic()?)?).with_metadata_of(puzzle));
    }
    let puzzle = &tidied(puzzle);
    let is_free = has_free_digits(puzzle);
    let reversed = reversed(puzzle).filter(|_| !is_free);
    let turns: Vec<CellMap> = CellMap::turns(puzzle.size()).collect();
    let mut images = Vec::new();
    for version in [puzzle].into_iter().chain(&reversed) {
        images.extend(turns.iter().map(|turn| (outline(version, turn), version, turn)));
    }
    images.sort_by(|first, second| first.0.cmp(&second.0));
    // Only images whose outlines tie for the least need be built and compared.
    images.chunk_by(|first, second| first.0 == second.0).find_map(|tied| {
        let built = tied.iter().filter_map(|(_, version, turn)| turn.apply(version));
        let built = built.map(|image| if is_free { numbered_as_they_come(&image) } else { image });
        built.min_by(|first, second| clues(first).cmp(&clues(second)))
    })
}

/// The puzzle with each constraint once, and with its digits in order.
fn tidied(puzzle: &Puzzle) -> Puzzle {
    let tidy = |constraint: &Constraint| {
        let mut digits = constraint.digits().to_vec();
        digits.sort_unstable();
        // A quad's digit counts as often as it is listed, and a candidate once.
        if constraint.rule.signature().role == Role::PencilMarks {
            digits.dedup();
        }
        constraint.in_lowest_order().with_digits(digits)
    };
    let constraints = puzzle.constraints().iter().map(tidy).unique().collect();
    puzzle.clone().with_constraints(constraints).expect("the constraints were valid before")
}

/// The height of the blocks, so that oblong ones come out lying down as usual, and then the sum in each cell's cage.
fn outline(puzzle: &Puzzle, turn: &CellMap) -> (Option<usize>, Vec<Option<u32>>) {
    let geometry = turn.geometry(puzzle.geometry());
    let mut sums = vec![None; geometry.cell_count()];
    for cage in puzzle.cages() {
        cage.cells().iter().for_each(|&cell| sums[geometry.index(turn.cell(cell))] = cage.sum());
    }
    (geometry.block_shape().map(|shape| shape.height), sums)
}

/// All that can tell two images apart.
fn clues(puzzle: &Puzzle) -> impl Ord + use<> {
    let regions: Vec<_> = puzzle.geometry().cells().map(|cell| puzzle.region_of(cell)).collect();
    (regions, puzzle.cages().to_vec(), puzzle.constraints().to_vec(), puzzle.givens().clone())
}

fn numbered_as_they_come(puzzle: &Puzzle) -> Puzzle {
    let mut seen = Vec::new();
    relabelled(puzzle, &mut |digit| {
        let place = seen.iter().position(|&earlier| earlier == digit).unwrap_or(seen.len());
        seen.extend((place == seen.len()).then_some(digit));
        place as Digit + 1
    })
}
