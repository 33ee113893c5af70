//! The last stage: a limiter that looks one block ahead, so it never has to clip, and a half-band
//! filter that doubles the rate.

use hadal_pack::audio::BLOCK_FRAMES;

use super::bus::{BUS_SHIFT, Block, Bus, Ramp, SILENCE};
use crate::persist::Persist;

/// Output samples in a block: two channels at twice the rate.
pub(super) const BLOCK_SAMPLES: usize = 4 * BLOCK_FRAMES;

/// The weights, of 16,384, of the pairs of frames around a new one, nearest first.
const HALF_BAND: [i32; 4] = [10_002, -2_367, 680, -123];
const HISTORY_FRAMES: usize = 2 * HALF_BAND.len() - 1;
/// The limiter's highest sample. The filter can overshoot it by a factor of 1.61 at most.
const CEILING: u32 = 20_000;
/// The gain that the limiter wins back in each block, of 65,536: 6 dB in a quarter of a second.
const RECOVERY: u16 = 220;

#[derive(Clone, Copy, Debug, Persist)]
pub(super) struct Output {
    /// The block that is waiting for the next to be seen, and the reduction that it needs.
    held: Bus,
    held_needs: u16,
    /// How far the gain is turned down, of 65,536.
    reduction: u16,
    history: [[i16; HISTORY_FRAMES]; 2],
}

fn reduction_needed(bus: &Bus) -> u16 {
    let peak = bus.as_flattened().iter().fold(0, |peak, s| s.unsigned_abs().max(peak)) >> BUS_SHIFT;
    if peak < CEILING { 0 } else { u16::MAX - ((CEILING << 16) / (peak + 1)) as u16 }
}

impl Output {
    pub const NEW: Self =
        Self { held: SILENCE, held_needs: 0, reduction: 0, history: [[0; HISTORY_FRAMES]; 2] };

    /// Takes in `bus`, and writes the block before it to the start of `samples`.
    #[inline(never)]
    pub fn finish(&mut self, bus: &Bus, room: &mut [Doubled; 2], samples: &mut [i16]) {
        let needs = reduction_needed(bus);
        let reduction = self.reduction.saturating_sub(RECOVERY).max(self.held_needs).max(needs);
        let gain_of = |reduction: u16| i32::from(u16::MAX - reduction) << 14;
        let gain = Ramp::new(gain_of(self.reduction), gain_of(reduction));
        let channels = self.held.iter_mut().zip(&mut self.history).zip(bus);
        for (doubled, ((held, history), next)) in room.iter_mut().zip(channels) {
            doubled.make(history, held, next, gain);
        }
        (self.held_needs, self.reduction) = (needs, reduction);
        let Some(samples) = samples.first_chunk_mut::<BLOCK_SAMPLES>() else { return };
        let [left, right] = room.each_ref().map(Doubled::pairs);
        for (frames, ([a, c], [b, d])) in samples.as_chunks_mut().0.iter_mut().zip(left.zip(right))
        {
            *frames = [a, b, c, d];
        }
    }
}

/// Room for one channel of a block at twice its rate.
#[derive(Clone, Copy)]
pub(super) struct Doubled {
    limited: [i16; HISTORY_FRAMES + BLOCK_FRAMES],
    between: [i16; BLOCK_FRAMES],
}

impl Doubled {
    pub const NEW: Self = Self { limited: [0; _], between: [0; _] };

    /// Takes `held` at `gain`, of 2^30, and leaves `next` in its place.
    #[inline(never)]
    fn make(
        &mut self,
        history: &mut [i16; HISTORY_FRAMES],
        held: &mut Block,
        next: &Block,
        mut gain: Ramp,
    ) {
        let (old, fresh) = self.limited.split_at_mut(HISTORY_FRAMES);
        old.copy_from_slice(history);
        for ((sample, held), next) in fresh.iter_mut().zip(held).zip(next) {
            let held = core::mem::replace(held, *next);
            *sample = ((held >> BUS_SHIFT).wrapping_mul(gain.advance() >> 14) >> 16) as i16;
        }
        history.copy_from_slice(self.limited.split_at(BLOCK_FRAMES).1);
        for (between, &window) in self.between.iter_mut().zip(self.limited.array_windows()) {
            *between = halfway(window);
        }
    }

    /// Each sample, and the new one after it.
    #[inline(always)]
    fn pairs(&self) -> impl Iterator<Item = [i16; 2]> {
        let (_, samples) = self.limited.split_at(HISTORY_FRAMES / 2);
        samples.iter().zip(&self.between).map(|(&sample, &between)| [sample, between])
    }
}

/// The sample in the middle of eight.
#[inline(always)]
fn halfway(samples: [i16; 8]) -> i16 {
    // Halved, so that each pair's sum fits 16 bits.
    let [a, b, c, d, e, f, g, h] = samples.map(|sample| sample >> 1);
    let pairs = [d + e, c + f, b + g, a + h].into_iter().zip(HALF_BAND);
    (pairs.fold(0, |sum, (pair, weight)| sum + i32::from(pair) * weight) >> 13) as i16
}
