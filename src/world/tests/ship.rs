//! The ship, its powers, and what coincides with them.

use std::vec::Vec;

use hadal_engine::input::Button::{Down, Escape, LeftShift, Right, X, Z};
use hadal_engine::input::{Button, Devices};
use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_engine::scene::Resource;
use hadal_engine::tree::Status;

use super::Arena;
use crate::assets::Clip;
use crate::world::{Bullet, ShipState, Spark, Weapon};
use crate::{Finish, Leak, SceneId};

fn step_px(buttons: &[Button]) -> f64 {
    let mut arena = Arena::new();
    let before = arena.world().ship_position();
    arena.tick(buttons);
    let after = arena.world().ship_position();
    arena.tick(&[]);
    assert_eq!(arena.world().ship_position(), after, "there is no inertia");
    (after - before).x.to_num::<f64>().hypot((after - before).y.to_num())
}

#[test]
fn diagonals_are_as_fast_as_straights_and_focus_is_slower() {
    let straight = step_px(&[Right]);
    assert!((step_px(&[Right, Down]) / straight - 1.0).abs() < 0.001);
    assert!((0.55..0.75).contains(&(step_px(&[Right, LeftShift]) / straight)));
}

#[test]
fn death_clears_the_bullets_and_the_next_ship_blinks_behind_a_shield() {
    let mut arena = Arena::new();
    arena.bullet(Vec2::px(200, 0));
    arena.strike_until_last_chance();
    arena.tick(&[]);
    let world = arena.world();
    assert_eq!((world.score.deaths, world.ship.stock.lives, world.bullets.count()), (1, 2, 0));
    assert_eq!(world.crew.status(world.ship.drones[0]), Status::Resting);
    arena.until(|world| world.ship.is(ShipState::Flying));
    arena.bullet(Vec2::ZERO);
    arena.until(|world| world.crew.status(world.ship.hull) == Status::UpdateOnly);
    arena.until(|world| world.crew.status(world.ship.hull) == Status::Active);
    assert!(arena.world().ship.is(ShipState::Flying));
}

#[test]
fn bomb_just_after_a_hit_saves_the_ship() {
    let mut arena = Arena::new();
    arena.strike_until_last_chance();
    arena.tick(&[X]);
    assert!(arena.world().ship.is(ShipState::Bombing));
    arena.until(|world| world.ship.is_exposed());
    assert_eq!((arena.world().score.deaths, arena.world().ship.stock.bombs), (0, 2));
}

#[test]
fn every_ships_bomb_clears_each_bullet_and_hurts_each_enemy_once_per_press() {
    for ship in 0..3 {
        let mut arena = Arena::with_ship(ship);
        arena.spawn("sardine", 400, 30);
        arena.spawn("sardine", 20, 250);
        arena.bullet(Vec2::px(300, 100));
        arena.tick(&[X]);
        assert_eq!((arena.world().bullets.count(), arena.world().score.kills), (0, 2));
        arena.hold(&[X], 300);
        assert_eq!(arena.world().ship.stock.bombs, 2);
    }
}

#[test]
fn hit_stop_freezes_ship_enemies_and_bullets_while_effects_play_and_a_pause_keeps_it() {
    let mut arena = Arena::new();
    let fish = arena.spawn("leaver", 400, 40);
    arena.act(|world, cx| {
        world.bullets.spawn(Bullet::new(Vec2::px(300, 200), Angle::LEFT, Fx::ONE, 0, 0));
        world.effects.emit(
            Spark::new(Clip::Bubble).thrown(Vec2::px(2, 0)),
            Vec2::px(99, 99),
            1,
            cx,
        );
        world.sweep();
        world.hit_stop(6);
    });
    let places = |arena: &Arena| {
        let world = arena.world();
        let bullet = world.bullets.iter().next().map(|(_, bullet)| bullet.position);
        let bubble = world.effects.particles.iter().next().unwrap().1.position;
        ((world.ship_position(), world.enemies.position(fish), bullet), bubble)
    };
    let before = places(&arena);
    arena.hold(&[Right], 2);
    arena.tick(&[Right, X]);
    arena.tick(&[Escape]);
    arena.hold(&[], 50);
    assert_eq!(
        (arena.session.scenes.top(), arena.world().hit_stop_ticks),
        (Some(SceneId::Pause), 2)
    );
    arena.tick(&[Escape]);
    arena.hold(&[Right], 2);
    assert!(places(&arena).0 == before.0 && places(&arena).1 != before.1);
    arena.tick(&[]);
    assert!(arena.world().ship.is(ShipState::Bombing), "a bomb pressed in the hit-stop is kept");
}

#[test]
fn bomb_and_pause_in_one_frame_both_happen_unless_the_scene_changes() {
    let mut arena = Arena::new();
    arena.tick(&[X, Escape]);
    assert_eq!(
        (arena.world().ship.stock.bombs, arena.session.scenes.top()),
        (2, Some(SceneId::Pause))
    );

    let mut arena = Arena::new();
    arena.spawn("sardine", 300, 100);
    arena.session.world.timeline.age_ticks = 7200 * 60 - 1;
    arena.tick(&[X, Escape]);
    assert_eq!(arena.session.scenes.loaded(), [SceneId::Result]);
    assert_eq!(
        (arena.session.summary().kills, arena.session.summary().finish),
        (1, Some(Finish::TimeUp))
    );
    assert_eq!(arena.session.leaks().count(), 0);
    arena.hold(&[], 60);
    arena.tick(&[Button::P]);
    assert_eq!(arena.session.scenes.loaded(), [SceneId::Result], "the result screen has no pause");
}

