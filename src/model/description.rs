//! A constraint in words and in pictures.

use super::digits::{Digit, DigitSet};
use super::geometry::Cell;

/// How to speak of a constraint. Its name and its demand make a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// Such as "the thermometer from r1c1".
    pub name: String,
    /// Such as "rises".
    pub demand: String,
    /// A sentence that explains the look of every constraint like this one.
    pub legend: String,
    /// Its picture. It has none where one would mislead, or where the rule holds everywhere.
    pub marks: Vec<Mark>,
}

impl Description {
    /// Its name and its demand as a sentence.
    pub(crate) fn statement(&self) -> String {
        capitalized(&format!("{} {}.", self.name, self.demand))
    }

    /// The colour of its line, if that is all that tells it from other lines. A grey one has a bulb or rings.
    pub(crate) fn colour(&self) -> Option<Colour> {
        self.marks.iter().find_map(|mark| match mark {
            Mark::Line { colour, .. } if *colour != Colour::Grey => Some(*colour),
            _ => None,
        })
    }

    fn recolour(&mut self, old: Colour, new: Colour) {
        for mark in &mut self.marks {
            if let Mark::Line { colour, .. } = mark {
                *colour = new;
            }
        }
        self.legend = match new {
            Colour::Black => self.statement(),
            _ => {
                let legend = self.legend.replace(old.a_line(), new.a_line());
                legend.replace(&capitalized(old.a_line()), &capitalized(new.a_line()))
            }
        };
    }
}

/// Gives lines that mean different things different colours. The first of each colour keeps it.
pub(super) fn tell_lines_apart(descriptions: &mut [&mut Description]) {
    let usual: Vec<Colour> = descriptions.iter().filter_map(|description| description.colour()).collect();
    let mut spare = Colour::TELLING.into_iter().filter(|colour| !usual.contains(colour));
    let mut meanings: Vec<(String, Colour)> = Vec::new();
    for description in descriptions {
        let Some(own) = description.colour() else { continue };
        let known = meanings.iter().find(|(legend, _)| *legend == description.legend).map(|&(_, colour)| colour);
        let colour = known.unwrap_or_else(|| {
            let is_taken = meanings.iter().any(|&(_, colour)| colour == own);
            let colour = if is_taken { spare.next().unwrap_or(Colour::Black) } else { own };
            meanings.push((description.legend.clone(), colour));
            colour
        });
        if colour != own {
            description.recolour(own, colour);
        }
    }
}

fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// A part of a constraint's picture. A front end must draw every kind, so a new kind is meant to break its `match`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A thick line through the centres of the cells.
    Line {
        /// In order along it.
        cells: Vec<Cell>,
        /// What tells it from other lines.
        colour: Colour,
    },
    /// A thin line from the ring around the first cell, with a head in the last.
    Arrow {
        /// In order along it.
        cells: Vec<Cell>,
    },
    /// A grey disc.
    Disc(Cell),
    /// A grey square.
    Square(Cell),
    /// A circle, or a pill around a run of cells in a row or a column.
    Ring(Vec<Cell>),
    /// Pencil marks.
    Candidates {
        /// Where they stand.
        cell: Cell,
        /// What they allow.
        digits: DigitSet,
    },
    /// A tint.
    Shade(Vec<Cell>),
    /// A bold or dashed outline, with a label that may be empty.
    Cage {
        /// The cells inside it.
        cells: Vec<Cell>,
        /// What stands in its corner.
        label: String,
        /// Whether it is bold, and not dashed.
        is_bold: bool,
    },
    /// A sign on the side that two cells share.
    Between {
        /// The cells on either side.
        cells: [Cell; 2],
        /// What stands there.
        sign: Sign,
    },
    /// Digits in a circle on the bottom right corner of a cell.
    Corner {
        /// The cell above it and to its left.
        cell: Cell,
        /// What the circle holds.
        digits: Vec<Digit>,
    },
    /// A number outside the grid, one `step` of rows and columns before a cell.
    Outside {
        /// The first cell that it looks at.
        cell: Cell,
        /// The way that it looks.
        step: (isize, isize),
        /// The number.
        value: u32,
    },
}

/// The colour of a line, by the name that its legend gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// For lines that are told apart by a bulb or by rings.
    Grey,
    /// Green.
    Green,
    /// Purple.
    Purple,
    /// Blue.
    Blue,
    /// Orange.
    Orange,
    /// Red.
    Red,
    /// Teal.
    Teal,
    /// Pink.
    Pink,
    /// Brown.
    Brown,
    /// Yellow.
    Yellow,
    /// Navy.
    Navy,
    /// For lines that are told apart by their first cells, once the other colours have run out.
    Black,
}

impl Colour {
    /// The colours that can stand for a meaning, in the order in which they are handed out.
    const TELLING: [Self; 10] = [
        Self::Orange,
        Self::Red,
        Self::Navy,
        Self::Brown,
        Self::Pink,
        Self::Yellow,
        Self::Teal,
        Self::Blue,
        Self::Purple,
        Self::Green,
    ];

    /// How a legend speaks of a line of this colour.
    pub(crate) fn a_line(self) -> &'static str {
        match self {
            Self::Grey => "a grey line",
            Self::Green => "a green line",
            Self::Purple => "a purple line",
            Self::Blue => "a blue line",
            Self::Orange => "an orange line",
            Self::Red => "a red line",
            Self::Teal => "a teal line",
            Self::Pink => "a pink line",
            Self::Brown => "a brown line",
            Self::Yellow => "a yellow line",
            Self::Navy => "a navy line",
            Self::Black => "a black line",
        }
    }
}

/// What stands on the side that two cells share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// With its value, if that is not the usual one.
    WhiteDot(Option<u32>),
    /// Likewise.
    BlackDot(Option<u32>),
    /// It opens towards the first cell.
    Greater,
    /// Such as an X or a V.
    Letter(char),
}
