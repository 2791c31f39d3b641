//! The cages of KenKen.

use itertools::Itertools;

use super::common::{broken_if_full, terms};
use crate::model::{
    Cage, Cell, CellOrder, Constraint, Context, Definition, Description, Digit, FillingNotation, Flaw, Grid, Lowering,
    Mark, Need, Operator, Parameter, Role, Rule, Signature, State,
};

impl Rule {
    /// A KenKen cage: the digits make the value by the operator, and may repeat. A cage of one cell needs no operator.
    pub const CALC: Self = Self(&Calc);
}

/// A KenKen cage that has yet to get its value. One of a single cell shows no operator.
pub(crate) fn kenken_cage(cells: &[Cell], operator: Operator) -> Constraint {
    let cage = Constraint::new(Rule::CALC, cells.to_vec());
    if cells.len() > 1 { cage.with_operator(operator) } else { cage }
}

/// The KenKen cage that has a killer cage's sum, if it has one.
pub(crate) fn allowing_repeats(cage: &Cage) -> Option<Constraint> {
    Some(kenken_cage(cage.cells(), Operator::Add).with_value(cage.sum()?))
}

struct Calc;

impl Definition for Calc {
    fn signature(&self) -> Signature {
        let signature = Signature::new("calc", 1..=MOST_CELLS, CellOrder::Any);
        Signature { value: Need::Required, optional: &[Parameter::Operator], role: Role::Cage, ..signature }
    }

    fn validate(&self, constraint: &Constraint, _: &Context) -> Result<(), Flaw> {
        if constraint.operator().is_none() && constraint.cells.len() > 1 {
            return Flaw::in_field("operator", "a Calcudoku cage of several cells needs an operator: +, -, x, / or ?");
        }
        Ok(())
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|digits| self.values_for(constraint, digits).contains(&constraint.number()))
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let (cells, size) = (&constraint.cells, context.size() as u32);
        let target = Target { operator: operator(constraint), value: constraint.number(), cells: cells.len(), size };
        if target.operator == Operator::Add {
            out.linear(&terms(cells, 1), target.value);
        } else if target.is_long_product() {
            lower_by_primes(cells, target.value, out);
        } else {
            lower_to_table(cells, target, context, out);
        }
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let (cells, value) = (constraint.cells.to_vec(), constraint.number());
        let label = constraint.operator().map_or(value.to_string(), |operator| format!("{value}{operator}"));
        let demand = match operator(constraint) {
            _ if cells.len() == 1 => format!("holds {value}"),
            Operator::Add => format!("adds up to {value}"),
            Operator::Subtract => format!("has a difference of {value}"),
            Operator::Multiply => format!("multiplies to {value}"),
            Operator::Divide => format!("has a quotient of {value}"),
            Operator::Hidden => format!("makes {value} by some operator"),
        };
        Description {
            name: format!("the {label} cage at {}", cells.iter().min().unwrap_or(&cells[0])),
            demand,
            legend: "The digits of a bold cage make its number by its operator, and may repeat.".into(),
            marks: vec![Mark::Cage { cells, label, is_bold: true }],
        }
    }

    #[cfg(feature = "render")]
    fn instructions(&self) -> Option<&'static str> {
        Some(
            "A heavily outlined cage shows a number and an operator. With + or ×, its digits add or multiply to that \
             number. With − or ÷, start from its largest digit, and subtract or divide by the others. A digit may \
             repeat in a cage.",
        )
    }

    fn values_for(&self, constraint: &Constraint, digits: &[u32]) -> Vec<u32> {
        let (sum, largest) = (digits.iter().sum::<u32>(), digits.iter().copied().max().unwrap_or(1));
        let product = digits.iter().try_fold(1u32, |product, &digit| product.checked_mul(digit));
        let divisor = product.map(|product| product / largest).filter(|divisor| largest % divisor == 0);
        let results = [
            (Operator::Add, Some(sum)),
            (Operator::Subtract, largest.checked_sub(sum - largest)),
            (Operator::Multiply, product),
            (Operator::Divide, divisor.map(|divisor| largest / divisor)),
        ];
        let mut values: Vec<u32> = results
            .into_iter()
            .filter_map(|(by, result)| result.filter(|_| may_use(operator(constraint), by)))
            .collect();
        values.sort_unstable();
        values.dedup();
        values
    }

    fn lookalikes(&self, constraint: &Constraint) -> Vec<Constraint> {
        if constraint.cells.len() == 1 {
            return Vec::new();
        }
        let shown = Operator::ALL.iter().filter(|&&other| other != Operator::Hidden);
        shown.map(|&other| constraint.clone().with_operator(other)).collect()
    }

    fn product(&self, constraint: &Constraint) -> Option<u32> {
        constraint.value.filter(|_| constraint.operator() == Some(Operator::Multiply))
    }

    /// "2×6", "6÷2" or, where the operator is hidden, "{2,6}".
    fn filling_notation(&self, constraint: &Constraint) -> Option<FillingNotation> {
        let operator = constraint.operator()?;
        Some(Box::new(move |digits, symbol| match operator {
            Operator::Add | Operator::Multiply => digits.iter().join(&operator.to_string()),
            Operator::Subtract | Operator::Divide => digits.iter().rev().join(&operator.to_string()),
            Operator::Hidden => format!("{{{}}}", digits.iter().copied().map(symbol).join(",")),
        }))
    }
}

