//! `hadal pattern check`: compiles files, and runs each briefly to find scripts that run away.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use hadal_engine::math::{Fx, Vec2};

use super::file;
use super::open_water::{Conditions, OpenWater};
use crate::console;

const FRAMES: u32 = 600;
const RANKS: [Fx; 3] = [Fx::ZERO, Fx::lit("0.5"), Fx::ONE];
const EXAMPLES: &str = "\
Examples:
  hadal pattern check lagoon/patterns/*.xml";

/// Report every mistake in BulletML files
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// BulletML files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

/// Checks every file, even after a bad one.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for path in &args.files {
        match check(path) {
            Ok(()) => console::say(format_args!("{}: ok", path.display()))?,
            Err(error) => status = console::fail(&error),
        }
    }
    Ok(status)
}

fn check(path: &Path) -> anyhow::Result<()> {
    let rules = file::compile(path)?;
    for rank in RANKS {
        let mut water =
            OpenWater::start(&rules, Conditions { rank, rand: None, target: Vec2::px(0, 100) })?;
        for frame in 0..FRAMES {
            water.tick();
            if let Some(trouble) = water.trouble() {
                console::note(format_args!(
                    "{}: warning: in frame {frame} at rank {rank}, {trouble}",
                    path.display()
                ));
                return Ok(());
            }
        }
    }
    Ok(())
}
