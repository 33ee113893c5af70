//! What a world needs in order to be loaded from outside: it is either sound, or left empty.

use hadal_engine::persist::{Damaged, Persist, Reader, Writer};

use super::World;
use crate::capacity::{BULLETS, CREW, ENEMIES, GUNS, PARTICLES, PICKUPS, SCRIPTS, SHOTS};

/// Whether the run may earn a high score. It is saved but not hashed, so that watching a run gives
/// the hashes of playing it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranked(pub bool);

impl Persist for Ranked {
    fn save(&self, out: &mut Writer<'_>) {
        if !out.is_hash() {
            self.0.save(out);
        }
    }

    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        self.0.load(from)
    }
}

impl World {
    /// Pools outlive a run, so one of another size would change every later run.
    pub fn has_pools_of_play(&self) -> bool {
        self.usage().map(|usage| usage.capacity as usize)
            == [BULLETS, SCRIPTS, ENEMIES, GUNS, SHOTS, CREW, PICKUPS, PARTICLES]
    }

    pub fn load_or_empty(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        self.load(from).and_then(|()| Damaged::unless(self.has_pools_of_play())).inspect_err(|_| {
            self.open();
            self.empty();
        })
    }
}
