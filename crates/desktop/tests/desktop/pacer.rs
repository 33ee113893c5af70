//! The pacer, on a clock that the test moves.

use std::time::{Duration, Instant};

use hadal_desktop::Pacer;

/// When each tick starts, in microseconds, if the frames take these times and sleeps run over.
fn tick_times(work_us: &[u64], oversleep_us: u64) -> Vec<u128> {
    let (mut pacer, start) = (Pacer::new(), Instant::now());
    let mut now = start;
    let tick = |&work: &u64| {
        now += pacer.advance(now) + Duration::from_micros(oversleep_us);
        let began = now - start;
        now += Duration::from_micros(work);
        began.as_micros()
    };
    work_us.iter().map(tick).collect()
}

#[test]
fn a_minute_has_3600_ticks_however_late_the_sleeps_end() {
    let times = tick_times(&[3_000; 3601], 1_500);
    assert!((times[3600] - times[0]).abs_diff(60_000_000) < 10);
}

#[test]
fn one_slow_frame_is_made_up_by_the_next() {
    assert_eq!(tick_times(&[20_000, 1_000, 1_000], 0), [0, 20_000, 33_333]);
}

#[test]
fn ticks_do_not_race_after_a_stall() {
    for stall_us in [34_000, 500_000, 8 * 3_600_000_000] {
        let times = tick_times(&[stall_us, 100, 100, 100], 0);
        let stall = u128::from(stall_us);
        assert_eq!(times, [0, stall, stall + 16_666, stall + 33_333]);
    }
}

#[test]
fn wait_sleeps() {
    let (mut pacer, start) = (Pacer::new(), Instant::now());
    (0..4).for_each(|_| pacer.wait());
    assert!(start.elapsed() >= Duration::from_millis(49));
}
