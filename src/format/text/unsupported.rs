//! The reasons why a format may not hold a puzzle.

use itertools::Itertools;

use super::cursor::MAX_TEXT;
use crate::{BlockShape, Constraint, DigitSet, Puzzle, Rule};

/// What a format has no way to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unsupported(pub(crate) String);

impl Unsupported {
    pub(crate) fn constraint(constraint: &Constraint, size: usize) -> Self {
        Self(constraint.describe(size).name)
    }
}

/// Refuses a puzzle that has regions or constraints.
pub(crate) fn require_plain(puzzle: &Puzzle) -> Result<(), Unsupported> {
    refuse_if(puzzle.has_regions(), "jigsaw regions")?;
    puzzle.constraints().first().map_or(Ok(()), |constraint| Err(Unsupported::constraint(constraint, puzzle.size())))
}

/// Refuses the puzzle if it `has` something that the format lacks.
pub(crate) fn refuse_if(has: bool, what: &str) -> Result<(), Unsupported> {
    if has { Err(Unsupported(what.into())) } else { Ok(()) }
}

/// Refuses text that is too long to be read back, as that of several large automata is.
pub(crate) fn within_limit(text: String) -> Result<String, Unsupported> {
    refuse_if(text.len() > MAX_TEXT, "a puzzle whose text passes the limit of 1 MiB").map(|()| text)
}

/// The puzzle's block shape, if it has one that does not follow from its size.
pub(crate) fn unusual_blocks(puzzle: &Puzzle) -> Option<BlockShape> {
    puzzle.geometry().block_shape().filter(|&shape| Some(shape) != BlockShape::usual(puzzle.size()))
}

/// Refuses a puzzle whose blocks, or lack of them, do not follow from its size.
pub(crate) fn require_usual_blocks(puzzle: &Puzzle) -> Result<(), Unsupported> {
    match puzzle.geometry().block_shape() {
        shape if shape == BlockShape::usual(puzzle.size()) => Ok(()),
        Some(shape) => Err(Unsupported(format!("{shape} blocks"))),
        None => Err(Unsupported("a puzzle without blocks".into())),
    }
}

/// The puzzle for a program that has room for one clue at each place. Each constraint stands once, the quads on one
/// corner are merged, and a line or group of one cell, which asks nothing, is left out.
pub(crate) fn with_merged_clues(puzzle: &Puzzle) -> Result<Puzzle, Unsupported> {
    let asks_nothing =
        |own: &Constraint| [Rule::RENBAN, Rule::DISTINCT].contains(&own.rule()) && own.cells().len() == 1;
    let mut merged: Vec<Constraint> = Vec::new();
    for constraint in
        puzzle.constraints().iter().filter(|own| !asks_nothing(own)).unique_by(|own| own.in_lowest_order())
    {
        let is_same_corner = |earlier: &&mut Constraint| {
            [earlier.rule(), constraint.rule()] == [Rule::QUAD; 2]
                && earlier.cells().iter().min() == constraint.cells().iter().min()
        };
        let Some(quad) = merged.iter_mut().find(is_same_corner) else {
            merged.push(constraint.clone());
            continue;
        };
        let mut digits = quad.digits().to_vec();
        for (digit, wanted) in constraint.digits().iter().copied().counts() {
            let listed = digits.iter().filter(|&&own| own == digit).count();
            digits.extend(std::iter::repeat_n(digit, wanted.saturating_sub(listed)));
        }
        refuse_if(digits.len() > 4, "more than four digits on one corner")?;
        *quad = quad.clone().with_digits(digits.into_iter().sorted());
    }
    Ok(puzzle.clone().with_constraints(merged).expect("the constraints were valid before"))
}

/// The digits that a constraint allows in each of its cells, for a format that has only candidates to say it with.
pub(crate) fn allowed_digits(constraint: &Constraint, size: usize) -> Option<DigitSet> {
    let parity = [Rule::EVEN, Rule::ODD].iter().position(|&rule| rule == constraint.rule());
    match parity {
        Some(parity) => Some(DigitSet::all(size).iter().filter(|&digit| usize::from(digit % 2) == parity).collect()),
        None => (constraint.rule() == Rule::CANDIDATES).then(|| constraint.digits().iter().copied().collect()),
    }
}
