//! The loops that make one block of each source, at a full scale of 2^15. Sines are worked out and
//! not looked up, so that four can be made at a time. Sums wrap, so no state can panic.

use hadal_pack::audio::{BLOCK_FRAMES, WAVE_SAMPLES, Wave};

use super::bus::{Block, Ramp};
use super::filter::{Filter, Poles, each_sample};
use crate::persist::Persist;

/// What a voice carries from one block to the next.
#[derive(Clone, Copy, Debug, Persist)]
pub(super) struct Oscillator {
    phases: [u32; 3],
    noise: u32,
    poles: Poles,
}

/// Moves `phase` on by `step`, and gives the wave there, at a full scale of 2^30.
#[inline(always)]
fn next_of(wave: &Wave, phase: &mut u32, step: u32) -> i32 {
    const { assert!(WAVE_SAMPLES == 256) };
    *phase = phase.wrapping_add(step);
    let point = wave.0.get((*phase >> 24) as usize).copied().unwrap_or(0);
    point.wrapping_add(i32::from(point as i16) * (*phase >> 9 & 0x7FFF) as i32)
}

#[inline(always)]
fn next_noise(state: &mut u32) -> i32 {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1);
    state.cast_signed() >> 16
}

/// Moves `phase` on by a block, and gives its values on the way for [`sine`].
#[inline(always)]
fn sweep(phase: &mut u32, step: u32) -> Ramp {
    const QUARTER_TURN: u32 = 1 << 30;
    let first = phase.wrapping_add(step).wrapping_add(QUARTER_TURN);
    *phase = phase.wrapping_add(step.wrapping_mul(BLOCK_FRAMES as u32));
    Ramp::stepping(first.cast_signed(), step.cast_signed())
}

/// A polynomial of a triangle wave, within 1/4,000 of a sine, at a full scale of 2^29. Its `phase`
/// is counted from the trough.
#[inline(always)]
fn sine(phase: i32) -> i32 {
    const TERMS_Q15: [i32; 3] = [51_456, -21_041, 2_355];
    let [first, third, fifth] = TERMS_Q15;
    let triangle_q14 = phase.wrapping_abs().wrapping_sub(1 << 30) >> 16;
    let square_q14 = (triangle_q14 * triangle_q14) >> 14;
    let then = |rest: i32, term: i32| (rest * square_q14 + (term << 14 | 1 << 13)) >> 14;
    triangle_q14 * then(then(fifth, third), first)
}

impl Oscillator {
    pub const NEW: Self = Self { phases: [0; 3], noise: 0, poles: [0; 2] };

    /// Starts again from a zero crossing. The noise runs on, so no two drum hits are the same.
    pub fn restart(&mut self) {
        *self = Self { noise: self.noise, ..Self::NEW };
    }

    #[inline(never)]
    pub fn wave(&mut self, out: &mut Block, wave: &Wave, step: u32, filter: Filter) {
        let [phase, ..] = &mut self.phases;
        filter.low_pass(&mut self.poles, out, step, |step, _| next_of(wave, phase, step) >> 15);
    }

    /// Three waves, each at half of full scale.
    #[inline(never)]
    pub fn stack(&mut self, out: &mut Block, wave: &Wave, steps: [u32; 3], filter: Filter) {
        let [first, second, third] = &mut self.phases;
        each_sample(out, (steps[0], steps[1]), |steps, _| {
            next_of(wave, first, steps.0).wrapping_add(next_of(wave, second, steps.1))
        });
        filter.low_pass(&mut self.poles, out, steps[2], |step, two| {
            (two >> 16) + (next_of(wave, third, step) >> 16)
        });
    }

    /// `depth` is in 2^-17 turn.
    #[inline(never)]
    pub fn fm(&mut self, out: &mut Block, steps: [u32; 2], mut depth: Ramp) {
        let mut carrier = sweep(&mut self.phases[0], steps[0]);
        let mut modulator = sweep(&mut self.phases[1], steps[1]);
        // The length is hidden, since unrolled this loop would overflow the registers.
        for sample in out.iter_mut().take(core::hint::black_box(BLOCK_FRAMES)) {
            let shift = (sine(modulator.advance()) >> 14).wrapping_mul(depth.advance());
            *sample = sine(carrier.advance().wrapping_add(shift)) >> 14;
        }
    }

    #[inline(never)]
    pub fn rumble(&mut self, out: &mut Block, filter: Filter) {
        filter.low_pass(&mut self.poles, out, (), |(), _| next_noise(&mut self.noise));
    }

    #[inline(never)]
    pub fn hiss(&mut self, out: &mut Block, filter: Filter) {
        each_sample(out, (), |(), _| filter.step(next_noise(&mut self.noise), &mut self.poles));
    }

    /// Brings `noise` to `noise_level`, of 256, and adds a sine at `level`, of 2^18.
    #[inline(never)]
    pub fn add_body(&mut self, noise: &mut Block, noise_level: u16, step: u32, mut level: Ramp) {
        let levelled = |sample: i32| sample.wrapping_mul(noise_level.into()) >> 8;
        let mut phase = sweep(&mut self.phases[0], step);
        if level.is_zero() {
            return noise.iter_mut().for_each(|sample| *sample = levelled(*sample));
        }
        for sample in noise {
            let tone = (sine(phase.advance()) >> 14).wrapping_mul(level.advance() >> 3);
            *sample = levelled(*sample).wrapping_add(tone >> 15);
        }
    }
}
