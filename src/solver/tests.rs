//! Every strategy on random automata and cases, against the rule's own check.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::model::{CellOrder, Context, Definition, Lowering, MANY, Need, Signature, State};
use crate::testing::planted::solutions;
use crate::{Cell, Constraint, Description, DigitSet, Geometry, Grid, Puzzle, Rule, Strategy};

const STATES: u32 = 4;

/// A nondeterministic automaton that the constraint's value seeds. It starts at 0 or 1, and accepts the last state.
struct Random {
    /// Whether it is lowered to a case for each of its paths.
    lists_paths: bool,
}

/// From a state, by some digits, to a state.
type Move = (u32, DigitSet, u32);

fn moves(constraint: &Constraint) -> Vec<Move> {
    let mut random = ChaCha8Rng::seed_from_u64(constraint.number().into());
    let mut pick = |end| random.random_range(0..end);
    (0..10).map(|_| (pick(STATES), DigitSet(pick(16)), pick(STATES))).collect()
}

/// The digits of each move along every accepted path.
fn paths(constraint: &Constraint) -> Vec<Vec<DigitSet>> {
    let moves = moves(constraint);
    let mut paths = vec![(0, Vec::new()), (1, Vec::new())];
    for _ in &constraint.cells {
        let steps = paths.iter().cartesian_product(&moves).filter(|((state, _), (from, ..))| state == from);
        paths = steps.map(|((_, path), &(_, digits, to))| (to, [path, &[digits][..]].concat())).collect();
    }
    paths.into_iter().filter(|&(state, _)| state == STATES - 1).map(|(_, path)| path).collect()
}

impl Definition for Random {
    fn signature(&self) -> Signature {
        let signature = Signature::new("random", 1..=MANY, CellOrder::Fixed);
        Signature { value: Need::Required, may_repeat_cells: true, ..signature }
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        let fits = |(&cell, digits): (&Cell, &DigitSet)| grid.get(cell).is_none_or(|digit| digits.contains(digit));
        let holds = paths(constraint).iter().any(|path| constraint.cells.iter().zip(path).all(fits));
        if holds { Vec::new() } else { vec![constraint.cells.to_vec()] }
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        if self.lists_paths {
            return out.cases(&constraint.cells, paths(constraint));
        }
        let moves = moves(constraint);
        let leave = move |[state, ..]: State, _, add: &mut dyn FnMut(DigitSet, State)| {
            moves.iter().filter(|&&(from, ..)| from == state).for_each(|&(_, digits, to)| add(digits, [to; 4]));
        };
        out.automaton(&constraint.cells, vec![[0; 4], [1; 4]], leave, |[state, ..]| state == STATES - 1);
    }

    fn describe(&self, _: &Constraint, _: usize) -> Description {
        Description { name: String::new(), demand: String::new(), legend: String::new(), marks: Vec::new() }
    }
}

#[test]
fn every_strategy_keeps_to_automata_and_cases_that_may_repeat_cells() {
    let geometry = Geometry::sudoku(4).unwrap();
    let empty = Puzzle::new(geometry, Grid::empty(geometry), Vec::new()).unwrap();
    let grids = solutions(&mut *Strategy::Mrv.solver(), &empty, 1000);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut partly_allowed = 0;
    for seed in 0..60 {
        let rule =
            if seed % 2 == 0 { Rule(&Random { lists_paths: false }) } else { Rule(&Random { lists_paths: true }) };
        let cells = (0..1 + seed % 7).map(|_| geometry.cell(random.random_range(0..7)));
        let puzzle = empty.clone().with_constraints(vec![Constraint::new(rule, cells).with_value(seed)]).unwrap();
        let mut expected = grids.clone();
        expected.retain(|digits| {
            let mut grid = Grid::empty(geometry);
            grid.digits_mut().copy_from_slice(digits);
            puzzle.verify(&grid).is_ok()
        });
        partly_allowed += usize::from((1..grids.len()).contains(&expected.len()));
        for strategy in Strategy::ALL {
            assert_eq!(solutions(&mut *strategy.solver(), &puzzle, 1000), expected, "{strategy} on {puzzle:?}");
        }
    }
    assert!(partly_allowed > 20, "{partly_allowed}");
}
