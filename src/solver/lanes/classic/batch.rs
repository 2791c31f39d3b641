//! Many puzzles at once: one in each lane, each with its own stack of alternatives.

use super::board::{Node, WORDS, node_of, write_grid};
use super::choice::{rank_cells, split_of};
use super::sweep::sweep;
use crate::bits::bits;
use crate::model::ClassicGrid;
use crate::solver::lanes::simd::{LaneSet, Lanes32};
use crate::solver::{Answer, Goal, Status, Watch};

/// A puzzle that needs more guesses than this is left to a search that has all lanes and can be timed.
pub(super) const MOST_GUESSES: u64 = 4000;

/// Ranking costs most of a sweep however few lanes need it, so stalled lanes wait until they are this many.
const MIN_STALLED_LANES: u32 = 4;

const SWEEPS_PER_CHECK: u32 = 1024;

/// What a lane is working on.
#[derive(Clone, Copy, Default)]
struct LanePuzzle {
    puzzle: usize,
    depth: usize,
    guesses: u64,
}

pub(super) struct Batch<V> {
    words: [V; WORDS],
    placed: [V; 3],
    lanes: [LanePuzzle; 16],
    /// `[depth * lanes + lane]`, so that shallow searches touch little memory.
    stacks: Vec<Node>,
}

/// The puzzles of one call, and what is asked of them.
pub(super) struct Job<'a> {
    pub(super) puzzles: &'a [ClassicGrid],
    /// They start as interrupted, and those left so need a search of their own.
    pub(super) answers: &'a mut [Answer<ClassicGrid>],
    pub(super) goal: Goal,
    pub(super) most_guesses: u64,
    pub(super) watch: Watch<'a>,
}

impl<V: Lanes32> Batch<V> {
    pub(super) fn new() -> Self {
        Self { words: [V::zero(); WORDS], placed: [V::zero(); 3], lanes: Default::default(), stacks: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn solve(&mut self, job: &mut Job) {
        let mut waiting = 0..job.puzzles.len();
        let mut busy: LaneSet = 0;
        for sweeps in 1u32.. {
            for lane in bits(V::EVERY_LANE & !busy) {
                let Some(puzzle) = waiting.next() else { break };
                self.lanes[lane] = LanePuzzle { puzzle, depth: 0, guesses: 0 };
                enter(&mut self.words, &mut self.placed, lane, &node_of(&job.puzzles[puzzle]));
                busy |= 1 << lane;
            }
            if busy == 0 || (sweeps.is_multiple_of(SWEEPS_PER_CHECK) && job.watch.is_over()) {
                return;
            }

            let swept = sweep(&mut self.words, &mut self.placed);
            let ended = busy & (swept.dead | swept.solved);
            let stalled = busy & !ended & !swept.progressed;
            if stalled != 0 && (stalled.count_ones() >= MIN_STALLED_LANES || stalled | ended == busy) {
                busy &= !self.guess(stalled, job.most_guesses);
            }
            for lane in bits(ended) {
                let is_answered = swept.solved >> lane & 1 == 1 && self.record_solution(lane, job);
                if is_answered || !self.backtrack(lane, job) {
                    job.answers[self.lanes[lane].puzzle].guesses = self.lanes[lane].guesses;
                    busy &= !(1 << lane);
                }
            }
        }
    }

    /// Gives the lanes that gave up instead.
    #[inline(always)]
    fn guess(&mut self, lanes: LaneSet, most_guesses: u64) -> LaneSet {
        let ranks = rank_cells(&self.words);
        let mut given_up = 0;
        for lane in bits(lanes) {
            let Some(split) = split_of(&self.words, lane, ranks.get(lane)) else { continue };
            let state = &mut self.lanes[lane];
            if state.guesses >= most_guesses {
                given_up |= 1 << lane;
                continue;
            }
            let slot = state.depth * V::LANES + lane;
            state.depth += 1;
            state.guesses += 1;
            if slot >= self.stacks.len() {
                self.stacks.resize(slot + V::LANES, Node::default());
            }
            let alternative = &mut self.stacks[slot];
            for (saved, word) in alternative.iter_mut().zip(&self.words) {
                *saved = word.get(lane);
            }
            alternative[split.word] = split.second;
            self.words[split.word].set(lane, split.first);
        }
        given_up
    }

    /// Gives whether the puzzle needs no more search.
    #[inline(always)]
    fn record_solution(&self, lane: usize, job: &mut Job) -> bool {
        let answer = &mut job.answers[self.lanes[lane].puzzle];
        if answer.solution.is_some() {
            answer.status = Status::Multiple;
            return true;
        }
        write_grid(&self.words, lane, &mut answer.solution.insert(ClassicGrid::EMPTY).0);
        if job.goal == Goal::FirstSolution {
            answer.status = Status::Solved;
        }
        job.goal == Goal::FirstSolution
    }

    /// Takes up the lane's latest alternative. With none left, it completes the answer and gives `false`.
    #[inline(always)]
    fn backtrack(&mut self, lane: usize, job: &mut Job) -> bool {
        let state = &mut self.lanes[lane];
        if state.depth == 0 {
            let answer = &mut job.answers[state.puzzle];
            answer.status = if answer.solution.is_some() { Status::Unique } else { Status::NoSolution };
            return false;
        }
        state.depth -= 1;
        enter(&mut self.words, &mut self.placed, lane, &self.stacks[state.depth * V::LANES + lane]);
        true
    }
}

/// Puts a node into a lane.
#[inline(always)]
fn enter<V: Lanes32>(words: &mut [V; WORDS], placed: &mut [V; 3], lane: usize, node: &Node) {
    for (word, &saved) in words.iter_mut().zip(node) {
        word.set(lane, saved);
    }
    for digits in placed {
        digits.set(lane, 0);
    }
}
