//! The built-in pack. `build.rs` makes it from `assets/`.

use hadal_pack::Name;

mod compiled {
    hadal_engine::include_assets!();
}

pub(crate) use compiled::{Backdrop, Clip, Font, Remap, Sfx, Song, Sprite};
pub use compiled::{pack, pack_bytes};

/// The name in the sources of a built-in effect or song. A pack keeps only ids.
#[doc(hidden)]
pub fn sound_name(id: Name) -> Option<&'static str> {
    let effects = Sfx::NAMES.into_iter().zip(Sfx::SPELLINGS);
    let mut sounds = effects.chain(Song::NAMES.into_iter().zip(Song::SPELLINGS));
    sounds.find(|&(known, _)| known == id).map(|(_, spelling)| spelling)
}

/// The files that the built-in pack was made from, with their paths: the layer beneath every mod.
#[cfg(feature = "desktop")]
#[doc(hidden)]
pub static SOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));
