//! Regular expressions over digits, compiled to automata by Glushkov's construction: a state for each digit or class
//! in the pattern, and no empty moves.
//!
//! The dialect is that of the Interactive Sudoku Solver, in which repeats stack: `1+?` is `(1+)?`.

use std::iter::Peekable;
use std::str::Chars;

use super::automaton::{MOST_MOVES, MOST_STATES};
use crate::model::{Digit, DigitSet, MachineEdge, StateMachine};

const LONGEST: usize = 4096;

/// How deep groups and repeats may lie inside each other.
const DEEPEST: usize = 64;

/// How many parts a pattern may have once its repeats are written out. Some, such as `()`, take no state.
const MOST_PARTS: usize = 4 * MOST_STATES;

/// The automaton that accepts what the pattern matches as a whole, or what is wrong with the pattern.
pub(super) fn compile(pattern: &str, size: usize) -> Result<StateMachine, String> {
    if pattern.len() > LONGEST {
        return Err(format!("the pattern is longer than the limit of {LONGEST} characters"));
    }
    let mut parser = Parser { rest: pattern.chars().peekable(), size };
    let expression = parser.alternatives(0)?;
    if parser.rest.next().is_some() {
        return Err("the pattern has a `)` that closes nothing".into());
    }
    let mut builder = Builder { digits: vec![DigitSet::EMPTY], edges: Vec::new(), parts: 0 };
    let start = Fragment { last: vec![0], ..Fragment::NOTHING };
    let whole = builder.fragment(&expression, 0)?;
    let whole = builder.chain(start, whole)?;
    Ok(StateMachine::from_edges([0], whole.last, builder.edges))
}

enum Expression {
    Digits(DigitSet),
    Sequence(Vec<Expression>),
    Alternatives(Vec<Expression>),
    Repeat { body: Box<Expression>, least: usize, most: Option<usize> },
}

fn too_deep() -> String {
    format!("the pattern is nested deeper than the limit of {DEEPEST}")
}

struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
    size: usize,
}

