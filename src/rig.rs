//! A bare world on the built-in rules, for the tests that must reach inside one.

use std::boxed::Box;

use hadal_engine::audio::Sound;
use hadal_engine::profile::Profiler;

use crate::Setup;
use crate::context::{Content, Context, Links};
use crate::world::World;

pub(crate) fn with_world<R>(
    setup: Setup,
    test: impl FnOnce(&mut World, &mut Context<'_>) -> R,
) -> R {
    let pack = crate::assets::pack().expect("the built-in pack opens");
    let (mut links, mut world) = (Box::new(Links::new()), Box::new(World::new()));
    links.join(&pack);
    let mut cx = Context {
        content: Content { pack: &pack, links: &links },
        sound: &mut Box::new(Sound::new()),
        profiler: &mut Box::new(Profiler::new()),
    };
    world.open();
    world.begin(setup, &mut cx);
    test(&mut world, &mut cx)
}
