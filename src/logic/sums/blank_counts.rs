//! Counts the blank cells of the cages in each house, which tells how long a group's sums are before they are built.

use super::house_group::mask_of;
use crate::logic::board::PencilGrid;
use crate::model::{CellIndex, HouseIndex};

const WIDTH: usize = 16;

/// A count for each of so many cages. The compiler adds and compares a whole chunk at once.
type Chunk = [u8; WIDTH];

#[derive(Clone, Copy)]
enum Counted {
    Not,
    Loose,
    /// With the cell's bit in the cage's mask.
    InCage(usize, u16),
}

pub struct BlankCounts {
    /// For each cage, a bit for each of its blank cells.
    pub masks: Vec<u16>,
    /// Their number in each cage.
    in_cage: Vec<Chunk>,
    /// Their number in each house and cage.
    in_house: Vec<Chunk>,
    /// For each house, the number of its blank cells that are in no cage.
    loose: Vec<u32>,
    cells: Vec<Counted>,
}

impl BlankCounts {
    pub fn new(board: &PencilGrid) -> Self {
        let totals = &board.clues.totals;
        let chunks = totals.len().div_ceil(WIDTH);
        let (mut in_cage, mut in_house) =
            (vec![Chunk::default(); chunks], vec![Chunk::default(); chunks * board.houses().len()]);
        let mut loose: Vec<u32> = board.houses().map(|house| board.blank_places(house).count_ones()).collect();
        let mut cells: Vec<_> =
            board.cells().map(|cell| board.digit(cell).map_or(Counted::Loose, |_| Counted::Not)).collect();
        for (cage, total) in totals.iter().enumerate() {
            for (bit, &cell) in total.cells.iter().enumerate().filter(|&(_, &cell)| board.digit(cell).is_none()) {
                cells[cell] = Counted::InCage(cage, 1 << bit);
                in_cage[cage / WIDTH][cage % WIDTH] += 1;
                for position in board.positions(cell) {
                    in_house[position.house * chunks + cage / WIDTH][cage % WIDTH] += 1;
                    loose[position.house] -= 1;
                }
            }
        }
        let masks = totals.iter().map(|total| mask_of(&total.cells, |cell| board.digit(cell).is_none())).collect();
        Self { masks, in_cage, in_house, loose, cells }
    }

    /// Stops counting a cell.
    pub fn fill(&mut self, board: &PencilGrid, cell: CellIndex) {
        let houses = board.positions(cell).iter().map(|position| position.house);
        match std::mem::replace(&mut self.cells[cell], Counted::Not) {
            Counted::Not => {}
            Counted::Loose => houses.for_each(|house| self.loose[house] -= 1),
            Counted::InCage(cage, bit) => {
                self.masks[cage] &= !bit;
                self.in_cage[cage / WIDTH][cage % WIDTH] -= 1;
                houses.for_each(|house| self.in_house[house * self.in_cage.len() + cage / WIDTH][cage % WIDTH] -= 1);
            }
        }
    }

    /// The number of blank cells in the group's sum of innies, in its sum of outies and in its shortest sum.
    pub fn lengths(&self, houses: &[HouseIndex]) -> [u32; 3] {
        let mut lengths = [houses.iter().map(|&house| self.loose[house]).sum::<u32>(); 3];
        for (chunk, whole) in self.in_cage.iter().enumerate() {
            let mut inside = Chunk::default();
            for &house in houses {
                let more = &self.in_house[house * self.in_cage.len() + chunk];
                for cage in 0..WIDTH {
                    inside[cage] = inside[cage].wrapping_add(more[cage]);
                }
            }
            // A cage that crosses the edge has at most 15 cells on either side, so a chunk's total fits a byte.
            let (mut innies, mut outies, mut shortest) = (0u8, 0u8, 0u8);
            for cage in 0..WIDTH {
                let (inside, outside) = (inside[cage], whole[cage].wrapping_sub(inside[cage]));
                innies = innies.wrapping_add(if outside > 0 { inside } else { 0 });
                outies = outies.wrapping_add(if inside > 0 { outside } else { 0 });
                shortest = shortest.wrapping_add(if inside < outside { inside } else { outside });
            }
            lengths[0] += u32::from(innies);
            lengths[1] += u32::from(outies);
            lengths[2] += u32::from(shortest);
        }
        lengths
    }
}
