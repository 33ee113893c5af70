//! The libretro core, for this machine and for handhelds.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::build::{AARCH64_LINUX, Product, VITA, host, print_sections, rig};
use super::{Then, empty_folder, output, picture};
use crate::cross::ARMV7_LINUX;
use crate::process::{Run, command, root};

const NAME: &str = "hadal_libretro";
/// The newest glibc that a core may ask for.
const GLIBC: [u32; 2] = [2, 17];

/// This machine and the Linux handhelds.
pub fn linux_targets() -> Result<Vec<&'static str>> {
    let mut targets = vec![ARMV7_LINUX, AARCH64_LINUX, host()?];
    targets.dedup();
    Ok(targets)
}

pub fn core(target: &str) -> Product<'_> {
    Product { package: "hadal-libretro", target, file: "libhadal_libretro.so" }
}

/// Copies a built core to where RetroArch would look for it, with its `.info` file.
fn publish(built: &Path, target: &str, file: &str) -> Result<PathBuf> {
    let (folder, info) = (empty_folder(&format!("libretro/{target}"))?, format!("{NAME}.info"));
    fs::copy(root().join("ports/libretro").join(&info), folder.join(info))?;
    fs::copy(built, folder.join(file))?;
    println!("{}", folder.join(file).display());
    Ok(folder.join(file))
}

pub fn publish_for_linux(built: &Path, target: &str) -> Result<PathBuf> {
    let needs = command("readelf").arg("--version-info").arg(built).read()?;
    for version in needs.split_whitespace().filter_map(|word| word.strip_prefix("GLIBC_")) {
        let numbers: Vec<u32> =
            version.split('.').map(|it| it.parse().unwrap_or(u32::MAX)).collect();
        ensure!(numbers[..] <= GLIBC[..], "the core for {target} needs glibc {version}");
    }
    publish(built, target, &format!("{NAME}.so"))
}

pub(super) fn make(then: Then) -> Result<()> {
    let core = publish_for_linux(&core(host()?).build()?, host()?)?;
    match then {
        Then::Stop => Ok(()),
        Then::Run => command("retroarch").arg("--libretro").arg(core).run(),
        Then::Measure => {
            print_sections(&core)?;
            print!("{}", String::from_utf8(rig(&["memory", &core.to_string_lossy()])?)?);
            Ok(())
        }
    }
}

pub(super) fn make_for_handhelds(then: Then) -> Result<()> {
    ensure!(then != Then::Run, "these cores are for other machines; try `port libretro --run`");
    for target in [ARMV7_LINUX, AARCH64_LINUX] {
        let core = publish_for_linux(&core(target).build()?, target)?;
        if then == Then::Measure {
            print_sections(&core)?;
        }
    }
    let library = Product { file: "libhadal_libretro.a", ..core(VITA) };
    library.cargo("rustc")?.args(["--crate-type", "staticlib"]).run()?;
    publish(&library.path(), VITA, &format!("{NAME}_vita.a")).map(drop)
}

/// The cores for handhelds all build, the Vita's static library included.
pub fn check_handhelds() -> Result<()> {
    make_for_handhelds(Then::Stop)
}

/// The Linux cores need only an old glibc. This machine's passes the rig's front end, and
/// RetroArch runs it for 600 frames.
pub fn check() -> Result<()> {
    for target in [ARMV7_LINUX, AARCH64_LINUX] {
        publish_for_linux(&core(target).build_linted()?, target)?;
    }
    let core = publish_for_linux(&core(host()?).build_linted()?, host()?)?;
    rig(&["front-end", &core.to_string_lossy()])?;

    let (home, screenshot) = (empty_folder("retroarch")?, output("retroarch/last.png")?);
    fs::copy(root().join("ports/libretro/check.cfg"), home.join("check.cfg"))?;
    let mut retroarch = command("xvfb-run");
    retroarch.current_dir(&home).env("HOME", &home).env("XDG_CONFIG_HOME", &home);
    retroarch.env("SDL_FRAMEBUFFER_ACCELERATION", "0").env("SDL_RENDER_DRIVER", "software");
    retroarch.env_remove("WAYLAND_DISPLAY").args(["--auto-servernum", "timeout", "300"]);
    retroarch.args(["retroarch", "--config", "check.cfg", "--libretro"]).arg(core);
    retroarch.args(["--max-frames=600", "--max-frames-ss", "--max-frames-ss-path"]);
    retroarch.arg(&screenshot).run()?;
    picture::expect("title", "retroarch", &image::open(screenshot)?.to_rgb8())
}
