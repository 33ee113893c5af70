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

/// Lines that a vector unit estimates at once.
const LANES: usize = 4;

/// How one coordinate of a frame changes over the screen, in 1/65,536 of a pixel.
#[derive(Clone, Copy)]
pub struct Axis {
    right: i32,
    down: i32,
    /// 2³⁹ over `right`, or 0 if that is under [`LEAST_STEP`].
    inverse: i32,
}

/// The columns in which a coordinate is in range, with [`EDGE_BITS`] of fraction.
#[derive(Clone, Copy)]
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

/// How a run lies over some lines of the band. Pairs are across the run, and down it.
struct Plan {
    edges: [Edges; 2],
    start: [u32; 2],
    step: [u32; 2],
    per_line: [u32; 2],
    size: [u32; 2],
    /// Where the first line starts in the band's bytes.
    offset: i32,
    columns: i32,
}

/// `at` after `count` of `step`.
#[inline(always)]
fn moved([u, v]: [u32; 2], [du, dv]: [u32; 2], count: i32) -> [u32; 2] {
    [u.wrapping_add(du.wrapping_mul(count as u32)), v.wrapping_add(dv.wrapping_mul(count as u32))]
}

impl Plan {
    #[inline(always)]
    fn is_outside(&self, [u, v]: [u32; 2]) -> bool {
        (u >= self.size[0]) | (v >= self.size[1])
    }

    /// Writes a sweep for each line, and says whether all stay in the run, as nearly always.
    /// It has no branch, so that the compiler does [`LANES`] lines at once.
    #[inline(always)]
    fn estimate(&self, sweeps: &mut [MaybeUninit<Sweep>]) -> bool {
        let ([mut a, mut b], mut start, mut offset) = (self.edges, self.start, self.offset);
        let mut strays = 0;
        for sweep in sweeps {
            let is_outside = |x: i32| i32::from(self.is_outside(moved(start, self.step, x)));
            let far = a.near.wrapping_add(a.width).min(b.near.wrapping_add(b.width));
            let left = (a.near.max(b.near) >> EDGE_BITS).max(0);
            let last = (far >> EDGE_BITS).min(self.columns) - 1;
            let (left, last) = (left + is_outside(left), last - is_outside(last));
            let count = (last + 1 - left).max(0);
            strays |= count * (is_outside(left) | is_outside(last));
            let at = moved(start, self.step, left);
            sweep.write(Sweep { end: (offset + last + 1) as u32, count: count as u32, at });
            (a.near, b.near) = (a.near.wrapping_add(a.per_line), b.near.wrapping_add(b.per_line));
            (start, offset) = (moved(start, self.per_line, 1), offset + STRIDE as i32);
        }
        strays == 0
    }

    /// Shortens `sweep` until both its ends are in the run.
    fn trim(&self, sweep: &mut Sweep) {
        while sweep.count > 0 && self.is_outside(sweep.at) {
            (sweep.at, sweep.count) = (moved(sweep.at, self.step, 1), sweep.count - 1);
        }
        while sweep.count > 0 && self.is_outside(moved(sweep.at, self.step, sweep.count as i32 - 1))
        {
            (sweep.end, sweep.count) = (sweep.end - 1, sweep.count - 1);
        }
    }
}

impl Canvas<'_> {
    /// Draws the first `width_px` columns of `rows` on `lines`, within `columns`. The middle of the
    /// first pixel of those falls at `start` in `rows`.
    #[inline(never)]
    pub fn slanted(
        &mut self,
        [columns, lines]: [Range<i32>; 2],
        (rows, width_px): (&[Row], u32),
        [u, v]: [u32; 2],
        axes @ [across, down]: &[Axis; 2],
        ink: Ink<'_>,
    ) {
        if lines.start < self.top
            || lines.end > self.bottom
            || !(0..WIDTH).contains(&columns.start)
            || columns.end > WIDTH
            || rows.len() > usize::from(MAX_FRAME_PX)
            || axes.iter().any(|axis| axis.right.unsigned_abs() > GREATEST_STEP)
        {
            return;
        }
        let (width, height) = (width_px.min(ROW_PX as u32) << 16, (rows.len() as u32) << 16);
        let (step, size) = ([across.right as u32, down.right as u32], [width, height]);
        let plan = Plan {
            edges: [across.edges(u, width), down.edges(v, height)],
            start: [u, v],
            step,
            per_line: [across.down as u32, down.down as u32],
            size,
            offset: LEAD as i32 + (lines.start - self.top) * STRIDE as i32 + columns.start,
            columns: (columns.end - columns.start).max(0),
        };
        let mut room = [MaybeUninit::uninit(); BAND_ROWS];
        let count = lines.len();
        let Some(groups) = room.get_mut(..count.next_multiple_of(LANES)) else { return };
        let is_exact = plan.estimate(groups);
        // SAFETY: `estimate` wrote all of them.
        let Some(sweeps @ [_, ..]) = unsafe { groups.assume_init_mut() }.get_mut(..count) else {
            return;
        };
        if !is_exact {
            sweeps.iter_mut().for_each(|sweep| plan.trim(sweep));
        }
        let recolour = if let Ink::Recolour(remap) = ink { Some(remap) } else { None };
        let band = self.pixels.bytes().as_mut_ptr();
        let source = Source { rows: rows.as_ptr(), step, recolour, band };
        // SAFETY: the sweeps lie in the band. Both ends of each fall in `rows`, and its steps are
        // too short to wrap, so all between them do too.
        unsafe {
            if let Ink::Tint(remap) = ink {
                kernels::sample(sweeps, &source, |beneath, _| super::remapped(remap, beneath));
            } else {
                let all = sweeps.as_ptr_range();
                (self.kernels.table().extras.sweeps)(all.start, all.end, &source);
            }
        }
    }
}
