//! What the profiler itself costs on the model: running, idle and compiled out.

use std::path::Path;

use anyhow::{Result, ensure};
use hadal_model::{Counts, Launch, Symbols, Target};

use super::tools::{Tools, build_guests};
use crate::process::root;

/// The frames that the guest counts as one.
const FRAMES: u32 = 60;
const LIMIT_PERCENT: f64 = 1.0;

/// Fails if the profiler takes 1 % of a light frame, counts work, or leaves anything behind when compiled out.
pub fn check() -> Result<()> {
    let tools = Tools::build_or_skip()?;
    let target = Target::load(&root().join(super::VITA))?;
    let count = |clock: &str| -> Result<Counts> {
        let (guest, plugin, arguments) =
            (&tools.guest, &tools.plugin, &["overhead", clock].map(String::from));
        let launch =
            Launch { guest, plugin, target: &target, arguments, files: &[], by_address: false };
        Ok(launch.run()?.frames.iter().flatten().sum())
    };
    let counts_work = Symbols::load(&tools.guest)?
        .iter()
        .any(|(_, name)| name.contains("hadal_engine::work::") || name.contains("census"));
    ensure!(!counts_work, "the counting of work is in the ports' build");
    let (running, idle, is_found) = (count("lent")?, count("none")?, has_profiler(&tools.guest)?);
    build_guests(&["--no-default-features", "--features", "hadal-guest/scenarios"])?;
    let (absent, absent_idle) = (count("lent")?, count("none")?);
    for (name, counts) in [("running", running), ("no clock", idle), ("compiled out", absent)] {
        let (instructions, ms) =
            (counts.instructions / u64::from(FRAMES), target.time(&counts).slow_ms);
        println!(
            "{name:<14}{instructions:>9} instructions, {:.3} ms modelled",
            ms / f64::from(FRAMES)
        );
    }
    ensure!(is_found && !has_profiler(&tools.guest)?, "the profiler's code should be in one build");
    ensure!(
        absent.instructions == absent_idle.instructions,
        "compiled out, it still reads a clock"
    );
    let percent = 100.0 * (target.time(&running).slow_ms / target.time(&absent).slow_ms - 1.0);
    println!("The profiler takes {percent:.2} % of that frame");
    ensure!(percent < LIMIT_PERCENT, "that is over {LIMIT_PERCENT} %");
    Ok(())
}

fn has_profiler(guest: &Path) -> Result<bool> {
    // The guest encodes its own capture for the model, with or without the profiler.
    Ok(Symbols::load(guest)?
        .iter()
        .filter(|(_, name)| !name.contains("profile::capture"))
        .any(|(_, name)| name.contains("profile::") || name.contains("overlay")))
}
