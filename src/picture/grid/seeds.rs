//! Places where a grid may be: crossings of lines, with neighbours at even distances.

use std::ops::RangeInclusive;

use crate::picture::vision::plane::{Plane, Polarity};
use crate::picture::vision::point::{Frame, Point};

/// The sides of the cells that are found, in pixels. They span more than the factor of two between a pyramid's levels.
const CELL: RangeInclusive<usize> = 11..=32;

/// A crossing's arms are looked at this far from it.
const ARM: [usize; 2] = [3, 7];

/// A line is averaged over this many pixels either way along it, and may be this wide either way across.
const ALONG: usize = 2;
const ACROSS: usize = 3;

/// The least contrast of an arm, summed along it.
const FAINTEST: i16 = 7;

/// Cells whose corners are crossings of nearly upright lines, the clearest first.
pub fn seeds(plane: &Plane, polarity: Polarity) -> Vec<Frame> {
    let Plane { width, height, .. } = *plane;
    let margin = ARM[1] + ALONG;
    if width.min(height) <= 3 * margin {
        return Vec::new();
    }
    let strength = crossing_strength(plane, polarity);
    let peaks = slide(&slide(&strength, 1, ACROSS, i16::max), width, ACROSS, i16::max);
    let is_crossing = |index: usize| strength[index] >= FAINTEST && strength[index] == peaks[index];
    let point = |index: usize| Point::new((index % width) as f32 + 0.5, (index / width) as f32 + 0.5);

    // The step to the next crossing along a line, which may lean a little.
    let next = |from: usize, along: isize, across: isize| {
        CELL.map(|distance| distance as isize).find_map(|distance| {
            let lean = 1 + distance / 6;
            let mut places =
                (-lean..=lean).filter_map(|side| from.checked_add_signed(distance * along + side * across));
            Some(point(places.find(|&index| index < strength.len() && is_crossing(index))?) - point(from))
        })
    };
    let even_step = |from: usize, along: isize, across: isize| {
        let forward = next(from, along, across)?;
        let back = next(from, -along, across)?;
        ((forward + back).length() < 0.3 * forward.length()).then_some((forward - back) * 0.5)
    };

    let mut seeds = Vec::new();
    for index in (margin * width..(height - margin) * width).filter(|&index| is_crossing(index)) {
        if let Some(right) = even_step(index, 1, width as isize)
            && let Some(down) = even_step(index, width as isize, 1)
            && (0.6..1.7).contains(&(right.length() / down.length()))
        {
            seeds.push((strength[index], Frame { origin: point(index), right, down }));
        }
    }
    seeds.sort_by_key(|&(strength, _)| -strength);
    seeds.into_iter().map(|(_, seed)| seed).collect()
}

/// For each pixel, the contrast of the faintest of four arms that leave it.
fn crossing_strength(plane: &Plane, polarity: Polarity) -> Vec<i16> {
    let sign = if polarity == Polarity::Dark { -1 } else { 1 };
    let ink: Vec<i16> = plane.pixels.iter().map(|&pixel| sign * i16::from(pixel)).collect();
    let mut strength = vec![i16::MAX; ink.len()];
    for (along, across) in [(1, plane.width), (plane.width, 1)] {
        // A top-hat filter: what is left when everything wider than a line is taken away.
        let mut lines = slide(&ink, along, ALONG, i16::wrapping_add);
        let wide = slide(&slide(&lines, across, ACROSS, i16::min), across, ACROSS, i16::max);
        lines.iter_mut().zip(&wide).for_each(|(line, wide)| *line -= wide);
        for distance in ARM {
            combine_both_ways(&mut strength, &lines, distance * along, i16::min);
        }
    }
    strength
}

/// Combines each value with those up to `reach` strides before and after it. Rows run on into each other.
fn slide(values: &[i16], stride: usize, reach: usize, combine: impl Fn(i16, i16) -> i16 + Copy) -> Vec<i16> {
    let mut combined = values.to_vec();
    (1..=reach).for_each(|step| combine_both_ways(&mut combined, values, step * stride, combine));
    combined
}

fn combine_both_ways(into: &mut [i16], values: &[i16], shift: usize, combine: impl Fn(i16, i16) -> i16) {
    for ((into, &before), &after) in into[shift..].iter_mut().zip(values).zip(&values[2 * shift..]) {
        *into = combine(*into, combine(before, after));
    }
}
