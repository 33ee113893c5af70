//! The contenders, each preallocated and driven through its fastest calls.

use std::ptr::NonNull;

use hadal_engine::pool::{Handle, PackedPool};
use slotmap::{DefaultKey, DenseSlotMap, SlotMap};

use crate::bullet::Bullet;

/// The most slots that a benchmark asks for.
pub const SLOTS: usize = 16_384;

/// Bullets behind keys. Every key given to a store is that of a living bullet.
pub trait Store {
    type Key: Copy;

    fn with_capacity(capacity: usize) -> Self;
    /// Spawns in order, and hands over each key.
    fn spawn(&mut self, bullets: &[Bullet], born: impl FnMut(Self::Key));
    fn despawn(&mut self, key: Self::Key);
    fn look_up(&mut self, keys: &[Self::Key], visit: impl FnMut(&Bullet));
    /// Flies every bullet, and despawns those that leave.
    fn update(&mut self);
    fn for_each(&mut self, visit: impl FnMut(&Bullet));
    /// Finishes any work that the store has put off.
    fn end_frame(&mut self) {}
}

pub struct Hadal(Box<PackedPool<Bullet, SLOTS>>);

impl Store for Hadal {
    type Key = Handle<Bullet>;

    fn with_capacity(capacity: usize) -> Self {
        let mut pool = Box::<PackedPool<_, _>>::default();
        pool.open(capacity);
        Self(pool)
    }

    fn spawn(&mut self, bullets: &[Bullet], mut born: impl FnMut(Self::Key)) {
        bullets.iter().for_each(|&bullet| born(self.0.spawn(bullet).expect("room")));
    }

    fn despawn(&mut self, key: Self::Key) {
        self.0.despawn(key);
    }

    fn look_up(&mut self, keys: &[Self::Key], visit: impl FnMut(&Bullet)) {
        keys.iter().filter_map(|&key| self.0.get(key)).for_each(visit);
    }

    fn update(&mut self) {
        self.0.update(Bullet::fly);
    }

    fn for_each(&mut self, visit: impl FnMut(&Bullet)) {
        self.0.as_slice().iter().for_each(visit);
    }

    fn end_frame(&mut self) {
        self.0.sweep();
    }
}

/// These four have the same calls. Each updates by its iterator and removes the leavers afterwards,
/// which spares the bounds checks of its `retain`.
macro_rules! arena {
    ($name:ident, $arena:ty, $key:ty) => {
        pub struct $name {
            arena: $arena,
            leavers: Vec<$key>,
        }

        impl Store for $name {
            type Key = $key;

            fn with_capacity(capacity: usize) -> Self {
                let leavers = Vec::with_capacity(capacity);
                Self { arena: <$arena>::with_capacity(capacity), leavers }
            }

            fn spawn(&mut self, bullets: &[Bullet], mut born: impl FnMut($key)) {
                bullets.iter().for_each(|&bullet| born(self.arena.insert(bullet)));
            }

            fn despawn(&mut self, key: $key) {
                self.arena.remove(key);
            }

            fn look_up(&mut self, keys: &[$key], visit: impl FnMut(&Bullet)) {
                keys.iter().filter_map(|&key| self.arena.get(key)).for_each(visit);
            }

            fn update(&mut self) {
                for (key, bullet) in self.arena.iter_mut() {
                    if !bullet.fly() {
                        leave(&mut self.leavers, key);
                    }
                }
                while let Some(key) = self.leavers.pop() {
                    self.despawn(key);
                }
            }

            fn for_each(&mut self, mut visit: impl FnMut(&Bullet)) {
                self.arena.iter().for_each(|(_, bullet)| visit(bullet));
            }
        }
    };
}

arena!(Slotmap, SlotMap<DefaultKey, Bullet>, DefaultKey);
arena!(DenseSlotmap, DenseSlotMap<DefaultKey, Bullet>, DefaultKey);
arena!(Thunderdome, thunderdome::Arena<Bullet>, thunderdome::Index);
arena!(Slab, slab::Slab<Bullet>, usize);

