//! A picture's pixels, gathered row by row so that a large one is never held at its full size.

use super::error::PictureError;
use super::vision::plane::luma;
use super::vision::point::Point;

/// A picture is shrunk by a whole factor until it has at most this many pixels.
const KEPT_PIXELS: usize = 16_000_000;

/// At least one pixel, each of a red, a green and a blue byte.
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub rgb: Vec<u8>,
}

impl Image {
    /// The colour of the nearest pixel.
    pub fn at(&self, point: Point) -> [u8; 3] {
        let (x, y) = ((point.x as usize).min(self.width - 1), (point.y as usize).min(self.height - 1));
        self.rgb.as_chunks().0[y * self.width + x]
    }

    /// Undoes an EXIF orientation: 2 to 4 mirror the picture, and 5 to 8 also exchange its rows and columns.
    pub fn upright(self, orientation: u16) -> Self {
        if !(2..=8).contains(&orientation) {
            return self;
        }
        let is_transposed = orientation >= 5;
        let (flips_x, flips_y) = (matches!(orientation, 2 | 3 | 7 | 8), matches!(orientation, 3 | 4 | 6 | 7));
        let (width, height) = if is_transposed { (self.height, self.width) } else { (self.width, self.height) };
        let mut rgb = Vec::with_capacity(self.rgb.len());
        for row in 0..height {
            for column in 0..width {
                let (x, y) = if is_transposed { (row, column) } else { (column, row) };
                let (x, y) =
                    (if flips_x { self.width - 1 - x } else { x }, if flips_y { self.height - 1 - y } else { y });
                rgb.extend_from_slice(&self.rgb.as_chunks::<3>().0[y * self.width + x]);
            }
        }
        Self { width, height, rgb }
    }
}

/// Makes an [`Image`] of a decoder's rows.
pub struct ImageBuilder {
    /// The size of the image, and how many decoded pixels lie along each side of one of its own.
    width: usize,
    height: usize,
    factor: usize,
    /// Grey or colour, with or without opacity.
    channels: usize,
    /// Each colour is multiplied by its pixel's opacity.
    rgb: Vec<u8>,
    /// Empty if the file has none.
    opacity: Vec<u8>,
    /// The totals of red, green, blue and opacity for the row that is being gathered, and how many rows they hold.
    totals: Vec<[u32; 4]>,
    rows: usize,
}

impl ImageBuilder {
    pub fn new(width: usize, height: usize, channels: usize) -> Result<Self, PictureError> {
        let factor = (1..width.min(height)).find(|factor| (width / factor) * (height / factor) <= KEPT_PIXELS);
        let factor = factor.unwrap_or(1);
        let (width, height) = (width / factor, height / factor);
        let rgb = reserved(3 * width * height)?;
        let opacity = reserved(if channels.is_multiple_of(2) { width * height } else { 0 })?;
        Ok(Self { width, height, factor, channels, rgb, opacity, totals: vec![[0; 4]; width], rows: 0 })
    }

    pub fn push_row(&mut self, row: &[u8]) {
        if self.factor == 1 && self.channels == 3 {
            return self.rgb.extend_from_slice(row);
        }
        for (total, pixels) in self.totals.iter_mut().zip(row.chunks_exact(self.factor * self.channels)) {
            for pixel in pixels.chunks_exact(self.channels) {
                let [red, green, blue, opacity] = match *pixel {
                    [red, green, blue, opacity] => [red, green, blue, opacity],
                    [red, green, blue] => [red, green, blue, 255],
                    [grey, opacity] => [grey, grey, grey, opacity],
                    _ => [pixel[0], pixel[0], pixel[0], 255],
                };
                let opacity = u32::from(opacity);
                total[0] += u32::from(red) * opacity;
                total[1] += u32::from(green) * opacity;
                total[2] += u32::from(blue) * opacity;
                total[3] += 255 * opacity;
            }
        }
        self.rows += 1;
        if self.rows == self.factor {
            self.end_row();
        }
    }

    fn end_row(&mut self) {
        let scale = 1.0 / (255 * self.factor * self.factor) as f32;
        let mean = |total: u32| (total as f32 * scale + 0.5) as u8;
        for &[red, green, blue, opacity] in &self.totals {
            self.rgb.extend_from_slice(&[mean(red), mean(green), mean(blue)]);
            if self.channels.is_multiple_of(2) {
                self.opacity.push(mean(opacity));
            }
        }
        self.totals.fill([0; 4]);
        self.rows = 0;
    }

    /// The image, which lies on white unless that would hide its ink.
    pub fn finish(mut self) -> Result<Image, PictureError> {
        if self.rgb.len() != 3 * self.width * self.height {
            return Err(PictureError::Damaged { cause: "rows are missing".into() });
        }
        if !self.is_light_ink() {
            for (colour, opacity) in self.rgb.as_chunks_mut::<3>().0.iter_mut().zip(self.opacity) {
                colour.iter_mut().for_each(|value| *value += 255 - opacity);
            }
        }
        Ok(Image { width: self.width, height: self.height, rgb: self.rgb })
    }

    /// Whether most of it is transparent, and next to nothing of the rest is dark.
    fn is_light_ink(&self) -> bool {
        let (mut solid, mut dark) = (0, 0);
        for (colour, &opacity) in
            self.rgb.as_chunks().0.iter().zip(&self.opacity).filter(|(_, opacity)| **opacity > 127)
        {
            solid += 1;
            dark += usize::from(luma(colour) < opacity / 2);
        }
        2 * solid < self.opacity.len() && 50 * dark < solid
    }
}

/// An empty buffer with room for this many bytes, if the system can spare them.
pub fn reserved(len: usize) -> Result<Vec<u8>, PictureError> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(len).map_err(|_| PictureError::OutOfMemory)?;
    Ok(buffer)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn image(width: usize, channels: usize, pixels: &[u8]) -> Image {
        let mut builder = ImageBuilder::new(width, pixels.len() / (width * channels), channels).unwrap();
        pixels.chunks(width * channels).for_each(|row| builder.push_row(row));
        builder.finish().unwrap()
    }

    #[test]
    fn every_orientation_is_undone() {
        // How the rows `abc` and `def` are stored under each value of the tag.
        for (tag, stored) in (1..).zip(["abcdef", "cbafed", "fedcba", "defabc", "adbecf", "cfbead", "fcebda", "daebfc"])
        {
            let upright = image(if tag < 5 { 3 } else { 2 }, 1, stored.as_bytes()).upright(tag);
            assert_eq!((upright.width, upright.rgb), (3, image(3, 1, b"abcdef").rgb), "{tag}");
        }
    }

    #[test]
    fn a_large_picture_is_shrunk_by_averaging() {
        let (width, height) = (4003, 4001);
        let pixels: Vec<u8> = [10, 30].repeat(width * height / 2 + 1);
        let shrunk = image(width, 1, &pixels[..width * height]);
        assert_eq!((shrunk.width, shrunk.height), (2001, 2000));
        assert!(shrunk.rgb.iter().all(|&value| value == 20));
    }
}
