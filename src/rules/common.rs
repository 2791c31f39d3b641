//! What several rules share.

use itertools::Itertools;

use crate::model::{Cage, Cell, Colour, Constraint, Context, Description, Digit, Flaw, Grid, Lowering, Mark, Sign};

/// All of a constraint's cells, if they are filled and their digits do not satisfy it.
pub(super) fn broken_if_full(constraint: &Constraint, grid: &Grid, holds: &dyn Fn(&[u32]) -> bool) -> Vec<Vec<Cell>> {
    let is_broken = constraint.digits_in(grid).is_some_and(|digits| !holds(&digits));
    if is_broken { vec![constraint.cells.to_vec()] } else { Vec::new() }
}

/// The pairs that are filled and whose digits do not satisfy a relation.
pub(super) fn broken_pairs(pairs: &[[Cell; 2]], grid: &Grid, holds: &dyn Fn(u32, u32) -> bool) -> Vec<Vec<Cell>> {
    let is_broken =
        |&&[a, b]: &&[Cell; 2]| grid.get(a).zip(grid.get(b)).is_some_and(|(a, b)| !holds(a.into(), b.into()));
    pairs.iter().filter(is_broken).map(|pair| pair.to_vec()).collect()
}

/// Each of a constraint's cells that holds a digit which is not allowed.
pub(super) fn broken_cells(constraint: &Constraint, grid: &Grid, allows: &dyn Fn(Digit) -> bool) -> Vec<Vec<Cell>> {
    let is_broken = |&&cell: &&Cell| grid.get(cell).is_some_and(|digit| !allows(digit));
    constraint.cells.iter().filter(is_broken).map(|&cell| vec![cell]).collect()
}

