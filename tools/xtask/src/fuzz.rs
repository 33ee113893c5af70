//! The fuzz targets in `tests/fuzz`, where cargo-fuzz does not look by itself.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::moved;
use crate::process::{Run, background_cargo, cargo, command, root, target_dir};

const FOLDER: &str = "tests/fuzz";
const MANIFEST: [&str; 2] = ["--manifest-path", "tests/fuzz/Cargo.toml"];

/// These are for cargo-fuzz to parse.
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

impl Args {
    /// The exit status is that of cargo-fuzz.
    pub fn run(&self) -> Result<ExitCode> {
        let mut fuzz = command("cargo-fuzz");
        // Paths that the user gives are from the user's folder.
        fuzz.current_dir(std::env::current_dir()?);
        let mut words = self.words.iter().map(|word| moved::follow(word));
        fuzz.args(words.next());
        if self.needs_folder() {
            fuzz.arg("--fuzz-dir").arg(root().join(FOLDER));
        }
        let advice = "cannot start cargo-fuzz (`cargo install --locked cargo-fuzz` installs it)";
        let status = fuzz.args(words).status().context(advice)?;
        Ok(status.code().map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8)))
    }

    /// Every subcommand but `help` takes one. cargo-fuzz names it itself in the commands that it suggests.
    fn needs_folder(&self) -> bool {
        let mut words = self.words.iter().map(|word| word.to_string_lossy());
        words.next().is_some_and(|first| first != "help" && !first.starts_with('-'))
            && !words.any(|word| word.starts_with("--fuzz-dir"))
    }
}

/// rustfmt changes nothing in the targets.
pub fn format() -> Result<()> {
    cargo("fmt").args(MANIFEST).arg("--check").run()
}

/// The targets compile, in the profile that cargo-fuzz uses, and Clippy has nothing to say of them.
pub fn lint() -> Result<()> {
    background_cargo("clippy")
        .env("CARGO_TARGET_DIR", target_dir().join("fuzz"))
        // Nothing is linked, so any file can stand in for libFuzzer, whose C++ is slow to compile.
        .env("CUSTOM_LIBFUZZER_PATH", root().join(FOLDER).join("pattern.dict"))
        .args(MANIFEST)
        .args(["--locked", "--release", "--", "-D", "warnings"])
        .run()
}
