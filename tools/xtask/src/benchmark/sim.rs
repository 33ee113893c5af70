//! Whole games from recorded input, by the released program, against the time they take to play.

use std::fs;
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use bench_harness::{Options, Spread, Table, figure, goal, thousands};

use super::build_dir;
use crate::process::{Run, cargo, command, target_dir};

/// In `tests/clears`: one for each ship.
const REPLAYS: [&str; 3] = ["normal-1", "normal-2", "normal-3"];
const TICK_HZ: f64 = 60.0;
const GOAL: f64 = 2000.0;

pub fn run(options: &Options) -> Result<()> {
    cargo("build").args(["--release", "--bin", "hadal"]).run()?;
    fs::create_dir_all(build_dir())?;
    let mut table = Table::new(["replay", "frames", "ms", "times real time"]);
    let mut least = f64::INFINITY;
    for name in REPLAYS {
        let (packed, file) = (format!("tests/clears/{name}.replay.gz"), build_dir().join("replay"));
        command("gzip").args(["-dc", &packed]).stdout(fs::File::create(&file)?).run()?;
        let mut sim = command(target_dir().join("release/hadal"));
        sim.args(["sim", "--no-render", "--json", "--replay"]).arg(&file).stdin(Stdio::null());
        let (mut frames, mut times_s) = (0, Vec::new());
        for _ in 0..if options.quick { 1 } else { 11 } {
            let start = Instant::now();
            let output = sim.output()?;
            times_s.push(start.elapsed().as_secs_f64());
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
            ensure!(report["outcome"] == "cleared", "{packed} does not clear the game");
            frames = report["frames"].as_u64().context("`hadal sim` gave no frames")?;
        }
        let speed = Spread::of(times_s.iter().map(|seconds| frames as f64 / TICK_HZ / seconds));
        let ms = figure(Spread::of(times_s).median * 1e3);
        table.row(format!("`{name}`"), [thousands(frames), ms, speed.to_string()]);
        least = least.min(speed.median);
    }
    println!("{table}");
    goal("At least 2,000 times real time", least, |speed| speed >= GOAL);
    Ok(())
}
