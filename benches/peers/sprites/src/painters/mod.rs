//! The contenders. Each is given the same trimmed pictures beforehand, in the format it likes best.

mod hadal;
mod memcpy;
mod pixman;
mod sdl;
#[cfg(not(target_arch = "arm"))]
mod skia;

use hadal_engine::WIDTH_PX;

use crate::buffer::Buffer;
use crate::course::{Course, Frame};
use sdl::{Encoding, Sdl8, Sdl32};

pub trait Painter {
    /// Does all that can be done without the screen.
    fn compose(&mut self, frame: &Frame);
    /// Writes the composed frame to `screen`, and never reads that.
    fn deliver(&mut self, screen: &mut [u32]) {
        screen.copy_from_slice(self.composed().expect("a painter composes in 32 bits or delivers"));
    }
    /// The frame, if composing it was enough to make 32-bit pixels.
    fn composed(&self) -> Option<&[u32]> {
        None
    }
}

/// A painter's name, and how to make one. The buffer is for one that composes in 32 bits.
pub type Entrant = (&'static str, fn(&Course, Buffer<u32>) -> Box<dyn Painter>);

/// Hadal, its peers, and last a yardstick, which makes no picture.
pub const ENTRANTS: &[Entrant] = &[
    ("Hadal", |course, _| Box::new(hadal::Hadal::new(course))),
    ("SDL2 32-bit", |course, frame| Box::new(Sdl32::new(course, Encoding::Plain, frame))),
    ("SDL2 32-bit RLE", |course, frame| Box::new(Sdl32::new(course, Encoding::Runs, frame))),
    ("SDL2 8-bit", |course, _| Box::new(Sdl8::new(course, Encoding::Plain))),
    ("SDL2 8-bit RLE", |course, _| Box::new(Sdl8::new(course, Encoding::Runs))),
    ("pixman", |course, frame| Box::new(pixman::Pixman::new(course, frame))),
    #[cfg(not(target_arch = "arm"))]
    ("tiny-skia", |course, frame| Box::new(skia::Skia::new(course, frame))),
    (YARDSTICK, |course, _| Box::new(memcpy::Memcpy::new(course))),
];

pub const YARDSTICK: &str = "memcpy";

/// The background in a peer's format. No peer has a faster way to draw it than `memcpy`.
struct Water<T> {
    pixels: Buffer<T>,
    width_px: usize,
}

impl<T: Copy + Default> Water<T> {
    fn new(course: &Course, pixel: impl Fn(u8) -> T) -> Self {
        let pixels = Buffer::of(course.water.indices.iter().map(|&index| pixel(index)));
        Self { pixels, width_px: course.water.width_px as usize }
    }

    fn paint(&self, frame: &mut [T], scroll_px: usize) {
        for (line, row) in frame.chunks_mut(WIDTH_PX).zip(self.pixels.chunks(self.width_px)) {
            let (left, right) = line.split_at_mut(WIDTH_PX.min(self.width_px - scroll_px));
            left.copy_from_slice(&row[scroll_px..][..left.len()]);
            right.copy_from_slice(&row[..right.len()]);
        }
    }
}

/// A sprite's pixels in a peer's format, which last for ever.
fn sprite_pixels<T>(indices: &[u8], pixel: impl Fn(u8) -> T) -> &'static mut [T] {
    indices.iter().map(|&index| pixel(index)).collect::<Vec<_>>().leak()
}
