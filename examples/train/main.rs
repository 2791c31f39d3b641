//! Trains the networks that read pictures, on puzzles that it draws itself. See docs/pictures.md.
//!
//!     cargo run --release --example train -- /usr/share/fonts src/picture/weights [digit|label|notes|wall]...

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/drawing/mod.rs"]
mod drawing;
#[allow(dead_code, reason = "the reader uses the rest")]
#[path = "../../src/picture/vision/mod.rs"]
mod vision;

mod learner;
mod lessons;
mod specimen;

use std::error::Error;
use std::fs;
use std::path::Path;

use rand::{RngExt, SeedableRng};

use drawing::canvas::Random;
use learner::Learner;
use lessons::{LESSONS, Lesson};
use specimen::{Fonts, Specimen};

const SEED: u64 = 405;
/// Drawing costs as much as learning, so examples come from a pool of pictures that is renewed bit by bit.
const POOL: usize = 300;
const STEPS_PER_PICTURE: usize = 2;
const STEPS_PER_REPORT: usize = 2000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [fonts, output, names @ ..] = &arguments[..] else {
        return Err("give the directory of fonts and the directory to write to".into());
    };
    let fonts = Fonts::load(Path::new(fonts))?;
    for lesson in LESSONS.iter().filter(|lesson| names.is_empty() || names.iter().any(|name| name == lesson.name)) {
        fs::write(Path::new(output).join(lesson.name).with_extension("bin"), train(lesson, &fonts))?;
    }
    Ok(())
}

fn train(lesson: &Lesson, fonts: &Fonts) -> Vec<u8> {
    let random = &mut Random::seed_from_u64(SEED);
    let mut learner = Learner::new((lesson.network)(), random);
    let mut pool: Vec<_> = (0..POOL).map(|_| Specimen::random(lesson.blend, fonts, random)).collect();
    let mut loss = 0.0;
    for step in 1..=lesson.steps {
        if step % STEPS_PER_PICTURE == 0 {
            pool[step / STEPS_PER_PICTURE % POOL] = Specimen::random(lesson.blend, fonts, random);
        }
        let batch: Vec<_> =
            (0..lesson.batch).map(|_| (lesson.example)(&pool[random.random_range(0..POOL)], random)).collect();
        loss += learner.learn(&batch, step as f32 / lesson.steps as f32);
        if step % STEPS_PER_REPORT == 0 {
            println!("{}: step {step} of {}, loss {:.4}", lesson.name, lesson.steps, loss / STEPS_PER_REPORT as f32);
            loss = 0.0;
        }
    }
    learner.stored_weights()
}
