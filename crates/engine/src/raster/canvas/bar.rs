//! Paints the part of a thick line that is in the band.

use core::ops::Range;

use super::super::kernels::Bar;
use super::{Canvas, STRIDE, census};

impl Canvas<'_> {
    /// Paints `bar` down from the first of `lines`, if all are in the band.
    #[inline]
    pub fn bar(&mut self, lines: Range<i32>, bar: &Bar) {
        if self.top <= lines.start && lines.start < lines.end && lines.end <= self.bottom {
            if self.only_counts() {
                return census::bar(lines.len(), bar);
            }
            let (kernel, first) = (self.kernels.table().extras.bar, lines.start - self.top);
            // SAFETY: the lines are in the band, and each has its margin.
            unsafe {
                kernel(self.bytes().as_mut_ptr().add(first as usize * STRIDE), lines.len(), bar)
            }
        }
    }
}
