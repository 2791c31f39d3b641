//! Each filter, with other candidates in every lane, against the plain filter of its primitive.

use std::sync::Arc;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::paths::Paths;
use super::states::States;
use super::{Filter, General, Scratch};
use crate::filters::primitive;
use crate::model::{Automaton, Condition, Diagram, DigitSet, State};
use crate::solver::lanes::killer::linear_sum::BoundTables;
use crate::solver::lanes::killer::node::{NARROW, WIDE, digits_for};
use crate::solver::lanes::killer::partitions::Houses;
use crate::solver::lanes::killer::tables::{TableStore, Tables};
use crate::solver::lanes::simd::{ForIsa, InstructionSet, Isa, Lanes, MOST_WORDS};
use crate::{Geometry, Grid, Puzzle};

/// A condition on cells of a diagonal, which share no house.
#[derive(Clone)]
struct Sample {
    size: usize,
    cells: usize,
    condition: Condition,
    form: Form,
    random: ChaCha8Rng,
}

/// How a diagram is filtered.
#[derive(Clone, Copy)]
enum Form {
    Cheapest,
    States,
    Paths,
}

fn some_digits(size: usize, random: &mut ChaCha8Rng) -> DigitSet {
    (0..random.random_range(1..=size)).map(|_| random.random_range(1..=size as u8)).collect()
}

impl ForIsa for Sample {
    type Output = ();

    fn with<I: Isa>(mut self) {
        let (size, geometry) = (self.size, Geometry::latin(self.size).unwrap());
        let houses = Houses::new(&Puzzle::new(geometry, Grid::empty(geometry), Vec::new()).unwrap());
        let cells = (0..self.cells).map(|row| row * (size + 1)).collect_vec();
        let mut tables = Tables::<I::U16>::new();
        tables.prepare(size);
        let root = vec![geometry.digits().0 as u16; size * size];
        let mut general = General::new(&cells, &self.condition, &root, size, &houses, &mut tables);
        assert!(!matches!(general.filter, Filter::Plain(_)));
        if let Condition::Table(diagram) = &self.condition {
            let paths = Paths::new(diagram, &vec![geometry.digits(); self.cells]).unwrap();
            match self.form {
                Form::Cheapest => {}
                Form::States => general.filter = Filter::States(States::new(&paths.to_classes().unwrap(), &mut tables)),
                Form::Paths => general.filter = Filter::Paths(paths),
            }
        }

        let mut grid = [I::U16::zero(); MOST_WORDS];
        for (&cell, lane) in cells.iter().cartesian_product(0..I::U16::LANES) {
            grid[cell].set(lane, some_digits(size, &mut self.random).0 as u16);
        }
        let in_lane =
            |grid: &[I::U16], lane| cells.iter().map(|&cell| DigitSet(grid[cell].get(lane).into())).collect_vec();
        let before = (0..I::U16::LANES).map(|lane| in_lane(&grid, lane)).collect_vec();
        let tables = (&tables.relations[..], &BoundTables::new(digits_for(size)));
        let filter = if digits_for(size) == NARROW { General::filter::<_, NARROW> } else { General::filter::<_, WIDE> };
        let holds = filter(&general, &mut grid, size, I::U16::EVERY_LANE, tables, &mut Scratch::new());
        for (lane, mut expected) in before.into_iter().enumerate() {
            let expected = primitive::filter(&self.condition, size, &mut expected).map(|()| expected);
            let found =
                Some(in_lane(&grid, lane)).filter(|found| holds >> lane & 1 == 1 && !found.contains(&DigitSet::EMPTY));
            assert_eq!(found, expected, "{:?}", self.condition);
        }
    }
}

fn check(condition: impl Fn(usize, usize, &mut ChaCha8Rng) -> Option<Condition>) {
    let mut checked = 0;
    for seed in 0..40 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let size = random.random_range(4..=16);
        let cells = random.random_range(2..=size);
        let Some(condition) = condition(size, cells, &mut random) else { continue };
        for form in [Form::Cheapest, Form::States, Form::Paths] {
            let sample = Sample { size, cells, condition: condition.clone(), form, random: random.clone() };
            InstructionSet::available().for_each(|set| set.select(sample.clone()));
        }
        checked += 1;
    }
    assert!(checked >= 20);
}

#[test]
fn cases_equal_the_plain_filter() {
    check(|size, cells, random| {
        let sets = (0..cells * random.random_range(1..50)).map(|_| some_digits(size, random));
        Some(Condition::Cases(sets.collect()))
    });
}

#[test]
fn automata_equal_the_plain_filter() {
    check(|size, cells, random| {
        let mut any_move = |_| (random.random_range(0..5), some_digits(size, random), random.random_range(0..5));
        let moves: Vec<(u32, DigitSet, u32)> = (0..12).map(&mut any_move).collect();
        let moves = move |[state, ..]: State, _, add: &mut dyn FnMut(DigitSet, State)| {
            moves.iter().filter(|&&(from, ..)| from == state).for_each(|&(_, digits, to)| add(digits, [to; 4]));
        };
        let (reads, starts) = ((0..cells).collect(), vec![[0; 4], [1; 4]]);
        let automaton = Automaton { reads, starts, moves: Arc::new(moves), accepts: Arc::new(|state| state[0] > 2) };
        Diagram::within(&automaton, &vec![DigitSet::all(size); cells])
            .map(|diagram| Condition::Table(Arc::new(diagram)))
    });
}

#[test]
fn weighted_sums_equal_the_plain_filter() {
    check(|size, cells, random| {
        let coefficients = (0..cells).map(|_| [1, 1, -1, 2, -3, 10, -100][random.random_range(0..7)]).collect_vec();
        let total = coefficients.iter().map(|coefficient| coefficient * random.random_range(1..=size as i32)).sum();
        Some(Condition::Linear { coefficients, total })
    });
}
