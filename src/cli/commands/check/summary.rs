//! The counts that end the check of a large input.

use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use sumoku::Status;

use crate::cli::style::{counted, grouped};

/// Fewer puzzles than this can be taken in at a glance.
const FEWEST_SUMMARISED: u64 = 5;

#[derive(Clone, Copy, Default)]
struct Totals {
    /// In the order of [`VERDICTS`].
    verdicts: [u64; 5],
    stated: u64,
    stated_wrong: u64,
}

const VERDICTS: [&str; 5] = ["unique", "multiple", "none", "timeout", "invalid"];

#[derive(Default)]
pub(super) struct Summary(Mutex<Totals>);

impl Summary {
    /// Counts for one thread, which are added in when they are dropped.
    pub(super) fn counts(&self) -> Counts<'_> {
        Counts { own: Totals::default(), summary: self }
    }

    pub(super) fn text(&self) -> Option<String> {
        let Totals { verdicts, stated, stated_wrong } = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let seen = verdicts.iter().zip(VERDICTS).filter(|(count, _)| **count > 0);
        let parts = seen.map(|(&count, word)| format!("{} {word}", grouped(count))).join(", ");
        let total = verdicts.iter().sum();
        let mut text = format!("{}: {parts}", counted(total, "puzzle", "puzzles"));
        if stated > 0 {
            text += &format!(
                "; {}, {} wrong",
                counted(stated, "stated solution", "stated solutions"),
                grouped(stated_wrong)
            );
        }
        (total >= FEWEST_SUMMARISED).then_some(text)
    }
}

pub(super) struct Counts<'a> {
    own: Totals,
    summary: &'a Summary,
}

impl Counts<'_> {
    pub(super) fn add_verdict(&mut self, status: Status) {
        let [unique, multiple, none, timeout, _] = &mut self.own.verdicts;
        *match status {
            Status::Unique => unique,
            Status::Multiple => multiple,
            Status::NoSolution => none,
            _ => timeout,
        } += 1;
    }

    pub(super) fn add_invalid(&mut self) {
        let [.., invalid] = &mut self.own.verdicts;
        *invalid += 1;
    }

    pub(super) fn add_stated(&mut self, is_right: bool) {
        self.own.stated += 1;
        self.own.stated_wrong += u64::from(!is_right);
    }
}

impl Drop for Counts<'_> {
    fn drop(&mut self) {
        let mut totals = self.summary.0.lock().unwrap_or_else(PoisonError::into_inner);
        totals.verdicts.iter_mut().zip(self.own.verdicts).for_each(|(total, own)| *total += own);
        totals.stated += self.own.stated;
        totals.stated_wrong += self.own.stated_wrong;
    }
}
