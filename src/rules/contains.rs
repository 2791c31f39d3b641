//! Digits that must appear among some cells.

use itertools::Itertools;

use super::common::broken_if_full;
use crate::model::{
    Cell, CellOrder, Constraint, Context, Definition, Description, Digit, DigitSet, Flaw, Grid, Lowering, MANY, Mark,
    Parameter, Rule, Signature, State, Survives, symbol,
};

impl Rule {
    /// Each of the digits appears at least as often as it is listed.
    pub const CONTAINS: Self = Self(&Contains::AtLeast);

    /// Each of the digits appears just as often as it is listed. Other digits are free.
    pub const CONTAINS_EXACTLY: Self = Self(&Contains::Exactly);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contains {
    AtLeast,
    Exactly,
}

/// The most digits that fit in a corner.
const MOST_DRAWN: usize = 4;

/// With more ways than this to place its digits, a table is the cheaper filter.
const MOST_PLACEMENTS: usize = 60;

/// With more states than this in one table, each digit gets its own.
const MOST_STATES: u32 = 256;

impl Definition for Contains {
    fn signature(&self) -> Signature {
        let name = if *self == Self::Exactly { "contains-exactly" } else { "contains" };
        let signature = Signature::new(name, 1..=MANY, CellOrder::Any);
        Signature { required: &[Parameter::Digits], survives: Survives::Relabelling, ..signature }
    }

    fn validate(&self, constraint: &Constraint, _: &Context) -> Result<(), Flaw> {
        if constraint.digits().len() > MANY {
            return Flaw::in_field("digits", format!("`{}` takes at most {MANY} digits", constraint.rule));
        }
        Ok(())
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|found| {
            constraint.digits().iter().all(|&digit| {
                let wanted = constraint.digits().iter().filter(|&&other| other == digit).count();
                let found = found.iter().filter(|&&other| other == u32::from(digit)).count();
                found == wanted || (found > wanted && *self == Self::AtLeast)
            })
        })
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let counts = constraint.digits().iter().sorted().dedup_with_count();
        let counts = counts.map(|(count, &digit)| (digit, count as u32)).collect_vec();
        if let Some(cases) = self.placements(&constraint.cells, &counts, context) {
            return out.cases(&constraint.cells, cases);
        }
        // A table does not know that a repeated digit needs cells in different houses.
        for repeated in counts.chunks(1).filter(|own| own[0].1 > 1 && counts.len() > 1) {
            if let Some(cases) = self.placements(&constraint.cells, repeated, context) {
                out.implied(|out| out.cases(&constraint.cells, cases));
            }
        }
        let states = counts.iter().fold(1u32, |states, (_, count)| states.saturating_mul(count + 1));
        let per_table = if states <= MOST_STATES { counts.len() } else { 1 };
        counts.chunks(per_table).for_each(|counts| self.count_down(&constraint.cells, counts, out));
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let (cells, digits) = (constraint.cells.to_vec(), constraint.digits());
        let symbols = String::from_iter(digits.iter().copied().map(symbol));
        let (label, brackets, often) = match self {
            Self::AtLeast => (format!("{{{symbols}}}"), "braces", "at least"),
            Self::Exactly => (format!("[{symbols}]"), "square brackets", "just"),
        };
        Description {
            name: format!("the {label} group at {}", cells.iter().min().unwrap_or(&cells[0])),
            demand: format!("holds each of {} {often} as often as it is listed", digits.iter().join(", ")),
            legend: format!(
                "An outline with digits in {brackets} holds each {often} as often as it is listed, and may repeat others."
            ),
            marks: Vec::from_iter((digits.len() <= MOST_DRAWN).then_some(Mark::Cage { cells, label, is_bold: false })),
        }
    }
}

impl Contains {
    /// Each way to give the digits cells that do not see each other, as what it leaves to every cell. `None` if there are many.
    fn placements(self, cells: &[Cell], counts: &[(Digit, u32)], context: &Context) -> Option<Vec<Vec<DigitSet>>> {
        let mut ways = vec![Placement { left: vec![context.geometry.digits(); cells.len()], next: 0 }];
        for &(digit, count) in counts {
            for _ in 0..count {
                let longer = ways.iter().flat_map(|way| way.with_another(digit, cells, context));
                ways = longer.take(MOST_PLACEMENTS + 1).collect();
                if ways.len() > MOST_PLACEMENTS {
                    return None;
                }
            }
            for way in &mut ways {
                if self == Self::Exactly {
                    way.left[way.next..].iter_mut().for_each(|digits| *digits -= DigitSet::of(digit));
                }
                way.next = 0;
            }
        }
        Some(ways.into_iter().map(|way| way.left).collect())
    }

    /// The state is one number, which has a place for each digit: how many of it are missing.
    fn count_down(self, cells: &[Cell], counts: &[(Digit, u32)], out: &mut Lowering) {
        let (mut places, mut unit) = (Vec::new(), 1);
        for &(digit, count) in counts {
            places.push((digit, unit, count + 1));
            unit *= count + 1;
        }
        let read =
            move |state @ [missing, ..]: State, _, digit: Digit| match places.iter().find(|place| place.0 == digit) {
                None => Some(state),
                Some(&(_, unit, base)) if missing / unit % base > 0 => Some([missing - unit, 0, 0, 0]),
                Some(_) => (self == Self::AtLeast).then_some(state),
            };
        out.table(cells, [unit - 1, 0, 0, 0], read, |[missing, ..]| missing == 0);
    }
}

/// Some digits that have been given cells. The copies of one digit take theirs in order.
struct Placement {
    /// What each cell may still hold.
    left: Vec<DigitSet>,
    /// The first cell that the next copy of the latest digit may take.
    next: usize,
}

impl Placement {
    /// Each choice of the next cell to hold a digit.
    fn with_another(&self, digit: Digit, cells: &[Cell], context: &Context) -> impl Iterator<Item = Self> {
        let places = (self.next..cells.len()).filter(move |&place| self.left[place].contains(digit));
        places.map(move |place| {
            let mut left = self.left.clone();
            for other in self.next..cells.len() {
                if other < place || context.share_a_house(cells[place], cells[other]) {
                    left[other] -= DigitSet::of(digit);
                }
            }
            left[place] = DigitSet::of(digit);
            Self { left, next: place + 1 }
        })
    }
}
