//! Picks the sprites of each cast from the game's sheets, and trims them to their ink.

use std::fs;
use std::path::Path;

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use race_track::{Cast, Outcome};
use toml::de::DeTable;

/// Those of 16x16 that have no direction.
const SQUARES: &str = "bullet_orb bullet_ring bullet_star bullet_spore";

/// Folder, sheets and share: the first stage's actors, in the proportions of the game's pools.
const MIX: [(&str, &str, usize); 5] = [
    (
        "bullets",
        "bullet_bead bullet_big bullet_dart bullet_needle bullet_orb bullet_pellet bullet_ring \
         bullet_scale bullet_spore bullet_star",
        2048,
    ),
    ("effects", "pearl", 256),
    ("effects", "blast_medium blast_small bubble debris spark", 192),
    ("ship", "shot_lance shot_pellet shot_ripple shot_torpedo", 160),
    ("surf", "barracuda flying_fish moon_jelly puffer sardine seahorse turtle", 160),
];

pub fn is_ink(pixel: &Rgba<u8>) -> bool {
    pixel[3] >= 128
}

pub fn open(path: &Path) -> Outcome<RgbaImage> {
    Ok(image::open(path).map_err(|error| format!("{}: {error}", path.display()))?.into_rgba8())
}

/// Adds the pictures of `cast` to `sprites`, and gives its deck.
pub fn deal(assets: &Path, cast: Cast, sprites: &mut Vec<RgbaImage>) -> Outcome<Vec<u16>> {
    let groups: &[_] = if cast == Cast::Mix { &MIX } else { &[("bullets", SQUARES, 16)] };
    let mut deck = Vec::new();
    for &(folder, names, share) in groups {
        let mut sheets = Vec::new();
        for name in names.split(' ') {
            let first = sprites.len();
            sprites.extend(frames(assets, folder, name)?.into_iter().map(|frame| match cast {
                Cast::Squares(px) => {
                    imageops::resize(&frame, px.into(), px.into(), FilterType::Nearest)
                }
                Cast::Mix => frame,
            }));
            sheets.push((first as u16..sprites.len() as u16).cycle());
        }
        let count = sheets.len();
        deck.extend((0..share).filter_map(|card| sheets[card % count].next()));
    }
    Ok(deck)
}

fn frames(assets: &Path, folder: &str, name: &str) -> Outcome<Vec<RgbaImage>> {
    let path = |file: String| assets.join("sprites").join(folder).join(file);
    let sheet = open(&path(format!("{name}.png")))?;
    let entries = fs::read_to_string(path(format!("{folder}.toml")))?;
    let (width, height) = frame_size(&entries, name).unwrap_or(sheet.dimensions());
    let columns = sheet.width() / width;
    let cell =
        |n| imageops::crop_imm(&sheet, n % columns * width, n / columns * height, width, height);
    Ok((0..columns * (sheet.height() / height)).filter_map(|n| trim(&cell(n).to_image())).collect())
}

fn frame_size(entries: &str, name: &str) -> Option<(u32, u32)> {
    let entries = DeTable::parse(entries).ok()?.into_inner();
    let frame = entries.get(name)?.get_ref().get("frame")?.get_ref();
    let side = |axis: usize| frame.get(axis)?.get_ref().as_integer()?.as_str().parse().ok();
    side(0).zip(side(1))
}

fn trim(frame: &RgbaImage) -> Option<RgbaImage> {
    let ink = || frame.enumerate_pixels().filter(|(.., pixel)| is_ink(pixel));
    let (xs, ys) = (|| ink().map(|(x, ..)| x), || ink().map(|(_, y, _)| y));
    let (left, top) = (xs().min()?, ys().min()?);
    Some(
        imageops::crop_imm(frame, left, top, xs().max()? + 1 - left, ys().max()? + 1 - top)
            .to_image(),
    )
}
