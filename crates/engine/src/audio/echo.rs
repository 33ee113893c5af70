//! A dark stereo echo from one mono line at half the synthesizer's rate, which keeps it under
//! 6 KiB. Its feedback rounds toward zero, so it dies away to true silence.

use hadal_pack::audio::BLOCK_FRAMES;

use super::bus::{BUS_SHIFT, Block, Bus};

const HALF_FRAMES: usize = BLOCK_FRAMES / 2;
/// The length of the line and the delay on the right: 240 ms.
const LINE_BLOCKS: usize = 144;
/// The delay on the left: 160 ms.
const LEFT_BLOCKS: usize = 96;

#[derive(Clone, Copy, Debug)]
pub(super) struct Echo {
    line: [[i16; HALF_FRAMES]; LINE_BLOCKS],
    /// The last two samples in, and the last out on each side.
    heard: [i32; 2],
    sent: [i16; 2],
    oldest: u8,
}

crate::persist_struct!(Echo { line, heard, sent, oldest });

impl Echo {
    pub const NEW: Self =
        Self { line: [[0; HALF_FRAMES]; LINE_BLOCKS], heard: [0; 2], sent: [0; 2], oldest: 0 };

    /// Adds `wet` and its echoes to `bus`.
    pub fn add(&mut self, wet: &Bus, bus: &mut Bus) {
        let oldest = usize::from(self.oldest) % LINE_BLOCKS;
        self.oldest = oldest as u8 + 1;
        let lefts = self.line.get((oldest + LINE_BLOCKS - LEFT_BLOCKS) % LINE_BLOCKS).copied();
        let (Some(lefts), Some(rights)) = (lefts, self.line.get_mut(oldest)) else { return };
        add_tap(&mut bus[0], &wet[0], &lefts, &mut self.sent[0]);
        add_tap(&mut bus[1], &wet[1], rights, &mut self.sent[1]);

        let mut mono = [0; BLOCK_FRAMES];
        for ((mono, left), right) in mono.iter_mut().zip(&wet[0]).zip(&wet[1]) {
            *mono = left.wrapping_add(*right) >> (BUS_SHIFT + 1);
        }
        for ((right, left), &pair) in rights.iter_mut().zip(lefts).zip(mono.as_chunks().0) {
            // Weights of 1, 3, 3, 1 take out what the lower rate would fold back.
            let ([a, b], [c, d]) = (core::mem::replace(&mut self.heard, pair), pair);
            let input = b.wrapping_add(c).wrapping_mul(3).wrapping_add(a).wrapping_add(d) >> 3;
            let feedback = (i32::from(left) + 3 * i32::from(*right)) / 8;
            *right = (input + feedback).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
    }
}

/// Adds `wet`, and `tap` at twice its rate and a quarter of its level.
#[inline(never)]
fn add_tap(out: &mut Block, wet: &Block, tap: &[i16; HALF_FRAMES], last: &mut i16) {
    let mut echo = [[0; 2]; HALF_FRAMES];
    for (pair, &sample) in echo.iter_mut().zip(tap) {
        let before = i32::from(core::mem::replace(last, sample));
        *pair = [before + i32::from(sample), 2 * i32::from(sample)];
    }
    for ((out, wet), echo) in out.iter_mut().zip(wet).zip(echo.as_flattened()) {
        *out = out.wrapping_add(*wet).wrapping_add(echo << (BUS_SHIFT - 3));
    }
}
