//! The two kinds of work: the puzzles of the input, and plain numbers.

use std::ops::Range;

use sumoku::ClassicGrid;

use super::crew::{Feed, Load};
use crate::cli::input::{Cause, Entry, Fault, Item, Patience, Place, Stream};
use crate::cli::output::Layout;

/// A classic puzzle weighs 1. Others can be far slower than the ones before them, so fewer go into a batch.
const WEIGHT_OF_OTHERS: usize = 64;
const BYTES_PER_WEIGHT: usize = 256;

/// Plain 9x9 Sudokus that are consecutive records.
#[derive(Default)]
pub struct Classics {
    grids: Vec<ClassicGrid>,
    first_index: u64,
    /// Where in `grids` each run of consecutive lines starts, and its place.
    runs: Vec<(usize, Place)>,
}

impl Classics {
    pub fn grids(&self) -> &[ClassicGrid] {
        &self.grids
    }

    /// The [`Entry::index`] of the grid at this position.
    pub fn index(&self, position: usize) -> u64 {
        self.first_index + position as u64
    }

    pub fn place(&self, position: usize) -> Place {
        let (start, place) = &self.runs[self.runs.partition_point(|&(start, _)| start <= position) - 1];
        Place { line: place.line + (position - start) as u64, ..place.clone() }
    }

    /// One of the grids as any other puzzle comes. This allocates.
    pub fn entry(&self, position: usize) -> Entry {
        Entry::new(self.index(position), self.place(position), self.grids[position].into())
    }

    pub fn entries(&self) -> Vec<Entry> {
        (0..self.grids.len()).map(|position| self.entry(position)).collect()
    }

    fn start_run(&mut self, position: usize, index: u64, place: Place) {
        self.first_index = index - position as u64;
        self.runs.push((position, place));
    }
}

/// Classic puzzles, and then any other records.
#[derive(Default)]
pub(super) struct Records {
    pub(super) classics: Classics,
    pub(super) others: Vec<Item>,
}

pub(super) struct InputFeed<'a> {
    stream: Stream,
    skims: bool,
    layout: &'a Layout,
    /// The record that showed that there is more.
    peeked: Option<Item>,
}

impl<'a> InputFeed<'a> {
    pub(super) fn new(stream: Stream, skims: bool, layout: &'a Layout) -> Self {
        Self { stream, skims: skims && layout.is_plain_lines(), layout, peeked: None }
    }

    /// Adds a record or a run of classic lines, and gives its weight.
    fn add(&mut self, batch: &mut Records, room: usize, patience: Patience) -> Option<usize> {
        let Records { classics, others } = batch;
        let (position, takes_classics) = (classics.grids.len(), others.is_empty());
        if takes_classics
            && self.peeked.is_none()
            && let Some((index, place)) = self.stream.read_classics(&mut classics.grids, room, self.skims)
        {
            classics.start_run(position, index, place);
            return Some(classics.grids.len() - position);
        }
        let item = self.peeked.take().or_else(|| self.stream.pull(patience))?;
        if let Ok(entry) = &item
            && let Some(grid) = entry.as_plain_classic(self.skims).filter(|_| takes_classics)
        {
            classics.grids.push(grid);
            classics.start_run(position, entry.index, entry.place.clone());
            return Some(1);
        }
        let columns = match &item {
            Ok(entry) => entry.columns(),
            Err(Fault { cause: Cause::Record(_, error), .. }) => Some(error.columns()),
            Err(_) => None,
        };
        self.layout.keep_columns(columns);
        let puzzle = item.as_ref().ok().map(Entry::puzzle);
        let texts =
            columns.into_iter().flat_map(|columns| columns.values()).map(|value| value.len() + size_of::<String>());
        let bytes = texts.sum::<usize>() + puzzle.and_then(|puzzle| puzzle.label()).map_or(0, str::len);
        let is_light = puzzle.is_none_or(|puzzle| puzzle.as_classic().is_some());
        others.push(item);
        Some(bytes / BYTES_PER_WEIGHT + if is_light { 1 } else { WEIGHT_OF_OTHERS })
    }
}

impl Feed for InputFeed<'_> {
    type Batch = Records;

    fn fill(&mut self, batch: &mut Records, most: usize) -> Option<Load> {
        batch.classics.grids.clear();
        batch.classics.runs.clear();
        batch.others.clear();
        let mut weight = self.add(batch, most, Patience::Wait)?;
        // A first record that is a plain classic puzzle has no columns.
        self.layout.keep_columns(None);
        while weight < most
            && let Some(more) = self.add(batch, most - weight, Patience::OnlyIfReady)
        {
            weight += more;
        }
        self.peeked = self.stream.pull(Patience::OnlyIfReady);
        let jobs = batch.classics.grids.len() + batch.others.len();
        Some(Load { jobs, weight, has_more: self.peeked.is_some(), share: self.stream.share_read() })
    }
}

/// The numbers still to do, out of those from 0.
pub(super) struct NumberFeed {
    pub(super) left: Range<u64>,
    pub(super) threads: usize,
}

impl Feed for NumberFeed {
    type Batch = Range<u64>;

    fn fill(&mut self, batch: &mut Range<u64>, most: usize) -> Option<Load> {
        let Range { start, end } = self.left;
        // Batches shrink towards the end, so that the threads finish together.
        let jobs = (end - start).div_ceil(2 * self.threads as u64).min(most as u64);
        (*batch, self.left) = (start..start + jobs, start + jobs..end);
        let (jobs, share) = (jobs as usize, Some(batch.end as f64 / end as f64));
        (jobs > 0).then_some(Load { jobs, weight: jobs, has_more: batch.end < end, share })
    }
}
