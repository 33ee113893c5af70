//! The CI gate: a short modelled run must keep to its baseline and to the project's promises.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::tools::Tools;
use crate::checks::Skipped;
use crate::game::{BRICKS, Game};
use crate::process::{Run, root, target_dir};

const BASELINE: &str = "tools/model/baseline.json";
const SHORT_RUN: [&str; 4] = ["--scenario", "bullets", "--frames", "70"];
/// The most instructions for the proof's first two operations.
const INSTRUCTION_LIMITS: [(&str, f64); 2] = [("a bullet's spawn", 60.0), ("a despawn", 30.0)];
const SPREAD_LIMIT_INSTRUCTIONS: f64 = 2.0;
const BURST_LIMIT_PERCENT: f64 = 3.0;

fn profile(tools: &Tools, out: &Path) -> Result<Command> {
    let mut profile = super::profile(tools)?;
    profile.args(["--target", super::VITA, "--out"]).arg(out);
    Ok(profile)
}

/// Fails if instructions have grown, a frame or a spawn costs too much, or counts do not repeat.
pub fn check() -> Result<()> {
    let tools = Tools::build_or_skip()?;
    let [first, second] = ["gate", "gate-again"].map(|name| target_dir().join(name));
    let gated = profile(&tools, &first)?.args(SHORT_RUN).args(["--baseline", BASELINE]).run();
    gated.context("if the growth is meant, `cargo xtask budget --update` accepts it")?;
    let mut report: Value = serde_json::from_slice(&fs::read(first.join("report.json"))?)?;
    check_promises(&report)?;

    // The second run is also held to a baseline that it must fail.
    let instructions = &mut report["model"]["instructions_per_frame"];
    *instructions = (instructions.as_f64().context("the report is not modelled")? / 1.031).into();
    let leaner = first.join("leaner.json");
    fs::write(&leaner, report.to_string())?;
    let again = profile(&tools, &second)?
        .args(SHORT_RUN)
        .args(["--no-proof", "--baseline"])
        .arg(leaner)
        .output()?;
    let failed =
        again.status.code() == Some(1) && str::from_utf8(&again.stdout)?.contains("REGRESSED");
    ensure!(failed, "the gate let 3.1 % more instructions through");
    let same = fs::read(first.join("frames.csv"))? == fs::read(second.join("frames.csv"))?;
    ensure!(same, "two runs of the model gave different counts");
    println!("A second run gave the same counts, and failed a baseline 3.1 % leaner");
    Ok(())
}

fn check_promises(report: &Value) -> Result<()> {
    let figures = |list: &str, key: &str, wanted: &str, figure: &str| -> Vec<f64> {
        let costs = report["proof"][list].as_array().into_iter().flatten();
        costs.filter(|cost| cost[key] == wanted).filter_map(|cost| cost[figure].as_f64()).collect()
    };
    for (name, limit) in INSTRUCTION_LIMITS {
        // The fraction is each operation's share of the marks round a batch.
        let mut counts = figures("operations", "subject", name, "instructions");
        counts.iter_mut().for_each(|count| *count = count.floor());
        let most = counts
            .iter()
            .copied()
            .reduce(f64::max)
            .with_context(|| format!("{name} was not counted"))?;
        ensure!(most <= limit, "{name} takes {most} instructions, more than {limit}");
        let steady = counts.iter().all(|count| most - count <= SPREAD_LIMIT_INSTRUCTIONS);
        ensure!(steady, "{name} depends on the pool's size or occupancy: {counts:?}");
    }
    let burst_us = *figures("bursts", "condition", "warm caches", "slow_us")
        .first()
        .context("no burst was counted")?;
    let percent = burst_us / 10.0 / report["budget_ms"].as_f64().context("there is no budget")?;
    ensure!(percent <= BURST_LIMIT_PERCENT, "a burst takes {percent:.2} % of the frame");
    ensure!(report["allocations"] == 0, "the game allocates");
    Ok(())
}

/// Bricks gets a verdict of its own, and fails a budget that it cannot meet.
pub fn bricks() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), Skipped("qemu-arm runs only on Linux"));
    let (game, out) = (Game::find(BRICKS)?, target_dir().join("bricks-gate"));
    let judge = |frames: &str| -> Result<Command> {
        let (mut judge, _) = super::autoplay(&game)?;
        judge.args(["--target", super::VITA, "--frames", frames, "--out"]).arg(&out);
        Ok(judge)
    };
    judge("90")?.run()?;
    let report: Value = serde_json::from_slice(&fs::read(out.join("report.json"))?)?;
    let mut pools = report["pools"].as_array().into_iter().flatten();
    let has_hit = pools.any(|it| it["name"] == "sparks" && it["high_water"].as_u64() > Some(0));
    ensure!(has_hit && report["frames"] == 90, "the report is not of the bot's game");
    ensure!(report["allocations"] == 0, "the game allocates");
    let status = judge("2")?.args(["--budget-ms", "1"]).output()?.status;
    ensure!(status.code() == Some(1), "a frame passed a budget of 1 ms ({status})");
    Ok(())
}

/// Accepts the game as it is: writes the baseline, and the report and chart in `docs/`.
pub fn update() -> Result<()> {
    let (tools, out) = (Tools::build()?, target_dir().join("budget"));
    profile(&tools, &out)?.args(SHORT_RUN).arg("--no-proof").read()?;
    fs::copy(out.join("report.json"), root().join(BASELINE))?;
    profile(&tools, &out)?.run()?;
    fs::copy(out.join("report.html"), root().join("docs/budget.html"))?;
    fs::copy(out.join("frames.svg"), root().join("docs/budget.svg"))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::check_promises;

    #[test]
    fn each_broken_promise_is_named() {
        let verdict = |spawns: [u32; 2], burst_us: u32| {
            let cost =
                |subject, instructions| json!({ "subject": subject, "instructions": instructions });
            let mut operations = spawns.map(|count| cost("a bullet's spawn", count)).to_vec();
            operations.push(cost("a despawn", 30));
            let bursts = [json!({ "condition": "warm caches", "slow_us": burst_us })];
            let proof = json!({ "operations": operations, "bursts": bursts });
            let report = json!({ "budget_ms": 10, "allocations": 0, "proof": proof });
            check_promises(&report).map_or_else(|error| error.to_string(), |()| "kept".into())
        };
        assert_eq!(verdict([58, 60], 300), "kept");
        assert!(verdict([61, 61], 300).contains("more than 60"));
        assert!(verdict([50, 53], 300).contains("occupancy"));
        assert!(verdict([50, 50], 301).contains("3.01 %"));
    }
}
