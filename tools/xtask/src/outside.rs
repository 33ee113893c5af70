//! Checks of programs that others would write on the crates, built outside the workspace.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::{Run, cargo, command, empty_folder, root, target_dir};

const WINDOW_LIBRARIES: [&str; 4] = ["minifb", "x11-dl", "cpal", "gilrs"];
const COPY_HEADING: &str = "## Starting from Bricks";
/// Where the guide copies Bricks to.
const GUIDE_FOLDER: &str = "../my-game";
const OLD_PROGRAMS: &str = "tests/interface/programs-0.1.0";

/// `cargo SUBCOMMAND` in `folder`. These builds share what they can.
fn cargo_in(folder: &Path, subcommand: &str) -> Command {
    let mut cargo = cargo(subcommand);
    cargo.current_dir(folder).env("CARGO_TARGET_DIR", target_dir().join("outside"));
    cargo
}

/// Without their windows, neither game depends on a library for windows, sound or pads.
pub fn headless() -> Result<()> {
    let libraries = |arguments: &str| -> Result<Vec<&str>> {
        let mut tree = cargo("tree");
        tree.args(["--locked", "--edges=no-dev", "--prefix=none", "--package"]);
        let tree = tree.args(arguments.split(' ')).read()?;
        let is_built = |name: &&str| tree.lines().any(|line| line.split(' ').next() == Some(name));
        Ok(WINDOW_LIBRARIES.into_iter().filter(is_built).collect())
    };
    ensure!(libraries("bricks")?.contains(&"minifb"), "this check would not see a window library");
    let program = "bricks --no-default-features --features program";
    for arguments in [program, "hadal --no-default-features"] {
        let found = libraries(arguments)?;
        ensure!(found.is_empty(), "`{arguments}` builds {found:?}");
    }
    Ok(())
}

/// Runs the guide's own commands, with a folder in `parent` for the copy.
fn copy_bricks(parent: &Path) -> Result<PathBuf> {
    let guide = fs::read_to_string(root().join("docs/engine.md"))?;
    let section = guide.split_once(COPY_HEADING).map(|(_, section)| section);
    let script = section.and_then(|it| it.split_once("```sh")?.1.split("```").next());
    let script =
        script.with_context(|| format!("the guide has no commands at `{COPY_HEADING}`"))?;
    let copy = parent.join("my-game");
    let script = script.replace(GUIDE_FOLDER, "\"$COPY\"");
    command("sh").env("PWD", root()).env("COPY", &copy).args(["-ec", &script]).run()?;
    Ok(copy)
}

/// A copy of Bricks, made as the guide says, passes the type checker outside the checkout, with
/// its window and without.
pub fn bricks_copy() -> Result<()> {
    let parent = tempfile::tempdir()?;
    let copy = copy_bricks(parent.path())?;
    cargo_in(&copy, "check").run()?;
    cargo_in(&copy, "check").args(["--no-default-features", "--features", "program"]).run()
}

/// That copy also links and plays, and `--package` takes its folder.
pub fn bricks_copy_runs() -> Result<()> {
    let parent = tempfile::tempdir()?;
    let copy = copy_bricks(parent.path())?;
    let printed = cargo_in(&copy, "run").args(["--", "--bot", "120"]).read()?;
    ensure!(printed.starts_with("Score: ") && !printed.starts_with("Score: 0"), "{printed}");
    let game = crate::game::Game::find(&copy.to_string_lossy())?;
    crate::port::web::module(&game).build().map(drop)
}

/// Bricks and `ports/shell`, as release 0.1.0 had them, compile against today's crates.
pub fn old_programs() -> Result<()> {
    let (kept, folder) = (root().join(OLD_PROGRAMS), empty_folder(target_dir().join("old"))?);
    command("tar").current_dir(&folder).arg("-xf").arg(kept.join("sources.tar.gz")).run()?;
    let checkout = root().to_string_lossy().replace('\\', "/");
    let manifest = fs::read_to_string(kept.join("workspace.toml"))?.replace("CHECKOUT", &checkout);
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    cargo_in(&folder, "check").arg("--workspace").run()
}
