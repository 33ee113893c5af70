//! Ordinary enemies and their bullets.

use hadal_engine::math::{Vec2, px};
use hadal_pack::Name;

use super::Arena;

#[test]
fn what_leaves_the_screen_or_outlives_its_time_is_removed() {
    let mut arena = Arena::new();
    arena.spawn("leaver", 512, 30);
    assert!((65..75).contains(&arena.until(|world| world.enemies.count() == 0)));
    arena.spawn("mayfly", 300, 30);
    assert_eq!(arena.until(|world| world.enemies.count() == 0), 61);
    arena.bullet(Vec2::px(100, 0));
    assert!((1800..1900).contains(&arena.until(|world| world.bullets.count() == 0)));
    assert_eq!(arena.world().score.kills, 0);
}

#[test]
fn enemies_hold_fire_off_screen_at_the_edge_and_at_point_blank_range() {
    let fires_from = |x, y| {
        let mut arena = Arena::new();
        arena.spawn("sniper", x, y);
        arena.hold(&[], 30);
        arena.world().bullets.usage().spawned > 0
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
        arena.act(|world, cx| world.spawn_enemy(looper, Vec2::px(400, 143), mirrored, cx));
        arena.hold(&[], 61);
        let (_, actor) = arena.world().enemies.iter().next().unwrap();
        assert!(actor.offset.is_within(Vec2::px(300, end_y), px(1)), "{:?}", actor.offset);
    }
}

#[test]
fn chain_trails_behind_its_head_and_passes_damage_to_it() {
    let mut arena = Arena::new();
    let head = arena.spawn("snake", 400, 40);
    arena.hold(&[], 50);
    let enemies = &arena.world().enemies;
    let tail = enemies.find(head, Name::of("tail")).next().unwrap();
    assert!(
        (enemies.position(tail).unwrap() - enemies.position(head).unwrap())
            .is_within(Vec2::px(40, 0), px(1))
    );
    arena.act(|world, cx| world.damage_enemy(tail, 1000, cx));
    assert_eq!((arena.world().enemies.count(), arena.world().score.kills), (0, 1));
}
