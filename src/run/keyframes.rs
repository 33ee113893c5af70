//! Earlier states of a run, for rewinding and seeking. Keyframes are numbered, and each number has
//! one slot, so a new one pushes out the one that is a whole round older.

use hadal_engine::persist::{Persist, VersionedReader, Writer};

use super::Run;
use crate::formats::envelope::{FORMAT_VERSION, MAX_STATE_BYTES};

pub(crate) const KEYFRAME_BYTES: usize = MAX_STATE_BYTES;

/// Each slot holds an `Option` of its keyframe's number, and then the run.
#[derive(Debug)]
pub(crate) struct Keyframes<'a>(&'a mut [[u8; KEYFRAME_BYTES]]);

impl<'a> Keyframes<'a> {
    /// `memory` must be [cleared](Keyframes::clear) before its first use.
    pub fn new(memory: &'a mut [u8]) -> Self {
        Self(memory.as_chunks_mut().0)
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|slot| None::<u32>.save(&mut Writer::new(slot)));
    }

    pub(super) fn slots(&self) -> u32 {
        self.0.len() as u32
    }

    fn slot_mut(&mut self, number: u32) -> Option<&mut [u8; KEYFRAME_BYTES]> {
        self.0.get_mut(number.checked_rem(self.slots())? as usize)
    }

    fn find(&self, number: u32) -> Option<VersionedReader<'_>> {
        let slot = self.0.get(number.checked_rem(self.slots())? as usize)?;
        let mut from = VersionedReader::new(slot, FORMAT_VERSION);
        (from.read() == Ok(Some(number))).then_some(from)
    }

    pub(super) fn has(&self, number: u32) -> bool {
        self.find(number).is_some()
    }

    /// Keeps `run` under `number`, unless that is kept already.
    pub(super) fn keep(&mut self, number: u32, run: &Run) {
        if !self.has(number)
            && let Some(slot) = self.slot_mut(number)
        {
            let mut out = Writer::new(slot);
            Some(number).save(&mut out);
            run.save(&mut out);
        }
    }

    pub(super) fn forget(&mut self, number: u32) {
        if self.has(number)
            && let Some(slot) = self.slot_mut(number)
        {
            None::<u32>.save(&mut Writer::new(slot));
        }
    }

    /// Makes `run` what it was at `number`, if that is kept.
    pub(super) fn restore(&self, number: u32, run: &mut Run) -> bool {
        let Some(mut from) = self.find(number) else { return false };
        let is_restored = run.restore(run.sim.revision(), &mut from).is_ok();
        debug_assert!(is_restored, "a keyframe is damaged in `{}`", from.failed_field());
        if !is_restored {
            run.open();
        }
        is_restored
    }
}
