//! `cargo xtask`: the project's checks, cross builds and measurements.
//! Exit status: 0 fine, 1 a task failed, 2 bad usage.

mod benchmark;
mod budget;
mod checks;
mod cross;
mod dist;
mod fuzz;
mod game;
mod interface;
mod moved;
mod outside;
mod port;
mod process;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// Hadal's own tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run every check that a change must pass
    Ci(checks::Selection),
    /// Run the checks that are too slow for CI
    Long(checks::Selection),
    /// Judge a game's frames on the Vita model
    Budget(budget::Args),
    /// Fit the prices that a target's estimates use
    Fit(budget::fit::Args),
    /// Check the public Rust items against each release, or promise the new ones
    Interface(interface::Args),
    /// Run cargo-fuzz on the targets in `tests/fuzz/`
    Fuzz(fuzz::Args),
    /// Build a port, and start or measure it
    Port(port::Choice),
    /// Run the benchmarks beside the peers
    Race(benchmark::Args),
    /// Build the release archive for this system
    Dist,
    /// Measure how soon the game shows its title, and how much of a core it takes there
    StartUp {
        /// A release build of `hadal`
        program: PathBuf,
    },
}

impl Task {
    fn run(self) -> Result<ExitCode> {
        match self {
            Self::Budget(args) => return args.run(),
            Self::Fuzz(args) => return args.run(),
            Self::Ci(selection) => selection.run(checks::CI)?,
            Self::Long(selection) => selection.run(checks::LONG)?,
            Self::Fit(args) => args.run()?,
            Self::Interface(args) => args.run()?,
            Self::Dist => println!("{}", dist::make()?.display()),
            Self::StartUp { program } => dist::start_up::measure(&program)?,
            Self::Port(choice) => choice.run()?,
            Self::Race(args) => args.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn main() -> ExitCode {
    Task::parse().run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
