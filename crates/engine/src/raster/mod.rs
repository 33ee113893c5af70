//! The software renderer. A frame is recorded in a [`DrawList`], then painted by a [`Renderer`] one
//! cache-sized band at a time and handed to a [`BandSink`]. Every set of [`Kernels`] gives the same
//! pixels, and no pack, position or size can make drawing panic.

mod backdrop;
mod bins;
mod canvas;
mod colours;
mod command;
mod crowd;
mod kernels;
mod list;
mod renderer;
mod shapes;
mod sieve;
mod sink;
mod sprites;
mod stamp;
mod style;
mod turned;

pub use kernels::Kernels;
pub use list::DrawList;
pub use renderer::Renderer;
pub use sink::{Band, BandSink, Frame32, IndexFrame, PixelFormat};
pub use style::{Paint, Rect, Style};

/// The height of a band. The last of a frame is shorter.
pub const BAND_ROWS: usize = 32;

const BANDS: usize = crate::HEIGHT_PX.div_ceil(BAND_ROWS);
const WIDTH: i32 = crate::WIDTH_PX as i32;
const HEIGHT: i32 = crate::HEIGHT_PX as i32;
/// The width of a strip and the side of a tile.
const TILE: i32 = hadal_pack::graphics::ROW_PX as i32;
