//! Hadal on a Cortex-M4, with its assets in flash and no frame buffer.
//! The board is the MPS2 as QEMU's `mps2-an386` has it.

#![no_std]
#![no_main]

mod lcd;
mod panel;
mod serial;
mod timer;

use core::fmt::Write;

use hadal::engine::input::Devices;
use hadal_shell::board::{STACK_PAINT, peak_stack_bytes};
use hadal_shell::console::Console;
use hadal_shell::{TICK_SAMPLES, trace};

use lcd::Lcd;
use panel::Panel;
use serial::Serial;
use timer::Metronome;

/// A slow display may miss this many frames in a row. Beyond that the game slows down.
const MAX_SKIPPED_FRAMES: u32 = 5;
/// Sound is mixed in pieces, to spare the stack.
const MIX_PIECES: usize = 4;

core::arch::global_asm!(
    include_str!("start.s"),
    main = sym main,
    fault = sym fault,
    paint = const STACK_PAINT,
);

extern "C" fn main() -> ! {
    let (mut serial, mut panel) = (Serial::open(), Panel::new(Lcd));
    let mut game = hadal_shell::start().expect("the built-in pack is sound");
    let _ = writeln!(serial, "Hadal, kernels {}", game.kernels_name());
    // SAFETY: this is PSRAM, beyond the display's part.
    if let Some(job) = unsafe { trace::job_at(0x2110_0000) } {
        let _ = trace::play(&mut game, job, &mut serial);
    }
    let mut metronome = Metronome::start();
    game.profiler().set_clock(timer::CLOCK);
    let mut console = Console::default();
    loop {
        for ticks_left in (0..metronome.wait(1 + MAX_SKIPPED_FRAMES)).rev() {
            let buttons = console.read(&mut game, serial.received());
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
    let _ = writeln!(Serial::open(), "halted: {panic}");
    loop {
        core::hint::spin_loop();
    }
}
