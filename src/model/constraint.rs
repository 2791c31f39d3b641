//! Building a constraint, reading it, moving it and validating it.

use std::sync::Arc;

use itertools::Itertools;

use super::description::Description;
use super::digits::Digit;
use super::geometry::{Cell, Geometry};
use super::grid::Grid;
use super::operator::Operator;
use super::rule::{Argument, Constraint, Context, FillingNotation, Rule};
use super::signature::{CellOrder, Flaw, Need, Parameter, Role, Signature, Survives};
use super::state_machine::StateMachine;
use super::sum_table::MAX_CAGED_SIZE;

/// The data of the constraint's argument of one kind, if it has one.
macro_rules! argument {
    ($constraint:expr, $variant:ident) => {
        $constraint.arguments.iter().find_map(|argument| match argument {
            Argument::$variant(data) => Some(data),
            _ => None,
        })
    };
}

impl Constraint {
    /// A rule on these cells, in this order. It is validated when it is given to a puzzle.
    pub fn new(rule: Rule, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { rule, cells: cells.into_iter().collect(), value: None, arguments: Vec::new() }
    }

    /// The same constraint with this value.
    pub fn with_value(self, value: u32) -> Self {
        Self { value: Some(value), ..self }
    }

    /// The same constraint with this operator.
    pub fn with_operator(self, operator: Operator) -> Self {
        self.with_argument(Argument::Operator(operator))
    }

    /// The same constraint with these digits.
    pub fn with_digits(self, digits: impl IntoIterator<Item = Digit>) -> Self {
        let digits = Vec::from_iter(digits);
        if digits.is_empty() { self.without(Parameter::Digits) } else { self.with_argument(Argument::Digits(digits)) }
    }

    /// The same constraint about the relation that this rule marks.
    pub fn with_relation(self, relation: Rule) -> Self {
        self.with_argument(Argument::Relation(relation))
    }

    /// The same constraint with these ordered pairs of digits.
    pub fn with_pairs(self, pairs: impl IntoIterator<Item = (Digit, Digit)>) -> Self {
        self.with_argument(Argument::Pairs(pairs.into_iter().sorted().dedup().collect()))
    }

    /// The same constraint with a coefficient for each cell.
    pub fn with_coefficients(self, coefficients: impl IntoIterator<Item = i32>) -> Self {
        self.with_argument(Argument::Coefficients(coefficients.into_iter().collect()))
    }

    /// The same constraint on the cells of these groups, in place of those that it had.
    pub fn with_groups(self, groups: &[Vec<Cell>]) -> Self {
        Self { cells: groups.concat().into(), ..self }
            .with_argument(Argument::Groups(groups.iter().map(Vec::len).collect()))
    }

    /// The same constraint on a line whose last cell leads back to its first, or does not.
    pub fn with_loop(self, is_loop: bool) -> Self {
        if is_loop { self.with_argument(Argument::Loop) } else { self.without(Parameter::Loop) }
    }

    /// The same constraint with this regular expression. White space in it is dropped.
    pub fn with_pattern(self, pattern: &str) -> Self {
        let pattern = pattern.replace(char::is_whitespace, "");
        self.with_argument(Argument::Pattern(if pattern.is_empty() { "()".into() } else { pattern.into() }))
    }

    /// The same constraint with this automaton, which several constraints may share.
    pub fn with_automaton(self, automaton: impl Into<Arc<StateMachine>>) -> Self {
        self.with_argument(Argument::Automaton(automaton.into()))
    }

