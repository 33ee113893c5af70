//! Random input through every scene: no panic, no leak, no allocation.

use hadal::{Hadal, Launch, Memory, Replay, SceneId, State};
use hadal_desktop::allocations;
use hadal_engine::audio::{FRAMES_PER_TICK, Provider};
use hadal_engine::input::{Button, Devices};
use hadal_engine::math::Random;
use hadal_engine::raster::IndexFrame;
use hadal_forge::PackBytes;
use strum::{VariantArray, VariantNames};

/// Changes a few buttons. Those that leave a run come rarely, so that runs get somewhere.
fn fumble(devices: &mut Devices, random: &mut Random) {
    const COMMON: [Button; 8] = [
        Button::Up,
        Button::Down,
        Button::Left,
        Button::Right,
        Button::Z,
        Button::Z,
        Button::LeftShift,
        Button::X,
    ];
    let mut pick = |buttons: &[Button]| buttons[random.below(buttons.len() as u32) as usize];
    let (common, any) = (pick(&COMMON), pick(Button::VARIANTS));
    match random.below(64) {
        0..12 => devices.buttons.set(common, random.below(2) == 0),
        12 => devices.buttons.set(any, true),
        13 => *devices = Devices::default(),
        14 => devices.pointer = Some([(); 2].map(|()| (random.bits() as i16) >> random.below(9))),
        15 => {
            (devices.left_stick, devices.right_stick) =
                ([random.bits() as i8, 0], [-128, random.bits() as i8])
        }
        16 => devices.unfocused = random.below(30) == 0,
        _ => {}
    }
}

/// Plays `frames` frames, and gives the scenes that were on top at some time.
fn soak(frames: u32, frames_per_jump: u32) -> Vec<SceneId> {
    let recorded = PackBytes::from(&include_bytes!("../replays/first.replay")[..]);
    let replay = Replay::open(&recorded).unwrap();
    let (mut snapshots, mut history) =
        (vec![0; Memory::SNAPSHOTS_BYTES], vec![0; Memory::HISTORY_BYTES]);
    let mut state = Box::<State>::default();
    let mut game = Hadal::start(&mut state, hadal::assets::pack().unwrap(), Launch::Title);
    game.lend(Memory { snapshots: &mut snapshots, history: &mut history, replay: &mut [] });
    let (mut random, mut devices) = (Random::new(2026), Devices::default());
    let (mut indices, mut samples) = (vec![0; 480 * 272], [0; 2 * FRAMES_PER_TICK]);
    let mut seen = Vec::with_capacity(64);
    let before = allocations::count();
    for frame in 1..=frames {
        fumble(&mut devices, &mut random);
        game.tick(&devices);
        // Some scenes take a whole game, or a command line, to reach.
        if frame % frames_per_jump == 0 {
            let names = <SceneId as VariantNames>::VARIANTS;
            match names[(frame / frames_per_jump) as usize % names.len()] {
                "watch" => game.watch(&replay).unwrap(),
                name => game.open_scene(name).unwrap(),
            }
        }
        if frame % 16 == 0 {
            game.draw(&mut IndexFrame::new(&mut indices));
            game.mix(&mut samples);
        }
        assert_eq!(game.leaks().next(), None, "frame {frame}");
        seen.extend(game.scene().filter(|scene| !seen.contains(scene)));
    }
    assert_eq!(game.shut_down().next(), None);
    assert_eq!(allocations::count(), before);
    seen
}

#[test]
fn random_input_through_every_scene_leaves_nothing_behind() {
    assert_eq!(soak(60_000, 2000).len(), <SceneId as VariantArray>::VARIANTS.len());
}

#[test]
#[ignore = "a soak, for cargo xtask long"]
fn million_frames_of_random_input_leave_nothing_behind() {
    assert_eq!(soak(1_000_000, 10_000).len(), <SceneId as VariantArray>::VARIANTS.len());
}

#[test]
fn counter_notices_an_allocation() {
    let before = allocations::count();
    std::hint::black_box(Box::new(1));
    assert_eq!(allocations::count(), before + 1);
}

#[test]
fn state_hash_is_the_same_with_sound_on_off_or_logged() {
    let outcomes = [(Provider::Mixer, false), (Provider::Silent, false), (Provider::Mixer, true)]
        .map(|(provider, logged)| {
            let mut state = Box::<State>::default();
            let mut game = Hadal::start(
                &mut state,
                hadal::assets::pack().unwrap(),
                Launch::Run(hadal::Setup::default()),
            );
            game.set_sound(provider, logged);
            let (mut samples, mut audible, mut events) = ([0; 2 * FRAMES_PER_TICK], false, 0);
            for _ in 0..600 {
                game.tick(&Devices::pressing(&[Button::Z]));
                game.mix(&mut samples);
                audible |= samples.iter().any(|&sample| sample != 0);
                events += std::iter::from_fn(|| game.next_logged_sound()).count();
            }
            (game.summary().state_hash, audible, events > 50)
        });
    let hash = outcomes[0].0;
    assert_eq!(outcomes, [(hash, true, false), (hash, false, false), (hash, true, true)]);
}
