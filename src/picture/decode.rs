//! From a file's bytes to upright pixels.

use std::fmt::Display;
use std::io::Cursor;

use zune_jpeg::ScanlineReadStatus;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::error::{PictureError, check_time};
use super::image::{Image, ImageBuilder, reserved};
use crate::Limits;

/// The most that is decoded. WebP's decoder holds several copies of the whole picture, and cannot be interrupted.
const MAX_MEGAPIXELS: u64 = 100;
const MAX_WEBP_MEGAPIXELS: u64 = 25;

/// The longest side, which is JPEG's limit too.
const MAX_SIDE: u32 = 65_535;

/// Decodes a PNG, WebP or JPEG file, and obeys its orientation tag.
pub fn decode(bytes: &[u8], limits: &Limits) -> Result<Image, PictureError> {
    let (rows, exif) = match bytes.first() {
        Some(0x89) => png(bytes, limits),
        Some(b'R') => webp(bytes),
        _ => jpeg(bytes, limits),
    }?;
    check_time(limits)?;
    Ok(rows.finish()?.upright(exif.and_then(|exif| orientation(&exif)).unwrap_or(1)))
}

/// A picture as it is stored, and its EXIF data.
type Decoded = Result<(ImageBuilder, Option<Vec<u8>>), PictureError>;

fn png(bytes: &[u8], limits: &Limits) -> Decoded {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = allowed(decoder.read_header_info().map_err(damaged)?.size(), MAX_MEGAPIXELS)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let channels = reader.output_color_type().0.samples();
    let mut rows = ImageBuilder::new(width, height, channels)?;
    // No row of an interlaced picture is complete before its last passes.
    let mut interlaced = zeroed(if reader.info().interlaced { width * height * channels } else { 0 })?;
    while let Some(row) = reader.next_interlaced_row().map_err(damaged)? {
        check_time(limits)?;
        match row.interlace() {
            png::InterlaceInfo::Adam7(pass) => {
                png::expand_interlaced_row(&mut interlaced, width * channels, row.data(), pass, 8 * channels as u8);
            }
            png::InterlaceInfo::Null(_) => rows.push_row(row.data()),
        }
    }
    for row in interlaced.chunks_exact(width * channels) {
        check_time(limits)?;
        rows.push_row(row);
    }
    // EXIF data may follow the pixels. Damage there takes nothing from them.
    reader.finish().ok();
    Ok((rows, reader.info().exif_metadata.as_deref().map(Vec::from)))
}

fn webp(bytes: &[u8]) -> Decoded {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = allowed(decoder.dimensions(), MAX_WEBP_MEGAPIXELS)?;
    let channels = if decoder.has_alpha() { 4 } else { 3 };
    let mut pixels = zeroed(width * height * channels)?;
    decoder.read_image(&mut pixels).map_err(damaged)?;
    let mut rows = ImageBuilder::new(width, height, channels)?;
    pixels.chunks_exact(width * channels).for_each(|row| rows.push_row(row));
    decoder.set_memory_limit(bytes.len());
    Ok((rows, decoder.exif_metadata().map_err(damaged)?))
}

fn jpeg(bytes: &[u8], limits: &Limits) -> Decoded {
    let failure = |error: DecodeErrors| match error {
        DecodeErrors::Cancelled => PictureError::Interrupted,
        error if error.to_string().contains("allocate") => PictureError::OutOfMemory,
        error => damaged(error),
    };
    // A strict decoder refuses stray bytes between segments, which harm nothing. A lax one makes up missing pixels.
    let lax = DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::RGB);
    let lax = lax.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), lax);
    decoder.decode_headers().map_err(failure)?;
    decoder.set_options(lax.set_strict_mode(true));
    let limits = limits.clone();
    decoder.set_cancel(move || check_time(&limits).is_err());

    let size = decoder.info().map_or((0, 0), |info| (info.width.into(), info.height.into()));
    let (width, height) = allowed(size, MAX_MEGAPIXELS)?;
    let exif = decoder.exif().cloned();
    let (mut rows, mut row) = (ImageBuilder::new(width, height, 3)?, vec![0; 3 * width]);
    let mut scanlines = decoder.scanline_output();
    while let ScanlineReadStatus::RowsProcessed { rows: 1 } =
        scanlines.read_scanlines(&mut row, 3 * width).map_err(failure)?
    {
        rows.push_row(&row);
    }
    Ok((rows, exif))
}

fn allowed((width, height): (u32, u32), megapixels: u64) -> Result<(usize, usize), PictureError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(damaged("it has no pixels")),
        pixels if pixels > megapixels * 1_000_000 => Err(PictureError::TooManyPixels { width, height, megapixels }),
        _ if width.max(height) > MAX_SIDE => Err(PictureError::TooLong { limit: MAX_SIDE }),
        _ => Ok((width as usize, height as usize)),
    }
}

fn zeroed(len: usize) -> Result<Vec<u8>, PictureError> {
    let mut buffer = reserved(len)?;
    buffer.resize(len, 0);
    Ok(buffer)
}

fn damaged(cause: impl Display) -> PictureError {
    PictureError::Damaged { cause: cause.to_string().trim().to_owned() }
}

/// The orientation tag in the first directory of EXIF data, which are laid out as a TIFF file.
fn orientation(exif: &[u8]) -> Option<u16> {
    const TAG: usize = 0x0112;
    const ENTRY_LEN: usize = 12;
    let tiff = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
    let number = |at: usize, len: usize| {
        let (bytes, push) = (tiff.get(at..)?.get(..len)?.iter(), |number, &byte| number << 8 | usize::from(byte));
        Some(if tiff.starts_with(b"II") { bytes.rfold(0, push) } else { bytes.fold(0, push) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + index * ENTRY_LEN);
    Some(number(entries.find(|&entry| number(entry, 2) == Some(TAG))? + 8, 2)? as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tag_is_read_in_either_byte_order() {
        let big = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0";
        assert_eq!(orientation(big), Some(6));
        assert_eq!(orientation(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x08\0\0\0"), Some(8));
        assert!((0..20).all(|len| orientation(&big[..len]).is_none()));
    }
}
