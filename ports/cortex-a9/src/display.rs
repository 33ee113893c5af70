//! The PL111 display controller, with two frames of 32-bit pixels: one shown, one being drawn.

use hadal_engine::raster::{Frame32, PixelFormat};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};
use hadal_shell::board::Registers;
use static_cell::ConstStaticCell;

// SAFETY: the daughterboard's PL111, which only reads memory.
const LCD: Registers = unsafe { Registers::at(0x1002_0000) };
const HORIZONTAL_TIMING: usize = 0x00;
const VERTICAL_TIMING: usize = 0x04;
const FRAME_ADDRESS: usize = 0x10;
const CONTROL: usize = 0x18;

/// Enabled, 24 bits in a word, TFT, blue lowest, powered.
const XRGB_ON: u32 = 1 | 5 << 1 | 1 << 5 | 1 << 8 | 1 << 11;

type Pixels = [u32; WIDTH_PX * HEIGHT_PX];

unsafe extern "C" {
    /// 1 MiB, from `memory.ld`.
    static mut video_memory: [Pixels; 2];
}

const _: () = assert!(size_of::<[Pixels; 2]>() <= 1 << 20);

pub struct Display {
    frames: &'static mut [Pixels; 2],
    hidden: usize,
}

impl Display {
    /// Turns the display on. `None` if it is already open.
    pub fn open() -> Option<Self> {
        static CLAIM: ConstStaticCell<()> = ConstStaticCell::new(());
        CLAIM.try_take()?;
        let memory = &raw mut video_memory;
        // SAFETY: the claim is won once, and any bits are a pixel.
        let frames = unsafe { &mut *memory };
        LCD.write(HORIZONTAL_TIMING, (WIDTH_PX as u32 / 16 - 1) << 2);
        LCD.write(VERTICAL_TIMING, HEIGHT_PX as u32 - 1);
        LCD.write(FRAME_ADDRESS, frames.as_ptr().expose_provenance() as u32);
        LCD.write(CONTROL, XRGB_ON);
        Some(Self { frames, hidden: 1 })
    }

    /// Lets `draw` fill the hidden frame, then shows it.
    pub fn show(&mut self, draw: impl FnOnce(&mut Frame32<'_>)) {
        let pixels = &mut self.frames[self.hidden];
        draw(&mut Frame32::new(pixels, WIDTH_PX, PixelFormat::Xrgb8888));
        // SAFETY: a barrier, so that the pixels are in memory before the display is told.
        unsafe { core::arch::asm!("dsb", options(nostack, preserves_flags)) }
        LCD.write(FRAME_ADDRESS, pixels.as_ptr().expose_provenance() as u32);
        self.hidden ^= 1;
    }
}
