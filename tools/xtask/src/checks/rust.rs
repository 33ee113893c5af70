//! Checks of the Rust sources. Host checks all take the whole workspace, so that features resolve
//! one way and each dependency is compiled once.

use anyhow::{Result, ensure};

use super::Skipped;
use crate::cross::{ARMV7_LINUX, Toolchain};
use crate::process::{Run, background_cargo, cargo, command, root, target_dir};

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];
const DENY_UNEXPLAINED: [&str; 3] = ["--", "-D", "clippy::undocumented_unsafe_blocks"];

/// The sources are as rustfmt would leave them.
pub fn format() -> Result<()> {
    cargo("fmt").args(["--all", "--check"]).run()?;
    crate::fuzz::format()?;
    crate::benchmark::format()?;
    // The build script finds the powers, so no `mod` line leads rustfmt to them.
    let powers = std::fs::read_dir(root().join("src/sim/powers"))?.map(|entry| Ok(entry?.path()));
    let powers = powers.collect::<Result<Vec<_>>>()?;
    command("rustfmt").args(["--edition", "2024", "--check"]).args(powers).run()
}

/// Clippy has nothing to say of any target.
pub fn clippy() -> Result<()> {
    background_cargo("clippy")
        .args(["--locked", "--workspace", "--all-targets"])
        .args(DENY_WARNINGS)
        .run()
}

/// Each `unsafe` block that only ARM compiles has its reason.
pub fn unsafe_on_arm() -> Result<()> {
    let measured = ["hadal-engine", "hadal-guest", "known-loops"];
    for (target, library, packages) in [
        (ARMV7_LINUX, "std", &measured[..]),
        ("aarch64-unknown-linux-gnu", "core", &measured[..1]),
        ("thumbv7em-none-eabihf", "core", &measured[..1]),
    ] {
        let mut clippy = Toolchain::prepare(target, library)?.cargo("clippy");
        clippy.args(packages.iter().flat_map(|package| ["--package", package]));
        clippy.arg("--locked").args(DENY_UNEXPLAINED).run()?;
    }
    Ok(())
}

/// Every test passes on this machine. On Linux, none may be ignored for want of a tool.
pub fn tests() -> Result<()> {
    let mut test = cargo("test");
    if cfg!(target_os = "linux") {
        test.envs(["BULLETML", "CHROMIUM", "XVFB"].map(|it| (format!("HADAL_REQUIRE_{it}"), "1")));
    }
    // In case the tests were compiled before the files came.
    if root().join("../shared/bulletml/rrootage").is_dir() {
        test.env("HADAL_REQUIRE_SHARED", "1");
    }
    if root().join("../shared/sheets").is_dir() {
        test.env("HADAL_REQUIRE_SHEETS", "1");
    }
    test.args(["--locked", "--workspace", "--no-fail-fast"]).run()
}

/// The tests of the engine and of the game library pass on an emulated Cortex-A9 with NEON.
pub fn arm_tests() -> Result<()> {
    ensure!(cfg!(target_os = "linux"), Skipped("qemu-arm runs only on Linux"));
    Toolchain::prepare(ARMV7_LINUX, "std")?
        .cargo("test")
        .args(["--locked", "--no-fail-fast", "--tests", "--no-default-features"])
        .args(["--package", "hadal-engine", "--package", "hadal"])
        .run()
}

/// The tests marked `#[ignore]` pass. The dev profile is optimised, and keeps overflow checks on.
pub fn slow_tests() -> Result<()> {
    cargo("test")
        .args(["--locked", "--workspace", "--tests", "--no-fail-fast"])
        .args(["--", "--ignored", "--skip", "::cannot_run_here"])
        .run()
}

/// Replays and snapshots survive five times the corruptions that CI tries.
pub fn corruptions() -> Result<()> {
    cargo("test")
        .env("HADAL_CORRUPTIONS", "10000")
        .args(["--locked", "--workspace", "--test", "game", "corrupted_"])
        .run()
}

/// The desktop game passes the type checker for Windows and macOS, and explains its `unsafe`.
pub fn other_desktops() -> Result<()> {
    for target in ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"] {
        let mut check = Toolchain::prepare(target, "std")?.cargo("clippy");
        check.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
        // Nothing is linked, so minifb's Objective-C, which needs Apple's SDK, can stay unbuilt.
        check.env("CC_aarch64_apple_darwin", "true").env("AR_aarch64_apple_darwin", "true");
        check.args(["--locked", "--package", "hadal"]).args(DENY_UNEXPLAINED).run()?;
    }
    Ok(())
}

/// Each published crate builds from its own package, which the registry would take.
pub fn packages() -> Result<()> {
    const MAX_BYTES: u64 = 10_000_000;
    // Cargo would go on using what it packaged here before under the same version.
    let fresh = tempfile::tempdir_in(target_dir())?;
    cargo("package")
        .env("CARGO_TARGET_DIR", fresh.path())
        // Nothing that is built here is run.
        .envs([("CARGO_PROFILE_DEV_OPT_LEVEL", "0"), ("CARGO_PROFILE_DEV_DEBUG", "false")])
        .args(["--locked", "--workspace", "--allow-dirty"])
        // It is never published, and takes its loads from the checkout.
        .args(["--exclude", "hadal-guest"])
        .run()?;
    for entry in std::fs::read_dir(fresh.path().join("package"))? {
        let entry = entry?;
        let is_package = entry.path().extension().is_some_and(|it| it == "crate");
        let fits = !is_package || entry.metadata()?.len() <= MAX_BYTES;
        ensure!(fits, "{} is over the registry's 10 MB", entry.path().display());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    use super::*;

    fn manifests(folder: &Path) -> Vec<PathBuf> {
        let within = |path: PathBuf| match path.file_name().and_then(|name| name.to_str()) {
            Some("Cargo.toml") => vec![path],
            Some(name) if name.starts_with('.') || ["target", "node_modules"].contains(&name) => {
                Vec::new()
            }
            _ => manifests(&path),
        };
        folder.read_dir().into_iter().flatten().flat_map(|it| within(it.unwrap().path())).collect()
    }

    #[test]
    fn every_package_in_every_workspace_must_explain_its_unsafe_blocks() {
        let manifests = manifests(root());
        assert!(manifests.contains(&root().join("ports/shell/Cargo.toml")));
        for path in manifests {
            let text = std::fs::read_to_string(&path).unwrap().replace('\r', "");
            let has_the_lint = text.contains("\nundocumented_unsafe_blocks = \"warn\"")
                || text.contains("\nunsafe_code = \"forbid\"");
            let inherits = text.contains("[lints]\nworkspace = true");
            let is_root = text.contains("[workspace]");
            assert!(has_the_lint || inherits && !is_root, "{}", path.display());
        }
    }
}
