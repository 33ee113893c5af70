//! `hadal pattern check` and `trace`, run as a user runs them.

mod commands;
mod differential;

use std::process::{Command, Output};

fn hadal_pattern() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hadal"));
    command.arg("pattern");
    command
}

/// The exit status, standard output and standard error.
fn outcome(command: &mut Command) -> (Option<i32>, String, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}
