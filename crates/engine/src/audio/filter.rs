//! A two-pole state-variable filter. Each sample depends on the last, so it is run in the loop that
//! makes them, and that loop keeps its state in ARMv7's registers. Sums wrap, so none can panic.

use core::hint::black_box;

use hadal_pack::audio::BLOCK_FRAMES;

use super::bus::Block;

/// The bits of fraction in a [`Filter`]'s settings.
pub(super) const FILTER_BITS: u32 = 30;
/// Samples in one pass of [`each_sample`].
const UNROLLED: usize = 8;

/// The low-pass output, and four times the band-pass one, which makes up for the two whole bits of
/// the settings.
pub(super) type Poles = [i32; 2];

/// The filter's settings, each at most 1.
#[derive(Clone, Copy)]
pub(super) struct Filter {
    tuning: i32,
    damping: i32,
}

/// Replaces each sample with what `make` gives for `steps`, by which it moves its phases, and that
/// sample.
#[inline(always)]
pub(super) fn each_sample<Steps: Copy>(
    block: &mut Block,
    steps: Steps,
    mut make: impl FnMut(Steps, i32) -> i32,
) {
    const { assert!(BLOCK_FRAMES.is_multiple_of(UNROLLED)) };
    for run in block.as_chunks_mut::<UNROLLED>().0 {
        // Hidden, or the compiler keeps every multiple of them and runs out of registers.
        let steps = black_box(steps);
        run.iter_mut().for_each(|sample| *sample = make(steps, *sample));
    }
}

/// `sum + a * b / 2^32`, which is one instruction on ARM.
#[inline(always)]
fn add_product(sum: i32, a: i32, b: i32) -> i32 {
    sum.wrapping_add(((i64::from(a) * i64::from(b)) >> 32) as i32)
}

impl Filter {
    /// `damping` is of 256.
    #[inline(always)]
    pub fn new(tuning: i32, damping: u8) -> Self {
        // Hidden, since a factor that is known to be positive makes a product three instructions.
        black_box(Self { tuning, damping: i32::from(damping) << (FILTER_BITS - 8) })
    }

    /// Filters one sample, and returns the high-pass output.
    #[inline(always)]
    pub fn step(self, input: i32, [low, band]: &mut Poles) -> i32 {
        *low = add_product(*low, *band, self.tuning);
        let high = add_product(input.wrapping_sub(*low), *band, self.damping.wrapping_neg());
        *band = add_product(*band, high << 4, self.tuning);
        high
    }

    /// As [`each_sample`], through the low-pass filter.
    #[inline(always)]
    pub fn low_pass<Steps: Copy>(
        self,
        poles: &mut Poles,
        block: &mut Block,
        steps: Steps,
        mut make: impl FnMut(Steps, i32) -> i32,
    ) {
        if self.tuning < 1 << FILTER_BITS || self.damping < 255 << (FILTER_BITS - 8) {
            return each_sample(block, steps, |steps, sample| {
                self.step(make(steps, sample), poles);
                poles[0]
            });
        }
        // Fully open and with no resonance, it only delays by one sample.
        let mut next = poles[0].wrapping_add(poles[1] >> 2);
        each_sample(block, steps, |steps, sample| {
            core::mem::replace(&mut next, make(steps, sample))
        });
        let [.., last] = *block;
        *poles = [last, next.wrapping_sub(last) << 2];
    }
}
