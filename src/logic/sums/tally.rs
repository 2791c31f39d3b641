//! Whole houses, cages and clues, each added or taken away, as one equation over the blank cells that are left.

use crate::logic::board::PencilGrid;
use crate::model::{CagedCells, Cell, CellIndex, Combinations, Condition, Constraint, HouseIndex};

/// A clue that counts a cell more often, as an arrow from a number does, is left out.
pub const HEAVIEST: i32 = 3;

/// The most cells in a tally that is bounded, each as often as it counts.
pub const WIDEST: usize = 26;

#[derive(Clone, Copy)]
pub enum Origin {
    House(HouseIndex),
    Cage(usize),
    Constraint(usize),
}

/// The blank cells, each times its weight, make the total.
pub struct Addend {
    pub origin: Origin,
    pub terms: Vec<(CellIndex, i32)>,
    pub total: i32,
    /// The cells whose digits are reckoned into the total.
    pub filled: Vec<CellIndex>,
}

impl Addend {
    /// The houses in their order, then the cages and the clues that state a sum.
    pub fn all(board: &PencilGrid) -> Vec<Self> {
        let plain = |origin, cells: &[CellIndex], total: u32| {
            Self::new(board, origin, cells.iter().map(|&cell| (cell, 1)), total as i32)
        };
        let house_total = board.puzzle.geometry().house_total();
        let mut all: Vec<Self> =
            board.houses().map(|house| plain(Origin::House(house), board.house(house), house_total)).collect();
        let mut clues = Vec::new();
        for (number, cage) in board.puzzle.cages().iter().enumerate() {
            clues.extend(cage.sum().map(|sum| plain(Origin::Cage(number), &board.cages[number], sum)));
        }
        for part in &board.clues.primitives {
            let (origin, constraint) =
                (Origin::Constraint(part.constraint), &board.puzzle.constraints()[part.constraint]);
            clues.extend(match &part.condition {
                Condition::Combination(Combinations::WithSum(sum)) => Some(plain(origin, &part.cells, *sum)),
                Condition::Linear { coefficients, total }
                    if coefficients.iter().all(|weight| weight.abs() <= HEAVIEST) =>
                {
                    Some(Self::new(board, origin, part.cells.iter().copied().zip(coefficients.iter().copied()), *total))
                }
                _ => Self::once_settled(board, origin, constraint),
            });
        }
        all.extend(clues.into_iter().filter(|clue| !clue.terms.is_empty()));
        all
    }

    /// A clue whose placed digits have settled which of its cells it adds up.
    fn once_settled(board: &PencilGrid, origin: Origin, constraint: &Constraint) -> Option<Self> {
        let index = |&cell: &Cell| board.puzzle.geometry().index(cell);
        let cells = constraint.summed_cells(|cell| board.digit(index(&cell)))?;
        let addend = Self::new(board, origin, cells.iter().map(|cell| (index(cell), 1)), constraint.value()? as i32);
        Some(Self { filled: board.filled_among(&constraint.cells().iter().map(index).collect::<Vec<_>>()), ..addend })
    }

    fn new(board: &PencilGrid, origin: Origin, terms: impl Iterator<Item = (CellIndex, i32)>, total: i32) -> Self {
        let mut addend = Self { origin, terms: Vec::new(), total, filled: Vec::new() };
        for (cell, weight) in terms {
            match board.digit(cell) {
                Some(digit) => {
                    addend.total -= weight * i32::from(digit);
                    addend.filled.push(cell);
                }
                None => addend.terms.push((cell, weight)),
            }
        }
        addend
    }

    pub fn is_house(&self) -> bool {
        matches!(self.origin, Origin::House(_))
    }
}

#[derive(Clone)]
pub struct Tally<'a> {
    pub addends: &'a [Addend],
    /// For each addend: 1 if it is added, -1 if it is taken away, and else 0.
    pub signs: Vec<i32>,
    /// For each cell.
    pub weights: Vec<i32>,
    /// The cells that are added, then those that are subtracted: at least once, at least twice and so on. The last
    /// layer has those that count too often.
    pub layers: [[CagedCells; HEAVIEST as usize + 1]; 2],
    pub total: i32,
    /// The number of cells, each as often as it counts.
    pub width: i32,
    pub house_count: usize,
    pub clue_count: usize,
    /// Tells tallies apart, nearly always.
    pub key: u64,
}

