//! A pool in a snapshot: its generations, its spawn order with the living actors, its free list.
//! A hash takes only the living actors, so it does not depend on what earlier runs left behind.

use super::{Pool, RETIRED, Slot};
use crate::persist::{Damaged, Persist, Reader, Writer};

impl<T: Persist + Copy + Default, const N: usize> Persist for Pool<T, N> {
    fn save(&self, out: &mut Writer<'_>) {
        self.frozen.save(out);
        if out.is_hash() {
            (self.count() as u16).save(out);
        } else {
            [self.capacity as u16, self.settled as u16].save(out);
            [self.peak, self.spawned, self.refused].save(out);
            self.slots.iter().take(self.capacity).for_each(|slot| slot.generation.save(out));
            self.order.save(out);
            self.free.save(out);
        }
        self.iter().for_each(|(_, actor)| actor.save(out));
    }

    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        let loaded = self.load_fields(from);
        if loaded.is_err() {
            // The lists may disagree with the slots, so leave an unopened pool.
            self.slots.clear();
            self.order.clear();
            self.free.clear();
            (self.dead, self.settled, self.capacity) = (0, 0, 0);
        }
        loaded
    }
}

impl<T: Persist + Copy + Default, const N: usize> Pool<T, N> {
    fn load_fields(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        self.frozen.load(from)?;
        [self.capacity, self.settled] = from.read::<[u16; 2]>()?.map(usize::from);
        [self.peak, self.spawned, self.refused] = from.read()?;
        self.slots.clear();
        for _ in 0..self.capacity {
            let slot = Slot { generation: from.read()?, actor: T::default() };
            Damaged::unless(slot.generation <= RETIRED && self.slots.push(slot).is_ok())?;
        }
        self.order.load(from)?;
        self.free.load(from)?;
        self.check_lists()?;
        self.dead = 0;
        for &index in &self.order {
            match self.slots.get_mut(usize::from(index)) {
                Some(slot) if slot.is_alive() => slot.actor.load(from)?,
                _ => self.dead += 1,
            }
        }
        Damaged::unless(self.settled <= self.order.len())
    }

    /// Checks that no slot is listed twice, that the living are all in the spawn order, and that
    /// only usable slots are free.
    fn check_lists(&self) -> Result<(), Damaged> {
        let mut listed = [false; N];
        for &index in self.order.iter().chain(&self.free) {
            let seen = listed.get_mut(usize::from(index)).ok_or(Damaged)?;
            Damaged::unless(usize::from(index) < self.capacity && !core::mem::replace(seen, true))?;
        }
        let usable = |slot: &Slot<T>| !slot.is_alive() && slot.generation != RETIRED;
        Damaged::unless(
            self.slots.iter().zip(listed).all(|(slot, seen)| seen || !slot.is_alive())
                && self.free.iter().all(|&i| self.slots.get(usize::from(i)).is_some_and(usable)),
        )
    }
}
