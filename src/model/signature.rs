//! What a rule's constraints are made of, and what can be wrong with one.

use std::ops::RangeInclusive;

/// For a rule that sets no limit of its own on its cells. It is every cell of the largest grid that may have one.
pub(crate) const MANY: usize = 256;

/// The fields that a rule's constraints have, and the facts about it that need no code.
pub(crate) struct Signature {
    /// The name used in files.
    pub(crate) name: &'static str,
    /// How many cells a constraint lists.
    pub(crate) cells: RangeInclusive<usize>,
    pub(crate) order: CellOrder,
    pub(crate) may_repeat_cells: bool,
    pub(crate) value: Need,
    /// The arguments that a constraint must have, and those that it may have.
    pub(crate) required: &'static [Parameter],
    pub(crate) optional: &'static [Parameter],
    pub(crate) survives: Survives,
    pub(crate) role: Role,
}

impl Signature {
    /// Different cells and no other field. Any change of the digits may break the rule.
    pub(crate) const fn new(name: &'static str, cells: RangeInclusive<usize>, order: CellOrder) -> Self {
        Self {
            name,
            cells,
            order,
            may_repeat_cells: false,
            value: Need::Never,
            required: &[],
            optional: &[],
            survives: Survives::Nothing,
            role: Role::Clue,
        }
    }

    pub(crate) fn takes(&self, parameter: Parameter) -> bool {
        self.required.contains(&parameter) || self.optional.contains(&parameter)
    }
}

/// A kind of data beyond the cells and the value. A constraint has at most one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Parameter {
    Operator,
    Digits,
    Relation,
    Pairs,
    Coefficients,
    Groups,
    Loop,
    Pattern,
    Automaton,
}

impl Parameter {
    /// The name of its field in JSON, and in errors.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Operator => "operator",
            Self::Digits => "digits",
            Self::Relation => "relation",
            Self::Pairs => "pairs",
            Self::Coefficients => "coefficients",
            Self::Groups => "groups",
            Self::Loop => "loop",
            Self::Pattern => "pattern",
            Self::Automaton => "automaton",
        }
    }
}

/// The orders of a constraint's cells that mean the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellOrder {
    Fixed,
    /// A line that may be read from either end.
    EitherWay,
    Any,
}

/// Whether a constraint has a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    Never,
    Optional,
    Required,
}

/// The changes of a solution's digits that keep a constraint true, once its own digits are changed with them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Survives {
    Nothing,
    /// 1 for 9, 2 for 8 and so on.
    Reversal,
    Relabelling,
}

/// What else a rule's constraints are to their puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Clue,
    /// With as many cells as there are digits, it is a house.
    House,
    /// It stands in place of a cage: such constraints share out the grid, and are generated and removed as cages are.
    Cage,
    /// It stands beside a row or column, and lists that whole line.
    Outside,
    /// It speaks of each cell alone, so it suits a grid of any size and survives any move of its cells.
    PencilMarks,
}

/// What is wrong with a constraint, and where.
pub(crate) struct Flaw {
    pub(crate) field: &'static str,
    /// The place of the cell at fault among the constraint's cells.
    pub(crate) cell: Option<usize>,
    pub(crate) reason: String,
}

impl Flaw {
    pub(crate) fn in_field<T>(field: &'static str, reason: impl Into<String>) -> Result<T, Self> {
        Err(Self { field, cell: None, reason: reason.into() })
    }

    pub(crate) fn at_cell<T>(place: usize, reason: impl Into<String>) -> Result<T, Self> {
        Err(Self { field: "cells", cell: Some(place), reason: reason.into() })
    }
}
