//! Killers, sumoku and KenKen, made by merging the one-cell cages of a full grid.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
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
        let mut seeds = Seeds::new(&cages, self.random);
        while let Some(seed) = seeds.take_most_urgent() {
            let size = *sizes.choose(self.random).expect("no list of sizes is empty").max(base.sizes.start());
            while cages.cage_size(seed) < size
                && let Some(wall) = grow(&mut cages, seed, self.random)
            {
                plan.push(wall);
            }
            seeds.drop_caged(&cages, seed);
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
        // Several walls may lie between the same two cages, or be each other's images.
        let mut refused = Vec::new();
        loosen(&mut self.cages, walls, stride, change, |cages| {
            let puzzle = cages.to_puzzle();
            if refused.contains(&puzzle) {
                return Ok(Judgement::Refused);
            }
            let fit = self.judge.is_proper(&puzzle)?.then(|| self.judge.fit(&puzzle)).transpose()?;
            let Some(fit) = fit.filter(|fit| !fit.is_too_hard()) else {
                refused.push(puzzle);
                return Ok(Judgement::Refused);
            };
            refused.clear();
            self.fit = Some(fit);
            Ok(if fit == Fit::Right { when_right } else { Judgement::Accepted })
        })
    }
}

/// The cells from which a cage may yet grow, in random order.
struct Seeds {
    cells: Vec<CellIndex>,
    /// For each cell, least if it is its own image, as it then has the fewest ways to grow. Then come those that are
    /// nearly shut in.
    patience: Vec<u32>,
    /// The seeds that have been taken, but are still single.
    taken: Vec<CellIndex>,
}

impl Seeds {
    fn new(cages: &Partition, random: &mut Random) -> Self {
        let mut cells: Vec<CellIndex> = (0..cages.base.geometry.cell_count()).collect();
        cells.shuffle(random);
        let patience = |cell| u32::from(cages.base.images[cell] != cell) << 4 | room_around(cages, cell) as u32;
        Self { patience: (0..cells.len()).map(patience).collect(), cells, taken: Vec::new() }
    }

    fn take_most_urgent(&mut self) -> Option<CellIndex> {
        let keyed = self.cells.iter().enumerate().map(|(place, &cell)| self.patience[cell] << 16 | place as u32);
        Some(self.cells.swap_remove(usize::from(keyed.min()? as u16)))
    }

    /// Drops the cells that have joined a cage since a `seed` was taken.
    fn drop_caged(&mut self, cages: &Partition, seed: CellIndex) {
        let mut shut =
            |cell: CellIndex| cages.base.neighbours[cell].iter().for_each(|&other| self.patience[other] -= 1);
        self.taken.push(seed);
        self.taken.extract_if(.., |&mut cell| !cages.is_single(cell)).for_each(&mut shut);
        // The few that go are moved to the end without a branch, which would often be mispredicted.
        let mut kept = 0;
        for place in 0..self.cells.len() {
            let is_single = cages.is_single(self.cells[place]);
            self.cells.swap(kept, place);
            kept += usize::from(is_single);
        }
        self.cells.drain(kept..).for_each(shut);
    }
}

/// How many of a cell's neighbours are still single.
fn room_around(cages: &Partition, cell: CellIndex) -> usize {
    cages.base.neighbours[cell].iter().filter(|&&neighbour| cages.is_single(neighbour)).count()
}

/// Adds a single neighbour to a cage, and gives the wall that was between them.
fn grow(cages: &mut Partition, seed: CellIndex, random: &mut Random) -> Option<Wall> {
    let mut walls = ArrayVec::<Wall, { 4 * MAX_CAGED_SIZE }>::new();
    for cell in cages.cage(seed) {
        for &neighbour in &cages.base.neighbours[cell] {
            walls.push((cell, neighbour));
            walls.truncate(walls.len() - usize::from(!cages.is_single(neighbour)));
        }
    }
    walls.shuffle(random);
    // A neighbour that no other cage can take comes first.
    let last_chance = walls.iter().find(|wall| room_around(cages, wall.1) == 0 && cages.open(wall));
    last_chance.or_else(|| walls.iter().find(|wall| cages.open(wall))).copied()
}

/// Opens a wall of a small cage.
fn absorb_small(cages: &mut Partition, wall: &Wall) -> bool {
    (cages.is_small(wall.0) || cages.is_small(wall.1)) && cages.open(wall)
}
