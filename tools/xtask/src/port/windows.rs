//! The desktop game for Windows, built with MinGW.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::{Then, output};
use crate::cross::{Toolchain, cross_dir};
use crate::dist::desktop::without_console;
use crate::game::Game;
use crate::process::{Run, command};

pub const TARGET: &str = "x86_64-pc-windows-gnu";

/// Builds the package's own program, and gives the `.exe`. Beside it is the `.com`, for terminals.
pub fn build(game: &Game) -> Result<PathBuf> {
    let program = game.own_program().context("the package has no program of its own")?;
    let mut cargo = Toolchain::prepare(TARGET, "std")?.cargo("build");
    cargo.args(["--release", "--bin", program, "--manifest-path"]).arg(game.manifest_path());
    cargo.run()?;
    let built = fs::read(cross_dir().join(TARGET).join(format!("release/{program}.exe")))?;
    let exe = output(&format!("{program}.exe"))?;
    fs::write(exe.with_extension("com"), &built)?;
    fs::write(&exe, without_console(built)?)?;
    Ok(exe)
}

pub(super) fn make(game: &Game, then: Then) -> Result<()> {
    if then == Then::Measure {
        bail!("there is nothing to measure; the game's own `profile` command does that");
    }
    let exe = build(game)?;
    println!("{}", exe.display());
    match then {
        Then::Run if cfg!(windows) => command(exe).run(),
        Then::Run => super::wine::Wine::start()?.command(&exe).run(),
        _ => Ok(()),
    }
}
