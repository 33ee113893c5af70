//! Screens as PNG files, and those files made small enough for a page that has eleven.

use std::collections::BTreeMap;
use std::io;

use hadal_engine::{HEIGHT_PX, WIDTH_PX};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

/// A whole screen of `0x00RRGGBB` pixels as a PNG file.
pub fn png(screen: &[u32]) -> io::Result<Vec<u8>> {
    if screen.len() != WIDTH_PX * HEIGHT_PX {
        return Err(io::Error::other(format!("a screen must be {WIDTH_PX}x{HEIGHT_PX} pixels")));
    }
    let rgb = screen.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1));
    let (rgb, mut file) = (Vec::from_iter(rgb), Vec::new());
    PngEncoder::new(&mut file)
        .write_image(&rgb, WIDTH_PX as u32, HEIGHT_PX as u32, ExtendedColorType::Rgb8)
        .map_err(io::Error::other)?;
    Ok(file)
}

/// The same picture with a palette, if it is RGB with at most 256 colours, as the engine's are.
pub fn indexed(file: &[u8]) -> Option<Vec<u8>> {
    let picture = image::load_from_memory(file).ok()?;
    let (mut palette, mut places) = (Vec::new(), BTreeMap::new());
    let index = |&[r, g, b]: &[u8; 3]| {
        let place = places.entry(u32::from_le_bytes([r, g, b, 0])).or_insert_with(|| {
            palette.extend([r, g, b]);
            palette.len() / 3 - 1
        });
        u8::try_from(*place).ok()
    };
    let indices: Option<Vec<_>> = picture.as_rgb8()?.as_chunks().0.iter().map(index).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header().ok()?.write_image_data(&indices?).ok()?;
    Some(file)
}
