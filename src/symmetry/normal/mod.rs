//! The normal (minlex) form of a classic grid.
//!
//! The form is written one row at a time. A [`Transform`] is one way to get the rows written so far out of the grid;
//! only those that give the smallest rows are kept. Columns that have been blank so far are *tied*: their order is
//! left open until a later row decides it, so a sparse grid has only a handful of transforms.

mod full;
mod lines;
#[cfg(test)]
mod tests;
mod transform;

use self::lines::{LineIndex, Lines};
use self::transform::{NEW, RowKey, Ties, Transform};
use crate::model::{ClassicGrid, Digit};

/// The smallest grid, blank lowest, that transposing, reordering bands, stacks, rows and columns, and relabelling
/// can make of this one. Two grids are equivalent exactly when their normal forms are equal.
///
/// The grid may have any number of solutions. Gives `None` if a digit is repeated in a house.
///
/// ```
/// let mut line = [b'.'; 81];
/// line[0] = b'7';
/// let normal = sumoku::symmetry::normalize_classic(&sumoku::ClassicGrid::from_line(&line).unwrap()).unwrap();
/// assert_eq!(normal.to_string(), ".".repeat(80) + "1");
/// ```
pub fn normalize_classic(grid: &ClassicGrid) -> Option<ClassicGrid> {
    let lines = Lines::new(grid)?;
    let mut search =
        if grid.digits().contains(&0) { MinlexSearch::new(&lines) } else { MinlexSearch::of_full_grid(&lines) };
    let mut normal = [0; 81];
    for row in normal.chunks_exact_mut(9) {
        row.copy_from_slice(&search.next_row());
    }
    Some(ClassicGrid(normal))
}

struct MinlexSearch<'a> {
    lines: &'a Lines,
    /// Every transform that gives the rows written so far.
    transforms: Vec<Transform>,
    /// The transforms that give the smallest next row, each with the line that it takes.
    winners: Vec<(Transform, LineIndex)>,
    ties: Ties,
    labels_used: Digit,
}

impl<'a> MinlexSearch<'a> {
    /// Enough for most puzzles, and small enough for the allocator's fast path.
    const USUAL_TRANSFORMS: usize = 24;

    fn new(lines: &'a Lines) -> Self {
        let mut transforms = Vec::with_capacity(Self::USUAL_TRANSFORMS);
        transforms.push(Transform::START);
        Self { lines, transforms, winners: Vec::with_capacity(Self::USUAL_TRANSFORMS), ties: Ties::ALL, labels_used: 0 }
    }

    /// A full first row ties in all 23,328 ways, so the second row chooses the column orders beforehand.
    fn of_full_grid(lines: &'a Lines) -> Self {
        Self { lines, transforms: full::best_starts(lines), winners: Vec::new(), ties: Ties::NONE, labels_used: 0 }
    }

    fn next_row(&mut self) -> [Digit; 9] {
        let values = self.find_winners().values();
        self.transforms.clear();
        let advanced = self.winners.iter().map(|(transform, line)| transform.taking(*line, self.lines, self.ties));
        self.transforms.extend(advanced);
        if self.ties != Ties::NONE {
            self.branch_on_twins(&values);
            self.ties = self.ties.after(&values);
        }
        self.label(values)
    }

    fn find_winners(&mut self) -> RowKey {
        let mut smallest = RowKey::MAX;
        for transform in &self.transforms {
            for line in transform.choices(self.lines) {
                let key = transform.key(self.lines.digits(line), self.ties);
                if key < smallest {
                    smallest = key;
                    self.winners.clear();
                }
                if key == smallest {
                    self.winners.push((*transform, line));
                }
            }
        }
        smallest
    }

    /// Tied columns or stacks that get new digits alike read the same in any order, but label them differently.
    fn branch_on_twins(&mut self, values: &[Digit; 9]) {
        let triples = values.as_chunks::<3>().0;
        for (stack, triple) in triples.iter().enumerate() {
            let tied = self.ties.columns(stack);
            let twins = usize::from(tied > 0 && triple[0] == NEW)
                + usize::from(tied > 1 && triple[1] == NEW)
                + usize::from(tied > 2 && triple[2] == NEW);
            if twins > 1 {
                self.branch(3 * stack + tied - twins, twins, 1);
            }
        }
        let tied = self.ties.stacks();
        let are_twins = |left: usize| tied > left + 1 && triples[left] == triples[left + 1] && triples[left] != [0; 3];
        match (are_twins(0), are_twins(1)) {
            (true, true) => self.branch(0, 3, 3),
            (true, false) => self.branch(0, 2, 3),
            (false, true) => self.branch(3, 2, 3),
            (false, false) => {}
        }
    }

    /// Multiplies the transforms by every order of `count` runs of `width` columns that start at `first`.
    fn branch(&mut self, first: usize, count: usize, width: usize) {
        for last in 1..count {
            for index in 0..self.transforms.len() {
                for other in 0..last {
                    let swapped = self.transforms[index].swapping(first + other * width, first + last * width, width);
                    self.transforms.push(swapped);
                }
            }
        }
    }

    /// Numbers the row's new digits from left to right.
    fn label(&mut self, mut values: [Digit; 9]) -> [Digit; 9] {
        if self.labels_used == 9 {
            return values;
        }
        for (place, value) in values.iter_mut().enumerate().filter(|(_, value)| **value == NEW) {
            self.labels_used += 1;
            *value = self.labels_used;
            self.transforms.iter_mut().for_each(|transform| transform.label(place, *value, self.lines));
        }
        values
    }
}
