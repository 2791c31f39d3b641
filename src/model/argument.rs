//! The data that a constraint has beyond its cells and its value. Each rule's signature says which it takes.

use std::sync::Arc;

use super::digits::Digit;
use super::operator::Operator;
use super::rule::Rule;
use super::state_machine::StateMachine;

/// A rule that needs a new kind of data adds a variant here and in [`Parameter`]. Other rules never carry it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Argument {
    Operator(Operator),
    Digits(Vec<Digit>),
    Relation(Rule),
    /// In order, and each once.
    Pairs(Arc<[(Digit, Digit)]>),
    Coefficients(Vec<i32>),
    /// How many of the cells each group has.
    Groups(Vec<usize>),
    Loop,
    Pattern(Arc<str>),
    Automaton(Arc<StateMachine>),
}

/// A kind of [`Argument`]. A constraint has at most one of each.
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

impl Argument {
    pub(crate) fn parameter(&self) -> Parameter {
        match self {
            Self::Operator(_) => Parameter::Operator,
            Self::Digits(_) => Parameter::Digits,
            Self::Relation(_) => Parameter::Relation,
            Self::Pairs(_) => Parameter::Pairs,
            Self::Coefficients(_) => Parameter::Coefficients,
            Self::Groups(_) => Parameter::Groups,
            Self::Loop => Parameter::Loop,
            Self::Pattern(_) => Parameter::Pattern,
            Self::Automaton(_) => Parameter::Automaton,
        }
    }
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
