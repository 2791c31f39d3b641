//! A formula in conjunctive normal form, and the gates that it is built from.

use batsat::callbacks::AsyncInterrupt;
use batsat::{Lit, SolverInterface};

use crate::solver::limits::Watch;

pub(super) type SatSolver = batsat::Solver<AsyncInterrupt>;

/// A formula with more clauses than this could take several hundred megabytes.
const MOST_CLAUSES: u64 = 2_000_000;
const CLAUSES_PER_CHECK: u64 = 1024;

/// A limit was reached before the formula was complete.
pub(super) struct Abandoned;

pub(super) type Encoded<T = ()> = Result<T, Abandoned>;

pub(super) struct Formula<'a> {
    pub(super) solver: SatSolver,
    /// A literal that is always false, which stands for whatever is known to be impossible.
    pub(super) never: Lit,
    watch: &'a Watch<'a>,
    clause: Vec<Lit>,
    clauses: u64,
}

impl<'a> Formula<'a> {
    pub(super) fn new(watch: &'a Watch<'a>) -> Self {
        let mut solver = SatSolver::default();
        let always = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![always]);
        Self { solver, never: !always, watch, clause: Vec::new(), clauses: 0 }
    }

    pub(super) fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// At least one of the literals holds.
    pub(super) fn clause(&mut self, literals: &[Lit]) -> Encoded {
        self.implies_any(!self.never, literals)
    }

    pub(super) fn implies_any(&mut self, premise: Lit, literals: &[Lit]) -> Encoded {
        if self.clauses >= MOST_CLAUSES || (self.clauses.is_multiple_of(CLAUSES_PER_CHECK) && self.watch.is_over()) {
            return Err(Abandoned);
        }
        self.clauses += 1;
        self.clause.clear();
        self.clause.push(!premise);
        self.clause.extend_from_slice(literals);
        // A contradiction is remembered, and found again by the first search.
        self.solver.add_clause_reuse(&mut self.clause);
        Ok(())
    }

    pub(super) fn at_most_one(&mut self, literals: &[Lit]) -> Encoded {
        let possible = self.possible(literals);
        for (position, &first) in possible.iter().enumerate() {
            possible[..position].iter().try_for_each(|&second| self.implies_any(first, &[!second]))?;
        }
        Ok(())
    }

    pub(super) fn exactly_one(&mut self, literals: &[Lit]) -> Encoded {
        self.at_most_one(literals)?;
        self.clause(literals)
    }

    /// A literal that holds exactly if one of these does.
    pub(super) fn any(&mut self, literals: &[Lit]) -> Encoded<Lit> {
        match self.possible(literals)[..] {
            [] => Ok(self.never),
            [only] => Ok(only),
            ref possible => {
                let any = self.variable();
                possible.iter().try_for_each(|&literal| self.implies_any(literal, &[any]))?;
                self.implies_any(any, possible).map(|()| any)
            }
        }
    }

    fn possible(&self, literals: &[Lit]) -> Vec<Lit> {
        literals.iter().copied().filter(|&literal| literal != self.never).collect()
    }
}
