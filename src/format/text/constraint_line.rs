//! One constraint as it is typed: its rule's name, its value and arguments, and its cells.
//!
//! ```text
//! sum 9: r1c1 r2c2
//! x-sum 15: r3 right
//! equal-sum: r1c1 r1c2 | r2c1 r2c2
//! weighted-sum 5: 2*r1c1 -r1c2
//! pair 1-2 2-4: r1c1 r1c2
//! regex 1.*9: r1c1 r1c2 r1c3
//! automaton start 0 accept 2 moves 0-1-1 1-9-2: r1c1 r1c2
//! ```

use std::sync::Arc;

use itertools::Itertools;

use super::cursor::{trim, uncommented};
use super::error::{ParseError, excerpt};
use super::raw::{NamedCell, RawPuzzle};
use super::shapes::row_or_column;
use super::symbols::Symbols;
use super::words::{
    is_like_cell, read_cell, read_number, read_rule, read_switch, read_target, read_value, refuse_ranges,
};
use crate::model::{Need, Parameter, Role};
use crate::{Cell, Constraint, Digit, Rule, StateMachine};

const HELP: &str = "write a rule's name, its value or digits if it has any, and its cells, as in `sum 9: r1c1 r2c2`";
const PAIRS_HELP: &str = "list the pairs and then the cells, as in `pair 1-2 2-4: r1c1 r1c2`";
const TERMS_HELP: &str = "write the total and then the terms, as in `weighted-sum 5: 2*r1c1 -r1c2`";
const PATTERN_HELP: &str = "write the pattern and then the cells, as in `regex 1.*9: r1c1 r1c2 r1c3`";
const MOVES_HELP: &str = "a move is a state, a digit and a state, as in `automaton start 0 accept 1 moves 0-5-1: r1c1`";

/// It stands for the automaton of the constraint before, which may be long.
pub(crate) const SAME_AUTOMATON: &str = "same";

const NO_PAIRS: &str = "none";

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;:=(){}".contains(c)).filter(|word| !word.is_empty())
}

/// The rule that a line starts with, in two words or one, and the rest of the line.
pub(super) fn split_name(line: &str) -> Option<(Rule, &str)> {
    let line = trim(uncommented(line));
    let word_ends = line.match_indices([' ', '\t', ':', '=']).map(|(end, _)| end).chain([line.len()]);
    word_ends.take(2).collect_vec().into_iter().rev().find_map(|end| {
        let (name, rest) = line.split_at(end);
        Some((read_rule(name)?, rest))
    })
}

pub(super) fn may_lack_cells(rule: Rule) -> bool {
    rule.signature().cells.contains(&0)
}

/// A row or column written `r3` or `c4`: whether it is a row, and its number from 0.
pub(super) fn read_line_name(word: &str) -> Option<(bool, usize)> {
    let number = read_number::<usize>(word.strip_prefix(['r', 'R', 'c', 'C'])?)?;
    Some((word.starts_with(['r', 'R']), number.checked_sub(1)?))
}

pub(crate) fn read(raw: &mut RawPuzzle, line: &str, symbols: &Symbols) -> Result<(), ParseError> {
    let Some((rule, rest)) = split_name(line) else {
        let name = line.split(':').next().unwrap_or(line).trim_end_matches(|c: char| !c.is_alphabetic());
        return Err(ParseError::unsupported(name).at(name));
    };
    refuse_ranges(rest)?;
    let before_colon = |help: &str| match rest.split_once(':') {
        Some((head, tail)) if !trim(head).is_empty() => Ok((trim(head), tail)),
        _ => Err(ParseError::new(format!("`{rule}` needs more before its colon")).help(help).at(line)),
    };
    let bare = Constraint::new(rule, []);
    let (constraint, rest) = match rule.signature().required {
        [Parameter::Coefficients] => {
            let (total, terms) = before_colon(TERMS_HELP)?;
            return read_terms(raw, bare, total, terms, line);
        }
        [Parameter::Pairs] => {
            let (pairs, cells) = before_colon(PAIRS_HELP)?;
            (bare.with_pairs(read_pairs(pairs, raw.size, symbols)?), cells)
        }
        [Parameter::Pattern | Parameter::Automaton] => match before_colon(PATTERN_HELP)? {
            (SAME_AUTOMATON, cells) => (bare.with_automaton(raw.last_automaton(line)?), cells),
            (machine, cells) if machine.starts_with("start") => (bare.with_automaton(read_machine(machine)?), cells),
            (pattern, cells) => (Constraint::new(Rule::REGEX, []).with_pattern(pattern), cells),
        },
        _ => (bare, rest),
    };
    let mut parts = Parts { constraint, groups: Vec::new(), digits: Vec::new(), is_on: true };
    for group in rest.split('|') {
        parts.groups.push(Vec::new());
        words(group).try_for_each(|word| parts.read(word, raw.size, symbols))?;
    }
    let constraint = parts.constraint.with_digits(parts.digits);
    match &parts.groups[..] {
        _ if !parts.is_on => {}
        [cells] if !rule.signature().required.contains(&Parameter::Groups) => {
            raw.add_constraint(constraint.on(cells.iter().map(|&(cell, _)| cell)), line, cells);
        }
        groups => raw.add_in_groups(constraint, line, groups),
    }
    Ok(())
}

