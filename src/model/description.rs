//! A constraint in words and in pictures.

use itertools::Itertools;

use super::geometry::Cell;
use super::mark::{Colour, Mark};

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

    /// The same with the cells of its groups, for where it is not drawn: "The thermometer from r1c1 rises: r1c1 r1c2."
    pub(crate) fn full_statement(&self, groups: &[&[Cell]]) -> String {
        let sentence = capitalized(&format!("{} {}", self.name, self.demand));
        let names = |cells: &[Cell]| cells.iter().join(" ");
        let is_named = |cell: &Cell| sentence.split(' ').contains(cell.to_string().as_str());
        match (&self.marks[..], groups) {
            (_, [cells]) if cells.iter().all(is_named) => format!("{sentence}."),
            ([Mark::Outside { .. }], [[first, .., last]]) => format!("{sentence}: {first} to {last}."),
            ([Mark::Arrow { cells }, Mark::Ring(bulb)], _) => {
                format!("{sentence}: ({}) {}.", names(bulb), names(&cells[1..]))
            }
            _ => format!("{sentence}: {}.", groups.iter().map(|group| names(group)).join(" | ")),
        }
    }

    /// The colour of its line or tint, if that is all that tells it from others. A grey line has a bulb or rings.
    pub(crate) fn colour(&self) -> Option<Colour> {
        self.marks.iter().find_map(|mark| match mark {
            Mark::Line { colour, .. } | Mark::Tint { colour, .. } if *colour != Colour::Grey => Some(*colour),
            _ => None,
        })
    }

    fn is_tinted(&self) -> bool {
        matches!(self.marks[..], [Mark::Tint { .. }, ..])
    }

    fn recolour(&mut self, old: Colour, new: Colour) {
        for mark in &mut self.marks {
            if let Mark::Line { colour, .. } | Mark::Tint { colour, .. } = mark {
                *colour = new;
            }
        }
        if new == Colour::Black {
            self.legend = self.statement();
            if self.is_tinted() {
                self.marks.clear();
            }
            return;
        }
        let with_article = |colour: Colour| format!("{} {} ", colour.article(), colour.name());
        let (old_phrase, new_phrase) = (with_article(old), with_article(new));
        self.legend = (self.legend)
            .replace(&format!(" {old_phrase}"), &format!(" {new_phrase}"))
            .replace(&capitalized(&old_phrase), &capitalized(&new_phrase))
            .replace(&format!(" {} ", old.name()), &format!(" {} ", new.name()));
    }
}

/// Gives lines that mean different things different colours, and likewise tints. The first of each colour keeps it.
pub(super) fn tell_colours_apart(descriptions: Vec<&mut Description>) {
    let (tints, lines) = descriptions.into_iter().partition(|description| description.is_tinted());
    hand_out_colours(lines);
    hand_out_colours(tints);
}

fn hand_out_colours(descriptions: Vec<&mut Description>) {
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
