//! Pitches, in 1/256 semitone above MIDI key 0, as steps of phase and as filter settings.
//! Any pitch is accepted, and held to the keyboard.

use hadal_pack::audio::{SYNTH_RATE_HZ, WAVE_HARMONICS};

use super::filter::FILTER_BITS;

/// Keys 120 to 132, in thousandths of a hertz.
const TOP_OCTAVE_MILLIHERTZ: [u32; 13] = [
    8_372_018, 8_869_844, 9_397_273, 9_956_063, 10_548_082, 11_175_303, 11_839_822, 12_543_854,
    13_289_750, 14_080_000, 14_917_240, 15_804_266, 16_744_036,
];
/// The last key under half of the synthesizer's rate.
const TOP_KEY: usize = 126;

const fn step_of(millihertz: u32) -> u32 {
    (((millihertz as u64) << 32) / (SYNTH_RATE_HZ as u64 * 1000)) as u32
}

#[expect(clippy::indexing_slicing, reason = "evaluated while compiling")]
static KEY_STEPS: [u32; TOP_KEY + 2] = {
    let mut steps = [0; TOP_KEY + 2];
    let mut key = 0;
    while key < steps.len() {
        steps[key] = step_of(TOP_OCTAVE_MILLIHERTZ[key % 12]) >> (10 - key / 12);
        key += 1;
    }
    steps
};

/// How far an oscillator's phase moves in one frame, where a turn is 2^32.
#[inline]
pub(super) fn phase_step(pitch: i32) -> u32 {
    let pitch = pitch.clamp(0, (TOP_KEY << 8) as i32) as u32;
    let key = (pitch >> 8) as usize;
    let Some(&[below, above]) = KEY_STEPS.get(key..key + 2) else { return 0 };
    below + ((above - below) >> 8) * (pitch & 255)
}

/// The filter's tuning for a cutoff. It stops at 1, where the filter is open and stable.
#[inline]
pub(super) fn filter_tuning(cutoff: i32) -> i32 {
    const TAU_Q5: u32 = 201;
    (((phase_step(cutoff) >> 8) * TAU_Q5).min(1 << 29) << (FILTER_BITS - 29)).cast_signed()
}

/// Which of a patch's waves is the richest that does not alias audibly at `pitch`.
pub(super) fn wave_for(pitch: i32) -> u8 {
    let limit = u64::from(step_of(12_500_000));
    let step = u64::from(phase_step(pitch));
    let too_rich = |harmonics: &&u8| **harmonics > 1 && u64::from(**harmonics) * step > limit;
    WAVE_HARMONICS.iter().take_while(too_rich).count() as u8
}
