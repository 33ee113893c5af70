//! Bosses.

use hadal_engine::math::Vec2;
use hadal_engine::tree::Status;
use hadal_pack::Name;

use super::Arena;
use crate::world::{Boss, BossState, EnemyHandle, ShipState};

impl Arena {
    fn boss(&self) -> &Boss {
        self.world().boss.as_ref().unwrap()
    }

    #[track_caller]
    fn until_boss(&mut self, state: BossState) -> u32 {
        self.until(|world| world.boss.as_ref().is_some_and(|boss| boss.is(state)))
    }

    fn strike(&mut self, enemy: EnemyHandle) -> bool {
        self.act(|world, cx| world.damage_enemy(enemy, 5000, cx))
    }
}

fn fighting() -> (Arena, EnemyHandle) {
    let mut arena = Arena::new();
    let boss = arena.spawn("test_boss", 400, 143);
    arena.until_boss(BossState::Attacking);
    (arena, boss)
}

#[test]
fn boss_waits_in_the_dark_unhurt_and_then_wakes() {
    let mut arena = Arena::new();
    let boss = arena.spawn("test_boss", 400, 143);
    let claw = arena.world().enemies.find(boss, Name::of("claw")).next().unwrap();
    assert_eq!((arena.world().enemies.status(claw), arena.strike(boss)), (Status::DrawOnly, false));
    assert_eq!(arena.until_boss(BossState::Entering), 30);
    assert_eq!(arena.world().enemies.status(claw), Status::Active);
}

#[test]
fn lost_part_staggers_the_boss_and_the_attack_then_resumes() {
    let (mut arena, boss) = fighting();
    arena.hold(&[], 50);
    let (claw, ticks_left) = (
        arena.world().enemies.find(boss, Name::of("claw")).next().unwrap(),
        arena.boss().ticks_left,
    );
    arena.strike(claw);
    assert!(arena.boss().is(BossState::Staggered));
    arena.until_boss(BossState::Attacking);
    assert_eq!(
        (arena.boss().ticks_left, arena.boss().attack, arena.world().bullets.count()),
        (ticks_left, 0, 0)
    );
    assert!(arena.until(|world| world.bullets.count() > 0) < 20);
}

#[test]
fn broken_attack_pays_its_bonus_and_turns_bullets_into_pearls() {
    let (mut arena, boss) = fighting();
    arena.hold(&[], 50);
    let bullets = arena.world().bullets.count();
    arena.strike(boss);
    arena.until_boss(BossState::Regrouping);
    assert!(bullets > 3 && arena.world().pickups.count() >= bullets);
    assert_eq!((arena.world().score.points, arena.world().bullets.count()), (7000, 0));
}

#[test]
fn attack_that_times_out_or_sees_a_bomb_pays_nothing() {
    let (mut arena, boss) = fighting();
    arena.session.world.setup.invincible = true;
    assert_eq!(arena.until_boss(BossState::Regrouping), 600);
    assert_eq!((arena.boss().bonus, arena.world().pickups.count()), (0, 0));
    arena.until_boss(BossState::Attacking);
    arena.tick(&[hadal_engine::input::Button::X]);
    arena.strike(boss);
    arena.until_boss(BossState::Dying);
    assert_eq!(arena.boss().bonus, 0);
}

#[test]
fn ship_that_falls_in_the_frame_the_boss_does_is_spared_and_all_enemies_go() {
    let (mut arena, boss) = fighting();
    arena.strike(boss);
    arena.until_boss(BossState::Regrouping);
    arena.until_boss(BossState::Attacking);
    arena.session.world.ship.stock.lives = 1;
    arena.spawn("dummy", 300, 30);
    arena.strike_until_last_chance();
    arena.strike(boss);
    arena.tick(&[]);
    assert!(arena.boss().is(BossState::Dying) && arena.world().ship.is(ShipState::Flying));
    arena.bullet(Vec2::ZERO);
    arena.until(|world| world.boss.is_none());
    assert_eq!(
        (arena.world().score.deaths, arena.world().enemies.count(), arena.world().bullets.count()),
        (0, 0, 0)
    );
}
