//! The search that subsets, fish and wings share: a few bit masks that have few bits between them.

use crate::MAX_SIZE;
use crate::bits::small_count;
use crate::logic::sink::{CONTINUE, Flow};

/// Visits every choice of `count` masks, none empty, that have exactly `width` bits between them.
///
/// `visit` gets a bit for each mask chosen, and their union.
pub fn each_cover(
    masks: impl Iterator<Item = u32>,
    count: usize,
    width: usize,
    mut visit: impl FnMut(u32, u32) -> Flow,
) -> Flow {
    // Each mask is written down, and kept only if it is narrow, which takes no branch.
    let (mut narrow, mut kept) = ([(0, 0); MAX_SIZE], 0);
    for (number, mask) in masks.enumerate() {
        narrow[kept] = (1 << number, mask);
        kept += usize::from((mask != 0) & (small_count(mask) <= width));
    }
    extend(&narrow[..kept], count, width, (0, 0), &mut visit)
}

fn extend(
    rest: &[(u32, u32)],
    count: usize,
    width: usize,
    (chosen, union): (u32, u32),
    visit: &mut impl FnMut(u32, u32) -> Flow,
) -> Flow {
    for (number, &(bit, mask)) in rest.iter().enumerate().take((rest.len() + 1).saturating_sub(count)) {
        let (chosen, union) = (chosen | bit, union | mask);
        match (count, small_count(union)) {
            (1, bits) if bits == width => visit(chosen, union)?,
            (2.., bits) if bits <= width => extend(&rest[number + 1..], count - 1, width, (chosen, union), visit)?,
            _ => {}
        }
    }
    CONTINUE
}
