//! Entropic and modular lines, along which classes of digits take turns.

use itertools::Itertools;

use super::common::{broken_pairs, coloured_line};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Digit, DigitSet, Flaw, Grid, Lowering, MANY,
    Need, Rule, Signature, Survives, symbol,
};

impl Rule {
    /// Cells one or two steps apart hold digits from different thirds: 123, 456 and 789. At other sizes the outer thirds
    /// each have a third of the digits, rounded to the nearest.
    pub const ENTROPIC: Self = Self(&Cycle::Entropic);

    /// Cells fewer steps apart than the value, which is 3 unless stated, leave different remainders on division by it.
    pub const MODULAR: Self = Self(&Cycle::Modular);
}

enum Cycle {
    Entropic,
    Modular,
}

/// The most classes for which every order is listed.
const MOST_ORDERED: usize = 5;

impl Definition for Cycle {
    fn signature(&self) -> Signature {
        let (name, value) = match self {
            Self::Entropic => ("entropic", Need::Never),
            Self::Modular => ("modular", Need::Optional),
        };
        let signature = Signature::new(name, 2..=MANY, CellOrder::EitherWay);
        Signature { value, may_repeat_cells: true, survives: Survives::Reversal, ..signature }
    }

    fn default_value(&self, _: usize) -> Option<u32> {
        matches!(self, Self::Modular).then_some(3)
    }

    fn validate(&self, constraint: &Constraint, _: &Context) -> Result<(), Flaw> {
        if constraint.value == Some(0) { Flaw::in_field("value", "`modular` cannot divide by 0") } else { Ok(()) }
    }

    fn check(&self, constraint: &Constraint, context: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        let class = |digit| self.class_of(digit, constraint, context.size());
        broken_pairs(&near_pairs(&constraint.cells, period(constraint)), grid, &|a, b| class(a) != class(b))
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let (cells, period) = (&constraint.cells, period(constraint));
        let classes = self.classes(constraint, context.size());
        let window = period.min(cells.len());
        if window > classes.len() {
            return out.refute(cells);
        }
        let share_a_class = |a, b| classes.iter().any(|class| class.contains(a as Digit) && class.contains(b as Digit));
        out.pairs(&near_pairs(cells, period), &|a, b| !share_a_class(a, b));
        if window > 1 && cells.len() > 2 && classes.len() <= MOST_ORDERED {
            let orders = classes.iter().copied().permutations(window);
            out.implied(|out| out.cases(cells, orders.map(|order| order.into_iter().cycle().take(cells.len()))));
        }
    }

    fn describe(&self, constraint: &Constraint, size: usize) -> Description {
        let (name, period) = (constraint.rule.name(), period(constraint));
        let class = |class: &DigitSet| String::from_iter(class.iter().map(symbol));
        let classes = self.classes(constraint, size).iter().map(class).join(", ");
        let (colour, a_line) = match self {
            Self::Entropic => (Colour::Peach, "a peach line"),
            Self::Modular => (Colour::Teal, "a teal line"),
        };
        Description {
            name: format!("the {name} line from {}", constraint.cells[0]),
            demand: format!("takes any {period} digits in a row from different sets ({classes})"),
            legend: format!("On {a_line}, any run of up to {period} cells has digits from different sets ({classes})."),
            marks: coloured_line(constraint, colour),
        }
    }
}

impl Cycle {
    fn class_of(&self, digit: u32, constraint: &Constraint, size: usize) -> u32 {
        let outer = (size as u32 + 1) / 3;
        match self {
            Self::Entropic => u32::from(digit > outer) + u32::from(digit > size as u32 - outer),
            Self::Modular => digit % constraint.number(),
        }
    }

    /// The digits of each class, in the order of their lowest.
    fn classes(&self, constraint: &Constraint, size: usize) -> Vec<DigitSet> {
        let class = |digit: Digit| self.class_of(digit.into(), constraint, size);
        let digits = DigitSet::all(size).iter();
        digits
            .clone()
            .map(class)
            .unique()
            .map(|own| digits.clone().filter(|&digit| class(digit) == own).collect())
            .collect()
    }
}

/// After how many steps a class comes again.
fn period(constraint: &Constraint) -> usize {
    constraint.value.unwrap_or(3) as usize
}

/// The cells that are fewer than `period` steps apart.
fn near_pairs(cells: &[Cell], period: usize) -> Vec<[Cell; 2]> {
    let places = (0..cells.len()).tuple_combinations().filter(|(a, b)| b - a < period);
    places.map(|(a, b)| [cells[a], cells[b]]).collect()
}
