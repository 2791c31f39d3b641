//! What guesses at each variable have achieved: their impact, after Refalo's impact-based search (2004).
//!
//! A guess has more impact the more candidates go before the next is due, and most if its branch dies. Deep in the
//! tree every guess has much, whatever its variable. So each is set against the typical guess in a grid as open as its own.

/// A guess that removes this share of the spare candidates has an impact of 1, and no living branch has more.
const FULL_SHARE: f64 = 0.4;
const IMPACT_OF_DEAD_END: f64 = 1.5;

/// A variable starts as if its guesses had had this much impact, and were typical. So a few lucky ones count for little.
const PRIOR: f64 = 4.0;

/// Grids that differ by a quarter to a half of a candidate for each cell are of different levels.
const LEVELS: usize = 64;

#[derive(Clone, Copy)]
struct Ratio {
    numerator: f64,
    denominator: f64,
}

impl Ratio {
    #[inline(always)]
    fn add(&mut self, numerator: f64, denominator: f64) {
        self.numerator += numerator;
        self.denominator += denominator;
    }

    #[inline(always)]
    fn value(self) -> f64 {
        self.numerator / self.denominator
    }
}

#[derive(Clone, Default)]
pub(super) struct Impacts {
    cells: u16,
    /// For each level, the impact of its guesses over their number.
    typical: Vec<Ratio>,
    /// For each variable, the impact of its guesses over that of typical ones.
    relative: Vec<Ratio>,
}

impl Impacts {
    pub(super) fn start(&mut self, cells: usize, variables: usize) {
        self.cells = cells as u16;
        self.typical.clear();
        self.typical.resize(LEVELS, Ratio { numerator: 0.5, denominator: 1.0 });
        self.relative.clear();
        self.relative.resize(variables, Ratio { numerator: PRIOR, denominator: PRIOR });
    }

    /// Notes a guess in a grid of `before` candidates that ended its branch.
    #[inline(always)]
    pub(super) fn note_dead_end(&mut self, variable: usize, before: u16) {
        self.note(variable, before, IMPACT_OF_DEAD_END);
    }

    /// Notes one after which the grid stalled with `after` candidates.
    #[inline(always)]
    pub(super) fn note_stall(&mut self, variable: usize, before: u16, after: u16) {
        let share = f64::from(before - after) / f64::from(before - self.cells);
        self.note(variable, before, (share * FULL_SHARE.recip()).min(1.0));
    }

    #[inline(always)]
    fn note(&mut self, variable: usize, before: u16, impact: f64) {
        let level = (2 * usize::from(before - self.cells)) >> self.cells.ilog2();
        let typical = &mut self.typical[level];
        typical.add(impact, 1.0);
        self.relative[variable].add(impact, typical.value());
    }

    /// For each variable, 1 if its guesses have been typical, and more if they have been better.
    pub(super) fn of_variables(&self) -> impl Iterator<Item = f32> {
        self.relative.iter().map(|relative| relative.value() as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_variable_is_judged_beside_those_guessed_in_like_grids() {
        let mut impacts = Impacts::default();
        impacts.start(81, 3);
        for _ in 0..100 {
            impacts.note_stall(0, 600, 590);
            impacts.note_stall(1, 600, 500);
            impacts.note_dead_end(2, 100);
        }
        let [weak, strong, deep] = impacts.of_variables().collect::<Vec<_>>()[..] else { panic!() };
        assert!(weak < 0.5 && strong > 1.5, "{weak} {strong}");
        assert!((deep - 1.0).abs() < 0.1, "{deep}");
    }
}
