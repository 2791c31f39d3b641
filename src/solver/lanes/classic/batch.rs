//! Many puzzles at once: one in each lane, each with its own stack of alternatives.
//!
//! Ranking cells costs a sweep however few lanes need it. So there are two groups of lanes, and the stalled lanes of
//! both are ranked in one vector.

use std::ops::Range;

use super::board::{Node, Quads, WORDS, node_of, write_grid};
use super::choice::{Split, rank, split_of};
use super::sweep::sweep;
use crate::bits::bits;
use crate::model::ClassicGrid;
use crate::solver::lanes::search::LaneStates;
use crate::solver::lanes::simd::{LaneSet, Lanes32};
use crate::solver::{Answer, Goal, Status, Watch};

/// A puzzle that needs more guesses than this is left to a search that has all lanes and can be timed.
pub(super) const MOST_GUESSES: u64 = 4000;

const ROUNDS_PER_CHECK: u32 = 512;

/// What a lane is working on.
#[derive(Default)]
struct LanePuzzle {
    puzzle: usize,
    guesses: u64,
    /// The alternatives, of which the first `depth` are in use.
    stack: Vec<Node>,
    depth: usize,
}

/// As many puzzles as a vector has lanes.
struct Group<V> {
    words: [V; WORDS],
    placed: [V; 3],
    lanes: [LanePuzzle; 16],
    busy: LaneSet,
    /// What the latest sweep found in the busy lanes.
    states: LaneStates,
}

pub(super) struct Batch<V> {
    groups: [Group<V>; 2],
    /// The stalled lanes of both groups.
    stalled: [V; WORDS],
    quads: Quads<V>,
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
        Self { groups: [Group::new(), Group::new()], stalled: [V::zero(); WORDS], quads: Quads::new() }
    }

    #[inline(always)]
    pub(super) fn solve(&mut self, job: &mut Job) {
        let mut waiting = 0..job.puzzles.len();
        for group in &mut self.groups {
            (group.busy, group.states) = (0, LaneStates::default());
        }
        for rounds in 1u32.. {
            for group in &mut self.groups {
                group.refill(job, &mut waiting);
            }
            if waiting.is_empty() {
                self.close_up();
            }
            let (mut busy, mut stalled) = (0, 0);
            for group in &mut self.groups {
                if group.busy != 0 {
                    group.states = sweep(&mut group.words, &mut group.placed, group.busy);
                }
                busy += group.busy.count_ones();
                stalled += group.states.stalled.count_ones();
            }
            if busy == 0 || (rounds.is_multiple_of(ROUNDS_PER_CHECK) && job.watch.is_over()) {
                return;
            }
            // Stalled lanes wait until they are over three in eight.
            if 8 * stalled > 3 * busy {
                self.guess(job.most_guesses);
            }
        }
    }

    /// Moves the last puzzles into the first group once they fit, so that only one is left to sweep.
    #[inline(always)]
    fn close_up(&mut self) {
        let [first, second] = &mut self.groups;
        let idle = V::EVERY_LANE & !first.busy;
        if second.busy.count_ones() > idle.count_ones() {
            return;
        }
        for (lane, source) in bits(idle).zip(bits(std::mem::take(&mut second.busy))) {
            let node = std::array::from_fn(|word| second.words[word].get(source));
            enter(&mut first.words, &mut first.placed, lane, &node);
            std::mem::swap(&mut first.lanes[lane], &mut second.lanes[source]);
            first.busy |= 1 << lane;
        }
    }

    /// Guesses in the first group's stalled lanes, and in as many of the second's as fit between them.
    #[inline(always)]
    fn guess(&mut self, most_guesses: u64) {
        let [first, second] = &mut self.groups;
        let (mut sources, mut into) = (V::zero(), 0);
        for lane in bits(first.states.stalled) {
            sources.set(lane, lane as u32);
        }
        for (lane, source) in bits(V::EVERY_LANE & !first.states.stalled).zip(bits(second.states.stalled)) {
            sources.set(lane, source as u32);
            into |= 1 << lane;
        }
        let route = V::route(sources, into);
        for word in 0..WORDS {
            self.stalled[word] = first.words[word].take_lanes(second.words[word], route);
        }
        self.quads.fill(&self.stalled);
        let ranks = rank(&self.stalled);
        for lane in bits(first.states.stalled | into) {
            let group = &mut self.groups[(into >> lane & 1) as usize];
            if let Some(split) = split_of(&self.stalled, lane, ranks.get(lane))
                && let Some(alternative) = group.guess(sources.get(lane) as usize, &split, most_guesses)
            {
                self.quads.copy_lane(lane, alternative);
                alternative[split.word] = split.second;
            }
        }
    }
}

impl<V: Lanes32> Group<V> {
    fn new() -> Self {
        Self {
            words: [V::zero(); WORDS],
            placed: [V::zero(); 3],
            lanes: Default::default(),
            busy: 0,
            states: LaneStates::default(),
        }
    }

    /// Gives each lane that has ended its next alternative, or a waiting puzzle.
    #[inline(always)]
    fn refill(&mut self, job: &mut Job, waiting: &mut Range<usize>) {
        let LaneStates { dead, solved, .. } = std::mem::take(&mut self.states);
        for lane in bits(dead | solved) {
            let is_answered = solved >> lane & 1 == 1 && self.record_solution(lane, job);
            if is_answered || !self.backtrack(lane, job) {
                job.answers[self.lanes[lane].puzzle].guesses = self.lanes[lane].guesses;
                self.busy &= !(1 << lane);
            }
        }
        for lane in bits(V::EVERY_LANE & !self.busy) {
            let Some(puzzle) = waiting.next() else { break };
            let state = &mut self.lanes[lane];
            (state.puzzle, state.guesses, state.depth) = (puzzle, 0, 0);
            // If the compiler sees that the root is taken apart at once, it builds it word by word, not by vectors.
            let root = node_of(&job.puzzles[puzzle]);
            enter(&mut self.words, &mut self.placed, lane, std::hint::black_box(&root));
            self.busy |= 1 << lane;
        }
    }

    /// Takes the first side of a guess, and gives the place for the other. A lane that has had its most gives up instead.
    #[inline(always)]
    fn guess(&mut self, lane: usize, split: &Split, most_guesses: u64) -> Option<&mut Node> {
        let state = &mut self.lanes[lane];
        if state.guesses >= most_guesses {
            self.busy &= !(1 << lane);
            return None;
        }
        state.guesses += 1;
        self.words[split.word].set(lane, split.first);
        if state.depth == state.stack.len() {
            state.stack.push(Node::default());
        }
        state.depth += 1;
        state.stack.get_mut(state.depth - 1)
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
        enter(&mut self.words, &mut self.placed, lane, &state.stack[state.depth]);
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
