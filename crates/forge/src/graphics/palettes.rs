//! The master palette and each stage's changes to it, and the search for a nearest colour.

use hadal_pack::graphics;

use super::decode::decode;
use crate::names::at_most;
use crate::{Diagnostics, PartWriter, SourceFile, Sources};

const MASTER: &str = "master";
const MAX_PALETTES: usize = 80;
const CACHE_BITS: u32 = 12;
/// How much a difference in red, green and blue shows.
const WEIGHTS: [u32; 3] = [3, 4, 2];

/// The `0xRRGGBB` of a pixel, or `None` if it is transparent.
#[inline]
pub fn colour_of([red, green, blue, alpha]: [u8; 4]) -> Option<u32> {
    (alpha >= 128).then_some(u32::from_be_bytes([0, red, green, blue]))
}

/// The red, green and blue of `0xRRGGBB`.
#[inline]
pub fn channels(colour: u32) -> [u32; 3] {
    [colour >> 16 & 255, colour >> 8 & 255, colour & 255]
}

pub struct Palette {
    pub name: String,
    /// `None` for index 0 and for unused indices.
    pub colours: [Option<u32>; 256],
}

/// The master first. Without a valid master there are none.
pub struct Palettes {
    pub all: Vec<Palette>,
    pub master_is_given: bool,
}

fn read_colours(file: &SourceFile, diagnostics: &mut Diagnostics) -> Option<[Option<u32>; 256]> {
    let accept = |width, height| match (width, height) {
        (16, 16) => Ok(()),
        _ => Err(format!("a palette must be 16x16, one pixel per index, not {width}x{height}")),
    };
    let image = decode(file, accept, diagnostics)?;
    let pixels = image.as_raw().as_chunks().0;
    Some(std::array::from_fn(|index| colour_of(pixels[index]).filter(|_| index > 0)))
}

impl Palettes {
    pub fn read(sources: &Sources, diagnostics: &mut Diagnostics) -> Self {
        let mut files = sources.files("palettes", "png", diagnostics);
        let master_file = files.remove(MASTER);
        let mut palettes = Self { all: Vec::new(), master_is_given: master_file.is_some() };
        let Some(file) = master_file else { return palettes };
        let Some(master) = read_colours(file, diagnostics) else { return palettes };
        if master.iter().all(Option::is_none) {
            diagnostics.error(&file.place, "the master palette has no opaque colour");
            return palettes;
        }
        palettes.all.push(Palette { name: MASTER.into(), colours: master });
        let stages = at_most(MAX_PALETTES, "stage palettes", files, |it| &it.1.place, diagnostics);
        for (name, file) in stages {
            let own = read_colours(file, diagnostics).unwrap_or(master);
            let colours = std::array::from_fn(|index| own[index].or(master[index]));
            palettes.all.push(Palette { name, colours });
        }
        palettes
    }

    /// The palette named like the innermost of `file`'s folders that is named like one.
    pub fn number_for(&self, file: &SourceFile) -> usize {
        let mut folders = file.path.rsplit('/').skip(1);
        folders.find_map(|folder| self.all.iter().position(|it| it.name == folder)).unwrap_or(0)
    }

    pub fn write(&self, media: &mut PartWriter) {
        let record = |it: &Palette| graphics::Palette(it.colours.map(Option::unwrap_or_default));
        media.table(&self.all.iter().map(record).collect::<Vec<_>>());
    }
}

/// Finds the nearest index to a colour. Of two as near, the lower wins.
pub struct Matcher {
    /// Sorted by green, which bounds the search.
    candidates: Vec<([u32; 3], u8)>,
    cache: Vec<(u32, u8)>,
}

impl Matcher {
    /// Chooses among the indices of `palette` that are `allowed`.
    pub fn new(palette: &Palette, allowed: impl Fn(u8) -> bool) -> Self {
        let candidate = |index: u8| Some((channels(palette.colours[usize::from(index)]?), index));
        let mut candidates: Vec<_> =
            (1..=255).filter(|&index| allowed(index)).filter_map(candidate).collect();
        candidates.sort_by_key(|(rgb, _)| rgb[1]);
        Self { candidates, cache: vec![(u32::MAX, 0); 1 << CACHE_BITS] }
    }

    #[inline]
    pub fn nearest(&mut self, colour: u32) -> u8 {
        let slot = (colour.wrapping_mul(0x9E37_79B9) >> (32 - CACHE_BITS)) as usize;
        if self.cache[slot].0 != colour {
            self.cache[slot] = (colour, self.search(channels(colour)));
        }
        self.cache[slot].1
    }

    fn search(&self, wanted: [u32; 3]) -> u8 {
        let gap = |rgb: [u32; 3], at: usize| WEIGHTS[at] * rgb[at].abs_diff(wanted[at]).pow(2);
        let mut best = (u32::MAX, 1);
        let mut in_reach = |&(rgb, index): &([u32; 3], u8)| {
            best = best.min((gap(rgb, 0) + gap(rgb, 1) + gap(rgb, 2), index));
            gap(rgb, 1) <= best.0
        };
        let middle = self.candidates.partition_point(|(rgb, _)| rgb[1] < wanted[1]);
        let (darker, lighter) = self.candidates.split_at(middle);
        lighter.iter().all(&mut in_reach);
        darker.iter().rev().all(&mut in_reach);
        best.1
    }
}
