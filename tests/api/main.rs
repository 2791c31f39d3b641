//! The library as another crate meets it: its traits, a solver of one's own, and odd arguments.

mod cancelling;

use std::error::Error;
use std::fmt::Debug;
use std::num::NonZeroUsize;
use std::time::Duration;

use sumoku::diagnose::{DiagnoseOptions, Diagnosis, diagnose_with};
use sumoku::format::{Format, ReadError, ReadOptions, Reader, Record, Symbols, SymbolsError, WriteError, write};
use sumoku::generate::{GenerateError, MinimizeError, Request, Symmetry, minimize, minimize_classic};
use sumoku::logic::{CombosError, Explanation, Hint, LogicError, combos, explain, grade, hint};
use sumoku::symmetry::{normalize_classic, shuffle};
use sumoku::{
    Answer, BlockShape, Cage, Cell, ClassicGrid, Constraint, Count, End, Geometry, GeometryError, Goal, Grid, House,
    Limits, OnSolution, Operator, Outcome, Puzzle, PuzzleError, PuzzleKind, Rule, Solver, Status, Strategy, Violation,
};

const HUGE: usize = usize::MAX;

fn caged(size: usize, cells: usize, sum: u32) -> Puzzle {
    let geometry = Geometry::latin(size).unwrap();
    Puzzle::new(geometry, Grid::empty(geometry), vec![Cage::new(geometry.cells().take(cells), Some(sum))]).unwrap()
}

/// These hold or the file does not compile.
const _: () = {
    const fn error<E: Error + Clone + Send + Sync + 'static>() {}
    const fn value<T: Debug + Clone + Send + Sync + 'static>() {}
    const fn movable<T: Debug + Send>() {}
    error::<GeometryError>();
    error::<PuzzleError>();
    error::<Violation>();
    error::<ReadError>();
    error::<WriteError>();
    error::<SymbolsError>();
    error::<LogicError>();
    error::<CombosError>();
    error::<GenerateError>();
    error::<MinimizeError>();
    value::<(Puzzle, Limits, Answer, Record, ReadOptions, Request, Diagnosis, Explanation, Hint)>();
    movable::<Reader<std::fs::File>>();
};

/// Has its own way to solve and to count: it knows that a cage of no digits' sum has no solution.
struct Wary(Box<dyn Solver + Send>);

impl Wary {
    fn refutes(puzzle: &Puzzle) -> bool {
        puzzle.cages().iter().any(|cage| cage.sum() > Some(200))
    }
}

impl Solver for Wary {
    fn search(&mut self, puzzle: &Puzzle, limits: &Limits, on_solution: &mut OnSolution) -> Outcome {
        self.0.search(puzzle, limits, on_solution)
    }

    fn solve(&mut self, puzzle: &Puzzle, goal: Goal, limits: &Limits) -> Answer {
        if Self::refutes(puzzle) {
            Answer::new(Status::NoSolution, None, 7)
        } else {
            self.0.solve(puzzle, goal, limits)
        }
    }

    fn count(&mut self, puzzle: &Puzzle, most: Option<u64>, limits: &Limits) -> Count {
        if Self::refutes(puzzle) { Count::new(0, End::Exhausted, 7) } else { self.0.count(puzzle, most, limits) }
    }
}

#[test]
fn a_solver_of_ones_own_can_diagnose() {
    let diagnosis = diagnose_with(
        &caged(3, 2, 404),
        DiagnoseOptions::default(),
        &mut Wary(Strategy::Mrv.solver()),
        &Limits::default(),
    );
    assert_eq!((diagnosis.status(), diagnosis.guesses()), (Status::NoSolution, 7));
    assert_eq!(diagnosis.repairs().len(), 3);
}

/// Values out of all reach, more houses than fit a set of them, and more primitives than have a slot of their own.
#[test]
fn extreme_constraints_are_answered() {
    let (limits, bare) = (Limits::default(), caged(4, 2, 3));
    let line = || bare.geometry().cells().take(4);
    let assert_count = |constraints: Vec<Constraint>, solutions| {
        let puzzle = bare.clone().with_constraints(constraints).unwrap();
        for strategy in Strategy::ALL {
            assert_eq!(strategy.solver().count(&puzzle, None, &limits).solutions, solutions, "{strategy} {puzzle:?}");
        }
    };
    for rule in [Rule::SUM, Rule::SANDWICH, Rule::WHISPER] {
        assert_count(vec![Constraint::new(rule, line()).with_value(u32::MAX)], 0);
    }
    for rule in [Rule::THERMO, Rule::RENBAN, Rule::DISTINCT, Rule::BETWEEN] {
        assert_count(vec![Constraint::new(rule, bare.geometry().cells())], 0);
    }
    assert_count(vec![Constraint::new(Rule::THERMO, line()); 300], 24);
    let grid = Grid::from_digits(vec![1, 2, 3, 4, 2, 1, 4, 3, 3, 4, 1, 2, 4, 3, 2, 1]).unwrap();
    let places = |digit| grid.filled().filter(move |own| own.1 == digit).map(|own| own.0);
    let houses = itertools::iproduct!(places(1), places(2), places(3), places(4));
    assert_count(houses.map(|(a, b, c, d)| Constraint::new(Rule::DISTINCT, [a, b, c, d])).collect(), 4);
}

#[test]
fn names_lead_back_to_their_values() {
    assert!(Strategy::ALL.iter().all(|&own| Strategy::from_name(&own.name().to_uppercase()) == Some(own)));
    assert!(Rule::ALL.iter().all(|&own| Rule::from_name(&own.name().to_uppercase()) == Some(own)));
    assert!(Operator::ALL.iter().all(|&own| Operator::from_name(own.name()) == Some(own)));
    assert!(Symmetry::ALL.iter().all(|&own| Symmetry::from_name(&own.name().to_uppercase()) == Some(own)));
}

