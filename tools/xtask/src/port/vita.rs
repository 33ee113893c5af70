//! The Vita port: its pictures for the home screen, its package, and its run against the stand-in.

use std::collections::HashMap;
use std::env;
use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::RgbImage;
use image::imageops::{FilterType, crop_imm, resize};

use super::build::{Product, VITA, linted, print_sections, printed};
use super::{Then, empty_folder, picture};
use crate::cross::{ARMV7_LINUX, QEMU_ARM};
use crate::process::{Run, command, root};

const PROGRAM: Product<'_> =
    Product { package: "hadal-vita", target: VITA, file: "hadal-vita.elf" };
const STAND_IN: Product<'_> =
    Product { package: "hadal-vita-stand-in", target: ARMV7_LINUX, file: "hadal-vita-stand-in" };

pub(super) fn make(then: Then) -> Result<()> {
    draw_home_screen()?;
    match then {
        Then::Run => run_stand_in(&STAND_IN.build()?),
        Then::Measure => {
            let program = STAND_IN.build()?;
            print_sections(&program)?;
            // The stand-in prints the depth of its stacks as it ends.
            run_stand_in(&program)
        }
        Then::Stop if env::var_os("VITASDK").is_some() => {
            let mut cargo = command("cargo");
            cargo.current_dir(root().join("ports")).env_remove("RUSTUP_TOOLCHAIN");
            cargo
                .args(["+nightly", "vita", "build", "vpk", "--release", "--package", "hadal-vita"])
                .run()
        }
        Then::Stop => {
            eprintln!("VITASDK is not set, so this is only a type check. See docs/porting.md.");
            PROGRAM.cargo("check")?.run()
        }
    }
}

/// The port passes Clippy for the Vita, and its loop keeps the stand-in's rules.
pub fn check() -> Result<()> {
    linted(&mut PROGRAM.cargo("check")?).run()?;
    draw_home_screen()?;
    run_stand_in(&STAND_IN.build_linted()?)
}

fn run_stand_in(program: &Path) -> Result<()> {
    let mut qemu = command("timeout");
    qemu.current_dir(empty_folder("vita-data")?).arg("600").args(QEMU_ARM).arg(program);
    picture::expect("stage", "vita", &picture::read_ppm(&printed(&mut qemu)?)?)?;
    // With its saved score read back, the second run ends before it prints a picture.
    ensure!(printed(&mut qemu)?.is_empty(), "the saved score was not read back");
    Ok(())
}

/// Cuts the icon and the LiveArea's pictures from the game's own.
fn draw_home_screen() -> Result<()> {
    let system = empty_folder("vita/sce_sys")?;
    let contents = empty_folder("vita/sce_sys/livearea/contents")?;
    fs::copy(root().join("ports/vita/template.xml"), contents.join("template.xml"))?;
    let (stage, title) = (picture::reference("stage")?, picture::reference("title")?);
    let cut = |picture, [x, y, width, height]: [u32; 4], [to_width, to_height]: [u32; 2]| {
        resize(&*crop_imm(picture, x, y, width, height), to_width, to_height, FilterType::Nearest)
    };
    write_indexed(&system.join("icon0.png"), &cut(&stage, [44, 111, 64, 64], [128, 128]))?;
    write_indexed(&contents.join("bg.png"), &cut(&stage, [30, 16, 420, 250], [840, 500]))?;
    write_indexed(&contents.join("startup.png"), &cut(&title, [114, 0, 252, 134], [280, 158]))
}

/// The console refuses a package whose pictures are not 8-bit indexed.
fn write_indexed(file: &Path, picture: &RgbImage) -> Result<()> {
    let (mut palette, mut known, mut indices) = (Vec::new(), HashMap::new(), Vec::new());
    for colour in picture.pixels() {
        let index = *known.entry(colour).or_insert_with(|| {
            palette.extend(colour.0);
            palette.len() / 3 - 1
        });
        indices.push(u8::try_from(index).context("the game shows at most 256 colours")?);
    }
    let mut encoder = png::Encoder::new(File::create(file)?, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    Ok(encoder.write_header()?.write_image_data(&indices)?)
}
