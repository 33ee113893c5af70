//! A game on a bare Cortex-A9, with no operating system and no allocator.
//! The board is the Versatile Express as QEMU's `vexpress-a9` has it.

#![no_std]

mod display;
mod keyboard;
mod serial;
mod timer;

use hadal_engine::game::{Game, Host};
use hadal_shell::TICK_SAMPLES;
use hadal_shell::board::{self, STACK_PAINT, peak_stack_bytes};
use hadal_shell::console::Console;

use display::Display;
use keyboard::Keyboard;

#[doc(hidden)]
pub use hadal_shell::state;

core::arch::global_asm!(include_str!("start.s"), fault = sym fault, paint = const STACK_PAINT);

/// Makes this `no_std`, `no_main` crate the firmware for a game.
#[macro_export]
macro_rules! main {
    ($game:ty) => {
        #[unsafe(no_mangle)]
        extern "C" fn main() -> ! {
            $crate::run::<$game>($crate::state!($game))
        }
    };
}

/// Plays for ever.
pub fn run<G: Game<'static>>(state: Option<&'static mut G::State>) -> ! {
    let (mut serial, mut keyboard) = (serial::open(), Keyboard::open());
    let mut display = Display::open().expect("the display is opened once");
    let mut game: G = hadal_shell::start(state, Host::default()).expect("the pack is valid");
    // SAFETY: this is DRAM that `memory.ld` leaves out.
    unsafe { board::greet(&mut game, &mut serial, 0x60F0_0000) };
    let clock = timer::start();
    if let Some(profiler) = game.profiler() {
        profiler.set_clock(clock);
    }
    let mut console = Console::default();
    loop {
        timer::wait_for_tick();
        let devices = console.read(&mut game, keyboard.poll(), serial::received());
        game.tick(&devices);
        display.show(|frame| game.draw(frame, ""));
        // No codec is driven, but the budget should count the mixer.
        game.mix(&mut [0; TICK_SAMPLES]);
        let _ = console.end_frame(&mut game, peak_stack_bytes, &mut serial);
    }
}

extern "C" fn fault(return_address: usize) -> ! {
    panic!("CPU exception before {return_address:#x}")
}

#[panic_handler]
fn halt(panic: &core::panic::PanicInfo<'_>) -> ! {
    board::halt(serial::open(), panic)
}
