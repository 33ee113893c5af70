//! Decodes PNGs of any kind. Sizes are checked before any pixel is decoded.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, Limits, RgbaImage};

use crate::{Diagnostics, SourceFile};

const MAX_DECODER_BYTES: u64 = 48 << 20;

/// The pixels of `file`, if `accept` has nothing against its width and height.
pub fn decode(
    file: &SourceFile,
    accept: impl FnOnce(u32, u32) -> Result<(), String>,
    diagnostics: &mut Diagnostics,
) -> Option<RgbaImage> {
    let unreadable = |error| format!("this is not a readable PNG: {error}");
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    let decoder = PngDecoder::with_limits(Cursor::new(&*file.bytes), limits).map_err(unreadable);
    let image = decoder.and_then(|decoder| {
        let (width_px, height_px) = decoder.dimensions();
        accept(width_px, height_px)?;
        DynamicImage::from_decoder(decoder).map_err(unreadable)
    });
    image.map(DynamicImage::into_rgba8).map_err(|cause| diagnostics.error(&file.place, cause)).ok()
}
