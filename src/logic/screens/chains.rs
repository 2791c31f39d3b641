//! The candidates that chains can remove, found for all of them at once from the closure of the links.

use crate::bits::BitSet;
use crate::logic::board::{PencilGrid, is_pair};
use crate::logic::effect::Candidate;
use crate::model::DigitSet;

/// Some of the board's candidates, which are numbered in reading order.
type Candidates<const WORDS: usize> = BitSet<WORDS>;

/// Enough words for a Sudoku that has stalled, and for any 9x9.
const FEW_WORDS: usize = 4;
const MANY_WORDS: usize = 12;

/// For each cell, the digits whose assumption leaves some cell or house no option.
pub struct ChainVictims {
    /// Where that cell or house has two options.
    pub alternating: Vec<DigitSet>,
    /// Where it has any number.
    pub forcing: Vec<DigitSet>,
}

impl ChainVictims {
    pub fn new(board: &PencilGrid) -> Option<Self> {
        let mut all = Vec::with_capacity(Candidates::<FEW_WORDS>::CAPACITY);
        for (cell, digits) in board.candidate_table().iter().enumerate() {
            digits.iter().for_each(|digit| all.push(Candidate { cell, digit }));
        }
        if all.len() <= Candidates::<FEW_WORDS>::CAPACITY {
            Some(Self::among::<FEW_WORDS>(board, &all))
        } else {
            (all.len() <= Candidates::<MANY_WORDS>::CAPACITY).then(|| Self::among::<MANY_WORDS>(board, &all))
        }
    }

    fn among<const WORDS: usize>(board: &PencilGrid, all: &[Candidate]) -> Self {
        // The options of each cell, and of each digit in each house.
        let mut in_cell = vec![Candidates::<WORDS>::EMPTY; board.cells().len()];
        let mut in_house = vec![Candidates::EMPTY; board.place_table().len()];
        for (number, &Candidate { cell, digit }) in all.iter().enumerate() {
            in_cell[cell].insert(number);
            for position in board.positions(cell) {
                in_house[board.slot(position.house, digit)].insert(number);
            }
        }
        let struck = closure(board, all, &in_cell, &in_house);

        // Striking out is mutual, so those that strike out every option are those that every option strikes out.
        in_cell.fill(Candidates::FULL);
        in_house.fill(Candidates::FULL);
        for (&Candidate { cell, digit }, &struck) in all.iter().zip(&struck) {
            in_cell[cell] = in_cell[cell] & struck;
            for position in board.positions(cell) {
                let slot = board.slot(position.house, digit);
                in_house[slot] = in_house[slot] & struck;
            }
        }
        let (mut alternating, mut forcing) = (Candidates::EMPTY, Candidates::EMPTY);
        let mut gather = |victims: Candidates<WORDS>, options: u32| {
            forcing |= victims.only_if(options != 0);
            alternating |= victims.only_if(is_pair(options));
        };
        in_cell.iter().zip(board.candidate_table()).for_each(|(&victims, digits)| gather(victims, digits.0));
        in_house.iter().zip(board.place_table()).for_each(|(&victims, &places)| gather(victims, places));
        let by_cell = |victims: Candidates<WORDS>| {
            let mut table = vec![DigitSet::EMPTY; board.cells().len()];
            victims.for_each(|number| table[all[number].cell] |= DigitSet::of(all[number].digit));
            table
        };
        Self { alternating: by_cell(alternating), forcing: by_cell(forcing) }
    }
}

/// For each candidate, all those that it strikes out, directly or through the candidates that it forces.
fn closure<const WORDS: usize>(
    board: &PencilGrid,
    all: &[Candidate],
    in_cell: &[Candidates<WORDS>],
    in_house: &[Candidates<WORDS>],
) -> Vec<Candidates<WORDS>> {
    // A candidate's partners are forced once it is struck out.
    let (mut struck, mut partners) = (Vec::with_capacity(all.len()), Vec::with_capacity(all.len()));
    let mut partnered = Candidates::EMPTY;
    for (number, &Candidate { cell, digit }) in all.iter().enumerate() {
        let mut rivals = in_cell[cell];
        let mut others = rivals.only_if(is_pair(board.candidates(cell).0));
        for position in board.positions(cell) {
            let slot = board.slot(position.house, digit);
            rivals |= in_house[slot];
            others |= in_house[slot].only_if(is_pair(board.place_table()[slot]));
        }
        for &far in board.far_peers(cell) {
            in_cell[far].iter().filter(|&other| all[other].digit == digit).for_each(|other| rivals.insert(other));
        }
        if !others.is_empty() {
            partnered.insert(number);
        }
        rivals.remove(number);
        others.remove(number);
        struck.push(rivals);
        partners.push(others);
    }
    let forced_by = |&rivals: &Candidates<WORDS>| {
        let mut forced = Candidates::EMPTY;
        (rivals & partnered).for_each(|rival| forced |= partners[rival]);
        forced
    };
    let mut forced: Vec<_> = struck.iter().map(forced_by).collect();
    // The sets of the candidates before `start` are complete, so a search need not go on from those.
    for start in 0..all.len() {
        let (mut pending, mut reached, mut all_struck) = (forced[start], Candidates::EMPTY, struck[start]);
        while let Some(next) = pending.first() {
            reached.insert(next);
            all_struck |= struck[next];
            if next < start {
                reached |= forced[next];
            } else {
                pending |= forced[next];
            }
            pending = pending - reached;
        }
        (forced[start], struck[start]) = (reached, all_struck);
    }
    struck
}
