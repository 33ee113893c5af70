//! Hadal on a bare Cortex-A9, with no operating system and no allocator.
//! The board is the Versatile Express as QEMU's `vexpress-a9` has it.

#![no_std]
#![no_main]

mod display;
mod keyboard;
mod serial;
mod timer;

use hadal::engine::input::Devices;
use hadal_shell::TICK_SAMPLES;
use hadal_shell::board::{self, STACK_PAINT, peak_stack_bytes};
use hadal_shell::console::Console;

use display::Display;
use keyboard::Keyboard;

core::arch::global_asm!(
    include_str!("../../shell/src/fill.s"),
    include_str!("start.s"),
    main = sym main,
    fault = sym fault,
    paint = const STACK_PAINT,
);

extern "C" fn main() -> ! {
    let (mut serial, mut keyboard) = (serial::open(), Keyboard::open());
    let mut display = Display::open().expect("the display is opened once");
    let mut game = hadal_shell::start().expect("the built-in pack is sound");
    // SAFETY: this is DRAM that `memory.ld` leaves out.
    unsafe { board::greet(&mut game, &mut serial, 0x60F0_0000) };
    game.profiler().set_clock(timer::start());
    let mut console = Console::default();
    loop {
        timer::wait_for_tick();
        let buttons = keyboard.poll().union(console.read(&mut game, serial::received()));
        game.tick(&Devices { buttons, ..Devices::default() });
        display.show(|frame| game.draw(frame));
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
