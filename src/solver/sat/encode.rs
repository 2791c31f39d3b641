//! A puzzle's candidates, houses and primitives as clauses.
//!
//! The cells determine every other variable, so the formula has exactly one model for each solution.

use std::ops::RangeInclusive;

use batsat::Lit;

use super::formula::{Abandoned, Encoded, Formula};
use super::sum::{self, Number};
use crate::model::{Automaton, CellIndex, Condition, Diagram, Digit, DigitSet, Lowered, NoDiagram, Primitive};

/// An automaton that unrolls to more states would pass the limit on clauses.
const MOST_STATES: usize = 1 << 15;

/// Gives the literal of each digit in each cell.
pub(super) fn encode(puzzle: &Lowered, formula: &mut Formula) -> Encoded<Vec<Vec<Lit>>> {
    let mut encoder = Encoder { formula, size: puzzle.size, cells: Vec::new(), groups: Vec::new() };
    for (peers, &candidates) in puzzle.layout.peers().iter().zip(&puzzle.candidates) {
        let taken = peers.iter().filter_map(|&peer| puzzle.candidates[peer].single());
        encoder.cell(taken.fold(candidates, |left, digit| left - DigitSet::of(digit)))?;
    }
    for house in &puzzle.layout.houses {
        encoder.digits().try_for_each(|digit| encoder.formula.exactly_one(&encoder.places(digit, house)))?;
    }
    puzzle.primitives.iter().try_for_each(|primitive| encoder.primitive(primitive))?;
    encoder.count_digits()?;
    Ok(encoder.cells)
}

struct Encoder<'a, 'w> {
    formula: &'a mut Formula<'w>,
    size: usize,
    /// For each cell, the literal of each digit from 1.
    cells: Vec<Vec<Lit>>,
    /// The cells of each combination, and for each digit the literal that says that one of them has it.
    groups: Vec<(&'a [CellIndex], Vec<Lit>)>,
}

impl<'a> Encoder<'a, '_> {
    fn digits(&self) -> RangeInclusive<Digit> {
        1..=self.size as Digit
    }

    fn holds(&self, cell: CellIndex, digit: Digit) -> Lit {
        self.cells[cell][usize::from(digit - 1)]
    }

    fn holds_any(&self, cell: CellIndex, digits: DigitSet) -> Vec<Lit> {
        digits.iter().map(|digit| self.holds(cell, digit)).collect()
    }

    fn places(&self, digit: Digit, cells: &[CellIndex]) -> Vec<Lit> {
        cells.iter().map(|&cell| self.holds(cell, digit)).collect()
    }

    fn cell(&mut self, candidates: DigitSet) -> Encoded {
        let (digits, formula) = (self.digits(), &mut *self.formula);
        let literals: Vec<Lit> =
            digits.map(|digit| if candidates.contains(digit) { formula.variable() } else { formula.never }).collect();
        formula.exactly_one(&literals)?;
        self.cells.push(literals);
        Ok(())
    }

    fn primitive(&mut self, Primitive { cells, condition, .. }: &'a Primitive) -> Encoded {
        match condition {
            Condition::Distinct => self.distinct(cells),
            Condition::Combination(sets) => self.combination(cells, &sets.list(self.size, cells.len())),
            Condition::Linear { coefficients, total } => self.linear(cells, coefficients, *total),
            Condition::Pair(partners) => self.pair(cells[0], cells[1], partners),
            Condition::Cases(cases) => self.cases(cells, cases),
            Condition::Table(diagram) => self.table(cells, diagram),
            Condition::Automaton(automaton) => self.automaton(cells, automaton),
        }
    }

    fn candidates(&self, cell: CellIndex) -> DigitSet {
        self.digits().filter(|&digit| self.holds(cell, digit) != self.formula.never).collect()
    }

    fn table(&mut self, cells: &[CellIndex], diagram: &Diagram) -> Encoded {
        if diagram.is_deterministic() { self.path(cells, diagram) } else { self.paths(cells, diagram) }
    }

    /// Its table over all digits was too large to build, but that over the cells' candidates may not be.
    fn automaton(&mut self, cells: &[CellIndex], automaton: &Automaton) -> Encoded {
        let candidates: Vec<DigitSet> = cells.iter().map(|&cell| self.candidates(cell)).collect();
        let mut budget = MOST_STATES;
        match Diagram::new(automaton, &candidates, &mut budget) {
            Ok(diagram) => self.table(cells, &diagram),
            Err(NoDiagram::Unsatisfiable) => self.formula.clause(&[]),
            Err(NoDiagram::TooLarge) => Err(Abandoned),
        }
    }

