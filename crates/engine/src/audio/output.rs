//! The last stage: a limiter that looks one block ahead, so it never has to clip, and a half-band
//! filter that doubles the rate.

use hadal_pack::audio::BLOCK_FRAMES;

use super::oscillator::{BUS_SHIFT, Bus, Ramp, mul_high};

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
    history: [[i16; 2]; HISTORY_FRAMES],
}

crate::persist_struct!(Output { held, held_needs, reduction, history });

fn reduction_needed(bus: &Bus) -> u16 {
    let peak = bus.as_flattened().iter().fold(0, |peak, s| s.unsigned_abs().max(peak)) >> BUS_SHIFT;
    if peak < CEILING { 0 } else { u16::MAX - ((CEILING << 16) / (peak + 1)) as u16 }
}

impl Output {
    pub const NEW: Self = Self {
        held: [[0; 2]; BLOCK_FRAMES],
        held_needs: 0,
        reduction: 0,
        history: [[0; 2]; HISTORY_FRAMES],
    };

    /// Takes in `bus`, and writes out the block before it.
    pub fn finish(&mut self, bus: &Bus, samples: &mut [i16; BLOCK_SAMPLES]) {
        let needs = reduction_needed(bus);
        let reduction = self.reduction.saturating_sub(RECOVERY).max(self.held_needs).max(needs);
        let gain_of = |reduction: u16| i32::from(u16::MAX - reduction) << (16 - BUS_SHIFT);
        let mut gain = Ramp::new(gain_of(self.reduction), gain_of(reduction));

        let mut frames = [[0; 2]; HISTORY_FRAMES + BLOCK_FRAMES];
        let (history, fresh) = frames.split_at_mut(HISTORY_FRAMES);
        history.copy_from_slice(&self.history);
        for (frame, held) in fresh.iter_mut().zip(&self.held) {
            let gain = gain.advance();
            *frame = held.map(|sample| mul_high(sample, gain) as i16);
        }
        self.history.copy_from_slice(frames.split_at(BLOCK_FRAMES).1);
        (self.held, self.held_needs, self.reduction) = (*bus, needs, reduction);

        for (out, &[a, b, c, d, e, f, g, h]) in
            samples.as_chunks_mut().0.iter_mut().zip(frames.array_windows())
        {
            let left = halfway([a[0], b[0], c[0], d[0], e[0], f[0], g[0], h[0]]);
            let right = halfway([a[1], b[1], c[1], d[1], e[1], f[1], g[1], h[1]]);
            *out = [d[0], d[1], left, right];
        }
    }
}

/// The sample in the middle of eight.
#[inline(always)]
fn halfway(samples: [i16; 8]) -> i16 {
    let [a, b, c, d, e, f, g, h] = samples.map(i32::from);
    let [first, second, third, fourth] = HALF_BAND;
    (((d + e) * first + (c + f) * second + (b + g) * third + (a + h) * fourth) >> 14) as i16
}
