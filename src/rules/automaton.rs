//! A setter's own automaton along a line.

use std::sync::Arc;

use itertools::Itertools;

use super::common::{broken_if_full, directed_line};
use crate::model::{
    Cell, CellOrder, Colour, Constraint, Context, Definition, Description, Digit, DigitSet, Flaw, Grid, Lowering, MANY,
    Parameter, Rule, Signature, State, StateMachine,
};

impl Rule {
    /// Reading the digits in order, some path of the [automaton](Constraint::with_automaton) leads from a start state to
    /// an accepting one. If the cells are in [groups](Constraint::with_groups), it reads a
    /// [break](StateMachine::BREAK) between each two.
    pub const AUTOMATON: Self = Self(&Accepted);
}

/// The most states of an automaton.
pub(crate) const MOST_STATES: usize = 4096;

/// The most moves of an automaton, where those between the same two states count once.
pub(crate) const MOST_MOVES: usize = 65_536;

struct Accepted;

impl Definition for Accepted {
    fn signature(&self) -> Signature {
        let signature = Signature::new("automaton", 1..=MANY, CellOrder::Fixed);
        Signature {
            required: &[Parameter::Automaton],
            optional: &[Parameter::Groups],
            may_repeat_cells: true,
            ..signature
        }
    }

    fn validate(&self, constraint: &Constraint, context: &Context) -> Result<(), Flaw> {
        let machine = machine(constraint);
        let reason = if machine.state_count() > MOST_STATES {
            format!("the automaton has more states than the limit of {MOST_STATES}")
        } else if machine.edges().len() > MOST_MOVES {
            format!("the automaton has more moves than the limit of {MOST_MOVES}")
        } else if machine.edges().iter().any(|edge| !edge.digits().is_subset_of(context.geometry.digits())) {
            format!("the automaton reads a digit that this grid lacks: they run from 1 to {}", context.size())
        } else if constraint.parts().len() > MANY {
            format!("the automaton's cells are in more groups than the limit of {MANY}")
        } else {
            return Ok(());
        };
        Flaw::in_field("automaton", reason)
    }

    fn moves_unrolled(&self, constraint: &Constraint, _: usize) -> usize {
        machine(constraint).edges().len() * (constraint.cells.len() + constraint.parts().len() - 1)
    }

    fn check(&self, constraint: &Constraint, _: &Context, grid: &Grid) -> Vec<Vec<Cell>> {
        broken_if_full(constraint, grid, &|_| {
            let digits = |group: &&[Cell]| group.iter().filter_map(|&cell| grid.get(cell)).collect_vec();
            let symbols = constraint.parts().iter().map(digits).collect_vec().join(&StateMachine::BREAK);
            accepts(machine(constraint), symbols)
        })
    }

    fn lower(&self, constraint: &Constraint, _: &Context, out: &mut Lowering) {
        follow(Arc::clone(machine(constraint)), &constraint.parts(), out);
    }

    fn describe(&self, constraint: &Constraint, _: usize) -> Description {
        let (states, moves) = (machine(constraint).state_count(), machine(constraint).moves().count());
        let automaton = format!("the setter's automaton of {states} states and {moves} moves");
        Description {
            name: format!("the automaton line from {}", constraint.cells[0]),
            demand: "holds only sequences that its automaton accepts".into(),
            legend: format!("Along a navy line with an arrowhead, the digits are accepted by {automaton}."),
            marks: if constraint.parts().len() == 1 { directed_line(constraint, Colour::Navy) } else { Vec::new() },
        }
    }
}

fn machine(constraint: &Constraint) -> &Arc<StateMachine> {
    constraint.automaton().expect("the constraint has its required arguments")
}

pub(super) fn accepts(machine: &StateMachine, symbols: impl IntoIterator<Item = Digit>) -> bool {
    machine.run(machine.starts(), symbols).into_iter().any(|state| machine.is_accepting(state))
}

/// The machine accepts the digits of the groups, with a break between each two.
pub(super) fn follow(machine: Arc<StateMachine>, groups: &[&[Cell]], out: &mut Lowering) {
    let cells = groups.concat();
    // How many breaks stand before each cell, and after the last.
    let (mut breaks, mut end) = (vec![0; cells.len() + 1], 0);
    for group in &groups[..groups.len() - 1] {
        end += group.len();
        breaks[end] += 1;
    }
    let after_breaks = |machine: &StateMachine, states: &[u32], count| {
        machine.run(states, std::iter::repeat_n(StateMachine::BREAK, count)).into_iter().map(|state| [state, 0, 0, 0])
    };
    let starts = after_breaks(&machine, machine.starts(), breaks[0]).collect();
    let judge = Arc::clone(&machine);
    let moves = move |[state, ..]: State, place: usize, add: &mut dyn FnMut(DigitSet, State)| {
        for edge in machine.edges_from(state).iter().filter(|edge| !edge.digits().is_empty()) {
            match breaks[place + 1] {
                0 => add(edge.digits(), [edge.to, 0, 0, 0]),
                count => after_breaks(&machine, &[edge.to], count).for_each(|next| add(edge.digits(), next)),
            }
        }
    };
    out.automaton(&cells, starts, moves, move |[state, ..]| judge.is_accepting(state));
}
