//! The one pass over a packed pool: it gives turns, and closes every gap behind it.
//!
//! Whole batches with no gap are taken a block at a time: one tight loop gives the turns, and one
//! copy moves the block up while it is still in L1. Only a batch with a death goes member by member.

use core::cell::Cell;

use super::PackedPool;
use super::batch::END;

/// A block ends with the batch that brings it to this size.
const BLOCK_BYTES: usize = 8 << 10;

/// How far a pass has come.
struct Progress {
    /// The next batch, and the last before it that is still in use.
    batch: u16,
    previous: u16,
    /// Where that batch starts. Nothing from here on has moved yet.
    start: usize,
    /// The gaps before that.
    closed: usize,
    /// Where the actors that have turns to take end, and where the newly born start.
    acting: usize,
    settled: usize,
}

/// The hot loop, on its own so that it keeps its values in registers.
#[inline(never)]
fn first_unkept<T>(actors: &mut [T], keep: &mut impl FnMut(&mut T) -> bool) -> Option<usize> {
    // `position` would count as it goes, which costs an instruction for each actor.
    let (count, mut rest) = (actors.len(), actors.iter_mut());
    (!rest.all(keep)).then(|| count - rest.len() - 1)
}

/// Moves the actors among `places` up over the `gaps` that come first.
/// Four at a step, which on ARMv7 is three instructions for each 16 bytes.
#[inline]
fn move_up<T: Copy>(places: &mut [T], gaps: usize) {
    let homes = Cell::from_mut(places).as_slice_of_cells();
    let (fours, rest) = homes.get(gaps..).unwrap_or_default().as_chunks::<4>();
    let copy = |actors: &[Cell<T>], homes: &[Cell<T>]| {
        actors.iter().zip(homes).for_each(|(actor, home)| home.set(actor.get()));
    };
    fours.iter().zip(homes.as_chunks::<4>().0).for_each(|(actors, homes)| copy(actors, homes));
    copy(rest, homes.get(4 * fours.len()..).unwrap_or_default());
}

impl<T: Copy, const N: usize, const BATCHES: usize> PackedPool<T, N, BATCHES> {
    /// Ends those before place `acting` that `keep` turns down, and leaves no gap.
    #[inline]
    pub(super) fn pass(&mut self, acting: usize, mut keep: impl FnMut(&mut T) -> bool) {
        let (batch, settled) = (self.oldest, self.settled);
        let mut at = Progress { batch, previous: END, start: 0, closed: 0, acting, settled };
        while let Some(batch) = self.batches.get(usize::from(at.batch)) {
            if batch.has_gaps() {
                self.pass_batch(&mut at, None, &mut keep);
                continue;
            }
            let end = self.block_end(&at);
            let block = self.actors.get_mut(at.start..end.min(acting)).unwrap_or_default();
            let unkept = first_unkept(block, &mut keep).map(|rank| at.start + rank);
            self.move_block(&mut at, unkept.unwrap_or(end));
            if unkept.is_some() {
                self.pass_batch(&mut at, unkept, &mut keep);
            }
        }
        self.actors.truncate(self.actors.len() - at.closed);
        (self.gaps, self.closed) = (0, self.closed + at.closed);
        self.set_limit();
    }

    /// Where the block that starts with the next batch ends.
    #[inline]
    fn block_end(&self, at: &Progress) -> usize {
        let enough = at.start + BLOCK_BYTES / size_of::<T>().clamp(1, BLOCK_BYTES);
        let (mut number, mut end) = (at.batch, at.start);
        while end < enough
            && let Some(batch) = self.batches.get(usize::from(number))
            && !batch.has_gaps()
        {
            (number, end) = (batch.next, batch.end.into());
        }
        end
    }

    /// Moves up the whole batches that lie before place `end`.
    #[inline(never)]
    fn move_block(&mut self, at: &mut Progress, end: usize) {
        let home = at.start - at.closed;
        while let Some(batch) = self.batches.get_mut(usize::from(at.batch))
            && usize::from(batch.end) <= end
        {
            (at.previous, at.batch, at.start) = (at.batch, batch.next, batch.end.into());
            batch.end -= at.closed as u16;
        }
        // The newest batch ends beyond the last actor.
        let places = home..at.start.min(self.actors.len());
        if at.closed != 0 {
            move_up(self.actors.get_mut(places).unwrap_or_default(), at.closed);
        }
    }

    /// Takes the next batch member by member. Those as far as place `unkept` have had their turns.
    #[inline(never)]
    fn pass_batch(
        &mut self,
        at: &mut Progress,
        unkept: Option<usize>,
        keep: &mut impl FnMut(&mut T) -> bool,
    ) {
        let Some(batch) = self.batches.get_mut(usize::from(at.batch)) else { return };
        let mut waiting = at.start..at.acting;
        if let Some(place) = unkept {
            batch.alive &= !batch.bits().nth(place - at.start).unwrap_or(0);
            waiting.start = place + 1;
        }
        for (bit, place) in batch.bits().zip(at.start..) {
            let Some(actor) = self.actors.get_mut(place) else { break };
            if batch.alive & bit != 0 && (!waiting.contains(&place) || keep(actor)) {
                let actor = *actor;
                if let Some(home) = self.actors.get_mut(place - at.closed) {
                    *home = actor;
                }
            } else {
                batch.alive &= !bit;
                at.closed += 1;
                self.settled -= usize::from(place < at.settled);
            }
        }
        let number = core::mem::replace(&mut at.batch, batch.next);
        at.start = batch.end.into();
        (batch.stored, batch.end) = (batch.alive, batch.end - at.closed as u16);
        if batch.stored == 0 {
            self.release(number, at.previous);
        } else {
            at.previous = number;
        }
    }
}
