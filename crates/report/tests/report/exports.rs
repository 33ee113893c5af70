//! The trace, and files that cannot be written.

use std::ops::Range;

use hadal_report::Report;
use serde_json::Value;

use crate::{SPIKES, estimated, timed};

fn events(report: &Report, phase: &str) -> Vec<Value> {
    let trace = report.trace();
    let lines = trace.lines().filter(|line| line.contains(&format!("\"ph\":\"{phase}\"")));
    lines.map(|line| serde_json::from_str(line.trim_end_matches(',')).unwrap()).collect()
}

fn span_us(slice: &Value) -> Range<f64> {
    let [start, length] = ["ts", "dur"].map(|key| slice[key].as_f64().unwrap());
    start..start + length
}

#[test]
fn zones_nest_in_their_parents_and_frames_do_not_overlap() {
    let report = estimated("\"inner\"", 1000);
    assert!(serde_json::from_str::<Value>(&report.trace()).unwrap()["traceEvents"].is_array());
    let (slices, mut last_end) = (events(&report, "X"), 0.0);
    assert_eq!(slices.len(), 3000);
    for frame in slices.as_chunks::<3>().0 {
        assert_eq!(frame.each_ref().map(|it| &it["name"]), ["frame", "draw", "\"inner\""]);
        let [outer, middle, inner] = frame.each_ref().map(span_us);
        assert!(
            last_end <= outer.start && outer.start <= middle.start && middle.start <= inner.start
        );
        assert!(inner.end < middle.end && middle.end < outer.end);
        last_end = outer.end;
    }
    assert_eq!((&slices[1]["dur"], &slices[2]["dur"]), (&5000.002.into(), &1000.0.into()));
    assert_eq!(slices[3 * SPIKES[0]]["args"]["culprit"], "sprite eel (sprites/eel.png)");
    let marks = events(&report, "i");
    assert_eq!([&marks[0]["name"], &marks[5]["name"]], ["stage: Shallows", "bomb"]);
    assert_eq!(marks[5]["ts"], slices[3 * 890]["ts"]);
}

#[test]
fn a_counter_is_written_when_it_changes() {
    let counts = events(&Report::new(timed("tick"), 16.0).unwrap(), "C");
    let changed = |frame: usize| counts[frame]["args"].as_object().unwrap().len();
    assert_eq!([0, 1, 6, 7].map(changed), [5, 1, 2, 2]);
    assert_eq!(counts[99]["args"]["fish"], 100);
}

#[test]
fn a_long_trace_is_thinned_but_keeps_its_spikes_and_marks() {
    let mut run = timed("tick");
    run.samples = vec![run.samples[0]; 40_000];
    let spikes = (0..30).map(|n| 1001 * n + 500);
    spikes.clone().for_each(|frame| run.samples[frame].ticks[1] = frame as u32);
    let trace = Report::new(run, 16.0).unwrap().trace();
    assert!((10_000..=18_000).contains(&trace.matches("\"name\":\"frame\"").count()));
    let neighbours = [29_529 - 300, 29_529 + 299];
    assert!(
        spikes.chain(neighbours).all(|frame| trace.contains(&format!("{{\"frame\":{frame}}}")))
    );
    assert!(trace.contains(" of 40000, with the worst of each stretch"));
    assert_eq!(events(&estimated("tick", 40_000), "i").len(), 6);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_that_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("frames.csv")).unwrap();
    let error = Report::new(timed("tick"), 16.0).unwrap().write(folder.path()).unwrap_err();
    assert!(error.to_string().ends_with("frames.csv"), "{error}");
}
