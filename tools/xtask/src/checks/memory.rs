//! Checks that the game keeps within its memory: over a day of play, and in the pixel kernels.

use std::process::Command;

use anyhow::{Result, ensure};

use super::Skipped;
use crate::process::{Run, cargo};

/// An overrun by a few rows must still land between two blocks, and a vector load that is partly
/// outside its block is an overrun too.
const VALGRIND: &str = "valgrind --quiet --error-exitcode=1 --exit-on-first-error=yes \
                        --redzone-size=4096 --partial-loads-ok=no";

/// A day of random input leaves nothing behind. Without debug assertions the test is ignored, and
/// this fails.
pub fn soak() -> Result<()> {
    let printed = cargo("test")
        .env("HADAL_SOAK_HOURS", "24")
        .args(["--locked", "--workspace", "--test", "cli"])
        .args(["--", "--nocapture", "soak::random_input"])
        .read_aloud()?;
    ensure!(printed.contains(" 1 passed"), "the soak did not run");
    Ok(())
}

/// Valgrind finds no fault in any set of kernels, and does find the two that are planted.
pub fn kernels() -> Result<()> {
    let is_supported = cfg!(all(target_os = "linux", target_arch = "x86_64"));
    ensure!(is_supported, Skipped("this check is for Linux on x86-64"));
    let printed = edges_under_valgrind().read_aloud()?;
    ensure!(printed.contains(" 1 passed"), "the test did not run");
    for (block, finding) in [("rows", "Invalid read"), ("frame", "Invalid write")] {
        let output = edges_under_valgrind().env("HADAL_OVERRUN", block).output()?;
        let report = String::from_utf8_lossy(&output.stderr);
        let is_found = report.contains(finding) && report.contains("hadal_engine::raster");
        ensure!(is_found, "valgrind missed a planted overrun of the {block}:\n{report}");
        println!("A planted overrun of the {block} is found: {finding}");
    }
    Ok(())
}

fn edges_under_valgrind() -> Command {
    let mut test = cargo("test");
    test.env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER", VALGRIND);
    test.args(["--locked", "--workspace", "--test", "engine"]);
    test.args(["--", "--ignored", "--nocapture", "--test-threads=1", "raster::edges"]);
    test
}
