//! Counts the instructions of one function on this machine.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::Outcome;

/// What `program` runs inside its functions whose names start with `counted_`.
pub fn count_instructions(program: &Path, arguments: &[&str]) -> Outcome<u64> {
    let finished = Command::new("valgrind")
        .args([
            "--tool=callgrind",
            "--toggle-collect=*::counted_*",
            "--callgrind-out-file=/dev/null",
        ])
        .arg(program)
        .args(arguments)
        .stdout(Stdio::null())
        .output()
        .map_err(|error| format!("cannot start valgrind: {error}"))?;
    let log = String::from_utf8_lossy(&finished.stderr);
    let total = log.lines().find_map(|line| line.split_once("Collected : ")?.1.parse().ok());
    let total = total.filter(|&total| total > 0 && finished.status.success());
    Ok(total.ok_or_else(|| format!("callgrind counted nothing:\n{log}"))?)
}
