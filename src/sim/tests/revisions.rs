//! What revision 2 mends, beside what revision 1 does in the same place.

use hadal_engine::math::{Angle, Vec2, px};
use hadal_engine::persist::Persist;

use super::Arena;
use crate::sim::step::Systems;
use crate::sim::{Command, Revision, ShipState, Sim};

fn in_both<T>(trial: impl Fn(Arena) -> T) -> [T; 2] {
    [1, 2].map(|number| trial(Arena::with(0, Revision::from_number(number).unwrap())))
}

fn hurt_first(arena: &mut Arena, damage: u32) {
    let (first, _) = arena.sim.foes.enemies().iter().next().unwrap();
    assert!(arena.damage(first, damage));
}

fn is_hit_within(mut arena: Arena, ticks: u32) -> bool {
    (0..ticks).any(|_| {
        arena.tick(&[]);
        arena.sim.ship.is(ShipState::Struck)
    })
}

/// Of bullets fired from each distance and direction, how many hit.
fn hits(revision: u16, speed_px: i32, wide_px: i32) -> usize {
    let shots =
        (0..8).flat_map(|eighth| (50..70).map(move |far| (Angle::degrees(45 * eighth + 10), far)));
    let is_hit = |&(heading, far): &(Angle, i32)| {
        let mut arena = Arena::with(0, Revision::from_number(revision).unwrap());
        let aside = (heading + Angle::RIGHT).vector(px(wide_px));
        arena.shoot(aside - heading.vector(px(far)), heading, px(speed_px));
        is_hit_within(arena, 100 / speed_px as u32)
    };
    shots.filter(is_hit).count()
}

#[test]
fn bullet_of_any_speed_that_flies_at_the_ship_hits_it() {
    for speed_px in [3, 15, 23, 31] {
        assert_eq!(hits(2, speed_px, 0), 160, "at {speed_px} px a tick");
    }
    assert!(hits(1, 31, 0) < 160);
}

#[test]
fn fast_bullet_that_flies_past_the_ship_does_not() {
    let arena = Arena::new();
    let radius = arena.rules.looks[0].radius_px + arena.rules.tuning.hit_radius_px;
    assert_eq!(hits(2, 31, radius.to_num::<i32>() + 1), 0);
}

#[test]
fn enemy_that_moves_further_than_its_width_cannot_pass_through_the_ship() {
    let rams_from = |x, above_px| {
        in_both(|mut arena| {
            let y = arena.sim.ship.position().pixel().1 - above_px;
            arena.spawn("leaver", x, y);
            is_hit_within(arena, 80)
        })
    };
    let outcomes: [_; 8] = core::array::from_fn(|offset| rams_from(400 + offset as i32, 0));
    assert!(outcomes.iter().all(|[_, now]| *now) && outcomes.iter().any(|[then, _]| !then));
    assert_eq!(rams_from(400, 22), [false; 2]);
}

#[test]
fn nor_can_one_whose_step_ends_far_off_the_screen() {
    let outcomes = in_both(|mut arena| {
        let (x, y) = arena.sim.ship.position().pixel();
        arena.spawn("darter", x + 12, y);
        is_hit_within(arena, 5)
    });
    assert_eq!(outcomes, [false, true]);
}

#[test]
fn fast_ship_cannot_cross_a_bullet_unharmed() {
    let hits = in_both(|mut arena| {
        let (before, speed) = (arena.sim.ship.position(), px(1));
        arena.shoot(Vec2::px(9, 0), Angle::LEFT, speed);
        arena.sim.ship.nudge(Vec2::px(16, 0));
        let Systems { ship, stakes, tick, .. } = arena.systems();
        stakes.bullets.fly(ship.as_target(before), &tick).is_hit
    });
    assert_eq!(hits, [false, true]);
}

#[test]
fn life_bomb_and_drone_that_find_the_pool_full_are_granted() {
    let gains = in_both(|mut arena| {
        let (before, far) = (arena.sim.ship.stock(), Vec2::px(400, 200));
        (0..crate::capacity::PICKUPS).for_each(|_| arena.drop_pickup("bomb", far));
        ["life", "life", "bomb", "power"].into_iter().for_each(|name| arena.drop_pickup(name, far));
        arena.tick(&[]);
        let after = arena.sim.ship.stock();
        [after.lives - before.lives, after.bombs - before.bombs, after.drones - before.drones]
    });
    assert_eq!(gains, [[0; 3], [2, 1, 1]]);
}

#[test]
fn hash_ignores_what_is_only_seen() {
    let saved = |sim: &Sim| hadal_engine::persist::hash(|out| sim.save(out));
    let changes: [fn(&mut Arena); 6] = [
        |arena| arena.sim.peak_bullets += 1,
        |arena| arena.set_lamp(90),
        |arena| arena.sim.water.set_music(hadal_pack::Name(1)),
        |arena| arena.sim.ship.listen(super::staging::giving(&[Command::Up])),
        // A blow of no damage leaves only a flash.
        |arena| hurt_first(arena, 0),
        // A bullet that is steered as it flies already turns only its picture.
        |arena| arena.steer_bullets(Vec2::ZERO),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let stays = in_both(|mut arena| {
            arena.spawn("dummy", 400, 30);
            arena.shoot(Vec2::px(200, 0), Angle::RIGHT, px(-1));
            let (hash, bytes) = (arena.sim.state_hash(), saved(&arena.sim));
            change(&mut arena);
            assert_ne!(saved(&arena.sim), bytes, "change {number} changes nothing");
            arena.sim.state_hash() == hash
        });
        assert_eq!(stays, [false, true], "change {number}");
    }
}

#[test]
fn hash_covers_what_decides_play() {
    let changes: [fn(&mut Arena); 6] = [
        |arena| arena.sim.ship.nudge(Vec2::px(1, 0)),
        |arena| arena.sim.ship.gain(|stock| stock.bombs += 1),
        |arena| _ = arena.sim.random.bits(),
        |arena| hurt_first(arena, 1),
        |arena| arena.steer_bullets(Vec2::px(1, 0)),
        |arena| arena.drop_pickup("life", Vec2::ZERO),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let mut arena = Arena::new();
        arena.spawn("dummy", 400, 30);
        arena.bullet(Vec2::px(200, 0));
        let hash = arena.sim.state_hash();
        change(&mut arena);
        assert_ne!(arena.sim.state_hash(), hash, "change {number}");
    }
}