/// What the words of a line have said so far.
struct Parts<'a> {
    constraint: Constraint,
    groups: Vec<Vec<NamedCell<'a>>>,
    digits: Vec<Digit>,
    is_on: bool,
}

impl<'a> Parts<'a> {
    fn read(&mut self, word: &'a str, size: usize, symbols: &Symbols) -> Result<(), ParseError> {
        let (rule, signature) = (self.constraint.rule(), self.constraint.rule().signature());
        let is_outside = signature.role == Role::Outside;
        let cells = self.groups.last_mut().expect("a group has been opened");
        if let Some(cell) = read_cell(word) {
            cells.push((cell, word));
        } else if let Some((is_row, index)) = read_line_name(word).filter(|_| is_outside) {
            cells.extend(row_or_column(is_row, index, size).into_iter().map(|cell| (cell, word)));
        } else if is_outside && let Some(is_first) = is_first_at_side(word, cells) {
            if !is_first {
                cells.reverse();
            }
        } else if signature.takes(Parameter::Loop) && word.eq_ignore_ascii_case("loop") {
            self.constraint = self.constraint.clone().with_loop(true);
        } else if is_like_cell(word) || !cells.is_empty() {
            return Err(ParseError::not(word, "a cell").help(HELP));
        } else if signature.takes(Parameter::Digits) {
            self.digits.extend(read_digits(word, size, symbols)?);
        } else if self.constraint.relation().is_none()
            && let Some(relation) = read_rule(word)
        {
            self.constraint = self.constraint.clone().with_relation(relation);
        } else if let Some(is_on) = read_rule_switch(word, rule) {
            self.is_on &= is_on;
        } else if self.constraint.value().is_none()
            && let Some((value, operator)) = read_target(word).or(read_value(word).map(|value| (value, None)))
        {
            self.constraint =
                operator.into_iter().fold(self.constraint.clone().with_value(value), Constraint::with_operator);
        } else {
            return Err(ParseError::new(format!("`{}` has no meaning here", excerpt(word))).help(HELP).at(word));
        }
        Ok(())
    }
}

/// Whether a row or column starts at the side of the grid that a word names. `None` if it ends at no such side.
fn is_first_at_side(word: &str, line: &[NamedCell]) -> Option<bool> {
    let [(first, _), .., (last, _)] = line else { return None };
    let (near, far) = if first.row == last.row { ("left", "right") } else { ("top", "bottom") };
    let is_near = word.eq_ignore_ascii_case(near);
    (is_near || word.eq_ignore_ascii_case(far)).then_some(is_near == (first < last))
}

/// Up to 9x9, `135` is three digits.
fn read_digits(word: &str, size: usize, symbols: &Symbols) -> Result<Vec<Digit>, ParseError> {
    if size > 9 {
        return Ok(vec![symbols.read_cell(word, size)?]);
    }
    word.split_inclusive(|_| true).map(|digit| symbols.read_cell(digit, size)).collect()
}

/// The `yes` or `no` of a rule without cells. Where the rule can have a value, `1` and `0` are that.
fn read_rule_switch(word: &str, rule: Rule) -> Option<bool> {
    let may_be_value = word.len() == 1 && rule.signature().value != Need::Never;
    read_switch(word).filter(|_| may_lack_cells(rule) && !may_be_value)
}

/// Each pair is `1-2` or, up to 9x9, `12`.
fn read_pairs(text: &str, size: usize, symbols: &Symbols) -> Result<Vec<(Digit, Digit)>, ParseError> {
    let pair = |word: &str| {
        let digits: Vec<Digit> =
            word.split('-').map(|part| read_digits(part, size, symbols)).flatten_ok().try_collect()?;
        digits.into_iter().collect_tuple().ok_or_else(|| ParseError::not(word, "a pair of digits").help(PAIRS_HELP))
    };
    words(text).filter(|&word| word != NO_PAIRS).map(pair).collect()
}