impl Parser<'_> {
    fn takes(&mut self, wanted: char) -> bool {
        self.rest.next_if_eq(&wanted).is_some()
    }

    fn close(&mut self, bracket: char) -> Result<(), String> {
        if self.takes(bracket) { Ok(()) } else { Err(format!("the pattern lacks a `{bracket}`")) }
    }

    fn alternatives(&mut self, depth: usize) -> Result<Expression, String> {
        if depth > DEEPEST {
            return Err(too_deep());
        }
        let mut alternatives = vec![self.sequence(depth)?];
        while self.takes('|') {
            alternatives.push(self.sequence(depth)?);
        }
        Ok(Expression::Alternatives(alternatives))
    }

    fn sequence(&mut self, depth: usize) -> Result<Expression, String> {
        let mut parts = Vec::new();
        while let Some(first) = self.rest.next_if(|next| !"|)".contains(*next)) {
            let mut part = self.atom(first, depth)?;
            let mut repeats = 0;
            while let Some((least, most)) = self.repeat()? {
                repeats += 1;
                if depth + repeats > DEEPEST {
                    return Err(too_deep());
                }
                part = Expression::Repeat { body: Box::new(part), least, most };
            }
            parts.push(part);
        }
        Ok(Expression::Sequence(parts))
    }

    fn atom(&mut self, first: char, depth: usize) -> Result<Expression, String> {
        match first {
            '(' => {
                let inside = self.alternatives(depth + 1)?;
                self.close(')').map(|()| inside)
            }
            '[' => self.class().map(Expression::Digits),
            '.' => Ok(Expression::Digits(DigitSet::all(self.size))),
            '*' | '+' | '?' | '{' => Err(format!("the pattern has a `{first}` with nothing before it to repeat")),
            _ => Ok(Expression::Digits(DigitSet::of(self.digit(first)?))),
        }
    }

    /// What follows a `[`.
    fn class(&mut self) -> Result<DigitSet, String> {
        let is_negated = self.takes('^');
        let mut digits = DigitSet::EMPTY;
        while let Some(first) = self.rest.next_if(|&next| next != ']') {
            let last = if self.takes('-') { self.rest.next().unwrap_or('-') } else { first };
            let range = self.digit(first)?..=self.digit(last)?;
            if range.is_empty() {
                return Err(format!("the pattern has the range `{first}-{last}`, which runs backwards"));
            }
            digits |= range.collect();
        }
        self.close(']')?;
        if digits.is_empty() {
            return Err("the pattern has brackets with no digit between them".into());
        }
        Ok(if is_negated { DigitSet::all(self.size) - digits } else { digits })
    }

    fn digit(&self, symbol: char) -> Result<Digit, String> {
        let digit = symbol.to_digit(36).filter(|&digit| (1..=self.size).contains(&(digit as usize)));
        let reason = || format!("the pattern has `{}`, which is not a digit of this grid", symbol.escape_default());
        digit.map(|digit| digit as Digit).ok_or_else(reason)
    }

    /// The least and the most times of the repeat that comes next, if one does.
    fn repeat(&mut self) -> Result<Option<(usize, Option<usize>)>, String> {
        Ok(match self.rest.next_if(|next| "*+?{".contains(*next)) {
            None => None,
            Some('*') => Some((0, None)),
            Some('+') => Some((1, None)),
            Some('?') => Some((0, Some(1))),
            Some(_) => {
                let least = self.number().ok_or("the pattern has a `{` without a number")?;
                let most = if self.takes(',') { self.number() } else { Some(least) };
                self.close('}')?;
                if most.is_some_and(|most| most < least) {
                    return Err("the pattern has a repeat whose most is below its least".into());
                }
                Some((least, most))
            }
        })
    }

    fn number(&mut self) -> Option<usize> {
        let figures = std::iter::from_fn(|| self.rest.next_if(char::is_ascii_digit)?.to_digit(10));
        figures.map(|figure| figure as usize).reduce(|number, figure| number.saturating_mul(10).saturating_add(figure))
    }
}

/// A part of the automaton: the states that read its first digit, those that read its last, and whether it may be empty.
struct Fragment {
    first: Vec<u32>,
    last: Vec<u32>,
    may_be_empty: bool,
}

impl Fragment {
    /// It matches nothing at all.
    const NOTHING: Self = Self { first: Vec::new(), last: Vec::new(), may_be_empty: false };
    /// It matches just the empty line.
    const EMPTY: Self = Self { first: Vec::new(), last: Vec::new(), may_be_empty: true };
}

struct Builder {
    /// The digits that lead into each state. State 0 is the start.
    digits: Vec<DigitSet>,
    edges: Vec<MachineEdge>,
    parts: usize,
}

impl Builder {
    fn fragment(&mut self, expression: &Expression, depth: usize) -> Result<Fragment, String> {
        self.parts += 1;
        // A group is two levels here, and may be repeated.
        if depth > 4 * DEEPEST {
            return Err(too_deep());
        } else if self.parts > MOST_PARTS || self.digits.len() > MOST_STATES {
            return Err(format!("the pattern needs more states than the limit of {MOST_STATES}"));
        }
        match expression {
            Expression::Digits(digits) => {
                let state = self.digits.len() as u32;
                self.digits.push(*digits);
                Ok(Fragment { first: vec![state], last: vec![state], may_be_empty: false })
            }
            Expression::Sequence(parts) => parts.iter().try_fold(Fragment::EMPTY, |before, part| {
                let part = self.fragment(part, depth + 1)?;
                self.chain(before, part)
            }),
            Expression::Alternatives(alternatives) => {
                alternatives.iter().try_fold(Fragment::NOTHING, |mut any, own| {
                    let own = self.fragment(own, depth + 1)?;
                    any.first.extend(own.first);
                    any.last.extend(own.last);
                    any.may_be_empty |= own.may_be_empty;
                    Ok(any)
                })
            }
            Expression::Repeat { body, least, most } => self.repeat(body, *least, *most, depth + 1),
        }
    }

