//! The normal form against a search of every cell map.

use itertools::{Itertools, iproduct};
use rand::RngExt;

use super::normalize_classic;
use crate::generate::Request;
use crate::model::{ClassicGrid, Geometry};
use crate::random::stream;
use crate::solver::Limits;
use crate::symmetry::shuffle_classic;

/// The 1,296 orders of nine lines that keep each band together.
fn line_orders() -> Vec<[usize; 9]> {
    let triples: Vec<Vec<usize>> = (0..3).permutations(3).collect();
    iproduct!(&triples, &triples, &triples, &triples)
        .map(|(bands, a, b, c)| std::array::from_fn(|place| 3 * bands[place / 3] + [a, b, c][place / 3][place % 3]))
        .collect()
}

/// Writes the grid in these orders over `best`, unless it turns out larger.
fn improve(best: &mut [u8; 81], digits: &[u8; 81], rows: &[usize; 9], columns: &[usize; 9]) {
    let (mut labels, mut used, mut is_smaller) = ([0; 10], 0, false);
    for (place, least) in best.iter_mut().enumerate() {
        let digit = usize::from(digits[rows[place / 9] * 9 + columns[place % 9]]);
        if digit != 0 && labels[digit] == 0 {
            used += 1;
            labels[digit] = used;
        }
        if !is_smaller && labels[digit] > *least {
            return;
        }
        is_smaller |= labels[digit] < *least;
        *least = labels[digit];
    }
}

fn brute_force(grid: &ClassicGrid) -> ClassicGrid {
    let (orders, mut best) = (line_orders(), [9; 81]);
    for digits in [grid.0, std::array::from_fn(|cell| grid.0[cell % 9 * 9 + cell / 9])] {
        for rows in &orders {
            orders.iter().for_each(|columns| improve(&mut best, &digits, rows, columns));
        }
    }
    ClassicGrid(best)
}

fn random_full(number: u64) -> ClassicGrid {
    let full = Request::new(Geometry::CLASSIC).with_fill(1.0).generate(1, number, &Limits::default());
    full.unwrap().as_classic().unwrap()
}

/// A full grid with 54 automorphisms.
fn regular_full() -> ClassicGrid {
    ClassicGrid(std::array::from_fn(|cell| ((cell / 9 * 3 + cell / 27 + cell) % 9 + 1) as u8))
}

fn keeping(grid: ClassicGrid, mut is_kept: impl FnMut(usize) -> bool) -> ClassicGrid {
    ClassicGrid(std::array::from_fn(|cell| if is_kept(cell) { grid.0[cell] } else { 0 }))
}

fn thinned(grid: ClassicGrid, givens: u32, number: u64) -> ClassicGrid {
    let mut random = stream(2, number);
    keeping(grid, |_| random.random_ratio(givens, 81))
}

#[test]
fn random_grids_equal_brute_force() {
    for (number, givens) in (0..).zip([5, 17, 24, 40, 72, 81]) {
        let grid = thinned(random_full(number), givens, number);
        assert_eq!(normalize_classic(&grid), Some(brute_force(&grid)), "{grid}");
    }
}

#[test]
fn symmetric_grids_equal_brute_force() {
    let full = regular_full();
    let one_in_each_house = |cell: usize| cell % 9 == cell / 9 % 3 * 3 + cell / 27;
    for grid in [full, keeping(full, one_in_each_house), keeping(full, |cell| full.0[cell] > 1)] {
        assert_eq!(normalize_classic(&grid), Some(brute_force(&grid)), "{grid}");
    }
}

#[test]
fn shuffles_share_a_form_that_is_its_own() {
    for number in 0..810 {
        let full = if number % 5 == 0 { regular_full() } else { random_full(number) };
        let grid = thinned(full, number as u32 % 82, number);
        let normal = normalize_classic(&grid).unwrap();
        assert_eq!(normalize_classic(&normal), Some(normal), "{grid}");
        assert_eq!(normalize_classic(&shuffle_classic(&grid, 3, number)), Some(normal), "{grid}");
    }
}

#[test]
fn the_empty_grid_is_normal() {
    assert_eq!(normalize_classic(&ClassicGrid::EMPTY), Some(ClassicGrid::EMPTY));
}

#[test]
fn a_clash_has_no_form() {
    for other in [8, 72, 20] {
        let grid = ClassicGrid(std::array::from_fn(|cell| if cell == 0 || cell == other { 5 } else { 0 }));
        assert_eq!(normalize_classic(&grid), None, "{grid}");
    }
}
