//! The built-in pack, and the enums that name what is in it. `build.rs` makes both from `assets/`.

use hadal_pack::{Aligned, Pack, PackError};

include!(concat!(env!("OUT_DIR"), "/assets.rs"));

static PACK: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/assets.pack")));

/// The built-in pack, checked like any other. It can fail only if the program itself is damaged.
pub fn pack() -> Result<Pack<'static>, PackError> {
    Pack::open(&PACK.0)
}

/// The built-in pack as a file.
pub fn pack_bytes() -> &'static [u8] {
    &PACK.0
}

/// The files that the built-in pack was made from, with their paths: the layer beneath every mod.
#[cfg(feature = "desktop")]
pub static SOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));
