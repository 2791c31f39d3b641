//! Region sum lines.

use itertools::Itertools;

use super::common::terms;
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Flaw, Grid, Lowering, MANY, Mark, Rule,
    Signature,
};

impl Rule {
    /// Each run of the line within one block or region has the same total.
    pub const REGION_SUM: Self = Self(&RegionSum);
}

struct RegionSum;

impl Definition for RegionSum {
    fn signature(&self) -> Signature {
        Signature { may_repeat_cells: true, ..Signature::new("region-sum", 2..=MANY, CellOrder::EitherWay) }
    }

    fn validate(&self, _: &Constraint, context: &Context) -> Result<(), Flaw> {
        match context.layout.region_of(0) {
            Some(_) => Ok(()),
            None => Flaw::in_field("type", "`region-sum` needs a grid with blocks or regions"),
        }
    }

    fn check(&self, constraint: &Constraint, context: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        let total = |run: &[Cell]| run.iter().map(|&cell| grid.get(cell).map(u32::from)).sum::<Option<u32>>();
        let mut full = runs(constraint, context);
        full.retain(|run| total(run).is_some());
        full.iter().filter(|run| total(run) != total(full[0])).map(|run| [full[0], run].concat()).collect()
    }

    /// Each run equals the shortest. With few runs, every other two are compared as well.
    fn lower(&self, constraint: &Constraint, context: &Context, out: &mut Lowering) {
        let mut runs = runs(constraint, context);
        runs.sort_by_key(|run| run.len());
        let equate = |out: &mut Lowering, a, b| out.linear(&[terms(a, 1), terms(b, -1)].concat(), 0);
        runs[1..].iter().for_each(|run| equate(out, run, runs[0]));
        if runs[0].len() > 1 && runs.len() <= MOST_RUNS_COMPARED {
            out.implied(|out| runs[1..].iter().tuple_combinations().for_each(|(a, b)| equate(out, b, a)));
        }
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        Description {
            name: format!("the region sum line from {}", constraint.cells[0]),
            demand: "has the same total in each region".into(),
            legend: "Bold borders cut a blue line into runs with the same total.".into(),
            marks: vec![Mark::Line { cells: constraint.cells.clone(), colour: Colour::Blue }],
        }
    }
}

const MOST_RUNS_COMPARED: usize = 6;

fn runs<'a>(constraint: &'a Constraint, context: &Context) -> Vec<&'a [Cell]> {
    let region = |&cell: &Cell| context.layout.region_of(context.geometry.index(cell));
    constraint.cells.chunk_by(|a, b| region(a) == region(b)).collect()
}
