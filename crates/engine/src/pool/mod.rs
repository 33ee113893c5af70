//! Preallocated actors behind generation handles.
//!
//! Actors are visited in spawn order, so overlapping sprites never flicker. Those of a [`Pool`] never
//! move; a [`PackedPool`] keeps small ones side by side, and a [`ProjectilePool`] in columns.
//! A slot's generation is odd while it has a tenant and only ever grows; a slot that runs out of
//! generations is retired, so a stale handle never resolves.

mod handle;
mod packed;
mod projectile;
mod roster;
mod saved;
mod usage;

use core::cell::Cell;

use heapless::Vec;

pub use handle::Handle;
pub use packed::PackedPool;
pub use projectile::{Projectile, ProjectilePool};
use usage::Counters;
pub use usage::Usage;

/// A slot that reaches this generation is never used again.
const RETIRED: u32 = u32::MAX - 1;

#[inline]
const fn is_alive(generation: u32) -> bool {
    generation & 1 == 1
}

/// A place in a pool's spawn order that borrows nothing, so the loop's body may spawn and despawn
/// freely. It is valid until the next sweep.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    next: usize,
    end: usize,
}

impl Cursor {
    #[inline]
    pub(crate) fn is_done(&self) -> bool {
        self.next >= self.end
    }
}

/// Room for up to `N` actors of one kind.
///
/// ```
/// use hadal_engine::pool::Pool;
///
/// let mut fish: Pool<u8, 2> = Pool::new();
/// fish.open(2);
/// let first = fish.spawn(7).unwrap();
/// assert_eq!(fish.get(first), Some(&7));
/// fish.despawn(first);
/// fish.sweep();
/// fish.spawn(9);
/// assert_eq!(fish.get(first), None);
/// ```
#[derive(Debug)]
#[repr(C)] // In this order, a spawn and a despawn take the fewest instructions on ARMv7.
pub struct Pool<T, const N: usize> {
    /// Actors in the spawn order that have died since the last sweep.
    dead: usize,
    /// Length of the spawn order at the last sweep: those after it were born in this frame.
    settled: usize,
    capacity: usize,
    counters: Counters,
    frozen: bool,
    /// How many of `slots` are taken.
    taken: usize,
    /// Every usable slot: those taken, in spawn order, and then the free ones.
    slots: Vec<u16, N>,
    actors: Vec<T, N>,
    /// Apart from the actors, so that none of those need straddle two cache lines.
    generations: [u32; N],
    /// Which slots' actors have died since the last sweep. A pass over all actors asks this, which
    /// stays in L1, and leaves the generations alone.
    fallen: [bool; N],
}

impl<T: Copy + Default, const N: usize> Default for Pool<T, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Copy + Default, const N: usize> Pool<T, N> {
    /// A pool with no slots until [`Pool::open`]. All zeroes, so a `static` one costs no flash.
    pub const fn new() -> Self {
        const { assert!(N <= u16::MAX as usize) };
        Self {
            dead: 0,
            settled: 0,
            capacity: 0,
            counters: Counters::ZERO,
            frozen: false,
            taken: 0,
            slots: Vec::new(),
            fallen: [false; N],
            generations: [0; N],
            actors: Vec::new(),
        }
    }

    /// Empties the pool and puts `capacity` slots, at most `N`, into use. For start-up: it visits
    /// every slot, so that no spawn ever has to prepare one.
    pub fn open(&mut self, capacity: usize) {
        self.clear();
        self.sweep();
        self.capacity = capacity.min(N);
        while self.actors.len() < self.capacity && self.actors.push(T::default()).is_ok() {}
        self.slots.clear();
        for (index, &generation) in (0..=u16::MAX).zip(&self.generations).take(self.capacity) {
            if generation != RETIRED {
                let _ = self.slots.push(index);
            }
        }
    }

    #[inline]
    fn order(&self) -> &[u16] {
        self.slots.get(..self.taken).unwrap_or_default()
    }

    /// Adds `actor`, overwriting all of the slot's last tenant. A full pool refuses, and counts it.
    #[inline]
    pub fn spawn(&mut self, actor: T) -> Option<Handle<T>> {
        let Some(&index) = self.slots.get(self.taken) else { return self.refuse() };
        self.taken += 1;
        *self.actors.get_mut(usize::from(index))? = actor;
        let generation = self.generations.get_mut(usize::from(index))?;
        *generation |= 1;
        Some(Handle::new(index, *generation))
    }

