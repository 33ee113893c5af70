//! `cargo xtask port`: builds the shells in `ports/`, starts them, and checks them.

pub mod boards;
mod build;
mod flash;
pub mod libretro;
mod picture;
mod qemu;
pub mod trace;
pub mod vita;
pub mod web;

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use crate::process::{Run, cargo, command, root, target_dir};
pub use build::{game_for_all, host};

/// Which port to build.
#[derive(clap::Args)]
pub struct Choice {
    port: Port,
    /// Start it too
    #[arg(long)]
    run: bool,
    /// Print its sizes, its peak stack and, for a board, its instructions per frame
    #[arg(long, conflicts_with = "run")]
    measure: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Port {
    /// A bare Cortex-A9, on QEMU's vexpress-a9
    CortexA9,
    /// A Cortex-M4, on QEMU's mps2-an386
    CortexM,
    /// A libretro core for this machine, which --run opens in RetroArch
    Libretro,
    /// The libretro core for ARMv7 and AArch64 Linux, and as a static library for the Vita
    Handhelds,
    /// The Vita's own program: a .vpk if VITASDK is set, or else a type check
    Vita,
    /// A static page, which --run serves
    Web,
}

/// What to do with a port once it is built.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    Stop,
    Run,
    Measure,
}

impl Choice {
    /// Installs what the port needs, builds it, and does what was asked.
    pub fn run(&self) -> Result<()> {
        if let Some(name) = self.port.to_possible_value().filter(|_| cfg!(unix)) {
            command(root().join("scripts/port-tools")).arg(name.get_name()).run()?;
        }
        let then = match (self.run, self.measure) {
            (true, _) => Then::Run,
            (_, true) => Then::Measure,
            _ => Then::Stop,
        };
        match self.port {
            Port::CortexA9 => boards::CORTEX_A9.make(then),
            Port::CortexM => boards::CORTEX_M.make(then),
            Port::Libretro => libretro::make(then),
            Port::Handhelds => libretro::make_for_handhelds(then),
            Port::Vita => vita::make(then),
            Port::Web => web::make(then),
        }
    }
}

/// The ports are as rustfmt would leave them. Clippy sees each as it is built for its check.
pub fn format() -> Result<()> {
    cargo("fmt").current_dir(root().join("ports")).arg("--check").run()
}

/// A path in `target/ports`, where finished ports and the checks' pictures go.
fn output(name: &str) -> Result<PathBuf> {
    let folder = target_dir().join("ports");
    fs::create_dir_all(&folder)?;
    Ok(folder.join(name))
}

/// A folder in `target/ports`, with nothing left in it.
fn empty_folder(name: &str) -> Result<PathBuf> {
    crate::process::empty_folder(output(name)?)
}
