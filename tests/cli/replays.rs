//! `hadal sim --record`, `hadal replay`, and replays and snapshots after the content has changed.

use std::fs;
use std::path::{Path, PathBuf};

use hadal::{Hadal, Launch, Memory, Mode, Piece, Pilot, Replay, SNAPSHOT_BYTES, Setup, State};
use hadal_desktop::allocations;
use hadal_engine::input::Devices;
use hadal_forge::{PackBytes, Sources};
use hadal_needs::test_needs;
use hadal_pack::Pack;
use hadal_xvfb::{Display, Openbox, Picture, wait_for};
use serde_json::Value;
use tempfile::tempdir;

use crate::layout;
use crate::program::{expect, hadal, sim, write};

#[track_caller]
fn replay(dir: &Path, arguments: &str) -> Value {
    serde_json::from_str(&expect(0, &mut hadal(dir, &format!("replay {arguments} --json"))).0)
        .unwrap()
}

#[test]
fn modded_run_verifies_without_the_mod_and_with_drawing_on_or_off() {
    let dir = tempdir().unwrap();
    expect(0, &mut hadal(dir.path(), "mod new m"));
    let run = sim(dir.path(), "--mod m --stage starter --bot --seed 5 --record run.replay");
    fs::remove_dir_all(dir.path().join("m")).unwrap();
    assert_eq!(replay(dir.path(), "verify run.replay"), run);
    assert_eq!(replay(dir.path(), "verify run.replay --no-render"), run);
    assert_eq!(sim(dir.path(), "--replay run.replay --no-render"), run);
    let info = replay(dir.path(), "info run.replay");
    assert!(["frames", "score", "state_hash"].iter().all(|&field| info[field] == run[field]));
    assert!(info["seed"] == 5 && info["built_in_rules"] == false && run["allocations"] == 0);
}

#[test]
fn mismatch_exits_with_1_and_a_bad_file_with_2() {
    let dir = tempdir().unwrap();
    sim(dir.path(), "--stage 1 --bot --frames 1000 --no-render --record good");
    let good = fs::read(dir.path().join("good")).unwrap();
    let (layout, mut damaged) = (layout::Layout::of(&good), good.clone());
    damaged[layout.blocks + 2 * layout::BLOCK_BYTES..][..600].fill(1);
    let mut edited = damaged.clone();
    layout.reseal(&mut edited);
    let cases = [
        (&edited[..], 1, "bad: mismatch at checkpoint 3, frame 900: recorded "),
        (&damaged, 2, "bad: it is damaged before frame 900"),
        (&good[..good.len() - 1], 2, "bad: it is cut short; its first 900 frames match"),
        (&[], 2, "bad: not a Hadal replay"),
    ];
    for (bytes, status, message) in cases {
        write(dir.path(), "bad", bytes);
        let errors = expect(status, &mut hadal(dir.path(), "replay verify bad --no-render")).1;
        assert!(errors.contains(message), "{errors}");
        let profile = "profile --replay bad --estimate";
        assert_eq!(expect(status, &mut hadal(dir.path(), profile)).1, errors);
    }
    assert!(expect(2, &mut hadal(dir.path(), "replay play missing")).1.contains("missing"));
    assert!(expect(2, &mut hadal(dir.path(), "sim --record no/such")).1.contains("cannot write"));
}

/// The built-in game with tougher sardines and faster aimed shots.
fn rebalanced() -> PackBytes {
    let edit = |&(path, bytes): &(&'static str, &'static [u8])| {
        let change = match path {
            "breeds/surf.toml" => ("\nhealth = ", "\nhealth = 9"),
            "patterns/aimed_one.xml" => ("<speed>", "<speed>1 + "),
            _ => return (path, bytes),
        };
        let text = str::from_utf8(bytes).unwrap();
        assert!(text.contains(change.0));
        (path, text.replacen(change.0, change.1, 1).leak().as_bytes())
    };
    let mut sources = Sources::default();
    sources.add_layer("built-in", hadal::assets::SOURCES.iter().map(edit));
    hadal_forge::compile(&sources, hadal::POWER_NAMES).unwrap().bytes
}

#[test]
fn old_replay_and_snapshot_give_their_old_hashes_under_a_rebalanced_pack() {
    let run = Launch::Run(Setup { mode: Mode::Stage, invincible: true, ..Setup::default() });
    let (mut file, mut snapshot) = (Vec::with_capacity(1 << 20), vec![0; SNAPSHOT_BYTES]);
    let mut play = |game: &mut Hadal<'_>, ticks| {
        game.set_pilot(Pilot::Bot);
        for _ in 0..ticks {
            game.tick(&Devices::default());
            game.drain_recording(&mut |piece| {
                if let Piece::Bytes(bytes) = piece {
                    file.extend(bytes);
                }
            });
        }
        game.summary().state_hash
    };
    let (mut state, allocations) = (Box::<State>::default(), allocations::count);
    let mut game = Hadal::start(&mut state, hadal::assets::pack().unwrap(), run);
    let before = allocations();
    game.start_recording();
    play(&mut game, 900);
    game.save_snapshot(&mut snapshot).unwrap();
    let old_hash = play(&mut game, 900);
    assert_eq!(allocations(), before, "recording and saving allocate");

    let (pack, mut lent) = (rebalanced(), vec![0; Memory::SNAPSHOTS_BYTES]);
    let mut state = Box::<State>::default();
    let mut game = Hadal::start(&mut state, Pack::open(&pack).unwrap(), run);
    game.lend(Memory { snapshots: &mut lent, ..Memory::default() });
    let new_hash = play(&mut game, 1800);
    assert_ne!(new_hash, old_hash, "the edits change the run");
    let before = allocations();
    game.load_snapshot(&snapshot).unwrap();
    assert_eq!((play(&mut game, 900), allocations()), (old_hash, before));
    assert!(!game.summary().ranked);

    let file = PackBytes::from(file.as_slice());
    game.watch(&Replay::open(&file).unwrap()).unwrap();
    (0..1800).for_each(|_| _ = game.tick(&Devices::default()));
    assert_eq!((game.summary().state_hash, game.playback().unwrap().mismatch), (old_hash, None));

    game.launch(run);
    (0..1800).for_each(|_| _ = game.tick(&Devices::default()));
    assert_eq!(game.summary().state_hash, new_hash, "the old rules are left with their run");
}

