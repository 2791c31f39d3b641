//! What a puzzle is, and what counts as its solution.
//!
//! | Files | Hold |
//! |---|---|
//! | `digits`, `geometry`, `layout`, `grid`, `position`, `sum_table` | Digits, cells and houses, and digits in cells |
//! | `lowered`, `automaton`, `diagram`, `lowering` | The primitives that solvers see, and how a rule writes them |
//! | `equation` | What the totals of cages and houses imply |
//! | `rule`, `signature`, `description`, `mark` | What any rule is. The rules themselves are in `src/rules` |
//! | `constraint`, `operator`, `state_machine` | What can be done with a rule on some cells, and its data |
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
mod mark;
mod operator;
mod position;
mod puzzle;
mod rule;
mod signature;
mod state_machine;
mod sum_table;
mod variant;
mod verify;

pub(crate) use automaton::{Automaton, State};
pub use cage::Cage;
pub use description::Description;
pub(crate) use diagram::{Diagram, NoDiagram};
pub use digits::{Digit, DigitSet, symbol};
pub(crate) use equation::{CagedCells, Equation};
pub use error::{MAX_CONSTRAINTS, PuzzleError};
pub(crate) use geometry::CellIndex;
pub use geometry::{BlockShape, Cell, Geometry, GeometryError, House, MAX_SIZE};
pub use grid::{ClassicGrid, Grid};
pub use kind::PuzzleKind;
pub(crate) use layout::{CellSet, HouseIndex, Layout, MAX_HOUSES};
pub(crate) use lowered::{Combinations, Condition, Lowered, Primitive, Source};
pub(crate) use lowering::Lowering;
pub use mark::{Colour, Mark, OutsideStyle, Sign};
pub use operator::Operator;
pub use position::Position;
pub use puzzle::Puzzle;
pub(crate) use rule::{BorderRelation, Context, Definition, FillingNotation};
pub use rule::{Constraint, Rule};
pub(crate) use signature::{CellOrder, Flaw, MANY, Need, Parameter, Role, Signature, Survives};
pub(crate) use state_machine::MachineEdge;
pub use state_machine::StateMachine;
pub use sum_table::MAX_CAGED_SIZE;
pub(crate) use sum_table::{combinations, sum_range, usable_digits};
pub use verify::Violation;
