//! Paints rectangles, rings, and the darkness round a lamp.

use hadal_pack::graphics::{ROW_PX, Remap, Row};

use super::canvas::Canvas;
use super::{Rect, WIDTH};
use crate::work::kinds;

pub fn fill(canvas: &mut Canvas<'_>, area: Rect, colour: u8) {
    // Hidden from the compiler, which would call a `memset` that may use no vectors.
    let group = core::hint::black_box([colour; 32]);
    let lines = canvas.clip(area.y, area.h);
    canvas.count(kinds::FILLED_LINES, lines.len());
    canvas.count(kinds::FILLED_PIXELS, lines.len() * area.w as usize);
    for y in lines {
        let pixels = canvas.span(y, area.x..area.x + area.w);
        match pixels.last_chunk_mut() {
            Some(last) => *last = group,
            None => pixels.fill(colour),
        }
        pixels.as_chunks_mut().0.iter_mut().for_each(|whole| *whole = group);
    }
}

pub fn shade(canvas: &mut Canvas<'_>, area: Rect, remap: &Remap) {
    for y in canvas.clip(area.y, area.h) {
        canvas.remap_span(y, area.x..area.x + area.w, remap);
    }
}

/// Square roots of numbers that come near one another, as a circle's do from line to line.
#[derive(Default)]
struct Roots(Option<i32>);

impl Roots {
    /// As [`i32::checked_isqrt`], by steps from the last answer.
    #[inline(always)]
    fn next(&mut self, square: i32) -> Option<i32> {
        let Some(mut root) = self.0.filter(|_| square >= 0) else {
            self.0 = square.checked_isqrt();
            return self.0;
        };
        while root * (root + 2) < square {
            root += 1;
        }
        while root * root > square {
            root -= 1;
        }
        self.0 = Some(root);
        self.0
    }
}

pub fn darkness(canvas: &mut Canvas<'_>, lamp_x: i32, lamp_y: i32, radius_px: i32, remap: &Remap) {
    let mut reaches = Roots::default();
    for y in canvas.top..canvas.bottom {
        let reach_px = reaches.next(radius_px.pow(2) - (y - lamp_y).pow(2) - 1);
        let lit = reach_px.map_or([0; 2], |reach_px| [lamp_x - reach_px, lamp_x + reach_px + 1]);
        let [left, right] = lit.map(|x| x.clamp(0, WIDTH));
        canvas.remap_span(y, 0..left, remap);
        canvas.remap_span(y, right..WIDTH, remap);
    }
}

/// A pixel's colour goes by the square of its distance, so a line takes only additions.
#[inline(never)]
pub fn ring(
    canvas: &mut Canvas<'_>,
    [x, y]: [i32; 2],
    [outer_px, inner_px]: [i32; 2],
    colours: &Row,
) {
    let (outer, inner) = (outer_px.pow(2) - 1, inner_px.pow(2));
    let Some(share) = (1_i32 << 28).checked_div(outer + 1 - inner) else { return };
    // Nothing is drawn further in than the last colour.
    let used = colours.0.iter().rposition(|&index| index != 0).map_or(0, |last| last as i32 + 1);
    let hole = (outer - (used << 24) / share).max(inner);
    let (mut fars, mut nears) = (Roots::default(), Roots::default());
    for line in canvas.clip(y - outer_px, 2 * outer_px) {
        let height = (line - y).pow(2);
        let Some(far) = fars.next(outer - height) else { continue };
        canvas.count(kinds::RING_LINES, 1);
        let near = nears.next(hole - 1 - height).map_or(0, |last| last + 1);
        for [left, right] in [[x - far, x - near.max(1) + 1], [x + near, x + far + 1]] {
            let left = left.max(0);
            canvas.count(kinds::RING_PIXELS, (left..right.min(WIDTH)).len());
            let mut depth = (outer - height - (left - x).pow(2)).wrapping_mul(share);
            let mut slope = (2 * (x - left) - 1).wrapping_mul(share);
            for pixel in canvas.span(line, left..right.min(WIDTH)) {
                if let Some(&index @ 1..) = colours.0.get((depth >> 24) as usize % ROW_PX) {
                    *pixel = index;
                }
                (depth, slope) = (depth.wrapping_add(slope), slope.wrapping_sub(2 * share));
            }
        }
    }
}
