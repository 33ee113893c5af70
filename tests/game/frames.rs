//! The order of a frame: input is read, the run follows it, and scenes change last.

use hadal::engine::input::Button::{self, Escape, LeftShift, MouseLeft, X, Z};
use hadal::engine::input::Devices;
use hadal::engine::pack::Name;
use hadal::{Finish, Hadal, Launch, Replay, SceneId, Setup};

use crate::rig::{Rig, present, record, stage, wait};

fn hold(game: &mut Hadal<'_>, buttons: &[Button]) {
    game.tick(&Devices::pressing(buttons));
}

#[test]
fn bomb_and_pause_in_one_frame_both_happen_unless_the_run_ends() {
    let rules = hadal::assets::pack().unwrap().rules;
    let sprint = rules.stages.iter().position(|it| it.name == Name::of("sprint")).unwrap();
    let after = |ticks| {
        let mut rig = Rig::lending_nothing();
        let mut game = rig.start(Launch::Run(stage(sprint as u8)));
        wait(&mut game, ticks);
        hold(&mut game, &[X, Escape]);
        assert_eq!(game.leaks().count(), 0);
        (game.scene(), game.status().bombs, game.summary().finish.is_some_and(Finish::is_win))
    };
    assert_eq!(after(60), (Some(SceneId::Pause), 2, false));
    assert_eq!(after(rules.stages[sprint].end_ticks - 1), (Some(SceneId::Result), 2, true));
}

#[test]
fn effects_play_on_through_a_hit_stop() {
    let mut rig = Rig::lending_nothing();
    // The third ship's bomb starts with one, and with a flash that fades.
    let mut game = rig.start(Launch::Run(Setup { ship: 2, ..stage(0) }));
    wait(&mut game, 60);
    hold(&mut game, &[X]);
    let (ship, corner) = (game.status().ship, present(&mut game).0[0]);
    hold(&mut game, &[Button::Down]);
    assert!(game.status().ship == ship && present(&mut game).0[0] != corner);
}

#[test]
fn ship_that_aims_follows_the_pointer_or_the_stick() {
    let aim = |devices: Devices| {
        let mut rig = Rig::lending_nothing();
        let mut game = rig.start(Launch::Run(Setup { ship: 2, ..stage(0) }));
        wait(&mut game, 60);
        let (x, y) = game.status().ship.pixel();
        let pointer = devices.pointer.map(|[dx, dy]| [x as i16 + dx, y as i16 + dy]);
        game.tick(&Devices { pointer, ..devices });
        game.status().commands.aim
    };
    assert_eq!(aim(Devices { pointer: Some([0, 50]), ..Devices::pressing(&[MouseLeft]) }), 128);
    assert_eq!(aim(Devices { right_stick: [-127, 0], ..Devices::pressing(&[Z]) }), 192);
    assert_eq!(aim(Devices::pressing(&[Z, LeftShift])), 0);
}

#[test]
fn replay_stops_in_the_frame_in_which_it_is_paused() {
    let (file, mut rig) = (record(stage(0), 50).0, Rig::lending_nothing());
    let mut game = rig.start(Launch::Title);
    game.watch(&Replay::open(&file).unwrap()).unwrap();
    wait(&mut game, 10);
    hold(&mut game, &[Button::Enter]);
    assert_eq!(game.playback().unwrap().tick, 10);
}

#[test]
fn bomb_button_that_is_held_sets_off_one() {
    let mut rig = Rig::lending_nothing();
    let mut game = rig.start(Launch::Run(stage(0)));
    wait(&mut game, 60);
    (0..300).for_each(|_| hold(&mut game, &[X]));
    assert_eq!(game.status().bombs, 2);
}
