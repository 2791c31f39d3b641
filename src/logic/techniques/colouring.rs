//! Candidates that are joined by either-or links take two colours, of which one is all true and the other all false.
//!
//! Simple colouring follows one digit through the houses with two places for it. 3D Medusa also crosses the cells
//! with two candidates.

use itertools::Itertools;

use crate::logic::board::{PencilGrid, is_pair};
use crate::logic::deduction::{LinkKind, Reason};
use crate::logic::effect::{Candidate, Marks, by_digits, merged};
use crate::logic::scale::length_surcharge;
use crate::logic::sink::{CONTINUE, DeductionSink, Flow};
use crate::logic::state::State;
use crate::logic::technique::Technique;
use crate::logic::wording::{list, symbol};
use crate::model::{CellSet, Digit, DigitSet, HouseIndex};

const COLOURS: [&str; 2] = ["blue", "pink"];

/// Fewer candidates make a simpler pattern, and more are no longer one idea.
const FEWEST_COLOURED: usize = 4;
const MOST_COLOURED: usize = 20;

#[derive(Clone, Copy)]
struct Node {
    candidate: Candidate,
    colour: usize,
    /// The index of the node that gave it its colour, and the house of their link unless they share a cell.
    parent: Option<(usize, Option<HouseIndex>)>,
}

struct Cluster<'a> {
    board: &'a PencilGrid<'a>,
    technique: Technique,
    nodes: Vec<Node>,
}

pub fn simple(state: &State, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    let digits = state.screens.with_strays(board, sink.changes().digits);
    find(board, Technique::SimpleColouring, digits, sink)
}

pub fn medusa(state: &State, sink: &mut DeductionSink) -> Flow {
    let board = &state.board;
    // Whatever it removes, an alternating chain does too.
    let victims = state.screens.chain_victims(board);
    if victims.is_some_and(|victims| victims.alternating.iter().all(|digits| digits.is_empty())) {
        return CONTINUE;
    }
    find(board, Technique::Medusa, board.all_digits(), sink)
}

fn find(board: &PencilGrid, technique: Technique, digits: DigitSet, sink: &mut DeductionSink) -> Flow {
    let mut coloured = vec![DigitSet::EMPTY; board.cells().len()];
    let mut cluster = Cluster { board, technique, nodes: Vec::new() };
    for digit in digits.iter() {
        board.check_time()?;
        for cell in board.cells_with(digit).iter() {
            if !coloured[cell].contains(digit) {
                cluster.grow(Candidate { cell, digit }, &mut coloured);
                cluster.offer(sink)?;
            }
        }
    }
    CONTINUE
}

