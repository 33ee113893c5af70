//! `hadal pattern check`: compiles files, and runs each briefly to find scripts that run away.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use hadal_engine::math::{Fx, Vec2};

use super::file;
use super::open_water::{Conditions, OpenWater};
use crate::console;

const FRAMES: u32 = 600;
const RANKS: [Fx; 3] = [Fx::ZERO, Fx::lit("0.5"), Fx::ONE];

/// Report every mistake in BulletML files
#[derive(Debug, clap::Args)]
pub struct Args {
    /// BulletML files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

/// Checks every file, even after a bad one.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut all_sound = true;
    for path in &args.files {
        match is_sound(path) {
            Ok(true) => console::say(format_args!("{}: ok", path.display()))?,
            Ok(false) => all_sound = false,
            Err(error) => {
                console::fail(&error);
                all_sound = false;
            }
        }
    }
    Ok(if all_sound { ExitCode::SUCCESS } else { ExitCode::from(2) })
}

fn is_sound(path: &Path) -> anyhow::Result<bool> {
    let Some(rules) = file::compile(path)? else { return Ok(false) };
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
                return Ok(true);
            }
        }
    }
    Ok(true)
}
