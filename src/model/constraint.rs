//! A constraint is a rule applied to some cells. A [`Definition`] says what a rule means; they are in `src/rules`.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::RefUnwindSafe;

use super::description::Description;
use super::digits::Digit;
use super::geometry::{Cell, Geometry};
use super::grid::Grid;
use super::layout::Layout;
use super::lowering::Lowering;
use super::operator::Operator;
use super::signature::{CellOrder, Flaw, Need, Role, Signature, Survives};
use super::sum_table::MAX_CAGED_SIZE;

/// Everything about one rule. Apart from `validate`, its methods meet only constraints that are valid.
pub(crate) trait Definition: Sync + RefUnwindSafe {
    fn signature(&self) -> Signature;

    /// The value of a constraint that states none.
    fn default_value(&self, _size: usize) -> Option<u32> {
        None
    }

    /// Refuses a constraint that fits the signature and is malformed all the same.
    fn validate(&self, _: &Constraint, _: &Context) -> Result<(), Flaw> {
        Ok(())
    }

    /// The cells of each breach that the digits written so far make. It must not lean on the lowering.
    fn check(&self, constraint: &Constraint, context: &Context, grid: &Grid) -> Vec<Vec<Cell>>;

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering);

    fn describe(&self, constraint: &Constraint, size: usize) -> Description;

    /// The constraint that holds once every digit is reversed, for a rule that can only [survive](Survives) by changing.
    fn reversed(&self, _: &Constraint, _size: usize) -> Option<Constraint> {
        None
    }

    /// The values with which these digits in its cells would satisfy it, if its value is a target to be met.
    fn values_for(&self, _: &Constraint, _digits: &[u32]) -> Vec<u32> {
        Vec::new()
    }

    /// The constraints that it may be a mistyping of, other than by its value.
    fn lookalikes(&self, _: &Constraint) -> Vec<Constraint> {
        Vec::new()
    }

    /// What its digits must multiply to, if it says.
    fn product(&self, _: &Constraint) -> Option<u32> {
        None
    }

    /// How to write a set of digits that fills it, if people solve it by listing such sets.
    fn filling_notation(&self, _: &Constraint) -> Option<FillingNotation> {
        None
    }

    /// What it marks between two cells, if the lack of that mark can be a clue too.
    fn border_relation(&self) -> Option<BorderRelation> {
        None
    }
}

/// Writes some digits, given in rising order, as in "2×6". The second argument gives the symbol of a lone digit.
pub(crate) type FillingNotation = Box<dyn Fn(&[Digit], fn(Digit) -> char) -> String>;

/// A relation that is marked between two cells.
pub(crate) struct BorderRelation {
    /// The mark, such as "a dot". Rules with the same mark are of one family.
    pub(crate) mark: &'static str,
    /// Whether two digits have it with a value, or with the usual ones.
    pub(crate) holds: fn(Option<u32>, u32, u32) -> bool,
    /// The same in words, such as "differ by 1".
    pub(crate) words: fn(Option<u32>) -> String,
}

/// What a rule may know of the puzzle around a constraint.
pub(crate) struct Context<'a> {
    pub(crate) geometry: Geometry,
    pub(crate) layout: &'a Layout,
    pub(crate) constraints: &'a [Constraint],
}

impl Context<'_> {
    pub(crate) fn size(&self) -> usize {
        self.geometry.size()
    }

    pub(crate) fn share_a_house(&self, first: Cell, second: Cell) -> bool {
        self.layout.are_peers(self.geometry.index(first), self.geometry.index(second))
    }
}

