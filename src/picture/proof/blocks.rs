//! The blocks, from the weights of the grid's lines.

use itertools::Itertools;

use crate::BlockShape;
use crate::model::CellIndex;
use crate::picture::evidence::{EdgeEvidence, Evidence, join};
use crate::picture::vision::plane::quantile;

/// How much heavier than the other lines those between blocks are, at the least.
const HEAVIER: f32 = 1.25;

/// The shape that the heavy lines show, if any do.
pub fn drawn(evidence: &Evidence) -> Option<BlockShape> {
    let contrast = |&shape: &BlockShape| {
        let [between, within] = [true, false].map(|wanted| {
            let edges = evidence.edges.iter().filter(|edge| parts_blocks(evidence, edge, shape) == wanted);
            quantile(&edges.map(|edge| edge.weight).collect::<Vec<_>>(), if wanted { 0.3 } else { 0.5 })
        });
        (between / (within + 1.0), shape)
    };
    let best = shapes(evidence.size).iter().map(contrast).max_by(|a, b| a.0.total_cmp(&b.0));
    best.filter(|&(contrast, _)| contrast > HEAVIER).map(|(_, shape)| shape)
}

/// The usual shape, and that on its side.
pub fn shapes(size: usize) -> Vec<BlockShape> {
    let Some(usual @ BlockShape { height, width }) = BlockShape::usual(size) else { return Vec::new() };
    if height == width { vec![usual] } else { vec![usual, BlockShape { height: width, width: height }] }
}

/// Each cell's region, if the heaviest lines divide the grid into equal regions that are not the usual blocks.
pub fn jigsaw(evidence: &Evidence) -> Option<Vec<CellIndex>> {
    let edges = evidence.edges.iter().sorted_by(|one, other| one.weight.total_cmp(&other.weight));
    let lightest: Vec<_> = edges.map(|edge| edge.cells).collect();
    let regions = |open: usize| join(evidence.cells.len(), &lightest[..open], None);
    let counts: Vec<usize> = (0..lightest.len()).collect();
    let regions = regions(counts.partition_point(|&open| regions(open).iter().unique().count() > evidence.size));
    let is_wall = |edge: &EdgeEvidence| regions[edge.cells[0]] != regions[edge.cells[1]];
    let are_blocks = |shape| evidence.edges.iter().all(|edge| is_wall(edge) == parts_blocks(evidence, edge, shape));
    // In a Latin square, the lines of one direction may all be a little heavier.
    let turns = |step| evidence.edges.iter().any(|edge| is_wall(edge) && edge.cells[1] - edge.cells[0] == step);
    let is_jigsaw = regions.iter().counts().values().all(|&count| count == evidence.size)
        && turns(1)
        && turns(evidence.size)
        && !shapes(evidence.size).into_iter().any(are_blocks);
    is_jigsaw.then_some(regions)
}

/// Whether heavy lines run where no blocks end, and not where they do.
pub fn are_irregular(evidence: &Evidence) -> bool {
    let heavy: Vec<_> = evidence.edges.iter().filter(|edge| edge.is_heavy).collect();
    let strays = |&shape: &BlockShape| heavy.iter().filter(|edge| !parts_blocks(evidence, edge, shape)).count();
    heavy.len() >= evidence.size
        && drawn(evidence).is_none()
        && shapes(evidence.size).iter().all(|shape| strays(shape) >= evidence.size)
}

pub fn parts_blocks(evidence: &Evidence, edge: &EdgeEvidence, shape: BlockShape) -> bool {
    let [one, other] = edge.cells.map(|index| shape.block_of(evidence.cell(index)));
    one != other
}
