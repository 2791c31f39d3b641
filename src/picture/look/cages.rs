//! Whether the grid has cages, what shows them (outlines, colours or heavy lines), and in which corner their labels are.

use itertools::Itertools;

use super::labels::{self, Characters};
use super::scene::Scene;
use crate::model::CellIndex;
use crate::picture::evidence::{CageStyle, EdgeEvidence, Evidence, join};
use crate::picture::vision::design::label::Placement;

/// The log-odds of a wall that a change of colour shows.
const COLOURED_WALL: f32 = 5.0;

/// Whether each is on the right, and at the bottom. The usual one is first.
const CORNERS: [[bool; 2]; 4] = [[false, false], [true, true], [true, false], [false, true]];

/// What shows where a cage ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cue {
    Outlines,
    Colours,
    HeavyLines,
}

/// The labels that are seen in one corner of the cells, and the cue that they agree with best.
struct Attempt {
    corner: [bool; 2],
    placement: Placement,
    labels: Vec<Characters>,
    cue: Cue,
    agreement: f32,
}

/// If there are cages, adds their style and labels to the evidence, and their walls where those are not outlines. It
/// gives where the labels stand.
pub fn read(scene: &Scene, evidence: &mut Evidence) -> Placement {
    let cues = [Cue::HeavyLines, Cue::Colours, Cue::Outlines].into_iter().filter(|cue| cue.is_seen(evidence));
    let cues: Vec<_> = cues.map(|cue| (cue, cue.regions(evidence))).collect();
    let mut best: Option<Attempt> = None;
    for corner in CORNERS.into_iter().take(if scene.is_glance { 1 } else { CORNERS.len() }) {
        let Some(attempt) = Attempt::new(scene, corner, &cues) else { continue };
        if best.as_ref().is_none_or(|best| attempt.agreement > best.agreement.max(0.5)) {
            best = Some(attempt);
        }
        if best.as_ref().is_some_and(|best| best.agreement > 0.5) {
            break;
        }
    }
    let Some(Attempt { corner, placement, labels, cue, .. }) = best else { return Placement::usual(CORNERS[0]) };

    let present = || labels.iter().filter(|label| label.present > 0.0);
    let has_operators = 3 * present().filter(|label| label.has_operator()).count() > present().count();
    for (cell, label) in evidence.cells.iter_mut().zip(&labels) {
        cell.label = Some(label.evidence(has_operators));
    }
    if cue != Cue::Outlines {
        evidence.edges.iter_mut().for_each(|edge| edge.outlined = [cue.wall(edge); 2]);
    }
    evidence.cages = Some(CageStyle { corner, has_operators, has_heavy_walls: cue == Cue::HeavyLines });
    placement
}

impl Cue {
    /// The log-odds of a wall.
    fn wall(self, edge: &EdgeEvidence) -> f32 {
        match self {
            Self::Outlines => edge.wall(),
            Self::Colours if edge.parts_shades => COLOURED_WALL,
            Self::Colours => -COLOURED_WALL,
            Self::HeavyLines => edge.heavy,
        }
    }

    fn is_seen(self, evidence: &Evidence) -> bool {
        let walls = |least: f32| evidence.edges.iter().filter(|edge| self.wall(edge) > least).count();
        match self {
            Self::Outlines => walls(3.0) >= evidence.size,
            // Blocks alone make fewer walls than this.
            Self::Colours | Self::HeavyLines => 5 * walls(0.0) > 2 * evidence.edges.len(),
        }
    }

    fn regions(self, evidence: &Evidence) -> Vec<CellIndex> {
        let open: Vec<_> = evidence.edges.iter().filter(|edge| self.wall(edge) <= 0.0).map(|edge| edge.cells).collect();
        join(evidence.cells.len(), &open, None)
    }
}

impl Attempt {
    /// Each cue comes with each cell's region. Of two that agree equally the later is taken.
    fn new(scene: &Scene, corner: [bool; 2], cues: &[(Cue, Vec<CellIndex>)]) -> Option<Self> {
        let (cells, (_, regions)) = (0..scene.cells.len(), cues.last()?);
        let likely: Vec<_> = cells.clone().filter(|&cell| corner != CORNERS[0] || regions[cell] == cell).collect();
        let placement = labels::placement(scene, corner, &likely)?;
        let labels: Vec<_> = cells.map(|cell| Characters::read(scene, cell, placement)).collect();
        // Pencil marks in a shaded Sudoku or a jigsaw must not pass for labels, so some must be longer than a digit,
        // unless there is just one in each region.
        let long = labels.iter().filter(|label| label.present > 0.0 && !label.is_lone_digit()).count();
        let is_labelled = 3 * long >= scene.lattice.size;
        let agreements = cues.iter().map(|(cue, regions)| (*cue, agreement(regions, &labels)));
        let likely = agreements.filter(|&(cue, agreement)| match cue {
            // Outlines with hardly a label are the edges of tiles.
            Cue::Outlines => agreement > -1.4,
            Cue::Colours | Cue::HeavyLines => agreement > if is_labelled { 0.0 } else { 0.9 },
        });
        let (cue, agreement) = likely.max_by(|one, other| one.1.total_cmp(&other.1))?;
        Some(Self { corner, placement, labels, cue, agreement })
    }
}

/// Up to 1: the regions that have a label, less twice those that have none and the labels too many, for each region.
fn agreement(regions: &[CellIndex], labels: &[Characters]) -> f32 {
    let counts = regions.iter().zip(labels).filter(|(_, label)| label.present > 0.0).counts_by(|(region, _)| region);
    let score = |region| counts.get(region).map_or(-2.0, |&labels| 3.0 - 2.0 * labels as f32);
    regions.iter().unique().map(score).sum::<f32>() / regions.iter().unique().count() as f32
}
