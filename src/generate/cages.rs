//! Killers, sumoku and KenKen, made by merging the one-cell cages of a full grid.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};

use super::aim::Fit;
use super::clues::{ClueWriter, Clues};
use super::judge::Judge;
use super::loosen::{Judgement, loosen};
use super::partition::{Partition, PartitionBase};
use super::pattern::Symmetry;
use super::request::{GenerateError, Request};
use super::solution::starting_point;
use super::walls::{Wall, walls};
use crate::logic::Band;
use crate::model::{CellIndex, MAX_CAGED_SIZE, Puzzle};
use crate::random::Random;

/// On a quick grid, this many failed attempts are a setback. On a large one each is.
const ATTEMPTS_PER_SETBACK: usize = 100;

const SPARE_PLANS: usize = 4;

pub(super) fn generate(request: &Request, judge: &mut Judge, random: &mut Random) -> Result<Puzzle, GenerateError> {
    let mut untidy = 0;
    for _ in 0..judge.attempts() {
        let (uncaged, solution) = starting_point(request, &mut judge.prover, random)?;
        let writer = ClueWriter::new(uncaged, request.clues, &request.operators, random);
        let base = PartitionBase::new(writer, solution, allowed_sizes(request), request.symmetry());
        let setbacks = if judge.prover.is_quick() { untidy / ATTEMPTS_PER_SETBACK } else { untidy };
        let mut builder = Builder::new(request, judge, random, &base);
        builder.lay_out()?;
        if builder.cages.shortfall() > most_singles(request, setbacks) {
            untidy += 1;
        } else if builder.harden()? {
            return Ok(builder.cages.to_puzzle());
        }
    }
    Err(GenerateError::GaveUp)
}

fn allowed_sizes(request: &Request) -> RangeInclusive<usize> {
    let least = request.min_cage.unwrap_or(0).max(2);
    let usual_most = match (request.clues, request.aim.easiest_band() >= Some(Band::Expert)) {
        (Clues::Targets, false) => 4,
        (Clues::Targets, true) | (_, false) => 5,
        (_, true) => 7,
    };
    // The middle cell's cage must reach out in all four directions.
    let middle = if request.symmetry() == Symmetry::Rotate90 { 5 } else { 0 };
    least..=request.max_cage.unwrap_or(usual_most.max(least + 2).max(middle)).min(MAX_CAGED_SIZE)
}

/// How many one-cell cages are tolerated: very few, or with a symmetry none, and more after each setback.
fn most_singles(request: &Request, setbacks: usize) -> usize {
    let size = request.size();
    // A setback on a large grid is only one attempt, so it says less.
    let patience = if size > 9 { 8 } else { 0 };
    let usual = match (request.min_cage, request.max_cage) {
        (Some(2..), _) => return 0,
        (_, Some(2)) => size * size / 32 + size / 2,
        _ if request.symmetry() != Symmetry::None => return setbacks.saturating_sub(patience) * size.div_ceil(3),
        _ => size * size / 32,
    };
    usual + setbacks * size.div_ceil(3)
}

/// Cage sizes to draw from. Small cages are the way into a puzzle, and the more so the fewer blocks help.
fn planned_sizes(band: Option<Band>, uncaged: &Puzzle) -> &'static [usize] {
    let is_loose = !uncaged.kind().has_blocks() || uncaged.size() > 9;
    match (band, is_loose) {
        (Some(Band::Easy), true) => &[2, 2, 2, 2, 2, 3],
        (Some(Band::Easy), false) | (None | Some(Band::Medium | Band::Hard), true) => &[2, 2, 2, 2, 2, 3, 3, 3, 4],
        (None | Some(Band::Medium), false) | (_, true) => &[2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5],
        (_, false) => &[2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5],
    }
}

/// The work on one full grid.
struct Builder<'a> {
    request: &'a Request,
    judge: &'a mut Judge,
    random: &'a mut Random,
    /// Every wall, in random order.
    walls: Vec<Wall>,
    cages: Partition<'a>,
    /// How the cages compare with the aim, once the judge has accepted any.
    fit: Option<Fit>,
}

impl<'a> Builder<'a> {
    fn new(request: &'a Request, judge: &'a mut Judge, random: &'a mut Random, base: &'a PartitionBase) -> Self {
        let mut walls: Vec<Wall> = walls(base.geometry).collect();
        walls.shuffle(random);
        Self { request, judge, random, walls, cages: Partition::of_singles(base), fit: None }
    }

    /// Builds as much of a planned layout as the judge accepts, and finds homes for the cells left over.
    fn lay_out(&mut self) -> Result<(), GenerateError> {
        let (mut plan, mut planned) = self.plan();
        for _ in 0..self.spare_plans() {
            match self.judge_whole(planned)? {
                Some(fit) if fit.is_too_hard() => break,
                Some(_) => return Ok(()),
                None => (plan, planned) = self.plan(),
            }
        }
        self.merge(&plan, plan.len(), Partition::open, Judgement::Accepted)?;
        let walls = self.walls.clone();
        self.merge(&walls, 2, absorb_small, Judgement::Accepted)?;
        self.merge(&walls, 2, Partition::take_cell, Judgement::Accepted)
    }

