//! The profiler against a clock that the test winds.

use std::cell::{Cell, RefCell};

use hadal_engine::profile::{Clock, MAX_DEPTH, Profiler, RING_FRAMES, Zone};

thread_local! {
    static NOW: Cell<u32> = const { Cell::new(u32::MAX - 5) };
    static SEEN: RefCell<Vec<Option<Zone>>> = const { RefCell::new(Vec::new()) };
}

fn wait(ticks: u32) {
    NOW.set(NOW.get().wrapping_add(ticks));
}

fn running(ticks_per_second: u32) -> Profiler {
    let mut profiler = Profiler::new();
    profiler.set_clock(Clock { now: || NOW.get(), ticks_per_second });
    profiler
}

#[test]
fn nested_zones_get_self_time_across_a_clock_wrap_and_waiting_is_left_out() {
    let mut profiler = running(1_000_000);
    profiler.enter(Zone(0));
    wait(10);
    profiler.enter(Zone(1));
    wait(200);
    profiler.leave();
    wait(3);
    profiler.leave();
    wait(9_000);
    profiler.end_frame();
    let frame = profiler.recent().last().unwrap();
    assert_eq!([frame.zone_us(Zone(0)), frame.zone_us(Zone(1)), frame.total_us()], [13, 200, 213]);
}

#[test]
fn ticks_become_microseconds_and_the_sample_keeps_them_exact() {
    let mut profiler = running(333_000_000);
    profiler.enter(Zone(2));
    wait(5_550_100);
    profiler.end_frame();
    assert_eq!(profiler.recent().last().unwrap().total_us(), 16_666);
    assert_eq!(profiler.last_sample().unwrap().ticks[2], 5_550_100);
}

#[test]
fn ring_keeps_the_newest_frames_oldest_first() {
    let mut profiler = running(1);
    for frame in 0..300 {
        profiler.count(0, frame);
        profiler.end_frame();
        let oldest = (frame + 1).saturating_sub(RING_FRAMES as u32);
        assert!(profiler.recent().map(|f| f.counter(0)).eq(oldest..=frame));
    }
}

#[test]
fn nothing_is_recorded_without_a_clock() {
    let mut profiler = Profiler::new();
    profiler.enter(Zone(0));
    profiler.end_frame();
    assert_eq!((profiler.recent().count(), profiler.last_sample()), (0, None));
}

#[test]
fn too_deep_unbalanced_and_unknown_zones_do_no_harm() {
    let mut profiler = running(1_000_000);
    profiler.leave();
    for zone in 0..12 {
        profiler.enter(Zone(zone));
    }
    wait(5);
    (0..20).for_each(|_| profiler.leave());
    profiler.enter(Zone(200));
    profiler.count(999, 1);
    wait(7);
    profiler.end_frame();
    let frame = profiler.recent().last().unwrap();
    assert_eq!([frame.zone_us(Zone(MAX_DEPTH as u8 - 1)), frame.total_us()], [5, 5]);
}

#[test]
fn observer_hears_the_innermost_zone() {
    let mut profiler = running(1);
    profiler.set_observer(|zone| SEEN.with_borrow_mut(|seen| seen.push(zone)));
    profiler.enter(Zone(4));
    profiler.enter(Zone(1));
    profiler.leave();
    profiler.leave();
    assert_eq!(SEEN.take(), [Some(Zone(4)), Some(Zone(1)), Some(Zone(4)), None]);
}
