//! Times pool churn: frames of spawns, an update and a sweep, with the pool more and more full.
//! The levels take turns round by round, so noise falls on all of them alike.

use std::hint::black_box;
use std::time::Instant;

use hadal::profiling::Bullet;
use hadal_engine::math::{Fx, Random, Vec2};
use hadal_engine::pool::{Handle, Pool};

const CAPACITY: usize = 16_384;
const BATCH: usize = 128;
const OCCUPANCIES_PERCENT: [usize; 4] = [1, 50, 90, 99];
const ROUNDS: usize = 1001;

type Bullets = Pool<Bullet, CAPACITY>;

fn spawn(pool: &mut Bullets, random: &mut Random) -> Handle<Bullet> {
    pool.spawn(Bullet::new(Vec2::px(240, 136), random.angle(), Fx::DELTA, 0, 0)).expect("room")
}

/// Nanoseconds for each of the `count` things that `work` does.
fn time(count: usize, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9 / count as f64
}

fn main() {
    let mut random = Random::new(1);
    let mut levels = OCCUPANCIES_PERCENT.map(|percent| {
        let mut pool = Box::<Bullets>::default();
        pool.open(CAPACITY);
        let mut handles = Vec::with_capacity(CAPACITY);
        handles.extend((0..CAPACITY * percent / 100).map(|_| spawn(&mut pool, &mut random)));
        pool.sweep();
        (pool, handles, Vec::new())
    });
    for _ in 0..ROUNDS {
        for (pool, handles, rounds) in &mut levels {
            let spawn_ns =
                time(BATCH, || handles.extend((0..BATCH).map(|_| spawn(pool, &mut random))));
            let update_ns = time(pool.count() - BATCH, || pool.update(Bullet::fly));
            let pick = |_| handles.swap_remove(random.below(handles.len() as u32) as usize);
            let doomed: [_; BATCH] = std::array::from_fn(pick);
            let despawn_ns = time(BATCH, || assert!(doomed.iter().all(|&it| pool.despawn(it))));
            let sweep_ns = time(pool.count() + BATCH, || black_box(&mut *pool).sweep());
            rounds.push([spawn_ns, despawn_ns, update_ns, sweep_ns]);
        }
    }
    println!(
        "median ns for one actor, in a pool of {CAPACITY}\n  full    spawn  despawn   update    sweep"
    );
    for (percent, (_, _, rounds)) in OCCUPANCIES_PERCENT.iter().zip(&mut levels) {
        print!("{percent:>4} %");
        for step in 0..4 {
            rounds.sort_by(|a, b| a[step].total_cmp(&b[step]));
            print!("{:>9.2}", rounds[ROUNDS / 2][step]);
        }
        println!();
    }
}
