//! Lights a run of cells, with its bounds checked once for all of them.

use core::ops::Range;

use hadal_pack::graphics::Remap;

use super::super::kernels::{DITHER, LIGHT_BLOCK_PX, LIGHT_CELL_PX, Light};
use super::{Canvas, STRIDE};
use crate::WIDTH_PX;
use crate::work::kinds;

/// The light of each block along a line, and a few more to fill a vector.
pub type Blocks = [u8; (WIDTH_PX / LIGHT_BLOCK_PX).next_multiple_of(16)];

impl Canvas<'_> {
    /// Remaps the stage's own indices in `cells` of the band's `row` of cells. With a `bright` remap,
    /// each block is dithered toward that by how far its light is over `floor`.
    #[inline]
    pub fn light(
        &mut self,
        (row, cells): (usize, Range<usize>),
        (dim, bright): (&Remap, Option<&Remap>),
        (blocks, floor): (&[Blocks; 2], u8),
    ) {
        if self.only_counts() {
            let kind = if bright.is_some() { kinds::DITHERED_CELLS } else { kinds::LIT_CELLS };
            self.count(kinds::LIT_RUNS, 1);
            return self.count(kind, cells.len());
        }
        let (kernel, row_bytes) = (self.kernels.table().extras.light, LIGHT_CELL_PX * STRIDE);
        if let Some(lines) = self.bytes().chunks_exact_mut(row_bytes).nth(row)
            && !cells.is_empty()
            && cells.end <= WIDTH_PX / LIGHT_CELL_PX
        {
            let first = cells.start * LIGHT_CELL_PX;
            let blocks =
                blocks.each_ref().map(|it| it.as_ptr().wrapping_add(first / LIGHT_BLOCK_PX));
            let light = Light { dim, bright, blocks, floor: floor.into(), dither: DITHER };
            // SAFETY: the cells lie in `lines`, which start at a multiple of eight, and have blocks.
            unsafe { kernel(lines.as_mut_ptr().add(first), cells.len(), &light) }
        }
    }
}
