//! Single operations of the game's bullet pool, at three occupancies and two capacities.
//! Each figure includes its call and its share of the loop round it.

use std::hint::black_box;

use hadal::profiling::Bullet;
use hadal_engine::math::{Angle, Fx, Random, Vec2};
use hadal_engine::pack::{Name, Pack};
use hadal_engine::pattern::{Field, Launch, Scripts, Shot};
use hadal_engine::pool::{Handle, PackedPool};

use super::stores::{CAPACITY, Order, Store};
use super::{BATCH, Gun, Trial, churned};

const AIMED: Name = Name::of("profile_aimed");
/// The share of the living that one sweep finds dead.
const ONE_DEAD_IN: usize = 50;

pub fn count_all(pack: &Pack<'_>) {
    for percent in [0, 50, 99] {
        count::<CAPACITY>(percent, pack);
    }
    for percent in [0, 50, 99] {
        count::<{ 10 * CAPACITY }>(percent, pack);
    }
}

#[inline(never)]
fn despawn<const N: usize>(pool: &mut PackedPool<Bullet, N>, handle: Handle<Bullet>) {
    pool.despawn(handle);
}

fn despawn_all<const N: usize>(pool: &mut PackedPool<Bullet, N>, doomed: &[Handle<Bullet>]) {
    doomed.iter().for_each(|&handle| despawn(pool, handle));
}

fn count<const N: usize>(percent: usize, pack: &Pack<'_>) {
    let alive = N * percent / 100;
    let mut pool = churned::<PackedPool<Bullet, N>>(N, alive, &mut Random::new(1));
    let measure = |name, repeats, work: &mut dyn FnMut()| {
        let mut trial = Trial::default();
        trial.charge(repeats, work);
        trial.end("operation", name, [N, percent])();
    };
    let every = |pool: &PackedPool<Bullet, N>, count: usize| -> Vec<_> {
        pool.iter().map(|(handle, _)| handle).step_by(pool.count() / count).take(count).collect()
    };

    let order = Gun::new().0;
    let aimed = |n| Order { heading: Angle::degrees(137 * n as i32), ..order };
    let orders: [Order; BATCH] = black_box(std::array::from_fn(aimed));
    measure("a bullet's spawn", BATCH, &mut || {
        let pool = &mut *pool;
        orders.iter().for_each(|order| Store::spawn(pool, order));
    });
    let doomed = every(&pool, BATCH);
    measure("a despawn", BATCH, &mut || despawn_all(&mut pool, &doomed));
    pool.sweep();

    let mut scripts = Box::<Scripts<usize, BATCH>>::default();
    let patterns = &pack.rules.patterns;
    scripts.open(BATCH);
    (0..BATCH).for_each(|gun| scripts.start(patterns, patterns.id(AIMED), gun, Launch::default()));
    scripts.sweep();
    // The first turn also enters the pattern's loop, so the second is counted.
    scripts.run(patterns, &mut Range::<N>(None));
    measure("an aimed BulletML fire, with its thread's turn", BATCH, &mut || {
        scripts.run(patterns, &mut Range(Some(&mut pool)));
    });
    assert_eq!(pool.count(), alive + BATCH, "each thread fires once");

    let doomed = every(&pool, (alive / ONE_DEAD_IN).max(BATCH));
    measure("a despawn with its share of the sweep", doomed.len(), &mut || {
        despawn_all(&mut pool, &doomed);
        pool.sweep();
    });
}

/// Guns in a column, firing into the pool if there is one.
struct Range<'a, const N: usize>(Option<&'a mut PackedPool<Bullet, N>>);

impl<const N: usize> Field for Range<'_, N> {
    type Body = usize;

    fn locate(&self, gun: usize) -> Option<Vec2> {
        Some(Vec2::px(400, gun as i32 * 8))
    }

    fn target(&self) -> Vec2 {
        black_box(Vec2::px(60, 136))
    }

    fn random(&mut self) -> Fx {
        Fx::ZERO
    }

    fn fire(&mut self, gun: usize, shot: Shot) -> Option<usize> {
        let bullet = Bullet::new(shot.position, shot.heading, shot.speed, shot.look, 0);
        self.0.as_mut()?.spawn(bullet).map(|_| gun)
    }

    fn steer(&mut self, _: usize, _: Vec2) {}

    fn vanish(&mut self, _: usize) {}
}
