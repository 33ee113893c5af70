//! Occlusion culling for a batch of small sprites, from front to back with a bit for each pixel
//! that is still open. It only ever leaves out rows that are wholly hidden, so no pixel changes.

use core::cell::Cell;

use bytemuck::{Pod, Zeroable};
use hadal_pack::graphics::{FrameId, Graphics, ROW_PX, Row};

use super::command::Strip;
use super::stamp::Stamp;
use super::{BAND_ROWS, BANDS};
use crate::{HEIGHT_PX, WIDTH_PX};

/// The map reaches this far beyond each side of the screen, where nothing is open.
pub const BORDER_PX: usize = ROW_PX;
pub const COLUMNS: usize = (WIDTH_PX + 2 * BORDER_PX) / ROW_PX;
pub const ROWS: usize = HEIGHT_PX + 2 * BORDER_PX;
/// A batch's frames mostly have numbers close together, so few share a place.
pub const OUTLINES: usize = 128;

/// Sixteen rows of sixteen pixels, with the leftmost in the highest bit.
pub type Bits = [u16; 16];

/// For each band, from where to where across the screen a batch hides all that lies behind it.
pub type Covered = [[u16; 2]; BANDS];

/// A sprite on its way into a list: a frame and its position, or once it is tested,
/// [`Held::TESTED`] plus a line of the screen, and the strip that starts there.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Held(u32, u32);

pub enum Holding {
    Sprite(FrameId, i32, i32),
    Strip(Strip, u32),
}

/// No frame reaches the screen from beyond the range of an `i16`.
#[inline(always)]
fn packed(x: i32, y: i32) -> u32 {
    let [x, y] = [x, y].map(|at| u32::from(at.clamp(i16::MIN.into(), i16::MAX.into()) as u16));
    y << 16 | x
}

impl Held {
    pub const TESTED: u32 = 1 << 16;

    #[inline(always)]
    pub fn new(frame: FrameId, x: i32, y: i32) -> Self {
        Self(frame.0.into(), packed(x, y))
    }