#[test]
fn with_enemy_bullet_and_particle_pools_full_the_ship_fires_and_a_boss_fits() {
    let mut arena = Arena::new();
    let dummy = arena.breed("dummy");
    arena.act(|world, cx| {
        for _ in 0..3000 {
            world.spawn_enemy(dummy, Vec2::px(400, 30), false, cx);
            world.bullets.spawn(Bullet::new(
                Vec2::px(400, 250),
                Angle::UP,
                Fx::ZERO,
                0,
                world.ticks,
            ));
            world.effects.emit(Spark::new(Clip::Bubble), Vec2::ZERO, 1, cx);
        }
    });
    let [bullets, _, enemies, .., particles] = arena.world().usage();
    assert!(bullets.refused > 0 && enemies.refused > 0 && particles.refused > 0);
    arena.spawn("mantis", 400, 143);
    arena.tick(&[Z]);
    assert!(arena.world().shots.count() > 0 && arena.world().boss.is_some());
    assert_eq!(arena.world().enemies.usage().refused, enemies.refused);
}

#[test]
fn no_shot_tunnels_through_a_thin_enemy() {
    for x in 200..230 {
        let mut arena = Arena::new();
        arena.spawn("dummy", x, 60);
        arena.hold(&[], 40);
        let shot = Weapon::new(Clip::ShotLance, 1000, 30).reach(0);
        arena.act(|world, cx| {
            world.shots.spawn(shot.shot(Vec2::px(100, 60), Angle::RIGHT, cx.content))
        });
        arena.hold(&[], 8);
        assert_eq!(arena.world().score.kills, 1, "at {x}");
    }
}

#[test]
fn every_ship_kills_with_both_shots_and_faster_from_close_by() {
    for (ship, buttons) in (0..3).flat_map(|ship| [(ship, &[Z][..]), (ship, &[Z, LeftShift])]) {
        let [near, far] = [130, 420].map(|x| {
            let mut arena = Arena::with_ship(ship);
            arena.spawn("dummy", x, 143);
            arena.hold(&[], 40);
            (0..900).position(|_| {
                arena.tick(buttons);
                arena.world().score.kills == 1
            })
        });
        assert!(near.unwrap() + 30 < far.unwrap(), "ship {ship}: {near:?} and {far:?}");
    }
}

#[test]
fn harpoons_follow_the_pointer_or_the_stick_or_else_the_nearest_enemy() {
    let heading = |devices: Devices| {
        let mut arena = Arena::with_ship(2);
        let (x, y) = arena.world().ship_position().pixel();
        arena.spawn("dummy", x + 100, y - 100);
        arena.hold(&[], 40);
        let pointer = devices.pointer.map(|[dx, dy]| [x as i16 + dx, y as i16 + dy]);
        arena.in_session(|session, cx| session.tick(&Devices { pointer, ..devices }, cx));
        arena.world().shots.iter().next().unwrap().1.heading.to_bits().saturating_add(128) >> 8
    };
    let focused = Devices::pressing(&[Z, LeftShift]);
    assert_eq!(
        heading(Devices {
            pointer: Some([0, 50]),
            ..Devices::pressing(&[Button::MouseLeft, LeftShift])
        }),
        128
    );
    assert_eq!(heading(Devices { right_stick: [-127, 0], ..focused }), 192);
    assert_eq!(heading(focused), 32);
}

#[test]
fn harpoon_lives_120_frames() {
    let mut arena = Arena::new();
    arena.act(|world, cx| {
        let mut shot = Weapon::HARPOON.shot(Vec2::px(200, 100), Angle::RIGHT, cx.content);
        shot.speed = Fx::ZERO;
        world.shots.spawn(shot)
    });
    assert_eq!(arena.until(|world| world.shots.count() == 0), 120);
}

#[test]
fn graze_scores_once_and_the_chain_multiplies_until_it_breaks() {
    let mut arena = Arena::new();
    let tuning = arena.pack.rules.tuning;
    arena.spawn("dummy", 400, 30);
    (0..=tuning.chain_step).for_each(|_| arena.bullet(Vec2::new(tuning.graze_radius_px, px(0))));
    arena.hold(&[], 5);
    let score = &arena.world().score;
    assert_eq!((score.grazes, score.multiplier()), (u32::from(tuning.chain_step) + 1, 2));
    assert_eq!(score.points, u64::from(tuning.graze_score) * u64::from(tuning.chain_step + 2));
    arena.hold(&[], tuning.chain_ticks.into());
    assert_eq!((arena.world().score.chain, arena.world().score.multiplier()), (0, 1));
}

#[test]
fn pick_ups_run_their_powers() {
    let mut arena = Arena::new();
    arena.act(|world, cx| {
        for name in ["power", "bomb", "life"] {
            world.drop_pickup(hadal_pack::Name::of(name), world.ship_position(), cx);
        }
    });
    arena.hold(&[], 5);
    let (world, stock) = (arena.world(), arena.world().ship.stock);
    assert_eq!((stock.drones, stock.bombs, stock.lives), (3, 4, 4));
    assert_eq!(
        [2, 3].map(|drone| world.crew.status(world.ship.drones[drone])),
        [Status::Active, Status::Resting]
    );
}

#[test]
fn leak_check_names_what_a_scene_left_behind() {
    let mut arena = Arena::new();
    arena.in_session(|session, cx| session.unload_all(cx));
    assert_eq!(arena.session.leaks().count(), 0);
    arena.bullet(Vec2::ZERO);
    arena.session.resources.take(SceneId::Pause, Resource::Music, hadal_pack::Name(1));
    let expected = [
        Leak::Actors { pool: "bullets", count: 1 },
        Leak::Resource { scene: SceneId::Pause, resource: Resource::Music },
    ];
    assert_eq!(arena.session.leaks().collect::<Vec<_>>(), expected);
}
