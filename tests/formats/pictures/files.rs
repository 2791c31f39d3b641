//! The kinds of file, whole and damaged.

use super::drawing::camera::{Pose, jpeg};
use super::studio::{Page, png};
use super::{KILLER_4, fails_with, page, reads_as};

/// EXIF data which say that left and right are exchanged.
const MIRRORED: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x02\0\0\0\0\0\0";

#[test]
fn the_tag_is_obeyed_and_a_grid_on_its_side_is_turned() {
    let (puzzle, mut page) = page(KILLER_4);
    let sideways = Pose { angle: std::f32::consts::FRAC_PI_2, ..Pose::default() }.view(&page.canvas(), 1.0, [255.0; 3]);
    let mut mirrored = sideways.clone();
    mirrored.pixels.chunks_mut(sideways.width).for_each(<[_]>::reverse);
    reads_as(&jpeg(&mirrored.rgb(), mirrored.width, 90, Some(MIRRORED)), &puzzle);
}

#[test]
fn a_transparent_webp_lies_on_white() {
    let (puzzle, mut page) = page(KILLER_4);
    let (canvas, mut file) = (page.canvas(), Vec::new());
    let ink: Vec<u8> = canvas.pixels.iter().flat_map(|pixel| [0, 0, 0, 255 - pixel[1] as u8]).collect();
    let side = canvas.width as u32;
    image_webp::WebPEncoder::new(&mut file).encode(&ink, side, side, image_webp::ColorType::Rgba8).unwrap();
    reads_as(&file, &puzzle);
}

#[test]
fn white_ink_lies_on_black() {
    let (puzzle, mut page) = page(KILLER_4);
    (page.style.paper, page.style.surround) = ([255.0; 3], [255.0; 3]);
    let (canvas, mut file) = (page.canvas(), Vec::new());
    let ink: Vec<u8> = canvas.pixels.iter().flat_map(|pixel| [255, 255 - pixel[1] as u8]).collect();
    let mut encoder = png::Encoder::new(&mut file, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    encoder.write_header().unwrap().write_image_data(&ink).unwrap();
    reads_as(&file, &puzzle);
}

#[test]
fn a_tag_after_a_pngs_pixels_is_obeyed() {
    let (puzzle, mut page) = page(KILLER_4);
    let (mut canvas, mut file) = (page.canvas(), Vec::new());
    canvas.pixels.chunks_mut(canvas.width).for_each(<[_]>::reverse);
    let mut encoder = png::Encoder::new(&mut file, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&canvas.rgb()).unwrap();
    writer.write_chunk(png::chunk::eXIf, MIRRORED).unwrap();
    writer.finish().unwrap();
    reads_as(&file, &puzzle);
}

#[test]
fn stray_bytes_between_a_jpegs_segments_are_skipped() {
    let (puzzle, mut page) = page(KILLER_4);
    let canvas = page.canvas();
    let mut file = jpeg(&canvas.rgb(), canvas.width, 90, None);
    let second_segment = 4 + usize::from(u16::from_be_bytes([file[4], file[5]]));
    file.splice(second_segment..second_segment, *b"stray bytes");
    reads_as(&file, &puzzle);
}

#[test]
fn damaged_and_huge_files_are_refused() {
    let canvas = Page::new(&KILLER_4.parse().unwrap(), 20.0, 1).canvas();
    for file in
        [png(&canvas), jpeg(&canvas.rgb(), canvas.width, 90, None), b"RIFF\x20\0\0\0WEBPVP8L\x10\0\0\0".repeat(2)]
    {
        fails_with(&file[..file.len() * 2 / 3], "damaged");
    }
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 10_001, 10_000).write_header());
    fails_with(&header, "limit of 100 megapixels");
}

#[cfg(feature = "cli")]
#[test]
fn a_picture_whose_time_runs_out_is_a_timeout() {
    use sumoku::load::{LoadError, load};

    let picture = page(KILLER_4).1.screenshot();
    let run = crate::common::sumoku(&["solve", "--timeout=1ns"], &picture);
    assert_eq!((run.stdout.as_str(), run.status), ("timeout\n", 3), "{run:?}");
    let limits = sumoku::Limits::default().with_timeout(std::time::Duration::ZERO);
    assert!(matches!(load(&picture, Default::default(), &limits), Err(LoadError::Interrupted { .. })));
}