/// A kind of [`Constraint`], such as [`Rule::THERMO`]. It displays as its name.
#[derive(Clone, Copy)]
pub struct Rule(pub(crate) &'static dyn Definition);

impl Rule {
    /// The name used in files.
    pub fn name(self) -> &'static str {
        self.signature().name
    }

    pub(crate) fn signature(self) -> Signature {
        self.0.signature()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Rule {}

impl Ord for Rule {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name().cmp(other.name())
    }
}

impl PartialOrd for Rule {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A rule applied to some cells. Each [`Rule`] says which of the fields it takes.
///
/// ```
/// use sumoku::{Cell, Constraint, Limits, Puzzle, Rule, Strategy};
///
/// let thermo = Constraint::new(Rule::THERMO, (0..4).map(|column| Cell::new(0, column)));
/// let puzzle = "................".parse::<Puzzle>()?.with_constraints(vec![thermo])?;
/// assert_eq!(Strategy::Auto.solver().count(&puzzle, None, &Limits::default()).solutions, 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Constraint {
    pub(crate) rule: Rule,
    pub(crate) cells: Vec<Cell>,
    pub(crate) value: Option<u32>,
    pub(crate) operator: Option<Operator>,
    pub(crate) digits: Vec<Digit>,
    pub(crate) relation: Option<Rule>,
}

impl Constraint {
    /// A rule on these cells, in this order. It is validated when it is given to a puzzle.
    pub fn new(rule: Rule, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().collect();
        Self { rule, cells, value: None, operator: None, digits: Vec::new(), relation: None }
    }

    /// The same constraint with this value.
    pub fn with_value(self, value: u32) -> Self {
        Self { value: Some(value), ..self }
    }

    /// The same constraint with this operator.
    pub fn with_operator(self, operator: Operator) -> Self {
        Self { operator: Some(operator), ..self }
    }

    /// The same constraint with these digits.
    pub fn with_digits(self, digits: impl IntoIterator<Item = Digit>) -> Self {
        Self { digits: digits.into_iter().collect(), ..self }
    }

    /// The same constraint about the relation that this rule marks.
    pub fn with_relation(self, relation: Rule) -> Self {
        Self { relation: Some(relation), ..self }
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The cells. A rule that holds everywhere has none.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The value. In a puzzle, the rule's default is filled in.
    pub fn value(&self) -> Option<u32> {
        self.value
    }

    /// The operator by which its digits make its value.
    pub fn operator(&self) -> Option<Operator> {
        self.operator
    }

    /// The digits that it names.
    pub fn digits(&self) -> &[Digit] {
        &self.digits
    }

    /// The rule whose relation a negative constraint denies.
    pub fn relation(&self) -> Option<Rule> {
        self.relation
    }

    /// The value, for a rule that always has one.
    pub(crate) fn number(&self) -> u32 {
        self.value.unwrap_or(0)
    }

    /// Whether it stands in place of a cage.
    pub(crate) fn is_cage(&self) -> bool {
        self.rule.signature().role == Role::Cage
    }

    /// What stands before its cells in forum notation: its value and operator, or else its rule's name.
    pub(crate) fn label(&self) -> String {
        match self.value.zip(self.operator) {
            Some((value, operator)) => format!("{value}{operator}"),
            None => self.rule.name().into(),
        }
    }

    /// What its digits must multiply to, if it says.
    pub(crate) fn product(&self) -> Option<u32> {
        self.rule.0.product(self)
    }

    /// How to write a set of digits that fills it, if it is solved by listing such sets.
    pub(crate) fn filling_notation(&self) -> Option<FillingNotation> {
        self.rule.0.filling_notation(self)
    }

    /// The constraints that it may be a mistyping of, other than by its value.
    pub(crate) fn lookalikes(&self) -> Vec<Self> {
        self.rule.0.lookalikes(self)
    }

    /// The value unless it is the default, as a file or a picture shows it.
    pub(crate) fn stated_value(&self, size: usize) -> Option<u32> {
        self.value.filter(|&value| Some(value) != self.rule.0.default_value(size))
    }

    pub(crate) fn describe(&self, size: usize) -> Description {
        self.rule.0.describe(self, size)
    }

    /// The digits in its cells, once none is blank.
    pub(crate) fn digits_in(&self, grid: &Grid) -> Option<Vec<u32>> {
        self.cells.iter().map(|&cell| grid.get(cell).map(u32::from)).collect()
    }

    /// The values with which a grid would satisfy it. There are none unless its value is a target to be met.
    pub(crate) fn values_in(&self, grid: &Grid) -> Vec<u32> {
        self.digits_in(grid).map_or(Vec::new(), |digits| self.rule.0.values_for(self, &digits))
    }

    /// The constraint on a grid that is turned or mirrored. Where the order of its cells is free, it takes the lowest.
    ///
    /// A puzzle refuses it if it then reads the wrong way, as a pill may.
    pub(crate) fn moved(&self, image: &dyn Fn(Cell) -> Cell) -> Self {
        let mut cells: Vec<Cell> = self.cells.iter().map(|&cell| image(cell)).collect();
        match self.rule.signature().order {
            CellOrder::Any => cells.sort_unstable(),
            CellOrder::EitherWay if cells.iter().rev().lt(&cells) => cells.reverse(),
            _ => {}
        }
        Self { cells, ..self.clone() }
    }

    /// Whether it is a mark that exempts its cells from the other, which therefore says more without it.
    pub(crate) fn exempts_from(&self, other: &Self) -> bool {
        let family = |rule: Rule| Some(rule.0.border_relation()?.mark);
        other.relation.is_some_and(|denied| family(denied) == family(self.rule))
    }

    /// The constraint once every digit has another label, if its rule survives that.
    pub(crate) fn relabelled(&self, label: &dyn Fn(Digit) -> Digit) -> Option<Self> {
        self.with_labels(Survives::Relabelling, label)
    }

    /// The constraint once 1 stands for the highest digit and so on, if there is one.
    pub(crate) fn reversed(&self, size: usize) -> Option<Self> {
        let reversed = self.with_labels(Survives::Reversal, &|digit| size as Digit + 1 - digit);
        reversed.or_else(|| self.rule.0.reversed(self, size))
    }

    fn with_labels(&self, change: Survives, label: &dyn Fn(Digit) -> Digit) -> Option<Self> {
        let mut digits: Vec<Digit> = self.digits.iter().map(|&digit| label(digit)).collect();
        digits.sort();
        (self.rule.signature().survives >= change).then(|| Self { digits, ..self.clone() })
    }

    /// Fills in the default value, and holds the constraint to its rule's signature and then to the rule itself.
    pub(super) fn validate(&mut self, context: &Context) -> Result<(), Flaw> {
        let (signature, size) = (self.rule.signature(), context.size());
        let name = signature.name;
        if size > MAX_CAGED_SIZE && signature.role != Role::PencilMarks {
            return Flaw::in_field("type", format!("`{name}` is not supported above size {MAX_CAGED_SIZE}"));
        }
        self.value = self.value.or(self.rule.0.default_value(size));
        for (field, need, is_there) in [
            ("value", signature.value, self.value.is_some()),
            ("operator", signature.operator, self.operator.is_some()),
            ("digits", signature.digits, !self.digits.is_empty()),
            ("relation", signature.relation, self.relation.is_some()),
        ] {
            match need {
                Need::Never if is_there => return Flaw::in_field(field, format!("`{name}` takes no {field}")),
                Need::Required if !is_there => return Flaw::in_field(field, format!("`{name}` lacks its {field}")),
                _ => {}
            }
        }
        if let Some(digit) = self.digits.iter().find(|&&digit| !(1..=size).contains(&digit.into())) {
            return Flaw::in_field("digits", format!("{digit} is not a digit of this grid: they run from 1 to {size}"));
        }
        self.validate_cells(&signature, context.geometry)?;
        self.rule.0.validate(self, context)
    }

    fn validate_cells(&self, signature: &Signature, geometry: Geometry) -> Result<(), Flaw> {
        let (name, found) = (signature.name, self.cells.len());
        if !signature.cells.contains(&found) {
            let wanted = match (*signature.cells.start(), *signature.cells.end()) {
                (0, 0) => "no cells".into(),
                (1, _) if found == 0 => "at least one cell".into(),
                (least, most) if least == most => format!("{least} cells"),
                (least, _) if found < least => format!("at least {least} cells"),
                (_, most) => format!("at most {most} cells"),
            };
            return Flaw::in_field("cells", format!("`{name}` takes {wanted}, not {found}"));
        }
        for (place, &cell) in self.cells.iter().enumerate() {
            if !geometry.contains(cell) {
                return Flaw::at_cell(place, format!("{cell} is off the grid"));
            } else if !signature.may_repeat_cells && self.cells[..place].contains(&cell) {
                return Flaw::at_cell(place, format!("{cell} is listed twice in one `{name}`"));
            }
        }
        Ok(())
    }
}