/// Out of line, so that a peer's loop keeps its values in registers.
#[cold]
fn leave<K>(leavers: &mut Vec<K>, key: K) {
    leavers.push(key);
}

pub struct Hecs {
    world: hecs::World,
    leavers: Vec<hecs::Entity>,
}

impl Store for Hecs {
    type Key = hecs::Entity;

    fn with_capacity(capacity: usize) -> Self {
        let mut world = hecs::World::new();
        world.reserve::<(Bullet,)>(capacity as u32);
        Self { world, leavers: Vec::with_capacity(capacity) }
    }

    fn spawn(&mut self, bullets: &[Bullet], born: impl FnMut(Self::Key)) {
        self.world.spawn_batch(bullets.iter().map(|&bullet| (bullet,))).for_each(born);
    }

    fn despawn(&mut self, key: Self::Key) {
        let _ = self.world.despawn(key);
    }

    fn look_up(&mut self, keys: &[Self::Key], visit: impl FnMut(&Bullet)) {
        let view = self.world.view_mut::<&Bullet>();
        keys.iter().filter_map(|&key| view.get(key)).for_each(visit);
    }

    fn update(&mut self) {
        for (key, bullet) in self.world.query_mut::<(hecs::Entity, &mut Bullet)>() {
            if !bullet.fly() {
                leave(&mut self.leavers, key);
            }
        }
        while let Some(key) = self.leavers.pop() {
            self.despawn(key);
        }
    }

    fn for_each(&mut self, visit: impl FnMut(&Bullet)) {
        self.world.query_mut::<&Bullet>().into_iter().for_each(visit);
    }
}

pub struct Boxed {
    bullet: Bullet,
    place: u32,
}

/// A `Vec<Box<T>>` as C++ would have it: a key is an unchecked pointer, and a box knows its place,
/// so that removing one is a swap. The boxes are held raw, since a `Box` may have no alias.
pub struct Boxes(Vec<NonNull<Boxed>>);

impl Store for Boxes {
    type Key = NonNull<Boxed>;

    fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    fn spawn(&mut self, bullets: &[Bullet], mut born: impl FnMut(Self::Key)) {
        for &bullet in bullets {
            let key = Box::leak(Box::new(Boxed { bullet, place: self.0.len() as u32 })).into();
            self.0.push(key);
            born(key);
        }
    }

    fn despawn(&mut self, key: Self::Key) {
        // SAFETY: the key is of a living box, which leaves the vector here.
        let place = unsafe { Box::from_raw(key.as_ptr()) }.place;
        self.0.swap_remove(place as usize);
        if let Some(moved) = self.0.get_mut(place as usize) {
            // SAFETY: every box in the vector is alive.
            unsafe { moved.as_mut() }.place = place;
        }
    }

    fn look_up(&mut self, keys: &[Self::Key], visit: impl FnMut(&Bullet)) {
        // SAFETY: the keys are of living boxes.
        keys.iter().map(|key| unsafe { &key.as_ref().bullet }).for_each(visit);
    }

    fn update(&mut self) {
        let mut leavers = Vec::new();
        for key in &mut self.0 {
            // SAFETY: every box in the vector is alive.
            if !unsafe { key.as_mut() }.bullet.fly() {
                leave(&mut leavers, *key);
            }
        }
        leavers.into_iter().for_each(|key| self.despawn(key));
    }

    fn for_each(&mut self, visit: impl FnMut(&Bullet)) {
        // SAFETY: every box in the vector is alive.
        self.0.iter().map(|key| unsafe { &key.as_ref().bullet }).for_each(visit);
    }
}

impl Drop for Boxes {
    fn drop(&mut self) {
        while let Some(&key) = self.0.last() {
            self.despawn(key);
        }
    }
}
