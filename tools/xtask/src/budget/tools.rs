//! Builds what the model runs: the plugin for this machine, and the guests for the Vita's CPU.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use hadal_model::Qemu;

use crate::checks::Skipped;
use crate::cross::{ARMV7_LINUX, Toolchain, cross_dir};
use crate::game::{Game, Kind, Platform, release_profile, write_if_changed};
use crate::process::{Run, cargo, root, target_dir};

const GUEST: Platform = Platform {
    name: "guest",
    package: "hadal-guest",
    folder: "tools/model/guest",
    workspace: "",
    kind: Kind::Hosted,
};

/// Where the built files are.
pub struct Tools {
    pub plugin: PathBuf,
    pub guest: PathBuf,
    pub known_loops: PathBuf,
}

impl Tools {
    /// For checks, which show as skipped where they cannot run.
    pub fn build_or_skip() -> Result<Self> {
        ensure!(cfg!(target_os = "linux"), Skipped("qemu-arm runs only on Linux"));
        Self::build()
    }

    pub fn build() -> Result<Self> {
        let plugin = build_plugin()?;
        build_guests(&[])?;
        let guests = cross_dir().join(ARMV7_LINUX).join("release");
        Ok(Self {
            plugin,
            guest: guests.join("hadal-guest"),
            known_loops: guests.join("known-loops"),
        })
    }
}

pub fn build_plugin() -> Result<PathBuf> {
    ensure!(cfg!(target_os = "linux"), "the model needs qemu-arm, which runs only on Linux");
    let mut plugin = cargo("build");
    plugin.args(["--quiet", "--release", "--package", "hadal-model-plugin"]);
    if Qemu::find()?.major_version()? >= 9 {
        plugin.args(["--features", "qemu-9"]);
    }
    plugin.run()?;
    Ok(target_dir().join("release/libhadal_model_plugin.so"))
}

/// `cargo SUBCOMMAND` for guests, which are compiled as the Vita port is: by the ports' profile, and
/// with the CPU and the fixed addresses of the Vita's target. They are static, so that no loader
/// moves anything from one run to the next.
pub fn guest_cargo(subcommand: &str) -> Result<Command> {
    let mut cargo = Toolchain::prepare(ARMV7_LINUX, "std,panic_abort")?.cargo(subcommand);
    cargo.env_remove("CARGO_ENCODED_RUSTFLAGS");
    cargo.env(
        "RUSTFLAGS",
        "-Ctarget-cpu=cortex-a9 -Crelocation-model=static -Ctarget-feature=+crt-static",
    );
    let profile = release_profile(&fs::read_to_string(root().join("ports/Cargo.toml"))?);
    ensure!(!profile.is_empty(), "ports/Cargo.toml has no [profile.release]");
    let file = cross_dir().join("ports-profile.toml");
    fs::create_dir_all(cross_dir())?;
    write_if_changed(&file, &profile)?;
    cargo.arg("--config").arg(file);
    // These two match the ports' builds, so the asset compiler's dependencies are compiled once.
    cargo.args(["--config", "profile.release.build-override.opt-level=0"]);
    cargo.env("RUSTC_BOOTSTRAP", "1");
    Ok(cargo)
}

pub fn build_guests(flags: &[&str]) -> Result<()> {
    guest_cargo("build")?
        .args(["--release", "--package", "hadal-guest", "--package", "known-loops"])
        .args(flags)
        .run()
}

/// The guest that plays `game` by its autoplay.
pub fn build_guest_for(game: &Game) -> Result<PathBuf> {
    guest_cargo("build")?.args(["--release", "--manifest-path"]).arg(game.join(&GUEST)?).run()?;
    Ok(cross_dir().join(ARMV7_LINUX).join("release").join(game.program(&GUEST)))
}

/// A program of the workspace, for this machine.
pub fn build_program(name: &str) -> Result<PathBuf> {
    cargo("build").args(["--quiet", "--package", name, "--bin", name]).run()?;
    Ok(target_dir().join("debug").join(name))
}