    #[inline(always)]
    pub fn holding(self) -> Holding {
        match self.0.checked_sub(Self::TESTED) {
            Some(top) => Holding::Strip(Strip(self.1), top),
            None => {
                Holding::Sprite(FrameId(self.0 as u16), (self.1 as i16).into(), self.1 as i32 >> 16)
            }
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Outline {
    frame: u32,
    /// From the frame's origin to its corner on the map, packed as a position is.
    corner: u32,
    first_row: u32,
    spare: u32,
    ink: Bits,
}

const NO_FRAME: u32 = u32::MAX;

/// Lies in a draw list's spare words while a batch is recorded.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct OcclusionMap {
    open: [[u16; ROWS]; COLUMNS],
    outlines: [Outline; OUTLINES],
}

impl OcclusionMap {
    /// Opens the whole screen, and forgets all frames.
    pub fn reset(&mut self) {
        let mut column = [0; ROWS];
        let [left, screen @ .., right] = &mut self.open;
        (*left, *right) = (column, column);
        column.iter_mut().skip(BORDER_PX).take(HEIGHT_PX).for_each(|row| *row = u16::MAX);
        screen.fill(column);
        self.outlines.iter_mut().for_each(|outline| outline.frame = NO_FRAME);
    }

    /// Learns the outline of `frame`, if it is small and its place is free.
    pub fn trace(&mut self, graphics: &Graphics<'_>, frame: FrameId) -> Option<()> {
        let outline = self.outlines.get_mut(usize::from(frame.0) % OUTLINES);
        let outline = outline.filter(|outline| outline.frame == NO_FRAME)?;
        let Stamp { column, top, strip } = Stamp::of(graphics, frame)?;
        let rows = graphics.rows.get(strip.first_row()..)?.get(..strip.rows())?;
        outline.ink = [0; _];
        for (ink, row) in outline.ink.iter_mut().zip(rows) {
            *ink = ink_bits(row);
        }
        outline.corner = packed(column, top + BORDER_PX as i32);
        (outline.first_row, outline.frame) = (strip.first_row() as u32, frame.0.into());
        Some(())
    }

    /// The widest stretch of each band that has no pixel open.
    pub fn covered(&self) -> Covered {
        let [_, screen @ .., _] = &self.open;
        core::array::from_fn(|band| {
            let (mut widest, mut start_px) = ([0; 2], 0);
            for (column, end_px) in screen.iter().zip((1..).map(|n| n * ROW_PX as u16)) {
                let rows = column.split_at(BORDER_PX).1.as_chunks::<BAND_ROWS>().0.get(band);
                if rows.is_none_or(|rows| rows.iter().fold(0, |any, row| any | row) != 0) {
                    start_px = end_px;
                } else if end_px - start_px > widest[1] - widest[0] {
                    widest = [start_px, end_px];
                }
            }
            widest
        })
    }

    /// A `Cull` kernel, given what to do with one sprite: close the pixels of an outline, moved
    /// right by under 16, in two columns side by side, and count the rows at its top and at its
    /// bottom that had none open, which are both 16 if it is hidden.
    #[inline(always)]
    pub fn cull_by(
        &mut self,
        block: &mut [Held],
        cover: impl Fn(&mut Bits, &mut Bits, &Bits, u32) -> [u32; 2],
    ) -> usize {
        let (block, mut hidden) = (Cell::from_mut(block).as_slice_of_cells(), 0);
        for (index, sprite) in block.iter().enumerate().rev() {
            let Some(place) = block.get(index + hidden) else { break };
            if let Some((kept, is_hidden)) = self.cull_one(sprite.get(), &cover) {
                // Whether it shows cannot be predicted, so it is written either way.
                place.set(kept);
                hidden += usize::from(is_hidden);
            } else {
                core::hint::cold_path();
                place.set(sprite.get());
            }
        }
        hidden
    }

    /// `None` if the sprite cannot be judged, or else what shows of it, and whether that is nothing.
    #[inline(always)]
    fn cull_one(
        &mut self,
        Held(frame, at): Held,
        cover: impl Fn(&mut Bits, &mut Bits, &Bits, u32) -> [u32; 2],
    ) -> Option<(Held, bool)> {
        let outline =
            self.outlines.get(frame as usize % OUTLINES).filter(|it| it.frame == frame)?;
        let [column, row] = [0, 16]
            .map(|by| u32::from(((at >> by) as u16).wrapping_add((outline.corner >> by) as u16)));
        if column as usize >= BORDER_PX + WIDTH_PX || row as usize >= BORDER_PX + HEIGHT_PX {
            return None;
        }
        let [left, right] = self.open.get_mut(column as usize / ROW_PX..)?.first_chunk_mut()?;
        let left = left.get_mut(row as usize..)?.first_chunk_mut()?;
        let right = right.get_mut(row as usize..)?.first_chunk_mut()?;
        let [above, below] = cover(left, right, &outline.ink, column % ROW_PX as u32);
        let strip =
            Strip::new(outline.first_row + above, 0, column, 15).without_last(above + below);
        Some((Held(Held::TESTED - BORDER_PX as u32 + row + above, strip.0), above == 16))
    }
}

/// A bit for each pixel of `row` that has ink, with the leftmost highest.
fn ink_bits(row: &Row) -> u16 {
    const LOW_BITS: u32 = 0x7F7F_7F7F;
    row.0.as_chunks().0.iter().fold(0, |bits, &four| {
        let four = u32::from_be_bytes(four);
        // The sum carries into the top bit of each byte that is not 0, and the product gathers those.
        let tops = (((four & LOW_BITS) + LOW_BITS) | four) & !LOW_BITS;
        bits << 4 | (tops.wrapping_mul(0x0020_4081) >> 28) as u16
    })
}

#[cfg(test)]
mod tests {
    use super::super::Kernels;
    use super::*;
    use crate::math::Random;

    /// A list always culls with the fastest set, so the drawing tests reach no other.
    #[test]
    fn every_set_of_kernels_culls_alike() {
        let cull = |kernels: Kernels| {
            let (mut random, mut map) = (Random::new(3), OcclusionMap::zeroed());
            map.reset();
            for (outline, frame) in map.outlines.iter_mut().zip(0..100) {
                let ink = [(); 16].map(|()| random.below(1 << 16) as u16 * random.below(2) as u16);
                *outline =
                    Outline { frame, corner: packed(9, -3), first_row: frame, spare: 0, ink };
            }
            let mut block = [(); 20_000].map(|()| {
                let [frame, x, y] = [140, 540, 330].map(|bound| random.below(bound) as i32);
                Held::new(FrameId(frame as u16), x - 30, y - 20)
            });
            let hidden = kernels.cull(&mut map, &mut block);
            block.iter_mut().take(hidden).for_each(|it| *it = Held::zeroed());
            (hidden, xxhash_rust::xxh64::xxh64(bytemuck::bytes_of(&block), 0))
        };
        let reference = cull(Kernels::SCALAR);
        assert!((1000..19_000).contains(&reference.0), "{} hidden", reference.0);
        assert!(Kernels::available().all(|kernels| cull(kernels) == reference));
    }
}
