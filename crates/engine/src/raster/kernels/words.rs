//! Portable kernels that work a machine word at a time, for CPUs with no vector unit.

use hadal_pack::graphics::Row;

use super::{Beneath, Line, Table, colour, opaque};
use crate::WIDTH_PX;

const WORD_PX: usize = size_of::<usize>();
const LOW_BITS: usize = usize::from_ne_bytes([0x7F; WORD_PX]);

pub static TABLE: Table = Table {
    name: "words",
    is_supported: || true,
    strips,
    keyed,
    straight: keyed,
    opaque,
    expand,
    extras: super::portable::EXTRAS,
};

super::keyed_kernels!(draw);

#[inline(always)]
fn draw(beneath: &mut Beneath, row: &Row) {
    for (pixels, ink) in beneath.as_chunks_mut().0.iter_mut().zip(row.0.as_chunks().0) {
        let ink = usize::from_ne_bytes(*ink);
        // Adding 0x7F carries into a byte's top bit unless its other bits are all zero.
        let clear_tops = !((ink & LOW_BITS).wrapping_add(LOW_BITS) | ink | LOW_BITS);
        let clear = (clear_tops >> 7).wrapping_mul(0xFF);
        *pixels = (usize::from_ne_bytes(*pixels) & clear | ink).to_ne_bytes();
    }
}

pub extern "C" fn expand(pixels: &mut [u32; WIDTH_PX], line: &Line, colours: &[u32; 256]) {
    let groups = pixels.as_chunks_mut::<16>().0.iter_mut();
    for (group, indices) in groups.zip(line.pixels.as_chunks::<16>().0) {
        for (pixel, &index) in group.iter_mut().zip(indices) {
            *pixel = colour(colours, index);
        }
    }
}
