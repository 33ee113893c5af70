//! `cargo xtask budget`: `hadal profile` through the model, and the checks that guard its figures.

pub mod calibration;
pub mod campaign;
pub mod gate;
pub mod hot;
pub mod overhead;
pub mod tools;

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

use crate::process::{root, target_dir};
use tools::Tools;

pub const VITA: &str = "tools/model/targets/vita.toml";

const HELP: &str = "\
Runs the ARMv7 build under QEMU and reports its frames in modelled time.

Usage: cargo xtask budget [OPTIONS]

Every option of `hadal profile` but --capture, and:
      --target FILE  The machine to model [default: tools/model/targets/vita.toml]
      --from N,...   Model --frames frames of `campaign` from each of these, counted from 0
      --no-proof     Leave out what a spawn costs
      --hot          Also list the functions that take most time
      --update       Write tools/model/baseline.json and the report in docs/ again; takes no other option

The report goes to target/budget unless --out says otherwise.";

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
        let (tools, blocks) = (Tools::build()?, target_dir().join("budget-blocks.txt"));
        let mut profile = profile(&tools)?;
        // Paths that the user gives are from the user's folder.
        profile.current_dir(std::env::current_dir()?);
        let words = self.words.iter().filter(|word| *word != "--hot");
        profile.args(words.map(|word| crate::moved::follow(word)));
        for (flag, default) in
            [("--target", root().join(VITA)), ("--out", target_dir().join("budget"))]
        {
            if !self.has(flag) {
                profile.arg(flag).arg(default);
            }
        }
        if self.has("--hot") {
            profile.arg("--blocks").arg(&blocks);
        }
        let code = profile.status()?.code().context("`hadal profile` was killed")?;
        if self.has("--hot") && code < 2 {
            hot::print(&tools.guest, &blocks)?;
        }
        Ok(ExitCode::from(code as u8))
    }

    fn has(&self, flag: &str) -> bool {
        self.words.iter().any(|word| word.to_string_lossy().split('=').next() == Some(flag))
    }
}

/// `hadal profile` with the model's tools. It only reports, so its own speed does not matter.
fn profile(tools: &Tools) -> Result<Command> {
    let mut profile = crate::process::command(tools::build_hadal()?);
    profile.arg("profile").arg("--guest").arg(&tools.guest).arg("--plugin").arg(&tools.plugin);
    Ok(profile)
}
