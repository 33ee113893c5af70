//! `hadal pattern`: tools for one BulletML file.

mod check;
mod file;
mod open_water;
mod trace;

use std::process::ExitCode;

/// Check and inspect BulletML files
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Check(check::Args),
    Trace(trace::Args),
}

/// Runs one of the tools.
pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Check(args) => check::run(args),
        Command::Trace(args) => trace::run(args),
    }
}
