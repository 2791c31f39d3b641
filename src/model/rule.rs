//! What any rule is, and what a constraint that applies it holds. Those types name each other, so they are declared together.
//!
//! The [`Definition`] of each rule is in `src/rules`.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use smallvec::SmallVec;

use super::description::Description;
use super::digits::Digit;
use super::geometry::{Cell, Geometry};
use super::grid::Grid;
use super::layout::Layout;
use super::lowering::Lowering;
use super::operator::Operator;
use super::signature::{Flaw, Parameter, Signature};
use super::state_machine::StateMachine;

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

    /// Its usual form, if a valid constraint can say the same in several ways.
    fn usual_form(&self, _: &Constraint) -> Result<Option<Constraint>, Flaw> {
        Ok(None)
    }

    /// How many moves of a setter's automaton its lowering may follow. A puzzle bounds their total.
    fn moves_unrolled(&self, _: &Constraint, _size: usize) -> usize {
        0
    }

    /// The cells of each breach that the digits written so far make. It must not lean on the lowering.
    fn check(&self, constraint: &Constraint, context: &Context, grid: &Grid) -> Vec<Vec<Cell>>;

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering);

    fn describe(&self, constraint: &Constraint, size: usize) -> Description;

    /// The rule for a reader who has never seen it, if its cages make a kind of puzzle.
    #[cfg(feature = "render")]
    fn instructions(&self) -> Option<&'static str> {
        None
    }

    /// The constraint that holds once every digit is reversed, for a rule that can only [survive](Survives) by changing.
    fn reversed(&self, _: &Constraint, _size: usize) -> Option<Constraint> {
        None
    }

    /// The rule that says the same once the grid is turned or mirrored, if one does. Few rules count from a corner.
    fn turned(&self, rule: Rule, _image: &dyn Fn(Cell) -> Cell) -> Option<Rule> {
        Some(rule)
    }

    /// Whether a constraint's marks exempt cells from another of the same rule.
    fn exempts_its_own(&self) -> bool {
        false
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

    /// The places of the cells that add up to its value, once the digits in its cells, 0 for a blank, settle which they are.
    fn summed_places(&self, _digits: &[Digit]) -> Option<Range<usize>> {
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

/// A rule applied to some cells. Each [`Rule`] says which value and further data it takes.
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
    /// Most clues of a futoshiki or a kropki are on two cells, and need no allocation.
    pub(crate) cells: SmallVec<[Cell; 2]>,
    pub(crate) value: Option<u32>,
    /// In the order of their parameters.
    pub(super) arguments: Vec<Argument>,
}

/// The data that a constraint has beyond its cells and its value. Each rule's signature says which it takes.
///
/// A rule that needs a new kind of data adds a variant here and in [`Parameter`]. Other rules never carry it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Argument {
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

impl Argument {
    pub(super) fn parameter(&self) -> Parameter {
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
