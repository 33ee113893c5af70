//! The Flare button: what reaches a run, and how settings from before it gain one.

use hadal::engine::game::Game;
use hadal::engine::input::{Button as B, Device, Devices, Layout};
use hadal::engine::math::Random;
use hadal::engine::persist::hash;
use hadal::stored::Saved;
use hadal::{Command, Hadal, Launch, Mode, Replay, SceneId, Settings, Setup};
use strum::VariantArray;

use crate::rig::{Rig, Tapes, press, saved, stage, wait};

const FLARE: usize = Command::Flare as usize;

/// The ticks of the game's one recording that have a flare.
fn flares(tapes: Tapes, game: &mut Hadal<'_>) -> usize {
    let file = tapes.finish(game).remove(0);
    let replay = Replay::open(&file).unwrap();
    (0..).map_while(|tick| replay.commands(tick)).filter(|it| it.has(Command::Flare)).count()
}

#[test]
fn each_default_button_flares_once_a_press_and_pause_does_not() {
    let (mut rig, mut tapes) = (Rig::lending_nothing(), Tapes::default());
    let mut game = rig.start(Launch::Run(stage(0)));
    for button in [B::C, B::Q, B::MouseMiddle, B::PadNorth, B::PadR3] {
        tapes.play(&mut game, 10, || Devices::pressing(&[button]));
        tapes.play(&mut game, 1, Devices::default);
    }
    assert_eq!(game.scene(), Some(SceneId::Dive));
    tapes.press(&mut game, &[B::PadStart]);
    assert_eq!(game.scene(), Some(SceneId::Pause));
    assert_eq!(flares(tapes, &mut game), 5);
}

#[test]
fn flare_does_not_continue_a_lost_run() {
    let (mut rig, mut resumed) = (Rig::new(), Rig::new());
    let mut game = rig.start(Launch::Run(Setup::default()));
    while game.scene() != Some(SceneId::GameOver) {
        game.tick(&Devices::pressing(&[B::Right]));
    }
    // A lost run that is resumed hears the player for one tick, as its pause ends.
    let mut again = resumed.start(Launch::Title);
    again.resume(&crate::rig::snapshot(&game)).unwrap();
    again.tick(&Devices::pressing(&[B::Enter]));
    assert_eq!(again.scene(), Some(SceneId::Dive));
    for game in [&mut game, &mut again] {
        press(game, &[B::C; 40]);
        assert_eq!((game.scene(), game.summary().continues), (Some(SceneId::GameOver), 0));
    }
}

fn practice(rig: &mut Rig) -> Hadal<'_> {
    let mut game = rig.start(Launch::Run(Setup { mode: Mode::Practice, ..stage(0) }));
    wait(&mut game, 100);
    game
}

#[test]
fn slow_motion_loses_no_flare() {
    for phase in 0..2 {
        let (mut rig, mut tapes) = (Rig::lending_nothing(), Tapes::default());
        let mut game = practice(&mut rig);
        press(&mut game, &[B::T]);
        tapes.play(&mut game, 2 + phase, Devices::default);
        tapes.press(&mut game, &[B::C, B::A]);
        assert_eq!(flares(tapes, &mut game), 1);
    }
}

#[test]
fn pad_select_slows_practice_when_tapped_and_rewinds_when_held() {
    let ticks_gained = |mut rig: Rig, held_ticks| {
        let mut game = practice(&mut rig);
        (0..held_ticks).for_each(|_| _ = game.tick(&Devices::pressing(&[B::PadSelect])));
        wait(&mut game, 1);
        let released_at = game.summary().ticks;
        wait(&mut game, 20);
        (released_at >= 100, game.summary().ticks - released_at)
    };
    assert_eq!(ticks_gained(Rig::new(), 8), (true, 10));
    assert_eq!(ticks_gained(Rig::new(), 40), (false, 20));
    assert_eq!(ticks_gained(Rig::lending_nothing(), 40), (true, 10));
}

