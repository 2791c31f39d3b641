//! Trains the networks that read pictures, on puzzles that it draws itself. See docs/pictures.md.
//!
//!     cargo run --release --example train -- /usr/share/fonts src/picture/weights [digit|sum|wall]...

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
use lessons::{COURSES, Course};
use specimen::{Fonts, Specimen};

const SEED: u64 = 405;
const BATCH: usize = 32;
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
    for course in COURSES.iter().filter(|course| names.is_empty() || names.iter().any(|name| name == course.name)) {
        fs::write(Path::new(output).join(course.name).with_extension("bin"), train(course, &fonts))?;
    }
    Ok(())
}

fn train(course: &Course, fonts: &Fonts) -> Vec<u8> {
    let random = &mut Random::seed_from_u64(SEED);
    let mut learner = Learner::new((course.network)(), random);
    let mut pool: Vec<_> = (0..POOL).map(|_| Specimen::random(course.killers, fonts, random)).collect();
    let mut loss = 0.0;
    for step in 1..=course.steps {
        if step % STEPS_PER_PICTURE == 0 {
            pool[step / STEPS_PER_PICTURE % POOL] = Specimen::random(course.killers, fonts, random);
        }
        let batch: Vec<_> = (0..BATCH).map(|_| (course.example)(&pool[random.random_range(0..POOL)], random)).collect();
        loss += learner.learn(&batch, step as f32 / course.steps as f32);
        if step % STEPS_PER_REPORT == 0 {
            println!("{}: step {step} of {}, loss {:.4}", course.name, course.steps, loss / STEPS_PER_REPORT as f32);
            loss = 0.0;
        }
    }
    learner.stored_weights()
}
