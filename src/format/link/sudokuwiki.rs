//! Links to SudokuWiki's solvers, whose page names the rules.

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use crate::format::text::{ParseError, Parsed, RawPuzzle, Symbols, excerpt, read_number};
use crate::{Cage, Geometry};

const GRID: Geometry = Geometry::CLASSIC;

/// Reads the `board` that a link passes to the page at this path.
pub(super) fn read(path: &str, board: Option<&str>) -> Parsed {
    let page = path.split(['.', '?']).next().unwrap_or(path);
    let board = board.and_then(|board| board.split([' ', '#']).next());
    let board = percent_decode_str(board.ok_or_else(|| ParseError::new("this SudokuWiki link carries no puzzle"))?)
        .decode_utf8_lossy();
    let name = page.to_lowercase();
    if !matches!(&*name, "" | "sudoku" | "sudokux" | "killersudoku") {
        let help =
            "their Sudoku, Sudoku X and killer links are read; a jigsaw's names a shape that only their site knows";
        return Err(ParseError::new(format!("SudokuWiki's `{}` links are not supported", excerpt(page)))
            .help(help)
            .at(page));
    }
    if board.starts_with(char::is_uppercase) && board.len() > 81 {
        return Err(ParseError::new("SudokuWiki's packed boards are not supported")
            .help("export the puzzle there as plain digits"));
    }
    if name == "killersudoku" {
        return read_killer(board.trim_end_matches('.'));
    }
    Ok(RawPuzzle { diagonal: name == "sudokux", ..RawPuzzle::from_givens(Symbols::default().read_line(&board)?) })
}

/// Reads 81 colours, a comma and 81 sums of two digits. A cage is a connected area of one colour.
fn read_killer(board: &str) -> Parsed {
    let is_whole = |(colours, sums): &(&str, &str)| board.is_ascii() && colours.len() == 81 && sums.len() == 2 * 81;
    let damaged = || {
        ParseError::new("a SudokuWiki killer has 81 colours, a comma and 81 two-digit sums")
            .help("copy the whole link again")
    };
    let (colours, sums) = board.split_once(',').filter(is_whole).ok_or_else(damaged)?;
    let sums: Vec<u32> = (0..81).map(|cell| read_number(&sums[2 * cell..][..2]).ok_or_else(damaged)).try_collect()?;
    let mut raw = RawPuzzle::new(GRID.size())?;
    for colour in colours.bytes().unique() {
        let area = GRID.cells().zip(colours.bytes()).filter(|&(_, own)| own == colour).map(|(cell, _)| cell);
        for cells in Cage::new(area, None).parts() {
            let sum = cells.iter().map(|&cell| sums[GRID.index(cell)]).filter(|&sum| sum > 0).at_most_one();
            let sum = sum.map_err(|_| ParseError::new(format!("the cage at {} has two sums", cells[0])))?;
            // An area with no sum is no cage.
            raw.cages.extend(sum.map(|sum| Cage::new(cells, Some(sum))));
        }
    }
    raw.cages.sort_by_key(|cage| cage.cells()[0]);
    Ok(raw)
}