    /// The same rule and data on other cells. It must not have groups.
    pub(crate) fn on(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self.clone() }
    }

    /// The same constraint with this value, or with none.
    pub(crate) fn with_optional_value(self, value: Option<u32>) -> Self {
        Self { value, ..self }
    }

    /// The same constraint with a total that may be negative. It is then written the other way round: `-a = -3` as `a = 3`.
    pub(crate) fn with_signed_total(self, total: i32) -> Self {
        let coefficients = self.coefficients().iter().map(|&own| if total < 0 { own.saturating_neg() } else { own });
        let coefficients = coefficients.collect_vec();
        self.with_coefficients(coefficients).with_value(total.unsigned_abs())
    }

    fn with_argument(self, argument: Argument) -> Self {
        let mut constraint = self.without(argument.parameter());
        constraint.arguments.push(argument);
        constraint.arguments.sort_by_key(Argument::parameter);
        constraint
    }

    fn without(mut self, parameter: Parameter) -> Self {
        self.arguments.retain(|argument| argument.parameter() != parameter);
        self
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
        argument!(self, Operator).copied()
    }

    /// The digits that it names.
    pub fn digits(&self) -> &[Digit] {
        argument!(self, Digits).map_or(&[], Vec::as_slice)
    }

    /// The rule whose relation a negative constraint denies.
    pub fn relation(&self) -> Option<Rule> {
        argument!(self, Relation).copied()
    }

    /// The ordered pairs of digits that it allows, in order.
    pub fn pairs(&self) -> Option<&[(Digit, Digit)]> {
        argument!(self, Pairs).map(|pairs| &**pairs)
    }

    /// The coefficient of each cell of a weighted sum.
    pub fn coefficients(&self) -> &[i32] {
        argument!(self, Coefficients).map_or(&[], Vec::as_slice)
    }

    /// Its cells, group by group, if it was given groups.
    pub fn groups(&self) -> Option<Vec<&[Cell]>> {
        let mut rest = &self.cells[..];
        argument!(self, Groups)?.iter().map(|&length| rest.split_off(..length)).collect()
    }

    /// Whether its last cell leads back to its first.
    pub fn is_loop(&self) -> bool {
        self.arguments.contains(&Argument::Loop)
    }

    /// The regular expression that its digits match.
    pub fn pattern(&self) -> Option<&str> {
        argument!(self, Pattern).map(|pattern| &**pattern)
    }

    /// The automaton that accepts its digits.
    pub fn automaton(&self) -> Option<&Arc<StateMachine>> {
        argument!(self, Automaton)
    }

    /// Its groups, or else all its cells as one.
    pub(crate) fn parts(&self) -> Vec<&[Cell]> {
        self.groups().unwrap_or_else(|| vec![&self.cells])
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
        match self.value.zip(self.operator()) {
            Some((value, operator)) => format!("{value}{operator}"),
            None => self.rule.name().into(),
        }
    }

    /// The cells that add up to its value, if the digits written so far have settled which they are.
    pub(crate) fn summed_cells(&self, digit_in: impl Fn(Cell) -> Option<Digit>) -> Option<&[Cell]> {
        let digits: Vec<Digit> = self.cells.iter().map(|&cell| digit_in(cell).unwrap_or(0)).collect();
        self.cells.get(self.rule.0.summed_places(&digits)?)
    }

    /// What its digits must multiply to, if it says.
    pub(crate) fn product(&self) -> Option<u32> {
        self.rule.0.product(self)
    }

    /// How to write a set of digits that fills it, if it is solved by listing such sets.
    pub(crate) fn filling_notation(&self) -> Option<FillingNotation> {
        self.rule.0.filling_notation(self)
    }

    /// Its rule for a reader who has never seen one, if it stands in place of a cage.
    #[cfg(feature = "render")]
    pub(crate) fn instructions(&self) -> Option<&'static str> {
        self.rule.0.instructions()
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

    /// The constraint on a grid that is turned or mirrored, if its rule can follow.
    ///
    /// A puzzle refuses it if it then reads the wrong way, as a pill may.
    pub(crate) fn moved(&self, image: &dyn Fn(Cell) -> Cell) -> Option<Self> {
        let rule = self.rule.0.turned(self.rule, image)?;
        let cells = self.cells.iter().map(|&cell| image(cell)).collect();
        Some(Self { rule, cells, ..self.clone() }.in_lowest_order())
    }

    /// The same constraint with its cells in the lowest of the orders that mean the same.
    pub(crate) fn in_lowest_order(&self) -> Self {
        let mut cells = self.cells.clone();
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
        let is_denied = other.relation().is_some_and(|denied| family(denied) == family(self.rule));
        is_denied || (self.rule.0.exempts_its_own() && self.rule == other.rule)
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
        let digits = self.digits().iter().map(|&digit| label(digit)).sorted();
        (self.rule.signature().survives >= change).then(|| self.clone().with_digits(digits))
    }

    /// Fills in the default value, and holds the constraint to its rule's signature and then to the rule itself.
    pub(super) fn validate(&mut self, context: &Context) -> Result<(), Flaw> {
        let (signature, size) = (self.rule.signature(), context.size());
        let name = signature.name;
        if size > MAX_CAGED_SIZE && signature.role != Role::PencilMarks {
            return Flaw::in_field("type", format!("`{name}` is not supported above size {MAX_CAGED_SIZE}"));
        }
        self.value = self.value.or(self.rule.0.default_value(size));
        match (signature.value, self.value) {
            (Need::Never, Some(_)) => return Flaw::in_field("value", format!("`{name}` takes no value")),
            (Need::Required, None) => return Flaw::in_field("value", format!("`{name}` lacks its value")),
            _ => {}
        }
        self.validate_arguments(&signature, size)?;
        self.validate_cells(&signature, context.geometry)?;
        self.rule.0.validate(self, context)?;
        if let Some(usual) = self.rule.0.usual_form(self)? {
            *self = usual;
        }
        Ok(())
    }

    fn validate_arguments(&self, signature: &Signature, size: usize) -> Result<(), Flaw> {
        let name = signature.name;
        let given = || self.arguments.iter().map(Argument::parameter);
        if let Some(field) = given().find(|&own| !signature.takes(own)).map(Parameter::name) {
            return Flaw::in_field(field, format!("`{name}` takes no {field}"));
        }
        if let Some(field) = signature.required.iter().find(|own| !given().contains(own)).map(|own| own.name()) {
            return Flaw::in_field(field, format!("`{name}` lacks its {field}"));
        }
        let listed = self.digits().iter().map(|&digit| ("digits", digit));
        let paired = self.pairs().unwrap_or_default().iter().flat_map(|&(a, b)| [("pairs", a), ("pairs", b)]);
        match listed.chain(paired).find(|&(_, digit)| !(1..=size).contains(&digit.into())) {
            Some((field, digit)) => {
                Flaw::in_field(field, format!("{digit} is not a digit of this grid: they run from 1 to {size}"))
            }
            None => Ok(()),
        }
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
