//! Reading what a port sends, also when it arrives in poor shape.

use hadal_report::{Report, Run};
use proptest::prelude::*;

use crate::{records, timed};

fn binary() -> Vec<u8> {
    records("tick").iter().flat_map(|record| record.encode()).collect()
}

fn lines() -> String {
    let mut text = Vec::new();
    records("tick").iter().for_each(|record| record.write_line(|byte| text.push(byte)));
    String::from_utf8(text).unwrap()
}

fn json(run: Run) -> String {
    Report::new(run, 16.0).unwrap().json().unwrap()
}

fn error(bytes: &[u8]) -> String {
    format!("{:#}", Run::from_capture("tick", bytes).unwrap_err())
}

#[test]
fn binary_and_a_noisy_serial_log_give_the_same_report() {
    let log = format!("\u{feff}booting\n\n{}", lines().to_uppercase())
        .replace('\n', " \r\nlog\r\n[12:00] ");
    let utf16 = log.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [binary(), log.into_bytes(), utf16] {
        assert_eq!(json(Run::from_capture("tick", &bytes).unwrap()), json(timed("tick")));
    }
}

#[test]
fn a_capture_that_was_cut_keeps_its_whole_frames_and_says_so() {
    for bytes in [binary(), lines().into_bytes()] {
        let run = Run::from_capture("tick", &bytes[..bytes.len() - 10]).unwrap();
        assert_eq!((run.samples.len(), run.notes.len()), (99, 1));
    }
}

#[test]
fn a_bad_capture_is_refused_with_its_place_and_cause() {
    let mut damaged = binary();
    damaged[20] ^= 1;
    assert_eq!(error(&damaged), "at byte 16: the record is damaged");
    assert_eq!(error(lines().replacen("@HP 5a", "@HP 5x", 1).as_bytes()), "line 2: it is not hex");
    assert!(error(lines().repeat(2).as_bytes()).starts_with("line 110: a second capture"));
    assert!(error(lines().split_once('\n').unwrap().1.as_bytes()).contains("start"));
    assert!(error(b"").contains("no capture"));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn any_frames_make_a_page(ticks: [u32; 2], counters: [u32; 24], rate in 1_u32.., frames in 1..4_usize) {
        let mut run = Run { ticks_per_second: rate, ..timed("tick") };
        run.samples.truncate(frames);
        run.samples[0].ticks[..2].copy_from_slice(&ticks.map(|n| n >> (counters[23] % 32) >> 1));
        run.samples[0].counters = counters;
        let html = Report::new(run, 16.0).unwrap().html().unwrap();
        prop_assert!(!html.contains("NaN") && html.ends_with("</html>\n"));
    }
}