const MOST_CELLS: usize = 32;

/// The largest cage whose table knows which of its cells must differ.
const MOST_REMEMBERED: usize = 4;

/// A product with more states than this gets a table for each prime. Those prune less than one table, but are small.
const MOST_PRODUCT_STATES: usize = 1 << 13;

/// The primes that divide a digit.
const PRIMES: [u32; 6] = [2, 3, 5, 7, 11, 13];

/// A sum or a product that can no longer lead to the value.
const LOST: u32 = u32::MAX;

fn operator(constraint: &Constraint) -> Operator {
    constraint.operator().unwrap_or(Operator::Add)
}

fn may_use(stated: Operator, wanted: Operator) -> bool {
    stated == wanted || stated == Operator::Hidden
}

/// A short cage's table also remembers its digits, a byte each, so that those which share a house differ.
fn lower_to_table(cells: &[Cell], target: Target, context: &Context, out: &mut Lowering) {
    let is_short = cells.len() <= MOST_REMEMBERED;
    let mut must_differ = [[false; MOST_REMEMBERED]; MOST_REMEMBERED];
    if is_short {
        for (other, place) in (0..cells.len()).tuple_combinations() {
            must_differ[place][other] = context.share_a_house(cells[other], cells[place]);
        }
    }
    let read = move |[sum, product, largest, earlier]: State, place: usize, digit: Digit| {
        let clashes = |(earlier, must_differ): (u8, bool)| must_differ && earlier == digit;
        if is_short && earlier.to_le_bytes().into_iter().zip(must_differ[place]).any(clashes) {
            return None;
        }
        let is_remembered = is_short && place + 1 < target.cells;
        let [sum, product, largest] = target.read([sum, product, largest], digit.into())?;
        Some([sum, product, largest, if is_remembered { earlier | u32::from(digit) << (8 * place) } else { 0 }])
    };
    out.table(cells, [0, 1, 0, 0], read, move |[sum, product, largest, _]| target.is_met([sum, product, largest]));
}

/// Digits have a product if they have each of its prime factors as often. A table counts down the factors of one prime.
fn lower_by_primes(cells: &[Cell], product: u32, out: &mut Lowering) {
    if PRIMES.iter().map(|&prime| prime.pow(exponent(prime, product))).product::<u32>() != product {
        return out.refute(cells);
    }
    for prime in PRIMES {
        let read = move |[missing, ..]: State, _, digit: Digit| {
            Some([missing.checked_sub(exponent(prime, digit.into()))?, 0, 0, 0])
        };
        out.table(cells, [exponent(prime, product), 0, 0, 0], read, |[missing, ..]| missing == 0);
    }
}

/// How many times a prime divides a number. For 0 it is 0.
fn exponent(prime: u32, mut number: u32) -> u32 {
    let mut exponent = 0;
    while number != 0 && number.is_multiple_of(prime) {
        number /= prime;
        exponent += 1;
    }
    exponent
}

/// Follows the sum, the product and the largest of some digits. It forgets each as soon as no operator can use it, which
/// keeps the states few.
#[derive(Clone, Copy)]
struct Target {
    operator: Operator,
    value: u32,
    cells: usize,
    size: u32,
}

impl Target {
    fn largest_sum(&self) -> u32 {
        self.size * self.cells as u32
    }

    /// Whether only a product can make the value, and one table for it would be large: it has a state for each divisor
    /// at each cell.
    fn is_long_product(&self) -> bool {
        let is_product = self.operator == Operator::Multiply
            || (self.operator == Operator::Hidden && self.value > self.largest_sum());
        let divisors = || PRIMES.iter().map(|&prime| exponent(prime, self.value) as usize + 1).product::<usize>();
        is_product && self.cells > MOST_REMEMBERED && self.cells * divisors() > MOST_PRODUCT_STATES
    }

    fn read(&self, [sum, product, largest]: [u32; 3], digit: u32) -> Option<[u32; 3]> {
        let (value, may_use) = (self.value, |operator| may_use(self.operator, operator));
        let (sum, product) = (sum.saturating_add(digit), product.saturating_mul(digit));
        let adds = may_use(Operator::Add) && sum <= value && value <= self.largest_sum();
        let subtracts = may_use(Operator::Subtract) && sum.saturating_add(value) <= 2 * self.size;
        let multiplies = may_use(Operator::Multiply) && product != LOST && value != 0 && value % product == 0;
        let divides = may_use(Operator::Divide) && product.saturating_mul(value.max(1)) <= self.size * self.size;
        (adds || subtracts || multiplies || divides).then_some([
            if adds || subtracts { sum } else { LOST },
            if multiplies || divides { product } else { LOST },
            if subtracts || divides { largest.max(digit) } else { 0 },
        ])
    }

    /// The largest less the rest is twice the largest less the sum, and likewise for a quotient.
    fn is_met(&self, totals: [u32; 3]) -> bool {
        let (value, [sum, product, largest]) = (u64::from(self.value), totals.map(u64::from));
        let is_met = |operator, holds: bool| holds && may_use(self.operator, operator);
        value != u64::from(LOST)
            && (is_met(Operator::Add, sum == value)
                || is_met(Operator::Subtract, sum + value == 2 * largest)
                || is_met(Operator::Multiply, product == value)
                || is_met(Operator::Divide, value > 0 && product * value == largest * largest))
    }
}
