//! `cargo xtask`: the project's checks, cross builds and measurements.
//! Exit status: 0 fine, 1 a task failed, 2 bad usage.

mod budget;
mod checks;
mod cross;
mod dist;
mod game;
mod interface;
mod outside;
mod port;
mod process;
mod race;

use std::path::PathBuf;
use std::process::ExitCode;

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
    /// Check the promised Rust items against `tests/interface/`, or accept them
    Interface(interface::Args),
    /// Build a port, and start or measure it
    Port(port::Choice),
    /// Run the benchmarks beside the peers
    Race(race::Args),
    /// Build the release archive for this system
    Dist,
    /// Measure how soon the game shows its title, and how much of a core it takes there
    StartUp {
        /// A release build of `hadal`
        program: PathBuf,
    },
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Ci(selection) => selection.run(checks::CI),
        Task::Long(selection) => selection.run(checks::LONG),
        Task::Budget(args) => match args.run() {
            Ok(status) => return status,
            Err(error) => Err(error),
        },
        Task::Interface(args) => args.run(),
        Task::Dist => dist::make().map(|archive| println!("{}", archive.display())),
        Task::StartUp { program } => dist::start_up::measure(&program),
        Task::Port(choice) => choice.run(),
        Task::Race(args) => args.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