/// Flare's buttons, once `old` has been saved as 0.1.0 saved it. All else must come back as it was.
#[track_caller]
fn gained(old: &Settings) -> Vec<B> {
    let mut body = Vec::new();
    for buttons in (0..FLARE).map(|command| old.bindings.of(command)) {
        body.extend(saved(&(buttons.len() as u16)));
        body.extend(buttons.iter().map(|&button| button as u8));
    }
    body.extend([old.music_volume, old.effects_volume, 0, 0, 0, 0, 0]);
    let header = [saved(&[1, body.len() as u16]), saved(&hash(|out| out.put(&body)))].concat();
    let loaded = Settings::decode(&[b"HDST", &header[..], &body].concat()).unwrap();
    let mut expected = old.clone();
    expected.bindings.set(FLARE, loaded.bindings.of(FLARE));
    assert_eq!(loaded, expected);
    #[cfg(feature = "settings-text")]
    for version in ["version = 1", "version = 2"] {
        use hadal::stored::settings_text::{Keys, read, write};
        let text = write(old, Keys::ALL, None).replace("version = 2", version);
        let lines: Vec<_> = text.lines().filter(|line| !line.starts_with("flare")).collect();
        assert_eq!(read(lines.join("\n").as_bytes()).as_ref(), Ok(&loaded));
    }
    loaded.bindings.of(FLARE).into()
}

fn rebound_in_the_first_release(changes: &[(Command, B)]) -> Settings {
    let mut settings = Settings::default();
    settings.bindings.set(FLARE, &[]);
    for &(command, button) in changes {
        settings.bindings.rebind(command as usize, button).unwrap();
    }
    settings
}

#[test]
fn old_settings_give_flare_its_free_defaults_or_else_a_spare_on_that_device() {
    use Command::{Bomb, Fire, Focus};
    let after = |changes: &[(Command, B)]| gained(&rebound_in_the_first_release(changes));
    assert_eq!(after(&[]), Settings::default().bindings.of(FLARE));
    assert_eq!(after(&[(Bomb, B::C)]), [B::Q, B::MouseMiddle, B::PadNorth, B::PadR3]);
    assert_eq!(after(&[(Focus, B::PadNorth)]), [B::PadR1, B::C, B::Q, B::MouseMiddle, B::PadR3]);
    let all = [(Bomb, B::C), (Fire, B::Q), (Bomb, B::MouseMiddle), (Bomb, B::PadNorth)];
    assert_eq!(after(&[&all[..], &[(Fire, B::PadR3)]].concat()), [B::V, B::PadEast]);
}

#[test]
fn flare_gets_a_key_however_many_buttons_are_taken() {
    for seed in 0..100 {
        let (mut random, mut settings) = (Random::new(seed), Settings::default());
        let mut buttons = B::VARIANTS.to_vec();
        for command in 0..FLARE {
            // The first seed takes the first 64 keys.
            let mut take = || {
                buttons.remove(random.below(buttons.len() as u32) as usize * usize::from(seed > 0))
            };
            settings.bindings.set(command, &[(); 8].map(|()| take()));
        }
        assert!(gained(&settings).iter().any(|it| it.device() == Device::Keyboard), "seed {seed}");
    }
}

#[test]
fn card_of_the_first_release_gains_flare() {
    let mut rig = Rig::lending_nothing();
    let mut game = rig.start(Launch::Title);
    game.read_save(include_bytes!("../samples/0.1.0/card.srm")).unwrap();
    assert_eq!(game.settings().bindings.of(FLARE), [B::V, B::PadNorth, B::PadR3]);
    assert!(game.settings().bindings.of(Command::Left as usize).contains(&B::C));
}

#[test]
fn snapshot_of_the_first_release_gains_flare() {
    let mut rig = Rig::new();
    let mut game = rig.start(Launch::Title);
    game.settings_mut().bindings.set(FLARE, &[B::K]);
    game.load_snapshot(include_bytes!("../replays/second.snapshot")).unwrap();
    assert_eq!(game.settings().bindings, Settings::default().bindings);
}

#[test]
fn program_that_knows_nothing_of_flare_may_bind_its_buttons() {
    let mut settings = Settings::default();
    settings.bindings.set(Command::Bomb as usize, &[B::C]);
    let loaded = Settings::decode(settings.encode(&mut [0; Settings::MAX_BYTES]).unwrap());
    settings.bindings.set(FLARE, &[B::Q, B::MouseMiddle, B::PadNorth, B::PadR3]);
    assert_eq!(loaded, Ok(settings));
}

#[test]
fn flare_takes_no_key_from_another_command_as_keys_move_to_their_labels() {
    let layout = Layout::from_fn(|key| match key {
        B::LeftBracket => Some('q'),
        B::Q => Some('é'),
        _ => Layout::US.label(key),
    });
    let mut settings = Settings::default();
    settings.bindings.rebind(Command::Bomb as usize, B::LeftBracket).unwrap();
    settings.move_keys_to_labels(&layout.unwrap());
    assert!(settings.bindings.of(Command::Bomb as usize).contains(&B::LeftBracket));
    assert!(settings.is_possible());
}
