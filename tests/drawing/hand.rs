//! Digits as a pen writes them.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::canvas::{Position, Random};

/// Ways to write 1 to 9. Each has smooth strokes, parted by `|`, through points `xy` of a 10x10 grid.
const SKELETONS: [&[&str]; 9] = [
    &["50 45 49", "50 55 49", "13 41 60|60 55 59", "06 33 70|70 65 69", "22 50|50 55 49|19 49 89"],
    &[
        "12 30 60 72 55 19|19 48 99",
        "12 40 72 66 39 08 26 58 99",
        "11 50 72 45 18 39 98",
        "11 40 70|70 45 19|19 58 98",
        "21 50 73 57 29 07 35 67 98",
    ],
    &[
        "11 40 71 63 34|34 75 87 59 18",
        "10 80|80 34|34 75 78 49 08",
        "20 60 62 34|34 64 77 49 19",
        "12 40 72 44 76 68 29",
    ],
    &[
        "50 23 06|06 46 96|63 66 69",
        "20 13 15 45 85|70 75 69",
        "60 06|06 96|60 65 69",
        "10 03 25 64 80|80 75 79",
        "40 23 16 46 75|73 66 69",
    ],
    &[
        "20 14|14 43 75 78 49 08|20 50 80",
        "80 30 22 24 64 87 59 18",
        "90 50 31|31 24|24 55 67 39 08",
        "30 23 54 67 49 18|31 60 90",
    ],
    &["70 32 16 29 69 87 55 17", "50 23 17 49 78 75 46 38", "60 33 16 28 58 86 64 36 39"],
    &[
        "00 40 80|80 54 39",
        "11 40 80|80 65 49|25 55 95",
        "12 10|10 50 80|80 64 59",
        "01 31 70|70 64 39|15 55 84",
        "03 11 50 81 65 49",
    ],
    &["71 40 11 34 76 69 29 17 44 71", "44 12 40 72 44 17 49 87 44", "61 30 22 55 58 29 17 44 90"],
    &[
        "71 40 12 24 54 71|71 75 69",
        "71 40 12 34 73 71|71 76 59 18",
        "61 30 03 25 63 71|71 65 49",
        "70 31 13 44 71|71 86 69 39 17",
    ],
];

/// The strokes of a digit that is about 1 high and centred on the origin. No two come out alike.
pub fn strokes(digit: u8, random: &mut Random) -> Vec<Vec<Position>> {
    let skeleton = SKELETONS[usize::from(digit - 1)].choose(random).expect("every digit has a skeleton");
    let (width, tremor) = (random.random_range(0.45..1.05), random.random_range(0.02..0.07));
    // One half may be taller or wider than the other, and the whole may bow or climb.
    let [sag, taper, bow, climb] = [0.12, 0.5, 0.1, 0.25].map(|most: f32| random.random_range(-most..most));
    let mut stroke = |stroke: &str| {
        let point = |xy: &str| {
            let [x, y] = [0, 1].map(|axis| f32::from(xy.as_bytes()[axis] - b'0') / 9.0 - 0.5);
            let middle = 1.0 - 4.0 * y * y;
            let [x, y] = [x * (1.0 + taper * y) + bow * middle, y + sag * middle + climb * x];
            [x * width + random.random_range(-tremor..tremor), y + random.random_range(-tremor..tremor)]
        };
        spline(&stroke.split(' ').map(point).collect::<Vec<_>>())
    };
    skeleton.split('|').map(&mut stroke).collect()
}

/// A Catmull-Rom spline through the points.
fn spline(points: &[Position]) -> Vec<Position> {
    let last = points.len() - 1;
    let at = |step: usize| {
        let (index, t) = (step / 4, (step % 4) as f32 / 4.0);
        [0, 1].map(|axis| {
            let [a, b, c, d] =
                [index.saturating_sub(1), index, index + 1, index + 2].map(|i| points[i.min(last)][axis]);
            b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        })
    };
    (0..=4 * last).map(at).collect()
}
