//! A pool for small actors in their thousands, which lie side by side in spawn order.
//!
//! They move up as older ones die, so no table says where each one is. Instead every 32 spawns in
//! a row share a batch, which knows where they end and which of them are left. A handle names the
//! batch, and its generation the member.

mod batch;
mod pass;
mod saved;

use heapless::Vec;

use super::{Handle, Usage};
use batch::{Batch, END, MEMBERS};

/// Stands for the next generation while no batch can be had. No actor has it.
const NO_VACANCY: u32 = u32::MAX;

/// Room for up to `N` small actors, with the rules of a [`Pool`](super::Pool) and a faster pass over
/// all of them. Each death moves all younger actors, so large ones are better off in a `Pool`.
///
/// Every 32 spawns in a row take one batch, of 16 bytes, until the last of them dies. With the
/// default of `N` there is always one to spare. With fewer `BATCHES`, a spawn is also refused when
/// each of them is held by some survivor.
///
/// ```
/// use hadal_engine::pool::PackedPool;
///
/// let mut fry: PackedPool<u8, 4> = PackedPool::new();
/// fry.open(4);
/// let [_, second, third] = [1, 2, 3].map(|size| fry.spawn(size).unwrap());
/// fry.despawn(second);
/// fry.sweep();
/// assert_eq!((fry.as_slice(), fry.get(third)), (&[1, 3][..], Some(&3)));
/// ```
#[derive(Debug)]
#[repr(C)] // The counters first, where the shortest instructions reach them.
pub struct PackedPool<T, const N: usize, const BATCHES: usize = N> {
    /// The most places until the next sweep.
    limit: usize,
    /// That of the next spawn, which joins the newest batch.
    next_generation: u32,
    /// The dead that still have a place.
    gaps: usize,
    /// Gaps closed since the last sweep.
    closed: usize,
    /// The ends of the chain of batches in use, and the start of the chain of free ones.
    newest: u16,
    oldest: u16,
    free: u16,
    frozen: bool,
    spare_batches: usize,
    /// The actors before this place were born before the last sweep.
    settled: usize,
    /// How many actors the last sweep left.
    survivors: usize,
    capacity: usize,
    peak: u32,
    spawned: u32,
    refused: u32,
    batches: Vec<Batch, BATCHES>,
    actors: Vec<T, N>,
}

impl<T: Copy, const N: usize, const BATCHES: usize> Default for PackedPool<T, N, BATCHES> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Copy, const N: usize, const BATCHES: usize> PackedPool<T, N, BATCHES> {
    /// A pool with no room until [`PackedPool::open`]. All zeroes, so a `static` one costs no flash.
    pub const fn new() -> Self {
        const { assert!(0 < BATCHES && BATCHES <= N && N + MEMBERS as usize <= END as usize) };
        Self {
            limit: 0,
            next_generation: 0,
            gaps: 0,
            closed: 0,
            newest: 0,
            oldest: 0,
            free: 0,
            frozen: false,
            spare_batches: 0,
            settled: 0,
            survivors: 0,
            capacity: 0,
            peak: 0,
            spawned: 0,
            refused: 0,
            batches: Vec::new(),
            actors: Vec::new(),
        }
    }

    /// Empties the pool and makes room for `capacity` actors, at most `N`, with the same share of
    /// the batches. Spawns then get the same [`Handle::number`]s as in a new pool.
    pub fn open(&mut self, capacity: usize) {
        self.release_all();
        (self.newest, self.oldest, self.free) = (END, END, END);
        for (number, batch) in self.batches.iter_mut().enumerate().rev() {
            if batch.has_generations() {
                (batch.next, self.free) = (self.free, number as u16);
            }
        }
        self.capacity = capacity.min(N);
        self.spare_batches = self.batch_capacity();
        self.sweep();
    }

    fn batch_capacity(&self) -> usize {
        (self.capacity * BATCHES).div_ceil(N)
    }

    /// Adds `actor`, as the newest. A full pool refuses, and counts it.
    #[inline]
    pub fn spawn(&mut self, actor: T) -> Option<Handle<T>> {
        if self.actors.len() >= self.limit || self.actors.push(actor).is_err() {
            self.refused = self.refused.saturating_add(1);
            return None;
        }
        let handle = Handle::new(self.newest, self.next_generation);
        self.next_generation += 1;
        if self.next_generation.is_multiple_of(MEMBERS) {
            self.start_batch();
        }
        Some(handle)
    }

    /// Gives the next spawns a batch. If none can be had, they are refused until the next sweep.
    #[cold]
    #[inline(never)]
    fn start_batch(&mut self) {
        self.next_generation = self.take_free_batch().unwrap_or(NO_VACANCY);
        self.set_limit();
    }

    /// Makes a free batch, or one that has never been used, the newest. Gives its first generation.
    fn take_free_batch(&mut self) -> Option<u32> {
        let spare_batches = self.spare_batches.checked_sub(1)?;
        if self.free == END {
            self.batches.push(Batch::FRESH).ok()?;
            self.free = self.batches.len() as u16 - 1;
        }
        let (number, end) = (self.free, self.actors.len() as u16 + MEMBERS as u16);
        let batch = self.batches.get_mut(usize::from(number))?;
        let Batch { first_generation, next: next_free, .. } = *batch;
        *batch = Batch { first_generation, alive: u32::MAX, stored: u32::MAX, end, next: END };
        *self.link_after(self.newest) = number;
        (self.newest, self.free, self.spare_batches) = (number, next_free, spare_batches);
        Some(first_generation)
    }

