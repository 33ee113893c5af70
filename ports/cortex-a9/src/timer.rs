//! The SP804 pair of timers: one counts microseconds, and one wakes the CPU 60 times a second.
//! Interrupts stay masked; a pending one is enough to end `wfi`.

use hadal_engine::TICK_HZ;
use hadal_engine::profile::Clock;
use hadal_shell::board::Registers;

// SAFETY: the board's first timer.
const CLOCK: Registers<0x20> = unsafe { Registers::at(0x1001_1000) };
// SAFETY: the board's second timer.
const METRONOME: Registers<0x20> = unsafe { Registers::at(0x1001_1020) };
const LOAD: usize = 0x00;
const VALUE: usize = 0x04;
const CONTROL: usize = 0x08;
const CLEAR: usize = 0x0C;
const EXPIRED: usize = 0x10;

const RUN_32_BITS: u32 = 0x82;
const PERIODIC_WITH_INTERRUPT: u32 = 0x60;
const TIMER_HZ: u32 = 1_000_000;

// SAFETY: the Cortex-A9's private region, which holds its interrupt controller.
const GIC: Registers<0x2000> = unsafe { Registers::at(0x1E00_0000) };
const CPU_CONTROL: usize = 0x100;
const PRIORITY_MASK: usize = 0x104;
const DISTRIBUTOR_CONTROL: usize = 0x1000;
const SET_ENABLE: usize = 0x1100;
const TARGETS: usize = 0x1800;
const INTERRUPT: usize = 34;

/// Starts both timers.
pub fn start() -> Clock {
    CLOCK.write(LOAD, u32::MAX);
    CLOCK.write(CONTROL, RUN_32_BITS);
    METRONOME.write(LOAD, TIMER_HZ.div_ceil(TICK_HZ));
    METRONOME.write(CONTROL, RUN_32_BITS | PERIODIC_WITH_INTERRUPT);
    GIC.write(TARGETS + INTERRUPT / 4 * 4, 1 << (INTERRUPT % 4 * 8));
    GIC.write(SET_ENABLE + INTERRUPT / 32 * 4, 1 << (INTERRUPT % 32));
    GIC.write(PRIORITY_MASK, 0xF0);
    GIC.write(DISTRIBUTOR_CONTROL, 1);
    GIC.write(CPU_CONTROL, 1);
    Clock { now: || !CLOCK.read(VALUE), ticks_per_second: TIMER_HZ }
}

/// Sleeps until the next tick is due.
pub fn wait_for_tick() {
    while METRONOME.read(EXPIRED) & 1 == 0 {
        // SAFETY: it only waits.
        unsafe { core::arch::asm!("wfi", options(nomem, nostack, preserves_flags)) }
    }
    METRONOME.write(CLEAR, 1);
}
