//! The ship, its powers, and what coincides with them.

use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_engine::tree::Status;

use super::Arena;
use super::staging::giving;
use crate::assets::{Clip, Sfx};
use crate::sim::Command::{self, Bomb, Down, Fire, Focus, Right};
use crate::sim::shots::Weapon;
use crate::sim::step::Systems;
use crate::sim::{Cue, Revision, ShipState, Sim};

/// Of the hull, or of the drone with this number.
fn status_of(sim: &Sim, member: usize) -> Status {
    let crew = sim.ship.crew();
    crew.status(crew.iter().nth(member).unwrap().0)
}

fn step_px(commands: &[Command]) -> f64 {
    let mut arena = Arena::new();
    let before = arena.sim.ship.position();
    arena.tick(commands);
    let after = arena.sim.ship.position();
    arena.tick(&[]);
    assert_eq!(arena.sim.ship.position(), after, "there is no inertia");
    (after - before).x.to_num::<f64>().hypot((after - before).y.to_num())
}

#[test]
fn diagonals_are_as_fast_as_straights_and_focus_is_slower() {
    let straight = step_px(&[Right]);
    assert!((step_px(&[Right, Down]) / straight - 1.0).abs() < 0.001);
    assert!((0.55..0.75).contains(&(step_px(&[Right, Focus]) / straight)));
}

#[test]
fn death_clears_the_bullets_and_the_next_ship_blinks_behind_a_shield() {
    let mut arena = Arena::new();
    arena.bullet(Vec2::px(200, 0));
    arena.strike_until_last_chance();
    arena.tick(&[]);
    let sim = &arena.sim;
    assert_eq!((sim.score.deaths(), sim.ship.stock().lives, sim.bullets.count()), (1, 2, 0));
    assert_eq!(status_of(sim, 1), Status::Resting);
    arena.until(|sim| sim.ship.is(ShipState::Flying));
    arena.bullet(Vec2::ZERO);
    arena.until(|sim| status_of(sim, 0) == Status::UpdateOnly);
    arena.until(|sim| status_of(sim, 0) == Status::Active);
    assert!(arena.sim.ship.is(ShipState::Flying));
}

#[test]
fn bomb_just_after_a_hit_saves_the_ship() {
    let mut arena = Arena::new();
    arena.strike_until_last_chance();
    arena.tick(&[Bomb]);
    assert!(arena.sim.ship.is(ShipState::Bombing));
    arena.until(|sim| sim.ship.is_exposed());
    assert_eq!((arena.sim.score.deaths(), arena.sim.ship.stock().bombs), (0, 2));
}

#[test]
fn every_ships_bomb_clears_each_bullet_and_hurts_each_enemy() {
    for ship in 0..3 {
        let mut arena = Arena::with(ship, Revision::LATEST);
        arena.spawn("sardine", 400, 30);
        arena.spawn("sardine", 20, 250);
        arena.bullet(Vec2::px(300, 100));
        arena.tick(&[Bomb]);
        assert_eq!((arena.sim.bullets.count(), arena.sim.score.kills()), (0, 2));
        arena.hold(&[], 300);
        assert_eq!(arena.sim.ship.stock().bombs, 2);
    }
}

#[test]
fn hit_stop_freezes_ship_enemies_and_bullets_and_keeps_a_bomb() {
    let mut arena = Arena::new();
    let fish = arena.spawn("leaver", 400, 40);
    arena.shoot(Vec2::px(200, 50), Angle::LEFT, Fx::ONE);
    arena.systems().tick.hit_stop(6);
    let places = |sim: &Sim| {
        let bullet = sim.bullets.iter().next().map(|(_, bullet)| bullet.position());
        (sim.ship.position(), sim.foes.enemies().position(fish), bullet)
    };
    let before = places(&arena.sim);
    arena.tick(&[Right, Bomb]);
    arena.hold(&[Right], 5);
    assert_eq!(places(&arena.sim), before);
    arena.tick(&[]);
    assert!(arena.sim.ship.is(ShipState::Bombing));
}

#[test]
fn with_the_enemy_and_bullet_pools_full_the_ship_fires_and_a_boss_fits() {
    let mut arena = Arena::new();
    let dummy = arena.breed("dummy");
    arena.testbed().top_up_enemies(3000, dummy, |_| Vec2::px(400, 30));
    (0..2100).for_each(|_| arena.bullet(Vec2::px(300, 100)));
    let refused = arena.usage_of("enemies").refused;
    assert!(arena.usage_of("bullets").refused > 0 && refused > 0);
    arena.spawn("mantis", 400, 143);
    arena.tick(&[Fire]);
    assert!(arena.sim.shots.iter().count() > 0 && arena.sim.foes.boss().is_some());
    assert_eq!(arena.usage_of("enemies").refused, refused);
}

