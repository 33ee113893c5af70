//! Preallocated actors behind generation handles.
//!
//! Actors never move, and are visited in spawn order, so overlapping sprites never flicker.
//! A slot's generation is odd while it has a tenant and only ever grows; a slot that runs out of
//! generations is retired, so a stale handle never resolves.

mod handle;
mod saved;

use heapless::Vec;

pub use handle::Handle;

/// A slot that reaches this generation is never used again.
const RETIRED: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Debug, Default)]
struct Slot<T> {
    generation: u32,
    actor: T,
}

impl<T> Slot<T> {
    #[inline]
    fn is_alive(&self) -> bool {
        self.generation & 1 == 1
    }
}

/// How full a pool is, and has been since [`Pool::reset_usage`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Actors alive now.
    pub alive: u32,
    /// Slots in the pool.
    pub capacity: u32,
    /// Most slots taken at the end of any frame, counting those of the newly dead.
    pub peak: u32,
    /// Spawns up to the last sweep. Wraps.
    pub spawned: u32,
    /// Spawns refused because the pool was full.
    pub refused: u32,
}

/// A place in a pool's spawn order that borrows nothing, so the loop's body may spawn and despawn
/// freely. It is valid until the next sweep.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    next: usize,
    end: usize,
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
#[repr(C)] // The counters come first, beside the lengths that a spawn reads.
pub struct Pool<T, const N: usize> {
    /// Actors in `order` that have died since the last sweep.
    dead: usize,
    /// Length of `order` at the last sweep: those after it were born in this frame.
    settled: usize,
    capacity: usize,
    peak: u32,
    spawned: u32,
    refused: u32,
    frozen: bool,
    free: Vec<u16, N>,
    order: Vec<u16, N>,
    slots: Vec<Slot<T>, N>,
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
            peak: 0,
            spawned: 0,
            refused: 0,
            frozen: false,
            free: Vec::new(),
            order: Vec::new(),
            slots: Vec::new(),
        }
    }

    /// Empties the pool and puts `capacity` slots, at most `N`, into use. For start-up: it visits
    /// every slot, so that no spawn ever has to prepare one.
    pub fn open(&mut self, capacity: usize) {
        self.clear();
        self.sweep();
        self.capacity = capacity.min(N);
        while self.slots.len() < self.capacity && self.slots.push(Slot::default()).is_ok() {}
        self.free.clear();
        for (index, slot) in self.slots.iter().enumerate().take(self.capacity).rev() {
            if slot.generation != RETIRED {
                let _ = self.free.push(index as u16);
            }
        }
    }

    /// Adds `actor`, overwriting all of the slot's last tenant. A full pool refuses, and counts it.
    #[inline]
    pub fn spawn(&mut self, actor: T) -> Option<Handle<T>> {
        let Some(index) = self.free.pop() else { return self.refuse() };
        let slot = self.slots.get_mut(usize::from(index))?;
        *slot = Slot { generation: slot.generation | 1, actor };
        // Every slot is in at most one list, so there is room.
        let _ = self.order.push(index);
        Some(Handle::new(index, slot.generation))
    }

    /// As [`Pool::spawn`], but refuses rather than leave fewer than `reserved` slots free.
    pub fn spawn_leaving(&mut self, reserved: usize, actor: T) -> Option<Handle<T>> {
        if self.room() > reserved { self.spawn(actor) } else { self.refuse() }
    }

    #[cold]
    fn refuse(&mut self) -> Option<Handle<T>> {
        self.refused = self.refused.saturating_add(1);
        None
    }

    /// Ends an actor at once. Its slot is free after the next sweep. False if it was already gone.
    #[inline]
    pub fn despawn(&mut self, handle: Handle<T>) -> bool {
        let Some(slot) = self.slot_mut(handle) else { return false };
        slot.generation += 1;
        self.dead += 1;
        true
    }

    #[inline]
    fn slot_mut(&mut self, handle: Handle<T>) -> Option<&mut Slot<T>> {
        let slot = self.slots.get_mut(usize::from(handle.slot))?;
        (slot.generation == handle.generation && slot.is_alive()).then_some(slot)
    }

    /// The actor, if it is still alive.
    #[inline]
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        let slot = self.slots.get(usize::from(handle.slot))?;
        (slot.generation == handle.generation && slot.is_alive()).then_some(&slot.actor)
    }

    /// The actor, if it is still alive.
    #[inline]
    pub fn get_mut(&mut self, handle: Handle<T>) -> Option<&mut T> {
        self.slot_mut(handle).map(|slot| &mut slot.actor)
    }

    /// How many actors are alive.
    #[inline]
    pub fn count(&self) -> usize {
        self.order.len() - self.dead
    }

    /// How many spawns would succeed before the next sweep.
    #[inline]
    pub fn room(&self) -> usize {
        self.free.len()
    }

    /// Every living actor, oldest first.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Handle<T>, &T)> {
        self.order.iter().filter_map(|&index| {
            let slot = self.slots.get(usize::from(index))?;
            slot.is_alive().then_some((Handle::new(index, slot.generation), &slot.actor))
        })
    }

    /// Calls `keep` on every living actor, frozen or newly born, and despawns those it turns down.
    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(&mut T) -> bool) {
        self.retain_first(self.order.len(), keep);
    }

    /// Gives each actor its turn, and despawns those for which `act` returns false.
    /// A frozen pool gives no turns, and actors born in this frame first act in the next.
    #[inline]
    pub fn update(&mut self, act: impl FnMut(&mut T) -> bool) {
        self.retain_first(self.acting().end, act);
    }

    #[inline]
    fn retain_first(&mut self, count: usize, mut keep: impl FnMut(&mut T) -> bool) {
        let slots = self.slots.as_mut_slice();
        for &index in self.order.get(..count).unwrap_or_default() {
            if let Some(slot) = slots.get_mut(usize::from(index))
                && slot.is_alive()
                && !keep(&mut slot.actor)
            {
                slot.generation += 1;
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
        Cursor { next: 0, end: self.order.len() }
    }

    /// Moves `cursor` to the next actor that is still alive.
    #[inline]
    pub fn next(&self, cursor: &mut Cursor) -> Option<Handle<T>> {
        while cursor.next < cursor.end {
            let index = *self.order.get(cursor.next)?;
            let slot = self.slots.get(usize::from(index))?;
            cursor.next += 1;
            if slot.is_alive() {
                return Some(Handle::new(index, slot.generation));
            }
        }
        None
    }

    /// As [`Pool::next`], and also gives the actor.
    #[inline]
    pub fn next_mut(&mut self, cursor: &mut Cursor) -> Option<(Handle<T>, &mut T)> {
        let handle = self.next(cursor)?;
        Some((handle, &mut self.slots.get_mut(usize::from(handle.slot))?.actor))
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
    pub fn sweep(&mut self) {
        let taken = self.order.len();
        self.peak = self.peak.max(taken as u32);
        self.spawned = self.spawned.wrapping_add((taken - self.settled) as u32);
        if self.dead > 0 {
            let (slots, free) = (self.slots.as_slice(), &mut self.free);
            self.order.retain(|&index| match slots.get(usize::from(index)) {
                Some(slot) if slot.is_alive() => true,
                Some(slot) if slot.generation != RETIRED => free.push(index).is_err(),
                _ => false,
            });
        }
        self.dead = 0;
        self.settled = self.order.len();
    }

    /// The pool's counters.
    pub fn usage(&self) -> Usage {
        Usage {
            alive: self.count() as u32,
            capacity: self.capacity as u32,
            peak: self.peak,
            spawned: self.spawned,
            refused: self.refused,
        }
    }

    /// Starts the counters again.
    pub fn reset_usage(&mut self) {
        (self.peak, self.spawned, self.refused) = (0, 0, 0);
    }
}
