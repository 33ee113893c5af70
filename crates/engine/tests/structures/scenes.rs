//! The scene stack, its resources, and the state machine.

use hadal_engine::pack::Name;
use hadal_engine::scene::Change::{Enter, Exit};
use hadal_engine::scene::{Change, Load, LoadError, MAX_SCENES, Resource, Resources, Scenes};
use hadal_engine::states::{Hook, States};

type Stack = Scenes<char, u8>;

fn changes(scenes: &mut Stack) -> Vec<Change<char, u8>> {
    std::iter::from_fn(|| scenes.next_change()).take(100).collect()
}

fn stack(loads: &[(char, Load)]) -> Stack {
    let mut scenes = Stack::new();
    for &(id, load) in loads {
        scenes.load(id, load, 0).unwrap();
        changes(&mut scenes);
    }
    scenes
}

#[test]
fn replacing_exits_every_scene_top_first_and_hands_a_result_on() {
    let mut scenes = stack(&[('a', Load::Replace), ('b', Load::OverFrozen)]);
    scenes.load('c', Load::Replace, 42).unwrap();
    assert_eq!(scenes.top(), Some('b'), "nothing changes until between frames");
    assert_eq!(changes(&mut scenes), [Exit('b'), Exit('a'), Enter('c', 42)]);
}

#[test]
fn overlay_says_whether_those_beneath_keep_running() {
    let scenes = stack(&[('a', Load::Replace), ('b', Load::OverRunning)]);
    assert_eq!(scenes.running(), ['a', 'b']);
    let scenes = stack(&[('a', Load::Replace), ('b', Load::OverFrozen), ('c', Load::OverRunning)]);
    assert_eq!(scenes.running(), ['b', 'c']);
    assert_eq!(scenes.loaded(), ['a', 'b', 'c']);
}

#[test]
fn unloading_takes_the_scenes_above_with_it() {
    let mut scenes =
        stack(&[('a', Load::Replace), ('b', Load::OverFrozen), ('c', Load::OverFrozen)]);
    scenes.unload('x').unwrap();
    scenes.unload('b').unwrap();
    assert_eq!(changes(&mut scenes), [Exit('c'), Exit('b')]);
    assert!(scenes.contains('a') && !scenes.contains('b'));
}

#[test]
fn scene_loads_by_name() {
    let mut scenes = Stack::new();
    assert_eq!(scenes.load_named("nonsense", Load::Replace, 0), Err(LoadError::UnknownName));
    scenes.load_named("q", Load::Replace, 0).unwrap();
    assert_eq!(changes(&mut scenes), [Enter('q', 0)]);
}

#[test]
fn replacing_outranks_overlays_asked_for_in_the_same_frame() {
    let mut scenes = stack(&[('a', Load::Replace)]);
    for (id, load) in [('p', Load::OverFrozen), ('r', Load::Replace), ('q', Load::OverFrozen)] {
        scenes.load(id, load, 0).unwrap();
    }
    assert_eq!(changes(&mut scenes), [Exit('a'), Enter('r', 0)]);
}

#[test]
fn stack_and_requests_are_bounded_and_hold_no_scene_twice() {
    let mut scenes = stack(&['a', 'a', 'b', 'c', 'd', 'e'].map(|id| (id, Load::OverRunning)));
    assert_eq!(scenes.loaded(), ['a', 'b', 'c', 'd']);
    let refusals = (0..6).filter(|_| scenes.unload('z') == Err(LoadError::Busy));
    assert_eq!(refusals.count(), 2);
}

#[test]
fn scene_beneath_gets_its_music_back() {
    let mut resources = Resources::new();
    resources.take('a', Resource::Music, Name(1));
    resources.take('a', Resource::Backdrop, Name(2));
    resources.take('b', Resource::Music, Name(3));
    resources.take('a', Resource::Music, Name(4));
    assert_eq!(
        [Resource::Music, Resource::Backdrop].map(|kind| resources.current(kind)),
        [Name(3), Name(2)]
    );
    resources.give_back('b');
    assert_eq!(resources.current(Resource::Music), Name(4));
    assert!(resources.iter().map(|held| (held.owner, held.name.0)).eq([('a', 4), ('a', 2)]));
    resources.give_back('a');
    assert_eq!((resources.iter().count(), resources.current(Resource::Music)), (0, Name::NONE));
}

#[test]
fn holds_of_two_full_stacks_are_kept_so_that_leaks_can_be_named() {
    let mut resources = Resources::new();
    for owner in 0..3 * MAX_SCENES {
        resources.take(owner, Resource::Music, Name(1));
        resources.take(owner, Resource::Backdrop, Name(2));
    }
    assert_eq!(resources.iter().count(), 2 * 2 * MAX_SCENES);
}

#[test]
fn interrupted_state_resumes_at_its_age() {
    let mut states: States<char, 2> = States::new();
    assert_eq!(states.switch('a').count(), 1);
    (0..5).for_each(|_| states.tick());
    assert_eq!(states.push('s').count(), 2);
    states.tick();
    assert_eq!((states.current(), states.age_ticks()), (Some('s'), 1));
    assert_eq!(states.push('x').count(), 0, "the stack is full");
    assert!(states.switch('t').eq([(Hook::Exit, 's'), (Hook::Enter, 't')]));
    assert!(states.pop().eq([(Hook::Exit, 't'), (Hook::Resume, 'a')]));
    assert_eq!((states.current(), states.age_ticks()), (Some('a'), 5));
}
