//! The recorder, on this machine's clock.

use std::cell::Cell;

use base64::prelude::{BASE64_STANDARD, Engine};
use hadal_engine::profile::capture::Record;
use hadal_engine::profile::{Clock, Profiler, Zone};
use hadal_report::Recorder;

use crate::parsed;

fn start(profiler: &mut Profiler) -> Recorder {
    Recorder::start("test", [Record::Zone("tick")], profiler).unwrap()
}

#[cfg(any(target_os = "linux", target_os = "macos", all(windows, target_arch = "x86_64")))]
#[test]
fn time_off_the_cpu_is_shown_apart_and_waiting_between_zones_is_not_shown() {
    let mut profiler = Profiler::new();
    let mut recorder = start(&mut profiler);
    let sleep = || std::thread::sleep(std::time::Duration::from_millis(100));
    profiler.enter(Zone(0));
    sleep();
    profiler.leave();
    profiler.end_frame();
    recorder.frame(&profiler, &[]);
    sleep();
    profiler.end_frame();
    recorder.frame(&profiler, &[]);
    let report = recorder.finish(50.0).unwrap();
    let off_cpu = &parsed(&report)["off_cpu"];
    assert!(report.passes() && off_cpu["frames"] == 1 && off_cpu["max_ms"].as_f64() > Some(50.0));
    assert!(report.to_string().contains("Off the CPU, and not counted"));
    assert!(report.html().unwrap().contains("off the CPU for another"));
    assert!(report.csv().ends_with(",measured,0.0000\n"));
}

#[test]
fn an_observer_from_before_goes_on_being_called() {
    thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });
    let mut profiler = Profiler::new();
    profiler.set_observer(|_| CALLS.set(CALLS.get() + 1));
    drop([start(&mut profiler), start(&mut profiler)]);
    profiler.enter(Zone(0));
    assert_eq!(CALLS.get(), 1);
}

#[test]
fn live_play_keeps_the_pictures_of_its_worst_moments() {
    thread_local!(static NOW: Cell<u32> = const { Cell::new(0) });
    let mut profiler = Profiler::new();
    let mut recorder = start(&mut profiler);
    profiler.set_clock(Clock { now: || NOW.get(), ticks_per_second: 1_000_000_000 });
    let mut screen = vec![0; 480 * 272];
    for frame in 0..1000 {
        profiler.enter(Zone(0));
        NOW.set(NOW.get() + if frame % 70 == 30 { 2000 - frame } else { 10 });
        profiler.leave();
        profiler.end_frame();
        screen[0] = frame;
        recorder.frame(&profiler, &screen);
    }
    let report = recorder.finish(16.0).unwrap();
    screen[0] = 30;
    assert!(report.screenshots[1] == Some(hadal_report::png(&screen).unwrap()));
    let html = report.html().unwrap();
    let pictures = Vec::from_iter(html.split("data:image/png;base64,").skip(1));
    let first = BASE64_STANDARD.decode(pictures[0].split('"').next().unwrap()).unwrap();
    let first = image::load_from_memory(&first).unwrap().to_rgb8();
    assert_eq!((pictures.len(), first[(0, 0)].0, first[(1, 0)].0), (10, [0, 0, 30], [0; 3]));
}
