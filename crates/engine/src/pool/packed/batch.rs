//! The record that 32 actors, spawned one after another, share.

use crate::persist::Persist;

/// How many actors are spawned into one batch.
pub(super) const MEMBERS: u32 = u32::BITS;
/// Ends a chain of batches. None has this number.
pub(super) const END: u16 = u16::MAX;

/// Member `n` has generation `first_generation + n`, and bit `n` of each mask.
/// Members that are yet to be spawned count as alive, so that a spawn need not touch its batch.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))] // So that none lies across two cache lines.
#[derive(Persist)]
pub(super) struct Batch {
    /// A multiple of [`MEMBERS`], which only ever grows.
    pub(super) first_generation: u32,
    pub(super) alive: u32,
    /// The members that have a place: the living, and the dead whose gaps are still open.
    pub(super) stored: u32,
    /// The place after its last member.
    pub(super) end: u16,
    /// The next younger batch, or the next free one.
    pub(super) next: u16,
}

impl Batch {
    /// One that has never been used. Generation 0 is that of `Handle::NONE`.
    pub(super) const FRESH: Self =
        Self { first_generation: MEMBERS, alive: 0, stored: 0, end: 0, next: END };

    /// Whether it can be used once more. One that cannot is retired.
    pub(super) fn has_generations(&self) -> bool {
        self.first_generation.is_multiple_of(MEMBERS)
            && (MEMBERS..=u32::MAX - MEMBERS).contains(&self.first_generation)
    }

    #[inline]
    pub(super) fn has_gaps(&self) -> bool {
        self.alive != self.stored
    }

    /// Which member has `generation`, if it is alive.
    #[inline]
    pub(super) fn living(&self, generation: u32) -> Option<u32> {
        let member = generation.wrapping_sub(self.first_generation);
        (self.alive.checked_shr(member)? & 1 == 1).then_some(member)
    }

    /// Where the actor of `generation` lies, if it is alive.
    #[inline]
    pub(super) fn place_of(&self, generation: u32) -> Option<usize> {
        let from_end = (self.stored >> self.living(generation)?).count_ones();
        Some(usize::from(self.end).wrapping_sub(from_end as usize))
    }

    /// The bit of each stored member, in the order of their places.
    #[inline]
    pub(super) fn bits(&self) -> impl Iterator<Item = u32> + use<> {
        let mut left = self.stored;
        core::iter::from_fn(move || {
            let bit = left & left.wrapping_neg();
            left ^= bit;
            (bit != 0).then_some(bit)
        })
    }
}
