//! `cargo xtask race`: builds and runs the races in `race/`, each alone. Their tables go to
//! standard output as Markdown.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use race_track::Cell;

use crate::process::{Run, cargo, target_dir};

const MANIFEST: [&str; 2] = ["--manifest-path", "race/Cargo.toml"];

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Race {
    /// The pool against slotmap, thunderdome, slab, hecs and boxes
    Pools,
}

/// Which races to run, and how.
#[derive(clap::Args)]
pub struct Args {
    /// Run only these races
    races: Vec<Race>,
    /// Fewer rounds, and of the sprite races only 4096:16x16
    #[arg(long)]
    quick: bool,
    /// Of the sprite races, run only this cell: such as 4096:16x16 or 256:mix
    #[arg(long, value_name = "COUNT:CAST")]
    cell: Option<Cell>,
}

impl Args {
    /// Every chosen race runs, even after one fails. A missed goal is no failure.
    pub fn run(&self) -> Result<()> {
        let races = if self.races.is_empty() { Race::value_variants() } else { &self.races };
        let mut failures = 0;
        for &race in races {
            println!("## {race:?}\n");
            if let Err(error) = self.run_one(race) {
                eprintln!("{error:#}");
                failures += 1;
            }
            println!();
        }
        ensure!(failures == 0, "{failures} of {} races failed", races.len());
        Ok(())
    }

    fn run_one(&self, race: Race) -> Result<()> {
        match race {
            Race::Pools => self.timed(in_workspace("run"), "race-pools").run(),
        }
    }

    /// Finishes `cargo run` for one race, which may then be given words of its own.
    fn timed(&self, mut run: Command, package: &str) -> Command {
        run.args(["--quiet", "--release", "--package", package, "--"]);
        run.args(self.quick.then_some("--quick"));
        run.args(self.cell.iter().flat_map(|cell| ["--cell".to_owned(), cell.to_string()]));
        run
    }
}

fn race_dir() -> PathBuf {
    target_dir().join("race")
}

/// `cargo SUBCOMMAND` in the races' workspace.
fn in_workspace(subcommand: &str) -> Command {
    let mut cargo = cargo(subcommand);
    cargo.args(MANIFEST).env("CARGO_TARGET_DIR", race_dir());
    cargo
}
