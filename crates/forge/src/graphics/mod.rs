//! Compiles palettes, sprites, fonts and backdrops into the media, and clips into the rules.
//! `docs/pictures.md` describes the files.

mod atlas;
mod backdrops;
mod clips;
mod palettes;
mod picture;
mod remaps;
mod sheets;

use std::collections::{BTreeMap, BTreeSet};

use hadal_pack::clips::ClipId;

use crate::{Diagnostics, PartWriter, Place, Sources};
use atlas::Atlas;
use backdrops::Backdrops;
use palettes::Palettes;
use picture::Loader;
use remaps::Remaps;

const MAX_NAME_BYTES: usize = 64;

/// What other files can refer to.
#[derive(Clone, Debug, Default)]
pub struct GraphicsNames {
    /// Every sprite.
    pub sprites: BTreeSet<String>,
    /// Every backdrop.
    pub backdrops: BTreeSet<String>,
    /// Every remap.
    pub remaps: BTreeSet<String>,
    /// Every font.
    pub fonts: BTreeSet<String>,
    /// Every clip: `sprite` or `sprite.clip`.
    pub clips: BTreeMap<String, ClipId>,
}

/// Compiles every picture in `sources`. The tables are fit for use only if no error is reported.
pub fn compile(
    sources: &Sources,
    rules: &mut PartWriter,
    media: &mut PartWriter,
    diagnostics: &mut Diagnostics,
) -> GraphicsNames {
    let palettes = Palettes::read(sources, diagnostics);
    let remaps = Remaps::read(sources, diagnostics);
    let mut loader = Loader::new(&palettes);
    let sheets = sheets::read(sources, &mut loader, diagnostics);

    let mut atlas = Atlas::default();
    sheets.write(&mut atlas, &palettes, media, diagnostics);
    let backdrops = Backdrops::read(sources, &remaps, &mut loader, &mut atlas, diagnostics);
    remaps.write(&palettes, &backdrops, media);
    backdrops.write(media);
    palettes.write(media);
    atlas.write(media);

    GraphicsNames {
        sprites: sheets.sprites.keys().cloned().collect(),
        backdrops: backdrops.names,
        remaps: remaps.ids().map(|(name, _)| name.to_owned()).collect(),
        fonts: sheets.fonts.keys().cloned().collect(),
        clips: clips::write(&sheets.clips, rules, diagnostics),
    }
}

/// Reports a name that could not become a Rust identifier.
fn check_name(name: &str, place: &Place, diagnostics: &mut Diagnostics) {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    let starts_well = name.starts_with(|c: char| c.is_ascii_lowercase());
    if !starts_well || !name.chars().all(allowed) || name.len() > MAX_NAME_BYTES {
        let name: String = name.chars().take(80).collect();
        let rule = format!("a letter, then letters, digits or `_`, {MAX_NAME_BYTES} at most");
        diagnostics.error(place, format!("`{name}` cannot be a name: use {rule}"));
    }
}

/// The first `limit` of `items`. The next, if there is one, is reported as one `kind` too many.
fn at_most<T>(
    limit: usize,
    kind: &str,
    items: impl IntoIterator<Item = T>,
    place: impl Fn(&T) -> &Place,
    diagnostics: &mut Diagnostics,
) -> Vec<T> {
    let mut items = items.into_iter();
    let kept = items.by_ref().take(limit).collect();
    if let Some(extra) = items.next() {
        diagnostics.error(place(&extra), format!("there may be at most {limit} {kind}"));
    }
    kept
}
