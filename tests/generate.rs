//! Generated puzzles are proper, of the kind asked for, and repeatable.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sumoku::generate::{GenerateError, MinimizeError, Request, Symmetry, minimize, minimize_classic};
use sumoku::logic::{Band, grade};
use sumoku::{BlockShape, Cell, ClassicGrid, Geometry, Goal, Grid, Limits, Puzzle, Rules, Status, Strategy};

fn request(rules: Rules, size: usize) -> Request {
    Request::for_rules(rules, size).unwrap()
}

fn attempt(request: &Request, number: u64) -> Result<Puzzle, GenerateError> {
    request.generate(1, number, &Limits::default())
}

fn made(request: &Request, number: u64) -> Puzzle {
    attempt(request, number).unwrap_or_else(|error| panic!("{request:?}: {error}"))
}

fn status(puzzle: &Puzzle) -> Status {
    Strategy::Propagate.solver().solve(puzzle, Goal::Uniqueness, &Limits::default()).status
}

fn is_irreducible(puzzle: &Puzzle) -> bool {
    status(puzzle) == Status::Unique
        && puzzle.givens().filled().all(|(cell, _)| {
            let mut fewer = puzzle.givens().clone();
            fewer.set(cell, None);
            status(&puzzle.with_givens(fewer).unwrap()) == Status::Multiple
        })
}

