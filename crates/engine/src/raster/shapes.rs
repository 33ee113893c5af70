//! Paints rectangles, and the darkness round a lamp.

use hadal_pack::graphics::Remap;

use super::canvas::{Canvas, remapped};
use super::{Rect, WIDTH};

fn remap_span(pixels: &mut [u8], remap: &Remap) {
    // Whole groups are unrolled, which halves the instructions for each pixel.
    let (groups, rest) = pixels.as_chunks_mut::<16>();
    let remap_all = |pixels: &mut [u8]| pixels.iter_mut().for_each(|it| *it = remapped(remap, *it));
    groups.iter_mut().for_each(|group| remap_all(group));
    remap_all(rest);
}

pub fn fill(canvas: &mut Canvas<'_>, area: Rect, colour: u8) {
    for y in canvas.clip(area.y, area.h) {
        canvas.span(y, area.x..area.x + area.w).fill(colour);
    }
}

pub fn shade(canvas: &mut Canvas<'_>, area: Rect, remap: &Remap) {
    for y in canvas.clip(area.y, area.h) {
        remap_span(canvas.span(y, area.x..area.x + area.w), remap);
    }
}

pub fn darkness(canvas: &mut Canvas<'_>, lamp_x: i32, lamp_y: i32, radius_px: i32, remap: &Remap) {
    for y in canvas.top..canvas.bottom {
        let reach_px = (radius_px.pow(2) - (y - lamp_y).pow(2) - 1).checked_isqrt();
        let lit = reach_px.map_or([0; 2], |reach_px| [lamp_x - reach_px, lamp_x + reach_px + 1]);
        let [left, right] = lit.map(|x| x.clamp(0, WIDTH));
        remap_span(canvas.span(y, 0..left), remap);
        remap_span(canvas.span(y, right..WIDTH), remap);
    }
}
