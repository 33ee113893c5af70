//! The sprite benchmarks: whole frames, from the background to finished 32-bit pixels.
//!
//! `bench-sprites FIXTURE` times every painter. `bench-sprites FIXTURE PAINTER both|video|direct`
//! paints one frame of `--cell`, to be counted.

mod buffer;
mod counted;
mod fixture;
mod painters;
mod timed;

use std::process::ExitCode;

use bench_harness::{Cell, Options, Outcome};
use counted::{End, count};
use fixture::Fixture;

fn benchmark(options: &Options) -> Outcome {
    let cell = options.cell.unwrap_or(Cell::HEADLINE);
    match options.words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [fixture] => timed::benchmark(&Fixture::read(fixture)?, options),
        [fixture, painter, "both"] => count(&Fixture::read(fixture)?, cell, painter, End::Both),
        [fixture, painter, "video"] => count(&Fixture::read(fixture)?, cell, painter, End::Video),
        [fixture, painter, "direct"] => count(&Fixture::read(fixture)?, cell, painter, End::Direct),
        _ => Err("this program is for `cargo xtask race` to run".into()),
    }
}

fn main() -> ExitCode {
    bench_harness::main(benchmark)
}
