//! The rules of a collection's puzzles, gathered so that a book prints each of them once.

use std::mem::{Discriminant, discriminant};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::clues::{Annotation, Clues};
use super::legend::{cage_instructions, each_kind_rule, kind_name};
use crate::{Colour, Mark, OutsideStyle, Puzzle, Sign};

/// What a reader tells one mark from another by.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Line(Colour),
    Tint(Colour),
    Ring { is_pill: bool },
    Sign(Sign),
    Extreme { is_highest: bool },
    Outside { style: OutsideStyle, is_diagonal: bool },
    Other(Discriminant<Mark>),
}

/// Some rules, under a heading that says where they apply.
pub struct Chapter<'a> {
    /// Empty for the rules of every puzzle.
    pub heading: String,
    pub rules: Vec<&'a str>,
}

#[derive(Default)]
pub struct Rulebook {
    /// The names of the kinds of puzzle.
    kinds: Vec<String>,
    /// Each rule of a kind, with the kinds that have it.
    rules: Vec<(&'static str, Vec<usize>)>,
    /// Each meaning that each look has in some puzzle.
    marks: Vec<(Vec<Look>, String)>,
    /// The legends that say less than a rule of a kind does.
    restated: Vec<String>,
    /// The legends that make sense only under their puzzles.
    local: FxHashSet<String>,
}

impl Rulebook {
    pub fn add(&mut self, puzzle: &Puzzle, clues: &Clues) {
        let kind = position_of(&mut self.kinds, kind_name(puzzle));
        let has_cage_instructions = cage_instructions(puzzle).is_some();
        for rule in each_kind_rule(puzzle) {
            let known = self.rules.iter().position(|&(known, _)| known == rule).unwrap_or(self.rules.len());
            if known == self.rules.len() {
                self.rules.push((rule, Vec::new()));
            }
            position_of(&mut self.rules[known].1, kind);
        }
        for clue in clues.others.iter().filter(|clue| clue.is_drawn) {
            if matches!(clue.marks[..], [Mark::Cage { is_bold: true, .. }]) && has_cage_instructions {
                position_of(&mut self.restated, clue.legend.clone());
                continue;
            }
            // An outline would pass for a killer's cage.
            let is_outline = matches!(clue.marks[..], [Mark::Cage { .. }]);
            if is_outline || clue.cells.iter().any(|cell| clue.legend.contains(&cell.to_string())) {
                self.local.insert(clue.legend.clone());
            }
            position_of(&mut self.marks, (looks(clue), clue.legend.clone()));
        }
    }

    /// The name of the puzzles' kind, if they all have the same.
    pub fn only_kind(&self) -> Option<&str> {
        self.kinds.iter().exactly_one().ok().map(String::as_str)
    }

    pub fn chapters(&self) -> Vec<Chapter<'_>> {
        let mut chapters: Vec<Chapter> = Vec::new();
        for (rule, kinds) in &self.rules {
            let names = kinds.iter().sorted().map(|&kind| &self.kinds[kind]).join(", ");
            let heading = if kinds.len() == self.kinds.len() { String::new() } else { names };
            match chapters.iter_mut().find(|chapter| chapter.heading == heading) {
                Some(chapter) => chapter.rules.push(rule),
                None => chapters.push(Chapter { heading, rules: vec![rule] }),
            }
        }
        let legends = self.marks.iter().map(|(_, legend)| legend.as_str()).unique();
        let rules = legends.filter(|legend| self.is_plain_from_its_mark(legend)).collect_vec();
        chapters.extend((!rules.is_empty()).then(|| Chapter { heading: "Lines and other marks".to_owned(), rules }));
        chapters
    }

    /// Whether the [chapters](Self::chapters) say this already. They leave out a rule that has no mark, or whose mark
    /// means something else in another puzzle, since a reader could not tell where it applies.
    pub fn covers(&self, sentence: &str) -> bool {
        self.rules.iter().any(|&(rule, _)| rule == sentence)
            || self.restated.iter().any(|legend| legend == sentence)
            || self.is_plain_from_its_mark(sentence)
    }

    fn is_plain_from_its_mark(&self, legend: &str) -> bool {
        let own_looks = self.marks.iter().filter(|(_, own)| own == legend).map(|(looks, _)| looks).collect_vec();
        let is_rival =
            |(looks, other): &(Vec<Look>, String)| other != legend && own_looks.iter().any(|own| are_alike(own, looks));
        !own_looks.is_empty() && !self.local.contains(legend) && !self.marks.iter().any(is_rival)
    }
}

fn looks(clue: &Annotation) -> Vec<Look> {
    let look = |mark: &Mark| match *mark {
        Mark::Line { colour, .. } => Look::Line(colour),
        Mark::Tint { colour, .. } => Look::Tint(colour),
        Mark::Extreme { is_highest, .. } => Look::Extreme { is_highest },
        Mark::Outside { style, step: (down, right), .. } => {
            Look::Outside { style, is_diagonal: down != 0 && right != 0 }
        }
        Mark::Ring(ref cells) => Look::Ring { is_pill: cells.len() > 1 },
        Mark::Between { sign, .. } => Look::Sign(sign),
        _ => Look::Other(discriminant(mark)),
    };
    clue.marks.iter().map(look).collect()
}

/// What is said of a red line would seem to hold for a red arrow too.
fn are_alike(first: &[Look], second: &[Look]) -> bool {
    let is_coloured = |look: &&Look| matches!(look, Look::Line(colour) if *colour != Colour::Grey);
    first == second || first.iter().filter(is_coloured).any(|look| second.contains(look))
}

/// Where an item is in a list, to which it is added if it is new.
fn position_of<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
