//! Four ways to keep the game's bullets, each with all the preallocation that its kind allows.
//! A spawn is never inlined, so none is helped by what its caller knows.

use hadal::profiling::Bullet;
use hadal_engine::math::{Angle, Fx, Vec2};
use hadal_engine::pool::PackedPool;

pub const CAPACITY: usize = 4096;

/// What a spawn is told.
#[derive(Clone, Copy)]
pub struct Order {
    pub position: Vec2,
    pub heading: Angle,
    pub speed: Fx,
    pub look: u8,
    pub tick: u32,
}

impl Order {
    #[inline(always)]
    pub fn bullet(&self) -> Bullet {
        Bullet::new(self.position, self.heading, self.speed, self.look, self.tick)
    }
}

pub trait Store {
    const NAME: &str;

    fn new() -> Box<Self>;
    fn spawn(&mut self, order: &Order);
    /// One frame's pass: visits every bullet, and frees those that `keep` turns down.
    fn retain(&mut self, keep: impl FnMut(&mut Bullet) -> bool);
}

impl<const N: usize> Store for PackedPool<Bullet, N> {
    const NAME: &str = "Hadal's pool";

    fn new() -> Box<Self> {
        let mut pool = Box::<Self>::default();
        pool.open(N);
        pool
    }

    #[inline(never)]
    fn spawn(&mut self, order: &Order) {
        PackedPool::spawn(self, order.bullet());
    }

    fn retain(&mut self, keep: impl FnMut(&mut Bullet) -> bool) {
        PackedPool::retain(self, keep);
        self.sweep();
    }
}

/// Searches a bitmap, 32 slots at a step, from where it last found one.
/// It has no handles and keeps no order.
#[repr(C, align(32))]
pub struct SearchedArray {
    bullets: [Bullet; CAPACITY],
    taken: [u32; CAPACITY / 32],
    cursor: usize,
}

impl Store for SearchedArray {
    const NAME: &str = "searched array";

    fn new() -> Box<Self> {
        Box::new(Self { bullets: [Bullet::default(); _], taken: [0; _], cursor: 0 })
    }

    #[inline(never)]
    fn spawn(&mut self, order: &Order) {
        let words = self.taken.len();
        let mut places = (self.cursor..self.cursor + words).map(|word| word % words);
        let Some(word) = places.find(|&word| self.taken[word] != u32::MAX) else { return };
        let bit = self.taken[word].trailing_ones() as usize % 32;
        self.taken[word] |= 1 << bit;
        self.bullets[word * 32 + bit] = order.bullet();
        self.cursor = word;
    }

    fn retain(&mut self, mut keep: impl FnMut(&mut Bullet) -> bool) {
        for (taken, bullets) in self.taken.iter_mut().zip(self.bullets.as_chunks_mut::<32>().0) {
            let mut left = *taken;
            while left != 0 {
                let bit = left.trailing_zeros();
                left &= left - 1;
                if !keep(&mut bullets[bit as usize]) {
                    *taken &= !(1 << bit);
                }
            }
        }
    }
}

/// One allocation for each bullet.
#[expect(clippy::vec_box, reason = "the boxes are what is measured")]
pub struct HeapObjects(Vec<Box<Bullet>>);

impl Store for HeapObjects {
    const NAME: &str = "heap object";

    fn new() -> Box<Self> {
        Box::new(Self(Vec::with_capacity(CAPACITY)))
    }

    #[inline(never)]
    fn spawn(&mut self, order: &Order) {
        self.0.push(Box::new(order.bullet()));
    }

    fn retain(&mut self, mut keep: impl FnMut(&mut Bullet) -> bool) {
        self.0.retain_mut(|bullet| keep(bullet));
    }
}

/// An object and its components, each on the heap. They are typed fields, so none is looked up.
#[derive(Clone, Default)]
struct Entity {
    body: Box<Bullet>,
    /// A sheet, a frame, a tint and a layer.
    sprite: Box<[u32; 4]>,
    /// An offset, a radius and a mask.
    _collider: Box<[u32; 4]>,
}

/// Copies a template and then sets what differs.
#[expect(clippy::vec_box, reason = "the boxes are what is measured")]
pub struct Prefabs {
    prefab: Entity,
    entities: Vec<Box<Entity>>,
}

impl Store for Prefabs {
    const NAME: &str = "prefab copy";

    fn new() -> Box<Self> {
        Box::new(Self { prefab: Entity::default(), entities: Vec::with_capacity(CAPACITY) })
    }

    #[inline(never)]
    fn spawn(&mut self, order: &Order) {
        let mut entity = Box::new(self.prefab.clone());
        (*entity.body, entity.sprite[0]) = (order.bullet(), order.look.into());
        self.entities.push(entity);
    }

    fn retain(&mut self, mut keep: impl FnMut(&mut Bullet) -> bool) {
        self.entities.retain_mut(|entity| keep(&mut entity.body));
    }
}
