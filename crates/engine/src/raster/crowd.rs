//! Records many plain sprites at once. If they would cover the screen several times over, most are
//! hidden, and a [`Sieve`] keeps those out of the list.

use hadal_pack::graphics::{FrameId, Graphics};

use super::sieve::{Held, Holding, Sieve};
use super::stamp::Stamp;
use super::{DrawList, Kernels};
use crate::{HEIGHT_PX, WIDTH_PX};

/// Sifting pays once a crowd's boxes would cover the screen this many times.
const SIFTED_DEPTH: usize = 3;
/// How many of a crowd stand for the size of the rest.
const SAMPLES: usize = 8;
/// Sprites sifted in one go. A frame's outline is known from the batch after its first.
const BATCH: usize = 64;

/// A frame, and where its origin goes.
type Member = (FrameId, i32, i32);

impl<const N: usize> DrawList<N> {
    /// As [`DrawList::sprite`] for each frame, x and y of `crowd`, but faster. Among thousands of
    /// sprites of up to 16x16, it spends little on those that others hide; that borrows 25 KiB of
    /// the list's free room.
    #[inline]
    pub fn sprites(
        &mut self,
        graphics: &Graphics<'_>,
        mut crowd: impl DoubleEndedIterator<Item = (FrameId, i32, i32)> + Clone,
    ) {
        if is_deep(graphics, crowd.clone()) {
            self.hold_shown(graphics, &mut crowd);
        }
        self.file_all(graphics, crowd);
        self.file_held(graphics);
    }

    /// Sifts from the front of the picture, until the list can hold no more.
    fn hold_shown(
        &mut self,
        graphics: &Graphics<'_>,
        crowd: &mut (impl DoubleEndedIterator<Item = Member> + Clone),
    ) -> Option<()> {
        let kernels = Kernels::fastest();
        let (sieve, room) = self.bins.spare().split_at_mut_checked(size_of::<Sieve>() / 4)?;
        let sieve: &mut Sieve = bytemuck::try_cast_slice_mut(sieve).ok()?.first_mut()?;
        let room: &mut [Held] = bytemuck::try_cast_slice_mut(room).ok()?;
        sieve.reset();
        let mut free = room.len();
        while let Some(places) = room.get_mut(..free).and_then(<[Held]>::last_chunk_mut)
            && let batch @ [_, ..] = take_last(crowd, places)
        {
            let hidden = kernels.sift(sieve, batch);
            for kept in batch.iter().skip(hidden) {
                if let Holding::Sprite(frame, ..) = kept.holding() {
                    sieve.trace(graphics, frame);
                }
            }
            free -= batch.len() - hidden;
        }
        let held = room.len() - free;
        self.bins.hold(held);
        Some(())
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

/// Moves the end of `crowd` to the end of `places`, and gives those that it filled.
#[inline(never)]
fn take_last<'a>(
    crowd: &mut (impl DoubleEndedIterator<Item = Member> + Clone),
    places: &'a mut [Held; BATCH],
) -> &'a mut [Held] {
    // A copy can stay in registers.
    let (mut rest, mut empty) = (crowd.clone(), BATCH);
    for (place, (frame, x, y)) in places.iter_mut().rev().zip(rest.by_ref().rev()) {
        *place = Held::new(frame, x, y);
        empty -= 1;
    }
    *crowd = rest;
    places.get_mut(empty..).unwrap_or_default()
}

fn is_deep(graphics: &Graphics<'_>, crowd: impl Iterator<Item = Member>) -> bool {
    let count = crowd.size_hint().1.unwrap_or(0);
    let small_area_px = |(id, ..): Member| {
        let frame = Stamp::of(graphics, id).and(id.of(graphics.frames))?;
        Some(usize::from(frame.width_px) * usize::from(frame.height_px))
    };
    let sampled_px: usize = crowd.take(SAMPLES).filter_map(small_area_px).sum();
    sampled_px.saturating_mul(count) >= SAMPLES * SIFTED_DEPTH * WIDTH_PX * HEIGHT_PX
}
