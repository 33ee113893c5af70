//! The reference kernels: one pixel at a time, as simply as can be.

use hadal_pack::graphics::Row;

use super::{Beneath, Line, Table, colour};
use crate::WIDTH_PX;

pub static TABLE: Table = Table {
    name: "scalar",
    is_supported: || true,
    strips,
    keyed,
    straight: keyed,
    opaque: keyed,
    expand,
    extras: super::portable::EXTRAS,
};

super::keyed_kernels!(draw);

#[inline(always)]
fn draw(beneath: &mut Beneath, row: &Row) {
    for (pixel, &index) in beneath.iter_mut().zip(&row.0) {
        if index != 0 {
            *pixel = index;
        }
    }
}

extern "C" fn expand(pixels: &mut [u32; WIDTH_PX], line: &Line, colours: &[u32; 256]) {
    for (pixel, &index) in pixels.iter_mut().zip(&line.pixels) {
        *pixel = colour(colours, index);
    }
}
