//! The band being painted. Its lines have margins, so a strip that hangs over the side of the
//! screen needs no clipping. This is where bounds are checked before a kernel gets a pointer.

#![allow(unsafe_code)]

mod affine;
mod bar;
mod census;
mod light;
mod tiles;

pub use affine::{AffineBlit, Axis};
pub use light::Blocks;

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use hadal_pack::graphics::{ROW_PX, Remap, Row};

use super::command::Strip;
use super::kernels::{Column, Group};
use super::{BAND_ROWS, Kernels, TILE, WIDTH};
use crate::work::kinds;
use crate::{HEIGHT_PX, WIDTH_PX};

/// Bytes from one line to the next.
pub const STRIDE: usize = 512;
/// The margin between one line and the next.
pub const MARGIN_PX: i32 = (STRIDE - WIDTH_PX) as i32;
/// How far [`Shifts`] can shift a line.
const REACH: usize = 128;
/// A kernel may write back, unchanged, what it read this far below the band.
pub const SPARE_LINES: usize = if cfg!(target_arch = "x86_64") { 3 } else { 0 };
/// Where the first line starts.
const LEAD: usize = REACH + MARGIN_PX as usize;

/// Where each line of a band starts, with a sideways shift of its own.
pub struct Shifts {
    starts: [u16; BAND_ROWS],
    is_straight: bool,
}

impl Shifts {
    pub const NONE: Self = Self { is_straight: true, ..Self::new(&[0; BAND_ROWS]) };

    #[allow(clippy::indexing_slicing, reason = "iterators are not const")]
    pub const fn new(right_px: &[i8; BAND_ROWS]) -> Self {
        let (mut starts, mut line) = ([0; BAND_ROWS], 0);
        while line < BAND_ROWS {
            starts[line] = ((REACH + line * STRIDE) as i32 + right_px[line] as i32) as u16;
            line += 1;
        }
        Self { starts, is_straight: false }
    }

    /// The kernel that leaves the pixels under index 0.
    const fn keyed(&self, kernels: Kernels) -> Column {
        if self.is_straight { kernels.table().straight } else { kernels.table().keyed }
    }
}

/// How rows are put on the canvas.
#[derive(Clone, Copy)]
pub enum Blend<'a> {
    /// Every pixel.
    Opaque,
    /// All but index 0.
    Keyed,
    /// All but index 0 remap what is beneath them.
    Tint(&'a Remap),
}

/// One row of the screen.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Line {
    pub pixels: [u8; WIDTH_PX],
    margin: [u8; MARGIN_PX as usize],
}

/// A band's lines, with room before and after them for the furthest shift.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Pixels {
    lead: [u8; LEAD],
    lines: [Line; BAND_ROWS],
    tail: [u8; REACH + SPARE_LINES * STRIDE],
}

impl Pixels {
    pub const fn new() -> Self {
        let line = Line { pixels: [0; WIDTH_PX], margin: [0; MARGIN_PX as usize] };
        Self { lead: [0; LEAD], lines: [line; BAND_ROWS], tail: [0; _] }
    }

    #[inline(always)]
    fn bytes(&mut self) -> &mut [u8] {
        bytemuck::bytes_of_mut(self)
    }
}

/// One band of the screen. Positions are the screen's.
pub struct Canvas<'a> {
    pixels: &'a mut Pixels,
    kernels: Kernels,
    /// Only if it [counts](Canvas::only_counts).
    pub row_cache: Option<&'a mut census::RowCache>,
    pub top: i32,
    pub bottom: i32,
}

impl<'a> Canvas<'a> {
    pub fn new(pixels: &'a mut Pixels, kernels: Kernels, band: usize) -> Self {
        let (top, bottom) = (band * BAND_ROWS, ((band + 1) * BAND_ROWS).min(HEIGHT_PX));
        Self { pixels, kernels, row_cache: None, top: top as i32, bottom: bottom as i32 }
    }

