//! A puzzle's clues, sorted into those that a medium draws and those that it must put into words.

use itertools::Itertools;

use crate::{Cage, Cell, Colour, Description, DigitSet, House, Mark, Puzzle, Sign};

/// What a puzzle is drawn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// A page or a picture, which can draw every mark.
    Paper,
    /// Character cells, which can draw only cages, signs and pencil marks.
    Terminal,
}

/// A cage of the puzzle, or a constraint that is drawn as one.
#[derive(Clone, Debug)]
pub struct Outline {
    /// Its cells.
    pub cage: Cage,
    /// What stands in its corner.
    pub label: String,
    /// Whether its line is heavy, and not dashed.
    pub is_bold: bool,
}

/// One constraint, or a region that its borders do not show.
#[derive(Clone, Debug)]
pub struct Annotation {
    /// The cells that it binds; none for a rule of the whole grid.
    pub cells: Vec<Cell>,
    /// How it is drawn.
    pub marks: Vec<Mark>,
    /// Whether the surface has room and means for its marks.
    pub is_drawn: bool,
    /// The sentence that explains every clue like it.
    pub legend: String,
    /// The sentence that gives this one in full: "The thermometer from r1c1 rises: r1c1 r1c2 r1c3."
    pub statement: String,
}

/// No two clues are drawn in the same place, where one would hide the other or pass for it.
#[derive(Clone, Debug)]
pub struct Clues {
    size: usize,
    /// The puzzle's own cages come first, in their order.
    pub outlines: Vec<Outline>,
    /// Every clue that is no cage of the puzzle.
    pub others: Vec<Annotation>,
    outline_of: Vec<Option<usize>>,
}

/// A place that a mark takes up.
#[derive(Clone, Copy, PartialEq)]
enum Spot {
    Centre(Cell),
    Notes(Cell),
    Ground(Cell),
    Side(Cell, Cell),
    Corner(Cell),
    Outside(isize, isize),
    /// A plain line has only its colour to tell its rule by.
    Colour(Colour),
    /// Nothing tells one set of plain circles from another.
    Circles,
}

impl Clues {
    /// Sorts the clues of a puzzle for a surface.
    pub fn new(puzzle: &Puzzle, surface: Surface) -> Self {
        let size = puzzle.size();
        let mut clues = Self { size, outlines: Vec::new(), others: Vec::new(), outline_of: vec![None; size * size] };
        for cage in puzzle.cages() {
            clues.add_outline(cage.clone(), cage.sum().map(|sum| sum.to_string()).unwrap_or_default(), false);
        }
        let mut taken: Vec<(Spot, usize)> = Vec::new();
        for (constraint, description) in puzzle.constraints().iter().zip(puzzle.descriptions()) {
            let (cells, statement) = (constraint.cells().to_vec(), description.full_statement(&constraint.parts()));
            let Description { marks, legend, .. } = description;
            let mut spots = marks.iter().flat_map(|mark| spots(mark, marks.len() == 1)).collect_vec();
            spots.extend(matches!(marks[..], [Mark::Ring(_), ..]).then_some(Spot::Circles));
            let may_share = |spot, owner: usize| {
                matches!(spot, Spot::Centre(_) | Spot::Colour(_)) && clues.others[owner].legend == legend
            };
            let is_free = taken.iter().all(|&(spot, owner)| !spots.contains(&spot) || may_share(spot, owner));
            let is_drawn = is_free && !marks.is_empty() && marks.iter().all(|mark| clues.can_draw(mark, surface));
            if is_drawn {
                taken.extend(spots.into_iter().map(|spot| (spot, clues.others.len())));
                for mark in &marks {
                    if let Mark::Cage { cells, label, is_bold } = mark {
                        clues.add_outline(Cage::new(cells.clone(), None), label.clone(), *is_bold);
                    }
                }
            }
            clues.others.push(Annotation { cells, marks, is_drawn, legend, statement });
        }
        clues.others.extend(split_regions(puzzle));
        clues
    }

    /// The index of the outline that a cell lies in; none off the grid.
    pub fn outline_of(&self, cell: Cell) -> Option<usize> {
        self.is_on_grid(cell).then(|| self.outline_of[cell.row * self.size + cell.column])?
    }

    pub(super) fn is_on_grid(&self, cell: Cell) -> bool {
        cell.row < self.size && cell.column < self.size
    }

    /// The marks that are drawn.
    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.others.iter().filter(|clue| clue.is_drawn).flat_map(|clue| &clue.marks)
    }

    /// The pencil marks that a cell is given with, if any.
    pub fn candidates(&self, wanted: Cell) -> DigitSet {
        let digits = self.marks().find_map(|mark| match *mark {
            Mark::Candidates { cell, digits } if cell == wanted => Some(digits),
            _ => None,
        });
        digits.unwrap_or_default()
    }

    /// One clue for each sentence of the legend, which explains what is drawn and the rules that hold everywhere.
    pub fn legend(&self) -> Vec<&Annotation> {
        let mut legend: Vec<&Annotation> = Vec::new();
        for clue in self.others.iter().filter(|clue| !clue.is_listed()) {
            if legend.iter().all(|known| known.legend != clue.legend) {
                legend.push(clue);
            }
        }
        legend
    }

    /// The clues that must be given in words.
    pub fn listed(&self) -> impl Iterator<Item = &Annotation> {
        self.others.iter().filter(|clue| clue.is_listed())
    }

    fn add_outline(&mut self, cage: Cage, label: String, is_bold: bool) {
        for cell in cage.cells() {
            self.outline_of[cell.row * self.size + cell.column] = Some(self.outlines.len());
        }
        self.outlines.push(Outline { cage, label, is_bold });
    }

    fn can_draw(&self, mark: &Mark, surface: Surface) -> bool {
        match mark {
            Mark::Cage { cells, .. } => cells.iter().all(|&cell| self.outline_of(cell).is_none()),
            Mark::Between { sign: Sign::WhiteDot(Some(_)) | Sign::BlackDot(Some(_)), .. } => surface == Surface::Paper,
            Mark::Between { .. } | Mark::Candidates { .. } => true,
            _ => surface == Surface::Paper,
        }
    }
}

