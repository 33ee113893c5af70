//! The lists of checks behind `cargo xtask ci` and `cargo xtask long`. A new check is one line in
//! one of them. Every chosen check runs, even after one fails, and the summary names the failures.

mod memory;
mod outcome;
pub mod reports;
mod rust;
pub mod scripts;

use std::thread;
use std::time::Instant;

use anyhow::{Result, bail, ensure};

use crate::port;
use outcome::Outcome;
pub use outcome::Skipped;

/// A check's name on the command line, and the check.
pub type Check = (&'static str, fn() -> Result<()>);

/// What every change must pass. `vita` is late, since it needs the build folder that `clippy` locks.
pub const CI: &[Check] = &[
    ("format", rust::format),
    ("shell", scripts::shell),
    ("cpp", scripts::cpp),
    ("tests", rust::tests),
    ("model", crate::budget::known_loops::check),
    ("budget", crate::budget::gate::check),
    ("estimates", crate::budget::estimates::quick),
    ("ports-format", port::format),
    ("ports-build", port::game_for_all),
    ("clippy", rust::clippy),
    ("interface", crate::interface::check),
    ("fuzz-lint", crate::fuzz::lint),
    ("python", scripts::python),
    ("cortex-a9", port::boards::cortex_a9),
    ("cortex-m", port::boards::cortex_m),
    ("libretro", port::libretro::check),
    ("same-everywhere", port::trace::sampled),
    ("headless", crate::outside::headless),
    ("bricks-a9", port::bricks::cortex_a9),
    ("bricks-libretro", port::bricks::libretro),
    ("web", port::web::check),
    ("bricks-web", port::bricks::web),
    ("vita", port::vita::checks::quick),
];

/// These run in turn beside the checks that follow them, which seldom use a second core.
const BACKGROUND: [&str; 4] = ["clippy", "interface", "fuzz-lint", "python"];

/// What is too slow for CI.
pub const LONG: &[Check] = &[
    ("slow-tests", rust::slow_tests),
    ("arm", rust::arm_tests),
    ("soak", memory::soak),
    ("valgrind", memory::kernels),
    ("unsafe-on-arm", rust::unsafe_on_arm),
    ("corruptions", rust::corruptions),
    ("profiler-cost", crate::budget::overhead::check),
    ("busy-machine", reports::busy_machine),
    ("perfetto", reports::perfetto),
    ("calibration", crate::budget::calibration::check),
    ("race-lint", crate::benchmark::lint),
    ("campaign", crate::budget::campaign::check),
    ("dear-mods", crate::budget::estimates::dear_mods),
    ("estimate-cost", crate::budget::estimates::cost),
    ("menus", crate::budget::campaign::check_menus),
    ("shoal", crate::budget::shoal::check),
    ("other-desktops", rust::other_desktops),
    ("windows", port::wine::check),
    ("packages", rust::packages),
    ("handhelds", port::libretro::check_handhelds),
    ("state-cost", port::libretro::check_state_cost),
    ("web-whole", port::web::check_whole),
    ("vita-hadal", port::vita::checks::hadal),
    ("pico2", port::pico2::check),
    ("pico2-hashes", port::pico2::bench::hashes),
    ("pico2-campaign", port::pico2::bench::campaign),
    ("old-programs", crate::outside::old_programs),
    ("bricks-copy", crate::outside::bricks_copy),
    ("bricks-budget", crate::budget::gate::bricks),
    ("copy-runs", crate::outside::bricks_copy_runs),
    ("every-frame", port::trace::whole),
    ("installs", crate::dist::installs::check),
    ("no-headers", crate::dist::installs::check_without_headers),
];

/// Which checks of a list to run.
#[derive(clap::Args)]
pub struct Selection {
    /// Run only these checks
    names: Vec<String>,
    /// Print the names of the checks and run none
    #[arg(long)]
    list: bool,
}

impl Selection {
    /// Runs the chosen ones of `checks`, and fails if any does.
    pub fn run(&self, checks: &[Check]) -> Result<()> {
        let known: Vec<_> = checks.iter().map(|&(name, _)| name).collect();
        if self.list {
            println!("{}", known.join("\n"));
            return Ok(());
        }
        if let Some(name) = self.names.iter().find(|name| !known.contains(&name.as_str())) {
            bail!("there is no check `{name}`; there are: {}", known.join(", "));
        }
        let chosen = Vec::from_iter(checks.iter().copied().filter(|(name, _)| self.includes(name)));
        let in_background = |(name, _): &Check| BACKGROUND.contains(name);
        let (first, rest) =
            chosen.split_at(chosen.iter().position(in_background).unwrap_or(chosen.len()));
        let (background, rest): (Vec<_>, Vec<_>) = rest.iter().copied().partition(in_background);
        let mut outcomes = run_in_turn(first);
        let background = thread::spawn(move || run_in_turn(&background));
        outcomes.extend(run_in_turn(&rest));
        outcomes.extend(background.join().expect("a check's panic is caught"));
        for (name, outcome, seconds) in &outcomes {
            println!("{name:<16}{:<8}{seconds:>5} s", outcome.word());
        }
        let failures = outcomes.iter().filter(|(_, it, _)| *it == Outcome::Failed).count();
        ensure!(failures == 0, "{failures} of {} checks failed", outcomes.len());
        Ok(())
    }

    fn includes(&self, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|chosen| chosen == name)
    }
}

/// Gives each check's name, outcome and seconds.
fn run_in_turn(checks: &[Check]) -> Vec<(&'static str, Outcome, u64)> {
    let run = |&(name, check): &Check| {
        eprintln!("== {name}");
        let start = Instant::now();
        let outcome = Outcome::of(name, check);
        (name, outcome, start.elapsed().as_secs())
    };
    checks.iter().map(run).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHECKS: &[Check] = &[
        ("bad", || bail!("as planned")),
        ("good", || Ok(())),
        ("elsewhere", || bail!(Skipped("as planned"))),
    ];

    fn run(names: &[&str]) -> Result<(), String> {
        let names = names.iter().map(|&name| name.to_owned()).collect();
        Selection { names, list: false }.run(CHECKS).map_err(|error| error.to_string())
    }

    #[test]
    fn one_failure_fails_the_run_and_the_rest_still_run() {
        assert_eq!(run(&[]).unwrap_err(), "1 of 3 checks failed");
    }

    #[test]
    fn failure_in_the_background_counts_as_do_those_before_and_after() {
        let checks = [CHECKS[0], (BACKGROUND[0], CHECKS[0].1), CHECKS[0], CHECKS[1]];
        let error = Selection { names: Vec::new(), list: false }.run(&checks).unwrap_err();
        assert_eq!(error.to_string(), "3 of 4 checks failed");
    }

    #[test]
    fn skipped_check_is_neither_ok_nor_a_failure() {
        let words = CHECKS.iter().map(|&(name, check)| Outcome::of(name, check).word());
        assert!(words.eq(["FAILED", "ok", "SKIPPED"]));
        assert_eq!(run(&["elsewhere"]), Ok(()));
    }

    #[test]
    fn only_named_checks_run() {
        assert_eq!(run(&["good"]), Ok(()));
    }

    #[test]
    fn misspelt_name_is_refused() {
        assert!(run(&["god"]).unwrap_err().contains("bad, good"));
    }
}