/// The neighbours along a line.
pub(super) fn line_pairs(cells: &[Cell]) -> Vec<[Cell; 2]> {
    cells.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

/// The ends of a line, and the cells between them.
pub(super) fn ends_and_inner(constraint: &Constraint) -> ([Cell; 2], &[Cell]) {
    let (cells, last) = (&constraint.cells, constraint.cells.len() - 1);
    ([cells[0], cells[last]], &cells[1..last])
}

/// Every two of the cells, in their order.
pub(super) fn all_pairs(cells: &[Cell]) -> Vec<[Cell; 2]> {
    cells.iter().tuple_combinations().map(|(&first, &second)| [first, second]).collect()
}

/// A number of rows and of columns.
pub(super) type Step = (isize, isize);

pub(super) fn step_between(from: Cell, to: Cell) -> Step {
    (to.row as isize - from.row as isize, to.column as isize - from.column as isize)
}

/// The pairs of cells that one of the steps leads between.
pub(super) fn cells_apart(context: &Context, steps: &[Step]) -> Vec<[Cell; 2]> {
    let pairs = context.geometry.cells().flat_map(|cell| steps.iter().map(move |&step| [cell, cell.stepped(step)]));
    pairs.filter(|&[_, other]| context.geometry.contains(other)).collect()
}

/// Refuses cells that do not run from edge to edge by one of the steps. `line` says what they should be.
pub(super) fn validate_crossing(cells: &[Cell], context: &Context, steps: &[Step], line: &str) -> Result<(), Flaw> {
    let Some(step) = crossing_step(cells, context.size(), steps) else {
        return Flaw::at_cell(0, format!("the cells must be {line}, from the edge"));
    };
    if let Some(place) = cells.windows(2).position(|pair| step_between(pair[0], pair[1]) != step) {
        return Flaw::at_cell(place + 1, format!("the cells must be {line}, but {} is out of line", cells[place + 1]));
    }
    let next = cells[cells.len() - 1].stepped(step);
    if context.geometry.contains(next) {
        return Flaw::at_cell(cells.len() - 1, format!("the cells must be {line}, but they stop short of {next}"));
    }
    Ok(())
}

/// The step by which a line enters the grid and reaches its second cell or, if it has none, leaves again.
pub(super) fn crossing_step(cells: &[Cell], size: usize, steps: &[Step]) -> Option<Step> {
    let on_grid = |step| Some(cells[0].stepped(step)).filter(|cell| cell.row < size && cell.column < size);
    let fits = |&(rows, columns): &Step| {
        on_grid((-rows, -columns)).is_none() && on_grid((rows, columns)) == cells.get(1).copied()
    };
    steps.iter().copied().find(fits)
}

/// A sign between a constraint's two cells, if they share a side.
pub(super) fn sign_between(constraint: &Constraint, sign: Sign) -> Vec<Mark> {
    let cells = [constraint.cells[0], constraint.cells[1]];
    Vec::from_iter(cells[0].touches(cells[1]).then_some(Mark::Between { cells, sign }))
}

/// "the dot between r1c1 and r1c2".
pub(super) fn name_between(sign: &str, constraint: &Constraint) -> String {
    format!("the {sign} between {} and {}", constraint.cells[0], constraint.cells[1])
}

/// The cells as terms of a linear sum.
pub(super) fn terms(cells: &[Cell], coefficient: i32) -> Vec<(Cell, i32)> {
    cells.iter().map(|&cell| (cell, coefficient)).collect()
}

/// The most groups of which every two are compared.
const MOST_GROUPS_COMPARED: usize = 6;

/// Each group has the total of the shortest. With few groups, every other two are compared as well.
pub(super) fn equate_totals(mut groups: Vec<&[Cell]>, out: &mut Lowering) {
    groups.sort_by_key(|group| group.len());
    let Some((shortest, others)) = groups.split_first() else { return };
    let equate = |out: &mut Lowering, a, b| out.linear(&[terms(a, 1), terms(b, -1)].concat(), 0);
    others.iter().for_each(|group| equate(out, group, shortest));
    if shortest.len() > 1 && groups.len() <= MOST_GROUPS_COMPARED {
        out.implied(|out| others.iter().tuple_combinations().for_each(|(a, b)| equate(out, b, a)));
    }
}

/// Each full group whose total is not that of the first full one, together with that one.
pub(super) fn unequal_totals(mut groups: Vec<&[Cell]>, grid: &Grid) -> Vec<Vec<Cell>> {
    let total = |group: &[Cell]| group.iter().map(|&cell| grid.get(cell).map(u32::from)).sum::<Option<u32>>();
    groups.retain(|group| total(group).is_some());
    groups.iter().filter(|group| total(group) != total(groups[0])).map(|group| [groups[0], group].concat()).collect()
}

/// The constraint with groups of one length: those that it states, or else its cells cut into as many as the `count`,
/// which is 2 unless stated.
pub(super) fn in_equal_groups(constraint: &Constraint, count: Option<u32>) -> Result<Constraint, Flaw> {
    let (name, cells) = (constraint.rule.name(), &constraint.cells);
    let stated = constraint.groups();
    let count = count.map(|count| count as usize).or(stated.as_ref().map(Vec::len)).unwrap_or(2);
    if !cells.len().is_multiple_of(count) {
        return Flaw::in_field(
            "cells",
            format!("the {} cells of `{name}` do not make {count} equal groups", cells.len()),
        );
    }
    let groups = cells.chunks(cells.len() / count).collect_vec();
    if stated.is_some_and(|stated| stated != groups) {
        return Flaw::in_field("groups", format!("`{name}` needs {count} groups of the same length"));
    }
    Ok(Constraint::new(constraint.rule, []).with_groups(&groups.into_iter().map(<[Cell]>::to_vec).collect_vec()))
}

/// A tint on the groups, if each is in one piece and touches no other, so that a reader can tell them apart.
pub(super) fn separate_areas(groups: &[&[Cell]], colour: Colour) -> Vec<Mark> {
    let (cells, pieces) = (groups.concat(), |cells: &[Cell]| Cage::new(cells.to_vec(), None).parts().len());
    let are_apart = cells.iter().all_unique() && groups.iter().all(|group| pieces(group) == 1);
    Vec::from_iter((are_apart && pieces(&cells) == groups.len()).then_some(Mark::Tint { cells, colour }))
}

/// A line through a constraint's cells.
pub(super) fn coloured_line(constraint: &Constraint, colour: Colour) -> Vec<Mark> {
    vec![Mark::Line { cells: constraint.cells.to_vec(), colour }]
}

/// Likewise, with an arrowhead in the last.
pub(super) fn directed_line(constraint: &Constraint, colour: Colour) -> Vec<Mark> {
    let mut marks = coloured_line(constraint, colour);
    marks.extend((constraint.cells.len() > 1).then(|| Mark::Arrow { cells: constraint.cells.to_vec() }));
    marks
}

/// A constraint on the total of its cells, once every digit is reversed.
pub(super) fn with_reversed_total(constraint: &Constraint, size: usize) -> Option<Constraint> {
    let total = ((constraint.cells.len() * (size + 1)) as u32).checked_sub(constraint.number())?;
    Some(constraint.clone().with_value(total))
}

/// A Kropki dot of this colour, whose digits do what the `words` say.
pub(super) fn describe_dot(
    constraint: &Constraint,
    size: usize,
    colour: &str,
    sign: fn(Option<u32>) -> Sign,
    words: &str,
) -> Description {
    let stated = constraint.stated_value(size);
    let marked = stated.map_or(String::new(), |value| format!(" marked {value}"));
    Description {
        name: name_between(&format!("{colour} dot"), constraint),
        demand: format!("needs digits that {words}"),
        legend: format!("Digits joined by a {colour} dot{marked} {words}."),
        marks: sign_between(constraint, sign(stated)),
    }
}

/// Numbers a cell's house of one kind.
pub(super) type HouseOf = fn(Cell, &Context) -> usize;

/// Rows, columns, and blocks or regions. Where there are none of those, the rows stand in.
pub(super) const KINDS_OF_HOUSE: [HouseOf; 3] = [
    |cell, _| cell.row,
    |cell, _| cell.column,
    |cell, context| context.layout.region_of(context.geometry.index(cell)).unwrap_or(cell.row),
];

/// A bound on how many of the cells can hold one digit: that takes as many houses of each kind.
pub(super) fn most_repeats(cells: &[Cell], context: &Context) -> usize {
    let houses = |house: HouseOf| cells.iter().fold(0u32, |houses, &cell| houses | 1 << house(cell, context));
    KINDS_OF_HOUSE.into_iter().map(|house| houses(house).count_ones() as usize).min().unwrap_or(0)
}
