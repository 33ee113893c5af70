//! Compiling a package of `ports/` for a target. All share one folder and one set of build scripts.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Result, ensure};

use super::output;
use crate::cross::{ARMV7_LINUX, Toolchain, cross_dir};
use crate::process::{Run, command, root};

pub const BARE_CORTEX_A9: &str = "armv7a-none-eabihf";
pub const BARE_CORTEX_M: &str = "thumbv7em-none-eabihf";
pub const WASM: &str = "wasm32-unknown-unknown";
pub const AARCH64_LINUX: &str = "aarch64-unknown-linux-gnu";
pub const VITA: &str = "armv7-sony-vita-newlibeabihf";

/// The system libraries that `ports/vita` names.
const VITA_STUBS: [&str; 7] =
    ["Audio", "Ctrl", "Display", "Iofilemgr", "LibKernel", "Sysmem", "Touch"];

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
        cargo.env("VITASDK", empty_sdk()?).current_dir(root().join("ports"));
        // Not `--locked`: the lock file follows the game's dependencies when they change.
        cargo.args(["--release", "--package", self.package]);
        Ok(cargo)
    }

    pub fn path(&self) -> PathBuf {
        cross_dir().join(self.target).join("release").join(self.file)
    }

    pub fn build(&self) -> Result<PathBuf> {
        self.build_with(&[])
    }

    /// Builds with more arguments for cargo.
    pub fn build_with(&self, arguments: &[String]) -> Result<PathBuf> {
        self.cargo("build")?.args(arguments).run()?;
        Ok(self.path())
    }

    /// Builds with Clippy as the compiler of the ports' own crates, and fails on a warning.
    /// `cargo clippy` would go through the game and the standard library a second time.
    pub fn build_linted(&self) -> Result<PathBuf> {
        linted(&mut self.cargo("build")?).run()?;
        Ok(self.path())
    }
}

/// The game compiles for every cross target. Several at once keep all cores busy, where the checks
/// that follow would each wait for a target of their own.
pub fn game_for_all() -> Result<()> {
    game_for(BARE_CORTEX_A9, &[BARE_CORTEX_M], "hadal/profile")?;
    game_for(WASM, &[ARMV7_LINUX, AARCH64_LINUX], "")
}

fn game_for(first: &str, others: &[&str], features: &str) -> Result<()> {
    let from_source = |target| Toolchain::prepare(target, "core").map(|it| it.compiles_library());
    let mut cargo = Product { package: "hadal-shell", target: first, file: "" }.cargo("build")?;
    for &target in others {
        if from_source(target)? == from_source(first)? {
            cargo.args(["--target", target]);
        }
    }
    linted(cargo.args(["--features", features])).run()
}

pub fn linted(cargo: &mut Command) -> &mut Command {
    cargo.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings")
}

/// An SDK whose libraries hold nothing, so that the Vita's bindings compile without the real one.
fn empty_sdk() -> Result<PathBuf> {
    let sdk = output("empty-sdk")?;
    let libraries = sdk.join("arm-vita-eabi/lib");
    fs::create_dir_all(&libraries)?;
    for name in VITA_STUBS {
        fs::write(libraries.join(format!("libSce{name}_stub.a")), "!<arch>\n")?;
    }
    Ok(sdk)
}

/// This machine's target.
pub fn host() -> Result<&'static str> {
    static HOST: OnceLock<String> = OnceLock::new();
    if let Some(host) = HOST.get() {
        return Ok(host);
    }
    let host = command("rustc").args(["--print", "host-tuple"]).read()?;
    Ok(HOST.get_or_init(|| host))
}

/// Runs `ports/rig`, and gives what it prints.
pub fn rig(arguments: &[&str]) -> Result<Vec<u8>> {
    let rig = Product { package: "hadal-rig", target: host()?, file: "hadal-rig" };
    printed(command(rig.build_linted()?).args(arguments))
}

/// The standard output of a command that must succeed.
pub fn printed(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stderr(Stdio::inherit()).output()?;
    let program = command.get_program().display();
    ensure!(output.status.success(), "{program} failed ({})", output.status);
    Ok(output.stdout)
}

/// Prints the size of each section of an ELF file that takes memory.
pub fn print_sections(file: &Path) -> Result<()> {
    let table = command("size").arg("-A").arg(file).read()?;
    let wanted = [".text", ".rodata", ".data", ".data.rel.ro", ".bss", ".stack", ".video"];
    let is_wanted = |line: &&str| line.split(' ').next().is_some_and(|it| wanted.contains(&it));
    table.lines().filter(is_wanted).for_each(|line| println!("{line}"));
    Ok(())
}
