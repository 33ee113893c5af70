//! A game on a Cortex-M4, with its assets in flash and no frame buffer.
//! The board is the MPS2 as QEMU's `mps2-an386` has it.

#![no_std]

mod lcd;
mod serial;
mod timer;

use hadal_engine::game::{Game, Host};
use hadal_engine::input::Buttons;
use hadal_shell::TICK_SAMPLES;
use hadal_shell::board::{self, peak_stack_bytes};
use hadal_shell::console::Console;

use lcd::Lcd;
use timer::Metronome;

pub use hadal_mcu::Panel;
#[doc(hidden)]
pub use {cortex_m_rt::entry, hadal_mcu as mcu};

const _: () = assert!(board::STACK_PAINT == cortex_m_rt::STACK_PAINT_VALUE);

/// A slow display may miss this many frames in a row. Beyond that the game slows down.
const MAX_SKIPPED_FRAMES: u32 = 5;
/// Sound is mixed in pieces, to spare the stack.
const MIX_PIECES: usize = 4;

/// Makes this `no_std`, `no_main` crate the firmware for a game.
#[macro_export]
macro_rules! main {
    ($game:ty) => {
        $crate::mcu::main!(
            #[$crate::entry]
            $game,
            $crate::run::<$game>
        );
    };
}

/// Plays for ever.
pub fn run<G: Game<'static>>(state: Option<&'static mut G::State>) -> ! {
    let (mut serial, mut panel) = (serial::open(), Panel::new(Lcd));
    let mut game: G = hadal_shell::start(state, Host::default()).expect("the pack is valid");
    // SAFETY: this is PSRAM, beyond the display's part.
    unsafe { board::greet(&mut game, &mut serial, 0x2110_0000) };
    let mut metronome = Metronome::start();
    if let Some(profiler) = game.profiler() {
        profiler.set_clock(timer::CLOCK);
    }
    let mut console = Console::default();
    loop {
        for ticks_left in (0..metronome.wait(1 + MAX_SKIPPED_FRAMES)).rev() {
            let devices = console.read(&mut game, Buttons::NONE, serial::received());
            game.tick(&devices);
            if ticks_left == 0 {
                game.draw(&mut panel, "");
                let Ok(()) = panel.take_outcome();
            }
            // No codec is driven, but the budget should count the mixer.
            (0..MIX_PIECES).for_each(|_| game.mix(&mut [0; TICK_SAMPLES / MIX_PIECES]));
            let _ = console.end_frame(&mut game, peak_stack_bytes, &mut serial);
        }
    }
}

// SAFETY: it never returns, so no frame on the old stack is used again.
#[unsafe(naked)]
#[unsafe(export_name = "HardFault")]
extern "C" fn hard_fault() -> ! {
    // The stack may be what overflowed, so the message needs a fresh one.
    core::arch::naked_asm!("ldr r0, =_stack_start", "mov sp, r0", "b {}", ".ltorg", sym fault)
}

extern "C" fn fault() -> ! {
    panic!("CPU fault")
}

#[panic_handler]
fn halt(panic: &core::panic::PanicInfo<'_>) -> ! {
    board::halt(serial::open(), panic)
}
