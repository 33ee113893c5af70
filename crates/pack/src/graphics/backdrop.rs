//! Backdrops: scrolling layers of shared tiles, and the palette that goes with them.

use bytemuck::{Pod, Zeroable};

use super::{ROW_PX, RemapId, Row};
use crate::{Name, Span};

/// The most layers in one backdrop.
pub const MAX_LAYERS: usize = 16;
/// The most palette cycles in one backdrop.
pub const MAX_CYCLES: usize = 16;
/// The furthest that a wave moves a line.
pub const MAX_WAVE_PX: u8 = 32;

/// The scenery of one stage or menu.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Backdrop {
    /// The stem of its file.
    pub name: Name,
    /// Back to front. Those that are not [`Layer::front`] cover the screen between them.
    pub layers: Span,
    /// Its palette cycles.
    pub cycles: Span,
    /// The number of its palette.
    pub palette: u16,
    /// Zero.
    pub reserved: u16,
}

impl Backdrop {
    /// No layers, and the master palette.
    pub const NONE: Self = {
        let none = Span { first: 0, count: 0 };
        Self { name: Name::NONE, layers: none, cycles: none, palette: 0, reserved: 0 }
    };
}

/// A grid of tiles that repeats sideways.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Layer {
    /// Left to right, then down.
    pub tiles: Span,
    /// Its share of the stage's scroll, in 1/65,536.
    pub parallax_q16: i32,
    /// Its own leftward motion, in 1/65,536 px a tick.
    pub drift_q16: i32,
    /// How far the wave turns from one line to the next, in 2⁻³² of a turn.
    pub wave_per_line: u32,
    /// How far the wave turns in a tick, likewise.
    pub wave_per_tick: u32,
    /// Its top edge on screen.
    pub top_px: i16,
    /// Tiles across.
    pub columns: u16,
    /// The wave's amplitude: at most [`MAX_WAVE_PX`].
    pub wave_px: u8,
    /// Unless the identity, the layer is not painted but remaps what is beneath it.
    pub tint: RemapId,
    /// 1 if it is drawn over the actors.
    pub front: u8,
    /// Its share of the camera's way down, in 1/128.
    pub parallax_y_q7: u8,
}

/// Sixteen pixels as places in a table of sixteen indices. The low halves of its bytes are the left
/// eight pixels, and the high halves the right eight.
pub type PackedRow = [u8; ROW_PX / 2];

/// A square of a layer, without the blank rows at its top and bottom. A packed one is stored as a
/// [`Row`] that is its table of indices, and then its [`PackedRow`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Tile(u32);

impl Tile {
    /// A tile's pixels start before this row of the table.
    pub const ROW_LIMIT: u32 = 1 << 21;
    /// Version 1 never sets it.
    const PACKED: u32 = 1 << 31;

    /// A tile whose ink is `rows`, at most 16 of them, starting `top_px` down.
    pub const fn new(rows: Span, top_px: u8, opaque: bool) -> Self {
        Self(rows.first << 10 | (opaque as u32) << 9 | (top_px as u32 & 15) << 5 | rows.count & 31)
    }

    /// The same, stored packed.
    pub const fn packed(self) -> Self {
        Self(self.0 | Self::PACKED)
    }

    /// Whether it is stored packed.
    #[inline]
    pub const fn is_packed(self) -> bool {
        self.0 & Self::PACKED != 0
    }

    /// Where it starts in the table of rows, and how many rows of ink it shows.
    #[inline]
    pub const fn rows(self) -> Span {
        Span { first: (self.0 & !Self::PACKED) >> 10, count: self.0 & 31 }
    }

    /// What it takes of the table of rows.
    #[inline]
    pub const fn stored(self) -> Span {
        let Span { first, count } = self.rows();
        Span { first, count: if self.is_packed() { 1 + count.div_ceil(2) } else { count } }
    }

    /// One row of a packed tile.
    #[inline(always)]
    #[allow(clippy::indexing_slicing, reason = "four bits cannot pass 15")]
    pub fn unpack(table: &Row, row: &PackedRow) -> Row {
        let mut halves = [[0; ROW_PX / 2]; 2];
        let [left, right] = &mut halves;
        for ((left, right), &byte) in left.iter_mut().zip(right).zip(row) {
            (*left, *right) = (table.0[usize::from(byte & 15)], table.0[usize::from(byte >> 4)]);
        }
        bytemuck::cast(halves)
    }

    /// How many blank rows are above them.
    #[inline]
    pub const fn top_px(self) -> u8 {
        (self.0 >> 5 & 15) as u8
    }

    /// Whether it is packed and opaque, and has all sixteen rows.
    #[inline]
    pub const fn is_solid(self) -> bool {
        self.0 & (Self::PACKED | 0x3FF) == Self::PACKED | 1 << 9 | 16
    }

    /// Whether none of its pixels is transparent.
    #[inline]
    pub const fn is_opaque(self) -> bool {
        self.0 & 1 << 9 != 0
    }
}

/// Palette entries whose colours move one index up at a time, and round.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Cycle {
    /// The lowest index.
    pub first: u8,
    /// How many indices.
    pub count: u8,
    /// How long each step shows: at least 1.
    pub hold_ticks: u16,
}

crate::record!(Backdrop, b"BACK", named);
crate::record!(Layer, b"LAYR");
crate::record!(Tile, b"TILE");
crate::record!(Cycle, b"CYCL");