fn is_connected(cells: &[Cell]) -> bool {
    let touch = |a: &Cell, b: &Cell| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
    let mut reached = vec![cells[0]];
    while let Some(&next) = cells.iter().find(|cell| !reached.contains(cell) && reached.iter().any(|r| touch(r, cell)))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

#[test]
fn every_rule_set_is_proper_at_every_small_size() {
    for (&rules, size) in Rules::ALL.iter().flat_map(|rules| (1..=10).map(move |size| (rules, size))) {
        let Ok(request) = Request::for_rules(rules, size) else { continue };
        let puzzle = made(&request, 0);
        assert_eq!((puzzle.rules(), puzzle.size(), status(&puzzle)), (rules, size, Status::Unique));
    }
}

#[test]
fn diagonals_and_other_blocks_are_kept() {
    let upright = Geometry::sudoku(6).unwrap().with_blocks(BlockShape { height: 3, width: 2 }).unwrap();
    for geometry in [upright, upright.with_diagonals(true), Geometry::latin(5).unwrap().with_diagonals(true)] {
        for has_cages in [false, true] {
            let puzzle = made(&Request::new(geometry).with_cages(has_cages), 0);
            assert_eq!((puzzle.geometry(), status(&puzzle)), (geometry, Status::Unique));
        }
    }
}

#[test]
fn cages_are_connected_bounded_and_cover_the_grid() {
    for (number, max_cage) in (0..).zip([3, 4, 5, 9]) {
        let puzzle = made(&request(Rules::Killer, 9).with_max_cage(max_cage), number);
        let cages = || puzzle.cages().iter().map(|cage| cage.cells());
        assert_eq!(puzzle.givens().filled().count(), 0);
        assert_eq!(cages().map(<[Cell]>::len).sum::<usize>(), 81);
        assert!(cages().all(|cells| cells.len() <= max_cage && is_connected(cells)));
        assert!(cages().filter(|cells| cells.len() == 1).count() <= 2);
    }
}

#[test]
fn the_grader_confirms_each_band() {
    for &rules in Rules::ALL {
        for &band in Band::ALL {
            let puzzle = made(&request(rules, 9).with_band(band), 0);
            assert_eq!(grade(&puzzle, &Limits::default()).unwrap().band(), band, "{rules}");
        }
    }
}

#[test]
fn givens_and_cages_follow_the_symmetry() {
    type Image = fn(Cell) -> Cell;
    let images: [(Symmetry, Image); 5] = [
        (Symmetry::Rotate180, |cell| Cell::new(8 - cell.row, 8 - cell.column)),
        (Symmetry::Rotate90, |cell| Cell::new(8 - cell.column, cell.row)),
        (Symmetry::Mirror, |cell| Cell::new(cell.row, 8 - cell.column)),
        (Symmetry::Flip, |cell| Cell::new(8 - cell.row, cell.column)),
        (Symmetry::Diagonal, |cell| Cell::new(cell.column, cell.row)),
    ];
    for (symmetry, image) in images {
        let classic = made(&request(Rules::Sudoku, 9).with_symmetry(symmetry), 0);
        assert!(classic.givens().filled().all(|(cell, _)| classic.givens().get(image(cell)).is_some()), "{symmetry}");
        let killer = made(&request(Rules::Killer, 9).with_symmetry(symmetry), 0);
        let outlines = |map: Image| -> BTreeSet<BTreeSet<Cell>> {
            killer.cages().iter().map(|cage| cage.cells().iter().copied().map(map).collect()).collect()
        };
        assert_eq!(outlines(image), outlines(|cell| cell), "{symmetry}");
        assert_eq!([status(&classic), status(&killer)], [Status::Unique; 2]);
    }
}

#[test]
fn minimal_puzzles_are_irreducible() {
    let minimal = request(Rules::Sudoku, 9).with_minimal(true);
    for request in [minimal.clone(), minimal.clone().with_band(Band::Easy), minimal.with_symmetry(Symmetry::Rotate180)]
    {
        assert!(is_irreducible(&made(&request, 0)), "{request:?}");
    }
}

#[test]
fn a_fill_has_its_share_and_a_solution() {
    let puzzle = made(&request(Rules::Latin, 10).with_fill(0.25), 0);
    assert_eq!((puzzle.givens().filled().count(), status(&puzzle)), (25, Status::Multiple));
    let full = made(&Request::new(Geometry::sudoku(25).unwrap().with_diagonals(true)).with_fill(1.0), 0);
    assert_eq!(full.verify(full.givens()), Ok(()));
}

#[test]
fn a_batch_equals_its_puzzles_made_one_by_one() {
    let classic = request(Rules::Sudoku, 9);
    let turned = request(Rules::Sudoku, 9).with_symmetry(Symmetry::Rotate90);
    for request in [classic, turned, request(Rules::Killer, 9), request(Rules::Sudoku, 10)] {
        let singly: Vec<_> = (5..25).map(|number| attempt(&request, number)).collect();
        assert_eq!(request.generate_many(1, 5..25, &Limits::default()).collect::<Vec<_>>(), singly);
    }
}

#[test]
fn what_cannot_be_made_is_given_up() {
    let no_such_grid = Request::new(Geometry::latin(3).unwrap().with_diagonals(true));
    let too_small = |rules| request(rules, 4).with_band(Band::Extreme);
    for request in [no_such_grid, too_small(Rules::Sudoku), too_small(Rules::Killer)] {
        assert_eq!(attempt(&request, 0), Err(GenerateError::GaveUp), "{request:?}");
    }
}

#[test]
fn contradictory_requests_are_refused() {
    let (killer, latin) = (|| request(Rules::Killer, 9), || request(Rules::Latin, 9));
    for request in [
        killer().with_minimal(true),
        killer().with_fill(0.5),
        killer().with_max_cage(1),
        latin().with_max_cage(4),
        latin().with_fill(0.5).with_band(Band::Easy),
        latin().with_fill(1.5),
        latin().with_fill(f64::NAN),
    ] {
        assert!(matches!(attempt(&request, 0), Err(GenerateError::Invalid { .. })), "{request:?}");
    }
    assert!(matches!(attempt(&request(Rules::Sumoku, 17), 0), Err(GenerateError::TooLargeForCages { size: 17, .. })));
}

#[test]
fn cancelling_interrupts() {
    let limits = Limits::default().with_cancel_flag(Arc::new(AtomicBool::new(true)));
    for request in [request(Rules::Killer, 9), request(Rules::Sudoku, 9), request(Rules::Sudoku, 16)] {
        assert_eq!(request.generate_many(1, 0..1, &limits).next(), Some(Err(GenerateError::Interrupted)));
    }
}

#[test]
fn minimizing_keeps_a_subset_of_the_givens() {
    let killer = made(&request(Rules::Killer, 6), 0);
    let solution = Strategy::Auto.solver().solve(&killer, Goal::Uniqueness, &Limits::default()).solution.unwrap();
    let half_caged = Puzzle::new(killer.geometry(), solution, killer.cages()[..5].to_vec()).unwrap();
    for puzzle in [half_caged, made(&request(Rules::Latin, 6).with_fill(1.0), 0)] {
        let least = minimize(&puzzle, 1, 0, &Limits::default()).unwrap();
        assert!(is_irreducible(&least) && least.cages() == puzzle.cages());
        assert!(least.givens().filled().all(|(cell, digit)| puzzle.givens().get(cell) == Some(digit)));
    }
}

#[test]
fn minimizing_many_classics_equals_minimizing_each() {
    let filled = |share| made(&request(Rules::Sudoku, 9).with_fill(share), 0).as_classic().unwrap();
    let clash = ClassicGrid::from_grid(&Grid::from_digits(vec![5; 81]).unwrap()).unwrap();
    let grids = [filled(1.0), ClassicGrid::EMPTY, filled(0.8), clash, filled(1.0)];
    let each = |(number, &grid): (u64, &ClassicGrid)| {
        minimize(&grid.into(), 2, number, &Limits::default()).map(|puzzle| puzzle.as_classic().unwrap())
    };
    let found = minimize_classic(&grids, 2, 10, &Limits::default());
    assert_eq!(found, (10..).zip(&grids).map(each).collect::<Vec<_>>());
    assert_eq!([found[1], found[3]], [Err(MinimizeError::MultipleSolutions), Err(MinimizeError::NoSolution)]);
    assert_ne!(found[0], found[4]);
}

#[test]
fn one_seed_gives_each_band_its_own_solution() {
    let solution = |band| {
        let puzzle = made(&request(Rules::Killer, 9).with_band(band), 0);
        Strategy::Auto.solver().solve(&puzzle, Goal::FirstSolution, &Limits::default()).solution
    };
    assert_ne!(solution(Band::Easy), solution(Band::Medium));
}
