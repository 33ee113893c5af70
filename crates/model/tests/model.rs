//! The caches and the prices, on loops whose counts are worked out by hand.

use std::path::Path;

use hadal_model::{Access, Counts, Machine, Target};

const VITA: &str = include_str!("../../../tools/model/targets/vita.toml");
const KIB: u32 = 1024;

fn machine(file: &str) -> Machine {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tools/model/targets").join(file);
    let target = Target::load(&path).unwrap();
    Machine::new(target.line_bytes, target.l1_code, target.l1_data, target.l2).unwrap()
}

fn walk(machine: &mut Machine, bytes: u32, stride: usize, is_store: bool) -> Counts {
    for address in (0..bytes).step_by(stride) {
        machine.access(Access { address, bytes: 4, is_store });
    }
    machine.take_counts()
}

fn misses(counts: Counts) -> (u64, u64) {
    (counts.data_misses, counts.memory_reads)
}

#[test]
fn an_array_that_fits_l1_misses_once_a_line_until_the_caches_are_emptied() {
    let mut vita = machine("vita.toml");
    assert_eq!(misses(walk(&mut vita, 32 * KIB, 4, false)), (1024, 1024));
    assert_eq!(misses(walk(&mut vita, 32 * KIB, 4, false)), (0, 0));
    vita.empty_caches();
    assert_eq!(misses(walk(&mut vita, 32 * KIB, 4, false)), (1024, 1024));
}

#[test]
fn an_array_twice_l1_comes_from_l2_or_without_one_from_memory() {
    for (file, from_memory) in [("vita.toml", 0), ("vita-444.toml", 0), ("no-l2.toml", 2048)] {
        let mut machine = machine(file);
        walk(&mut machine, 64 * KIB, 4, false);
        assert_eq!(misses(walk(&mut machine, 64 * KIB, 4, false)), (2048, from_memory));
    }
}

#[test]
fn a_fifth_line_in_a_set_of_four_makes_all_five_miss() {
    for (lines, expected) in [(4, 0), (5, 5)] {
        let mut vita = machine("vita.toml");
        walk(&mut vita, lines * 8 * KIB, 8192, false);
        assert_eq!(walk(&mut vita, lines * 8 * KIB, 8192, false).data_misses, expected);
    }
}

#[test]
fn a_line_that_was_just_used_outlives_older_ones() {
    let mut vita = machine("vita.toml");
    for way in [0, 1, 2, 3, 0, 4, 0] {
        vita.access(Access { address: way * 8 * KIB, bytes: 4, is_store: false });
    }
    assert_eq!(vita.take_counts().data_misses, 5);
}

#[test]
fn changed_lines_are_written_back_when_they_leave() {
    let counts = walk(&mut machine("vita.toml"), 4096 * KIB, 32, true);
    assert_eq!(counts.l1_bytes, u64::from((4096 + 4096 - 32) * KIB));
    assert_eq!(counts.memory_bytes, u64::from((4096 + 4096 - 2048) * KIB));
}

#[test]
fn an_unaligned_vector_across_two_lines_misses_both() {
    let mut vita = machine("vita.toml");
    vita.access(Access { address: 25, bytes: 16, is_store: false });
    let counts = vita.take_counts();
    assert_eq!((counts.transfers, counts.unaligned, counts.data_misses), (2, 1, 2));
}

#[test]
fn code_has_its_own_l1_and_shares_l2() {
    let mut vita = machine("vita.toml");
    vita.execute(16, 64, 20);
    let counts = walk(&mut vita, 96, 32, false);
    assert_eq!((counts.instructions, counts.code_misses, misses(counts)), (20, 3, (3, 3)));
}

#[test]
fn a_frame_of_video_memory_bypasses_the_caches_and_takes_up_to_three_and_a_half_ms() {
    let mut vita = machine("vita.toml");
    vita.map_video(0..522_240);
    let counts = walk(&mut vita, 522_240, 4, true);
    assert_eq!((counts.video_bytes, counts.data_misses), (522_240, 0));
    let video = Counts { video_bytes: counts.video_bytes, ..Counts::default() };
    let time = Target::parse(VITA).unwrap().time(&video);
    assert!((time.fast_ms - 0.6528).abs() < 1e-9 && (time.slow_ms - 3.4816).abs() < 1e-9);
    assert_eq!(walk(&mut vita, 8, 4, false).memory_reads, 2);
}

#[test]
fn the_slow_bound_adds_everything_up() {
    let counts = Counts {
        instructions: 1000,
        transfers: 300,
        unaligned: 50,
        code_misses: 4,
        data_misses: 6,
        memory_reads: 2,
        ..Counts::default()
    };
    let time = Target::parse(VITA).unwrap().time(&counts);
    assert!((time.slow_ms - ((1500.0 + 300.0 + 50.0 + 370.0) / 333e3 + 500e-6)).abs() < 1e-12);
    assert!((time.fast_ms - ((700.0 + 80.0) / 333e3 + 220e-6)).abs() < 1e-12);
    assert_eq!(counts.to_string().parse(), Ok(counts));
}

#[test]
fn a_target_saved_on_windows_is_read() {
    let target = Target::parse(&format!("\u{feff}{}", VITA.replace('\n', "\r\n"))).unwrap();
    assert_eq!(target.mhz, 333.0);
}

#[test]
fn a_bad_target_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("mhz = 333", "mhz = 0", "`mhz`"),
        ("mhz = 333", "mhz = nan", "`mhz`"),
        ("mhz = 333", "mzh = 333", "line 10"),
        ("version = 1", "version = 2\nnew = 1", "version is 2"),
        ("kib = 2048", "kib = 2047", "`l2`"),
        ("kib = 2048", "kib = 4294967295", "`l2`"),
        ("ways = 8", "ways = 0", "`l2`"),
        ("line_bytes = 32", "line_bytes = 24", "`line_bytes`"),
        ("l2_miss_ns = 250", "l2_miss_ns = -1", "`slow.l2_miss_ns`"),
    ] {
        let error = Target::parse(&VITA.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{to}: {error}");
    }
}
