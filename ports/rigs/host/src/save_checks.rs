//! What states and run-ahead may do to Hadal's save RAM, whatever the front end says of them.

use hadal::stored::{Board, Sightings};
use hadal::{Hadal, Launch, Mode, Settings, Setup};
use hadal_engine::game::Game;
use hadal_engine::input::{Button, Devices};
use hadal_engine::pack::Name;
use hadal_shell::TICK_SAMPLES;

use crate::front_end::{AUDIO, Core, Hint, Pad, VIDEO};
use crate::states::state_of;

/// Each with its RetroPad id.
type Held = &'static [(u16, Button)];
const FIRE: Held = &[(0, Button::PadSouth)];
const BOMB: Held = &[(0, Button::PadSouth), (8, Button::PadEast)];
const LEFT: Held = &[(6, Button::PadLeft)];

const RUN_AHEAD_HINTS: [Hint; 3] = [Hint::Context(1), Hint::FastSavestates, Hint::None];
const DIVE_FRAMES: usize = 400;
const MAX_RUN_FRAMES: usize = 20_000;

fn pad(held: Held) -> Pad {
    Pad { buttons: held.iter().map(|(id, _)| 1 << id).sum(), ..Pad::default() }
}

fn devices(held: Held) -> Devices {
    Devices { buttons: held.iter().map(|&(_, button)| button).collect(), ..Devices::default() }
}

fn core_at(path: &str, state: &[u8]) -> Core {
    let mut core = Core::load(path);
    assert!(core.load_state(state));
    core
}

/// The settings and every score in save RAM.
fn stored(core: &mut Core) -> (Settings, Vec<u64>) {
    let mut game = crate::new_game(Launch::Title);
    game.read_save(core.save_ram()).unwrap();
    let entries = Board::all().flat_map(|board| game.records().table(board).entries());
    (game.settings().clone(), entries.map(|entry| entry.score).collect())
}

/// One frame as RetroArch runs it with a run-ahead of 2: only the first is real.
fn run_ahead(core: &mut Core, held: Held, hint: Hint) {
    core.run(pad(held), 0);
    let state = core.save_state();
    core.run(pad(held), 0);
    core.run(pad(held), VIDEO | AUDIO);
    core.load_state_with(&state, hint);
}

fn options() -> Vec<u8> {
    let mut game = crate::new_game(Launch::Title);
    game.open_scene("options").unwrap();
    state_of(&game)
}

/// Plays a Sprint to its end, or to the frame `until`. Gives the game and how many frames it ran.
fn sprint(seed: u32, bomb_frame: Option<usize>, until: usize) -> (Hadal<'static>, usize) {
    let stages = hadal::assets::pack().unwrap().rules.stages;
    let stage = stages.iter().position(|stage| stage.name == Name::of("sprint")).unwrap() as u8;
    let setup = Setup { mode: Mode::Stage, stage, seed, ..Setup::default() };
    let (mut game, mut frame) = (crate::new_game(Launch::Run(setup)), 0);
    while game.is_running() && frame < until {
        game.tick(&devices(if bomb_frame == Some(frame) { BOMB } else { FIRE }));
        frame += 1;
    }
    (game, frame)
}

fn state_undoes_no_stored_setting_or_score(path: &str) {
    let (ended, frames) = sprint(0, None, MAX_RUN_FRAMES);
    let near_the_end = state_of(&sprint(0, None, frames - 5).0);
    for hint in [Hint::Context(0), Hint::None] {
        let mut core = core_at(path, &options());
        core.save_state();
        core.run(pad(LEFT), VIDEO | AUDIO);
        let (settings, _) = stored(&mut core);
        assert_eq!(settings.music_volume, Settings::default().music_volume - 1);
        core.load_state_with(&near_the_end, hint);
        (0..5).for_each(|_| _ = core.run(pad(FIRE), VIDEO | AUDIO));
        assert_eq!(stored(&mut core), (settings, vec![ended.summary().score]), "{hint:?}");

        core.load_state_with(&options(), hint);
        core.run(pad(LEFT), VIDEO | AUDIO);
        let (settings, scores) = stored(&mut core);
        assert_eq!(settings.music_volume, Settings::default().music_volume - 2, "{hint:?}");
        assert_eq!(scores, [ended.summary().score], "{hint:?}");
    }
}

fn last_moment_bomb_under_run_ahead_gives_one_score(path: &str) {
    let score = |game: Hadal<'_>| game.summary().score;
    let last_moment = |seed| {
        let (unbombed, frames) = sprint(seed, None, MAX_RUN_FRAMES);
        let (bombed, end_frame) = sprint(seed, Some(frames - 2), MAX_RUN_FRAMES);
        let (bombed, unbombed) = (score(bombed), score(unbombed));
        (unbombed > 0 && bombed != unbombed).then_some((seed, frames - 2, end_frame, bombed))
    };
    let (seed, bomb_frame, end_frame, score) = (0..50).find_map(last_moment).unwrap();
    for hint in RUN_AHEAD_HINTS {
        let mut core = core_at(path, &state_of(&sprint(seed, None, bomb_frame - 5).0));
        for frame in bomb_frame - 5..=bomb_frame {
            run_ahead(&mut core, if frame == bomb_frame { BOMB } else { FIRE }, hint);
        }
        (bomb_frame..end_frame).for_each(|_| _ = core.run(pad(FIRE), 0));
        assert_eq!(stored(&mut core).1, [score], "{hint:?}");
    }
}

