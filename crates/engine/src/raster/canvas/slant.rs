//! Draws one run of a turned sprite. Where each line enters and leaves the run is first estimated,
//! a little wide, and then both ends are checked exactly, so that the kernel needs no check.

use core::mem::MaybeUninit;
use core::ops::Range;

use hadal_pack::graphics::{MAX_FRAME_PX, ROW_PX, Row};

use super::super::kernels::{self, Source, Sweep};
use super::super::sprites::Ink;
use super::super::{BAND_ROWS, WIDTH};
use super::{Canvas, LEAD, STRIDE};

/// Fraction bits in an estimated column.
const EDGE_BITS: u32 = 12;
/// More than an estimate can be out by, after a band's lines.
const SLACK: i32 = 1 << (EDGE_BITS - 6);
/// An axis that changes less than this from pixel to pixel is not worth an estimate.
const LEAST_STEP: u32 = 1 << 9;
/// With longer steps, a position could wrap from one end of a line to the other.
const GREATEST_STEP: u32 = 1 << 22;

/// How one coordinate of a frame changes over the screen, in 1/65,536 of a pixel.
#[derive(Clone, Copy)]
pub struct Axis {
    right: i32,
    down: i32,
    /// 2³⁹ over `right`, or 0 if that is under [`LEAST_STEP`].
    inverse: i32,
}

/// The columns in which a coordinate is in range, with [`EDGE_BITS`] of fraction.
struct Edges {
    near: i32,
    width: i32,
    per_line: i32,
}

impl Axis {
    /// Changes by `right` for each column and `down` for each line.
    #[inline]
    pub fn new(right: i32, down: i32) -> Self {
        let size = right.unsigned_abs();
        let inverse = if size < LEAST_STEP { 0 } else { inverse_q39(size) as i32 * right.signum() };
        Self { right, down, inverse }
    }

    /// Where the coordinate is in `0..size` on a line that starts with it at `start`.
    #[inline(always)]
    fn edges(self, start: u32, size: u32) -> Edges {
        if self.inverse == 0 {
            return Edges { near: 0, width: WIDTH << EDGE_BITS, per_line: 0 };
        }
        let columns = |change: i32| {
            ((i64::from(change) * i64::from(self.inverse)) >> (39 - EDGE_BITS)) as i32
        };
        let entry = if self.right > 0 { 0 } else { size };
        // Adding a whole column makes a shift round up.
        let near = columns(entry.wrapping_sub(start) as i32).wrapping_add((1 << EDGE_BITS) - SLACK);
        let width = columns(size as i32).abs() + 2 * SLACK;
        Edges { near, width, per_line: columns(self.down).wrapping_neg() }
    }
}

/// 2³⁹ over `size`, which is at least [`LEAST_STEP`], by Newton's method: a Cortex-A9 cannot divide.
fn inverse_q39(size: u32) -> u32 {
    let high = |a: u32, b: u32| ((u64::from(a) * u64::from(b)) >> 32) as u32;
    let shift = size.leading_zeros();
    let share = size << shift;
    // 48/17 - 32/17 of the share, with 30 fraction bits, is right to one part in 17.
    let mut inverse = 3_031_741_621 - high(share, 2_021_161_080);
    for _ in 0..3 {
        inverse = high(inverse, (1 << 31) - high(share, inverse)) << 2;
    }
    inverse >> (23 - shift)
}

impl Canvas<'_> {
    /// Draws the first `width_px` columns of `rows` on `lines`, within `columns`. The middle of the
    /// first pixel of those falls at `start` in `rows`.
    #[inline(never)]
    pub fn slanted(
        &mut self,
        [columns, lines]: [Range<i32>; 2],
        (rows, width_px): (&[Row], u32),
        [mut u, mut v]: [u32; 2],
        axes @ [across, down]: &[Axis; 2],
        ink: Ink<'_>,
    ) {
        if lines.start < self.top
            || lines.end > self.bottom
            || columns.start < 0
            || columns.end > WIDTH
            || rows.len() > usize::from(MAX_FRAME_PX)
            || axes.iter().any(|axis| axis.right.unsigned_abs() > GREATEST_STEP)
        {
            return;
        }
        let (width, height) = (width_px.min(ROW_PX as u32) << 16, (rows.len() as u32) << 16);
        let (mut by_u, mut by_v) = (across.edges(u, width), down.edges(v, height));
        let step @ [du, dv] = [across.right as u32, down.right as u32];
        let offset = LEAD as i32 + (lines.start - self.top) * STRIDE as i32 + columns.start;
        let mut line = self.pixels.bytes().as_mut_ptr().wrapping_add(offset as usize);
        let mut sweeps = [MaybeUninit::<Sweep>::uninit(); BAND_ROWS];
        let first = sweeps.as_mut_ptr().cast::<Sweep>();
        let mut next = first;
        for _ in lines {
            let far = by_u.near.wrapping_add(by_u.width).min(by_v.near.wrapping_add(by_v.width));
            let mut left = (by_u.near.max(by_v.near) >> EDGE_BITS).max(0);
            let mut right = (far >> EDGE_BITS).min(columns.end - columns.start);
            let at = |x: i32| {
                [
                    u.wrapping_add(du.wrapping_mul(x as u32)),
                    v.wrapping_add(dv.wrapping_mul(x as u32)),
                ]
            };
            let is_inside = |[u, v]: [u32; 2]| u < width && v < height;
            while left < right {
                if !is_inside(at(left)) {
                    left += 1;
                } else if !is_inside(at(right - 1)) {
                    right -= 1;
                } else {
                    let (end, count) = (line.wrapping_add(right as usize), (right - left) as u32);
                    // SAFETY: there is at most one sweep for each line of the band.
                    unsafe {
                        next.write(Sweep { end, count, at: at(left) });
                        next = next.add(1);
                    }
                    break;
                }
            }
            by_u.near = by_u.near.wrapping_add(by_u.per_line);
            by_v.near = by_v.near.wrapping_add(by_v.per_line);
            (u, v) = (u.wrapping_add(across.down as u32), v.wrapping_add(down.down as u32));
            line = line.wrapping_add(STRIDE);
        }
        if next == first {
            return;
        }
        let recolour = if let Ink::Recolour(remap) = ink { Some(remap) } else { None };
        let source = Source { rows: rows.as_ptr(), step, recolour };
        // SAFETY: the sweeps from `first` to `next` are written, and lie in the band. Both ends of
        // each fall in `rows`, and its steps are too short to wrap, so all between them do too.
        unsafe {
            if let Ink::Tint(remap) = ink {
                let sweeps = core::slice::from_raw_parts(first, next.offset_from_unsigned(first));
                kernels::sample(sweeps, &source, |beneath, _| super::remapped(remap, beneath));
            } else {
                (self.kernels.table().extras.sweeps)(first, next, &source);
            }
        }
    }
}
