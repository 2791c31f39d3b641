//! What a puzzle is, and what counts as its solution.
//!
//! | Files | Hold |
//! |---|---|
//! | `digits`, `geometry`, `layout`, `grid`, `position`, `sum_table` | Digits, cells and houses, and digits in cells |
//! | `lowered`, `automaton`, `diagram`, `lowering` | The primitives that solvers see, and how a rule writes them |
//! | `equation` | What the totals of cages and houses imply |
//! | `constraint`, `signature`, `operator`, `description` | What any rule is. The rules themselves are in `src/rules` |
//! | `puzzle`, `cage`, `variant`, `kind`, `error` | The puzzle, validated once |
//! | `verify` | The answer checker |

mod automaton;
mod cage;
mod constraint;
mod description;
mod diagram;
mod digits;
mod equation;
mod error;
mod geometry;
mod grid;
mod kind;
mod layout;
mod lowered;
mod lowering;
mod operator;
mod position;
mod puzzle;
mod signature;
mod sum_table;
mod variant;
mod verify;

pub(crate) use automaton::{Automaton, State};
pub use cage::Cage;
pub(crate) use constraint::{BorderRelation, Context, Definition, FillingNotation};
pub use constraint::{Constraint, Rule};
pub use description::{Colour, Description, Mark, Sign};
pub(crate) use diagram::Diagram;
pub use digits::{Digit, DigitSet, symbol};
pub(crate) use equation::{CagedCells, Equation};
pub use error::{MAX_CONSTRAINTS, PuzzleError};
pub(crate) use geometry::CellIndex;
pub use geometry::{BlockShape, Cell, Geometry, GeometryError, House, MAX_SIZE};
pub use grid::{ClassicGrid, Grid};
pub use kind::PuzzleKind;
pub(crate) use layout::{CellSet, HouseIndex, Layout};
pub(crate) use lowered::{Combinations, Condition, Lowered, Primitive, Source};
pub(crate) use lowering::Lowering;
pub use operator::Operator;
pub use position::Position;
pub use puzzle::Puzzle;
pub(crate) use signature::{CellOrder, Flaw, MANY, Need, Role, Signature, Survives};
pub use sum_table::MAX_CAGED_SIZE;
pub(crate) use sum_table::{combinations, sum_range, usable_digits};
pub use verify::Violation;