    /// Half the plans for a killer are proper as they are. Another costs one proof, where mending one costs a dozen.
    fn spare_plans(&self) -> usize {
        let writer = &self.cages.base.writer;
        let is_killer = writer.uncaged.kind().has_blocks() && !writer.allows_repeats();
        if is_killer && self.judge.prover.is_quick() { SPARE_PLANS } else { 0 }
    }

    /// How a whole plan compares with the aim, if it is tidy and proper. It is taken unless it is too hard.
    fn judge_whole(&mut self, mut planned: Partition<'a>) -> Result<Option<Fit>, GenerateError> {
        for wall in &self.walls {
            planned.take_cell(wall);
        }
        if planned.shortfall() > most_singles(self.request, 0) {
            return Ok(None);
        }
        let puzzle = planned.to_puzzle();
        let fit = self.judge.is_proper(&puzzle)?.then(|| self.judge.fit(&puzzle)).transpose()?;
        if fit.is_some_and(|fit| !fit.is_too_hard()) {
            (self.cages, self.fit) = (planned, fit);
        }
        Ok(fit)
    }

    /// Merges whole cages, smallest first, until the puzzle is hard enough. Gives whether it is.
    fn harden(&mut self) -> Result<bool, GenerateError> {
        if self.fit.is_none() {
            self.fit = Some(self.judge.fit(&self.cages.to_puzzle())?);
        }
        if self.fit != Some(Fit::Right) {
            let mut walls = self.walls.clone();
            walls.sort_by_key(|wall| self.cages.cage_size(wall.0) + self.cages.cage_size(wall.1));
            self.merge(&walls, 1, Partition::open, Judgement::Finished)?;
        }
        Ok(self.fit == Some(Fit::Right))
    }

    /// The walls to open for a layout of natural cages, and those cages. Nothing is solved yet.
    fn plan(&mut self) -> (Vec<Wall>, Partition<'a>) {
        let (mut cages, mut plan, base) = (self.cages.clone(), Vec::new(), self.cages.base);
        let sizes = planned_sizes(self.request.aim.easiest_band(), &base.writer.uncaged);
        let mut seeds: Vec<CellIndex> = (0..base.geometry.cell_count()).collect();
        seeds.shuffle(self.random);
        // A cell that is its own image has the fewest ways to grow. Then come those that are nearly shut in.
        let urgency = |cages: &Partition, cell: CellIndex| (base.images[cell] != cell, room_around(cages, cell));
        while let Some(place) = seeds.iter().map(|&seed| urgency(&cages, seed)).position_min() {
            let seed = seeds.swap_remove(place);
            let size = *sizes.choose(self.random).expect("no list of sizes is empty").max(base.sizes.start());
            while cages.cage_size(seed) < size
                && let Some(wall) = grow(&mut cages, seed, self.random)
            {
                plan.push(wall);
            }
            seeds.retain(|&cell| cages.is_single(cell));
        }
        plan.extend(self.walls.iter().filter(|wall| absorb_small(&mut cages, wall)));
        (plan, cages)
    }

    /// Changes the walls where that keeps the puzzle proper and not too hard. `when_right` says whether to stop at the aim.
    fn merge(
        &mut self,
        walls: &[Wall],
        stride: usize,
        change: fn(&mut Partition<'a>, &Wall) -> bool,
        when_right: Judgement,
    ) -> Result<(), GenerateError> {
        loosen(&mut self.cages, walls, stride, change, |cages| {
            let puzzle = cages.to_puzzle();
            let fit = self.judge.is_proper(&puzzle)?.then(|| self.judge.fit(&puzzle)).transpose()?;
            let Some(fit) = fit.filter(|fit| !fit.is_too_hard()) else { return Ok(Judgement::Refused) };
            self.fit = Some(fit);
            Ok(if fit == Fit::Right { when_right } else { Judgement::Accepted })
        })
    }
}

/// How many of a cell's neighbours are still single.
fn room_around(cages: &Partition, cell: CellIndex) -> usize {
    cages.base.neighbours[cell].iter().filter(|&&neighbour| cages.is_single(neighbour)).count()
}

/// Adds a single neighbour to a cage, and gives the wall that was between them.
fn grow(cages: &mut Partition, seed: CellIndex, random: &mut Random) -> Option<Wall> {
    let around = |cell: CellIndex| cages.base.neighbours[cell].iter().map(move |&neighbour| (cell, neighbour));
    let mut walls: ArrayVec<Wall, { 4 * MAX_CAGED_SIZE }> =
        cages.cage(seed).flat_map(around).filter(|wall| cages.is_single(wall.1)).collect();
    walls.shuffle(random);
    walls.sort_by_key(|wall| room_around(cages, wall.1) > 0);
    walls.into_iter().find(|wall| cages.open(wall))
}

/// Opens a wall of a small cage.
fn absorb_small(cages: &mut Partition, wall: &Wall) -> bool {
    (cages.is_small(wall.0) || cages.is_small(wall.1)) && cages.open(wall)
}
