//! A whole frame for DMA to send to a 320-pixel RGB565 panel. It is painted as indices, by several
//! cores if there are any. Then it is scaled to two thirds in place, which needs no game, so another
//! core can do it during the next tick. Pixels are blended as [`Panel`](crate::Panel) blends them.

use core::marker::PhantomData;
use core::ops::Range;
use core::sync::atomic::AtomicUsize;

use embedded_graphics_core::pixelcolor::{IntoStorage, Rgb565, Rgb888};
use hadal_engine::raster::{Band, BandSink, Painter};

/// The width of the scaled picture.
pub const WIDTH_PX: usize = hadal_engine::WIDTH_PX * 2 / 3;
/// Its height.
pub const HEIGHT_PX: usize = hadal_engine::HEIGHT_PX * 2 / 3;
/// Its size.
pub const BYTES: usize = 2 * WIDTH_PX * HEIGHT_PX;

const LINE_WORDS: usize = WIDTH_PX / 2;
const ROW_WORDS: usize = hadal_engine::WIDTH_PX / 4;
/// The rows start this far in, so that each line ends before the rows that it is made from.
const LEAD_WORDS: usize = 2 * LINE_WORDS - ROW_WORDS;

type Colours = [u16; 256];

/// A frame's indices and palette, or the picture that they have been scaled to.
pub struct Frame {
    words: [u32; LEAD_WORDS + ROW_WORDS * hadal_engine::HEIGHT_PX],
    colours: Colours,
}

impl Frame {
    /// All zeroes.
    pub const BLACK: Self = Self { words: [0; _], colours: [0; _] };

    /// The work of painting a frame into this one.
    pub fn job<'a>(&'a mut self, painter: &'a Painter<'a>) -> Job<'a> {
        self.set_palette(painter.palette());
        let words = self.words.as_mut_ptr();
        Job { painter, words, borrowed: PhantomData, next_band: AtomicUsize::new(0) }
    }

    /// Makes these lines of the picture. Each must be made once after painting, from the top down.
    #[inline(never)]
    pub fn scale(&mut self, lines: Range<usize>) {
        let colour = |index: u8| u32::from(self.colours[usize::from(index)]);
        // Of three columns, the first makes a pixel and the others are blended. So it is with rows.
        let pair = |row: &[u8; 12], x: usize| {
            let first = colour(row[3 * x]);
            mean(first | colour(row[3 * x + 1]) << 16, first | colour(row[3 * x + 2]) << 16)
        };
        for y in lines.start..lines.end.min(HEIGHT_PX) {
            let (before, rows) = self.words.split_at_mut(LEAD_WORDS + y * 3 / 2 * ROW_WORDS);
            let line = before[y * LINE_WORDS..][..LINE_WORDS].as_chunks_mut().0.iter_mut();
            let (upper, lower) = rows.split_at(ROW_WORDS);
            let [upper, lower] = [upper, lower].map(|row| bytemuck::cast_slice(row).as_chunks().0);
            if y % 2 == 0 {
                line.zip(upper).for_each(|(pairs, upper)| fill(pairs, |x| pair(upper, x)));
            } else {
                for ((pairs, upper), lower) in line.zip(upper).zip(lower) {
                    fill(pairs, |x| mean(pair(upper, x), pair(lower, x)));
                }
            }
        }
    }

    /// The picture once it is scaled: line after line, each pixel with its high byte first.
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..BYTES]
    }

    #[inline(never)]
    fn set_palette(&mut self, palette: &[u32; 256]) {
        for (colour, rgb) in self.colours.iter_mut().zip(palette) {
            let [blue, green, red, _] = rgb.to_le_bytes();
            *colour = Rgb565::from(Rgb888::new(red, green, blue)).into_storage();
        }
    }
}

impl BandSink for Frame {
    fn band(&mut self, band: Band<'_>) {
        if band.top() == 0 {
            self.set_palette(band.palette());
        }
        copy(band, &mut self.words[words_of(band)]);
    }
}

/// A frame's bands, which any core may take one by one.
pub struct Job<'a> {
    painter: &'a Painter<'a>,
    words: *mut u32,
    borrowed: PhantomData<&'a mut [u32]>,
    next_band: AtomicUsize,
}

// SAFETY: each band is handed out once, and no two share a word. The painter is `Sync`.
unsafe impl<'a> Sync for Job<'a> where Painter<'a>: Sync {}

#[cfg(target_has_atomic = "ptr")]
impl Job<'_> {
    /// Paints the next band that no core has taken. False if there is none. Before it writes over
    /// the last picture, it calls `wait_for` with how many of its first bytes must have been sent.
    #[inline(never)]
    pub fn paint_band(
        &self,
        buffer: &mut hadal_engine::raster::BandBuffer,
        wait_for: &dyn Fn(usize),
    ) -> bool {
        use core::sync::atomic::Ordering::Relaxed;
        let number = self.next_band.fetch_update(Relaxed, Relaxed, |next| next.checked_add(1));
        let Some(band) = number.ok().and_then(|number| self.painter.band(number, buffer)) else {
            return false;
        };
        let words = words_of(band);
        wait_for(BYTES.min(4 * words.end));
        // SAFETY: they are in the frame, which the job has borrowed, and are this band's alone.
        copy(band, unsafe {
            core::slice::from_raw_parts_mut(self.words.add(words.start), words.len())
        });
        true
    }
}

fn words_of(band: Band<'_>) -> Range<usize> {
    let start = LEAD_WORDS + band.top() * ROW_WORDS;
    start..start + band.rows().len() * ROW_WORDS
}

#[inline(never)]
fn copy(band: Band<'_>, words: &mut [u32]) {
    for (to, row) in words.as_chunks_mut::<ROW_WORDS>().0.iter_mut().zip(band.rows()) {
        bytemuck::cast_slice_mut(to).copy_from_slice(row);
    }
}

#[inline(always)]
fn fill(pairs: &mut [u32; 4], pair: impl Fn(usize) -> u32) {
    for (x, to) in pairs.iter_mut().enumerate() {
        let high_bytes_first = pair(x).swap_bytes().rotate_left(16).to_le();
        // SAFETY: it is a reference. A volatile store ends each pair, so that no register is spilt.
        unsafe { core::ptr::write_volatile(to, high_bytes_first) };
    }
}

/// The mean of each channel of two pairs of pixels.
#[inline(always)]
fn mean(first: u32, second: u32) -> u32 {
    (first & second) + (((first ^ second) & 0xF7DE_F7DE) >> 1)
}
