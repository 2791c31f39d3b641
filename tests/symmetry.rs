//! Shuffles give equivalent puzzles, and all of them.

#[path = "common/planted.rs"]
mod planted;

use std::collections::HashSet;

use planted::Planted;
use sumoku::generate::Request;
use sumoku::symmetry::{normalize, shuffle, shuffle_classic};
use sumoku::{BlockShape, Cage, Cell, ClassicGrid, Geometry, Grid, Limits, Puzzle, PuzzleKind, Rule, Strategy};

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
        let shuffles = different_shuffles(&made(Request::for_kind(PuzzleKind::Killer, size).unwrap()), 200);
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

#[test]
fn a_shuffle_keeps_every_rule_and_the_normal_form() {
    let count = |puzzle: &Puzzle| Strategy::Auto.solver().count(puzzle, Some(2000), &Limits::default()).solutions;
    let alone = Rule::ALL.iter().flat_map(|&rule| (0..3).map(move |seed| Planted::with_only(&[rule], seed, 4..=5)));
    for Planted { puzzle, .. } in alone.chain((0..40).map(|seed| Planted::with_kind(seed, 4..=5))) {
        for shuffled in different_shuffles(&puzzle, 6) {
            assert_eq!(count(&shuffled), count(&puzzle), "{puzzle:?}");
            assert_eq!(shuffled.constraints().len(), puzzle.constraints().len());
            assert_eq!(normalize(&shuffled), normalize(&puzzle), "{puzzle:?}");
        }
    }
}

#[test]
fn a_normal_form_is_one_of_the_equivalents() {
    let jigsaw = Request::new(Geometry::latin(5).unwrap()).with_jigsaw(true).with_cages(true);
    for request in
        [Request::for_kind(PuzzleKind::Killer, 9).unwrap(), Request::for_kind(PuzzleKind::KenKen, 5).unwrap(), jigsaw]
    {
        let puzzle = made(request);
        assert!(different_shuffles(&puzzle, 200).contains(&normalize(&puzzle).unwrap()));
    }
}

#[test]
fn a_killer_that_is_turned_with_its_oblong_blocks_has_the_same_normal_form() {
    let killer = made(Request::for_kind(PuzzleKind::Killer, 6).unwrap());
    let upright = killer.geometry().with_blocks(BlockShape { height: 3, width: 2 }).unwrap();
    let turn =
        |cage: &Cage| Cage::new(cage.cells().iter().map(|cell| Cell::new(cell.column, 5 - cell.row)), cage.sum());
    let turned = Puzzle::new(upright, Grid::empty(upright), killer.cages().iter().map(turn).collect()).unwrap();
    assert_eq!(normalize(&turned), normalize(&killer));
    assert_eq!(normalize(&turned).unwrap().geometry(), killer.geometry());
}

#[test]
fn an_order_that_means_nothing_does_not_change_the_normal_form() {
    let normal =
        |clues: &str| normalize(&format!("1...\n....\n....\n....\nthermo: r4c1 r4c2\n{clues}").parse().unwrap());
    for (first, second) in [
        ("quad 12: r2c2 r2c3 r3c2 r3c3", "quad 21: r3c3 r2c3 r3c2 r2c2"),
        ("candidates 13: r1c2 r1c3", "candidates 131: r1c3 r1c2"),
        ("between: r1c2 r2c2 r2c3 r3c3", "between: r3c3 r2c3 r2c2 r1c2"),
        ("xv 5: r1c2 r2c2\nanti-king", "anti-king\nxv 5: r2c2 r1c2\nxv 5: r1c2 r2c2"),
    ] {
        assert_eq!(normal(first).unwrap(), normal(second).unwrap(), "{first}");
    }
    assert_ne!(normal("arrow: r1c2 r2c2 r2c3"), normal("arrow: r2c2 r1c2 r2c3"));
    assert_ne!(normal("quad 12: r2c2 r2c3 r3c2 r3c3"), normal("quad 112: r2c2 r2c3 r3c2 r3c3"));
}

#[test]
fn equivalents_keep_the_author_and_the_notes() {
    for request in [Request::new(Geometry::CLASSIC), Request::for_kind(PuzzleKind::Killer, 4).unwrap()] {
        let puzzle = made(request).with_author(Some("The Weekly".into())).with_notes(Some("For beginners".into()));
        for twin in [shuffle(&puzzle, 1, 0), normalize(&puzzle).unwrap()] {
            assert_eq!((twin.author(), twin.notes()), (puzzle.author(), puzzle.notes()));
        }
    }
}