#[test]
fn bomb_is_heard_and_seen_however_many_cues_come_before_it() {
    let mut arena = Arena::new();
    let sardine = arena.breed("sardine");
    arena.testbed().top_up_enemies(80, sardine, |_| Vec2::px(400, 30));
    (0..200).for_each(|_| arena.bullet(Vec2::px(300, 100)));
    let Systems { ship, shots, foes, mut stakes, mut tick, .. } = arena.systems();
    (0..300).for_each(|_| tick.cues.sound(Sfx::Hit));
    ship.listen(giving(&[Bomb]));
    ship.fly(shots, foes, &mut stakes, &mut tick);
    assert!(arena.cues.queue().contains(&Cue::Sound { name: Sfx::Bomb.name(), x_px: None }));
    assert_eq!((arena.cues.last_flash(), arena.sim.score.kills()), (Some(200), 80));
}

#[test]
fn no_shot_tunnels_through_a_thin_enemy() {
    for x in 200..230 {
        let mut arena = Arena::new();
        arena.spawn("dummy", x, 60);
        arena.hold(&[], 40);
        let shot = Weapon::new(Clip::ShotLance, 1000, 30).reach(0);
        arena.sim.shots.fire(&shot, Vec2::px(100, 60), Angle::RIGHT, &arena.rules);
        arena.hold(&[], 8);
        assert_eq!(arena.sim.score.kills(), 1, "at {x}");
    }
}

#[test]
fn every_ship_kills_with_both_shots_and_faster_from_close_by() {
    for (ship, commands) in (0..3).flat_map(|ship| [(ship, &[Fire][..]), (ship, &[Fire, Focus])]) {
        let [near, far] = [130, 420].map(|x| {
            let mut arena = Arena::with(ship, Revision::LATEST);
            arena.spawn("dummy", x, 143);
            arena.hold(&[], 40);
            (0..900).position(|_| {
                arena.tick(commands);
                arena.sim.score.kills() == 1
            })
        });
        assert!(near.unwrap() + 30 < far.unwrap(), "ship {ship}: {near:?} and {far:?}");
    }
}

#[test]
fn harpoons_follow_the_aim_or_else_the_nearest_enemy() {
    let heading = |commands| {
        let mut arena = Arena::with(2, Revision::LATEST);
        let (x, y) = arena.sim.ship.position().pixel();
        arena.spawn("dummy", x + 100, y - 100);
        arena.hold(&[], 40);
        arena.step(commands);
        arena.sim.shots.iter().next().unwrap().heading.to_bits().saturating_add(128) >> 8
    };
    let focused = giving(&[Fire, Focus]);
    assert_eq!([heading(focused.aimed(Angle::LEFT)), heading(focused)], [192, 32]);
}

#[test]
fn shot_lives_as_long_as_its_weapon_says() {
    let mut arena = Arena::new();
    let mine = Weapon::new(Clip::Harpoon, 1, 0).lasting(120);
    arena.sim.shots.fire(&mine, Vec2::px(200, 100), Angle::RIGHT, &arena.rules);
    assert_eq!(arena.until(|sim| sim.shots.iter().count() == 0), 120);
}

#[test]
fn graze_scores_once_and_the_chain_multiplies_until_it_breaks() {
    let mut arena = Arena::new();
    arena.rules.shoal = None;
    arena.sim.score.set_shoal_multiplier(0);
    let tuning = arena.rules.tuning;
    arena.spawn("dummy", 400, 30);
    (0..=tuning.chain_step).for_each(|_| arena.bullet(Vec2::new(tuning.graze_radius_px, px(0))));
    arena.hold(&[], 5);
    let score = &arena.sim.score;
    assert_eq!((score.grazes(), score.multiplier()), (u32::from(tuning.chain_step) + 1, 2));
    assert_eq!(score.points(), u64::from(tuning.graze_score) * u64::from(tuning.chain_step + 2));
    arena.hold(&[], tuning.chain_ticks.into());
    assert_eq!((arena.sim.score.chain(), arena.sim.score.multiplier()), (0, 1));
}

#[test]
fn pick_ups_run_their_powers() {
    let mut arena = Arena::new();
    for name in ["power", "bomb", "life"] {
        arena.drop_pickup(name, arena.sim.ship.position());
    }
    arena.hold(&[], 5);
    let stock = arena.sim.ship.stock();
    assert_eq!((stock.drones, stock.bombs, stock.lives), (3, 4, 4));
    assert_eq!([3, 4].map(|drone| status_of(&arena.sim, drone)), [Status::Active, Status::Resting]);
}
