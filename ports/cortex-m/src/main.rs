//! Hadal on a Cortex-M4, with its assets in flash and no frame buffer.
//! The board is the MPS2 as QEMU's `mps2-an386` has it.

#![no_std]
#![no_main]

mod lcd;
mod panel;
mod serial;
mod timer;

use hadal::engine::input::Devices;
use hadal_shell::TICK_SAMPLES;
use hadal_shell::board::{self, STACK_PAINT, peak_stack_bytes};
use hadal_shell::console::Console;

use lcd::Lcd;
use panel::Panel;
use timer::Metronome;

/// A slow display may miss this many frames in a row. Beyond that the game slows down.
const MAX_SKIPPED_FRAMES: u32 = 5;
/// Sound is mixed in pieces, to spare the stack.
const MIX_PIECES: usize = 4;

core::arch::global_asm!(
    include_str!("../../shell/src/fill.s"),
    include_str!("start.s"),
    main = sym main,
    fault = sym fault,
    paint = const STACK_PAINT,
);

extern "C" fn main() -> ! {
    let (mut serial, mut panel) = (serial::open(), Panel::new(Lcd));
    let mut game = hadal_shell::start().expect("the built-in pack is sound");
    // SAFETY: this is PSRAM, beyond the display's part.
    unsafe { board::greet(&mut game, &mut serial, 0x2110_0000) };
    let mut metronome = Metronome::start();
    game.profiler().set_clock(timer::CLOCK);
    let mut console = Console::default();
    loop {
        for ticks_left in (0..metronome.wait(1 + MAX_SKIPPED_FRAMES)).rev() {
            let buttons = console.read(&mut game, serial::received());
            game.tick(&Devices { buttons, ..Devices::default() });
            if ticks_left == 0 {
                game.draw(&mut panel);
                let Ok(()) = panel.take_outcome();
            }
            // No codec is driven, but the budget should count the mixer.
            (0..MIX_PIECES).for_each(|_| game.mix(&mut [0; TICK_SAMPLES / MIX_PIECES]));
            let _ = console.end_frame(&mut game, peak_stack_bytes, &mut serial);
        }
    }
}

extern "C" fn fault() -> ! {
    panic!("CPU fault")
}

#[panic_handler]
fn halt(panic: &core::panic::PanicInfo<'_>) -> ! {
    board::halt(serial::open(), panic)
}
