//! The native object's `regions` and `constraints`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::format::text::constraint_line::{SAME_AUTOMATON, with_repeated_automata};
use crate::format::text::json::{self, JsonMap, parse, unquoted};
use crate::format::text::{ParseError, RawPuzzle, excerpt, on_cells, read_number, read_rule, read_value};
use crate::{Cell, Constraint, Digit, Operator, Puzzle, Rule, StateMachine};

const FIELDS: &str = "the fields are type, cells, groups, value, operator, digits, relation, pairs, coefficients, loop, pattern and automaton";

/// Reads a line of labels, an array of such rows, or arrays of single labels.
pub(super) fn read_regions(raw: &mut RawPuzzle, map: &RawValue) {
    let words = map.get().split(|c: char| c.is_whitespace() || "[],\"".contains(c)).filter(|word| !word.is_empty());
    let labels = match words.clone().count() == raw.size.pow(2) {
        true => words.collect_vec(),
        false => words.flat_map(|word| word.split_inclusive(|_| true)).collect(),
    };
    raw.set_regions(&labels, map.get());
}

pub(super) fn read_constraint(raw: &mut RawPuzzle, text: &RawValue) -> Result<(), ParseError> {
    let object: JsonMap = parse(text.get())?;
    let get = |field: &str| object.get(field).copied().filter(|value| value.get() != "null");
    let name = get("type").ok_or_else(|| ParseError::new("this constraint has no \"type\"").at(text.get()))?;
    let cells = get("cells").map_or(Ok(Vec::new()), json::read_cells)?;
    let mut constraint = on_cells(rule_named(unquoted(name))?, &cells);
    for (field, value) in object.iter().filter(|(_, value)| value.get() != "null") {
        constraint = with_argument(constraint, field, value, raw)?;
    }
    if let Some(value) = get("value") {
        constraint = with_value(constraint, unquoted(value))?;
    }
    match get("groups") {
        None => raw.add_constraint(constraint, text.get(), &cells),
        Some(groups) if cells.is_empty() => {
            let groups: Vec<_> =
                parse::<Vec<&RawValue>>(groups.get())?.into_iter().map(json::read_cells).try_collect()?;
            raw.add_in_groups(constraint, text.get(), &groups);
        }
        Some(groups) => {
            return Err(ParseError::new("a constraint has \"cells\" or \"groups\", not both").at(groups.get()));
        }
    }
    Ok(())
}

fn rule_named(name: &str) -> Result<Rule, ParseError> {
    read_rule(name).ok_or_else(|| ParseError::unsupported(name).at(name))
}

/// Only a weighted sum's value may be negative.
fn with_value(constraint: Constraint, word: &str) -> Result<Constraint, ParseError> {
    let number = word.strip_suffix(".0").unwrap_or(word);
    match (read_value(number), number.parse()) {
        (Some(value), _) => Ok(constraint.with_value(value)),
        (None, Ok(total)) if !constraint.coefficients().is_empty() => Ok(constraint.with_signed_total(total)),
        _ => Err(ParseError::not(word, "a whole number from 0")),
    }
}

fn with_argument(
    constraint: Constraint,
    field: &str,
    value: &RawValue,
    raw: &RawPuzzle,
) -> Result<Constraint, ParseError> {
    let (word, text) = (unquoted(value), value.get());
    Ok(match field {
        "type" | "cells" | "groups" | "value" => constraint,
        "operator" => {
            let operator = json::text_of(value).and_then(|name| Operator::from_name(&name));
            constraint.with_operator(operator.ok_or_else(|| ParseError::not(word, "an operator: +, -, x, / or ?"))?)
        }
        "digits" => {
            let digit = |digit| read_number(digit).ok_or_else(|| ParseError::not(digit, "a digit"));
            let digits: Vec<Digit> =
                parse::<Vec<&RawValue>>(text)?.into_iter().map(unquoted).map(digit).try_collect()?;
            constraint.with_digits(digits)
        }
        "relation" => constraint.with_relation(rule_named(word)?),
        "pairs" => constraint.with_pairs(parse::<Vec<_>>(text)?),
        "coefficients" => constraint.with_coefficients(parse::<Vec<_>>(text)?),
        "loop" => constraint.with_loop(parse(text)?),
        "pattern" => constraint.with_pattern(&parse::<String>(text)?),
        "automaton" if word == SAME_AUTOMATON => constraint.with_automaton(raw.last_automaton(text)?),
        "automaton" => {
            let Machine { starts, accepting, moves } = parse(text)?;
            constraint.with_automaton(StateMachine::new(starts, accepting, moves))
        }
        _ => {
            let error = ParseError::new(format!("the field \"{}\" of a constraint is not supported", excerpt(field)));
            return Err(error.help(FIELDS).at(text));
        }
    })
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Machine {
    starts: Vec<u32>,
    accepting: Vec<u32>,
    moves: Vec<(u32, Digit, u32)>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum AutomatonOutput {
    Own(Machine),
    Same(&'static str),
}

#[derive(Serialize)]
pub(super) struct ConstraintOutput<'a> {
    #[serde(rename = "type")]
    rule: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    relation: Option<&'static str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    cells: &'a [Cell],
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Vec<&'a [Cell]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    operator: Option<&'static str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    digits: &'a [Digit],
    #[serde(skip_serializing_if = "Option::is_none")]
    pairs: Option<&'a [(Digit, Digit)]>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    coefficients: &'a [i32],
    #[serde(rename = "loop", skip_serializing_if = "std::ops::Not::not")]
    is_loop: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    automaton: Option<AutomatonOutput>,
}

impl<'a> ConstraintOutput<'a> {
    pub(super) fn list(puzzle: &'a Puzzle) -> Vec<Self> {
        let output = |(constraint, is_repeated)| Self::new(constraint, is_repeated, puzzle.size());
        with_repeated_automata(puzzle.constraints()).map(output).collect()
    }

    fn new(constraint: &'a Constraint, has_same_automaton: bool, size: usize) -> Self {
        let automaton = constraint.automaton().map(|machine| match has_same_automaton {
            true => AutomatonOutput::Same(SAME_AUTOMATON),
            false => AutomatonOutput::Own(Machine {
                starts: machine.starts().to_vec(),
                accepting: machine.accepting().to_vec(),
                moves: machine.moves().collect(),
            }),
        });
        let groups = constraint.groups();
        Self {
            rule: constraint.rule().name(),
            relation: constraint.relation().map(|rule| rule.name()),
            cells: if groups.is_some() { &[] } else { constraint.cells() },
            groups,
            value: constraint.stated_value(size),
            operator: constraint.operator().map(Operator::name),
            digits: constraint.digits(),
            pairs: constraint.pairs(),
            coefficients: constraint.coefficients(),
            is_loop: constraint.is_loop(),
            pattern: constraint.pattern(),
            automaton,
        }
    }
}
