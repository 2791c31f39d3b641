//! The clues that a terminal cannot show in full. Each is listed under a letter, which also stands in its cells.

use sumoku::render::{Annotation, Clues};
use sumoku::{Cell, Colour, House, Mark, Puzzle, Sign};

use super::lines;
use super::walls::{BLACK_DOT, WHITE_DOT};

/// A character at the side of a cell.
#[derive(Clone, Copy)]
pub struct Tag {
    pub character: char,
    /// The colour of the clue's line; none for a diagonal.
    pub colour: Option<Colour>,
}

/// A line of the list.
pub struct KeyEntry<'a> {
    pub clue: &'a Annotation,
    pub tag: Option<Tag>,
    pub text: String,
}

/// The legend of what is drawn, then the clues that are not.
pub fn entries<'a>(clues: &'a Clues) -> Vec<KeyEntry<'a>> {
    let explained = |clue: &'a Annotation| KeyEntry { clue, tag: dot(clue), text: clue.legend.clone() };
    let mut letters = ('a'..='z').cycle();
    let listed = |clue: &'a Annotation| {
        let tag = tag_colour(clue).and_then(|colour| Some(Tag { character: letters.next()?, colour: Some(colour) }));
        let flanks =
            lines::flanks(clue).first().filter(|_| tag.is_none()).map(|(_, [left, right])| format!("{left}{right} "));
        KeyEntry { clue, tag, text: flanks.unwrap_or_default() + &clue.statement }
    };
    clues.legend().into_iter().map(explained).chain(clues.listed().map(listed)).collect()
}

/// The tags of a cell: the sign of any diagonal that holds every digit, then the letters of its clues.
pub fn tags(puzzle: &Puzzle, entries: &[KeyEntry], cell: Cell) -> Vec<Tag> {
    let lies_on = |house| puzzle.houses_of(cell).any(|own| own == house);
    let diagonal = match (lies_on(House::FallingDiagonal), lies_on(House::RisingDiagonal)) {
        (true, true) => Some('╳'),
        (true, false) => Some('╲'),
        (false, true) => Some('╱'),
        (false, false) => None,
    };
    let own = entries.iter().filter(|entry| entry.clue.is_listed() && tagged_cells(entry.clue).contains(&cell));
    diagonal
        .map(|character| Tag { character, colour: None })
        .into_iter()
        .chain(own.filter_map(|entry| entry.tag))
        .collect()
}

/// A line that is drawn needs its letter only once, and a lone disc or square not at all.
fn tagged_cells(clue: &Annotation) -> &[Cell] {
    if !lines::is_traced(clue) {
        return &clue.cells;
    }
    let flanks = lines::flanks(clue);
    let bare = clue.cells.iter().find(|&&cell| flanks.iter().all(|&(flanked, _)| flanked != cell));
    bare.map_or(&[], std::slice::from_ref)
}

/// On a dark terminal a black dot looks white, so the legend shows which is meant.
fn dot(clue: &Annotation) -> Option<Tag> {
    let character = match clue.marks[..] {
        [Mark::Between { sign: Sign::WhiteDot(_), .. }] => WHITE_DOT,
        [Mark::Between { sign: Sign::BlackDot(_), .. }] => BLACK_DOT,
        _ => return None,
    };
    Some(Tag { character, colour: None })
}

/// A clue outside the grid gets no tag, since such clues cross nearly every cell.
fn tag_colour(clue: &Annotation) -> Option<Colour> {
    match clue.marks[..] {
        [Mark::Outside { .. }] => None,
        _ if tagged_cells(clue).is_empty() => None,
        _ => Some(lines::colour(clue)),
    }
}
