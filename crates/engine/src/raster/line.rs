//! Thick lines at any angle, with colours from one edge to the other. Beams are made of them.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use hadal_pack::graphics::ROW_PX;

use super::canvas::Canvas;
use super::command::Command;
use super::{DrawList, Rect, WIDTH};
use crate::beam::Segment;
use crate::math::{Fx, Vec2, px};

/// The furthest that a line can start from the screen's corner, and its greatest length.
const MAX_REACH_PX: i32 = 1023;
const FROM_BITS: u32 = 4;
const ALONG_BITS: u32 = 14;
/// Fraction bits in a distance along or across a line.
const DISTANCE_BITS: u32 = FROM_BITS + ALONG_BITS;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    from: [i16; 2],
    /// A unit vector.
    along: [i16; 2],
    length_px: u16,
    width_px: u16,
    /// The first line of the screen that it may touch, and how many.
    rows: [i16; 2],
    colours: [u8; ROW_PX],
}

impl<const N: usize> DrawList<N> {
    /// Draws `segment` as a bar of `width_px`, with `colours` from its left edge to its right, of which
    /// index 0 is clear. It juts out by about a pixel at each end, to close the joints of a curve.
    /// A segment is cut to 1,023 pixels, and left out if it starts further from the screen's corner.
    pub fn line(&mut self, segment: Segment, width_px: u8, colours: [u8; ROW_PX]) {
        let Segment { from, heading, length } = segment;
        let reach = Vec2::px(MAX_REACH_PX, MAX_REACH_PX);
        if width_px == 0 || length <= 0 || !from.is_inside(-reach, reach) {
            return;
        }
        let length_px = length.min(px(MAX_REACH_PX)).to_num::<i32>() + 2;
        let ((x0, y0), (x1, y1)) = (from.pixel(), (from + heading.vector(px(length_px))).pixel());
        let margin = i32::from(width_px) / 2 + 1;
        let span = |a: i32, b: i32| (a.min(b) - margin, (a - b).abs() + 2 * margin + 1);
        let ((x, w), (y, h)) = (span(x0, x1), span(y0, y1));
        if let Some(area) = Rect::new(x, y, w, h).visible() {
            let bits =
                |it: Vec2, bits: u32| [it.x, it.y].map(|it| (it.to_bits() >> (16 - bits)) as i16);
            let line = Line {
                from: bits(from, FROM_BITS),
                along: bits(heading.vector(Fx::ONE), ALONG_BITS),
                length_px: length_px as u16,
                width_px: width_px.into(),
                rows: [area.y as i16, area.h as i16],
                colours,
            };
            self.command(area, Command::Line(line));
        }
    }
}

/// The pixels whose distance in some direction is from 0 up to `depth`.
struct Slab {
    /// That of the first column of the line in hand.
    distance: i32,
    per_column: i32,
    per_line: i32,
    /// 2³² over the size of `per_column`.
    inverse: u32,
    depth: i32,
}

impl Slab {
    fn new([x, y]: [i32; 2], offset: [i32; 2], before: i32, depth: i32) -> Self {
        let (per_column, per_line) = (x << FROM_BITS, y << FROM_BITS);
        let inverse = u32::MAX.checked_div(per_column.unsigned_abs()).unwrap_or(0);
        Self {
            distance: offset[0] * x + offset[1] * y + before,
            per_column,
            per_line,
            inverse,
            depth,
        }
    }

    /// The columns of the line in hand, and on to the next.
    #[inline(always)]
    fn next_columns(&mut self) -> Range<i32> {
        let distance = self.distance;
        self.distance += self.per_line;
        if self.per_column == 0 {
            return 0..if (0..self.depth).contains(&distance) { WIDTH } else { 0 };
        }
        let to_start = if self.per_column > 0 { -distance - 1 } else { distance - self.depth };
        // The first column past `gap`. The inverse can fall one short, and a pixel outside the slab
        // would take its colour from the other edge.
        let column = |gap: i32| {
            let estimate = ((i64::from(gap) * i64::from(self.inverse)) >> 32) as i32 + 1;
            estimate + i32::from(estimate * self.per_column.abs() <= gap)
        };
        column(to_start)..column(to_start + self.depth)
    }
}

impl Line {
    #[inline(never)]
    pub fn paint(&self, canvas: &mut Canvas<'_>) {
        let lines = canvas.clip(self.rows[0].into(), self.rows[1].into());
        let ([from_x, from_y], [x, y]) = (self.from.map(i32::from), self.along.map(i32::from));
        let half_px = 1 << (FROM_BITS - 1);
        let offset = [half_px - from_x, (lines.start << FROM_BITS) + half_px - from_y];
        let [length, width] =
            [self.length_px, self.width_px].map(|it| i32::from(it) << DISTANCE_BITS);
        let mut along = Slab::new([x, y], offset, 1 << (DISTANCE_BITS - 1), length);
        let mut across = Slab::new([-y, x], offset, width / 2, width);
        // A shade has the colour's number in its top four bits.
        let scale = (1 << (u32::BITS - ALONG_BITS)) / i32::from(self.width_px.max(1));
        let shade_at = |distance: i32| (distance >> FROM_BITS).wrapping_mul(scale);
        let step = shade_at(across.per_column);
        for line in lines {
            let (distance, a, b) = (across.distance, along.next_columns(), across.next_columns());
            let columns = a.start.max(b.start).max(0)..a.end.min(b.end).min(WIDTH);
            let mut shade = shade_at(distance).wrapping_add(step.wrapping_mul(columns.start));
            for pixel in canvas.span(line, columns) {
                if let Some(&index @ 1..) = self.colours.get((shade as u32 >> 28) as usize) {
                    *pixel = index;
                }
                shade = shade.wrapping_add(step);
            }
        }
    }
}
