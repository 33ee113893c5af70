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
    format!("{:#}", Run::from_capture("tick", bytes).err().unwrap())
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
    assert!(error(lines().split_once('\n').unwrap().1.as_bytes()).contains("start"));
    assert!(error(b"").contains("no capture"));
}

fn read(log: &str) -> Run {
    Run::from_capture("tick", log.as_bytes()).unwrap()
}

#[test]
fn colours_line_endings_and_other_text_around_a_record_change_nothing() {
    let coloured =
        lines().replace("@HP", "\x1b[0;32mI (123) game: @HP").replace('\n', "\x1b[0m\r\n");
    let logs = ["\r", "", "\0\n", "dead battery\n"].map(|ending| lines().replace('\n', ending));
    for log in logs.iter().chain([&coloured, &lines().replace("@HP ", "@H ")]) {
        assert_eq!(json(read(log)), json(timed("tick")));
    }
    let after_noise = [&[0xa7, 0xff], lines().as_bytes()].concat();
    assert_eq!(Run::from_capture("tick", &after_noise).unwrap().samples.len(), 100);
}

#[test]
fn a_damaged_frame_is_left_out_and_counted() {
    let run = read(&lines().replacen("@HP 46a004", "@HP 46a04", 1));
    assert_eq!(run.samples[..2], [0, 2].map(|frame| timed("").samples[frame]));
    assert_eq!(run.notes, ["Left out: 1 damaged record, from line 11 of the log on."]);
}

#[test]
fn frames_from_before_the_start_are_counted_and_a_restart_follows_on() {
    let log = lines();
    let run = read(&format!("{}{log}", &log[log.len() - 500..]));
    assert_eq!(
        (run.samples.len(), &run.notes[..]),
        (100, &["Left out: 1 frame of an earlier capture.".into()][..])
    );
    for second in [&log[..], &log[9..]] {
        let run = read(&format!("{log}{second}"));
        assert!(run.samples.len() == 200 && run.notes[0].contains("1 restart"));
    }
    let mut other = log.into_bytes();
    records("step").iter().take(12).for_each(|record| record.write_line(|byte| other.push(byte)));
    let run = Run::from_capture("", &other).unwrap();
    assert!(
        run.zones[0] == "step" && run.samples.len() == 3 && run.notes[0].contains("100 frames")
    );
}

#[test]
fn no_lost_byte_gives_a_zone_or_a_counter_the_name_of_another() {
    let (log, whole) = (lines(), timed("tick"));
    let frames_at = log.find("@HP 46").unwrap();
    let mut refused = 0;
    for at in log.find('\n').unwrap()..frames_at {
        let damaged = [&log[..at], &log[at + 1..frames_at + 700]].concat();
        let Ok(run) = Run::from_capture("", damaged.as_bytes()) else {
            refused += 1;
            continue;
        };
        let names = |run: &Run| {
            [run.zones.clone(), run.counters.iter().map(|it| it.name.clone()).collect()].concat()
        };
        for (name, right) in names(&run).iter().zip(names(&whole)) {
            assert!(*name == right || name.starts_with("unnamed") && run.notes.len() == 2, "{at}");
        }
        assert_eq!(run.samples, whole.samples[..2]);
    }
    // Only the tag of a record between two kinds leaves it in doubt.
    assert!(refused <= 6, "{refused}");
}

#[test]
fn a_burst_of_lost_bytes_across_two_names_shifts_none() {
    let (log, whole) = (lines(), timed("tick"));
    let end = log[log.find("@HP 43").unwrap()..].find('\n').unwrap() + log.find("@HP 43").unwrap();
    let run = read(&[&log[..end - 4], &log[end + 9..]].concat());
    assert_eq!(run.counters[2..], whole.counters[2..]);
}

#[test]
fn a_name_that_is_lost_at_a_restart_is_taken_from_the_start_before() {
    let log = lines();
    let at = log.find("@HP 43").unwrap() + 20;
    let run = read(&[&log, &log[..at], &log[at + 1..]].concat());
    assert_eq!((run.samples.len(), run.counters), (200, timed("tick").counters));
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