    fn distinct(&mut self, cells: &[CellIndex]) -> Encoded {
        self.digits().try_for_each(|digit| self.formula.at_most_one(&self.places(digit, cells)))
    }

    /// A set fixes which digits the cells have, and a digit's presence or absence needs a set that agrees.
    fn combination(&mut self, cells: &'a [CellIndex], sets: &[DigitSet]) -> Encoded {
        self.distinct(cells)?;
        let choices: Vec<Lit> = sets.iter().map(|_| self.formula.variable()).collect();
        let mut presences = Vec::new();
        for digit in self.digits() {
            let is_present = self.formula.any(&self.places(digit, cells))?;
            for (fact, has_digit) in [(is_present, true), (!is_present, false)] {
                let agreeing = sets.iter().zip(&choices).filter(|(set, _)| set.contains(digit) == has_digit);
                let agreeing: Vec<Lit> = agreeing.map(|(_, &choice)| choice).collect();
                agreeing.iter().try_for_each(|&choice| self.formula.implies_any(choice, &[fact]))?;
                self.formula.implies_any(fact, &agreeing)?;
            }
            presences.push(is_present);
        }
        self.groups.push((cells, presences));
        self.formula.clause(&choices)
    }

    fn linear(&mut self, cells: &[CellIndex], coefficients: &[i32], total: i32) -> Encoded {
        let mut terms = Vec::new();
        for (&cell, &coefficient) in cells.iter().zip(coefficients) {
            let mut values: Vec<(i32, Lit)> =
                (1..).map(|digit| digit * coefficient).zip(self.cells[cell].clone()).collect();
            // The clauses grow with the square of the values that a partial sum can take.
            values.retain(|&(_, literal)| literal != self.formula.never);
            if coefficient < 0 {
                values.reverse();
            }
            terms.push(Number::new(self.formula, &values)?);
        }
        sum::equals(self.formula, &terms, total)
    }

    /// Each digit of either cell needs a partner in the other.
    fn pair(&mut self, first: CellIndex, second: CellIndex, partners: &[DigitSet]) -> Encoded {
        for (digit, &forward) in self.digits().zip(partners) {
            let backward = self.digits().zip(partners).filter(|(_, partners)| partners.contains(digit));
            let backward: Vec<Lit> = backward.map(|(other, _)| self.holds(first, other)).collect();
            self.formula.implies_any(self.holds(first, digit), &self.holds_any(second, forward))?;
            self.formula.implies_any(self.holds(second, digit), &backward)?;
        }
        Ok(())
    }

    /// Each node and edge has a literal that says that the digits' path takes it.
    fn path(&mut self, cells: &[CellIndex], diagram: &Diagram) -> Encoded {
        let mut edges_into = vec![Vec::new(); diagram.root as usize + 1];
        edges_into[diagram.root as usize].push(!self.formula.never);
        for layer in &diagram.layers {
            let (cell, mut edges_with) = (cells[layer.cell], vec![Vec::new(); self.size]);
            let candidates = self.candidates(cell);
            for leaving in layer.edges.chunk_by(|first, second| first.from == second.from) {
                let node = self.formula.any(&edges_into[leaving[0].from as usize])?;
                if node == self.formula.never {
                    continue;
                }
                let leaving: Vec<_> = leaving.iter().filter(|edge| !(edge.digits & candidates).is_empty()).collect();
                let literals: Vec<Lit> = leaving.iter().map(|_| self.formula.variable()).collect();
                self.formula.implies_any(node, &literals)?;
                for (edge, &is_taken) in leaving.iter().zip(&literals) {
                    self.formula.implies_any(is_taken, &[node])?;
                    self.formula.implies_any(is_taken, &self.holds_any(cell, edge.digits))?;
                    edge.digits.iter().for_each(|digit| edges_with[usize::from(digit - 1)].push(is_taken));
                    edges_into[edge.to as usize].push(is_taken);
                }
            }
            self.support(cell, &edges_with)?;
        }
        Ok(())
    }

