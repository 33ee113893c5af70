//! One replay on every CPU. It is recorded afresh each time, so no stored hash goes stale.

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Result, ensure};

use super::boards::{CORTEX_A9, CORTEX_M};
use super::build::{AARCH64_LINUX, Product, host, rig};
use super::{output, web};
use crate::cross::{ARMV7_LINUX, QEMU_ARM};
use crate::process::{Run, command};

const JOB: &str = "trace.job";
/// A prime, so that the frames drawn fall on every phase of every animation.
const QUICK_STRIDE: u32 = 13;

/// Every state, every sample and one frame in [`QUICK_STRIDE`] are the same on all six targets.
pub fn sampled() -> Result<()> {
    compare(QUICK_STRIDE)
}

/// As [`sampled`], with every frame.
pub fn whole() -> Result<()> {
    compare(1)
}

fn compare(stride: u32) -> Result<()> {
    fs::write(output(JOB)?, rig(&["record", &stride.to_string()])?)?;
    let expected = on_linux(host()?, &["env"])?;
    eprintln!("{}", expected[expected.len().saturating_sub(2)..].join("\n"));
    let verdict = expected.last().map_or("", String::as_str);
    ensure!(verdict.starts_with("trace matches") && !verdict.ends_with(" 0"), "{verdict}");
    let expect = |name: &str, lines: Vec<String>| {
        let differing = expected.iter().zip(&lines).find(|(ours, theirs)| ours != theirs);
        ensure!(lines == expected, "{name} differs from this machine: {differing:#?}");
        eprintln!("{name}: the same");
        Ok(())
    };
    expect(ARMV7_LINUX, on_linux(ARMV7_LINUX, &QEMU_ARM)?)?;
    let qemu = ["qemu-aarch64", "-cpu", "cortex-a53", "-L", "/usr/aarch64-linux-gnu"];
    expect(AARCH64_LINUX, on_linux(AARCH64_LINUX, &qemu)?)?;
    for board in [CORTEX_A9, CORTEX_M] {
        expect(board.name, board.trace(JOB)?)?;
    }
    let module = web::MODULE.build_linted()?;
    expect("wasm", lines_of(command("node").arg("ports/web/checks/trace.js").arg(module))?)
}

fn on_linux(target: &str, runner: &[&str]) -> Result<Vec<String>> {
    let program = Product { package: "hadal-trace", target, file: "hadal-trace" }.build_linted()?;
    lines_of(command(runner[0]).args(&runner[1..]).arg(program))
}

fn lines_of(player: &mut Command) -> Result<Vec<String>> {
    Ok(player.stdin(File::open(output(JOB)?)?).read()?.lines().map(str::to_owned).collect())
}
