//! Rules on every 2x2 square of a 9x9 grid.

use itertools::Itertools;

use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Digit, DigitSet, Flaw, Grid, Lowering, Rule,
    Signature, Survives,
};

impl Rule {
    /// Every 2x2 square has a digit of 123, one of 456 and one of 789. It lists no cells, and needs a 9x9 grid.
    pub const GLOBAL_ENTROPY: Self =
        Self(&MixedSquares { name: "global-entropy", classes: [[1, 2, 3], [4, 5, 6], [7, 8, 9]] });

    /// Likewise with 147, 258 and 369.
    pub const GLOBAL_MOD: Self = Self(&MixedSquares { name: "global-mod", classes: [[1, 4, 7], [2, 5, 8], [3, 6, 9]] });
}

struct MixedSquares {
    name: &'static str,
    classes: [[Digit; 3]; 3],
}

const SIZE: usize = 9;

impl Definition for MixedSquares {
    fn signature(&self) -> Signature {
        Signature { survives: Survives::Reversal, ..Signature::new(self.name, 0..=0, CellOrder::Any) }
    }

    fn validate(&self, _: &Constraint, context: &Context) -> Result<(), Flaw> {
        if context.size() == SIZE {
            Ok(())
        } else {
            Flaw::in_field("type", format!("`{}` needs a 9x9 grid", self.name))
        }
    }

    fn check(&self, _: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        let is_broken = |square: &[Cell; 4]| {
            let digits = square.iter().filter_map(|&cell| grid.get(cell)).collect_vec();
            let missing = self.classes.iter().filter(|class| !digits.iter().any(|digit| class.contains(digit)));
            missing.count() > square.len() - digits.len()
        };
        squares().filter(is_broken).map(Vec::from).collect()
    }

    /// Three cells take a class each, and the fourth is free.
    fn lower(&self, _: &Constraint, _: &Context, out: &mut Lowering) {
        let sets = self.classes.map(DigitSet::from_iter).into_iter().chain([DigitSet::all(SIZE)]);
        let cases = sets.permutations(4).collect_vec();
        squares().for_each(|square| out.cases(&square, cases.iter().map(|case| case.iter().copied())));
    }

    fn describe(&self, _: &Constraint, _: usize) -> Description {
        let [first, second, third] = self.classes.map(|class| class.iter().join(""));
        let mix = format!("a digit of {first}, one of {second} and one of {third}");
        Description {
            name: format!("the {} rule", self.name),
            demand: format!("gives each 2x2 square {mix}"),
            legend: format!("Every 2x2 square has {mix}."),
            marks: Vec::new(),
        }
    }
}

fn squares() -> impl Iterator<Item = [Cell; 4]> {
    let corners = (0..SIZE - 1).cartesian_product(0..SIZE - 1);
    corners.map(|(row, column)| [(0, 0), (0, 1), (1, 0), (1, 1)].map(|step| Cell::new(row, column).stepped(step)))
}