/// Each term is a cell, perhaps after a sign and a coefficient: `2*r1c1 - r1c2 + 3 r1c3`.
fn read_terms(raw: &mut RawPuzzle, sum: Constraint, total: &str, terms: &str, line: &str) -> Result<(), ParseError> {
    let error = |text: &str, wanted| ParseError::not(text, wanted).help(TERMS_HELP);
    let (mut cells, mut coefficients, mut rest) = (Vec::new(), Vec::new(), trim(terms));
    while !rest.is_empty() {
        let (factor, after) = rest.split_at(rest.find(['r', 'R']).ok_or_else(|| error(rest, "a term"))?);
        let (name, after) = after.split_at(after.find(|c: char| !c.is_alphanumeric()).unwrap_or(after.len()));
        let factor = factor.trim_matches([' ', '\t', ',']);
        let coefficient = match factor.trim_end_matches(['*', '×', 'x']) {
            "" | "+" => Some(1),
            "-" | "−" => Some(-1),
            number => read_signed(number),
        };
        coefficients.push(coefficient.ok_or_else(|| error(factor, "a coefficient"))?);
        cells.push((read_cell(name).ok_or_else(|| error(name, "a cell"))?, name));
        rest = after;
    }
    let total = read_signed(total).ok_or_else(|| error(total, "a total"))?;
    let sum = sum.on(cells.iter().map(|&(cell, _)| cell)).with_coefficients(coefficients).with_signed_total(total);
    raw.add_constraint(sum, line, &cells);
    Ok(())
}

/// A whole number, perhaps with a sign, which a space may follow.
fn read_signed(text: &str) -> Option<i32> {
    match text.strip_prefix(['-', '−']) {
        Some(number) => read_number::<i32>(trim(number)).map(|number| -number),
        None => read_number(trim(text.strip_prefix('+').unwrap_or(text))),
    }
}

fn read_machine(text: &str) -> Result<Arc<StateMachine>, ParseError> {
    let (mut starts, mut accepting, mut moves, mut heading) = (Vec::new(), Vec::new(), Vec::new(), "");
    for word in words(text) {
        let error = |wanted| ParseError::not(word, wanted).help(MOVES_HELP);
        let read_move = |(from, digit, to)| Some((read_number(from)?, read_number(digit)?, read_number(to)?));
        match (heading, word) {
            (_, "start" | "accept" | "moves") => heading = word,
            ("start", _) => starts.push(read_number(word).ok_or_else(|| error("a state"))?),
            ("accept", _) => accepting.push(read_number(word).ok_or_else(|| error("a state"))?),
            _ => moves.push(word.split('-').collect_tuple().and_then(read_move).ok_or_else(|| error("a move"))?),
        }
    }
    Ok(Arc::new(StateMachine::new(starts, accepting, moves)))
}

/// Each constraint, and whether its automaton is that of the last one that had any.
pub(crate) fn with_repeated_automata<'a>(
    constraints: impl IntoIterator<Item = &'a Constraint>,
) -> impl Iterator<Item = (&'a Constraint, bool)> {
    let mut last = None;
    constraints
        .into_iter()
        .map(move |constraint| (constraint, constraint.automaton().is_some_and(|own| last.replace(own) == Some(own))))
}

/// A line for each constraint.
pub(crate) fn write<'a>(constraints: impl IntoIterator<Item = &'a Constraint>, size: usize) -> Vec<String> {
    let line = |(own, is_repeated)| format!("{}: {}", write_head(own, is_repeated, size), write_cells(own));
    with_repeated_automata(constraints).map(line).collect()
}

fn write_head(constraint: &Constraint, has_same_automaton: bool, size: usize) -> String {
    let mut words = vec![constraint.rule().to_string()];
    words.extend(constraint.relation().map(|relation| relation.to_string()));
    if let Some(value) = constraint.stated_value(size) {
        let operator = constraint.operator().map_or("", |operator| operator.name());
        words.push(format!("{value}{operator}"));
    }
    words.extend(constraint.digits().iter().map(Digit::to_string));
    words.extend(constraint.is_loop().then(|| "loop".into()));
    words.extend(constraint.pattern().map(String::from));
    match constraint.pairs() {
        Some([]) => words.push(NO_PAIRS.into()),
        Some(pairs) => words.extend(pairs.iter().map(|(first, second)| format!("{first}-{second}"))),
        None => {}
    }
    match constraint.automaton() {
        Some(_) if has_same_automaton => words.push(SAME_AUTOMATON.into()),
        Some(machine) => {
            let (starts, accepting) = (machine.starts().iter().join(" "), machine.accepting().iter().join(" "));
            let moves = machine.moves().map(|(from, digit, to)| format!("{from}-{digit}-{to}")).join(" ");
            words.push(format!("start {starts} accept {accepting} moves {moves}"));
        }
        None => {}
    }
    words.join(" ")
}

fn write_cells(constraint: &Constraint) -> String {
    let names = |cells: &[Cell]| cells.iter().join(" ");
    match (constraint.cells(), constraint.coefficients(), constraint.groups()) {
        ([], ..) => "yes".into(),
        (_, _, Some(groups)) => groups.into_iter().map(names).join(" | "),
        (cells, [], None) => names(cells),
        (cells, coefficients, None) => {
            coefficients.iter().zip(cells).map(|(coefficient, cell)| format!("{coefficient}*{cell}")).join(" ")
        }
    }
}
