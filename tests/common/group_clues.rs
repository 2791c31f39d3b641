//! Random constraints on groups of cells, or on the whole grid, that a full grid satisfies.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};
use sumoku::{Cell, Constraint, Rule};

use super::{Clues, distance};

impl Clues<'_> {
    pub(super) fn on_groups(&mut self, rule: Rule, length: usize) -> Option<Constraint> {
        let (grid, size) = (self.grid, self.grid.size());
        let on = |cells: Vec<Cell>| Constraint::new(rule, cells);
        let any = |_: &[u32], _| true;
        Some(match rule.name() {
            "weighted-sum" => {
                let (mut cells, _) = self.walk(1..=length, &any)?;
                cells.extend(self.random.random_bool(0.2).then_some(cells[0]));
                let heaviest = if self.random.random() { 3 } else { 100 };
                let weights = cells.iter().map(|_| self.random.random_range(-heaviest..=heaviest)).collect_vec();
                let total: i32 = self.digits(&cells).iter().zip(&weights).map(|(&digit, own)| digit as i32 * own).sum();
                on(cells).with_coefficients(weights).with_value(u32::try_from(total).ok()?)
            }
            "equal-sum" => {
                let walks = (0..8).filter_map(|number| self.walk(1..=2 + number % 2, &any)).collect_vec();
                let total = |digits: &[u32]| digits.iter().sum::<u32>();
                let groups = walks.iter().filter(|(_, digits)| total(digits) == total(&walks[0].1));
                let groups = groups.map(|(cells, _)| cells.clone()).collect_vec();
                (groups.len() > 1).then(|| on(Vec::new()).with_groups(&groups))?
            }
            "same-values" | "clone" => {
                let (cells, mut digits) = self.walk(1..=length.min(4), &any)?;
                let mut groups = vec![cells];
                for _ in 0..if rule == Rule::CLONE { 1 } else { self.random.random_range(1..=2) } {
                    if rule != Rule::CLONE {
                        digits.shuffle(self.random);
                    }
                    groups.push(digits.iter().map(|&digit| self.holding(digit)).collect::<Option<_>>()?);
                }
                on(groups.concat()).with_groups(&groups)
            }
            "contains" | "contains-exactly" => {
                let (cells, digits) = self.walk(2..=length + 3, &any)?;
                let kept = match rule.name() {
                    "contains" => digits[..self.random.random_range(1..=digits.len())].to_vec(),
                    _ => digits.iter().copied().filter(|digit| digits[..2].contains(digit)).collect(),
                };
                on(cells).with_digits(kept.into_iter().map(|digit| digit as u8).sorted())
            }
            "counting-circles" => {
                let mut cells = Vec::new();
                for digit in (1..=size as u8).sample(self.random, 3) {
                    let holding = grid.filled().filter(|own| own.1 == digit).map(|own| own.0);
                    cells.extend(holding.sample(self.random, digit.into()));
                }
                on(cells)
            }
            "column-index" | "row-index" | "box-index" => {
                let region = |cell| self.puzzle.region_of(cell);
                let house_of = |cell: Cell| match rule.name() {
                    "column-index" => Some(cell.row),
                    "row-index" => Some(cell.column),
                    _ => region(cell),
                };
                let points_back = |&(cell, digit): &(Cell, u8)| {
                    let house = grid.filled().filter(|other| house_of(other.0) == house_of(cell)).collect_vec();
                    house_of(cell).is_some() && house[usize::from(house[usize::from(digit) - 1].1) - 1].0 == cell
                };
                let cells = grid.filled().filter(points_back).map(|own| own.0).collect_vec();
                Some(cells.into_iter().sample(self.random, 3)).filter(|cells| !cells.is_empty()).map(on)?
            }
            "minimum" | "maximum" => {
                let (cells, _) = self.walk(1..=length.min(2), &any)?;
                let stands_out = |&cell: &Cell| {
                    let mut around = grid.filled().filter(|own| distance(own.0, cell) == 1 && !cells.contains(&own.0));
                    around.all(|(_, digit)| (Some(digit) > grid.get(cell)) == (rule == Rule::MINIMUM))
                };
                cells.iter().all(stands_out).then(|| on(cells.clone()))?
            }
            "global-entropy" | "global-mod" => {
                let class = |digit: u32| if rule == Rule::GLOBAL_MOD { digit % 3 } else { (digit - 1) / 3 };
                let is_mixed = |(row, column): (usize, usize)| {
                    let square =
                        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| Cell::new(row + down, column + right));
                    self.digits(&square).into_iter().map(class).unique().count() == 3
                };
                (size == 9 && (0..8).cartesian_product(0..8).all(is_mixed)).then(|| on(Vec::new()))?
            }
            other => panic!("the rule `{other}` needs a way to plant it"),
        })
    }

    /// Any cell that holds the digit.
    pub(super) fn holding(&mut self, digit: u32) -> Option<Cell> {
        self.grid.filled().filter(|own| u32::from(own.1) == digit).map(|own| own.0).choose(self.random)
    }
}
