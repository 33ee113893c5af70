//! The web port: a folder of static files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::build::{Product, WASM};
use super::{Then, empty_folder, output, picture};
use crate::process::{Run, command, root};

pub const MODULE: Product<'_> =
    Product { package: "hadal-web", target: WASM, file: "hadal_web.wasm" };

pub fn site(module: &Path) -> Result<PathBuf> {
    let site = empty_folder("web")?;
    for file in fs::read_dir(root().join("ports/web/page"))? {
        let file = file?;
        fs::copy(file.path(), site.join(file.file_name()))?;
    }
    fs::copy(module, site.join("hadal.wasm"))?;
    Ok(site)
}

pub(super) fn make(then: Then) -> Result<()> {
    let site = site(&MODULE.build()?)?;
    println!("{}", site.display());
    match then {
        Then::Stop => Ok(()),
        Then::Run => command("node").arg("ports/web/checks/serve.js").arg(site).run(),
        Then::Measure => {
            command("node").arg("ports/web/checks/measure.js").arg(MODULE.path()).run()
        }
    }
}

/// ESLint and the type checker pass the scripts, and Chromium plays the page.
pub fn check() -> Result<()> {
    let folder = root().join("ports/web");
    command("npm").current_dir(&folder).args(["install", "--no-audit", "--no-fund"]).run()?;
    command("npm").current_dir(&folder).args(["run", "--silent", "lint"]).run()?;
    command(folder.join("node_modules/.bin/eslint"))
        .args(["--max-warnings", "0", "--config", "ports/web/eslint.config.js"])
        .arg("crates/report/tests/report/inspect.js")
        .run()?;
    let (site, screenshot) = (site(&MODULE.build_linted()?)?, output("web.png")?);
    command("node").arg("ports/web/checks/play.js").args([&site, &screenshot]).run()?;
    picture::expect("stage", "web", &image::open(screenshot)?.to_rgb8())
}
