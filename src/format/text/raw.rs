//! A puzzle as a format states it, before the options are applied and it is validated.

use std::sync::Arc;

use smallvec::SmallVec;

use super::clues::{has_clue, may_hold_rule, unapplied_in};
use super::columns::Columns;
use super::context::Settings;
use super::cursor::SourceText;
use super::error::{ParseError, ReadError, Span, a_grid, excerpt};
use super::prose::further_rules;
use super::record::{Record, Unapplied};
use crate::rules::allowing_repeats;
use crate::{
    BlockShape, Cage, Cell, Constraint, Digit, DigitSet, Geometry, GeometryError, Grid, MAX_CONSTRAINTS, MAX_SIZE,
    Puzzle, PuzzleError, PuzzleKind, Rule, StateMachine,
};

pub(crate) type Parsed = Result<RawPuzzle, ParseError>;

/// A format's reader.
pub(crate) type ReadFn = fn(&str, &Settings) -> Parsed;

/// A cell, and the piece of the text that names it.
pub(crate) type NamedCell<'a> = (Cell, &'a str);

/// Where each mention of a caged cell stands.
pub(crate) type CellSpans = Vec<(Cell, Span)>;

#[derive(Clone, Default)]
pub(crate) struct RawPuzzle {
    pub(crate) size: usize,
    pub(crate) rules: Option<PuzzleKind>,
    pub(crate) block: Option<BlockShape>,
    pub(crate) diagonal: bool,
    pub(crate) givens: Option<Grid>,
    pub(crate) cages: Vec<Cage>,
    pub(crate) cell_spans: CellSpans,
    /// Finds the spans, for a reader that leaves this second pass until an error needs them.
    pub(crate) find_spans: Option<fn(&str) -> CellSpans>,
    /// Each cell's region, and where the map stands.
    pub(crate) regions: Option<(Vec<usize>, Span)>,
    pub(crate) constraints: Vec<Constraint>,
    /// Where each constraint stands, and each of its cells.
    pub(crate) constraint_spans: Vec<(Span, SmallVec<[Span; 2]>)>,
    pub(crate) unknown_keys: Vec<String>,
    pub(crate) label: Option<String>,
    /// Whether the record states its rules so fully that a label which [looks like an id](has_id) is no title.
    pub(crate) allows_id: bool,
    pub(crate) author: Option<String>,
    /// The rules as the input words them. What only restates the clues is left out of the puzzle's notes.
    pub(crate) notes: Option<String>,
    pub(crate) solution: Option<Result<Grid, ParseError>>,
    pub(crate) columns: Columns,
    pub(crate) warnings: Vec<String>,
    /// What may be a rule and is not applied, each as a noun phrase: "the drawn `line`". It is for the gate of `load`.
    pub(crate) unapplied: Vec<String>,
    /// Text beside the puzzle, with what kind of text it is. A rule that it names and the puzzle lacks is unapplied.
    pub(crate) mentions: Vec<(&'static str, String)>,
    /// Why this may be a misreading, each as a clause. Any of them refuses it, unless the caller takes partial readings.
    pub(crate) doubts: Vec<String>,
    /// Whether the format leaves it open whether blocks apply, as SumoKuBot's does.
    pub(crate) may_lack_blocks: bool,
}

impl RawPuzzle {
    /// An empty puzzle, if the size is within the limits.
    pub(crate) fn new(size: usize) -> Result<Self, ParseError> {
        Geometry::latin(size).map_err(ParseError::new)?;
        Ok(Self { size, ..Self::default() })
    }

    pub(crate) fn from_givens(givens: Grid) -> Self {
        Self { size: givens.size(), givens: Some(givens), ..Self::default() }
    }

    /// Adds a given, or nothing for a 0. An error marks the cell's `name`.
    pub(crate) fn add_given(&mut self, cell: Cell, name: &str, digit: Digit) -> Result<(), ParseError> {
        let geometry = Geometry::latin(self.size).map_err(ParseError::new)?;
        let givens = self.givens.get_or_insert_with(|| Grid::empty(geometry));
        let cause = match givens.get(cell) {
            _ if !geometry.contains(cell) => format!("{cell} is off {}", a_grid(self.size)),
            Some(other) if digit != 0 && digit != other => format!("{cell} has two givens"),
            other => {
                givens.set(cell, other.or(Some(digit)));
                return Ok(());
            }
        };
        Err(ParseError::new(cause).at(name))
    }

