//! Generated puzzles are proper, of the kind asked for, and repeatable.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sumoku::generate::{
    GenerateError, MinimizeError, Request, Symmetry, minimize, minimize_cages, minimize_classic, random_solution,
};
use sumoku::logic::{Band, Technique, explain, grade};
use sumoku::{
    BlockShape, Cage, Cell, ClassicGrid, Constraint, Geometry, Goal, Grid, Limits, Operator, Puzzle, PuzzleKind, Rule,
    Status, Strategy,
};

fn request(rules: PuzzleKind, size: usize) -> Request {
    Request::for_kind(rules, size).unwrap()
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

fn solution(puzzle: &Puzzle) -> Grid {
    Strategy::Auto.solver().solve(puzzle, Goal::Uniqueness, &Limits::default()).solution.unwrap()
}

fn newspaper() -> Puzzle {
    include_str!("fixtures/newspaper.killer").parse().unwrap()
}

fn outlines(puzzle: &Puzzle) -> Vec<&[Cell]> {
    puzzle.cages().iter().map(Cage::cells).chain(puzzle.constraints().iter().map(Constraint::cells)).collect()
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
    for (&rules, size) in PuzzleKind::ALL.iter().flat_map(|rules| (1..=10).map(move |size| (rules, size))) {
        let Ok(request) = Request::for_kind(rules, size) else { continue };
        let puzzle = made(&request, 0);
        assert_eq!((puzzle.kind(), puzzle.size(), status(&puzzle)), (rules, size, Status::Unique));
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
        let puzzle = made(&request(PuzzleKind::Killer, 9).with_max_cage(max_cage), number);
        let cages = || puzzle.cages().iter().map(|cage| cage.cells());
        assert_eq!(puzzle.givens().filled().count(), 0);
        assert_eq!(cages().map(<[Cell]>::len).sum::<usize>(), 81);
        assert!(cages().all(|cells| cells.len() <= max_cage && is_connected(cells)));
        assert!(cages().filter(|cells| cells.len() == 1).count() <= 2);
    }
}

#[test]
fn the_grader_confirms_each_band() {
    for &rules in PuzzleKind::ALL {
        // KenKen is seldom printed larger, and is slow to make hard there.
        let size = if rules == PuzzleKind::KenKen { 7 } else { 9 };
        for &band in Band::ALL {
            let puzzle = made(&request(rules, size).with_band(band), 0);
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
        let classic = made(&request(PuzzleKind::Sudoku, 9).with_symmetry(symmetry), 0);
        assert!(classic.givens().filled().all(|(cell, _)| classic.givens().get(image(cell)).is_some()), "{symmetry}");
        let killer = made(&request(PuzzleKind::Killer, 9).with_symmetry(symmetry), 0);
        let outlines = |map: Image| -> BTreeSet<BTreeSet<Cell>> {
            killer.cages().iter().map(|cage| cage.cells().iter().copied().map(map).collect()).collect()
        };
        assert_eq!(outlines(image), outlines(|cell| cell), "{symmetry}");
        assert!(killer.cages().iter().all(|cage| cage.cells().len() > 1), "{symmetry}");
        assert_eq!([status(&classic), status(&killer)], [Status::Unique; 2]);
    }
}

#[test]
fn minimal_puzzles_are_irreducible() {
    let minimal = request(PuzzleKind::Sudoku, 9).with_minimal(true);
    for request in [minimal.clone(), minimal.clone().with_band(Band::Easy), minimal.with_symmetry(Symmetry::Rotate180)]
    {
        assert!(is_irreducible(&made(&request, 0)), "{request:?}");
    }
}

#[test]
fn a_fill_has_its_share_and_a_solution() {
    let puzzle = made(&request(PuzzleKind::Latin, 10).with_fill(0.25), 0);
    assert_eq!((puzzle.givens().filled().count(), status(&puzzle)), (25, Status::Multiple));
    let full = made(&Request::new(Geometry::sudoku(25).unwrap().with_diagonals(true)).with_fill(1.0), 0);
    assert_eq!(full.verify(full.givens()), Ok(()));
}

#[test]
fn a_batch_equals_its_puzzles_made_one_by_one() {
    let classic = request(PuzzleKind::Sudoku, 9);
    let turned = request(PuzzleKind::Sudoku, 9).with_symmetry(Symmetry::Rotate90);
    for request in [classic, turned, request(PuzzleKind::Killer, 9), request(PuzzleKind::Sudoku, 10)] {
        let singly: Vec<_> = (5..25).map(|number| attempt(&request, number)).collect();
        assert_eq!(request.generate_many(1, 5..25, &Limits::default()).collect::<Vec<_>>(), singly);
    }
}

#[test]
fn what_cannot_be_made_is_given_up() {
    let no_such_grid = Request::new(Geometry::latin(3).unwrap().with_diagonals(true));
    let too_small = |rules| request(rules, 4).with_band(Band::Extreme);
    for request in [no_such_grid, too_small(PuzzleKind::Sudoku), too_small(PuzzleKind::Killer)] {
        assert_eq!(attempt(&request, 0), Err(GenerateError::GaveUp), "{request:?}");
    }
}

#[test]
fn contradictory_requests_are_refused() {
    let (killer, latin) = (|| request(PuzzleKind::Killer, 9), || request(PuzzleKind::Latin, 9));
    for request in [
        killer().with_minimal(true),
        killer().with_fill(0.5),
        killer().with_max_cage(1),
        killer().with_min_cage(4).with_max_cage(3),
        killer().with_min_cage(10),
        killer().with_rating(13.0..=14.0),
        killer().with_band(Band::Easy).with_technique(Technique::KillerPair),
        killer().with_solution(Grid::empty(Geometry::CLASSIC)),
        Request::for_layout(newspaper()).with_symmetry(Symmetry::Mirror),
        Request::for_layout(newspaper()).with_jigsaw(true),
        latin().with_technique(Technique::Innies),
        latin().with_max_cage(4),
        latin().with_fill(0.5).with_band(Band::Easy),
        latin().with_fill(1.5),
        latin().with_fill(f64::NAN),
    ] {
        assert!(matches!(attempt(&request, 0), Err(GenerateError::Invalid { .. })), "{request:?}");
    }
    assert!(matches!(
        attempt(&request(PuzzleKind::Sumoku, 17), 0),
        Err(GenerateError::TooLargeForCages { size: 17, .. })
    ));
}

#[test]
fn cancelling_interrupts() {
    let limits = Limits::default().with_cancel_flag(Arc::new(AtomicBool::new(true)));
    for request in [request(PuzzleKind::Killer, 9), request(PuzzleKind::Sudoku, 9), request(PuzzleKind::Sudoku, 16)] {
        assert_eq!(request.generate_many(1, 0..1, &limits).next(), Some(Err(GenerateError::Interrupted)));
    }
}

#[test]
fn minimizing_keeps_a_subset_of_the_givens() {
    let killer = made(&request(PuzzleKind::Killer, 6), 0);
    let half_caged = Puzzle::new(killer.geometry(), solution(&killer), killer.cages()[..5].to_vec()).unwrap();
    for puzzle in [half_caged, made(&request(PuzzleKind::Latin, 6).with_fill(1.0), 0)] {
        let least = minimize(&puzzle, 1, 0, &Limits::default()).unwrap();
        assert!(is_irreducible(&least) && least.cages() == puzzle.cages());
        assert!(least.givens().filled().all(|(cell, digit)| puzzle.givens().get(cell) == Some(digit)));
    }
}

#[test]
fn minimizing_many_classics_equals_minimizing_each() {
    let filled = |share| made(&request(PuzzleKind::Sudoku, 9).with_fill(share), 0).as_classic().unwrap();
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
    let solution_in = |band| solution(&made(&request(PuzzleKind::Killer, 9).with_band(band), 0));
    assert_ne!(solution_in(Band::Easy), solution_in(Band::Medium));
}

#[test]
fn a_rating_is_met() {
    for (rules, rating) in
        [(PuzzleKind::Killer, 4.0..=5.0), (PuzzleKind::Sudoku, 4.2..=4.2), (PuzzleKind::Sudoku, 7.0..=99.0)]
    {
        let puzzle = made(&request(rules, 9).with_rating(rating.clone()), 0);
        assert!(rating.contains(&grade(&puzzle, &Limits::default()).unwrap().rating()), "{rules} {rating:?}");
    }
}

#[test]
fn a_technique_is_the_hardest_and_is_explained() {
    use Technique::{HiddenSingle, Innies, XWing};
    for (rules, technique) in
        [(PuzzleKind::Sudoku, HiddenSingle), (PuzzleKind::Sudoku, XWing), (PuzzleKind::Killer, Innies)]
    {
        let puzzle = made(&request(rules, 9).with_technique(technique), 0);
        assert_eq!(grade(&puzzle, &Limits::default()).unwrap().technique(), technique);
        assert!(
            explain(&puzzle, None, &Limits::default())
                .unwrap()
                .steps()
                .iter()
                .any(|step| step.technique() == technique)
        );
    }
}

#[test]
fn no_cage_is_below_the_smallest_size() {
    for (rules, size, least) in [(PuzzleKind::Killer, 9, 3), (PuzzleKind::Sumoku, 7, 2), (PuzzleKind::KenKen, 6, 3)] {
        let puzzle = made(&request(rules, size).with_min_cage(least), 0);
        assert!(outlines(&puzzle).iter().all(|cells| cells.len() >= least && is_connected(cells)), "{rules}");
        assert_eq!((outlines(&puzzle).concat().len(), status(&puzzle)), (size * size, Status::Unique));
    }
}

#[test]
fn a_kenken_uses_every_operator_and_repeats_digits() {
    let puzzles = [0, 1, 2].map(|number| made(&request(PuzzleKind::KenKen, 6), number));
    let cages = || puzzles.iter().flat_map(|puzzle| puzzle.constraints().iter().map(move |cage| (puzzle, cage)));
    for operator in [Operator::Add, Operator::Subtract, Operator::Multiply, Operator::Divide] {
        assert!(cages().any(|(_, cage)| cage.operator() == Some(operator)), "{operator}");
    }
    assert!(cages().any(|(puzzle, cage)| {
        let grid = solution(puzzle);
        cage.cells().iter().map(|&cell| grid.get(cell)).collect::<BTreeSet<_>>().len() < cage.cells().len()
    }));
}

#[test]
fn a_jigsaw_has_connected_regions_of_its_own() {
    for (size, has_cages) in [(5, false), (6, true), (7, true), (9, false), (9, true)] {
        let request = Request::new(Geometry::latin(size).unwrap()).with_jigsaw(true).with_cages(has_cages);
        let [first, second] = [0, 1].map(|number| made(&request.clone().with_band(Band::Medium), number));
        let region = |puzzle: &Puzzle, number| -> Vec<Cell> {
            puzzle.geometry().cells().filter(|&cell| puzzle.region_of(cell) == Some(number)).collect()
        };
        assert!(first.has_regions() && (0..size).all(|number| is_connected(&region(&first, number))));
        assert!((0..size).any(|number| region(&first, number) != region(&second, number)));
        assert_eq!((status(&first), first.kind().has_cages()), (Status::Unique, has_cages));
        assert_eq!(grade(&first, &Limits::default()).unwrap().band(), Band::Medium);
    }
}

#[test]
fn a_layout_keeps_its_cages_and_rules_and_gets_new_sums() {
    let thermo = Constraint::new(Rule::THERMO, (0..3).map(|row| Cell::new(row, 0)));
    let with_thermo = newspaper().with_constraints(vec![thermo]).unwrap();
    for layout in [newspaper(), with_thermo, made(&request(PuzzleKind::KenKen, 5), 0)] {
        let [first, second] = [0, 1].map(|number| made(&Request::for_layout(layout.clone()), number));
        assert_eq!(
            (outlines(&first), first.kind(), status(&first)),
            (outlines(&layout), layout.kind(), Status::Unique)
        );
        assert_ne!(solution(&first), solution(&second));
    }
}

#[test]
fn a_layout_that_no_sums_make_proper_is_given_up() {
    let rows = "rules: sumoku\naaa\nbbb\nccc\na=6 b=6 c=6".parse().unwrap();
    assert_eq!(attempt(&Request::for_layout(rows), 0), Err(GenerateError::GaveUp));
    let too_long = "aaaa\nabbb\ncccc\ndddd\na=10 b=9 c=10 d=10".parse().unwrap();
    assert!(matches!(attempt(&Request::for_layout(too_long), 0), Err(GenerateError::Invalid { .. })));
}

#[test]
fn a_solution_is_kept_if_it_keeps_the_rules() {
    let grid = solution(&newspaper());
    for request in [request(PuzzleKind::Killer, 9), request(PuzzleKind::Sudoku, 9), Request::for_layout(newspaper())] {
        let puzzle = made(&request.with_solution(grid.clone()), 0);
        assert_eq!((solution(&puzzle), status(&puzzle)), (grid.clone(), Status::Unique));
    }
    let diagonal = Request::new(Geometry::CLASSIC.with_diagonals(true)).with_solution(grid);
    assert!(matches!(attempt(&diagonal, 0), Err(GenerateError::BrokenSolution(_))));
}

#[test]
fn random_solutions_reach_every_solution() {
    let drawn = |puzzle: &Puzzle, number| random_solution(puzzle, 1, number, &Limits::default());
    let loose: Puzzle = "12..............".parse().unwrap();
    let seen: BTreeSet<Grid> = (0..300).filter_map(|number| drawn(&loose, number).1).collect();
    assert!(seen.len() == 24 && seen.iter().all(|grid| loose.verify(grid).is_ok()));
    assert_eq!(drawn(&newspaper(), 0), (Status::Unique, Some(solution(&newspaper()))));
    assert_eq!(drawn(&"11..............".parse().unwrap(), 0), (Status::NoSolution, None));
}

#[test]
fn minimizing_cages_leaves_only_those_that_are_needed() {
    for rules in [PuzzleKind::Killer, PuzzleKind::KenKen] {
        let puzzle = made(&request(rules, 6), 0);
        let least = minimize_cages(&puzzle, 1, 0, &Limits::default()).unwrap();
        assert_eq!((status(&least), solution(&least)), (Status::Unique, solution(&puzzle)));
        for cells in outlines(&least) {
            let cages = least.cages().iter().filter(|cage| cage.cells() != cells).cloned().collect();
            let targets = least.constraints().iter().filter(|cage| cage.cells() != cells).cloned().collect();
            let fewer = Puzzle::new(least.geometry(), least.givens().clone(), cages).unwrap();
            assert_eq!(status(&fewer.with_constraints(targets).unwrap()), Status::Multiple);
        }
    }
}

#[test]
fn a_killer_is_by_default_as_newspapers_print_it() {
    for size in [4, 6, 9] {
        let puzzle = Request::for_kind(PuzzleKind::Killer, size).unwrap().generate(1, 0, &Limits::default()).unwrap();
        for cage in puzzle.cages() {
            let turned = cage.cells().iter().rev().map(|cell| Cell::new(size - 1 - cell.row, size - 1 - cell.column));
            let turned: Vec<Cell> = turned.collect();
            assert!(turned.len() > 1 && puzzle.cages().iter().any(|other| other.cells() == turned), "{puzzle:?}");
        }
    }
}

#[test]
fn only_a_symmetry_that_was_asked_for_is_insisted_on() {
    let tight = request(PuzzleKind::Killer, 4).with_min_cage(3);
    assert!(tight.generate(1, 0, &Limits::default()).is_ok());
    assert_eq!(tight.with_symmetry(Symmetry::Rotate180).generate(1, 0, &Limits::default()), Err(GenerateError::GaveUp));
}

#[test]
fn a_calcudoku_has_only_the_operators_asked_for() {
    use Operator::{Add, Divide, Multiply, Subtract};

    let request = Request::for_kind(PuzzleKind::from_name("Calcudoku").unwrap(), 6).unwrap();
    for operators in [&[Add][..], &[Add, Subtract], &[Multiply], &[Multiply, Divide]] {
        let puzzle = request.clone().with_operators(operators).generate(1, 0, &Limits::default()).unwrap();
        let cages = puzzle.constraints().iter().filter(|cage| cage.cells().len() > 1);
        let used: Vec<_> = cages.filter_map(|cage| cage.operator()).collect();
        assert!(
            used.iter().all(|own| operators.contains(own)) && operators.iter().all(|own| used.contains(own)),
            "{used:?}"
        );
    }
    assert!(request.clone().with_operators(&[Subtract, Divide]).validate().is_err());
    assert!(request.with_operators(&[Multiply]).with_max_cage(8).validate().is_err());
}

#[test]
fn a_report_has_the_puzzle_of_its_number_and_the_grade_of_that_puzzle() {
    let limits = Limits::default();
    for (rules, band) in [(PuzzleKind::Killer, Band::Expert), (PuzzleKind::Sudoku, Band::Extreme)] {
        let request = request(rules, 9).with_band(band);
        for (number, report) in (0..).zip(request.reports(1, 0..2, &limits)) {
            let report = report.unwrap();
            assert_eq!(report.puzzle, made(&request, number));
            assert_eq!(report.rating, Some(grade(&report.puzzle, &limits).unwrap().rating()));
            assert_eq!(report.band, Some(band));
        }
    }
}
