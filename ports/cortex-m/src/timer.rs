//! Time: a free-running CMSDK timer says how many ticks are due, and SysTick wakes the CPU to look.
//! Interrupts stay masked; a pending one is enough to end `wfi`.

use hadal_engine::TICK_HZ;
use hadal_engine::profile::Clock;
use hadal_shell::board::Registers;

pub const CPU_HZ: u32 = 25_000_000;
pub const CLOCK: Clock = Clock { now, ticks_per_second: CPU_HZ };
const TICK_CYCLES: u32 = CPU_HZ / TICK_HZ;

// SAFETY: the board's first timer.
const TIMER: Registers = unsafe { Registers::at(0x4000_0000) };
const CONTROL: usize = 0x00;
const VALUE: usize = 0x04;
const RELOAD: usize = 0x08;

// SAFETY: the core's system control space.
const SYSTEM: Registers = unsafe { Registers::at(0xE000_E000) };
const SYSTICK_CONTROL: usize = 0x010;
const SYSTICK_RELOAD: usize = 0x014;
const INTERRUPT_CONTROL: usize = 0xD04;

const RUN_ON_CPU_CLOCK_WITH_INTERRUPT: u32 = 7;
const CLEAR_SYSTICK: u32 = 1 << 25;

fn now() -> u32 {
    !TIMER.read(VALUE)
}

pub struct Metronome {
    last_tick_at: u32,
}

impl Metronome {
    pub fn start() -> Self {
        // SAFETY: it only masks interrupts, for which there are no handlers.
        unsafe { core::arch::asm!("cpsid i", options(nostack, preserves_flags)) }
        TIMER.write(RELOAD, u32::MAX);
        TIMER.write(VALUE, u32::MAX);
        TIMER.write(CONTROL, 1);
        let last_tick_at = now();
        SYSTEM.write(SYSTICK_RELOAD, TICK_CYCLES - 1);
        SYSTEM.write(SYSTICK_CONTROL, RUN_ON_CPU_CLOCK_WITH_INTERRUPT);
        Self { last_tick_at }
    }

    /// Sleeps until a tick is due, and says how many are. Any beyond `most` are forgiven.
    pub fn wait(&mut self, most: u32) -> u32 {
        loop {
            SYSTEM.write(INTERRUPT_CONTROL, CLEAR_SYSTICK);
            let due = now().wrapping_sub(self.last_tick_at) / TICK_CYCLES;
            if due > 0 {
                self.last_tick_at = self.last_tick_at.wrapping_add(due * TICK_CYCLES);
                return due.min(most);
            }
            // SAFETY: it only waits.
            unsafe { core::arch::asm!("wfi", options(nomem, nostack, preserves_flags)) }
        }
    }
}
