//! Ordinary enemies and their bullets.

use hadal_engine::math::{Vec2, px};
use hadal_pack::Name;

use super::Arena;
use crate::sim::step::Systems;

#[test]
fn what_leaves_the_screen_or_outlives_its_time_is_removed() {
    let mut arena = Arena::new();
    arena.spawn("leaver", 512, 30);
    assert!((65..75).contains(&arena.until(|sim| sim.foes.enemies().count() == 0)));
    arena.spawn("mayfly", 300, 30);
    assert_eq!(arena.until(|sim| sim.foes.enemies().count() == 0), 61);
    arena.bullet(Vec2::px(100, 0));
    assert!((1800..1900).contains(&arena.until(|sim| sim.bullets.count() == 0)));
    assert_eq!(arena.sim.score.kills(), 0);
}

#[test]
fn enemies_hold_fire_off_screen_at_the_edge_and_at_point_blank_range() {
    let fires_from = |x, y| {
        let mut arena = Arena::new();
        arena.spawn("sniper", x, y);
        arena.hold(&[], 30);
        arena.sim.bullets.usage().spawned > 0
    };
    assert_eq!(
        [(500, 100), (476, 100), (100, 143), (300, 100)].map(|(x, y)| fires_from(x, y)),
        [false, false, false, true]
    );
}

#[test]
fn mirrored_enemy_takes_its_path_upside_down() {
    for (mirrored, end_y) in [(false, 140), (true, 146)] {
        let mut arena = Arena::new();
        let looper = arena.breed("looper");
        let Systems { foes, tick, .. } = arena.systems();
        foes.spawn(looper, Vec2::px(400, 143), mirrored, &tick);
        arena.hold(&[], 61);
        let (_, actor) = arena.sim.foes.enemies().iter().next().unwrap();
        assert!(actor.offset.is_within(Vec2::px(300, end_y), px(1)), "{:?}", actor.offset);
    }
}

#[test]
fn chain_trails_behind_its_head_and_passes_damage_to_it() {
    let mut arena = Arena::new();
    let head = arena.spawn("snake", 400, 40);
    arena.hold(&[], 50);
    let enemies = arena.sim.foes.enemies();
    let tail = enemies.find(head, Name::of("tail")).next().unwrap();
    assert!(
        (enemies.position(tail).unwrap() - enemies.position(head).unwrap())
            .is_within(Vec2::px(40, 0), px(1))
    );
    arena.damage(tail, 1000);
    assert_eq!((arena.sim.foes.enemies().count(), arena.sim.score.kills()), (0, 1));
}