impl<'a> Tally<'a> {
    pub fn new(board: &PencilGrid, addends: &'a [Addend]) -> Self {
        let (signs, weights) = (vec![0; addends.len()], vec![0; board.cells().len()]);
        let layers = Default::default();
        Self { addends, signs, weights, layers, total: 0, width: 0, house_count: 0, clue_count: 0, key: 0 }
    }

    /// Adds an addend, or with a `sign` of -1 takes it away. It then counts once at most.
    pub fn add(&mut self, number: usize, sign: i32) {
        let addend = &self.addends[number];
        for &(cell, weight) in &addend.terms {
            for _ in 0..weight.abs() {
                let (old, new) = (self.weights[cell], self.weights[cell] + sign * weight.signum());
                self.weights[cell] = new;
                self.width += new.abs() - old.abs();
                let depth = old.abs().min(new.abs()) as usize;
                if let Some(layer) = self.layers[usize::from(old + new < 0)].get_mut(depth) {
                    layer.toggle(cell);
                }
            }
        }
        self.total += sign * addend.total;
        (self.house_count, self.clue_count) = self.counts_with(number, sign);
        self.signs[number] += sign;
        self.key = self.key_with(number, sign);
    }

    /// The cells that have not cancelled out.
    pub fn cells(&self) -> CagedCells {
        self.layers[0][0] | self.layers[1][0]
    }

    /// Whether it has cells, but few enough to be bounded, and counts none too often.
    #[inline]
    pub fn is_bounded(&self) -> bool {
        let [too_often_added, too_often_subtracted] = self.layers.each_ref().map(|side| side[HEAVIEST as usize]);
        (1..=WIDEST as i32).contains(&self.width) && (too_often_added | too_often_subtracted).is_empty()
    }

    /// How many houses and how many clues it has after [`Self::add`].
    #[inline]
    pub fn counts_with(&self, number: usize, sign: i32) -> (usize, usize) {
        let step = |count: usize| if self.signs[number] + sign == 0 { count - 1 } else { count + 1 };
        match self.addends[number].is_house() {
            true => (step(self.house_count), self.clue_count),
            false => (self.house_count, step(self.clue_count)),
        }
    }

    /// What [`Self::add`] would make of the key.
    #[inline]
    pub fn key_with(&self, number: usize, sign: i32) -> u64 {
        let scattered = (number as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_pow(3);
        self.key.wrapping_add(scattered.wrapping_mul(i64::from(sign) as u64))
    }

    /// What [`Self::add`] would add to the width.
    #[inline]
    pub fn widening(&self, number: usize, sign: i32) -> i32 {
        let change =
            |&(cell, weight): &(CellIndex, i32)| (self.weights[cell] + sign * weight).abs() - self.weights[cell].abs();
        self.addends[number].terms.iter().map(change).sum()
    }

    /// How many of an addend's cells would cancel against the tally's.
    #[inline]
    pub fn cancelled(&self, number: usize, sign: i32) -> usize {
        self.addends[number].terms.iter().filter(|&&(cell, weight)| self.weights[cell] * sign * weight < 0).count()
    }

    /// Brings in each clue, either way round, that `is_wanted`.
    pub fn absorb(&mut self, is_wanted: impl Fn(&Self, usize, i32) -> bool) {
        for number in self.addends.partition_point(Addend::is_house)..self.addends.len() {
            let sign = if self.widening(number, 1) < self.widening(number, -1) { 1 } else { -1 };
            if self.signs[number] == 0 && is_wanted(self, number, sign) {
                self.add(number, sign);
            }
        }
    }

    /// The same with its sides swapped.
    pub fn negated(&self) -> Self {
        let negate = |numbers: &[i32]| numbers.iter().map(|number| -number).collect();
        let (signs, weights) = (negate(&self.signs), negate(&self.weights));
        let layers = [self.layers[1], self.layers[0]];
        Self { signs, weights, layers, total: -self.total, key: self.key.wrapping_neg(), ..*self }
    }

    /// Each addend that is in it, with its sign.
    pub fn used(&self) -> impl Iterator<Item = (&'a Addend, i32)> + Clone {
        self.addends.iter().zip(self.signs.iter().copied()).filter(|&(_, sign)| sign != 0)
    }
}
