//! The web port: a folder of static files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use image::RgbImage;

use super::build::{Product, WASM, port};
use super::{Then, empty_folder, filled, output, picture};
use crate::game::{Game, HADAL, Kind, Platform};
use crate::process::{Run, command, root};

const PORT: Platform = port("web", "hadal-web", "ports/web", Kind::SharedLibrary);

pub fn module(game: &Game) -> Product<'_> {
    Product { game, port: &PORT, target: WASM }
}

pub fn site(game: &Game, module: &Path) -> Result<PathBuf> {
    let site = empty_folder(&game.output_name("web"))?;
    for file in fs::read_dir(root().join("ports/web/page"))? {
        let file = file?;
        fs::copy(file.path(), site.join(file.file_name()))?;
    }
    fs::write(site.join("index.html"), page(game)?)?;
    fs::copy(module, site.join(format!("{}.wasm", game.name)))?;
    Ok(site)
}

fn page(game: &Game) -> Result<String> {
    let escaped =
        |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let buttons = game.fact("touch-buttons").as_array().into_iter().flatten().map(|pair| {
        let [button, label] = [0, 1].map(|at| escaped(pair[at].as_str().unwrap_or_default()));
        format!(r#"<button data-button="{button}">{label}</button>"#)
    });
    let values = [
        ("name", escaped(&game.name)),
        ("title", escaped(game.title())),
        ("keys", escaped(&game.text("keys"))),
        ("touch-buttons", Vec::from_iter(buttons).join("\n      ")),
    ];
    filled("ports/web/page/index.html", &values)
}

pub(super) fn make(game: &Game, then: Then) -> Result<()> {
    let module = module(game).build()?;
    let site = site(game, &module)?;
    println!("{}", site.display());
    match then {
        Then::Stop => Ok(()),
        Then::Run => command("node").arg("ports/web/serve.js").arg(site).run(),
        Then::Measure => command("node").arg("ports/rigs/web/measure.js").arg(module).run(),
    }
}

/// Has Chromium play the page by the game's script in `ports/rigs/web`, and gives its screenshot.
pub(super) fn play(game: &Game, module: &Path) -> Result<RgbImage> {
    let (site, screenshot) = (site(game, module)?, output(&game.output_name("web.png"))?);
    command("node")
        .arg(format!("ports/rigs/web/{}.js", game.name))
        .args([&site, &screenshot])
        .run()?;
    Ok(image::open(screenshot)?.to_rgb8())
}

/// ESLint and the type checker pass the scripts, and Chromium plays the page.
pub fn check() -> Result<()> {
    let folder = root().join("ports");
    command("npm").current_dir(&folder).args(["install", "--no-audit", "--no-fund"]).run()?;
    command("npm").current_dir(&folder).args(["run", "--silent", "lint"]).run()?;
    command(folder.join("node_modules/.bin/eslint"))
        .args(["--max-warnings", "0", "--config", "ports/eslint.config.js"])
        .arg("crates/report/tests/report/inspect.js")
        .run()?;
    let game = &Game::find(HADAL)?;
    picture::expect("stage", "web", &play(game, &module(game).build_linted()?)?)
}