    /// Where digits can take several paths, no literal may choose among them. Those of a node say that the digits reach
    /// it from the root, and that they lead on from it to the sink.
    fn paths(&mut self, cells: &[CellIndex], diagram: &Diagram) -> Encoded {
        let (always, nodes) = (!self.formula.never, diagram.root as usize + 1);
        let mut leads_on = vec![always; nodes];
        for layer in diagram.layers.iter().rev() {
            for leaving in layer.edges.chunk_by(|first, second| first.from == second.from) {
                let mut ways = Vec::new();
                for edge in leaving {
                    let is_read = self.formula.any(&self.holds_any(cells[layer.cell], edge.digits))?;
                    ways.push(self.all(&[is_read, leads_on[edge.to as usize]])?);
                }
                leads_on[leaving[0].from as usize] = self.formula.any(&ways)?;
            }
        }
        let mut edges_into = vec![Vec::new(); nodes];
        edges_into[diagram.root as usize].push(always);
        for layer in &diagram.layers {
            let (cell, mut edges_with) = (cells[layer.cell], vec![Vec::new(); self.size]);
            for leaving in layer.edges.chunk_by(|first, second| first.from == second.from) {
                let is_reached = self.formula.any(&edges_into[leaving[0].from as usize])?;
                for edge in leaving {
                    let is_read = self.formula.any(&self.holds_any(cell, edge.digits))?;
                    let is_taken = self.all(&[is_reached, is_read, leads_on[edge.to as usize]])?;
                    edge.digits.iter().for_each(|digit| edges_with[usize::from(digit - 1)].push(is_taken));
                    edges_into[edge.to as usize].push(is_taken);
                }
            }
            self.support(cell, &edges_with)?;
        }
        Ok(())
    }

    /// Each case has a literal that says that it holds.
    fn cases(&mut self, cells: &[CellIndex], cases: &[DigitSet]) -> Encoded {
        let mut cases_with = vec![vec![Vec::new(); self.size]; cells.len()];
        let mut choices = Vec::new();
        for case in cases.chunks_exact(cells.len()) {
            let mut fits = Vec::new();
            for (&cell, &digits) in cells.iter().zip(case).filter(|(_, digits)| digits.len() < self.size) {
                fits.push(self.formula.any(&self.holds_any(cell, digits))?);
            }
            let holds = self.all(&fits)?;
            for (cases_with, digits) in cases_with.iter_mut().zip(case) {
                digits.iter().for_each(|digit| cases_with[usize::from(digit - 1)].push(holds));
            }
            choices.push(holds);
        }
        cells.iter().zip(&cases_with).try_for_each(|(&cell, cases_with)| self.support(cell, cases_with))?;
        self.formula.clause(&choices)
    }

    /// Each digit of the cell needs one of its `supports`.
    fn support(&mut self, cell: CellIndex, supports: &[Vec<Lit>]) -> Encoded {
        self.cells[cell].iter().zip(supports).try_for_each(|(&holds, any)| self.formula.implies_any(holds, any))
    }

    /// A literal that is true just when all of these are.
    fn all(&mut self, literals: &[Lit]) -> Encoded<Lit> {
        let negated: Vec<Lit> = literals.iter().map(|&literal| !literal).collect();
        Ok(!self.formula.any(&negated)?)
    }

    /// Each digit occurs once for each row. Counted over cages, that is a pigeonhole argument, which clause learning
    /// would be very slow to find by itself.
    fn count_digits(&mut self) -> Encoded {
        let mut is_covered = vec![false; self.cells.len()];
        self.groups.retain(|(cells, _)| {
            let is_apart = cells.iter().all(|&cell| !is_covered[cell]);
            cells.iter().for_each(|&cell| is_covered[cell] |= is_apart);
            is_apart
        });
        let uncovered: Vec<&Vec<Lit>> =
            self.cells.iter().zip(is_covered).filter(|(_, is_covered)| !is_covered).map(|(cell, _)| cell).collect();
        if uncovered.len() > self.groups.len() {
            return Ok(());
        }
        for digit in 0..self.size {
            let mut terms = Vec::new();
            for presences in self.groups.iter().map(|(_, presences)| presences).chain(uncovered.iter().copied()) {
                terms.push(Number::new(self.formula, &[(0, !presences[digit]), (1, presences[digit])])?);
            }
            sum::equals(self.formula, &terms, self.size as i32)?;
        }
        Ok(())
    }
}
