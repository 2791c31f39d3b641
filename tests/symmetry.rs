//! Shuffles give equivalent puzzles, and all of them.

use std::collections::HashSet;

use sumoku::generate::Request;
use sumoku::symmetry::{shuffle, shuffle_classic};
use sumoku::{BlockShape, Cage, Cell, ClassicGrid, Geometry, Grid, Limits, Puzzle, Rules, Strategy};

fn made(request: Request) -> Puzzle {
    request.generate(1, 0, &Limits::default()).unwrap()
}

fn solutions(puzzle: &Puzzle) -> u64 {
    Strategy::Auto.solver().count(puzzle, None, &Limits::default()).solutions
}

fn different_shuffles(puzzle: &Puzzle, count: u64) -> HashSet<Puzzle> {
    (0..count).map(|number| shuffle(puzzle, 5, number)).collect()
}

#[test]
fn a_full_grid_of_any_geometry_stays_valid() {
    for size in [1, 4, 5, 6, 8, 9, 12, 16] {
        for diagonals in [false, true] {
            let latin = Geometry::latin(size).unwrap().with_diagonals(diagonals);
            let shapes = (2..size).map(|height| BlockShape { height, width: size / height });
            for geometry in shapes.filter_map(|shape| latin.with_blocks(shape).ok()).chain([latin]) {
                let shuffles = different_shuffles(&made(Request::new(geometry).with_fill(1.0)), 12);
                assert!(size == 1 || shuffles.len() > 6, "{geometry:?}");
                for shuffled in shuffles {
                    assert_eq!(shuffled.geometry(), geometry);
                    assert_eq!(shuffled.verify(shuffled.givens()), Ok(()), "{geometry:?}");
                }
            }
        }
    }
}

#[test]
fn the_number_of_solutions_and_the_label_are_kept() {
    let puzzle = made(Request::new(Geometry::CLASSIC).with_fill(0.35)).with_label(Some("Monday".into()));
    assert!(solutions(&puzzle) > 1);
    for shuffled in different_shuffles(&puzzle, 10) {
        assert_eq!((solutions(&shuffled), shuffled.label()), (solutions(&puzzle), Some("Monday")));
    }
}

#[test]
fn a_killer_has_sixteen_equivalents_or_eight_with_oblong_blocks() {
    for (size, expected) in [(9, 16), (6, 8)] {
        let shuffles = different_shuffles(&made(Request::for_rules(Rules::Killer, size).unwrap()), 200);
        assert_eq!(shuffles.len(), expected);
        assert!(shuffles.iter().all(|shuffled| solutions(shuffled) == 1));
    }
}

#[test]
fn a_sum_out_of_reach_stays_out_of_reach() {
    let geometry = Geometry::sudoku(4).unwrap();
    let cage = Cage::new([Cell::new(0, 0), Cell::new(0, 1)], Some(10));
    let puzzle = Puzzle::new(geometry, Grid::empty(geometry), vec![cage]).unwrap();
    assert!(different_shuffles(&puzzle, 50).iter().all(|shuffled| shuffled.cages()[0].sum() == Some(10)));
}

#[test]
fn a_lone_given_reaches_every_cell_as_every_digit() {
    let mut line = [b'.'; 81];
    line[13] = b'4';
    let grid = ClassicGrid::from_line(&line).unwrap();
    let seen: HashSet<ClassicGrid> = (0..10_000).map(|number| shuffle_classic(&grid, 1, number)).collect();
    assert_eq!(seen.len(), 81 * 9);
}