    /// The band's lines.
    pub fn into_lines(self) -> &'a [Line] {
        self.pixels.lines.get(..(self.bottom - self.top) as usize).unwrap_or_default()
    }

    /// Those of `height` lines from `top` that are in the band.
    #[inline]
    pub fn clip(&self, top: i32, height: i32) -> Range<i32> {
        top.max(self.top)..(top + height).min(self.bottom)
    }

    /// The pixels `columns` of line `y`; none unless all are in the band.
    #[inline]
    pub fn span(&mut self, y: i32, columns: Range<i32>) -> &mut [u8] {
        let line = self.pixels.lines.get_mut((y - self.top) as usize);
        let columns = columns.start as usize..columns.end as usize;
        line.and_then(|line| line.pixels.get_mut(columns)).unwrap_or_default()
    }

    /// All the band's lines, with their margins.
    #[inline]
    pub fn bytes(&mut self) -> &mut [u8; BAND_ROWS * STRIDE] {
        bytemuck::must_cast_mut(&mut self.pixels.lines)
    }

    /// Remaps the pixels `columns` of line `y`, if all are in the band.
    pub fn remap_span(&mut self, y: i32, columns: Range<i32>, remap: &Remap) {
        if self.only_counts() {
            self.count(kinds::REMAPPED_SPANS, 1);
            return self.count(kinds::REMAPPED_PIXELS, columns.len());
        }
        let kernels = self.kernels;
        let pixels = self.span(y, columns);
        let Some(&(mut last)): Option<&Group> = pixels.last_chunk() else {
            return pixels.iter_mut().for_each(|index| *index = remapped(remap, *index));
        };
        let (groups, rest) = pixels.as_chunks_mut();
        kernels.remap(groups, remap);
        // The odd pixels are done with those before them, from a copy made beforehand.
        if !rest.is_empty()
            && let Some(end) = pixels.last_chunk_mut()
        {
            kernels.remap(core::slice::from_mut(&mut last), remap);
            *end = last;
        }
    }

    /// Remaps `rows`, two at a time.
    #[inline]
    pub fn remap_rows(&self, rows: &mut [Row], remap: &Remap) {
        self.count(kinds::REMAPPED_PIXELS, size_of_val(rows));
        self.kernels.remap(bytemuck::cast_slice_mut::<Row, u8>(rows).as_chunks_mut().0, remap);
    }

    /// Copies line `from` over line `to`, if both are in the band.
    pub fn repeat_line(&mut self, from: i32, to: i32) {
        let pair = [from, to].map(|y| (y - self.top) as usize);
        if let Ok([from, to]) = self.pixels.lines.get_disjoint_mut(pair) {
            *to = *from;
        }
    }

    /// Draws those of `rows` that are in the band, down from `x`, `y`. The picture is right if the
    /// `shifts` leave every row within [`MARGIN_PX`] of the screen.
    #[inline(always)]
    pub fn column(&mut self, x: i32, y: i32, rows: &[Row], shifts: &Shifts, blend: Blend<'_>) {
        let inside = self.clip(y, rows.len() as i32);
        if inside.is_empty() || !(-MARGIN_PX..=WIDTH + MARGIN_PX - TILE).contains(&x) {
            return;
        }
        let within = |origin: i32| (inside.start - origin) as usize..(inside.end - origin) as usize;
        let (Some(rows), Some(starts)) = (rows.get(within(y)), shifts.starts.get(within(self.top)))
        else {
            return;
        };
        if self.only_counts() {
            return census::column(rows, blend);
        }
        let base = (x + MARGIN_PX) as usize;
        let kernel = match blend {
            Blend::Opaque => self.kernels.table().opaque,
            Blend::Keyed => shifts.keyed(self.kernels),
            Blend::Tint(remap) => return self.tint(base, rows, starts, remap),
        };
        // SAFETY: there are 1 to `BAND_ROWS` rows and as many starts. `base` is at most
        // `STRIDE + MARGIN_PX - ROW_PX` and a start is under `(BAND_ROWS - 1) * STRIDE + 2 * REACH`,
        // so a row ends within `Pixels`.
        unsafe {
            kernel(
                self.pixels.bytes().as_mut_ptr().add(base),
                rows.as_ptr(),
                starts.as_ptr(),
                rows.len(),
            );
        }
    }

    #[inline(never)]
    fn tint(&mut self, base: usize, rows: &[Row], starts: &[u16], remap: &Remap) {
        for (row, &start) in rows.iter().zip(starts) {
            let line = self.pixels.bytes().get_mut(base + usize::from(start)..);
            let Some(beneath) = line.and_then(<[u8]>::first_chunk_mut::<ROW_PX>) else { continue };
            for (pixel, &ink) in beneath.iter_mut().zip(&row.0) {
                if ink != 0 {
                    *pixel = remapped(remap, *pixel);
                }
            }
        }
    }

    /// Draws the strips at the front of `words`, and takes them off.
    ///
    /// # Safety
    /// `words` is the rest of a chunk of a draw list, from the start of an item.
    #[inline]
    pub unsafe fn strips(&mut self, words: &mut &[u32], rows: &[Row]) {
        let limit = Strip::limit(rows);
        if self.only_counts() {
            self.count_strips(words, limit);
        } else if words.first().is_some_and(|&word| word < limit) {
            let (kernel, range) = (self.kernels.table().strips, words.as_ptr_range());
            // SAFETY: a list files only strips that lie in their band and its margins, and the
            // kernel stops at the first word that is not a strip with its pixels in `rows`.
            let done = unsafe {
                let origin = self.pixels.bytes().as_mut_ptr().add(LEAD - ROW_PX);
                let stop = kernel(origin, rows.as_ptr(), range.start, range.end, limit);
                stop.offset_from_unsigned(range.start)
            };
            *words = words.get(done..).unwrap_or_default();
        }
    }
}

/// What `index` becomes.
#[inline(always)]
#[allow(clippy::indexing_slicing, reason = "a byte cannot pass 255")]
pub fn remapped(remap: &Remap, index: u8) -> u8 {
    remap.0[usize::from(index)]
}
