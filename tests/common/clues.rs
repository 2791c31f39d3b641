//! Random constraints that a full grid satisfies. They are worked out here, without the library's help.

#[path = "group_clues.rs"]
mod groups;
#[path = "line_clues.rs"]
mod lines;

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use sumoku::{Cell, Constraint, Grid, Operator, Puzzle, Rule};

pub struct Clues<'a> {
    /// It gives the blocks or regions.
    pub puzzle: &'a Puzzle,
    pub grid: &'a Grid,
    pub random: &'a mut ChaCha8Rng,
}

impl Clues<'_> {
    /// One constraint of the rule, after any marks that it needs. `None` if a few tries find none.
    pub fn of(&mut self, rule: Rule) -> Option<Vec<Constraint>> {
        match rule.name() {
            "negative" => Some(self.negative()),
            _ => (0..30).find_map(|_| self.attempt(rule)).map(|constraint| vec![constraint]),
        }
    }

    fn attempt(&mut self, rule: Rule) -> Option<Constraint> {
        let size = self.grid.size() as u32;
        let length = self.random.random_range(2..=size.max(2) as usize);
        let on = |cells: Vec<Cell>| Constraint::new(rule, cells);
        let any = |_: &[u32], _| true;
        Some(match rule.name() {
            "distinct" if self.random.random() => {
                let holding = |digit| self.grid.filled().filter(|own| own.1 == digit).choose(self.random).unwrap().0;
                on((1..=size as u8).map(holding).collect())
            }
            "distinct" => on(self.walk(2..=length, &|line, next| !line.contains(&next))?.0),
            "candidates" => {
                let (cells, digits) = self.walk(1..=2, &any)?;
                let digits = digits.into_iter().chain([self.random.random_range(1..=size)]);
                on(cells).with_digits(BTreeSet::from_iter(digits.map(|digit| digit as u8)))
            }
            "odd" => on(self.walk(1..=1, &|_, next| next % 2 == 1)?.0),
            "even" => on(self.walk(1..=1, &|_, next| next % 2 == 0)?.0),
            "sum" => {
                let (mut cells, _) = self.walk(1..=length + 3, &any)?;
                cells.extend(self.random.random_bool(0.2).then_some(cells[0]));
                on(cells.clone()).with_value(self.digits(&cells).iter().sum())
            }
            "little-killer" => {
                let cells = self.crossing(&[(1, 1), (1, -1), (-1, 1), (-1, -1)]);
                on(cells.clone()).with_value(self.digits(&cells).iter().sum())
            }
            "sandwich" => {
                let cells = self.crossing(&[(0, 1), (1, 0), (0, -1), (-1, 0)]);
                let digits = self.digits(&cells);
                on(cells).with_value(
                    digits.split(|&digit| digit == 1 || digit == size).nth(1).filter(|_| size > 1)?.iter().sum(),
                )
            }
            "arrow" => {
                let bulb = self.random.random_range(1..=2);
                let (cells, digits) = self.walk(bulb + 1..=12, &any)?;
                let number = if bulb == 1 { digits[0] } else { 10 * digits[0] + digits[1] };
                let end = (bulb + 1..=cells.len()).find(|&end| digits[bulb..end].iter().sum::<u32>() == number)?;
                let is_readable = bulb == 1 || (cells[0] < cells[1] && digits[1] < 10);
                is_readable.then(|| on(cells[..end].to_vec()).with_value(bulb as u32))?
            }
            "region-sum" => {
                let (mut cells, _) = self.walk(2..=12, &any)?;
                let is_even = |cells: &[Cell]| {
                    let runs = cells.chunk_by(|&a, &b| self.puzzle.region_of(a) == self.puzzle.region_of(b));
                    runs.clone().count() > 1 && runs.map(|run| self.digits(run).iter().sum::<u32>()).all_equal()
                };
                while !is_even(&cells) {
                    cells.pop()?;
                }
                on(cells)
            }
            "greater" => on(self.neighbours(&|a, b| a > b)?.0),
            "difference" => {
                self.neighbours(&|a, b| a.abs_diff(b) <= 2).map(|(cells, a, b)| on(cells).with_value(a.abs_diff(b)))?
            }
            "ratio" => {
                self.neighbours(&|a, b| a == 2 * b || a == 3 * b).map(|(cells, a, b)| on(cells).with_value(a / b))?
            }
            "xv" => {
                self.neighbours(&|a, b| a + b == 5 || a + b == 10).map(|(cells, a, b)| on(cells).with_value(a + b))?
            }
            "anti-knight" | "anti-king" => {
                let leap = if rule == Rule::ANTI_KING { 1 } else { 2 };
                let is_leap = |a: Cell, b: Cell| a.row.abs_diff(b.row) * a.column.abs_diff(b.column) == leap;
                let clashes = self.grid.filled().tuple_combinations().any(|(a, b)| a.1 == b.1 && is_leap(a.0, b.0));
                (!clashes).then(|| on(Vec::new()))?
            }
            "thermo" => on(self.walk(2..=length, &|line, next| line.last() < Some(&next))?.0),
            "whisper" => {
                let gap = *[2, size.div_ceil(2)].choose(self.random)?;
                let is_far = |line: &[u32], next| line.last().is_none_or(|last| last.abs_diff(next) >= gap);
                on(self.walk(2..=length, &is_far)?.0).with_value(gap)
            }
            "renban" => {
                let extends =
                    |line: &[u32], next: u32| line.is_empty() || line.iter().any(|own| own.abs_diff(next) == 1);
                on(self.walk(2..=length, &|line, next| !line.contains(&next) && extends(line, next))?.0)
            }
            "palindrome" => {
                let (cells, digits) =
                    self.walk(2..=length.min(5), &|line, next| line.len() < 2 || line.contains(&next))?;
                digits.iter().eq(digits.iter().rev()).then(|| on(cells))?
            }
            "between" => {
                let (cells, digits) = self.walk(3..=length.clamp(3, 5), &any)?;
                let (first, last) = (digits[0], digits[digits.len() - 1]);
                let inside = first.min(last) + 1..first.max(last);
                digits[1..digits.len() - 1].iter().all(|digit| inside.contains(digit)).then(|| on(cells))?
            }
            "quad" => {
                let (row, column) =
                    (0..size as usize - 1).cartesian_product(0..size as usize - 1).choose(self.random)?;
                let cells = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| Cell::new(row + down, column + right));
                let digits = self.digits(&cells).into_iter().take(self.random.random_range(1..=4));
                on(cells.into()).with_digits(digits.map(|digit| digit as u8).sorted())
            }
            "calc" => {
                let (cells, digits) = self.walk(1..=length.min(6), &any)?;
                let digits = digits.into_iter().sorted().collect_vec();
                let (&largest, rest) = digits.split_last()?;
                let (sum, product): (u32, u32) = (rest.iter().sum(), rest.iter().product());
                let (operator, value) = match self.random.random_range(0..4) {
                    0 => (Operator::Add, largest + sum),
                    1 => (Operator::Subtract, largest.checked_sub(sum)?),
                    2 => (Operator::Multiply, largest * product),
                    _ => (Operator::Divide, (largest % product == 0).then_some(largest / product)?),
                };
                on(cells).with_value(value).with_operator(if self.random.random_bool(0.3) {
                    Operator::Hidden
                } else {
                    operator
                })
            }
            _ => self.along_a_line(rule, length)?,
        })
    }

    /// Marks every pair of neighbours that has one of the relations, and denies it of the others.
    fn negative(&mut self) -> Vec<Constraint> {
        let relation = *[Rule::DIFFERENCE, Rule::RATIO, Rule::XV].choose(self.random).unwrap();
        let pairs = self.grid.filled().tuple_combinations().filter(|(a, b)| distance(a.0, b.0) == 1);
        let marks = pairs.filter_map(|((first, a), (second, b))| {
            let mark = |rule, value: u8| Some(Constraint::new(rule, [first, second]).with_value(value.into()));
            match (relation.name(), a.min(b), a.max(b)) {
                ("xv", ..) if a + b == 5 || a + b == 10 => mark(Rule::XV, a + b),
                // A dot of either colour will do for both relations.
                ("difference" | "ratio", 1, 2) => {
                    mark(*[Rule::DIFFERENCE, Rule::RATIO].get(first.row % 2)?, 1 + first.row as u8 % 2)
                }
                ("difference", low, high) if low + 1 == high => mark(Rule::DIFFERENCE, 1),
                ("ratio", low, high) if 2 * low == high => mark(Rule::RATIO, 2),
                _ => None,
            }
        });
        marks.chain([Constraint::new(Rule::NEGATIVE, []).with_relation(relation)]).collect()
    }

    fn digits(&self, cells: &[Cell]) -> Vec<u32> {
        cells.iter().map(|&cell| self.grid.get(cell).unwrap().into()).collect()
    }

    /// A line of king's moves, as long as it can get, each of whose digits suits those before it.
    fn walk(
        &mut self,
        lengths: std::ops::RangeInclusive<usize>,
        suits: &dyn Fn(&[u32], u32) -> bool,
    ) -> Option<(Vec<Cell>, Vec<u32>)> {
        let (mut cells, mut digits) = (Vec::new(), Vec::new());
        while cells.len() < *lengths.end() {
            let is_next = |cell: Cell| {
                let touches = |last: &Cell| last.row.abs_diff(cell.row) <= 1 && last.column.abs_diff(cell.column) <= 1;
                cells.last().is_none_or(touches) && !cells.contains(&cell)
            };
            let options = self.grid.filled().filter(|&(cell, digit)| is_next(cell) && suits(&digits, digit.into()));
            let Some((cell, digit)) = options.choose(self.random) else { break };
            cells.push(cell);
            digits.push(digit.into());
        }
        lengths.contains(&cells.len()).then_some((cells, digits))
    }

    /// Two cells that share a side, and their digits.
    fn neighbours(&mut self, suits: &dyn Fn(u32, u32) -> bool) -> Option<(Vec<Cell>, u32, u32)> {
        let (cells, digits) = self.walk(2..=2, &|line, next| line.first().is_none_or(|&first| suits(first, next)))?;
        (distance(cells[0], cells[1]) == 1).then_some((cells, digits[0], digits[1]))
    }

    /// The cells from edge to edge along one of the steps.
    fn crossing(&mut self, steps: &[(isize, isize)]) -> Vec<Cell> {
        let (geometry, &(rows, columns)) = (self.puzzle.geometry(), steps.choose(self.random).unwrap());
        let ray = |from: Cell, sign: isize| {
            let next = move |cell: &Cell| {
                let (row, column) =
                    (cell.row.wrapping_add_signed(sign * rows), cell.column.wrapping_add_signed(sign * columns));
                Some(Cell::new(row, column)).filter(|&cell| geometry.contains(cell))
            };
            std::iter::successors(Some(from), next)
        };
        ray(ray(geometry.cells().choose(self.random).unwrap(), -1).last().unwrap(), 1).collect()
    }
}

fn distance(a: Cell, b: Cell) -> usize {
    a.row.abs_diff(b.row) + a.column.abs_diff(b.column)
}

/// Labels for jigsaw regions that the grid fills: its blocks or rows, after cells with equal digits have traded places.
pub fn regions(puzzle: &Puzzle, grid: &Grid, random: &mut ChaCha8Rng) -> Vec<usize> {
    let mut labels = puzzle.geometry().cells().map(|cell| puzzle.region_of(cell).unwrap_or(cell.row)).collect_vec();
    for _ in 0..grid.size() {
        let cell = random.random_range(0..labels.len());
        let twin = grid.digits().iter().positions(|&digit| digit == grid.digits()[cell]).choose(random).unwrap();
        labels.swap(cell, twin);
    }
    labels
}
