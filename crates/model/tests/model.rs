//! The caches and the prices, on loops whose counts are worked out by hand.

use std::path::Path;

use hadal_model::{Access, Counts, Machine, Replacement, Target};

const VITA: &str = include_str!("../../../tools/model/targets/vita.toml");
const KIB: u32 = 1024;

fn machine(file: &str) -> Machine {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tools/model/targets").join(file);
    let target = Target { l1_replacement: Replacement::Lru, ..Target::load(&path).unwrap() };
    Machine::new(target.hardware()).unwrap()
}

fn random_vita() -> Machine {
    Machine::new(Target::parse(VITA).unwrap().hardware()).unwrap()
}

fn load(address: u32, bytes: u32) -> Access {
    Access { address, bytes, is_store: false, unrun: 0 }
}

fn walk(machine: &mut Machine, bytes: u32, stride: usize, is_store: bool) -> Counts {
    for address in (0..bytes).step_by(stride) {
        machine.access(Access { is_store, ..load(address, 4) });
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
        vita.access(load(way * 8 * KIB, 4));
    }
    assert_eq!(vita.take_counts().data_misses, 5);
}

/// Of five lines in four ways one is out. It drives out one of the next four to be read, each as
/// likely, so a miss comes every (1 + 2 + 3 + 4) / 4 reads.
#[test]
fn at_random_two_in_five_such_lines_miss_and_the_same_ones_in_every_run() {
    let run = |vita: &mut Machine| {
        Vec::from_iter((0..4000).map(|_| walk(vita, 5 * 8 * KIB, 8192, false).data_misses))
    };
    let mut vita = random_vita();
    let first = run(&mut vita);
    assert!((7800..8200).contains(&first.iter().sum::<u64>()));
    vita.empty_caches();
    assert!(first == run(&mut vita) && first == run(&mut random_vita()));
}

#[test]
fn at_random_an_empty_way_is_used_first_but_a_line_in_use_may_leave() {
    let mut vita = random_vita();
    walk(&mut vita, 32 * KIB, 32, false);
    assert_eq!(walk(&mut vita, 32 * KIB, 32, false).data_misses, 0);
    for stranger in 4..4004 {
        [stranger * 8 * KIB, 0].into_iter().for_each(|address| vita.access(load(address, 4)));
    }
    assert!((900..1100).contains(&(vita.take_counts().data_misses - 4000)));
}

/// A machine whose L2, but not its L1 for data, holds the first four lines.
fn warm_l2() -> Machine {
    let mut vita = machine("vita.toml");
    vita.execute(0, 128, 32);
    vita.take_counts();
    vita
}

#[test]
fn a_load_waits_for_what_is_left_of_its_preload() {
    for (instructions_between, slow_wait_cycles) in [(0, 37), (10, 22), (24, 1), (25, 0)] {
        let mut vita = warm_l2();
        vita.preload(32);
        // The end of a zone does not stop the clock, and what follows the load hides nothing.
        assert_eq!(vita.take_counts().preloaded_lines, 1);
        vita.execute(0, 128, instructions_between + 5);
        vita.access(Access { unrun: 5, ..load(60, 4) });
        let counts = vita.take_counts();
        assert_eq!((counts.slow_wait_cycles, counts.data_misses), (slow_wait_cycles, 0));
    }
}

#[test]
fn a_miss_waits_for_a_buffer_only_if_preloads_hold_both() {
    for (preloads, slow_wait_cycles) in [(1, 0), (2, 37)] {
        let mut vita = warm_l2();
        (0..preloads).for_each(|line| vita.preload(32 * line));
        vita.access(load(96, 4));
        let counts = vita.take_counts();
        assert_eq!((counts.slow_wait_cycles, counts.data_misses), (slow_wait_cycles, 1));
    }
}

#[test]
fn a_preload_of_a_cached_line_or_of_video_memory_does_nothing() {
    let mut vita = warm_l2();
    vita.map_video(4096..8192);
    walk(&mut vita, 32, 32, false);
    [0, 4096].into_iter().for_each(|address| vita.preload(address));
    assert_eq!(vita.take_counts(), Counts::default());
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
    vita.access(load(25, 16));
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
    assert!((time.fast_ms - 522.24 / 264.0).abs() < 1e-9 && (time.slow_ms - 3.4816).abs() < 1e-9);
    assert_eq!(walk(&mut vita, 8, 4, false).memory_reads, 2);
}

#[test]
fn the_slow_end_adds_everything_up() {
    let counts = Counts {
        instructions: 1000,
        transfers: 300,
        unaligned: 50,
        code_misses: 4,
        data_misses: 6,
        memory_reads: 2,
        fast_wait_cycles: 3,
        slow_wait_cycles: 20,
        ..Counts::default()
    };
    let time = Target::parse(VITA).unwrap().time(&counts);
    assert!(
        (time.slow_ms - ((1500.0 + 300.0 + 50.0 + 370.0 + 20.0) / 333e3 + 500e-6)).abs() < 1e-12
    );
    assert!((time.fast_ms - ((800.0 + 80.0 + 3.0) / 333e3 + 220e-6)).abs() < 1e-12);
    assert_eq!(counts.to_string().parse(), Ok(counts));
}

#[test]
fn every_target_has_the_prices_that_are_calibrated() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tools/model/targets");
    let calibrated = Target::load(&folder.join("imx6.toml")).unwrap();
    // The Pico has a model of its own.
    let files = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    for file in files.filter(|file| !file.ends_with("pico2.toml")) {
        let Target { name, fast, slow, .. } = Target::load(&file).unwrap();
        assert_eq!((fast, slow), (calibrated.fast, calibrated.slow), "{name}");
    }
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
        ("line_bytes = 32", "l1_replacement = \"fifo\"", "`random` or `lru`"),
        ("line_bytes = 32", "line_bytes = 24", "`line_bytes`"),
        ("l2_miss_ns = 250", "l2_miss_ns = -1", "`slow.l2_miss_ns`"),
    ] {
        let error = Target::parse(&VITA.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{to}: {error}");
    }
}