    /// Notes the fields beside the puzzle that may hold a rule.
    pub(crate) fn with_fields_beside<'a>(mut self, fields: impl Iterator<Item = &'a str>) -> Self {
        for field in fields.filter(|field| may_hold_rule(field.as_bytes())) {
            let field = field.trim_matches([' ', '\t', ',', ';']);
            if has_clue(field) {
                self.unapplied.push(format!("the field `{}`", excerpt(field)));
            } else {
                self.mentions.push(("field", field.to_owned()));
            }
        }
        self
    }

    /// Gives it jigsaw regions, from a label for each cell. An error marks the `map`.
    pub(crate) fn set_regions<L: PartialEq>(&mut self, labels: &[L], map: &str) {
        let mut numbers = vec![0; labels.len()];
        if labels.len() == self.size.pow(2) {
            let mut different: Vec<&L> = Vec::with_capacity(self.size);
            for (number, label) in numbers.iter_mut().zip(labels) {
                *number = different.iter().position(|&own| own == label).unwrap_or(different.len());
                different.extend((*number == different.len()).then_some(label));
            }
        }
        self.regions = Some((numbers, Span::of(map)));
    }

    /// Makes room for about as many constraints as the text seems to have.
    pub(crate) fn reserve_constraints(&mut self, count: usize) {
        self.constraints.reserve(count.min(MAX_CONSTRAINTS));
        self.constraint_spans.reserve(count.min(MAX_CONSTRAINTS));
    }

    /// Adds a constraint that `text` states. An error marks that, or the name of the cell at fault.
    pub(crate) fn add_constraint(&mut self, constraint: Constraint, text: &str, names: &[NamedCell]) {
        // One past the limit is enough for an error, and a short text may stand for millions.
        if self.constraints.len() > MAX_CONSTRAINTS {
            return;
        }
        self.constraints.push(constraint);
        self.constraint_spans.push((Span::of(text), names.iter().map(|(_, name)| Span::of(name)).collect()));
    }

    /// Adds a rule on cells that the text names, with a value if it has one.
    pub(crate) fn add_rule(&mut self, rule: Rule, value: Option<u32>, text: &str, cells: &[NamedCell]) {
        self.add_constraint(on_cells(rule, cells).with_optional_value(value), text, cells);
    }

    /// Adds a constraint on groups of cells that the text names.
    pub(crate) fn add_in_groups(&mut self, constraint: Constraint, text: &str, groups: &[Vec<NamedCell>]) {
        let cells = |group: &Vec<NamedCell>| group.iter().map(|&(cell, _)| cell).collect();
        let constraint = constraint.with_groups(&Vec::from_iter(groups.iter().map(cells)));
        self.add_constraint(constraint, text, &groups.concat());
    }

    /// The automaton of the last constraint that has one. An error marks the `text` that refers to it.
    pub(crate) fn last_automaton(&self, text: &str) -> Result<Arc<StateMachine>, ParseError> {
        let last = self.constraints.iter().rev().find_map(Constraint::automaton).cloned();
        last.ok_or_else(|| ParseError::new("there is no automaton before this for it to be the same as").at(text))
    }

    /// Restricts a cell to some digits.
    pub(crate) fn add_candidates(&mut self, cell: Cell, name: &str, digits: DigitSet) {
        if digits != DigitSet::all(self.size) {
            self.add_constraint(Constraint::pencil_marks(cell, digits), name, &[]);
        }
    }

    /// Adds a cage of a format in which cages may overlap. One that does becomes a sum of different digits.
    pub(crate) fn add_overlapping_cage(&mut self, cells: &[NamedCell], sum: Option<u32>, text: &str) {
        let caged = || self.cell_spans.iter().take(MAX_SIZE * MAX_SIZE);
        if !cells.iter().take(MAX_SIZE * MAX_SIZE).any(|(cell, _)| caged().any(|(own, _)| own == cell)) {
            return self.add_cage(cells, sum);
        }
        if sum.is_some_and(|sum| sum > 0) {
            self.add_rule(Rule::SUM, sum, text, cells);
        }
        self.add_rule(Rule::DISTINCT, None, text, cells);
    }

