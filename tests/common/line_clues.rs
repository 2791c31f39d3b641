//! Random constraints along a line that a full grid satisfies.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
use sumoku::{Cell, Constraint, Rule, StateMachine};

use super::Clues;

impl Clues<'_> {
    pub(super) fn along_a_line(&mut self, rule: Rule, length: usize) -> Option<Constraint> {
        let size = self.grid.size() as u32;
        let on = |cells: Vec<Cell>| Constraint::new(rule, cells);
        let any = |_: &[u32], _| true;
        Some(match rule.name() {
            "pair" => {
                let (cells, digits) = self.ring_at_times(length)?;
                on(cells).with_pairs(self.with_other_pairs(digits.into_iter().tuple_windows().collect()))
            }
            "all-pairs" => {
                let (cells, digits) = self.walk(2..=length.min(4), &any)?;
                let pairs = self.with_other_pairs(digits.into_iter().tuple_combinations().collect());
                on(cells).with_pairs(pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]))
            }
            "nabner" => on(self.walk(2..=length, &|line, next| line.iter().all(|own| own.abs_diff(next) > 1))?.0),
            "automaton" => {
                let (cells, digits) = self.ring_at_times(length)?;
                let cut = self.random.random_bool(0.3).then(|| self.random.random_range(0..=cells.len()));
                let mut symbols = digits.into_iter().map(|digit| digit as u8).collect_vec();
                cut.into_iter().for_each(|cut| symbols.insert(cut, StateMachine::BREAK));
                let line = on(cells.clone()).with_automaton(self.machine_for(&symbols));
                cut.map_or(line.clone(), |cut| line.with_groups(&[cells[..cut].to_vec(), cells[cut..].to_vec()]))
            }
            "regex" => {
                let (cells, digits) = self.ring_at_times(length)?;
                let pattern: String = digits.into_iter().map(|digit| self.pattern_for(digit)).collect();
                on(cells).with_pattern(&pattern)
            }
            "entropic" => {
                let outer = (f64::from(size) / 3.0).round() as u32;
                let third = |digit| [digit <= outer, digit > size - outer];
                on(self
                    .walk(2..=length, &|line, next| line.iter().rev().take(2).all(|&own| third(own) != third(next)))?
                    .0)
            }
            "modular" => {
                let modulus = *[2, 3, 3, 4, 6].choose(self.random)?;
                let near = modulus as usize - 1;
                let suits =
                    |line: &[u32], next| line.iter().rev().take(near).all(|own| own % modulus != next % modulus);
                on(self.walk(2..=length, &suits)?.0).with_value(modulus)
            }
            "zipper" => {
                // It is built from the middle, on cells that need not touch.
                let total = self.random.random_range(3..=size.max(3));
                let mut cells = Vec::from_iter(self.random.random::<bool>().then(|| self.holding(total)).flatten());
                for _ in 0..2 {
                    let digit = self.random.random_range(1..total);
                    cells = [vec![self.holding(digit)?], cells, vec![self.holding(total - digit)?]].concat();
                }
                on(cells)
            }
            "lockout" => {
                let (cells, digits) = self.walk(2..=length.min(4), &any)?;
                let (low, high) = [digits[0], digits[digits.len() - 1]].into_iter().minmax().into_option()?;
                // All those of one grid have the same gap, which is the usual one more often than not.
                let gap = if self.grid.digits()[0].is_multiple_of(3) { 1 } else { size / 2 };
                let is_kept_out = digits[1..digits.len() - 1].iter().all(|digit| !(low..=high).contains(digit));
                (is_kept_out && low < high && high - low >= gap).then(|| on(cells).with_value(gap))?
            }
            "sum-line" => {
                let (mut cells, digits) = self.walk(2..=length + 2, &any)?;
                let totals = digits.iter().scan(0, |total, digit| Some(*total + digit).inspect(|&next| *total = next));
                let totals = totals.collect_vec();
                let splits = |&run: &u32| {
                    (run..=totals[totals.len() - 1]).step_by(run as usize).all(|own| totals.contains(&own))
                };
                let run = totals.iter().copied().filter(|run| totals[totals.len() - 1] % run == 0).find(splits)?;
                let is_loop = self.random.random();
                cells.rotate_left(usize::from(is_loop));
                on(cells).with_value(run).with_loop(is_loop)
            }
            "double-arrow" => {
                let (cells, digits) = self.walk(3..=length.clamp(3, 5), &any)?;
                let inner: u32 = digits[1..digits.len() - 1].iter().sum();
                (digits[0] + digits[digits.len() - 1] == inner).then(|| on(cells))?
            }
            "value-index" => {
                let (cells, digits) = self.walk(3..=length + 3, &any)?;
                (digits.get(1 + digits[1] as usize) == Some(&digits[0])).then(|| on(cells))?
            }
            "skyscraper" | "hidden-skyscraper" | "x-sum" | "numbered-room" if size > 1 => {
                let cells = self.crossing(&[(0, 1), (1, 0), (0, -1), (-1, 0)]);
                let digits = self.digits(&cells);
                let highest_before = |place: usize| digits[..place].iter().copied().max().unwrap_or(0);
                let (seen, hidden): (Vec<_>, Vec<_>) =
                    (0..digits.len()).partition(|&own| digits[own] > highest_before(own));
                on(cells).with_value(match rule.name() {
                    "skyscraper" => seen.len() as u32,
                    "hidden-skyscraper" => digits[*hidden.first()?],
                    "x-sum" => digits.iter().take(digits[0] as usize).sum(),
                    _ => digits[digits[0] as usize - 1],
                })
            }
            _ if size == 1 => return None,
            _ => self.on_groups(rule, length)?,
        })
    }

    /// Any line, which may end where it began.
    fn ring_at_times(&mut self, length: usize) -> Option<(Vec<Cell>, Vec<u32>)> {
        let (mut cells, _) = self.walk(2..=length, &|_, _| true)?;
        cells.extend(self.random.random_bool(0.2).then_some(cells[0]));
        Some((cells.clone(), self.digits(&cells)))
    }

    fn with_other_pairs(&mut self, needed: Vec<(u32, u32)>) -> BTreeSet<(u8, u8)> {
        let digits = 1..=self.grid.size() as u32;
        let others = digits.clone().cartesian_product(digits).filter(|_| self.random.random_bool(0.25));
        others.chain(needed).map(|(a, b)| (a as u8, b as u8)).collect()
    }

    /// Random moves, and a path that reads the symbols.
    fn machine_for(&mut self, symbols: &[u8]) -> StateMachine {
        const STATES: u32 = 6;
        let size = self.grid.size() as u8;
        let path = (0..=symbols.len()).map(|_| self.random.random_range(0..STATES)).collect_vec();
        let needed = path.iter().tuple_windows().zip(symbols).map(|((&from, &to), &symbol)| (from, symbol, to));
        let others = itertools::iproduct!(0..STATES, 0..=size, 0..STATES).filter(|_| self.random.random_bool(0.1));
        StateMachine::new([path[0], 0], [path[symbols.len()]], others.chain(needed))
    }

    /// A piece of a pattern that can match this digit alone.
    fn pattern_for(&mut self, digit: u32) -> String {
        let (own, other) = (digit as u8, (digit % self.grid.size() as u32 + 1) as u8);
        let (own, other) = (sumoku::symbol(own), sumoku::symbol(other));
        let pieces = [
            ".".into(),
            format!("[1-{own}]"),
            format!("({other}|{own})"),
            format!("{own}+"),
            format!("{other}?{own}"),
            format!("({own}{other}*){{1,2}}"),
        ];
        pieces.choose(self.random).unwrap().clone()
    }
}
