//! Compiling a package of `ports/` for a target. All share one folder and one set of build scripts.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::cross::{Toolchain, cross_dir};
use crate::process::{Run, command, root};

pub const BARE_CORTEX_A9: &str = "armv7a-none-eabihf";

/// One file that a package makes for one target.
#[derive(Clone, Copy)]
pub struct Product<'a> {
    pub package: &'a str,
    pub target: &'a str,
    pub file: &'a str,
}

impl Product<'_> {
    /// `cargo SUBCOMMAND` for this package and target.
    pub fn cargo(&self, subcommand: &str) -> Result<Command> {
        let mut cargo = Toolchain::prepare(self.target, "core")?.cargo(subcommand);
        // Build scripts watch this variable, so it must be the same for every target.
        if Toolchain::prepare(BARE_CORTEX_A9, "core")?.compiles_library() {
            cargo.env("RUSTC_BOOTSTRAP", "1");
        }
        // The Vita's bindings take this to mean that there is no SDK.
        cargo.env("DOCS_RS", "1").current_dir(root().join("ports"));
        // Not `--locked`: the lock file follows the game's dependencies when they change.
        cargo.args(["--release", "--package", self.package]);
        Ok(cargo)
    }

    pub fn path(&self) -> PathBuf {
        cross_dir().join(self.target).join("release").join(self.file)
    }

    pub fn build(&self) -> Result<PathBuf> {
        self.cargo("build")?.run()?;
        Ok(self.path())
    }

    /// Builds with Clippy as the compiler of the ports' own crates, and fails on a warning.
    /// `cargo clippy` would go through the game and the standard library a second time.
    pub fn build_linted(&self) -> Result<PathBuf> {
        linted(&mut self.cargo("build")?).run()?;
        Ok(self.path())
    }
}

pub fn linted(cargo: &mut Command) -> &mut Command {
    cargo.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings")
}

/// Prints the size of each section of an ELF file that takes memory.
pub fn print_sections(file: &Path) -> Result<()> {
    let table = command("arm-linux-gnueabihf-size").arg("-A").arg(file).read()?;
    let wanted = [".text", ".rodata", ".data", ".data.rel.ro", ".bss", ".stack", ".video"];
    let is_wanted = |line: &&str| line.split(' ').next().is_some_and(|it| wanted.contains(&it));
    table.lines().filter(is_wanted).for_each(|line| println!("{line}"));
    Ok(())
}
