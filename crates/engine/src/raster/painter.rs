//! A recorded frame whose bands can be painted in any order, and on several cores at once.

use super::canvas::{Canvas, Pixels};
use super::{BANDS, Band, Kernels};

/// Where one band is painted. Each core that paints needs its own.
pub struct BandBuffer(pub(super) Pixels);

impl Default for BandBuffer {
    fn default() -> Self {
        Self::new()
    }
}

impl BandBuffer {
    /// All zeroes.
    pub const fn new() -> Self {
        Self(Pixels::new())
    }
}

/// A frame that is ready to paint, as [`BandSink::paint`](super::BandSink::paint) is given it.
pub struct Painter<'a> {
    pub(super) paint: &'a (dyn Fn(&mut Canvas<'_>) + Sync),
    pub(super) palette: &'a [u32; 256],
    pub(super) kernels: Kernels,
}

impl<'a> Painter<'a> {
    /// The colour of each index, as `0x00RRGGBB`.
    pub const fn palette(&self) -> &'a [u32; 256] {
        self.palette
    }

    /// Paints band `number`, counted from 0 at the top. `None` below the last.
    pub fn band<'b>(&'b self, number: usize, buffer: &'b mut BandBuffer) -> Option<Band<'b>> {
        if number >= BANDS {
            return None;
        }
        let Self { paint, palette, kernels } = *self;
        let mut canvas = Canvas::new(&mut buffer.0, kernels, number);
        paint(&mut canvas);
        Some(Band { top: canvas.top as usize, lines: canvas.into_lines(), palette, kernels })
    }
}
