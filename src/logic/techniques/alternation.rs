//! Cells that clues keep alike or opposite in a class of digits: high and low on a whisper, odd and even on a dot.

use crate::logic::board::PencilGrid;
use crate::logic::clues::CluePart;
use crate::model::{CellIndex, DigitSet};

/// The cells of one side all hold a digit of the class, and none of the other side does. Which side is not known.
pub struct Alternation {
    pub sides: [Vec<CellIndex>; 2],
    /// The constraints that link them.
    pub constraints: Vec<usize>,
}

struct Link {
    cells: [CellIndex; 2],
    is_opposite: bool,
    constraint: usize,
}

pub fn alternations(board: &PencilGrid, class: DigitSet) -> Vec<Alternation> {
    let mut links: Vec<Link> = board.clues.primitives.iter().filter_map(|clue| link(board, clue, class)).collect();
    let mut found = Vec::new();
    while let Some(first) = links.first() {
        let mut alternation = Alternation { sides: [vec![first.cells[0]], Vec::new()], constraints: Vec::new() };
        while let Some(number) =
            links.iter().position(|link| link.cells.iter().any(|&cell| alternation.side_of(cell).is_some()))
        {
            alternation.add(links.remove(number));
        }
        found.push(alternation);
    }
    found
}

impl Alternation {
    fn side_of(&self, cell: CellIndex) -> Option<usize> {
        self.sides.iter().position(|side| side.contains(&cell))
    }

    fn add(&mut self, Link { cells: [first, second], is_opposite, constraint }: Link) {
        let (side, new) = match (self.side_of(first), self.side_of(second)) {
            (Some(side), None) => (side, second),
            (None, Some(side)) => (side, first),
            _ => return,
        };
        self.sides[side ^ usize::from(is_opposite)].push(new);
        if !self.constraints.contains(&constraint) {
            self.constraints.push(constraint);
        }
    }
}

/// What a clue on two cells, whose classes are both open, says of them.
fn link(board: &PencilGrid, clue: &CluePart, class: DigitSet) -> Option<Link> {
    let cells: [CellIndex; 2] = clue.cells[..].try_into().ok()?;
    let [first, second] = cells.map(|cell| board.candidates(cell));
    let is_open = |digits: DigitSet| digits.intersects(class) && !digits.is_subset_of(class);
    if !is_open(first) || !is_open(second) {
        return None;
    }
    let allows = |first: DigitSet, second: DigitSet| clue.filter(board, &mut [first, second]);
    let may_agree = allows(first & class, second & class) || allows(first - class, second - class);
    let may_differ = allows(first & class, second - class) || allows(first - class, second & class);
    (may_agree != may_differ).then_some(Link { cells, is_opposite: may_differ, constraint: clue.constraint })
}
