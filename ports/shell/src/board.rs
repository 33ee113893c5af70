//! What bare boards share: device registers, text on a serial line, the start and the halt, and the
//! measure of the stack.

use core::fmt::{self, Write};
use core::panic::PanicInfo;

use hadal_engine::game::Game;
use hadal_engine::raster::Kernels;

use crate::trace;

/// What start-up code fills the stack with. It is the value that `cortex-m-rt` uses.
pub const STACK_PAINT: u32 = 0xCCCC_CCCC;

/// The 32-bit registers of one device.
#[derive(Clone, Copy)]
pub struct Registers<const BYTES: usize = 0x1000>(usize);

impl<const BYTES: usize> Registers<BYTES> {
    /// The registers at `address`.
    ///
    /// # Safety
    /// A device must lie there, and must not be told to write to memory that Rust owns.
    pub const unsafe fn at(address: usize) -> Self {
        Self(address)
    }

    fn pointer(self, offset: usize) -> *mut u32 {
        assert!(offset < BYTES && offset.is_multiple_of(4));
        core::ptr::with_exposed_provenance_mut(self.0 + offset)
    }

    /// The register `offset` bytes in.
    pub fn read(self, offset: usize) -> u32 {
        // SAFETY: the contract of `at`.
        unsafe { self.pointer(offset).read_volatile() }
    }

    /// Sets the register `offset` bytes in.
    pub fn write(self, offset: usize, value: u32) {
        // SAFETY: the contract of `at`.
        unsafe { self.pointer(offset).write_volatile(value) }
    }
}

/// Text on a serial line, given the function that sends one byte.
pub struct Serial(pub fn(u8));

impl Write for Serial {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            if byte == b'\n' {
                self.0(b'\r');
            }
            self.0(byte);
        }
        Ok(())
    }
}

/// Says which kernels draw `game`, and plays the [`trace`] job at `job_address` if one is there.
///
/// # Safety
/// [`trace::MAX_JOB_BYTES`] from `job_address` must be readable, and must not change.
pub unsafe fn greet<G: Game<'static>>(game: &mut G, serial: &mut Serial, job_address: usize) {
    let _ = writeln!(serial, "{}, kernels {}", G::INFO.title, Kernels::fastest().name());
    // SAFETY: the caller's promise.
    if let Some(job) = unsafe { trace::job_at(job_address) } {
        let _ = trace::play(game, job, serial);
    }
}

/// Tells of a panic, and stops.
pub fn halt(mut serial: Serial, panic: &PanicInfo<'_>) -> ! {
    let _ = writeln!(serial, "halted: {panic}");
    loop {
        core::hint::spin_loop();
    }
}

/// The deepest that the stack has been. The linker script must define `_stack_end` and
/// `_stack_start`, and start-up must have filled what lies between with [`STACK_PAINT`].
#[cfg(target_os = "none")]
pub fn peak_stack_bytes() -> usize {
    unsafe extern "C" {
        static _stack_end: u32;
        static _stack_start: u32;
    }
    let (mut word, top) = (&raw const _stack_end, &raw const _stack_start);
    // SAFETY: the word is in the stack, and the search ends below every live frame.
    while word < top && unsafe { word.read_volatile() } == STACK_PAINT {
        word = word.wrapping_add(1);
    }
    top.addr() - word.addr()
}