    /// As [`Pool::spawn`], but refuses rather than leave fewer than `reserved` slots free.
    pub fn spawn_leaving(&mut self, reserved: usize, actor: T) -> Option<Handle<T>> {
        if self.room() > reserved { self.spawn(actor) } else { self.refuse() }
    }

    #[cold]
    pub(crate) fn refuse(&mut self) -> Option<Handle<T>> {
        self.counters.refuse(1);
        None
    }

    /// Ends an actor at once. Its slot is free after the next sweep. False if it was already gone.
    #[inline]
    pub fn despawn(&mut self, handle: Handle<T>) -> bool {
        let Some(generation) = self.generations.get_mut(handle.index()) else { return false };
        if !is_alive(handle.generation) || *generation != handle.generation {
            return false;
        }
        *generation += 1;
        self.dead += 1;
        if let Some(fallen) = self.fallen.get_mut(handle.index()) {
            *fallen = true;
        }
        true
    }

    #[inline]
    fn is_current(&self, handle: Handle<T>) -> bool {
        self.generations.get(handle.index()) == Some(&handle.generation)
            && is_alive(handle.generation)
    }

    /// The actor, if it is still alive.
    #[inline]
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        if self.is_current(handle) { self.actors.get(handle.index()) } else { None }
    }

    /// The actor, if it is still alive.
    #[inline]
    pub fn get_mut(&mut self, handle: Handle<T>) -> Option<&mut T> {
        if self.is_current(handle) { self.actors.get_mut(handle.index()) } else { None }
    }

    /// How many actors are alive.
    #[inline]
    pub fn count(&self) -> usize {
        self.taken - self.dead
    }

    /// How many spawns would succeed before the next sweep.
    #[inline]
    pub fn room(&self) -> usize {
        self.slots.len() - self.taken
    }

    /// Every living actor, oldest first.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Handle<T>, &T)> + Clone {
        let actors = self.actors.as_slice();
        self.order().iter().filter_map(move |&index| {
            let actor = actors.get(usize::from(index))?;
            let generation = self.generations.get(usize::from(index)).copied()?;
            is_alive(generation).then_some((Handle::new(index, generation), actor))
        })
    }

    /// Calls `keep` on every living actor, frozen or newly born, and despawns those it turns down.
    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(&mut T) -> bool) {
        self.retain_first(self.taken, keep);
    }

    /// Gives each actor its turn, and despawns those for which `act` returns false.
    /// A frozen pool gives no turns, and actors born in this frame first act in the next.
    #[inline]
    pub fn update(&mut self, act: impl FnMut(&mut T) -> bool) {
        self.retain_first(self.acting().end, act);
    }

    #[inline]
    fn retain_first(&mut self, count: usize, mut keep: impl FnMut(&mut T) -> bool) {
        // Of one length, so that one bounds check serves both.
        let actors = self.actors.as_mut_slice();
        let Some(fallen) = self.fallen.get_mut(..actors.len()) else { return };
        for index in self.slots.get(..count).unwrap_or_default().iter().map(|&it| usize::from(it)) {
            if let Some(fallen @ false) = fallen.get_mut(index)
                && let Some(actor) = actors.get_mut(index)
                && !keep(actor)
                && let Some(generation) = self.generations.get_mut(index)
            {
                (*generation, *fallen) = (*generation + 1, true);
                self.dead += 1;
            }
        }
    }

    /// A cursor over the actors to which [`Pool::update`] would give a turn.
    pub fn acting(&self) -> Cursor {
        Cursor { next: 0, end: if self.frozen { 0 } else { self.settled } }
    }

    /// A cursor over every actor that is alive now.
    pub fn all(&self) -> Cursor {
        Cursor { next: 0, end: self.taken }
    }

    /// Moves `cursor` to the next actor that is still alive.
    #[inline]
    pub fn next(&self, cursor: &mut Cursor) -> Option<Handle<T>> {
        while cursor.next < cursor.end.min(self.taken) {
            let index = *self.slots.get(cursor.next)?;
            let generation = *self.generations.get(usize::from(index))?;
            cursor.next += 1;
            if is_alive(generation) {
                return Some(Handle::new(index, generation));
            }
        }
        None
    }

    /// As [`Pool::next`], and also gives the actor.
    #[inline]
    pub fn next_mut(&mut self, cursor: &mut Cursor) -> Option<(Handle<T>, &mut T)> {
        let handle = self.next(cursor)?;
        Some((handle, self.actors.get_mut(handle.index())?))
    }

    /// Moves `cursor` on until `is_wanted` says so of a living actor, which it is given with the
    /// index of its slot, and the address of the next for a prefetch.
    /// Where most actors need little, this is much faster than [`Pool::next_mut`].
    #[inline(always)]
    pub(crate) fn find_next(
        &mut self,
        cursor: &mut Cursor,
        mut is_wanted: impl FnMut(usize, &mut T, *const u8) -> bool,
    ) -> Option<Handle<T>> {
        let actors = self.actors.as_mut_slice();
        let fallen = self.fallen.get(..actors.len())?;
        let mut order = self.slots.get(cursor.next..cursor.end)?;
        while let Some((&slot, later)) = order.split_first() {
            let index = usize::from(slot);
            order = later;
            let next = actors.as_ptr().wrapping_add(later.first().copied().unwrap_or(slot).into());
            if !*fallen.get(index)? && is_wanted(index, actors.get_mut(index)?, next.cast()) {
                cursor.next = cursor.end - order.len();
                return Some(Handle::new(slot, *self.generations.get(index)?));
            }
        }
        None
    }

    /// The living actor in the slot of this [`Handle::index`].
    #[inline]
    pub(crate) fn in_slot(&self, index: usize) -> Option<&T> {
        self.actors
            .get(index)
            .filter(|_| self.generations.get(index).is_some_and(|&it| is_alive(it)))
    }

    #[inline]
    pub(crate) fn in_slot_mut(&mut self, index: usize) -> Option<&mut T> {
        self.in_slot(index)?;
        self.actors.get_mut(index)
    }

    #[inline]
    pub(crate) fn is_frozen(&self) -> bool {
        self.frozen
    }

    /// Whether any were born since the last sweep.
    #[inline]
    pub(crate) fn has_newborn(&self) -> bool {
        self.taken != self.settled
    }

    /// Despawns every actor.
    pub fn clear(&mut self) {
        self.retain(|_| false);
    }

    /// Stops or restarts the actors' turns. They can still be seen, changed, spawned and removed.
    pub fn freeze(&mut self, frozen: bool) {
        self.frozen = frozen;
    }

    /// Ends the frame: frees the slots of the dead, and lets the newly born act.
    #[inline]
    pub fn sweep(&mut self) {
        self.counters.end_frame(self.taken, self.settled);
        debug_assert_eq!(self.count(), self.iter().count(), "the dead are miscounted");
        if self.dead > 0 {
            self.free_the_dead();
        }
        (self.dead, self.settled) = (0, self.taken);
    }

    /// Moves the living to the front, in order, which leaves the dead first among the free.
    #[inline(never)]
    fn free_the_dead(&mut self) {
        let order = self.slots.get_mut(..self.taken).unwrap_or_default();
        let order = Cell::from_mut(order).as_slice_of_cells();
        let mut places = order.iter();
        for entry in order {
            let index = entry.get();
            if let Some(false) = self.fallen.get(usize::from(index)) {
                let Some(place) = places.next() else { break };
                entry.set(place.replace(index));
            }
        }
        self.taken -= places.len();
        let is_retired = |index: u16| self.generations.get(usize::from(index)) == Some(&RETIRED);
        let mut any_retired = false;
        for index in places.map(Cell::get) {
            if let Some(fallen) = self.fallen.get_mut(usize::from(index)) {
                *fallen = false;
            }
            any_retired |= is_retired(index);
        }
        if any_retired {
            self.slots.retain(|&index| !is_retired(index));
        }
    }

    /// The pool's counters.
    pub fn usage(&self) -> Usage {
        self.counters.usage(self.count(), self.capacity)
    }

    /// Starts the counters again.
    pub fn reset_usage(&mut self) {
        self.counters = Counters::ZERO;
    }
}