    /// Builds the copies from the last to the first, as `a(a(a)?)?`, which needs fewer moves than `aa?a?`.
    fn repeat(
        &mut self,
        body: &Expression,
        least: usize,
        most: Option<usize>,
        depth: usize,
    ) -> Result<Fragment, String> {
        let copies = most.unwrap_or(least.max(1));
        let mut rest = Fragment::EMPTY;
        for number in (0..copies).rev() {
            let copy = self.fragment(body, depth)?;
            if most.is_none() && number + 1 == copies {
                self.link(&copy.last, &copy.first)?;
            }
            rest = self.chain(copy, rest)?;
            rest.may_be_empty |= number >= least;
        }
        Ok(rest)
    }

    fn chain(&mut self, mut before: Fragment, mut after: Fragment) -> Result<Fragment, String> {
        self.link(&before.last, &after.first)?;
        if before.may_be_empty {
            before.first.extend(after.first);
        }
        if after.may_be_empty {
            after.last.extend(before.last);
        }
        Ok(Fragment { first: before.first, last: after.last, may_be_empty: before.may_be_empty && after.may_be_empty })
    }

    fn link(&mut self, sources: &[u32], targets: &[u32]) -> Result<(), String> {
        if self.edges.len() + sources.len() * targets.len() > MOST_MOVES {
            return Err(format!("the pattern needs more moves than the limit of {MOST_MOVES}"));
        }
        for (&from, &to) in itertools::iproduct!(sources, targets) {
            self.edges.push(MachineEdge::new(from, to, self.digits[to as usize]));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::super::automaton::accepts;
    use super::*;

    /// The lines of up to three digits from 1 to 3 that a pattern matches.
    fn matches(pattern: &str) -> String {
        let machine = compile(pattern, 3).unwrap();
        let lines = (1..=3).flat_map(|length| std::iter::repeat_n(1..=3, length).multi_cartesian_product());
        lines.filter(|line| accepts(&machine, line.clone())).map(|line| line.iter().join("")).join(" ")
    }

    #[test]
    fn a_pattern_matches_whole_lines() {
        for (pattern, lines) in [
            ("12", "12"),
            ("1.", "11 12 13"),
            ("[^12]|[1-2]3", "3 13 23"),
            ("1*2", "2 12 112"),
            ("1+?2", "2 12 112"),
            ("(1|)2(|3)", "2 12 23 123"),
            ("(12*)?3", "3 13 123"),
            ("(1|2){2}", "11 12 21 22"),
            ("1{2,}", "11 111"),
            ("1{0,2}3", "3 13 113"),
            ("(1?){2}3", "3 13 113"),
            ("1{0}2", "2"),
            ("(12)+|()", "12"),
        ] {
            assert_eq!(matches(pattern), lines, "{pattern}");
        }
    }

    #[test]
    fn a_malformed_or_oversized_pattern_is_refused() {
        for (pattern, words) in [
            ("(1", "lacks a `)`"),
            ("1)", "closes nothing"),
            ("*1", "nothing before it"),
            ("4", "`4`, which is not a digit"),
            ("[3-1]", "backwards"),
            ("[]", "no digit"),
            ("1{2,1}", "below its least"),
            ("1{,2}", "without a number"),
            ("1{99999999999999999999999}", "more states"),
            ("(){999}{999}{999}", "more states"),
            ("(.?){999}", "more moves"),
            (&"(".repeat(100), "nested deeper"),
            (&format!("1{}", "?".repeat(100)), "nested deeper"),
            (&"1".repeat(5000), "longer"),
        ] {
            let reason = compile(pattern, 3).unwrap_err();
            assert!(reason.contains(words), "{pattern}: {reason}");
        }
    }
}
