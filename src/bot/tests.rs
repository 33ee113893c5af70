//! What the bot may know, and what it makes of it.

use hadal_engine::Blank;
use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_pack::Name;
use hadal_pack::rules::BreedId;

use super::{Bot, Skill};
use crate::sim::tests::Arena;
use crate::sim::{Bullet, Commands, Setup};

/// A ship in empty water, with its shield worn off.
fn empty_water() -> Arena {
    let (mut arena, mut bot) = (Arena::built_in(Setup::default()), Bot::BLANK);
    while !arena.is_exposed() {
        fly(&mut bot, &mut arena);
    }
    arena
}

fn fly(bot: &mut Bot, arena: &mut Arena) {
    arena.testbed().hold_timeline();
    arena.step(bot.decide(&arena.sim, &arena.rules));
}

fn first_move(skill: Skill, arena: &Arena) -> Commands {
    Bot { skill, ..Bot::BLANK }.decide(&arena.sim, &arena.rules)
}

#[test]
fn an_enemy_in_the_dark_changes_nothing() {
    let is_noticed = |lamp_px| {
        let mut arena = empty_water();
        arena.set_lamp(lamp_px);
        let alone = first_move(Skill::Best, &arena);
        let turtle = arena.rules.breeds.iter().position(|it| it.name == Name::of("turtle"));
        let turtle = BreedId(turtle.expect("stage 1 has a turtle") as u16);
        arena.testbed().top_up_enemies(1, turtle, |_| Vec2::px(400, 60));
        first_move(Skill::Best, &arena) != alone
    };
    assert!(is_noticed(0));
    assert!(!is_noticed(90));
}

#[test]
fn a_slow_bot_does_not_see_a_bullet_just_fired() {
    let mut arena = empty_water();
    let alone = [Skill::Best, Skill::Weak].map(|skill| first_move(skill, &arena));
    let (muzzle, ticks) = (arena.sim.ship().position() + Vec2::px(14, 0), arena.sim.ticks());
    arena.testbed().spawn_bullet(Bullet::new(muzzle, Angle::LEFT, px(2), 0, ticks));
    assert_ne!(first_move(Skill::Best, &arena), alone[0]);
    assert_eq!(first_move(Skill::Weak, &arena), alone[1]);
}

#[test]
fn it_finds_the_gap_in_a_wall_that_speeds_up() {
    let (mut arena, mut bot) = (empty_water(), Bot::BLANK);
    let (x, y) = arena.sim.ship().position().pixel();
    for row in (-100..=100).step_by(4).filter(|row| !(24..44).contains(row)) {
        arena.testbed().spawn_bullet(Bullet::new(
            Vec2::px(x + 90, y + row),
            Angle::LEFT,
            px(0),
            0,
            0,
        ));
    }
    for _ in 0..70 {
        arena.steer_bullets(Vec2::new(Fx::lit("-0.1"), Fx::ZERO));
        fly(&mut bot, &mut arena);
        assert!(!arena.sim.status().is_hit);
    }
    assert!(arena.sim.score().grazes() > 0, "the wall never came near");
}
