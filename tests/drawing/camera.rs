//! What a camera does to a page.

use jpeg_encoder::{ColorType, Encoder};
use rand::{Rng, RngExt};

use super::canvas::{Canvas, Colour, Random, mix};

/// How a page lies before the camera.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    /// Clockwise, in radians.
    pub angle: f32,
    /// How much farther away the right side and the bottom are than the middle.
    pub tilt: [f32; 2],
    /// How far the middle of the page bulges, as a share of its height.
    pub curl: f32,
    /// How far its left side sinks towards a book's spine, likewise. It narrows there too.
    pub spine: f32,
}

impl Pose {
    /// The page on a table, in a square picture that is `room` times as wide.
    pub fn view(self, page: &Canvas, room: f32, table: Colour) -> Canvas {
        let (side, half) = ((page.width as f32 * room) as usize, page.width as f32 / 2.0);
        let (sin, cos) = self.angle.sin_cos();
        let pixel = |index: usize| {
            let [x, y] = [index % side, index / side].map(|pixel| pixel as f32 / half - room);
            let depth = 1.0 - self.tilt[0] * x - self.tilt[1] * y;
            let (u, v) = ((x * cos + y * sin) / depth, (y * cos - x * sin) / depth);
            let sunk = 2.0 * self.spine * u.min(0.0).powi(2);
            let (u, v) = (u - sunk, v * (1.0 + sunk / 2.0) - sunk);
            let (x, y) = ((u + 1.0) * half, (v + 2.0 * self.curl * (1.0 - u * u) + 1.0) * half);
            if x.min(y) < 0.0 || x.max(y) >= (page.width - 1) as f32 {
                return table;
            }
            let row = |y: usize| {
                let left = y * page.width + x as usize;
                mix(page.pixels[left], page.pixels[left + 1], x.fract())
            };
            mix(row(y as usize), row(y as usize + 1), y.fract())
        };
        Canvas { width: side, height: side, pixels: (0..side * side).map(pixel).collect(), ..*page }
    }
}

/// The faults of the light, the lens and the sensor.
#[derive(Clone, Copy)]
pub struct Camera {
    /// The standard deviation of the blur across and down, in pixels.
    pub blur: [f32; 2],
    pub sharpening: f32,
    /// Above 1 ink spreads, and below 1 it thins.
    pub gamma: f32,
    /// What is left of white and added to black, and how the light changes across and down the picture.
    pub exposure: f32,
    pub haze: f32,
    pub gradient: [f32; 2],
    pub noise: f32,
}

impl Camera {
    /// A camera whose blur is at most about this many pixels.
    pub fn random(blur: f32, random: &mut Random) -> Self {
        let (blur, exposure) = (random.random_range(0.25..1.0) * blur, random.random_range(0.25..0.85));
        Self {
            blur: [0; 2].map(|_| blur * random.random_range(0.8..1.2)),
            sharpening: random.random_range(-1.0..1.0_f32).max(0.0),
            gamma: random.random_range(0.7..1.5),
            exposure,
            haze: random.random_range(0.0..60.0),
            gradient: [0; 2].map(|_| random.random_range(-0.3..0.3)),
            noise: exposure * random.random_range(1.0..8.0),
        }
    }

    /// Photographs bytes that have this many channels a pixel.
    pub fn shoot(&self, bytes: &[u8], width: usize, channels: usize, random: &mut Random) -> Vec<u8> {
        let row_len = width * channels;
        let blur =
            |values: &[f32], [across, down]: [f32; 2]| blurred(&blurred(values, channels, across), row_len, down);
        let tones: Vec<f32> = (0..=255_u8).map(|tone| 255.0 * (f32::from(tone) / 255.0).powf(self.gamma)).collect();
        let mut values = blur(&bytes.iter().map(|&byte| tones[usize::from(byte)]).collect::<Vec<_>>(), self.blur);
        let height = values.len() / row_len;
        for (y, row) in values.chunks_exact_mut(row_len).enumerate() {
            let light = 1.0 + self.gradient[1] * (y as f32 / height as f32 - 0.5);
            for (x, value) in row.iter_mut().enumerate() {
                let light = light + self.gradient[0] * (x as f32 / row_len as f32 - 0.5);
                // The sum of four random bytes is close to normal, with this mean and deviation.
                let grain =
                    (f32::from(random.next_u32().to_le_bytes().map(u16::from).iter().sum::<u16>()) - 510.0) / 148.0;
                *value = (*value * self.exposure + self.haze) * light + grain * self.noise;
            }
        }
        let soft = blur(&values, [1.2; 2]);
        values.iter().zip(soft).map(|(value, soft)| (value + (value - soft) * self.sharpening) as u8).collect()
    }
}

/// A Gaussian blur over values that lie `stride` apart.
fn blurred(values: &[f32], stride: usize, deviation: f32) -> Vec<f32> {
    let reach = (2.5 * deviation).ceil() as usize;
    let weight = |tap: usize| (-0.5 * (tap.abs_diff(reach) as f32 / deviation).powi(2)).exp();
    let total: f32 = (0..=2 * reach).map(weight).sum();
    let padding = reach * stride;
    let padded = [&values[..padding], values, &values[values.len() - padding..]].concat();
    let mut sums = vec![0.0; values.len()];
    for tap in 0..=2 * reach {
        let weight = weight(tap) / total;
        sums.iter_mut().zip(&padded[tap * stride..]).for_each(|(sum, value)| *sum += weight * value);
    }
    sums
}

/// A JPEG file of a square picture, which may carry EXIF data.
pub fn jpeg(bytes: &[u8], side: usize, quality: u8, exif: Option<&[u8]>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, quality);
    if let Some(exif) = exif {
        encoder.add_exif_metadata(exif).expect("the data are short");
    }
    let colours = if bytes.len() == side * side { ColorType::Luma } else { ColorType::Rgb };
    encoder.encode(bytes, side as u16, side as u16, colours).expect("the picture is square");
    file
}
