//! `cargo xtask budget`: a game's frames through the model, and the checks that guard its figures.

pub mod calibration;
pub mod campaign;
pub mod estimates;
pub mod fit;
pub mod gate;
pub mod hot;
pub mod known_loops;
pub mod overhead;
pub mod shoal;
pub mod tools;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

use crate::game::{Game, HADAL};
use crate::process::{root, target_dir};
use tools::Tools;

pub const VITA: &str = "tools/model/targets/vita.toml";

const HELP: &str = "\
Runs the ARMv7 build under QEMU and reports its frames in modelled time.
The verdict is at the model's slow end, a pessimistic estimate; see docs/model.md.

Usage: cargo xtask budget [OPTIONS]

Every option of `hadal profile` but --capture, and:
      --package NAME Another game: a package of this workspace, or a package's folder
      --target FILE  The machine to model [default: tools/model/targets/vita.toml]
      --from N,...   Model --frames frames of `campaign` or a dive from each of these, counted from 0
      --only-stage N Model only this stage of `campaign` or a dive
      --no-proof     Leave out what a spawn costs
      --hot          Also list the functions that take most time
      --update       Write tools/model/baseline.json and the report in docs/ again; takes no other option

Another game is played by its bot, and takes only --frames, --budget-ms, --baseline, --out, --target
and --hot. The report goes to target/budget, or target/NAME-budget, unless --out says otherwise.";

/// Most of these are for `hadal profile` to parse.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

impl Args {
    /// The exit status is that of `hadal profile`.
    pub fn run(&self) -> Result<ExitCode> {
        if self.has("--help") || self.has("-h") {
            println!("{HELP}");
            return Ok(ExitCode::SUCCESS);
        }
        if self.words == ["--update"] {
            return gate::update().map(|()| ExitCode::SUCCESS);
        }
        let (package, words) = take_package(&self.words)?;
        let (game, blocks) = (Game::find(&package)?, target_dir().join("budget-blocks.txt"));
        let (mut profile, guest) = if game.is_hadal() {
            let tools = Tools::build()?;
            (profile(&tools)?, tools.guest)
        } else {
            autoplay(&game)?
        };
        // Paths that the user gives are from the user's folder.
        profile.current_dir(std::env::current_dir()?);
        profile.args(
            words.iter().filter(|word| *word != "--hot").map(|word| crate::moved::follow(word)),
        );
        for (flag, default) in [
            ("--target", root().join(VITA)),
            ("--out", target_dir().join(game.output_name("budget"))),
        ] {
            if !self.has(flag) {
                profile.arg(flag).arg(default);
            }
        }
        if self.has("--hot") {
            profile.arg("--blocks").arg(&blocks);
        }
        let code = profile.status()?.code().context("the report was killed")?;
        if self.has("--hot") && code < 2 {
            hot::print(&guest, &blocks)?;
        }
        Ok(ExitCode::from(code as u8))
    }

    fn has(&self, flag: &str) -> bool {
        self.words.iter().any(|word| word.to_string_lossy().split('=').next() == Some(flag))
    }
}

/// `hadal profile` with the model's tools. It only reports, so its own speed does not matter.
fn profile(tools: &Tools) -> Result<Command> {
    let mut profile = crate::process::command(tools::build_program(HADAL)?);
    profile.arg("profile").arg("--guest").arg(&tools.guest).arg("--plugin").arg(&tools.plugin);
    Ok(profile)
}

/// The program that judges `game` by its autoplay, and the guest that it runs.
fn autoplay(game: &Game) -> Result<(Command, PathBuf)> {
    let (plugin, guest) = (tools::build_plugin()?, tools::build_guest_for(game)?);
    let mut report = crate::process::command(tools::build_program("hadal-model-report")?);
    report.args(["--title", game.title(), "--guest"]).arg(&guest).arg("--plugin").arg(plugin);
    Ok((report, guest))
}

/// The value of `--package`, and the other words.
fn take_package(words: &[OsString]) -> Result<(String, Vec<OsString>)> {
    let (mut package, mut others, mut words) = (HADAL.to_owned(), Vec::new(), words.iter());
    while let Some(word) = words.next() {
        if word == "--package" {
            package = words.next().context("--package needs a name")?.to_string_lossy().into();
        } else if let Some(name) = word.to_string_lossy().strip_prefix("--package=") {
            package = name.into();
        } else {
            others.push(word.clone());
        }
    }
    Ok((package, others))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn package_is_taken_from_among_the_other_options() {
        let take = |line: &str| take_package(&Vec::from_iter(line.split(' ').map(OsString::from)));
        for line in ["--hot --package bricks", "--package=bricks --hot"] {
            assert_eq!(take(line).unwrap(), ("bricks".into(), vec!["--hot".into()]));
        }
        assert_eq!(take("--hot").unwrap().0, HADAL);
        assert!(take("--hot --package").is_err());
    }
}
