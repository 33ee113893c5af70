//! The pictures of the sprite races. Hadal's go through the asset compiler, and the peers' do not,
//! so that equal frames vouch for the compiler too.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use hadal_forge::{Diagnostics, PackBytes, PartWriter, Sources};
use hadal_pack::PartKind;
use image::{ImageFormat, RgbaImage};
use race_track::course::{BACKDROP, COLOURS_TAG, INDICES_TAG, SIZES_TAG, deck_tag};
use race_track::{Cast, Outcome};

use crate::art::{self, is_ink};

/// The files of a game that has only these pictures, on one still layer.
fn sources(assets: &Path, sprites: &[RgbaImage], water: &RgbaImage) -> Outcome<Sources> {
    let png = |picture: &RgbaImage| {
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, ImageFormat::Png).map(|()| bytes.into_inner())
    };
    let layers = format!("palette = 'surf'\n[[layer]]\nimage = '{BACKDROP}'\n");
    let origins: String = (0..sprites.len()).map(|n| format!("s{n}.origin = [0, 0]\n")).collect();
    let mut files = vec![
        (format!("backdrops/{BACKDROP}.toml"), layers.into_bytes()),
        (format!("backdrops/surf/{BACKDROP}.png"), png(water)?),
        ("sprites/origins.toml".to_owned(), origins.into_bytes()),
    ];
    for palette in ["palettes/master.png", "palettes/surf.png"] {
        files.push((palette.to_owned(), fs::read(assets.join(palette))?));
    }
    for (n, sprite) in sprites.iter().enumerate() {
        files.push((format!("sprites/surf/s{n}.png"), png(sprite)?));
    }
    let mut sources = Sources::default();
    sources.add_layer("course", files);
    Ok(sources)
}

fn write_plainly(pictures: &[RgbaImage], media: &mut PartWriter) -> Outcome {
    let (mut colours, mut indices) = (vec![0], Vec::new());
    for pixel in pictures.iter().flat_map(RgbaImage::pixels) {
        let [red, green, blue, _] = pixel.0;
        let colour = if is_ink(pixel) { u32::from_be_bytes([0xFF, red, green, blue]) } else { 0 };
        let index = colours.iter().position(|&it| it == colour).unwrap_or_else(|| {
            colours.push(colour);
            colours.len() - 1
        });
        indices.push(u8::try_from(index).map_err(|_| "the pictures have over 255 colours")?);
    }
    let sizes = pictures.iter().map(|it| [it.width() as u16, it.height() as u16]);
    media.section(SIZES_TAG, &sizes.collect::<Vec<_>>());
    media.section(INDICES_TAG, &indices);
    media.section(COLOURS_TAG, &colours);
    Ok(())
}

pub fn compile(assets: &Path) -> Outcome<PackBytes> {
    let (mut media, mut pictures) = (PartWriter::default(), Vec::new());
    for cast in Cast::ALL {
        media.section(deck_tag(cast), &art::deal(assets, cast, &mut pictures)?);
    }
    let water = art::open(&assets.join("backdrops/surf/surf_water.png"))?;
    let (sources, mut diagnostics) = (sources(assets, &pictures, &water)?, Diagnostics::default());
    hadal_forge::graphics::compile(
        &sources,
        &mut PartWriter::default(),
        &mut media,
        &mut diagnostics,
    );
    if diagnostics.iter().next().is_some() {
        return Err(diagnostics.to_string().into());
    }
    pictures.push(water);
    write_plainly(&pictures, &mut media)?;
    Ok(media.finish(PartKind::Media))
}
