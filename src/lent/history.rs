//! Earlier moments of the world, for rewinding and seeking. Moments are numbered, and each number
//! has one slot, so a new moment pushes out the one that is a whole round older.

use hadal_engine::persist::{Persist, Reader, Writer};

use crate::envelope::MAX_STATE_BYTES;
use crate::world::World;

pub(super) const SLOT_BYTES: usize = MAX_STATE_BYTES;

/// Each slot holds an `Option` of its moment's number, and then the world.
#[derive(Debug, Default)]
pub(crate) struct History<'a>(&'a mut [[u8; SLOT_BYTES]]);

impl<'a> History<'a> {
    pub fn new(memory: &'a mut [u8]) -> Self {
        let mut history = Self(memory.as_chunks_mut().0);
        history.clear();
        history
    }

    pub fn slots(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|slot| None::<u32>.save(&mut Writer::new(slot)));
    }

    fn slot_mut(&mut self, moment: u32) -> Option<&mut [u8; SLOT_BYTES]> {
        self.0.get_mut(moment.checked_rem(self.slots())? as usize)
    }

    fn find(&self, moment: u32) -> Option<Reader<'_>> {
        let mut from = Reader(self.0.get(moment.checked_rem(self.slots())? as usize)?);
        (from.read() == Ok(Some(moment))).then_some(from)
    }

    pub fn has(&self, moment: u32) -> bool {
        self.find(moment).is_some()
    }

    /// Keeps `world` as `moment`, unless that is kept already.
    pub fn keep(&mut self, moment: u32, world: &World) {
        if !self.has(moment)
            && let Some(slot) = self.slot_mut(moment)
        {
            let mut out = Writer::new(slot);
            Some(moment).save(&mut out);
            world.save(&mut out);
        }
    }

    pub fn forget(&mut self, moment: u32) {
        if self.has(moment)
            && let Some(slot) = self.slot_mut(moment)
        {
            None::<u32>.save(&mut Writer::new(slot));
        }
    }

    /// Makes `world` what it was at `moment`, if that is kept.
    pub fn restore(&self, moment: u32, world: &mut World) -> bool {
        self.find(moment).is_some_and(|mut from| world.load_or_empty(&mut from).is_ok())
    }
}
