//! Cells whose digit tells where another digit stands in their row, column or block.

use itertools::Itertools;

use super::common::{Step, step_between};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Flaw, Grid, Lowering, MANY, Mark, Rule,
    Signature,
};

impl Rule {
    /// For each cell: V in row R, column C puts C in row R, column V.
    pub const COLUMN_INDEX: Self = Self(&Index::Column);

    /// For each cell: V in row R, column C puts R in row V, column C.
    pub const ROW_INDEX: Self = Self(&Index::Row);

    /// For each cell: V at place P of its block or region puts P at place V. Places count from 1 in reading order.
    pub const BOX_INDEX: Self = Self(&Index::Box);
}

/// What a cell's digit names.
enum Index {
    Column,
    Row,
    Box,
}

impl Definition for Index {
    fn signature(&self) -> Signature {
        let name = match self {
            Self::Column => "column-index",
            Self::Row => "row-index",
            Self::Box => "box-index",
        };
        Signature::new(name, 1..=MANY, CellOrder::Any)
    }

    fn validate(&self, _: &Constraint, context: &Context) -> Result<(), Flaw> {
        if context.size() == 1 {
            Flaw::in_field("type", "an index needs a grid of more than one cell")
        } else if matches!(self, Self::Box) && context.layout.region_of(0).is_none() {
            Flaw::in_field("type", "`box-index` needs a grid with blocks or regions")
        } else {
            Ok(())
        }
    }

    fn check(&self, constraint: &Constraint, context: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        let breach = |&cell: &Cell| {
            let (house, place) = self.house_and_place(cell, context);
            let target = house[usize::from(grid.get(cell)?) - 1];
            (u32::from(grid.get(target)?) != place).then(|| vec![cell, target])
        };
        constraint.cells.iter().filter_map(breach).collect()
    }

    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        for &cell in &constraint.cells {
            let (house, place) = self.house_and_place(cell, context);
            lower_pointer(cell, &house, place, out);
        }
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let (noun, colour, a_cell, meaning) = match self {
            Self::Column => ("column", Colour::Red, "a red cell", "V in row R, column C puts C in row R, column V"),
            Self::Row => ("row", Colour::Green, "a green cell", "V in row R, column C puts R in row V, column C"),
            Self::Box => (
                "box",
                Colour::Blue,
                "a blue cell",
                "V at place P of a box, in reading order, puts P at place V of that box",
            ),
        };
        let cells = if constraint.cells.len() == 1 { "at" } else { "in the cells from" };
        Description {
            name: format!("the {noun} index {cells} {}", constraint.cells[0]),
            demand: format!("says that {meaning}"),
            legend: format!("In {a_cell}, a digit {meaning}."),
            marks: vec![Mark::Tint { cells: constraint.cells.to_vec(), colour }],
        }
    }

    /// Places must go on counting from the top or the left.
    fn turned(&self, rule: Rule, image: &dyn Fn(Cell) -> Cell) -> Option<Rule> {
        let way = |step: Step| step_between(image(Cell::new(0, 0)), image(Cell::new(0, 0).stepped(step)));
        let along = match self {
            Self::Column => way(RIGHT),
            Self::Row => way(DOWN),
            Self::Box => return (way(RIGHT) == RIGHT && way(DOWN) == DOWN).then_some(rule),
        };
        match along {
            RIGHT => Some(Rule::COLUMN_INDEX),
            DOWN => Some(Rule::ROW_INDEX),
            _ => None,
        }
    }
}

const RIGHT: Step = (0, 1);
const DOWN: Step = (1, 0);

impl Index {
    /// The cells that a cell's digit may name, in order, and its own place among them from 1.
    fn house_and_place(&self, cell: Cell, context: &Context) -> (Vec<Cell>, u32) {
        let region = |cell| context.layout.region_of(context.geometry.index(cell));
        let is_in_house = |&other: &Cell| match self {
            Self::Column => other.row == cell.row,
            Self::Row => other.column == cell.column,
            Self::Box => region(other) == region(cell),
        };
        let house = context.geometry.cells().filter(is_in_house).collect_vec();
        let place = house.partition_point(|&other| other <= cell) as u32;
        (house, place)
    }
}

/// The pointer's digit is the place, from 1, at which a house has `digit`.
pub(super) fn lower_pointer(pointer: Cell, house: &[Cell], digit: u32, out: &mut Lowering) {
    for (place, &target) in (1..).zip(house) {
        out.pair([pointer, target], &|named, found| (named == place) == (found == digit));
    }
}
