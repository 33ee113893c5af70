//! A dark stereo echo from one mono line at half the synthesizer's rate, which keeps it under
//! 6 KiB. Its feedback rounds toward zero, so it dies away to true silence.

use hadal_pack::audio::BLOCK_FRAMES;

use super::oscillator::{BUS_SHIFT, Bus};

/// The length of the line and the delay on the right: 240 ms.
const LINE_BLOCKS: usize = 144;
/// The delay on the left: 160 ms.
const LEFT_BLOCKS: usize = 96;

#[derive(Clone, Copy, Debug)]
pub(super) struct Echo {
    line: [[i16; BLOCK_FRAMES / 2]; LINE_BLOCKS],
    /// The last two samples in, and the last out on each side.
    heard: [i32; 2],
    sent: [i16; 2],
    oldest: u8,
}

crate::persist_struct!(Echo { line, heard, sent, oldest });

impl Echo {
    pub const NEW: Self =
        Self { line: [[0; BLOCK_FRAMES / 2]; LINE_BLOCKS], heard: [0; 2], sent: [0; 2], oldest: 0 };

    /// Adds `wet` and its echoes to `bus`.
    pub fn add(&mut self, wet: &Bus, bus: &mut Bus) {
        let oldest = usize::from(self.oldest) % LINE_BLOCKS;
        self.oldest = oldest as u8 + 1;
        let lefts = self.line.get((oldest + LINE_BLOCKS - LEFT_BLOCKS) % LINE_BLOCKS).copied();
        let (Some(lefts), Some(rights)) = (lefts, self.line.get_mut(oldest)) else { return };
        let (mut heard, mut sent) = (self.heard, self.sent.map(i32::from));
        let pairs = wet.as_chunks::<2>().0.iter().zip(bus.as_chunks_mut::<2>().0);
        for ((wet, out), (left, right)) in pairs.zip(lefts.iter().zip(rights)) {
            let taps = [i32::from(*left), i32::from(*right)];
            let mono = wet.map(|[left, right]| left.wrapping_add(right) >> (BUS_SHIFT + 1));
            // Weights of 1, 3, 3, 1 take out what the lower rate would fold back.
            let inner = heard[1].wrapping_add(mono[0]).wrapping_mul(3);
            let input = inner.wrapping_add(heard[0]).wrapping_add(mono[1]) >> 3;
            let feedback = (taps[0] + 3 * taps[1]) / 8;
            *right = (input + feedback).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            let halfway = [sent[0] + taps[0], sent[1] + taps[1]];
            for ((out, wet), echo) in out.iter_mut().zip(wet).zip([halfway, taps.map(|t| 2 * t)]) {
                // A quarter of the level that went in.
                out[0] = out[0].wrapping_add(wet[0]).wrapping_add(echo[0] << (BUS_SHIFT - 3));
                out[1] = out[1].wrapping_add(wet[1]).wrapping_add(echo[1] << (BUS_SHIFT - 3));
            }
            (heard, sent) = (mono, taps);
        }
        (self.heard, self.sent) = (heard, sent.map(|tap| tap as i16));
    }
}
