//! The per-sample loops: each makes one block of one source and adds it to a bus.
//! Full scale is 2^23 in a source and 2^21 on a bus. All sums wrap, so no state can panic.

use hadal_pack::audio::{BLOCK_FRAMES, SINE_SAMPLES, Wave};

/// One block of left and right samples.
pub(super) type Bus = [[i32; 2]; BLOCK_FRAMES];
/// Bits that a bus has below those of the output.
pub(super) const BUS_SHIFT: u32 = 6;

type Sine = [i16; SINE_SAMPLES];

/// The top half of a product: one instruction on ARMv7.
#[inline(always)]
pub(super) fn mul_high(a: i32, b: i32) -> i32 {
    ((i64::from(a) * i64::from(b)) >> 32) as i32
}

/// A value that moves in a line over one block.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    value: i32,
    step: i32,
}

impl Ramp {
    #[inline]
    pub fn new(from: i32, to: i32) -> Self {
        Self { value: from, step: to.wrapping_sub(from) / BLOCK_FRAMES as i32 }
    }

    #[inline(always)]
    pub fn advance(&mut self) -> i32 {
        self.value = self.value.wrapping_add(self.step);
        self.value
    }
}

/// A two-pole filter's tuning and damping, each of 2^30.
#[derive(Clone, Copy)]
pub(super) struct Filter {
    pub tuning: i32,
    pub damping: i32,
}

/// Where a block goes, and its left and right gains, of 2^30.
pub(super) struct Send<'a> {
    pub bus: &'a mut Bus,
    pub gains: [Ramp; 2],
}

impl Send<'_> {
    /// Adds a block of `source`, and returns its last sample.
    #[inline(always)]
    fn add(self, mut source: impl FnMut() -> i32) -> i32 {
        let [mut left, mut right] = self.gains;
        let mut sample = 0;
        // Four frames a turn: an in-order core pays for every branch.
        for frames in self.bus.as_chunks_mut::<4>().0 {
            for frame in frames {
                sample = source();
                frame[0] = frame[0].wrapping_add(mul_high(sample, left.advance()));
                frame[1] = frame[1].wrapping_add(mul_high(sample, right.advance()));
            }
        }
        sample
    }
}

/// What a voice carries from one sample to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Oscillator {
    phases: [u32; 3],
    low: i32,
    band: i32,
    /// The latest sample.
    pub last: i32,
}

crate::persist_struct!(Oscillator { phases, low, band, last });

#[inline(always)]
fn turn(phase: &mut u32, step: u32) -> u32 {
    *phase = phase.wrapping_add(step);
    *phase
}

#[inline(always)]
fn sample(table: &[i16], index: u32) -> i32 {
    table.get(index as usize).copied().unwrap_or(0).into()
}

#[inline(always)]
fn interpolate(wave: &Wave, phase: u32) -> i32 {
    let (before, after) = (sample(&wave.0, phase >> 24), sample(&wave.0, (phase >> 24) + 1));
    (before << 8) + (after - before) * (phase >> 16 & 255) as i32
}

#[inline(always)]
fn sine_at(sine: &Sine, phase: u32) -> i32 {
    sample(sine, phase >> (32 - SINE_SAMPLES.ilog2()))
}

impl Oscillator {
    pub const NEW: Self = Self { phases: [0; 3], low: 0, band: 0, last: 0 };

    /// Starts again from a zero crossing. The noise runs on, so no two drum hits are the same.
    pub fn restart(&mut self) {
        *self = Self { phases: [0, 0, self.phases[2]], ..Self::NEW };
    }

    /// Filters one sample. Returns the high-pass output and leaves the low-pass one in `low`.
    #[inline(always)]
    fn filter(&mut self, input: i32, filter: Filter) -> i32 {
        self.low = self.low.wrapping_add(mul_high(self.band, filter.tuning) << 2);
        let damped = mul_high(self.band, filter.damping) << 2;
        let high = input.wrapping_sub(self.low).wrapping_sub(damped);
        self.band = self.band.wrapping_add(mul_high(high, filter.tuning) << 2);
        high
    }

    /// Runs `source` on a copy of the state, which can then stay in registers.
    #[inline(always)]
    fn run(&mut self, send: Send<'_>, mut source: impl FnMut(&mut Self) -> i32) {
        let mut state = *self;
        state.last = send.add(|| source(&mut state));
        *self = state;
    }

    #[inline(never)]
    pub fn wave(&mut self, send: Send<'_>, wave: &Wave, step: u32, filter: Filter) {
        self.run(send, |state| {
            let input = interpolate(wave, turn(&mut state.phases[0], step));
            state.filter(input, filter);
            state.low
        });
    }

    #[inline(never)]
    pub fn stack(&mut self, send: Send<'_>, wave: &Wave, steps: [u32; 3], filter: Filter) {
        self.run(send, |state| {
            let [a, b, c] = &mut state.phases;
            let sum = interpolate(wave, turn(a, steps[0]))
                + interpolate(wave, turn(b, steps[1]))
                + interpolate(wave, turn(c, steps[2]));
            state.filter(sum >> 1, filter);
            state.low
        });
    }

    /// `depth` is in 2^-17 turn.
    #[inline(never)]
    pub fn fm(&mut self, send: Send<'_>, sine: &Sine, steps: [u32; 2], mut depth: Ramp) {
        self.run(send, |state| {
            let modulator = sine_at(sine, turn(&mut state.phases[1], steps[1]));
            let shift = modulator.wrapping_mul(depth.advance()) as u32;
            sine_at(sine, turn(&mut state.phases[0], steps[0]).wrapping_add(shift)) << 8
        });
    }

    /// Noise at `level`, of 256, over a sine whose level is `body`, of 2^18.
    #[inline(never)]
    pub fn noise<const HIGH_PASS: bool>(
        &mut self,
        send: Send<'_>,
        (sine, step, mut body): (&Sine, u32, Ramp),
        level: u16,
        filter: Filter,
    ) {
        self.run(send, |state| {
            state.phases[2] = state.phases[2].wrapping_mul(1_664_525).wrapping_add(1);
            let white = (state.phases[2] as i32 >> 16).wrapping_mul(level.into());
            let high = state.filter(white, filter);
            let tone = sine_at(sine, turn(&mut state.phases[0], step));
            let noise = if HIGH_PASS { high } else { state.low };
            noise.wrapping_add(tone.wrapping_mul(body.advance() >> 3) >> 7)
        });
    }
}
