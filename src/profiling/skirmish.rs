//! The load of [`Scenario::Shots`](super::Scenario::Shots): shots fly right through a shoal that
//! swims left. They do no damage, so each is spent on a fish that lives on, or leaves the screen.

use hadal_engine::math::{Angle, Vec2};
use hadal_engine::{HEIGHT_PX, WIDTH_PX};
use hadal_pack::Name;
use hadal_pack::rules::BreedId;

use crate::assets::Clip;
use crate::context::Context;
use crate::world::{Weapon, World};

const BLANK: Weapon = Weapon::new(Clip::ShotPellet, 0, 8);
const FISH: Name = Name::of("sardine");

/// Brings the shots and the enemies up to these numbers.
pub(super) fn top_up(shots: u16, enemies: u16, world: &mut World, cx: &mut Context<'_>) {
    let Some(fish) = cx.rules().breeds.iter().position(|breed| breed.name == FISH) else { return };
    for _ in world.enemies.count()..enemies.into() {
        let [x, y] = [WIDTH_PX / 2, HEIGHT_PX].map(|span| world.random.below(span as u32) as i32);
        world.spawn_enemy(BreedId(fish as u16), Vec2::px(WIDTH_PX as i32 - x, y), false, cx);
    }
    for _ in world.shots.count()..shots.into() {
        let [x, y] = [WIDTH_PX / 4, HEIGHT_PX].map(|span| world.random.below(span as u32) as i32);
        world.shots.spawn(BLANK.shot(Vec2::px(x, y), Angle::RIGHT, cx.content));
    }
}
