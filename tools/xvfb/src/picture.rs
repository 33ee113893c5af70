//! A screenshot, in the same `0x00RRGGBB` pixels as a game's frame.

use std::path::Path;

/// Rows of pixels, top first.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: usize,
    /// All pixels.
    pub pixels: Vec<u32>,
}

impl Picture {
    /// Cuts a rectangle, as far as it is on the screen, out of a 32-bit XWD file.
    pub(crate) fn from_xwd(file: &[u8], [left, top, width, height]: [usize; 4]) -> Self {
        const COLOUR_ENTRY_BYTES: usize = 12;
        let words = file.as_chunks().0;
        let [header_bytes, screen_width, screen_height, big_endian, row_bytes, colours] =
            [0, 4, 5, 7, 12, 19].map(|field| u32::from_be_bytes(words[field]) as usize);
        let word = if big_endian == 1 { u32::from_be_bytes } else { u32::from_le_bytes };
        let width = width.min(screen_width - left);
        let rows = file[header_bytes + colours * COLOUR_ENTRY_BYTES..].chunks(row_bytes);
        let pixels = (rows.take(screen_height).skip(top).take(height))
            .flat_map(|row| &row.as_chunks().0[left..][..width])
            .map(|&bytes| word(bytes) & 0xFF_FFFF);
        Self { width, pixels: pixels.collect() }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// One pixel.
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }

    /// Writes it as a PNG file.
    pub fn save(&self, path: &Path) {
        let image = image::RgbImage::from_fn(self.width as u32, self.height() as u32, |x, y| {
            let [_, rgb @ ..] = self.pixel(x as usize, y as usize).to_be_bytes();
            image::Rgb(rgb)
        });
        image.save(path).unwrap();
    }
}
