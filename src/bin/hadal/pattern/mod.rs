//! `hadal pattern`: tools for one BulletML file.

mod check;
mod file;
mod open_water;
mod trace;
mod view;

use std::process::ExitCode;

use crate::content::Folders;

/// Check and inspect BulletML files
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Check(check::Args),
    Trace(trace::Args),
    View(view::Args),
}

/// Runs one of the tools.
pub fn run(command: Command, folders: &Folders) -> anyhow::Result<ExitCode> {
    match command {
        Command::Check(args) => check::run(args),
        Command::Trace(args) => trace::run(args),
        Command::View(args) => view::run(args, folders),
    }
}
