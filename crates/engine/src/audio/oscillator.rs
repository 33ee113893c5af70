//! The per-sample loops that make one block of each source, at a full scale of 2^15.
//! Each is small enough to keep its state in ARMv7's registers. Sums wrap, so no state can panic.

use hadal_pack::audio::{BLOCK_FRAMES, SINE_SAMPLES, WAVE_SAMPLES, Wave};

use super::bus::{Block, Ramp};

type Sine = [i16; SINE_SAMPLES];

/// The bits of fraction in a [`Filter`]'s settings.
pub(super) const FILTER_BITS: u32 = 12;

/// The settings of a two-pole state-variable filter.
#[derive(Clone, Copy)]
pub(super) struct Filter {
    pub tuning: i32,
    pub damping: i32,
}

impl Filter {
    /// Filters one sample. Returns the high-pass output and leaves the low-pass one in `low`.
    #[inline(always)]
    fn step(self, input: i32, [low, band]: &mut [i32; 2]) -> i32 {
        *low = low.wrapping_add(band.wrapping_mul(self.tuning) >> FILTER_BITS);
        let damped = band.wrapping_mul(self.damping) >> FILTER_BITS;
        let high = input.wrapping_sub(*low).wrapping_sub(damped);
        *band = band.wrapping_add(high.wrapping_mul(self.tuning) >> FILTER_BITS);
        high
    }
}

/// What a voice carries from one block to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Oscillator {
    phases: [u32; 3],
    noise: u32,
    poles: [i32; 2],
}

crate::persist_struct!(Oscillator { phases, noise, poles });

#[inline(always)]
fn turn(phase: &mut u32, step: u32) -> u32 {
    *phase = phase.wrapping_add(step);
    *phase
}

/// The wave at `phase`, at a full scale of 2^31.
#[inline(always)]
fn interpolate(wave: &Wave, phase: u32) -> i32 {
    const { assert!(WAVE_SAMPLES == 256) };
    let point = wave.0.get((phase >> 24) as usize).copied().unwrap_or(0);
    point.wrapping_add((i32::from(point as i16) * (phase >> 16 & 255) as i32) << 8)
}

#[inline(always)]
fn sine_at(sine: &Sine, phase: u32) -> i32 {
    sine.get((phase >> (32 - SINE_SAMPLES.ilog2())) as usize).copied().unwrap_or(0).into()
}

impl Oscillator {
    pub const NEW: Self = Self { phases: [0; 3], noise: 0, poles: [0; 2] };

    /// Starts again from a zero crossing. The noise runs on, so no two drum hits are the same.
    pub fn restart(&mut self) {
        *self = Self { noise: self.noise, ..Self::NEW };
    }

    #[inline(never)]
    pub fn wave(&mut self, out: &mut Block, wave: &Wave, step: u32, filter: Filter) {
        for sample in out {
            filter.step(interpolate(wave, turn(&mut self.phases[0], step)) >> 16, &mut self.poles);
            *sample = self.poles[0];
        }
    }

    /// Three waves, each at half of full scale.
    #[inline(never)]
    pub fn stack(&mut self, out: &mut Block, wave: &Wave, steps: [u32; 3], filter: Filter) {
        let [first, second, third] = &mut self.phases;
        for sample in &mut *out {
            *sample = (interpolate(wave, turn(first, steps[0])) >> 17)
                + (interpolate(wave, turn(second, steps[1])) >> 17);
        }
        for sample in out {
            let sum = *sample + (interpolate(wave, turn(third, steps[2])) >> 17);
            filter.step(sum, &mut self.poles);
            *sample = self.poles[0];
        }
    }

    /// `depth` is in 2^-17 turn.
    #[inline(never)]
    pub fn fm(&mut self, out: &mut Block, sine: &Sine, steps: [u32; 2], mut depth: Ramp) {
        for sample in out {
            let modulator = sine_at(sine, turn(&mut self.phases[1], steps[1]));
            let shift = modulator.wrapping_mul(depth.advance()) as u32;
            *sample = sine_at(sine, turn(&mut self.phases[0], steps[0]).wrapping_add(shift));
        }
    }

    /// Noise at `level`, of 256.
    #[inline(never)]
    pub fn noise<const HIGH_PASS: bool>(&mut self, out: &mut Block, level: u16, filter: Filter) {
        for sample in &mut *out {
            self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1);
            let high = filter.step(self.noise as i32 >> 16, &mut self.poles);
            *sample = if HIGH_PASS { high } else { self.poles[0] };
        }
        out.iter_mut().for_each(|sample| *sample = sample.wrapping_mul(level.into()) >> 8);
    }

    /// Adds a sine at `level`, of 2^18.
    #[inline(never)]
    pub fn add_body(&mut self, out: &mut Block, sine: &Sine, step: u32, mut level: Ramp) {
        if level.is_zero() {
            self.phases[0] = self.phases[0].wrapping_add(step.wrapping_mul(BLOCK_FRAMES as u32));
            return;
        }
        for sample in out {
            let tone = sine_at(sine, turn(&mut self.phases[0], step));
            *sample = sample.wrapping_add(tone.wrapping_mul(level.advance() >> 3) >> 15);
        }
    }
}
