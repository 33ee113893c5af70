//! The sprite races: whole frames, from the background to finished 32-bit pixels.
//!
//! `race-sprites COURSE` times every painter. `race-sprites COURSE PAINTER both|video|direct`
//! paints one frame of `--cell`, to be counted.

mod buffer;
mod counted;
mod course;
mod painters;
mod timed;

use std::process::ExitCode;

use counted::{End, count};
use course::Course;
use race_track::{Cell, Options, Outcome};

fn race(options: &Options) -> Outcome {
    let cell = options.cell.unwrap_or(Cell::HEADLINE);
    match options.words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [course] => timed::race(&Course::read(course)?, options),
        [course, painter, "both"] => count(&Course::read(course)?, cell, painter, End::Both),
        [course, painter, "video"] => count(&Course::read(course)?, cell, painter, End::Video),
        [course, painter, "direct"] => count(&Course::read(course)?, cell, painter, End::Direct),
        _ => Err("this program is for `cargo xtask race` to run".into()),
    }
}

fn main() -> ExitCode {
    race_track::main(race)
}
