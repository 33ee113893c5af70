//! Runs `hadal profile`, and reads what it writes.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Runs `profile`, whose frames may well be over the budget, and gives its standard error.
pub fn run(profile: &mut Command) -> Result<String> {
    let done = profile.output()?;
    let errors = String::from_utf8_lossy(&done.stderr).into_owned();
    ensure!(matches!(done.status.code(), Some(0 | 1)), "{errors}");
    Ok(errors)
}

/// Has it write a report to `out`, and gives that.
pub fn write(profile: &mut Command, out: &Path) -> Result<Value> {
    run(profile.arg("--out").arg(out))?;
    read(out)
}

/// The `report.json` in `folder`.
pub fn read(folder: &Path) -> Result<Value> {
    Ok(serde_json::from_slice(&fs::read(folder.join("report.json"))?)?)
}

/// Each frame's cell under `name`.
pub fn column<'a>(frames_csv: &'a str, name: &str) -> Result<Vec<&'a str>> {
    let mut rows = frames_csv.lines().map(|line| line.split(','));
    let column = rows.next().and_then(|mut names| names.position(|it| it == name));
    let column = column.with_context(|| format!("the report has no `{name}`"))?;
    rows.map(|mut cells| cells.nth(column).context("a row is cut short")).collect()
}
