//! This machine's clock, stopped while the thread is off the CPU.
//!
//! Asking for a thread's CPU time is a system call, too dear for the hundred readings of a frame.
//! So readings come from the wall clock, and only a long gap between two is checked against it.

mod cpu_time;

use std::cell::Cell;
use std::sync::LazyLock;
use std::time::Instant;

use hadal_engine::profile::{Clock, Profiler, Zone};

use cpu_time::CpuTime;

/// A shorter gap is not checked.
const LONG_GAP_NS: u64 = 100_000;
/// With no long gap, the clocks are still brought together this often.
const STALE_NS: u64 = 500_000;
/// The two clocks are not read at one instant, so they may disagree by this much.
const JITTER_NS: u64 = 10_000;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

/// This machine's clock, in nanoseconds, to lend to a [`Profiler`]. It stands still while the
/// calling thread is off the CPU, on Linux, macOS and x86-64 Windows.
pub const CLOCK: Clock = Clock { now, ticks_per_second: 1_000_000_000 };

type Observer = fn(Option<Zone>);

thread_local! {
    // Constant and without destructors, so that a reading never allocates.
    static READ_AT_NS: Cell<u64> = const { Cell::new(0) };
    static CHECKED: Cell<Option<(u64, CpuTime)>> = const { Cell::new(None) };
    static OFF_CPU_NS: Cell<u64> = const { Cell::new(0) };
    static OFF_CPU_IN_ZONES_NS: Cell<u64> = const { Cell::new(0) };
    static IS_IN_ZONE: Cell<bool> = const { Cell::new(false) };
    static NEXT_OBSERVER: Cell<Option<Observer>> = const { Cell::new(None) };
}

fn now() -> u32 {
    let wall_ns = START.elapsed().as_nanos() as u64;
    let gap_ns = wall_ns.saturating_sub(READ_AT_NS.replace(wall_ns));
    if gap_ns < LONG_GAP_NS && CHECKED.get().is_none_or(|(at_ns, _)| wall_ns - at_ns >= STALE_NS) {
        // Or what short gaps have lost would be taken off the next long one.
        off_cpu_since_check_ns(wall_ns);
    } else if gap_ns >= LONG_GAP_NS {
        let off_ns = off_cpu_since_check_ns(wall_ns).min(gap_ns);
        if off_ns > JITTER_NS {
            OFF_CPU_NS.set(OFF_CPU_NS.get() + off_ns);
            if IS_IN_ZONE.get() {
                OFF_CPU_IN_ZONES_NS.set(OFF_CPU_IN_ZONES_NS.get() + off_ns);
            }
        }
    }
    wall_ns.wrapping_sub(OFF_CPU_NS.get()) as u32
}

fn off_cpu_since_check_ns(wall_ns: u64) -> u64 {
    let cpu = CpuTime::read();
    let before = CHECKED.replace(Some((wall_ns, cpu)));
    before.map_or(0, |(then_ns, then)| cpu.idle_ns_since(then, wall_ns.saturating_sub(then_ns)))
}

/// Lends `profiler` the [`CLOCK`], and follows its zones for [`take_off_cpu_ms`].
pub fn lend_to(profiler: &mut Profiler) {
    // One address, by which a profiler that is recorded twice is known.
    static OBSERVER: Observer = |zone| {
        follow_zone(zone);
        if let Some(next) = NEXT_OBSERVER.get() {
            next(zone);
        }
    };
    profiler.set_clock(CLOCK);
    if !profiler.observer().is_some_and(|it| std::ptr::fn_addr_eq(it, OBSERVER)) {
        NEXT_OBSERVER.set(profiler.observer());
        profiler.set_observer(OBSERVER);
    }
    IS_IN_ZONE.set(false);
    OFF_CPU_IN_ZONES_NS.set(0);
}

/// An observer that is set after a [`Recorder`](crate::Recorder) has started takes the place of the
/// recorder's. It should call this, or the report shows no time off the CPU.
pub fn follow_zone(zone: Option<Zone>) {
    IS_IN_ZONE.set(zone.is_some());
}

/// How long the thread was off the CPU inside zones, since this was last asked. Waiting between
/// them, as for the display, is no part of it.
pub fn take_off_cpu_ms() -> f32 {
    OFF_CPU_IN_ZONES_NS.take() as f32 / 1e6
}