#[test]
fn places_far_off_the_grid_are_nowhere() {
    let (puzzle, far) = (caged(4, 2, 3), Cell::new(HUGE, HUGE));
    assert_eq!((puzzle.cage_of(far), puzzle.givens().get(far)), (None, None));
    assert_eq!(House::Row(HUGE).to_string(), format!("row {HUGE}"));
    assert_eq!(Cage::new([Cell::new(0, 0), far], None).parts().len(), 2);
    assert_eq!(Symbols::default().symbol(u8::MAX, HUGE), '?');
}

#[test]
fn sizes_out_of_range_are_refused() {
    for size in [0, 36, HUGE] {
        let shape = BlockShape { height: size, width: size };
        assert!(Geometry::sudoku(size).is_err() && Geometry::CLASSIC.with_blocks(shape).is_err());
        assert!(Request::for_kind(PuzzleKind::Sumoku, size).is_err() && combos(3, 2, size, &[], &[]).is_err());
        let options = ReadOptions::default().with_blocks(Some(shape));
        assert!(Reader::new(&b"1..............."[..], options).next().unwrap().is_err());
    }
    assert!(combos(u32::MAX, HUGE, 16, &[], &[]).unwrap().sets().is_empty());
    assert!(combos(3, 2, 9, &[0], &[]).is_err());
    assert_eq!(Grid::from_digits(Vec::new()), None);

    let (puzzle, other) = (caged(1, 1, 1), Grid::empty(Geometry::CLASSIC));
    assert!(matches!(puzzle.verify(&other), Err(Violation::WrongSize { found: 9, wanted: 1, .. })));
    assert!(matches!(
        hint(&puzzle, Some(&other.clone().into()), &Limits::default()),
        Err(LogicError::ProgressSize { .. })
    ));
    assert!(puzzle.with_givens(other).is_err());
}

#[test]
fn absurd_cages_have_no_solution_whoever_is_asked() {
    let limits = Limits::default();
    for puzzle in [caged(1, 1, u32::MAX), caged(4, 2, u32::MAX), caged(4, 16, 40), caged(9, 81, 405), caged(16, 256, 1)]
    {
        for strategy in Strategy::ALL {
            assert_eq!(strategy.solver().solve(&puzzle, Goal::Uniqueness, &limits).status, Status::NoSolution);
        }
        let diagnosis = diagnose_with(&puzzle, DiagnoseOptions::default(), &mut *Strategy::Auto.solver(), &limits);
        assert!(diagnosis.to_string().starts_with("No solution:"), "{diagnosis}");
        assert_eq!(grade(&puzzle, &limits), Err(LogicError::NoSolution));
        assert_eq!(explain(&puzzle, None, &limits), Err(LogicError::NoSolution));
        assert_eq!(minimize(&puzzle, 0, 0, &limits), Err(MinimizeError::NoSolution));
        assert_eq!(shuffle(&puzzle, u64::MAX, u64::MAX).cages()[0].sum(), puzzle.cages()[0].sum());
        for text in Format::ALL.iter().filter_map(|&format| write(&puzzle, format).ok()) {
            assert_eq!(
                text.parse::<Puzzle>().map(|read| read.cages().to_vec()).ok().as_deref(),
                Some(puzzle.cages()),
                "{text}"
            );
        }
    }
}

#[test]
fn the_widest_limits_are_no_limits() {
    let limits =
        Limits::default().with_timeout(Duration::MAX).with_guess_budget(u64::MAX).with_threads(NonZeroUsize::MAX);
    assert_eq!(limits.threads(), 1024);
    for strategy in Strategy::ALL {
        let count = |puzzle, most| strategy.solver().count(&puzzle, most, &limits);
        assert_eq!(count(caged(4, 2, 3), Some(u64::MAX)).solutions, 96);
        assert_eq!(count(caged(9, 2, 3), Some(0)).solutions, 0);
    }
}

#[test]
fn empty_batches_give_nothing() {
    let limits = Limits::default();
    assert_eq!(Strategy::Auto.solver().solve_batch(&[], Goal::Uniqueness, &limits), []);
    assert_eq!(minimize_classic(&[], 0, u64::MAX, &limits), []);
    assert_eq!(Request::new(Geometry::CLASSIC).generate_many(0, 5..5, &limits).count(), 0);
    assert_eq!(normalize_classic(&ClassicGrid::EMPTY), Some(ClassicGrid::EMPTY));
}

#[test]
fn extreme_requests_are_met_or_refused() {
    let limits = Limits::default();
    let last =
        Request::new(Geometry::CLASSIC).generate_many(u64::MAX, u64::MAX - 2..u64::MAX, &limits).flatten().count();
    assert_eq!(last, 2);
    assert!(Request::new(Geometry::CLASSIC).with_fill(f64::NAN).validate().is_err());
    for (size, &symmetry) in itertools::iproduct!(1..=4, Symmetry::ALL) {
        let request = Request::for_kind(PuzzleKind::Sumoku, size).unwrap().with_max_cage(HUGE).with_symmetry(symmetry);
        match request.generate(0, 0, &limits) {
            Ok(puzzle) => assert_eq!(Strategy::Dlx.solver().count(&puzzle, None, &limits).solutions, 1),
            Err(error) => assert_eq!(error, GenerateError::GaveUp),
        }
    }
}
