//! A 320x240 RGB565 display, to be replaced by a real panel's driver. QEMU's MPS2 has no display,
//! so the board's PSRAM stands in for the panel's own memory: it is written and never read.

use core::convert::Infallible;

use embedded_graphics_core::pixelcolor::Rgb565;
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;

const SIZE: Size = Size::new(320, 240);
const PANEL_MEMORY: usize = 0x2100_0000;

pub struct Lcd;

impl Lcd {
    /// Writes `colours` rightwards from `start`, if all `width` of them are on the panel.
    fn line(&mut self, start: Point, width: u32, colours: impl Iterator<Item = Rgb565>) {
        if !self.bounding_box().contains(start) || width > SIZE.width - start.x as u32 {
            return;
        }
        let first = (start.y as u32 * SIZE.width + start.x as u32) as usize;
        let memory = core::ptr::with_exposed_provenance_mut::<u16>(PANEL_MEMORY);
        for (at, colour) in (first..first + width as usize).zip(colours) {
            // SAFETY: the pixel is on the panel, whose memory is outside the linker's map.
            unsafe { memory.add(at).write_volatile(colour.into_storage()) }
        }
    }
}

impl OriginDimensions for Lcd {
    fn size(&self) -> Size {
        SIZE
    }
}

impl DrawTarget for Lcd {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb565>>,
    {
        pixels.into_iter().for_each(|Pixel(at, colour)| self.line(at, 1, [colour].into_iter()));
        Ok(())
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colours: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Rgb565>,
    {
        if area.size.height == 1 && area.intersection(&self.bounding_box()) == *area {
            self.line(area.top_left, area.size.width, colours.into_iter());
            return Ok(());
        }
        self.draw_iter(area.points().zip(colours).map(|(at, colour)| Pixel(at, colour)))
    }
}