impl Annotation {
    /// Whether it must be given in words.
    pub fn is_listed(&self) -> bool {
        !self.is_drawn && !self.cells.is_empty()
    }
}

/// The jigsaw regions that lie in several parts.
fn split_regions(puzzle: &Puzzle) -> Vec<Annotation> {
    let split = |region| {
        let cells = puzzle.cells_of(House::Region(region)).collect_vec();
        let parts = Cage::new(cells.clone(), None).parts();
        let statement = format!("The parts at {} are one region.", parts.iter().map(|part| part[0]).join(" and "));
        (parts.len() > 1).then(|| Annotation {
            cells,
            marks: Vec::new(),
            is_drawn: false,
            legend: String::new(),
            statement,
        })
    };
    (0..puzzle.size()).filter(|_| puzzle.has_regions()).filter_map(split).collect()
}

/// A text of ours, with its first letter as a capital.
pub fn capitalized(text: &str) -> String {
    let (first, rest) = text.split_at(text.len().min(1));
    first.to_uppercase() + rest
}

fn spots(mark: &Mark, is_alone: bool) -> Vec<Spot> {
    match *mark {
        Mark::Line { colour, .. } if is_alone => vec![Spot::Colour(colour)],
        Mark::Line { .. } | Mark::Arrow { .. } | Mark::Cage { .. } => Vec::new(),
        Mark::Disc(cell) | Mark::Square(cell) | Mark::Diamond(cell) => vec![Spot::Centre(cell)],
        Mark::Ring(ref cells) => cells.iter().copied().map(Spot::Centre).collect(),
        Mark::Candidates { cell, .. } => vec![Spot::Notes(cell)],
        Mark::Extreme { cell, .. } => vec![Spot::Ground(cell)],
        Mark::Shade(ref cells) | Mark::Tint { ref cells, .. } => cells.iter().copied().map(Spot::Ground).collect(),
        Mark::Between { cells: [first, second], .. } => vec![Spot::Side(first.min(second), first.max(second))],
        Mark::Corner { cell, .. } => vec![Spot::Corner(cell)],
        Mark::Outside { cell, step, .. } => {
            vec![Spot::Outside(cell.row as isize - step.0, cell.column as isize - step.1)]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Constraint, Geometry, Grid, Rule};

    fn listed(surface: Surface, constraints: Vec<Constraint>) -> Vec<String> {
        let geometry = Geometry::CLASSIC;
        let cages = vec![Cage::new([Cell::new(8, 0), Cell::new(8, 1)], Some(9))];
        let puzzle =
            Puzzle::new(geometry, Grid::empty(geometry), cages).unwrap().with_constraints(constraints).unwrap();
        Clues::new(&puzzle, surface).listed().map(|clue| clue.statement.split(' ').nth(1).unwrap().to_owned()).collect()
    }

    fn along(rule: Rule, row: usize, columns: &[usize]) -> Constraint {
        Constraint::new(rule, columns.iter().map(|&column| Cell::new(row, column)))
    }

    #[test]
    fn a_clue_that_would_hide_another_or_pass_for_it_is_put_into_words() {
        let on_paper = |constraints| listed(Surface::Paper, constraints);
        assert_eq!(on_paper(vec![along(Rule::DIFFERENCE, 0, &[0, 1]), along(Rule::RATIO, 0, &[1, 0])]), ["black"]);
        assert_eq!(on_paper(vec![along(Rule::DIFFERENCE, 0, &[0, 5])]), ["white"]);
        assert_eq!(on_paper(vec![along(Rule::SUM, 8, &[1, 2]).with_value(7)]), ["7"]);
        let whispers = vec![along(Rule::WHISPER, 0, &[0, 1]), along(Rule::WHISPER, 1, &[0, 1]).with_value(2)];
        assert!(on_paper(whispers).is_empty(), "each value has a colour of its own");
        assert!(on_paper(vec![along(Rule::THERMO, 0, &[1, 2]), along(Rule::THERMO, 0, &[1, 0])]).is_empty());
    }

    #[test]
    fn the_parts_of_a_region_are_named() {
        let geometry = Geometry::latin(3).unwrap();
        let puzzle = Puzzle::new(geometry, Grid::empty(geometry), vec![]).unwrap();
        let clues = Clues::new(&puzzle.with_regions(&[0, 1, 0, 0, 1, 1, 2, 2, 2]).unwrap(), Surface::Paper);
        let statements = clues.listed().map(|clue| &clue.statement).collect_vec();
        assert_eq!(statements, ["The parts at r1c1 and r1c3 are one region."]);
    }

    #[test]
    fn a_terminal_lists_lines_and_draws_signs() {
        let constraints = vec![along(Rule::THERMO, 0, &[0, 1, 2]), along(Rule::GREATER, 1, &[0, 1])];
        assert_eq!(listed(Surface::Terminal, constraints), ["thermometer"]);
    }
}
