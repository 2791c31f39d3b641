//! The games that the tests of the library and of the terminal share.

use sumoku::game::Game;
use sumoku::{Cage, Cell, Digit, Geometry, Grid, Puzzle};

/// The only solution of [`small_killer`].
pub const SMALL_SOLUTION: &str = "1234341221434321";

/// A game of a 9x9 killer, as the first release saved it.
pub const SAVE_VERSION_1: &str = include_str!("../fixtures/save-v1.json");

/// A cell named as players do, from 1.
pub fn at(row: usize, column: usize) -> Cell {
    Cell::new(row - 1, column - 1)
}

/// Eight cages of two cells, and a given 1 in r1c1.
pub fn small_killer() -> Puzzle {
    let geometry = Geometry::sudoku(4).unwrap();
    let cage = |(name, sum)| {
        let cells = geometry.cells().zip("aabcdebcdeffgghh".chars()).filter(|&(_, other)| other == name);
        Cage::new(cells.map(|(cell, _)| cell), Some(sum))
    };
    let mut givens = Grid::empty(geometry);
    givens.set(at(1, 1), Some(1));
    Puzzle::new(geometry, givens, ('a'..).zip([3, 4, 6, 5, 5, 7, 7, 3]).map(cage).collect()).unwrap()
}

/// A game in which these digits have been entered.
pub fn with_digits(puzzle: Puzzle, digits: &[(Cell, Digit)]) -> Game {
    let mut game = Game::new(puzzle);
    digits.iter().for_each(|&(cell, digit)| game.enter(cell, digit).unwrap());
    game
}
