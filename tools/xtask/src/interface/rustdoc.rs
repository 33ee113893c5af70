//! Has rustdoc describe each library of a workspace in JSON.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process::{Run, background_cargo, cargo, root};

pub struct Workspace {
    /// The version of the package `hadal`, which all share.
    pub version: String,
    /// One for each library, promised or not: a promised item may be defined in any of them.
    pub json_files: Vec<PathBuf>,
}

/// Fails on any warning of rustdoc's.
pub fn document(checkout: &Path, target_dir: &Path) -> Result<Workspace> {
    background_cargo("doc")
        .current_dir(checkout)
        .env("CARGO_TARGET_DIR", target_dir)
        .env("RUSTDOC", root().join("scripts/rustdoc-json"))
        .env("RUSTDOCFLAGS", "-D warnings")
        .args(["--locked", "--workspace", "--lib", "--no-deps"])
        .run()?;

    let mut metadata = cargo("metadata");
    metadata.current_dir(checkout).args(["--no-deps", "--format-version=1"]);
    let metadata: Value = serde_json::from_str(&metadata.read()?)?;
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    let game = packages.iter().find(|package| package["name"] == "hadal");
    let version = game.and_then(|game| game["version"].as_str()).context("there is no `hadal`")?;
    let json_files = (packages.iter().filter_map(|package| package["targets"].as_array()))
        .flatten()
        .filter(|target| target["doc"] == true && target["kind"][0] != "bin")
        .filter_map(|target| target["name"].as_str())
        .map(|name| target_dir.join("doc").join(name).with_extension("json"))
        .collect();
    Ok(Workspace { version: version.into(), json_files })
}