    /// Adds a cage whose cells are each named by a piece of the text.
    pub(crate) fn add_cage(&mut self, cells: &[NamedCell], sum: Option<u32>) {
        self.cell_spans.extend(cells.iter().map(|&(cell, piece)| (cell, Span::of(piece))));
        self.cages.push(Cage::new(cells.iter().map(|&(cell, _)| cell), sum));
    }

    /// Adds a cage for each group of cells, where `groups` names the group of every cell in reading order.
    pub(crate) fn add_groups<G: PartialEq>(&mut self, groups: &[Option<G>], sum: impl Fn(&G) -> Option<u32>) {
        let size = self.size;
        for (first, group) in groups.iter().enumerate().filter(|&(index, group)| !groups[..index].contains(group)) {
            let Some(name) = group else { continue };
            let members = (first..groups.len()).filter(|&index| groups[index] == *group);
            self.cages.push(Cage::new(members.map(|index| Cell::new(index / size, index % size)), sum(name)));
        }
    }

    pub(crate) fn finish(mut self, settings: &Settings, source: &SourceText) -> Result<Record, ReadError> {
        let mut puzzle = match self.build(settings, &source.text) {
            Ok(puzzle) => puzzle.with_label(self.label.filter(|label| !label.is_empty())),
            Err(error) => return Err(error.with_columns(self.columns).within(source)),
        };
        let author = settings.author.clone().or(self.author);
        let notes = settings.notes.iter().cloned().chain(self.notes).reduce(|above, own| above + "\n" + &own);
        if author.is_some() || notes.is_some() {
            let notes = notes.map(|prose| further_rules(&prose, &puzzle));
            puzzle = puzzle.with_author(author).with_notes(notes);
        }
        if !settings.takes_partial && !self.doubts.is_empty() {
            let cause = format!("{}; --partial takes it as read", self.doubts.join("; "));
            return Err(ParseError::new(cause).with_columns(self.columns).on_line(source.line));
        }
        self.warnings.append(&mut self.doubts);
        let is_unstated = settings.rules.or(self.rules).is_none() && settings.block.or(self.block).is_none();
        Ok(Record {
            has_unstated_rules: self.may_lack_blocks
                && is_unstated
                && puzzle.is_plain()
                && puzzle.kind() == PuzzleKind::Killer,
            unapplied: all_unapplied(self.unapplied, &self.mentions, &puzzle, self.allows_id),
            position: None,
            line: source.line,
            solution: self.solution.map(|solution| solution.map_err(|error| error.within(source))),
            columns: self.columns,
            warnings: self.warnings,
            puzzle,
        })
    }

    fn build(&mut self, settings: &Settings, text: &str) -> Result<Puzzle, ParseError> {
        let geometry = self.geometry(settings).map_err(ParseError::new)?;
        let givens = self.givens.take().unwrap_or_else(|| Grid::empty(geometry));
        let mut puzzle = Puzzle::new(geometry, givens, std::mem::take(&mut self.cages));
        if let Some((labels, _)) = &self.regions {
            puzzle = puzzle.and_then(|puzzle| puzzle.with_regions(labels));
        }
        if settings.rules.or(self.rules) == Some(PuzzleKind::KenKen) {
            puzzle = puzzle.map(|puzzle| self.allow_repeats(&puzzle, settings));
        }
        self.constraints.extend_from_slice(&settings.constraints);
        if !self.constraints.is_empty() {
            puzzle = puzzle.and_then(|puzzle| puzzle.with_constraints(std::mem::take(&mut self.constraints)));
        }
        puzzle.map_err(|error| self.explain(&error, text))
    }

    /// Turns cages into KenKen's. One without a sum then says nothing, and is kept only in a layout.
    fn allow_repeats(&mut self, puzzle: &Puzzle, settings: &Settings) -> Puzzle {
        self.constraints.extend(puzzle.cages().iter().filter_map(allowing_repeats));
        let kept = puzzle.cages().iter().filter(|cage| cage.sum().is_none() && settings.has_optional_sums);
        puzzle.with_cages(kept.cloned().collect())
    }