fn held_key_turns_the_volume_as_far_under_run_ahead(path: &str) {
    let mut core = core_at(path, &options());
    let mut expected = Vec::new();
    for _ in 0..40 {
        core.run(pad(LEFT), VIDEO | AUDIO);
        expected.push(stored(&mut core));
    }
    assert!(expected[0] != expected[39], "the key repeats");
    drop(core);
    for hint in RUN_AHEAD_HINTS {
        let mut core = core_at(path, &options());
        for expected in &expected {
            run_ahead(&mut core, LEFT, hint);
            assert_eq!(stored(&mut core), *expected, "{hint:?}");
        }
    }
}

/// A second instance learns of the player's changes only from the first one's states.
fn second_instance_takes_the_settings_of_the_first(path: &str) {
    let mut first = crate::new_game(Launch::Title);
    first.settings_mut().music_volume = 1;
    let mut core = Core::load(path);
    core.load_state_with(&state_of(&first), Hint::Context(2));
    assert!(core.save_state() == state_of(&first));
}

fn netplay_takes_a_state_exactly_and_loses_nothing_stored(path: &str, hint: Hint) {
    let (ended, frames) = sprint(0, None, MAX_RUN_FRAMES);
    let mut core = core_at(path, &options());
    core.run(pad(LEFT), VIDEO | AUDIO);
    // Too long ago to be taken back.
    (0..20).for_each(|_| _ = core.run(Pad::IDLE, 0));
    let (own_settings, _) = stored(&mut core);
    core.load_state_with(&state_of(&sprint(0, None, frames - 5).0), hint);
    let mut host = sprint(0, None, frames - 5).0;
    for _ in 0..10 {
        assert!(core.save_state() == state_of(&host), "the two have parted");
        core.run(pad(FIRE), VIDEO | AUDIO);
        host.tick(&devices(FIRE));
        host.mix(&mut [0; TICK_SAMPLES]);
    }
    assert_eq!(stored(&mut core), (own_settings, vec![ended.summary().score]));

    core.load_state_with(&options(), Hint::Context(0));
    core.run(pad(LEFT), VIDEO | AUDIO);
    assert_eq!(stored(&mut core).0.music_volume, Settings::default().music_volume - 2);
}

fn netplay_guest_with_no_save_keeps_its_settings(path: &str) {
    let (mut host, frames) = sprint(0, None, MAX_RUN_FRAMES);
    let score = host.summary().score;
    host = sprint(0, None, frames - 5).0;
    host.settings_mut().music_volume = 1;
    let mut core = Core::load(path);
    core.load_state_with(&state_of(&host), Hint::Context(3));
    (0..10).for_each(|_| _ = core.run(pad(FIRE), VIDEO | AUDIO));
    assert_eq!(stored(&mut core), (Settings::default(), vec![score]));
}

fn sightings(core: &mut Core) -> Sightings {
    let mut game = crate::new_game(Launch::Title);
    game.read_save(core.save_ram()).unwrap();
    game.records().sightings
}

/// A core in mid-dive, whose game has met species that it has not yet asked to save.
fn diving(path: &str) -> (Core, Sightings) {
    let mut game = crate::new_game(Launch::Run(Setup::default()));
    let mut core = core_at(path, &state_of(&game));
    for _ in 0..DIVE_FRAMES {
        assert!(!Game::tick(&mut game, &devices(FIRE)).save);
        core.run(pad(FIRE), 0);
    }
    assert!(game.suspend(None).save && game.records().sightings != Sightings::default());
    (core, game.records().sightings)
}

fn asking_for_save_ram_stores_sightings_and_leaves_the_game_as_it_is(path: &str) {
    let (mut core, met) = diving(path);
    let before = core.save_state();
    assert_eq!(sightings(&mut core), met);
    assert!(core.save_state() == before);

    core.load_state_with(&options(), Hint::Context(0));
    core.run(pad(LEFT), VIDEO | AUDIO);
    assert_eq!(sightings(&mut core), met, "an older state has undone them");
}

fn loading_a_state_stores_sightings(path: &str) {
    for hint in [Hint::Context(0), Hint::None] {
        let (mut core, met) = diving(path);
        core.load_state_with(&options(), hint);
        assert_eq!(sightings(&mut core), met, "{hint:?}");
        core.run(pad(LEFT), VIDEO | AUDIO);
        assert_eq!(sightings(&mut core), met, "the next save has undone them");
    }
}

fn reset_stores_sightings(path: &str) {
    let (mut core, met) = diving(path);
    core.reset();
    assert_eq!(sightings(&mut core), met);
}

/// Runs every check on the core at `path`.
pub fn run(path: &str) {
    state_undoes_no_stored_setting_or_score(path);
    last_moment_bomb_under_run_ahead_gives_one_score(path);
    held_key_turns_the_volume_as_far_under_run_ahead(path);
    second_instance_takes_the_settings_of_the_first(path);
    for hint in [Hint::Context(3), Hint::FastSavestates] {
        netplay_takes_a_state_exactly_and_loses_nothing_stored(path, hint);
    }
    netplay_guest_with_no_save_keeps_its_settings(path);
    asking_for_save_ram_stores_sightings_and_leaves_the_game_as_it_is(path);
    loading_a_state_stores_sightings(path);
    reset_stores_sightings(path);
}
