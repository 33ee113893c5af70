//! A packed pool in a snapshot: its counters, its batches and its actors, as they lie.
//! A hash takes only the living actors, just as that of a `Pool` does.

use super::batch::{Batch, END, MEMBERS};
use super::{NO_VACANCY, PackedPool};
use crate::persist::{Damaged, Persist, Reader, VersionedReader, Writer};

impl<T: Persist + Copy + Default, const N: usize, const BATCHES: usize> Persist
    for PackedPool<T, N, BATCHES>
{
    fn save(&self, out: &mut Writer<'_>) {
        self.frozen.save(out);
        if out.is_hash() {
            (self.count() as u16).save(out);
            return self.iter().for_each(|(_, actor)| actor.save(out));
        }
        [self.capacity, self.closed, self.settled, self.survivors].map(|it| it as u16).save(out);
        [self.peak, self.spawned, self.refused, self.next_generation].save(out);
        [self.oldest, self.free].save(out);
        self.batches.save(out);
        self.actors.save(out);
    }

    fn load(&mut self, from: &mut Reader<'_>) -> Result<(), Damaged> {
        from.load_latest(self)
    }

    fn load_versioned(&mut self, from: &mut VersionedReader<'_>) -> Result<(), Damaged> {
        let loaded = self.load_fields(from);
        if loaded.is_err() {
            // The batches may disagree with the actors, so leave an unopened pool.
            self.batches.clear();
            self.actors.clear();
            (self.capacity, self.closed, self.settled, self.survivors) = (0, 0, 0, 0);
        }
        if self.batches.is_empty() {
            (self.gaps, self.spare_batches) = (0, 0);
        }
        self.set_limit();
        loaded
    }
}

impl<T: Persist + Copy + Default, const N: usize, const BATCHES: usize> PackedPool<T, N, BATCHES> {
    fn load_fields(&mut self, from: &mut VersionedReader<'_>) -> Result<(), Damaged> {
        from.field("frozen", &mut self.frozen)?;
        [self.capacity, self.closed, self.settled, self.survivors] =
            from.read::<[u16; 4]>()?.map(usize::from);
        [self.peak, self.spawned, self.refused, self.next_generation] = from.read()?;
        [self.oldest, self.free] = from.read()?;
        from.field("batches", &mut self.batches)?;
        from.field("actors", &mut self.actors)?;
        let (places, taken) = (self.actors.len(), self.actors.len() + self.closed);
        from.check("settled", self.settled <= places)?;
        from.check("capacity", [self.survivors, taken, self.capacity, N].is_sorted())?;
        self.check_batches().map_err(|Damaged| from.blame("batches"))
    }

    fn check_batches(&mut self) -> Result<(), Damaged> {
        if self.batches.is_empty() {
            return Damaged::unless(self.capacity == 0);
        }
        self.check_chain(self.free, |batch| batch.stored == 0)?;
        self.check_chain(self.oldest, |batch| batch.stored != 0)?;
        self.count_members()
    }

    /// Checks that the chain from `first` ends, and holds only usable batches that `belong`.
    fn check_chain(&self, first: u16, belong: fn(&Batch) -> bool) -> Result<(), Damaged> {
        let mut next = first;
        for (_, batch) in self.chain(first).take(BATCHES) {
            Damaged::unless(batch.has_generations() && belong(batch))?;
            next = batch.next;
        }
        Damaged::unless(next == END)
    }

    /// Works out what is not saved, and checks that there is a member for each place and vacancy.
    fn count_members(&mut self) -> Result<(), Damaged> {
        let (mut stored, mut alive, mut spare) = (0, 0, self.batch_capacity());
        let (mut newest, mut vacancies) = (END, None);
        for (number, batch) in self.chain(self.oldest) {
            stored += batch.stored.count_ones() as usize;
            alive += batch.alive.count_ones() as usize;
            spare = spare.checked_sub(1).ok_or(Damaged)?;
            Damaged::unless(usize::from(batch.end) == stored && batch.alive & !batch.stored == 0)?;
            newest = number;
            vacancies = (batch.living(self.next_generation))
                .map(|member| MEMBERS - member)
                .filter(|&vacancies| vacancies <= batch.alive.leading_ones());
        }
        let vacancies = vacancies.or((self.next_generation == NO_VACANCY).then_some(0));
        let all_alive: u32 = self.batches.iter().map(|batch| batch.alive.count_ones()).sum();
        (self.newest, self.gaps, self.spare_batches) = (newest, stored - alive, spare);
        Damaged::unless(all_alive as usize == alive)?;
        Damaged::unless(stored == self.actors.len() + vacancies.ok_or(Damaged)? as usize)
    }
}
