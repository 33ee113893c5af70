//! What every race shares. Contenders take turns on one thread, so that noise falls on all of them
//! alike, and a ratio is only ever taken between two turns of one round.

mod callgrind;
mod cell;
pub mod course;
mod heat;
mod options;
mod stopwatch;
mod table;
#[cfg(target_os = "linux")]
mod thread_time;

pub use callgrind::count_instructions;
pub use cell::{Cast, Cell, sprite_goals};
pub use heat::{Heat, Lap, Spread};
pub use options::Options;
pub use stopwatch::Stopwatch;
pub use table::{Table, figure, goal, thousands};
#[cfg(target_os = "linux")]
pub use thread_time::thread_time;

/// A race's outcome. It fails if a contender is wrong, never because one is slow.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Runs `race` with the command line's options, and reports its failure.
pub fn main(race: impl FnOnce(&Options) -> Outcome) -> std::process::ExitCode {
    match Options::parse(std::env::args().skip(1)).and_then(|options| race(&options)) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            std::process::ExitCode::FAILURE
        }
    }
}
