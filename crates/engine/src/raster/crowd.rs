//! Records many plain sprites at once. If they would cover the screen several times over, most are
//! hidden, and a [`Sieve`] keeps those out of the list.

use hadal_pack::graphics::{FrameId, Graphics};

use super::sieve::{Covered, Held, Holding, Sieve};
use super::stamp::Stamp;
use super::{DrawList, Kernels};
use crate::{HEIGHT_PX, WIDTH_PX};

/// Sifting pays once a crowd's boxes would cover the screen this many times.
const SIFTED_DEPTH: usize = 3;
/// How many of a crowd stand for the size of the rest.
const SAMPLES: usize = 8;
/// Sprites sifted in one go. A frame's outline is known from the batch after its first.
const BATCH: usize = 96;

/// A frame, and where its origin goes.
type Member = (FrameId, i32, i32);

impl<const N: usize> DrawList<N> {
    /// As [`DrawList::sprite`] for each of `crowd` in turn, whose frame, x and y `look` gives. Among
    /// thousands of sprites of up to 16x16, it spends little on those that others hide; that borrows
    /// 25 KiB of the list's free room.
    #[inline]
    pub fn sprites<T>(
        &mut self,
        graphics: &Graphics<'_>,
        mut crowd: &[T],
        look: impl Fn(&T) -> (FrameId, i32, i32) + Copy,
    ) {
        let is_deep = is_deep(graphics, crowd.iter().map(look));
        let covered = is_deep.then(|| self.hold_shown(graphics, &mut crowd, look)).flatten();
        self.file_all(graphics, crowd.iter().map(look));
        self.file_held(graphics);
        if let Some(covered) = covered.filter(|_| self.dropped() == 0) {
            self.view.covered = covered;
        }
    }

    /// Sifts and takes off the end of `crowd` as many as the list can hold.
    fn hold_shown<T>(
        &mut self,
        graphics: &Graphics<'_>,
        crowd: &mut &[T],
        look: impl Fn(&T) -> Member + Copy,
    ) -> Option<Covered> {
        let kernels = Kernels::fastest();
        let (sieve, room) = self.bins.spare().split_at_mut_checked(size_of::<Sieve>() / 4)?;
        let sieve: &mut Sieve = bytemuck::try_cast_slice_mut(sieve).ok()?.first_mut()?;
        let room: &mut [Held] = bytemuck::try_cast_slice_mut(room).ok()?;
        sieve.reset();
        let mut free = room.len();
        while let count @ 1.. = BATCH.min(crowd.len()).min(free) {
            let batch = room.get_mut(free - count..free)?;
            hold(batch, crowd.split_off(crowd.len() - count..)?, look);
            let hidden = kernels.sift(sieve, batch);
            for kept in batch.iter().skip(hidden) {
                if let Holding::Sprite(frame, ..) = kept.holding() {
                    sieve.trace(graphics, frame);
                }
            }
            free -= count - hidden;
        }
        let (held, covered) = (room.len() - free, sieve.covered());
        self.bins.hold(held);
        Some(covered)
    }

    /// A hot loop, on its own so that it keeps its values in registers.
    #[inline(never)]
    fn file_all(&mut self, graphics: &Graphics<'_>, crowd: impl Iterator<Item = Member>) {
        for (frame, x, y) in crowd {
            self.sprite(graphics, frame, x, y);
        }
    }

    #[inline(never)]
    fn file_held(&mut self, graphics: &Graphics<'_>) {
        while let Some(pair) = self.bins.release() {
            match bytemuck::cast::<_, Held>(pair).holding() {
                Holding::Strip(strip, top) => self.strips(strip, top),
                Holding::Sprite(frame, x, y) => self.sprite(graphics, frame, x, y),
            }
        }
    }
}

#[inline(never)]
fn hold<T>(batch: &mut [Held], crowd: &[T], look: impl Fn(&T) -> Member) {
    for (place, member) in batch.iter_mut().zip(crowd) {
        let (frame, x, y) = look(member);
        *place = Held::new(frame, x, y);
    }
}

fn is_deep(graphics: &Graphics<'_>, crowd: impl ExactSizeIterator<Item = Member>) -> bool {
    let count = crowd.len();
    let small_area_px = |(id, ..): Member| {
        let frame = Stamp::of(graphics, id).and(id.of(graphics.frames))?;
        Some(usize::from(frame.width_px) * usize::from(frame.height_px))
    };
    let sampled_px: usize = crowd.take(SAMPLES).filter_map(small_area_px).sum();
    sampled_px.saturating_mul(count) >= SAMPLES * SIFTED_DEPTH * WIDTH_PX * HEIGHT_PX
}
