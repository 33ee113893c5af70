//! High scores, name entry, and the bytes that scores and settings are saved as.

use hadal::engine::input::Button as B;
use hadal::engine::math::Random;
use hadal::engine::persist::hash;
use hadal::stored::{Board, Clear, Contest, Entry, Initials, PLACES, Progress};
use hadal::stored::{Records, SaveError, Saved};
use hadal::{Difficulty, Launch, Mode, Pilot, SceneId, Settings, Setup};

use crate::sitting::Sitting;

const SPRINT: Board = Board { contest: Contest::Sprint, ship: 0, difficulty: Difficulty::Normal };

fn bytes<T: Saved>(value: &T) -> Vec<u8> {
    value.encode(&mut vec![0; T::MAX_BYTES]).unwrap().into()
}

fn records(seed: u32, count: usize) -> Records {
    let (mut random, mut records) = (Random::new(seed), Records::new());
    let boards: Vec<_> = Board::all().collect();
    for _ in 0..count {
        let mut below = |limit| random.below(limit);
        let entry = Entry {
            score: u64::from(below(9)) << 60,
            run: below(2) as u16,
            name: Initials::parse(["", "ab", "Z.9"][below(3) as usize]).unwrap(),
            renames: below(2) as u8,
            progress: Progress { stage: below(7) as u8, clear: Clear::NotYet },
        };
        records.add(boards[below(boards.len() as u32) as usize], entry);
    }
    records
}

fn sprint_table(sitting: &Sitting) -> Vec<(u64, String)> {
    let entries = sitting.game.records().table(SPRINT).entries().iter();
    entries.map(|entry| (entry.score, entry.name.as_str().into())).collect()
}

#[test]
fn table_keeps_the_best_five_in_order_up_to_64_bits() {
    let mut records = Records::new();
    for score in [5, u64::MAX, 1, 1 << 32, 7, 7, 3, 0] {
        records.add(SPRINT, Entry { score, ..Entry::default() });
    }
    let loaded = Records::decode(&bytes(&records)).unwrap();
    let scores: Vec<_> = loaded.table(SPRINT).entries().iter().map(|entry| entry.score).collect();
    assert_eq!(scores, [u64::MAX, 1 << 32, 7, 5, 3]);
}

#[test]
fn scores_have_the_documented_bytes() {
    let (mut records, name) = (Records::new(), Initials::parse("ab").unwrap());
    let progress = Progress { stage: 6, clear: Clear::Clean };
    records.add(SPRINT, Entry { score: 1 << 32, run: 7, name, renames: 1, progress });
    let body = b"\x01\x01\0\x01\x06\x02\x01\0\0\0\0\x01\0\0\0\x07\0AB \x01\x06\x02";
    let checksum = hash(|out| out.put(body)).to_le_bytes();
    assert_eq!(bytes(&records), [b"HDSC\x01\0\x17\0", &checksum[..], body].concat());
}

#[test]
fn fullest_saves_fill_their_stated_limits() {
    let full = records(1, 4000);
    assert!(Board::all().all(|board| full.table(board).entries().len() == PLACES));
    assert_eq!(bytes(&full).len(), Records::MAX_BYTES);
    let mut settings = Settings::default();
    let buttons: Vec<_> = (0..64).filter_map(B::from_repr).collect();
    buttons.chunks(8).enumerate().for_each(|(command, some)| settings.bindings.set(command, some));
    assert_eq!(bytes(&settings).len(), Settings::MAX_BYTES);
    assert_eq!(Settings::decode(&bytes(&settings)), Ok(settings));
}

#[test]
fn merging_gives_the_same_in_any_order_and_any_number_of_times() {
    for seed in 0..20 {
        let [a, b, c] = [0, 100, 200].map(|offset| records(seed + offset, 200));
        let merged = |parts: &[&Records]| {
            parts.iter().fold(Records::new(), |mut all, part| {
                all.merge(part);
                all
            })
        };
        assert_eq!(merged(&[&a, &b, &c]), merged(&[&c, &a, &merged(&[&b, &a]), &c]));
        assert_ne!(merged(&[&a, &b]), a);
    }
}

