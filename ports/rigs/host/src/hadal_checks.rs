//! What Hadal's libretro core must do. The reference is the game library, called directly.

use hadal::{Launch, SNAPSHOT_BYTES, SceneId};
use hadal_engine::game::Game;
use hadal_engine::input::{Button, Devices};
use hadal_shell::TICK_SAMPLES;

use crate::front_end::{AUDIO, Core, Output, Pad, VIDEO};

const FRAMES: usize = 900;
const MIDWAY: usize = 600;
const MAX_RUN_FRAMES: usize = 20_000;

/// The same input for the core and for the library: it starts a run, and uses every kind of device.
pub fn script(frame: usize) -> (Pad, Devices) {
    let (mut pad, mut devices) = (Pad::default(), Devices::default());
    let held: &[_] = match frame {
        45 | 90..400 => &[(0, Button::PadSouth)],
        400..430 => &[(0, Button::PadSouth), (4, Button::PadUp), (11, Button::PadR1)],
        700 => &[(8, Button::PadEast)],
        _ => &[],
    };
    for &(id, button) in held {
        pad.buttons |= 1 << id;
        devices.buttons.set(button, true);
    }
    if (430..460).contains(&frame) {
        pad.sticks = [[0, 0x7F00], [0x4000, -0x4000]];
        (devices.left_stick, devices.right_stick) = ([0, 127], [64, -64]);
    }
    if (500..650).contains(&frame) {
        (pad.finger, devices.pointer) = (Some([0x4000, -0x4000]), Some([360, 68]));
        devices.buttons.set(Button::MouseLeft, true);
    }
    (pad, devices)
}

/// Plays the script from `first` through `step`, which must give what the library gives.
fn expect_script(core: &mut Core, first: usize, step: impl Fn(&mut Core, usize) -> Output) {
    let mut game = crate::new_game(Launch::Title);
    for frame in 0..FRAMES {
        let mut samples = vec![0; TICK_SAMPLES];
        game.tick(&script(frame).1);
        game.mix(&mut samples);
        if frame >= first {
            let expected = Output { pixels: crate::pixels(&mut game), samples };
            assert!(step(core, frame) == expected, "frame {frame} differs");
        }
    }
    assert_eq!(game.scene(), Some(SceneId::Dive));
    let mut state = vec![0; SNAPSHOT_BYTES];
    game.save_snapshot(&mut state).unwrap();
    assert!(core.save_state() == state, "the last state differs");
}

fn plain(core: &mut Core, frame: usize) -> Output {
    core.run(script(frame).0, VIDEO | AUDIO)
}

fn start(path: &str) -> Core {
    Core::load(path, None).expect("the core starts with no content")
}

fn pad_sticks_and_pointer_play_as_in_the_library(path: &str) {
    expect_script(&mut start(path), 0, plain);
}

fn running_ahead_on_wrong_input_changes_nothing(path: &str) {
    expect_script(&mut start(path), 0, |core, frame| {
        let state = core.save_state();
        (0..2).for_each(|ahead| _ = core.run(script((frame * 7 + ahead) % FRAMES).0, 0));
        assert!(core.load_state(&state));
        plain(core, frame)
    });
}

fn state_from_unseen_frames_loads_before_the_first_frame(path: &str) {
    let mut core = start(path);
    (0..MIDWAY).for_each(|frame| _ = core.run(script(frame).0, 0));
    let state = core.save_state();
    drop(core);
    let mut core = start(path);
    assert!(core.load_state(&state));
    let mut damaged = state.clone();
    damaged[100] ^= 1;
    assert!(!core.load_state(&damaged) && !core.load_state(&state[..1000]));
    expect_script(&mut core, MIDWAY, plain);
}

fn pack_loads_as_content_and_a_cut_one_is_refused(path: &str) {
    let pack = hadal::assets::pack_bytes();
    assert!(Core::load(path, Some(&pack[..pack.len() / 2])).is_none());
    let mut core = Core::load(path, Some(pack)).unwrap();
    (0..MIDWAY).for_each(|frame| _ = core.run(script(frame).0, 0));
    assert!(plain(&mut core, MIDWAY).samples.iter().any(|&sample| sample != 0));
}

/// Plays a run to its end, and gives the best score in save RAM.
fn lose_a_run(core: &mut Core) -> Option<u64> {
    (0..MAX_RUN_FRAMES).for_each(|frame| _ = core.run(script(frame).0, 0));
    let mut reader = crate::new_game(Launch::Title);
    reader.read_save(core.save_ram()).ok().map(|()| Game::status(&reader).best_score)
}

fn score_goes_to_save_ram_and_comes_back(path: &str) {
    let mut core = start(path);
    let blank_state = core.save_state();
    assert!(lose_a_run(&mut core) > Some(0));
    let card = core.save_ram().to_vec();
    drop(core);
    let mut core = start(path);
    core.save_ram().copy_from_slice(&card);
    assert!(core.save_state() != blank_state);
}

fn unreadable_save_ram_is_left_alone(path: &str) {
    let mut core = start(path);
    core.save_ram().fill(7);
    lose_a_run(&mut core);
    assert!(core.save_ram().iter().all(|&byte| byte == 7));
}

/// Runs every check on the core at `path`.
pub fn run(path: &str) {
    pad_sticks_and_pointer_play_as_in_the_library(path);
    running_ahead_on_wrong_input_changes_nothing(path);
    state_from_unseen_frames_loads_before_the_first_frame(path);
    pack_loads_as_content_and_a_cut_one_is_refused(path);
    score_goes_to_save_ram_and_comes_back(path);
    unreadable_save_ram_is_left_alone(path);
}
