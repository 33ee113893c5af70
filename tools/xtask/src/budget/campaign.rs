//! The long check that every frame of the whole game, at its hardest, is in time for 60 Hz.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::tools::Tools;
use crate::process::{Run, target_dir};

const BUDGET_MS: &str = "16.66";
const LEAST_PEAK_BULLETS: u64 = 1000;

/// Fails on a frame over the budget, a refused spawn, an allocation, or too few bullets.
pub fn check() -> Result<()> {
    let tools = Tools::build_or_skip()?;
    let out = target_dir().join("campaign");
    super::profile(&tools)?
        .args(["--target", super::VITA, "--scenario", "campaign", "--no-proof"])
        .args(["--budget-ms", BUDGET_MS, "--out"])
        .arg(&out)
        .run()?;
    check_load(&serde_json::from_slice(&fs::read(out.join("report.json"))?)?)
}

fn check_load(report: &Value) -> Result<()> {
    let pools = report["pools"].as_array().context("the report has no pools")?;
    // Particles are only for the eye.
    for pool in pools.iter().filter(|pool| pool["name"] != "particles") {
        ensure!(pool["refused"] == 0, "{} refused {} spawns", pool["name"], pool["refused"]);
    }
    let bullets = pools.iter().find(|pool| pool["name"] == "bullets");
    let peak = bullets.and_then(|pool| pool["high_water"].as_u64()).unwrap_or(0);
    ensure!(peak >= LEAST_PEAK_BULLETS, "the densest attack has only {peak} bullets");
    ensure!(report["allocations"] == 0, "the game allocates");
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::check_load;

    #[test]
    fn too_few_bullets_or_a_refused_spawn_fails() {
        let verdict = |peak: u32, other: &str| {
            let pools = json!([
                { "name": "bullets", "high_water": peak, "refused": 0 },
                { "name": other, "high_water": 1, "refused": 3 },
            ]);
            let report = json!({ "allocations": 0, "pools": pools });
            check_load(&report).map_or_else(|error| error.to_string(), |()| "kept".into())
        };
        assert_eq!(verdict(1000, "particles"), "kept");
        assert!(verdict(999, "particles").contains("only 999"));
        assert!(verdict(1000, "guns").contains("\"guns\" refused 3"));
    }
}