fn withstands_damage<T: Saved + PartialEq + std::fmt::Debug>(value: &T) {
    let (good, mut random, mut loads) = (bytes(value), Random::new(5), 0);
    for length in 0..good.len() {
        assert_eq!(T::decode(&good[..length]), Err(SaveError::CutShort));
    }
    for _ in 0..10_000 {
        let mut bad = good.clone();
        for _ in 0..=random.below(3) {
            bad[random.below(good.len() as u32) as usize] = random.below(256) as u8;
        }
        assert!(T::decode(&bad).ok().is_none_or(|loaded| loaded == *value));
        // With a true checksum the damage reaches the fields.
        let checksum = hash(|out| out.put(&bad[16..]));
        bad[8..16].copy_from_slice(&checksum.to_le_bytes());
        if let Ok(loaded) = T::decode(&bad) {
            assert_eq!(T::decode(&bytes(&loaded)), Ok(loaded));
            loads += 1;
        }
    }
    assert!((1..10_000).contains(&loads));
    let mut newer = good;
    newer[4] += 1;
    assert_eq!(T::decode(&newer), Err(SaveError::Newer { found: 2, known: 1 }));
}

#[test]
fn every_truncation_and_10_000_corruptions_give_an_error_or_a_valid_load() {
    withstands_damage(&records(2, 8));
    withstands_damage(&Settings::default());
}

#[test]
fn score_is_kept_before_its_name_is_dialled_with_a_pad() {
    let mut sitting = Sitting::new();
    let score = sitting.score_in(sitting.sprint());
    assert!(sitting.asked.save_records);
    assert_eq!(sprint_table(&sitting), [(score, "---".into())]);
    let unsigned = sitting.game.records().clone();
    sitting.press(&[B::PadUp, B::PadSouth, B::PadUp, B::PadUp, B::PadSouth, B::PadDown]);
    sitting.press(&[B::PadSouth, B::PadSouth]);
    sitting.game.merge_records(&unsigned);
    assert_eq!(sprint_table(&sitting), [(score, "BC ".into())]);
    assert!(sitting.asked.save_settings);
}

#[test]
fn bound_keys_and_the_mute_key_type_a_name_which_is_then_remembered() {
    let mut sitting = Sitting::new();
    let score = sitting.score_in(sitting.sprint());
    assert!(sitting.game.uses(B::M));
    sitting.press(&[B::M, B::W, B::Q, B::Backspace, B::X, B::Enter]);
    assert!(!sitting.game.uses(B::M));
    assert_eq!(sprint_table(&sitting), [(score, "MWX".into())]);
    sitting.score_in(Setup { seed: 1, ..sitting.sprint() });
    assert!(sprint_table(&sitting).iter().map(|(_, name)| name).eq(["MWX", "MWX"]));
    sitting.press(&[B::Enter]);
    assert_eq!(sitting.game.scene(), Some(SceneId::Dive));
}

#[test]
fn invincible_practice_modded_and_bot_runs_do_not_count() {
    let sprint = Sitting::new().sprint();
    for (setup, modded, pilot) in [
        (Setup { invincible: true, ..sprint }, false, Pilot::Player),
        (Setup { mode: Mode::Practice, ..sprint }, false, Pilot::Player),
        (sprint, true, Pilot::Player),
        (sprint, false, Pilot::Bot),
    ] {
        let mut sitting = Sitting::new();
        sitting.game.set_modded(modded);
        sitting.game.set_pilot(pilot);
        sitting.score_in(setup);
        assert!(*sitting.game.records() == Records::new() && !sitting.asked.save_records);
    }
}

#[test]
fn cleared_arcade_run_has_an_ending_and_then_its_result() {
    let mut sitting = Sitting::new();
    // A run from an unnumbered stage ends with that stage.
    let setup = Setup { mode: Mode::Arcade, invincible: true, ..sitting.sprint() };
    sitting.game.set_pilot(Pilot::Bot);
    sitting.game.launch(Launch::Run(setup));
    sitting.hold(&[], 1020);
    assert_eq!(sitting.game.scene(), Some(SceneId::Ending));
    let run = sitting.game.summary();
    while sitting.game.scene() == Some(SceneId::Ending) {
        sitting.press(&[B::Enter]);
    }
    assert_eq!((sitting.game.scene(), sitting.game.summary()), (Some(SceneId::Result), run));
}
