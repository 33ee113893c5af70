//! What the bot may know, and what it makes of it.

use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_pack::Name;
use hadal_pack::rules::BreedId;

use super::{Bot, Skill};
use crate::context::Context;
use crate::rig::with_world;
use crate::world::{Bullet, World};
use crate::{Commands, Setup};

/// A ship at rest in empty water, with its shield worn off.
fn in_empty_water<R>(test: impl FnOnce(&mut World, &mut Context<'_>) -> R) -> R {
    with_world(Setup::default(), |world, cx| {
        let mut bot = Bot::new();
        (0..100).for_each(|_| world.tick(bot.decide(world, cx.rules()), cx));
        world.ship.shield_ticks = 0;
        test(world, cx)
    })
}

fn first_move(skill: Skill, world: &World, cx: &Context<'_>) -> Commands {
    Bot { skill, ..Bot::new() }.decide(world, cx.rules())
}

#[test]
fn an_enemy_in_the_dark_changes_nothing() {
    let is_noticed = |lamp_px| {
        in_empty_water(|world, cx| {
            world.water.set_lamp(lamp_px);
            world.water.settle_lamp();
            let alone = first_move(Skill::Best, world, cx);
            let turtle = cx.rules().breeds.iter().position(|it| it.name == Name::of("turtle"));
            let turtle = BreedId(turtle.expect("stage 1 has a turtle") as u16);
            world.spawn_enemy(turtle, Vec2::px(400, 60), false, cx);
            first_move(Skill::Best, world, cx) != alone
        })
    };
    assert!(is_noticed(0));
    assert!(!is_noticed(90));
}

#[test]
fn a_slow_bot_does_not_see_a_bullet_just_fired() {
    in_empty_water(|world, cx| {
        let alone = [Skill::Best, Skill::Weak].map(|skill| first_move(skill, world, cx));
        let muzzle = world.ship_position() + Vec2::px(14, 0);
        world.bullets.spawn(Bullet::new(muzzle, Angle::LEFT, px(2), 0, world.ticks));
        assert_ne!(first_move(Skill::Best, world, cx), alone[0]);
        assert_eq!(first_move(Skill::Weak, world, cx), alone[1]);
    });
}

#[test]
fn it_finds_the_gap_in_a_wall_that_speeds_up() {
    in_empty_water(|world, cx| {
        let (x, y) = world.ship_position().pixel();
        for row in (-100..=100).step_by(4).filter(|row| !(24..44).contains(row)) {
            world.bullets.spawn(Bullet::new(Vec2::px(x + 90, y + row), Angle::LEFT, px(0), 0, 0));
        }
        let mut bot = Bot::new();
        for _ in 0..70 {
            world.bullets.retain(|bullet| {
                bullet.steer(bullet.velocity() - Vec2::new(Fx::lit("0.1"), Fx::ZERO));
                true
            });
            world.tick(bot.decide(world, cx.rules()), cx);
            assert!(!world.status().is_hit);
        }
        assert!(world.score.grazes > 0, "the wall never came near");
    });
}