    fn geometry(&self, settings: &Settings) -> Result<Geometry, GeometryError> {
        let latin = Geometry::latin(self.size)?.with_diagonals(self.diagonal || settings.diagonal);
        let block = settings.block.or(self.block).or(BlockShape::usual(self.size));
        let stated = settings.rules.map(PuzzleKind::has_blocks).or(settings.block.map(|_| true));
        if self.regions.is_none() && stated.or(self.rules.map(PuzzleKind::has_blocks)).unwrap_or(block.is_some()) {
            latin.with_blocks(block.ok_or(GeometryError::NoBlockShape { size: self.size })?)
        } else {
            Ok(latin)
        }
    }

    /// Marks the place of an error that the model found.
    fn explain(&self, error: &PuzzleError, text: &str) -> ParseError {
        let spans = self.find_spans.map_or_else(|| self.cell_spans.clone(), |find| find(text));
        let mention = |cell, nth| spans.iter().filter(|&&(other, _)| other == cell).map(|&(_, span)| span).nth(nth);
        let (marked, size) = (ParseError::new(error), self.size);
        match *error {
            PuzzleError::OffGrid { cell, .. } => {
                marked.help(format!("{} runs from r1c1 to r{size}c{size}", a_grid(size))).at_span(mention(cell, 0))
            }
            PuzzleError::RepeatedCell { cell, .. } => marked.help("list each cell once").at_span(mention(cell, 1)),
            PuzzleError::Overlap { cell, cages: [first, second] } => marked
                .help(format!("cages {} and {} both list it, and cages may not overlap", first + 1, second + 1))
                .at_span(mention(cell, 1)),
            PuzzleError::RegionMapSize { .. } | PuzzleError::RegionSize { .. } => marked
                .help("equal labels form a region, which has a cell for each digit")
                .at_span(self.regions.as_ref().map(|&(_, span)| span)),
            PuzzleError::TooManyConstraints { .. } => {
                ParseError::new(format!("the puzzle has more constraints than the limit of {MAX_CONSTRAINTS}"))
            }
            PuzzleError::Constraint { constraint, cell, .. } => {
                let spans = self.constraint_spans.get(constraint);
                marked.at_span(spans.map(|(whole, cells)| *cell.and_then(|cell| cells.get(cell)).unwrap_or(whole)))
            }
            _ => marked,
        }
    }
}

/// Whether the puzzle is named as those of a generated collection are: it has cages, and a label without spaces.
fn has_id(puzzle: &Puzzle) -> bool {
    !puzzle.cages().is_empty() && puzzle.label().is_some_and(|label| !label.contains(char::is_whitespace))
}

/// What the reader left unapplied, and what the text beside the puzzle and in it adds to that.
fn all_unapplied(found: Vec<String>, mentions: &[(&str, String)], puzzle: &Puzzle, allows_id: bool) -> Vec<Unapplied> {
    let others = mentions.iter().filter(|(_, text)| Some(text.as_str()) != puzzle.label());
    let beside = found.into_iter().chain(others.filter_map(|(kind, text)| unapplied_in(kind, text, puzzle)));
    let title = puzzle.label().filter(|_| !(allows_id && has_id(puzzle)));
    let in_title = title.and_then(|title| unapplied_in("title", title, puzzle));
    // Written in a format that allows ids, such a title would pass no gate again.
    let in_title = in_title.map(|what| Unapplied { what, is_in_puzzle: !has_id(puzzle) });
    let in_notes = puzzle.notes().map(|notes| format!("the prose `{}`", excerpt(&notes.replace('\n', " "))));
    let within = in_title.into_iter().chain(in_notes.map(|what| Unapplied { what, is_in_puzzle: true }));
    within.chain(beside.map(|what| Unapplied { what, is_in_puzzle: false })).collect()
}

pub(crate) fn on_cells(rule: Rule, cells: &[NamedCell]) -> Constraint {
    Constraint::new(rule, cells.iter().map(|&(cell, _)| cell))
}
