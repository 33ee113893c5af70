//! What a frame can pay to close gaps, in a pool of the game's size that is kept full.

use std::hint::black_box;

use hadal::profiling::{Bullet, Testbed};
use hadal_engine::math::{Random, Vec2};
use hadal_engine::pool::ProjectilePool;

use super::Trial;

const CAPACITY: usize = Testbed::BULLETS;
/// As in a port, which staggers its columns.
const SLOTS: usize = CAPACITY + 256;
const FRAMES: usize = 40;
/// Enough for few of a batch's members to be left, which is when batches cost most.
const SETTLING_LIFETIMES: u32 = 4;

type Bullets = ProjectilePool<Bullet, { SLOTS / 8 }, { SLOTS / 2 }>;

/// Bullets die at random, at one rate after another, and are replaced in the next frame. Last, every
/// other one dies, which leaves the most gaps.
pub fn count() {
    let (mut random, mut pool) = (Random::new(1), Box::<Bullets>::default());
    let (mut lines, beyond_l1) = (Vec::new(), vec![1_u8; 128 << 10]);
    pool.open(CAPACITY);
    for (one_in, is_in_turn) in
        [(50, false), (16, false), (8, false), (4, false), (2, false), (2, true)]
    {
        let subject =
            if one_in == 50 { "closing gaps as 2 % die" } else { "closing gaps as up to half die" };
        for frames_left in (0..FRAMES as u32 + SETTLING_LIFETIMES * one_in).rev() {
            let mut trial = Trial::default();
            let mut charge = |work: &mut dyn FnMut()| {
                if frames_left < FRAMES as u32 { trial.charge(0, work) } else { work() }
            };
            beyond_l1.iter().step_by(32).for_each(|&byte| _ = black_box(byte));
            for _ in pool.count()..CAPACITY {
                // With no place left, a spawn has every gap closed.
                if pool.columns().0.len() == CAPACITY {
                    charge(&mut || _ = pool.spawn(Bullet::default()));
                } else {
                    pool.spawn(Bullet::default());
                }
            }
            let handles = pool.iter().map(|(handle, _)| handle);
            let doomed = match is_in_turn {
                true => Vec::from_iter(handles.step_by(2)),
                false => Vec::from_iter(handles.filter(|_| random.below(one_in) == 0)),
            };
            doomed.into_iter().for_each(|handle| _ = pool.despawn(handle));
            beyond_l1.iter().step_by(32).for_each(|&byte| _ = black_box(byte));
            pool.advance([Vec2::ZERO; 2]);
            charge(&mut || pool.sweep());
            if frames_left < FRAMES as u32 {
                lines.push(trial.end("frame", subject, [CAPACITY, 100]));
            }
        }
    }
    lines.into_iter().for_each(|print| print());
}