#[test]
fn replay_plays_on_under_its_own_rules_through_each_new_pack() {
    let dir = tempdir().unwrap();
    let run = sim(dir.path(), "--stage 1 --bot --frames 900 --no-render --record r");
    let file = PackBytes::from(fs::read(dir.path().join("r")).unwrap().as_slice());
    let (built_in, edited) = (hadal::assets::pack().unwrap(), rebalanced());
    let (mut state, mut copy) = (Box::<State>::default(), vec![0; Memory::REPLAY_BYTES]);
    let mut game = Hadal::start(&mut state, built_in, Launch::Title);
    game.lend(Memory { replay: &mut copy, ..Memory::default() });
    game.watch_copy(&Replay::open(&file).unwrap()).unwrap();
    for pack in [built_in, Pack::open(&edited).unwrap(), built_in] {
        let parked = game.park();
        let memory = Memory { replay: &mut copy, ..Memory::default() };
        game = Hadal::unpark(&mut state, pack, memory, parked);
        (0..300).for_each(|_| _ = game.tick(&Devices::default()));
    }
    assert_eq!(format!("{:016x}", game.summary().state_hash), run["state_hash"]);
    assert_eq!(game.playback().unwrap().mismatch, None);
}

/// The replays in the data folder, oldest first.
fn recorded(dir: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(dir.join("data/replays/recent")).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort_by_key(|path| path.metadata().unwrap().modified().unwrap());
    paths
}

/// With `HADAL_KEEP_REPLAYS` set to a folder, this also writes the files of `tests/replays`.
#[test_needs(xvfb)]
fn window_records_each_run_and_offers_to_continue_the_last() {
    let dir = tempdir().unwrap();
    let dir = dir.path();
    let display = Display::start([1000, 600], Openbox::Yes).unwrap();
    let open = |arguments: &str| {
        let process = display.spawn(&mut hadal(dir, &format!("{arguments} --data-dir data")));
        let window = display.window("^Hadal$");
        display.xdotool(&["windowactivate", "--sync", &window.0]);
        display.screenshot_when(&window, "a picture", |shot| shot.pixel(9, 99) != 0);
        (process, window)
    };
    let close = |mut process: hadal_xvfb::Process| {
        display.xdotool(&["key", "alt+F4"]);
        assert!(process.0.wait().unwrap().success());
    };
    let has_menu = |shot: &Picture| {
        let (scale, edge) =
            (shot.width / 480, shot.pixel(150 * shot.width / 480, 88 * shot.width / 480));
        (150..330).all(|x| shot.pixel(x * scale, 88 * scale) == edge) && edge >> 8 & 255 > 150
    };
    let keys = |window, keys: &[&str], paused| {
        display.xdotool(&[&["key", "--delay", "300"], keys].concat());
        display
            .screenshot_when(window, "the pause menu come or go", |shot| has_menu(shot) == paused);
    };
    let fly_to_checkpoint = |run: usize, tick, key| {
        display.xdotool(&["keydown", "z", key]);
        wait_for("a checkpoint", || {
            let file = recorded(dir).get(run).map(|path| fs::read(path).unwrap());
            let file = PackBytes::from(file.unwrap_or_default().as_slice());
            Replay::open(&file).is_ok_and(|replay| replay.last().tick >= tick)
        });
        display.xdotool(&["keyup", "z", key]);
    };

    let (process, window) = open("play --scale 1 --mute");
    keys(&window, &["Return", "Return"], false);
    fly_to_checkpoint(0, 300, "Left");
    keys(&window, &["Escape"], true);
    keys(&window, &["Escape"], false);
    fly_to_checkpoint(0, 600, "Down");
    keys(&window, &["Escape"], true);
    keys(&window, &["Down", "Return", "Down", "Return"], false);
    fly_to_checkpoint(1, 300, "Shift_L");
    close(process);
    let snapshot = fs::read(dir.join("data/suspended.snapshot")).unwrap();

    let (process, window) = open("play --scale 1 --mute");
    keys(&window, &["Return"], true);
    keys(&window, &["Return"], false);
    fly_to_checkpoint(2, 300, "Up");
    close(process);

    let files: [PathBuf; 3] = recorded(dir).try_into().unwrap();
    let [_, second, continued] = files.each_ref().map(|path| {
        let name = path.strip_prefix(dir).unwrap().display();
        let run = replay(dir, &format!("verify {name} --no-render"));
        [&run, &replay(dir, &format!("info {name}"))].map(|it| it["frames"].as_u64().unwrap())
    });
    assert_eq!(second[0] + continued[1], continued[0], "the run goes on from where it was left");

    if let Some(folder) = std::env::var_os("HADAL_KEEP_REPLAYS").map(PathBuf::from) {
        write(&folder, "second.snapshot", snapshot);
        for (path, name) in files.iter().zip(["first.replay", "second.replay", "continued.replay"])
        {
            write(&folder, name, fs::read(path).unwrap());
        }
    }
}
