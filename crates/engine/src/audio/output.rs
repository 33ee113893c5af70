//! The last stage: a limiter that looks one block ahead, so it never has to clip, and a half-band
//! filter that doubles the rate.

use hadal_pack::audio::BLOCK_FRAMES;

use super::bus::{BUS_SHIFT, Block, Bus, Ramp, SILENCE};

/// Output samples in a block: two channels at twice the rate.
pub(super) const BLOCK_SAMPLES: usize = 4 * BLOCK_FRAMES;

/// The weights, of 16,384, of the pairs of frames around a new one, nearest first.
const HALF_BAND: [i32; 4] = [10_002, -2_367, 680, -123];
const HISTORY_FRAMES: usize = 2 * HALF_BAND.len() - 1;
/// The limiter's highest sample. The filter can overshoot it by a factor of 1.61 at most.
const CEILING: u32 = 20_000;
/// The gain that the limiter wins back in each block, of 65,536: 6 dB in a quarter of a second.
const RECOVERY: u16 = 220;

#[derive(Clone, Copy, Debug)]
pub(super) struct Output {
    /// The block that is waiting for the next to be seen, and the reduction that it needs.
    held: Bus,
    held_needs: u16,
    /// How far the gain is turned down, of 65,536.
    reduction: u16,
    history: [[i16; HISTORY_FRAMES]; 2],
}

crate::persist_struct!(Output { held, held_needs, reduction, history });

fn reduction_needed(bus: &Bus) -> u16 {
    let peak = bus.as_flattened().iter().fold(0, |peak, s| s.unsigned_abs().max(peak)) >> BUS_SHIFT;
    if peak < CEILING { 0 } else { u16::MAX - ((CEILING << 16) / (peak + 1)) as u16 }
}

impl Output {
    pub const NEW: Self =
        Self { held: SILENCE, held_needs: 0, reduction: 0, history: [[0; HISTORY_FRAMES]; 2] };

    /// Takes in `bus`, and writes out the block before it.
    pub fn finish(&mut self, bus: &Bus, samples: &mut [i16; BLOCK_SAMPLES]) {
        let needs = reduction_needed(bus);
        let reduction = self.reduction.saturating_sub(RECOVERY).max(self.held_needs).max(needs);
        let gain_of = |reduction: u16| i32::from(u16::MAX - reduction) << 14;
        let gain = Ramp::new(gain_of(self.reduction), gain_of(reduction));
        let left = doubled(&self.held[0], gain, &mut self.history[0]);
        let right = doubled(&self.held[1], gain, &mut self.history[1]);
        let frames = samples.as_chunks_mut().0.iter_mut();
        for ((frame, left), right) in frames.zip(left.as_flattened()).zip(right.as_flattened()) {
            *frame = [*left, *right];
        }
        (self.held, self.held_needs, self.reduction) = (*bus, needs, reduction);
    }
}

/// One channel at `gain`, of 2^30, with a new sample after each.
#[inline(never)]
fn doubled(
    block: &Block,
    mut gain: Ramp,
    history: &mut [i16; HISTORY_FRAMES],
) -> [[i16; 2]; BLOCK_FRAMES] {
    let mut samples = [0; HISTORY_FRAMES + BLOCK_FRAMES];
    let (old, fresh) = samples.split_at_mut(HISTORY_FRAMES);
    old.copy_from_slice(history);
    for (sample, held) in fresh.iter_mut().zip(block) {
        *sample = ((held >> BUS_SHIFT).wrapping_mul(gain.advance() >> 14) >> 16) as i16;
    }
    history.copy_from_slice(samples.split_at(BLOCK_FRAMES).1);
    let mut pairs = [[0; 2]; BLOCK_FRAMES];
    for (pair, &window) in pairs.iter_mut().zip(samples.array_windows()) {
        *pair = [window[3], halfway(window)];
    }
    pairs
}

/// The sample in the middle of eight.
#[inline(always)]
fn halfway(samples: [i16; 8]) -> i16 {
    let [a, b, c, d, e, f, g, h] = samples.map(i32::from);
    let [first, second, third, fourth] = HALF_BAND;
    (((d + e) * first + (c + f) * second + (b + g) * third + (a + h) * fourth) >> 14) as i16
}
