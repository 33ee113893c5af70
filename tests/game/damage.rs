//! Replays and snapshots that are cut short or corrupted are refused, or load and play on.
//! Most corruptions here get good checksums, so that they reach the decoders and the game.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hadal::engine::math::Random;
use hadal::{FileError, Hadal, Launch, Mode, Pilot, Replay, Setup};
use strum::VariantNames;

use crate::layout::{BLOCK_BYTES, Layout};
use crate::rig::{
    self, Aligned, Rig, Tapes, cases, flailing, meddling, present, record, snapshot, stage,
};

/// Values at which arithmetic overflows.
const EXTREMES: [u32; 6] = [0, u32::MAX, u32::MAX - 1, 1 << 31, (1 << 31) - 1, 0x7FFF_7FFF];

fn corrupt(file: &mut [u8], within: Range<usize>, random: &mut Random) {
    for _ in 0..1 + random.below(3) {
        let at = within.start + random.below(within.len() as u32) as usize;
        let extreme = EXTREMES[random.below(EXTREMES.len() as u32) as usize].to_le_bytes();
        let bytes = match random.below(4) {
            0 => &[file[at] ^ 1 << random.below(8)][..],
            1 => &[random.below(256) as u8],
            2 => &extreme[2..],
            _ => &extreme,
        };
        file[at..within.end].iter_mut().zip(bytes).for_each(|(old, &new)| *old = new);
    }
}

/// `good` with damage in one of its parts.
fn corrupted(good: &[u8], used_bytes: usize, seed: u32) -> Vec<u8> {
    let (mut file, mut random, layout) = (good.to_vec(), Random::new(seed), Layout::of(good));
    let Range { start, end } = layout.state;
    let within = match seed % 10 {
        0 => 0..used_bytes,
        1 => 0..48,
        2..4 => layout.rules.clone(),
        // Most of a state is lists of free slots, so favour its two ends.
        4 => start..end.min(start + 400),
        5 => start.max(end.saturating_sub(5000))..used_bytes,
        _ => start..used_bytes,
    };
    corrupt(&mut file, within, &mut random);
    if !seed.is_multiple_of(10) {
        layout.reseal(&mut file);
    }
    file
}

/// Runs each seed's `case`, which says whether its file loaded, and names all that panic.
fn survive(mut case: impl FnMut(u32) -> bool) {
    let count = std::env::var("HADAL_CORRUPTIONS").map_or(cases(2000), |it| it.parse().unwrap());
    let (mut loaded, mut panicked) = (0, Vec::new());
    for seed in 0..count {
        match catch_unwind(AssertUnwindSafe(|| case(seed))) {
            Ok(has_loaded) => loaded += u32::from(has_loaded),
            Err(_) => panicked.push(seed),
        }
    }
    println!("{loaded} of {count} loaded");
    assert!(panicked.is_empty(), "these seeds panic: {panicked:?}");
    assert!(loaded > count / 10 && loaded < count, "{loaded} of {count} loaded");
}

fn play_on(game: &mut Hadal<'_>, seed: u32) {
    let mut devices = meddling(seed);
    (0..6).for_each(|_| _ = game.tick(&devices()));
    present(game);
}

fn busy_run(stage_index: u8) -> Launch {
    let attack = (stage_index % 2 == 1).then_some(stage_index);
    Launch::Run(Setup { attack, ship: stage_index % 3, mode: Mode::Practice, ..stage(stage_index) })
}

#[test]
#[cfg_attr(target_arch = "arm", ignore = "takes minutes under emulation")]
fn every_truncation_of_a_snapshot_is_refused_unless_only_padding_is_lost() {
    let mut rig = Rig::new();
    let mut game = rig.start(busy_run(0));
    let good = snapshot(&game);
    let used_bytes = Layout::of(&good).blocks;
    for len_bytes in 0..used_bytes {
        let error = if len_bytes < 4 { FileError::NotA("snapshot") } else { FileError::Truncated };
        assert_eq!(game.load_snapshot(&good[..len_bytes]), Err(error));
    }
    for len_bytes in (used_bytes..good.len()).step_by(9973) {
        assert_eq!(game.load_snapshot(&good[..len_bytes]), Ok(()));
    }
}

#[test]
fn every_truncation_of_a_replay_is_refused_or_known_to_be_cut_short() {
    let good = record(stage(0), 700).0;
    let blocks = Layout::of(&good).blocks;
    for len_bytes in (0..good.len()).step_by(100 / cases(100) as usize) {
        let whole_blocks = (len_bytes.saturating_sub(blocks) / BLOCK_BYTES) as u32;
        match Replay::open(&good[..len_bytes]) {
            Ok(replay) => {
                assert!(!replay.is_complete() && replay.last().tick == 300 * whole_blocks)
            }
            Err(error) => {
                assert!(whole_blocks == 0 && (error == FileError::Truncated || len_bytes < 4))
            }
        }
    }
}

#[test]
fn corrupted_snapshot_changes_nothing_or_plays_on() {
    let mut rig = Rig::new();
    let mut game = rig.start(Launch::Title);
    let mut good = Vec::new();
    for index in 0..cases(game.rules().campaign().len() as u32) as u8 {
        game.launch(busy_run(index));
        let mut devices = flailing(index.into());
        (0..900).for_each(|_| _ = game.tick(&devices()));
        present(&mut game);
        good.extend([snapshot(&game), snapshot(&game), snapshot(&game)]);
    }
    for scene in hadal::SceneId::VARIANTS {
        game.open_scene(scene).unwrap();
        good.push(snapshot(&game));
    }
    survive(|seed| {
        let good = &good[seed as usize / 10 % good.len()];
        let (file, before) = (corrupted(good, Layout::of(good).blocks, seed), snapshot(&game));
        let loaded = game.load_snapshot(&file).is_ok();
        if loaded {
            game.set_pilot(if seed % 7 == 0 { Pilot::Bot } else { Pilot::Player });
            play_on(&mut game, seed);
        } else {
            assert!(snapshot(&game) == before);
        }
        loaded
    });
}

#[test]
fn corrupted_replay_is_refused_or_plays() {
    let (mut rig, mut tapes) = (Rig::new(), Tapes::default());
    let mut game = rig.start(busy_run(1));
    rig::wait(&mut game, 600);
    tapes.play(&mut game, 350, flailing(1));
    game.launch(busy_run(0));
    tapes.play(&mut game, 350, flailing(2));
    let good = tapes.finish(&mut game);
    survive(|seed| {
        let good = &good[seed as usize / 10 % good.len()];
        let file = Aligned::new(&corrupted(good, good.len(), seed));
        let loaded = Replay::open(&file).and_then(|replay| game.watch_copy(&replay)).is_ok();
        play_on(&mut game, seed);
        loaded
    });
}
