//! Keeps the folders of the machine that builds out of what it ships. Panic messages would hold
//! the path of each source file.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::cross;
use crate::process::{root, target_dir};

/// Each folder with sources in it, and what to call it. Of two that fit, the later counts.
fn folders() -> Result<[(PathBuf, &'static str); 5]> {
    let usual_home = || Some(env::home_dir()?.join(".cargo"));
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(usual_home);
    Ok([
        (cross::sysroot()?, "rust"),
        (cross::source_cache()?, "rust"),
        (cargo_home.context("cargo has no home folder")?, "cargo"),
        (root().into(), "hadal"),
        (target_dir(), "target"),
    ])
}

/// Arguments for cargo. Unlike `RUSTFLAGS`, they add to the flags that a target has already.
pub fn hiding_flags() -> Result<[String; 2]> {
    let flags = folders()?.map(|(it, name)| format!("--remap-path-prefix={}={name}", it.display()));
    let list = serde_json::to_string(&flags)?;
    Ok(["--config".into(), format!("target.'cfg(all())'.rustflags={list}")])
}

/// Fails if a file at any depth in `shipped` names something in one of those folders.
pub fn refuse_any_in(shipped: &Path) -> Result<()> {
    let folders = folders()?.map(|(folder, _)| folder.join("").display().to_string());
    for entry in walkdir::WalkDir::new(shipped) {
        let file = entry?.into_path();
        if file.is_file() {
            let text = String::from_utf8_lossy(&fs::read(&file)?).into_owned();
            for folder in &folders {
                let name = file.display();
                ensure!(!text.contains(folder), "{name} names {folder}; is RUSTFLAGS set?");
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_of_the_checkout_is_found_among_other_bytes() {
        let (shipped, source) = (tempfile::tempdir().unwrap(), root().join("src"));
        let holding = |path: &[u8]| {
            super::super::write(&shipped.path().join("bin/a"), [b"\xFF\0", path].concat()).unwrap();
            refuse_any_in(shipped.path())
        };
        assert!(holding(b"hadal/src").is_ok());
        assert!(holding(source.as_os_str().as_encoded_bytes()).is_err());
    }
}
