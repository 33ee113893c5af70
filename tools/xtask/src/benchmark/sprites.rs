//! The sprite benchmark on this machine, and what it shares with the one on ARMv7.

use std::fs::File;
use std::path::PathBuf;

use anyhow::Result;
use bench_harness::{Cell, Options, figure};

use super::{build, build_compiler, build_dir, start, tools_for};
use crate::process::{Run, command};

/// A load of what lies beneath, blended with a row that is in registers already, and a store.
const FEWEST_AVX2_INSTRUCTIONS: u32 = 2;

/// tiny-skia's README asks for this. Hadal is built as it is released, and finds AVX2 as it runs.
const HASWELL_FOR_SKIA: [&str; 3] = [
    "-Zprofile-rustflags",
    "--config",
    "profile.release.package.tiny-skia.rustflags=['-Ctarget-cpu=haswell']",
];

pub fn run(options: &Options) -> Result<()> {
    tools_for("sprites").run()?;
    let fixture = fixture()?.display().to_string();
    let program = build("bench-sprites", if has_avx2() { &HASWELL_FOR_SKIA } else { &[] })?;
    start(&program, options).arg(&fixture).run()?;
    if has_avx2() && options.cells().contains(&Cell::HEADLINE) {
        print_row_cost(FEWEST_AVX2_INSTRUCTIONS, |cell| {
            let words = [&fixture, "Hadal", "video", "--cell", &cell.to_string()];
            bench_harness::count_instructions(&program, &words).map_err(anyhow::Error::from_boxed)
        })?;
    }
    Ok(())
}

fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Writes the file of pictures, and gives its path.
pub fn fixture() -> Result<PathBuf> {
    let (compiler, file) = (build_compiler()?, build_dir().join("fixture"));
    command(compiler).args(["pictures", "assets"]).stdout(File::create(&file)?).run()?;
    Ok(file)
}

/// Prints what a row of 16 pixels costs, given a way to count the instructions of Hadal's frame.
pub fn print_row_cost(fewest: u32, instructions: impl Fn(Cell) -> Result<u64>) -> Result<()> {
    let added = instructions(Cell::HEADLINE)? - instructions(Cell { count: 0, ..Cell::HEADLINE })?;
    let each = figure(added as f64 / (Cell::HEADLINE.count * 16) as f64);
    println!(
        "- A sprite's row takes {each} instructions, recording included; the limit is {fewest}."
    );
    Ok(())
}
