//! `cargo xtask port`: builds the shells in `ports/`, starts them, and checks them.

pub mod boards;
mod build;
mod flash;
mod picture;
mod qemu;

use std::path::PathBuf;

use anyhow::Result;

use crate::process::{Run, cargo, command, root, target_dir};
use boards::{CORTEX_A9, CORTEX_M};

/// Which port to build.
#[derive(clap::Args)]
pub struct Choice {
    port: Port,
    /// Start it too
    #[arg(long)]
    run: bool,
    /// Print its sizes and, for a board, its instructions per frame
    #[arg(long, conflicts_with = "run")]
    measure: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Port {
    /// A bare Cortex-A9, on QEMU's vexpress-a9
    CortexA9,
    /// A Cortex-M4, on QEMU's mps2-an386
    CortexM,
}

impl Choice {
    /// Installs what the port needs, builds it, and does what was asked.
    pub fn run(&self) -> Result<()> {
        let name = clap::ValueEnum::to_possible_value(&self.port).unwrap_or_default();
        if cfg!(unix) {
            command(root().join("scripts/port-tools")).arg(name.get_name()).run()?;
        }
        let board = match self.port {
            Port::CortexA9 => &CORTEX_A9,
            Port::CortexM => &CORTEX_M,
        };
        board.firmware.build()?;
        println!("{}", board.image()?.display());
        match (self.run, self.measure) {
            (true, _) => board.play(),
            (_, true) => board.measure(),
            _ => Ok(()),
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
    std::fs::create_dir_all(&folder)?;
    Ok(folder.join(name))
}
