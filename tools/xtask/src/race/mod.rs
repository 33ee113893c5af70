//! `cargo xtask race`: builds and runs the races in `benches/peers/`, each alone. Their tables go to
//! standard output as Markdown.

mod arm;
mod sim;
mod sprites;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use race_track::{Cell, Options};

use crate::process::{Run, cargo, command, root, target_dir};

const MANIFEST: [&str; 2] = ["--manifest-path", "benches/peers/Cargo.toml"];
const BULLETML_FILES: &str = "../shared/bulletml";

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Race {
    /// The pool against slotmap, thunderdome, slab, hecs and boxes
    Pools,
    /// The pattern machine against libbulletml
    Patterns,
    /// The renderer against SDL2, pixman and tiny-skia, on this machine
    Sprites,
    /// The renderer against SDL2 and pixman, on the Vita model
    Arm,
    /// What ten times the bullets costs, and ten times the shots
    Scaling,
    /// Whole games from replays, against real time
    Sim,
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
    /// In the arm race, also list the functions that take most of Hadal's time
    #[arg(long)]
    hot: bool,
}

impl Args {
    /// Every chosen race runs, even after one fails. A missed goal is no failure.
    pub fn run(&self) -> Result<()> {
        ensure!(cfg!(target_os = "linux"), "the races run only on Linux");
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
        let options = Options { quick: self.quick, cell: self.cell, words: Vec::new() };
        match race {
            Race::Pools => start(&build("race-pools", &[])?, &options).run(),
            Race::Patterns => patterns(&options),
            Race::Sprites => sprites::run(&options),
            Race::Arm => arm::run(&options, self.hot),
            Race::Scaling => {
                tools_for("scaling").run()?;
                start(&build("race-scaling", &[])?, &options).run()
            }
            Race::Sim => sim::run(&options),
        }
    }
}

fn patterns(options: &Options) -> Result<()> {
    if !root().join(BULLETML_FILES).is_dir() {
        println!("Skipped: there is no {BULLETML_FILES}. Put any BulletML files there.");
        return Ok(());
    }
    tools_for("patterns").run()?;
    start(&build("race-patterns", &[])?, options).arg(BULLETML_FILES).arg(build_compiler()?).run()
}

/// rustfmt changes nothing in `benches/peers/`.
pub fn format() -> Result<()> {
    in_workspace("fmt").args(["--all", "--check"]).run()
}

/// Clippy has nothing to say of `benches/peers/`, and its tests pass.
pub fn lint() -> Result<()> {
    tools_for("patterns").run()?;
    in_workspace("clippy").args(["--workspace", "--all-targets", "--", "-D", "warnings"]).run()?;
    in_workspace("test").args(["--package", "race-track"]).run()
}

fn race_dir() -> PathBuf {
    target_dir().join("race")
}

/// `cargo SUBCOMMAND` in the races' workspace.
fn in_workspace(subcommand: &str) -> Command {
    let mut cargo = cargo(subcommand);
    // One race can ask for an unstable flag only so. All are built alike, so that none goes stale.
    cargo.args(MANIFEST).env("CARGO_TARGET_DIR", race_dir()).env("RUSTC_BOOTSTRAP", "1");
    cargo
}

/// Gives the program.
fn build(package: &str, flags: &[&str]) -> Result<PathBuf> {
    in_workspace("build").args(["--release", "--package", package]).args(flags).run()?;
    Ok(race_dir().join("release").join(package))
}

/// Unoptimised, since it has little to do.
fn build_compiler() -> Result<PathBuf> {
    in_workspace("build").args(["--package", "race-course"]).run()?;
    Ok(race_dir().join("debug/race-course"))
}

/// A race's program with its options, ready for words of its own.
fn start(program: &Path, options: &Options) -> Command {
    let mut start = command(program);
    start.args(options.quick.then_some("--quick"));
    start.args(options.cell.iter().flat_map(|cell| ["--cell".to_owned(), cell.to_string()]));
    start
}

/// Installs what `race` needs.
fn tools_for(race: &str) -> Command {
    let mut script = command(root().join("scripts/race-tools"));
    script.arg(race);
    script
}
