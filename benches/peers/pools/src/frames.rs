//! A frame's mix, with the churn of the `bullets` scenario: four flocks with a lifetime each, which
//! together replace 2 % in a tick. What to replace is worked out before the clock starts.

use bench_harness::{Sample, Stopwatch};
use hadal_engine::math::Random;

use crate::bullet::Bullet;
use crate::stores::Store;
use crate::{Contender, digest};

const LIFETIMES_TICKS: [usize; 4] = [31, 47, 61, 89];
const SETTLING_FRAMES: usize = 600;
const TIMED_FRAMES: usize = 16;

pub struct Frames<S: Store> {
    store: S,
    /// Member `n` is of flock `n % 4`.
    keys: Vec<S::Key>,
    random: Random,
    ticks: usize,
}

impl<S: Store> Frames<S> {
    pub fn new(count: usize) -> Self {
        let (mut store, mut random) = (S::with_capacity(count + count / 16), Random::new(1));
        let bullets: Vec<_> = (0..count).map(|member| bullet(member, &mut random)).collect();
        let mut keys = Vec::new();
        store.spawn(&bullets, |key| keys.push(key));
        store.end_frame();
        let mut frames = Self { store, keys, random, ticks: 0 };
        frames.play(SETTLING_FRAMES);
        frames
    }

    /// The members whose time is up in this tick. The flocks take turns.
    fn due(&self) -> Vec<usize> {
        let flock_size = self.keys.len() / LIFETIMES_TICKS.len();
        let mut due = Vec::new();
        for (flock, life) in LIFETIMES_TICKS.into_iter().enumerate() {
            let turns = self.ticks * flock_size / life..(self.ticks + 1) * flock_size / life;
            due.extend(
                turns.map(|turn| turn % flock_size * LIFETIMES_TICKS.len() + flock).zip(0..),
            );
        }
        due.sort_by_key(|&(_, place)| place);
        due.into_iter().map(|(member, _)| member).collect()
    }

    fn play(&mut self, frames: usize) -> Stopwatch {
        let mut watch = Stopwatch::default();
        for _ in 0..frames {
            let due = self.due();
            let bullets: Vec<_> = due.iter().map(|&it| bullet(it, &mut self.random)).collect();
            watch.time(|| frame(&mut self.store, &mut self.keys, &due, &bullets));
            self.ticks += 1;
        }
        watch
    }
}

fn bullet(member: usize, random: &mut Random) -> Bullet {
    Bullet::random(random, LIFETIMES_TICKS[member % LIFETIMES_TICKS.len()] as u32 + 1)
}

#[inline(never)]
fn frame<S: Store>(store: &mut S, keys: &mut [S::Key], due: &[usize], bullets: &[Bullet]) {
    due.iter().for_each(|&member| store.despawn(keys[member]));
    store.update();
    let mut members = due.iter();
    store.spawn(bullets, |key| {
        if let Some(&member) = members.next() {
            keys[member] = key;
        }
    });
    store.end_frame();
}

impl<S: Store> Contender for Frames<S> {
    fn sample(&mut self) -> Sample {
        // The others have had the caches since this store's last turn.
        self.play(2);
        let ns = self.play(TIMED_FRAMES).ns() / TIMED_FRAMES as f64;
        Sample { ns, result: Some(digest(&mut self.store)) }
    }

    fn disperse(&mut self) -> u64 {
        crate::disperse(&mut self.store)
    }
}
