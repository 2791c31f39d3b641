//! The shorthand of the forums: `r9c46`, `b8`, `{17/26/35}`.

use itertools::Itertools;

use super::board::PencilGrid;
use super::effect::Candidate;
use super::wording::symbol;
use crate::model::{Cell, CellIndex, DigitSet, House, HouseIndex};

/// "135".
pub fn digits(digits: DigitSet) -> String {
    digits.iter().map(symbol).collect()
}

/// "{17/26/35}".
pub fn sets(sets: &[DigitSet]) -> String {
    format!("{{{}}}", sets.iter().copied().map(digits).join("/"))
}

/// "r1c1=5".
pub fn placement(board: &PencilGrid, Candidate { cell, digit }: Candidate) -> String {
    format!("{}={}", board.cell_name(cell), symbol(digit))
}

/// "r12c3+r4c56", in reading order. Numbers of two figures cannot be run together.
pub fn cells(board: &PencilGrid, cells: impl IntoIterator<Item = CellIndex>) -> String {
    fn written(board: &PencilGrid, cells: Vec<CellIndex>) -> String {
        let cells: Vec<Cell> = cells.into_iter().sorted().dedup().map(|cell| board.cell_name(cell)).collect();
        if board.size > 9 {
            return cells.iter().join("+");
        }
        let mut groups: Vec<(String, String)> = Vec::new();
        for row in cells.chunk_by(|a, b| a.row == b.row) {
            let (number, columns) = ((row[0].row + 1).to_string(), row.iter().map(|cell| cell.column + 1).join(""));
            match groups.iter_mut().find(|group| group.1 == columns) {
                Some(group) => group.0 += &number,
                None => groups.push((number, columns)),
            }
        }
        groups.iter().map(|(rows, columns)| format!("r{rows}c{columns}")).join("+")
    }
    written(board, cells.into_iter().collect())
}

/// "r123", "b8" or "r1+c4".
pub fn houses(board: &PencilGrid, houses: &[HouseIndex]) -> String {
    let short = |&house: &HouseIndex| match board.house_id(house) {
        House::Row(number) => format!("r{}", number + 1),
        House::Column(number) => format!("c{}", number + 1),
        House::Block(number) => format!("b{}", number + 1),
        _ => board.house_name(house),
    };
    let names = houses.iter().map(short).collect_vec();
    let is_alike = |a: &String, b: &String| a.len() == 2 && b.len() == 2 && a[..1] == b[..1];
    names.chunk_by(is_alike).map(|run| run[0].clone() + &run[1..].iter().map(|name| &name[1..]).join("")).join("+")
}
