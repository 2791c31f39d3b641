//! A picture's brightness, at every scale.

use super::point::{Frame, Point};

/// A grey picture of at least one pixel.
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

impl Plane {
    /// The brightness of pixels that are red, green and blue bytes.
    pub fn from_rgb(width: usize, height: usize, rgb: &[u8]) -> Self {
        Self { width, height, pixels: rgb.as_chunks().0.iter().map(luma).collect() }
    }

    /// Interpolates between pixels. Those on the border go on for ever.
    fn at(&self, point: Point) -> f32 {
        let x = (point.x - 0.5).clamp(0.0, (self.width - 1) as f32);
        let y = (point.y - 0.5).clamp(0.0, (self.height - 1) as f32);
        let (left, top) = (x as u32, y as u32);
        let (across, down) = (x - left as f32, y - top as f32);
        let (left, top) = (left as usize, top as usize);
        let (right, bottom) = ((left + 1).min(self.width - 1), (top + 1).min(self.height - 1));
        let row = |y: usize| {
            let pixel = |x: usize| f32::from(self.pixels[y * self.width + x]);
            pixel(left) + (pixel(right) - pixel(left)) * across
        };
        row(top) + (row(bottom) - row(top)) * down
    }

    fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut pixels = Vec::with_capacity(width * height);
        for rows in self.pixels.chunks_exact(2 * self.width) {
            let (upper, lower) = rows.split_at(self.width);
            let mean = |(&[a, b], &[c, d]): (&[u8; 2], &[u8; 2])| {
                ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d) + 2) / 4) as u8
            };
            pixels.extend(upper.as_chunks().0.iter().zip(lower.as_chunks().0).map(mean));
        }
        Self { width, height, pixels }
    }
}

/// The brightness of a colour.
pub fn luma(&[red, green, blue]: &[u8; 3]) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8) as u8
}

/// A plane, halved again and again.
pub struct Pyramid {
    pub levels: Vec<Plane>,
}

impl Pyramid {
    pub fn new(plane: Plane) -> Self {
        let mut levels = vec![plane];
        while let Some(last) = levels.last().filter(|last| last.width.min(last.height) >= 32) {
            levels.push(last.halved());
        }
        Self { levels }
    }

    /// What a frame shows, as `columns` by `rows` values in reading order. The scale is chosen so that no thin line
    /// slips between two columns.
    pub fn sample(&self, frame: Frame, columns: usize, rows: usize) -> Vec<f32> {
        let step = frame.right.length() / columns as f32;
        let level = (step.log2().round().max(0.0) as usize).min(self.levels.len() - 1);
        let (plane, scale) = (&self.levels[level], 0.5_f32.powi(level as i32));
        let right = frame.right * (scale / columns as f32);
        let mut values = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            let start = frame.at(0.5 / columns as f32, (row as f32 + 0.5) / rows as f32) * scale;
            values.extend((0..columns as u16).map(|column| plane.at(start + right * f32::from(column))));
        }
        values
    }
}

/// Whether ink is darker or lighter than its paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polarity {
    Dark,
    Light,
}

impl Polarity {
    pub fn opposite(self) -> Self {
        if self == Self::Dark { Self::Light } else { Self::Dark }
    }

    /// How much ink a brightness stands for, from 0 to 255.
    pub fn ink(self, brightness: f32) -> f32 {
        if self == Self::Dark { 255.0 - brightness } else { brightness }
    }
}

/// The value that this share of the values lie below, or 0 if there are none.
pub fn quantile(values: &[f32], share: f32) -> f32 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.to_vec().select_nth_unstable_by((last as f32 * share).round() as usize, f32::total_cmp).1
}
