//! Puts a proof into words.

use itertools::Itertools;

use super::proof::{Ending, Proof};
use super::propagate::{Cause, Conflict, Event, SumOrClue, Trial};
use crate::logic::deduction::Reason;
use crate::logic::effect::{Candidate, Marks, by_digits};
use crate::logic::notation;
use crate::logic::sums::KnownSum;
use crate::logic::sums::extremes::{Extreme, total};
use crate::logic::wording::{braced, list, one_of, symbol};
use crate::model::{CellIndex, DigitSet};

/// A proof as a numbered list, in which each case is indented.
#[derive(Default)]
struct ProofLines {
    text: String,
    count: usize,
    depth: usize,
}

impl ProofLines {
    fn push(&mut self, line: &str) {
        self.text += &format!("{}{line}.\n", "  ".repeat(self.depth));
    }

    fn push_numbered(&mut self, clause: &str) {
        self.count += 1;
        self.push(&format!("({}) {clause}", self.count));
    }
}

impl Trial<'_> {
    pub fn reason(&self, proof: &Proof) -> Reason {
        let assumed = proof.events.first().map(|event| event.candidate.cell);
        let mut reason = self.with_premises(proof, Reason::new(String::new(), assumed).in_own_cells(self.board));
        let mut lines = ProofLines::default();
        self.describe(proof, "", self.board.candidate_table().to_vec(), &mut lines);
        let assumption = self.assumption(proof);
        reason.text = format!("Assume {assumption}. Then:\n{}The assumption is refuted", lines.text);
        reason.outline = Some(match proof.ending.cases() {
            1 => format!("Assuming {assumption} leads to a contradiction"),
            cases => format!("Assuming {assumption} leads to a contradiction in each of {cases} cases"),
        });
        reason.links = self.links(proof);
        if let Ending::Conflict(conflict) = proof.ending {
            reason.cells.extend(self.cells_of(conflict));
        }
        let choices = proof.events.iter().filter(|event| event.is_choice());
        let choices = choices.map(|event| notation::placement(self.board, event.candidate)).join(">");
        reason.in_brief(match proof.ending {
            Ending::Conflict(Conflict::House(house, digit)) => {
                format!("{choices} leaves no {} in {}", symbol(digit), notation::houses(self.board, &[house]))
            }
            Ending::Conflict(conflict) => {
                format!("{choices} breaks {}", notation::cells(self.board, self.cells_of(conflict)))
            }
            _ => format!("{choices} fails in all {} cases", proof.ending.cases()),
        })
    }

    /// Notes what a choice or a conflict in a cell, a house or a sum relies on.
    pub fn relying_on(&self, source: Conflict, reason: Reason) -> Reason {
        match source {
            Conflict::House(house, digit) => reason.using_house(self.board, house, DigitSet::of(digit)),
            Conflict::Cell(_) | Conflict::Constraint(_) => reason.using_cells(self.board, self.cells_of(source)),
        }
    }

    /// Adds the cells and the premises of a proof.
    fn with_premises(&self, proof: &Proof, mut reason: Reason) -> Reason {
        reason.cells.extend(proof.events.iter().filter(|event| event.is_choice()).map(|event| event.candidate.cell));
        let reason = proof
            .events
            .iter()
            .filter_map(Event::source)
            .fold(reason, |reason, source| self.relying_on(source, reason));
        match &proof.ending {
            Ending::Conflict(conflict) => self.relying_on(*conflict, reason),
            Ending::Cases(cell, proofs) => proofs
                .iter()
                .fold(reason.using_cells(self.board, [*cell]), |reason, proof| self.with_premises(proof, reason)),
            Ending::ManyCases(..) => reason.using_cells(self.board, self.board.cells()),
        }
    }

    fn assumption(&self, proof: &Proof) -> String {
        proof.events.iter().take(1).map(|event| self.board.statement(event.candidate)).join("")
    }

    /// Lists what follows from the assumption. The cases are numbered after `label`, and `known` has the candidates
    /// that the reader is left with so far.
    fn describe(&self, proof: &Proof, label: &str, mut known: Vec<DigitSet>, lines: &mut ProofLines) {
        let board = self.board;
        for clause in self.consequences(&proof.events, &mut known) {
            lines.push_numbered(&clause);
        }
        lines.push_numbered(&match &proof.ending {
            Ending::Conflict(Conflict::Cell(cell)) => format!("{} has no candidate left", board.cell_name(*cell)),
            Ending::Conflict(Conflict::House(house, digit)) => {
                format!("{} has no place left for {}", board.house_name(*house), symbol(*digit))
            }
            Ending::Conflict(Conflict::Constraint(constraint)) => self.failure(self.constraints[*constraint], &known),
            Ending::Cases(cell, proofs) => {
                let digits = proofs.iter().filter_map(|proof| proof.events.first()).map(|event| event.candidate.digit);
                format!("{} is {}", board.cell_name(*cell), one_of(digits.collect()))
            }
            Ending::ManyCases(cell, count) => {
                let name = board.cell_name(*cell);
                format!("a search from {name} meets a contradiction in all of its {count} cases, too many to list")
            }
        });
        let Ending::Cases(_, cases) = &proof.ending else { return };
        for (number, case) in (1..).zip(cases) {
            lines.push(&format!("Case {label}{number}: {}", self.assumption(case)));
            lines.depth += 1;
            self.describe(case, &format!("{label}{number}."), known.clone(), lines);
            lines.depth -= 1;
        }
    }

    /// Makes an event in a reader's candidates.
    fn pencil(&self, event: &Event, known: &mut [DigitSet]) {
        let (cell, digit) = (event.candidate.cell, DigitSet::of(event.candidate.digit));
        if !event.is_choice() {
            known[cell] -= digit;
            return;
        }
        for peer in self.board.cells().filter(|&other| self.board.sees(cell, other)) {
            known[peer] -= digit;
        }
        known[cell] = digit;
    }

    /// Why a sum or a clue cannot be met with the `known` candidates.
    fn failure(&self, constraint: SumOrClue, known: &[DigitSet]) -> String {
        let board = self.board;
        if let Some(&cell) =
            constraint.cells().iter().find(|&&cell| board.digit(cell).is_none() && known[cell].is_empty())
        {
            return format!("{} has no candidate left", board.cell_name(cell));
        }
        let name = constraint.citation(board);
        match constraint {
            SumOrClue::Sum(sum) => format!("{name} cannot be met: {}", self.shortfall(sum, known)),
            SumOrClue::Clue(clue) => {
                let demand = &board.clues.descriptions[clue.constraint].demand;
                format!("{name} {demand}, which it cannot with {}", self.changes(constraint, known))
            }
        }
    }

    /// "r1c1 + r1c2 must be 9, but is at least 4 + 6".
    fn shortfall(&self, sum: &KnownSum, known: &[DigitSet]) -> String {
        let board = self.board;
        let choices = self.quoted(sum.cells.iter().copied(), known);
        let is_fixed = sum.cells.iter().all(|&cell| known[cell].len() == 1);
        if sum.is_difference() {
            return if is_fixed {
                format!("it would have {choices}")
            } else {
                format!("no choice from {choices} fits")
            };
        }
        for extreme in [Extreme::Least, Extreme::Most] {
            let filling = extreme.filling(board, &sum.cells, known);
            if let Some(digits) = filling.filter(|digits| extreme.prefers(sum.total, total(digits))) {
                let names = sum.cells.iter().map(|&cell| board.cell_name(cell)).join(" + ");
                let bound = if is_fixed { String::new() } else { format!("at {} ", extreme.word()) };
                return format!("{names} must be {}, but is {bound}{}", sum.total, digits.iter().join(" + "));
            }
        }
        let may_clash =
            sum.cells.iter().tuple_combinations().any(|(&a, &b)| board.sees(a, b) && known[a].intersects(known[b]));
        format!("no choice from {choices} makes {}{}", sum.total, if may_clash { " without a repeat" } else { "" })
    }

    /// "r1c1 = 5 and r1c2 {1,2}".
    fn quoted(&self, cells: impl Iterator<Item = CellIndex>, known: &[DigitSet]) -> String {
        let quote = |cell: CellIndex| match known[cell].single() {
            Some(digit) => self.board.statement(Candidate { cell, digit }),
            None => format!("{} {}", self.board.cell_name(cell), braced(known[cell])),
        };
        list(cells.map(quote), "and")
    }

    /// "r1c1 = 5 and no 6 in r1c2": how the `known` candidates of a sum or a clue differ from those in the picture.
    fn changes(&self, constraint: SumOrClue, known: &[DigitSet]) -> String {
        let board = self.board;
        let (mut phrases, mut lacking) = (Vec::new(), Marks::new());
        for &cell in constraint.cells() {
            let lost = board.candidates(cell) - known[cell];
            if lost.is_empty() {
                continue;
            }
            if lost.len() < known[cell].len() {
                lacking.push((cell, lost));
            } else {
                phrases.push(self.quoted([cell].into_iter(), known));
            }
        }
        let lacks = by_digits(&lacking)
            .into_iter()
            .map(|(cells, digits)| format!("no {} in {}", one_of(digits), board.cell_choice(cells)));
        list(phrases.into_iter().chain(lacks), "and")
    }

    /// The choices and what the sums eliminate, which are pencilled into `known`. What a choice eliminates goes
    /// without saying.
    fn consequences(&self, events: &[Event], known: &mut [DigitSet]) -> Vec<String> {
        let board = self.board;
        let told =
            events.iter().filter(|event| !matches!(event.cause, Cause::Assumed | Cause::Choice(_))).collect_vec();
        let is_same_run = |a: &&Event, b: &&Event| {
            let goes_on = b.cause == a.cause || b.cause == Cause::LastCandidate;
            matches!(a.cause, Cause::Constraint(_)) && a.candidate.cell == b.candidate.cell && goes_on
        };
        let result = |run: &[&Event]| {
            let last = run[run.len() - 1];
            if last.is_choice() {
                return board.statement(last.candidate);
            }
            let digits = one_of(run.iter().map(|event| event.candidate.digit).collect());
            format!("{} is not {digits}", board.cell_name(last.candidate.cell))
        };
        events.iter().filter(|event| event.cause == Cause::Assumed).for_each(|event| self.pencil(event, known));
        let runs = told.chunk_by(is_same_run).collect_vec();
        let mut clauses = Vec::new();
        for runs in runs.chunk_by(|a, b| matches!(a[0].cause, Cause::Constraint(_)) && a[0].cause == b[0].cause) {
            let why = match runs[0][0].cause {
                Cause::Constraint(number) => {
                    let constraint = self.constraints[number];
                    let changes = self.changes(constraint, known);
                    let with = if changes.is_empty() { "" } else { ", with " };
                    format!("{}{with}{changes}", constraint.citation(board))
                }
                Cause::LastPlace(house) => format!("last place in {}", board.house_name(house)),
                _ => "last candidate".to_owned(),
            };
            clauses.push(format!("{} ({why})", list(runs.iter().copied().map(result), "and")));
            runs.iter().copied().flatten().for_each(|event| self.pencil(event, known));
        }
        clauses
    }
}
