//! Checks of the sources that are not Rust: shell scripts, the Python and a little C and C++.

use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use crate::process::{Run, command, root, target_dir};

const REQUIREMENTS: [&str; 2] = ["tools/art/requirements.txt", "ports/rigs/vita/requirements.txt"];

/// ShellCheck passes `.ci/run`, everything in `scripts/`, and the handhelds' launchers.
pub fn shell() -> Result<()> {
    let mut shellcheck = command("shellcheck");
    shellcheck.args(["--external-sources", ".ci/run"]);
    for folder in ["scripts", "ports/libretro/firmware"] {
        for script in fs::read_dir(root().join(folder))? {
            shellcheck.arg(script?.path());
        }
    }
    shellcheck.run()
}

/// Cppcheck passes the two drivers of libbulletml, and the libretro front end in C.
pub fn cpp() -> Result<()> {
    command("cppcheck")
        .args(["--quiet", "--error-exitcode=1", "--enable=warning,style,performance,portability"])
        .args(["tests/cli/pattern/oracle.cpp", "benches/peers/patterns/src/driver.cpp"])
        .arg("ports/rigs/front_end.c")
        .run()
}

/// Ruff and mypy pass `tools/art/`, its launcher, which starts, and the Vita's rig.
pub fn python() -> Result<()> {
    let python = python_with_requirements()?;
    // One at a time, since two are the module `art`.
    for source in ["tools/art", "art.py", "ports/rigs/vita/read_package.py"] {
        for task in [&["check"][..], &["format", "--check"]] {
            command(&python).args(["-m", "ruff"]).args(task).arg(source).run()?;
        }
        command(&python).args(["-m", "mypy", source]).run()?;
    }
    command(&python).args(["-m", "art", "--help"]).read().map(drop)
}

/// The interpreter of a virtual environment, which is made again when the requirements change.
pub fn python_with_requirements() -> Result<PathBuf> {
    // A check in the background may want it at the same time.
    static MAKING: Mutex<()> = Mutex::new(());
    let _alone = MAKING.lock().unwrap_or_else(PoisonError::into_inner);
    let venv = target_dir().join("venv");
    let python = venv.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let installed = venv.join("requirements.txt");
    let mut wanted = Vec::new();
    for file in REQUIREMENTS {
        wanted.extend(fs::read(root().join(file))?);
    }
    if !python.exists() || fs::read(&installed).ok().as_ref() != Some(&wanted) {
        command("python3").args(["-m", "venv", "--clear"]).arg(&venv).run()?;
        command(&python)
            .args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"])
            .args(REQUIREMENTS.iter().flat_map(|file| ["--requirement", file]))
            .run()?;
        fs::write(installed, wanted)?;
    }
    Ok(python)
}
