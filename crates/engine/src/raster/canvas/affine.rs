//! Draws the runs of a rotated sprite. Where each line enters and leaves a run is first estimated,
//! a little wide, and then both ends are checked exactly, so that the kernel needs no check.

use core::mem::MaybeUninit;
use core::ops::Range;
use core::{ptr, slice};

use hadal_pack::graphics::{MAX_FRAME_PX, ROW_PX, Remap, Row};

use super::super::kernels::{self, EDGE_BITS, LANES, Plan, Scanline, Source};
use super::super::sprites::Ink;
use super::super::{BAND_ROWS, WIDTH};
use super::{Canvas, LEAD, STRIDE, census};
use crate::work::kinds;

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

impl Axis {
    /// Changes by `right` for each column and `down` for each line.
    #[inline]
    pub fn new(right: i32, down: i32) -> Self {
        let size = right.unsigned_abs();
        let inverse = if size < LEAST_STEP { 0 } else { inverse_q39(size) as i32 * right.signum() };
        Self { right, down, inverse }
    }

    /// The columns over which the coordinate changes by `change`, with [`EDGE_BITS`] of fraction.
    #[inline(always)]
    fn columns(self, change: i32) -> i32 {
        ((i64::from(change) * i64::from(self.inverse)) >> (39 - EDGE_BITS)) as i32
    }

    /// The first column in which the coordinate may be in `0..size`, on a line that starts with it
    /// at `start`, and how far on the last is.
    #[inline(always)]
    fn edges(self, start: u32, size: u32) -> (i32, i32) {
        if self.inverse == 0 {
            return (0, WIDTH << EDGE_BITS);
        }
        let entry = if self.right > 0 { 0 } else { size };
        // Adding a whole column makes a shift round up.
        let rounding = (1 << EDGE_BITS) - SLACK;
        let first = self.columns(entry.wrapping_sub(start) as i32).wrapping_add(rounding);
        (first, self.columns(size as i32).abs() + SLACK - rounding)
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

/// Shortens `scanline` until both its ends are in the run.
fn trim(plan: &Plan, scanline: &mut Scanline) {
    while scanline.count > 0 && plan.is_outside(scanline.at) {
        (scanline.at, scanline.count) = (plan.moved(scanline.at, 1), scanline.count - 1);
    }
    while scanline.count > 0 && plan.is_outside(plan.moved(scanline.at, scanline.count as i32 - 1))
    {
        (scanline.end, scanline.count) = (scanline.end - 1, scanline.count - 1);
    }
}

/// Part of a band, and what the runs that one sprite draws on it have in common.
pub struct AffineBlit<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    axes: [Axis; 2],
    plan: Plan,
    source: Source<'a>,
    tint: Option<&'a Remap>,
    /// Where the part starts in the band's bytes.
    offset: usize,
    lines: i32,
}

impl<'a, 'b> AffineBlit<'a, 'b> {
    /// `None` unless `columns` and `lines` are in the band.
    #[inline(always)]
    pub fn new(
        canvas: &'a mut Canvas<'b>,
        [columns, lines]: [Range<i32>; 2],
        axes @ [across, down]: [Axis; 2],
        ink: Ink<'a>,
    ) -> Option<Self> {
        if !(canvas.top..canvas.bottom).contains(&lines.start)
            || !(lines.start..=canvas.bottom).contains(&lines.end)
            || !(0..WIDTH).contains(&columns.start)
            || !(columns.start..=WIDTH).contains(&columns.end)
            || axes.iter().any(|axis| axis.right.unsigned_abs() > GREATEST_STEP)
        {
            return None;
        }
        let step = [across.right as u32, down.right as u32];
        let plan = Plan {
            first_per_line: axes.map(|axis| axis.columns(axis.down).wrapping_neg()),
            start_per_line: [across.down as u32, down.down as u32],
            step,
            last_column: columns.end - columns.start - 1,
            width: [0; 2],
            first: [0; 2],
            start: [0; 2],
            size: [0; 2],
        };
        let (recolour, tint) = match ink {
            Ink::Plain => (None, None),
            Ink::Recolour(remap) => (Some(remap), None),
            Ink::Tint(remap) => (None, Some(remap)),
        };
        let source = Source { rows: ptr::null(), step, recolour, corner: ptr::null_mut() };
        let offset = LEAD + (lines.start - canvas.top) as usize * STRIDE + columns.start as usize;
        Some(Self { canvas, axes, plan, source, tint, offset, lines: lines.end - lines.start })
    }

    /// Draws the first `width_px` columns of `rows` on those of `lines` that the part has, counted
    /// from its top. The middle of the part's first pixel falls at `start` in `rows`.
    #[inline(always)]
    pub fn run(&mut self, rows: &[Row], width_px: u32, [u, v]: [u32; 2], lines: Range<i32>) {
        self.canvas.count(kinds::TURNED_RUNS, 1);
        let (top, end) = (lines.start.max(0), lines.end.min(self.lines));
        if top >= end || rows.len() > usize::from(MAX_FRAME_PX) {
            return;
        }
        let (plan, count) = (&mut self.plan, (end - top) as usize);
        let [du, dv] = plan.start_per_line.map(|step| step.wrapping_mul(top as u32));
        plan.start = [u.wrapping_add(du), v.wrapping_add(dv)];
        plan.size = [width_px.min(ROW_PX as u32) << 16, (rows.len() as u32) << 16];
        (plan.first[0], plan.width[0]) = self.axes[0].edges(plan.start[0], plan.size[0]);
        (plan.first[1], plan.width[1]) = self.axes[1].edges(plan.start[1], plan.size[1]);
        let extras = &self.canvas.kernels.table().extras;
        let mut room = MaybeUninit::<[Scanline; BAND_ROWS]>::uninit();
        const { assert!(BAND_ROWS.is_multiple_of(LANES)) };
        // SAFETY: `count` lines are in the band, so `room` holds their scanlines, which the kernel writes.
        // They lie in the part. Both ends of each fall in `rows`, and its steps are too short to wrap,
        // so all between them do too.
        unsafe {
            let is_exact =
                (extras.plan)(room.as_mut_ptr().cast(), count.next_multiple_of(LANES), plan);
            let scanlines = slice::from_raw_parts_mut(room.as_mut_ptr().cast::<Scanline>(), count);
            if !is_exact {
                scanlines.iter_mut().for_each(|scanline| trim(plan, scanline));
            }
            if self.canvas.only_counts() {
                let recoloured = self.source.recolour.map(|_| kinds::RECOLOURED_TURNED_PIXELS);
                let tinted = self.tint.map(|_| kinds::TINTED_PIXELS);
                return census::scanlines(scanlines, recoloured.or(tinted));
            }
            let band = self.canvas.pixels.bytes().as_mut_ptr();
            self.source.corner = band.add(self.offset + top as usize * STRIDE);
            self.source.rows = rows.as_ptr();
            if let Some(remap) = self.tint {
                kernels::sample(scanlines, &self.source, |beneath, _| {
                    super::remapped(remap, beneath)
                });
            } else {
                let all = scanlines.as_ptr_range();
                (extras.scanlines)(all.start, all.end, &self.source);
            }
        }
    }
}