    fn set_limit(&mut self) {
        let has_vacancy = self.next_generation != NO_VACANCY;
        self.limit = if has_vacancy { self.capacity - self.closed } else { 0 };
    }

    /// Frees or retires the batch `number`, which follows `previous`. Its handles miss from now on.
    #[inline(never)]
    fn release(&mut self, number: u16, previous: u16) {
        let Some(batch) = self.batches.get_mut(usize::from(number)) else { return };
        let next = batch.next;
        (batch.alive, batch.stored) = (0, 0);
        batch.first_generation += MEMBERS;
        if batch.has_generations() {
            (batch.next, self.free) = (self.free, number);
        }
        *self.link_after(previous) = next;
        if number == self.newest {
            self.newest = previous;
        }
        self.spare_batches += 1;
    }

    fn release_all(&mut self) {
        while usize::from(self.oldest) < self.batches.len() {
            self.release(self.oldest, END);
        }
        self.closed += self.actors.len();
        self.actors.clear();
        (self.gaps, self.settled, self.next_generation) = (0, 0, NO_VACANCY);
    }

    /// What names the batch in use that follows `batch`; for [`END`], the oldest.
    #[inline]
    fn link_after(&mut self, batch: u16) -> &mut u16 {
        self.batches.get_mut(usize::from(batch)).map_or(&mut self.oldest, |batch| &mut batch.next)
    }

    /// Ends an actor at once. Its room is free after the next sweep. False if it was already gone.
    #[inline]
    pub fn despawn(&mut self, handle: Handle<T>) -> bool {
        // Only a handle from another pool or a damaged snapshot can name one not yet spawned.
        if handle.slot == self.newest && handle.generation >= self.next_generation {
            return false;
        }
        let Some(batch) = self.batches.get_mut(usize::from(handle.slot)) else { return false };
        let Some(member) = batch.living(handle.generation) else { return false };
        batch.alive ^= 1 << member;
        self.gaps += 1;
        true
    }

    #[inline]
    fn place_of(&self, handle: Handle<T>) -> Option<usize> {
        self.batches.get(usize::from(handle.slot))?.place_of(handle.generation)
    }

    /// The actor, if it is still alive.
    #[inline]
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        self.actors.get(self.place_of(handle)?)
    }

    /// The actor, if it is still alive.
    #[inline]
    pub fn get_mut(&mut self, handle: Handle<T>) -> Option<&mut T> {
        let place = self.place_of(handle)?;
        self.actors.get_mut(place)
    }

    /// How many actors are alive.
    #[inline]
    pub fn count(&self) -> usize {
        self.actors.len() - self.gaps
    }

    /// The actors, oldest first. After a sweep these are exactly the living; before it, some may
    /// have been despawned.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        &self.actors
    }

    /// The batches that are chained from `first`, with their numbers.
    #[inline]
    fn chain(&self, first: u16) -> impl Iterator<Item = (u16, &Batch)> {
        let numbered = |number| Some((number, self.batches.get(usize::from(number))?));
        core::iter::successors(numbered(first), move |(_, batch)| numbered(batch.next))
    }

    /// Every living actor, oldest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        let handles = self.chain(self.oldest).flat_map(|(number, batch)| {
            let handle =
                move |bit: u32| Handle::new(number, batch.first_generation + bit.trailing_zeros());
            batch.bits().map(move |bit| (batch.alive & bit != 0).then(|| handle(bit)))
        });
        handles.zip(&self.actors).filter_map(|(handle, actor)| Some((handle?, actor)))
    }

    /// Calls `keep` on every living actor, frozen or newly born, and despawns those it turns down.
    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(&mut T) -> bool) {
        self.pass(self.actors.len(), keep);
    }

    /// Gives each actor its turn, and despawns those for which `act` returns false.
    /// A frozen pool gives no turns, and actors born in this frame first act in the next.
    ///
    /// The living move up while they are in the cache, which spares the sweep a pass of its own.
    #[inline]
    pub fn update(&mut self, act: impl FnMut(&mut T) -> bool) {
        if !self.frozen {
            self.pass(self.settled, act);
        }
    }

    /// Despawns every actor.
    pub fn clear(&mut self) {
        self.release_all();
        self.start_batch();
    }

    /// Stops or restarts the actors' turns. They can still be seen, changed, spawned and removed.
    pub fn freeze(&mut self, frozen: bool) {
        self.frozen = frozen;
    }

    /// Ends the frame: frees the room of the dead, and lets the newly born act.
    pub fn sweep(&mut self) {
        let taken = self.actors.len() + self.closed;
        self.peak = self.peak.max(taken as u32);
        self.spawned = self.spawned.wrapping_add((taken - self.survivors) as u32);
        if self.gaps != 0 {
            self.pass(0, |_| true);
        }
        debug_assert!(self.actors.len() <= self.capacity, "more actors than places");
        (self.settled, self.survivors, self.closed) = (self.count(), self.count(), 0);
        if self.next_generation == NO_VACANCY {
            self.start_batch();
        }
        self.set_limit();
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
