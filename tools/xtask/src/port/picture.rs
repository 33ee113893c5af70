//! Judging a port's screenshot. It is taken at no exact tick, so it is compared by its colours.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::{Rgb, RgbImage};

use super::build::rig;
use super::output;
use crate::game::BRICKS;
use crate::process::root;

const LEAST_PERCENT: u32 = 70;

/// Reads a binary PPM file, as QEMU writes them.
pub fn read_ppm(bytes: &[u8]) -> Result<RgbImage> {
    let mut fields = bytes.splitn(5, u8::is_ascii_whitespace).skip(1);
    let mut number = || str::from_utf8(fields.next()?).ok()?.parse().ok();
    let (width, height, _depth) = (number(), number(), number());
    let picture = || RgbImage::from_raw(width?, height?, fields.last()?.to_vec());
    picture().context("the picture is not in PPM format")
}

/// Reads little-endian RGB565 pixels.
pub fn read_rgb565(file: &Path, width: u32, height: u32) -> Result<RgbImage> {
    let bytes = fs::read(file)?;
    let (pixels, _) = bytes.as_chunks();
    ensure!(pixels.len() == (width * height) as usize, "{} is cut short", file.display());
    Ok(RgbImage::from_fn(width, height, |x, y| {
        let pixel = u16::from_le_bytes(pixels[(y * width + x) as usize]);
        Rgb([pixel >> 11 << 3, pixel >> 5 << 2, pixel << 3].map(|channel| channel as u8))
    }))
}

/// The game's own picture of `scene`, which is Hadal's `title` or `stage`, or `bricks`.
pub fn reference(scene: &str) -> Result<RgbImage> {
    if scene == BRICKS {
        return Ok(image::open(root().join("docs/pictures/bricks.png"))?.to_rgb8());
    }
    read_ppm(&rig(&["picture", scene])?)
}

/// Keeps `picture` as `target/ports/NAME.png`, and fails unless it shows `scene`.
pub fn expect(scene: &str, name: &str, picture: &RgbImage) -> Result<()> {
    let file = output(&format!("{name}.png"))?;
    picture.save(&file)?;
    let other = if scene == "title" { "stage" } else { "title" };
    let (wanted, unwanted) =
        (likeness(picture, &reference(scene)?), likeness(picture, &reference(other)?));
    eprintln!("{name}: {wanted}% like the {scene}, {unwanted}% like the {other}");
    ensure!(wanted >= LEAST_PERCENT && wanted > unwanted, "{} is not the {scene}", file.display());
    Ok(())
}

/// How much of the two pictures has the same colours, in the same eighth of their height.
fn likeness(first: &RgbImage, second: &RgbImage) -> u32 {
    let (first, second) = (shares(first), shares(second));
    (100.0 * first.iter().zip(second).map(|(one, other)| other.min(*one)).sum::<f64>()) as u32
}

fn shares(picture: &RgbImage) -> Vec<f64> {
    let mut shares = vec![0.0; 8 << 9];
    for (_, y, Rgb(channels)) in picture.enumerate_pixels() {
        let eighth = (y * 8 / picture.height()) as usize;
        let bin =
            channels.iter().fold(eighth, |bin, &channel| bin << 3 | usize::from(channel >> 5));
        shares[bin] += 1.0 / f64::from(picture.width() * picture.height());
    }
    shares
}
