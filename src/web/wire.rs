//! Puzzles, games, cells and failures as they travel to the page and back.

use std::error::Error;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::format::{self, Format, ReadOptions, Reader};
use crate::game::{Game, save};
use crate::{Cell, Digit, DigitSet, Position, Puzzle};

/// Why a request has no answer, as a sentence for the player.
#[derive(Debug)]
pub struct Fault(pub String);

pub type Result<T> = std::result::Result<T, Fault>;

impl<E: Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(sentence(&error.to_string()))
    }
}

impl Fault {
    /// A cause, and what to do about it.
    pub fn with_help(cause: &str, help: Option<&str>) -> Self {
        Self([cause].into_iter().chain(help).map(sentence).filter(|text| !text.is_empty()).join(" "))
    }
}

/// One of the library's messages as a sentence, without the clauses that give advice on the command line.
pub fn sentence(message: &str) -> String {
    let names_flag =
        |word: &str| word.trim_start_matches(['(', '`']).strip_prefix("--").is_some_and(starts_with_letter);
    let text = message.split("; ").filter(|clause| !clause.split(' ').any(names_flag)).join("; ");
    let mut letters = text.trim_end_matches('.').chars();
    match letters.next() {
        // The name of a cell keeps its small letter.
        Some(first) if !starts_with_letter(letters.as_str()) && first == 'r' => format!("{first}{}.", letters.as_str()),
        Some(first) => format!("{}{}.", first.to_uppercase(), letters.as_str()),
        None => String::new(),
    }
}

fn starts_with_letter(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
}

pub fn reply<T: Serialize>(result: Result<T>) -> String {
    #[derive(Serialize)]
    #[serde(rename_all = "lowercase")]
    enum Reply<T> {
        Ok(T),
        Error(String),
    }
    let reply = result.map_or_else(|Fault(text)| Reply::Error(text), Reply::Ok);
    serde_json::to_string(&reply).expect("every key is a string")
}

/// A puzzle that the page got from here, and so has been through the gate.
pub fn read_puzzle(json: &str) -> Result<Puzzle> {
    Ok(Reader::new(json.as_bytes(), ReadOptions::default()).only_record()?.into_puzzle())
}

pub fn write_puzzle(puzzle: &Puzzle) -> Result<String> {
    Ok(format::write(puzzle, Format::Json)?)
}

pub fn read_game(save: &str) -> Result<Game> {
    save::decode(save.as_bytes()).map_err(|error| Fault(format!("This saved game cannot be opened: {error}.")))
}

pub fn cell_at(puzzle: &Puzzle, index: usize) -> Result<Cell> {
    let cell = Cell::new(index / puzzle.size(), index % puzzle.size());
    if puzzle.geometry().contains(cell) { Ok(cell) } else { Err(Fault(format!("{cell} is off the grid."))) }
}

pub fn cells_at(puzzle: &Puzzle, indices: &[usize]) -> Result<Vec<Cell>> {
    indices.iter().unique().map(|&index| cell_at(puzzle, index)).collect()
}

pub fn indices<'a>(puzzle: &Puzzle, cells: impl IntoIterator<Item = &'a Cell>) -> Vec<usize> {
    cells.into_iter().map(|&cell| puzzle.geometry().index(cell)).collect()
}

/// `None` for a number that is none of the puzzle's digits.
pub fn digit_of(puzzle: &Puzzle, number: Digit) -> Option<Digit> {
    (1..=puzzle.size()).contains(&number.into()).then_some(number)
}

pub fn digit_set(puzzle: &Puzzle, numbers: &[Digit]) -> DigitSet {
    numbers.iter().filter_map(|&number| digit_of(puzzle, number)).collect()
}

/// A player's digits and pencil marks, for each cell.
#[derive(Debug, Serialize, Deserialize)]
pub struct Progress {
    digits: Vec<Digit>,
    marks: Vec<Vec<Digit>>,
}

impl Progress {
    pub fn of(puzzle: &Puzzle, position: &Position) -> Self {
        let cells = puzzle.geometry().cells();
        let own_digit = |cell| position.digits().get(cell).filter(|_| puzzle.givens().get(cell).is_none());
        Self {
            digits: cells.clone().map(|cell| own_digit(cell).unwrap_or(0)).collect(),
            marks: cells.map(|cell| position.marks(cell).iter().collect()).collect(),
        }
    }

    /// The puzzle's givens, with the player's writing in the other cells.
    pub fn position(&self, puzzle: &Puzzle) -> Position {
        let mut position = Position::from(puzzle.givens().clone());
        let open = puzzle.geometry().cells().enumerate().filter(|&(_, cell)| puzzle.givens().get(cell).is_none());
        for (index, cell) in open {
            match self.digits.get(index).and_then(|&number| digit_of(puzzle, number)) {
                Some(digit) => position.set_digit(cell, Some(digit)),
                None => position.set_marks(cell, digit_set(puzzle, self.marks.get(index).map_or(&[], Vec::as_slice))),
            }
        }
        position
    }
}

/// A puzzle that is not being played yet.
#[derive(Debug, Serialize, Deserialize)]
pub struct Draft {
    puzzle: String,
    progress: Option<Progress>,
}

impl Draft {
    pub fn of(puzzle: &Puzzle, position: Option<&Position>) -> Result<Self> {
        Ok(Self { puzzle: write_puzzle(puzzle)?, progress: position.map(|position| Progress::of(puzzle, position)) })
    }

    pub fn read(&self) -> Result<(Puzzle, Position)> {
        let puzzle = read_puzzle(&self.puzzle)?;
        let position = match &self.progress {
            Some(progress) => progress.position(&puzzle),
            None => puzzle.givens().clone().into(),
        };
        Ok((puzzle, position))
    }
}
