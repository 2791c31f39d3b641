//! Typed cages, which are KenKen's if their numbers carry operators.

use crate::format::text::{NamedCell, ParseError, RawPuzzle, Settings, on_cells, read_target};
use crate::{Constraint, Operator, PuzzleKind, Rule};

/// A cage's number and operator, and how they are written.
#[derive(Clone, Copy)]
pub(super) struct CageTarget<'a> {
    pub(super) value: Option<u32>,
    operator: Option<Operator>,
    text: &'a str,
}

impl<'a> CageTarget<'a> {
    pub(super) const NONE: Self = Self { value: None, operator: None, text: "" };

    /// What stands after a number in the place of an operator, known or not.
    pub(super) fn sign(text: &str) -> Option<&str> {
        let sign = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_symbol = sign.chars().count() == 1 && !sign.contains(|c: char| c.is_alphanumeric() || "._".contains(c));
        let is_sign = is_symbol || Operator::from_name(sign).is_some() || matches!(sign, "mod" | "gcd" | "lcm");
        (is_sign && sign.len() < text.len()).then_some(sign)
    }

    /// Reads `12` or `12x`. `?` is no number.
    pub(super) fn read(text: &'a str) -> Result<Self, ParseError> {
        let error = || match Self::sign(text) {
            Some(sign) => ParseError::not(sign, "an operator that sumoku knows")
                .help("the operators are +, -, x and /, and ? is a hidden one"),
            None => ParseError::not(text, "a sum").help("write a number, or ? for no sum"),
        };
        let target = if text == "?" { None } else { Some(read_target(text).ok_or_else(error)?) };
        Ok(Self { value: target.map(|(value, _)| value), operator: target.and_then(|(_, operator)| operator), text })
    }
}

pub(super) type TypedCage<'a> = (CageTarget<'a>, Vec<NamedCell<'a>>);

pub(super) fn add(raw: &mut RawPuzzle, cages: &[TypedCage], settings: &Settings) -> Result<(), ParseError> {
    let operators = || cages.iter().filter_map(|(clue, _)| clue.operator);
    // A + alone is still a killer's sum.
    let has_others = operators().any(|operator| operator != Operator::Add);
    raw.rules = has_others.then_some(PuzzleKind::KenKen);
    let is_kenken = settings.rules.or(raw.rules) == Some(PuzzleKind::KenKen) && operators().next().is_some();
    for (index, (CageTarget { value, operator, text }, cells)) in cages.iter().enumerate() {
        if value.is_none() || !(is_kenken || operator.is_some_and(|operator| operator != Operator::Add)) {
            raw.add_cage(cells, *value);
            continue;
        }
        // Constraints may overlap, so the model would not object.
        let others = cages[..index].iter().flat_map(|(_, cells)| cells).take(raw.size.pow(2));
        if let Some((cell, name)) = cells.iter().find(|(cell, _)| others.clone().any(|(other, _)| other == cell)) {
            return Err(ParseError::new(format!("{cell} is in two cages")).at(name));
        }
        raw.add_constraint(
            operator
                .iter()
                .copied()
                .fold(on_cells(Rule::CALC, cells).with_optional_value(*value), Constraint::with_operator),
            text,
            cells,
        );
    }
    Ok(())
}