impl Cluster<'_> {
    /// Colours all that is linked to `start`.
    fn grow(&mut self, start: Candidate, coloured: &mut [DigitSet]) {
        let board = self.board;
        self.nodes.clear();
        self.nodes.push(Node { candidate: start, colour: 0, parent: None });
        coloured[start.cell] |= DigitSet::of(start.digit);
        let mut next = 0;
        while let Some(&Node { candidate: Candidate { cell, digit }, colour, .. }) = self.nodes.get(next) {
            let mut join = |candidate: Candidate, house| {
                if !coloured[candidate.cell].contains(candidate.digit) {
                    coloured[candidate.cell] |= DigitSet::of(candidate.digit);
                    self.nodes.push(Node { candidate, colour: 1 - colour, parent: Some((next, house)) });
                }
            };
            if self.technique == Technique::Medusa && is_pair(board.candidates(cell).0) {
                join(Candidate { cell, digit: (board.candidates(cell) - DigitSet::of(digit)).lowest() }, None);
            }
            for position in board.positions(cell) {
                let places = board.places(position.house, digit);
                if is_pair(places) {
                    let other = board.house(position.house)[(places ^ position.place).trailing_zeros() as usize];
                    join(Candidate { cell: other, digit }, Some(position.house));
                }
            }
            next += 1;
        }
    }

    fn of_colour(&self, colour: usize) -> impl Iterator<Item = Candidate> + Clone {
        self.nodes.iter().filter(move |node| node.colour == colour).map(|node| node.candidate)
    }

    fn digits(&self) -> DigitSet {
        self.nodes.iter().map(|node| node.candidate.digit).collect()
    }

    fn clash(&self, first: Candidate, second: Candidate) -> bool {
        if first.cell == second.cell {
            first != second
        } else {
            first.digit == second.digit && self.board.sees(first.cell, second.cell)
        }
    }

    fn offer(&self, sink: &mut DeductionSink) -> Flow {
        let is_medusa = self.technique == Technique::Medusa;
        if !(FEWEST_COLOURED..=MOST_COLOURED).contains(&self.nodes.len()) || is_medusa != (self.digits().len() > 1) {
            return CONTINUE;
        }
        // Colouring needs no search, so it is as hard as a chain of about half its size.
        let surcharge = length_surcharge(self.nodes.len() / 2 + 2);
        for (colour, name) in COLOURS.into_iter().enumerate() {
            if let Some((first, second)) = self.of_colour(colour).tuple_combinations().find(|&(a, b)| self.clash(a, b))
            {
                let marks = merged(self.of_colour(colour).map(|own| (own.cell, DigitSet::of(own.digit))));
                return sink.remove(self.technique, surcharge, marks, || {
                    let [first, second] = [first, second].map(|own| self.board.statement(own));
                    self.reason(&format!(
                        "{first} and {second} are both {name} and cannot both hold, which makes {name} false"
                    ))
                });
            }
        }
        let trapped = self.trapped();
        sink.remove(self.technique, surcharge, trapped.clone(), || {
            let mut reason = self.reason("One colour is true, and whatever clashes with both is false");
            let losers =
                trapped.iter().flat_map(|&(cell, digits)| digits.iter().map(move |digit| Candidate { cell, digit }));
            for (loser, colour) in losers.cartesian_product(0..COLOURS.len()) {
                let rival = self.of_colour(colour).find(|&own| self.clash(own, loser));
                reason
                    .links
                    .extend(rival.filter(|own| own.cell != loser.cell).map(|own| (own, LinkKind::RulesOut, loser)));
            }
            reason
        })
    }

    /// The candidates that clash with both colours.
    fn trapped(&self) -> Marks {
        let board = self.board;
        let clashing = |colour: usize, digit: Digit| {
            let mut cells = CellSet::EMPTY;
            for own in self.of_colour(colour) {
                if own.digit == digit {
                    cells |= board.seeing(board.cells_with(digit), [own.cell]);
                } else if board.candidates(own.cell).contains(digit) {
                    cells.insert(own.cell);
                }
            }
            cells
        };
        let digits = if self.technique == Technique::Medusa { board.all_digits() } else { self.digits() };
        merged(
            digits
                .iter()
                .flat_map(|digit| board.marks((clashing(0, digit) & clashing(1, digit)).iter(), DigitSet::of(digit))),
        )
    }

    fn reason(&self, ending: &str) -> Reason {
        let board = self.board;
        let members = |colour: usize| {
            let marks = self.of_colour(colour).map(|own| (own.cell, DigitSet::of(own.digit))).collect();
            let group = |(cells, digits): (Vec<_>, DigitSet)| {
                format!("{} in {}", symbol(digits.lowest()), cells.iter().map(|&cell| board.cell_name(cell)).join("/"))
            };
            format!("{} {}", list(by_digits(&marks).into_iter().map(group), "and"), COLOURS[colour])
        };
        let links = match self.digits().single() {
            Some(digit) => format!("Houses with two places for {}", symbol(digit)),
            None => "Cells with two candidates, and houses with two places for a digit,".to_owned(),
        };
        let text = format!("{links} make {}, and {}. {ending}", members(0), members(1));
        let cells = self.nodes.iter().map(|node| node.candidate.cell).sorted().dedup();
        let mut reason = Reason::new(text, cells).in_own_cells(board);
        reason.colours = [0, 1].map(|colour| self.of_colour(colour).collect());
        for node in &self.nodes {
            let Candidate { cell, digit } = node.candidate;
            reason = match node.parent {
                Some((_, Some(house))) => reason.using_house(board, house, DigitSet::of(digit)),
                Some((_, None)) => reason.using_cells(board, [cell]),
                None => reason,
            };
            if let Some((parent, Some(_))) = node.parent {
                reason.links.push((self.nodes[parent].candidate, LinkKind::Forces, node.candidate));
            }
        }
        reason
    }
}
