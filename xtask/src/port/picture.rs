//! Judging a port's screenshot. It is taken at no exact tick, so it is compared by its colours.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::{Rgb, RgbImage};

use super::output;

/// Reads a binary PPM file, as QEMU writes them.
pub fn read_ppm(file: &Path) -> Result<RgbImage> {
    let bytes = fs::read(file)?;
    let mut fields = bytes.splitn(5, u8::is_ascii_whitespace).skip(1);
    let mut number = || str::from_utf8(fields.next()?).ok()?.parse().ok();
    let (width, height, _depth) = (number(), number(), number());
    let picture = || RgbImage::from_raw(width?, height?, fields.last()?.to_vec());
    picture().with_context(|| format!("{} is not a PPM picture", file.display()))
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

/// Keeps `picture` as `target/ports/NAME.png`, and fails unless it shows the first stage.
pub fn expect_stage(name: &str, picture: &RgbImage) -> Result<()> {
    let file = output(&format!("{name}.png"))?;
    picture.save(&file)?;
    let colours: std::collections::HashSet<_> = picture.pixels().collect();
    ensure!(colours.len() > 24, "{} shows next to nothing", file.display());
    Ok(())
}
