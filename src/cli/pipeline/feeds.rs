//! The two kinds of work: the records of the input, and plain numbers.

use std::mem;
use std::ops::Range;

use sumoku::Limits;

use super::pool::{Load, Source};
use crate::cli::input::{Classics, Framed, Stream};

/// A classic line weighs 1. A longer record is likely to be slower too, so fewer go into a batch.
const BYTES_PER_WEIGHT: usize = 64;
/// A record longer than this is not worth a try as a classic line.
const LONGEST_LINE: usize = 512;

/// Plain classic lines, and then any other records.
#[derive(Default)]
pub(super) struct Records {
    pub(super) classics: Classics,
    pub(super) others: Vec<Framed>,
}

/// It is used under a lock, so it only frames records, and leaves the parsing to the workers.
pub(super) struct InputFeed {
    /// A record that has been taken from the stream already.
    pub(super) peeked: Option<Framed>,
    pub(super) stream: Stream,
    pub(super) ignores_fields: bool,
}

impl Source for InputFeed {
    type Batch = Records;

    fn fill(&mut self, Records { classics, others }: &mut Records, most: usize) -> Option<Load> {
        classics.clear();
        others.clear();
        // The fast path leaves out a line at the edge of a batch or a buffer. Parsing that one keeps the run going.
        let (mut weight, mut may_be_in_run) = (0, true);
        while weight < most {
            if others.is_empty()
                && self.peeked.is_none()
                && let Some(count) = self.stream.read_classics(classics, most - weight, self.ignores_fields)
            {
                (weight, may_be_in_run) = (weight + count, true);
                continue;
            }
            let Some(framed) = self.peeked.take().or_else(|| self.stream.next_framed(weight == 0)) else { break };
            weight += 1 + framed.size() / BYTES_PER_WEIGHT;
            if !mem::take(&mut may_be_in_run) || framed.size() > LONGEST_LINE {
                others.push(framed);
                continue;
            }
            let item = framed.parse(&Limits::default());
            match item.as_ref().ok().and_then(|entry| Some((entry.as_plain_classic(self.ignores_fields)?, entry))) {
                Some((grid, entry)) => classics.push(grid, entry),
                None => others.push(item.into()),
            }
        }
        self.peeked = self.stream.next_framed(false);
        let jobs = (classics.grids().len() + others.iter().filter(|framed| framed.is_record()).count()) as u64;
        (weight > 0).then(|| Load { jobs, weight, has_more: self.peeked.is_some(), share: self.stream.share_read() })
    }
}

/// The numbers still to do, out of those from 0.
pub(super) struct NumberFeed {
    pub(super) left: Range<u64>,
    pub(super) threads: usize,
}

impl Source for NumberFeed {
    type Batch = Range<u64>;

    fn fill(&mut self, batch: &mut Range<u64>, most: usize) -> Option<Load> {
        let Range { start, end } = self.left;
        // Batches shrink towards the end, so that the threads finish together.
        let jobs = (end - start).div_ceil(2 * self.threads as u64).min(most as u64);
        (*batch, self.left) = (start..start + jobs, start + jobs..end);
        let share = Some(batch.end as f64 / end as f64);
        (jobs > 0).then_some(Load { jobs, weight: jobs as usize, has_more: batch.end < end, share })
    }
}
