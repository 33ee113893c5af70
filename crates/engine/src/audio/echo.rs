//! A dark stereo echo from one mono line at half the synthesizer's rate, which keeps it under
//! 6 KiB. Its feedback rounds toward zero, so it dies away to true silence.

use hadal_pack::audio::BLOCK_FRAMES;

use super::bus::{BUS_SHIFT, Block, Bus};
use crate::persist::Persist;

const HALF_FRAMES: usize = BLOCK_FRAMES / 2;
/// The length of the line and the delay on the right: 240 ms.
const LINE_BLOCKS: usize = 144;
/// The delay on the left: 160 ms.
const LEFT_BLOCKS: usize = 96;

#[derive(Clone, Copy, Debug, Persist)]
pub(super) struct Echo {
    line: [[i16; HALF_FRAMES]; LINE_BLOCKS],
    /// The last two samples in, and the last out on each side.
    heard: [i32; 2],
    sent: [i16; 2],
    oldest: u8,
}

impl Echo {
    pub const NEW: Self =
        Self { line: [[0; HALF_FRAMES]; LINE_BLOCKS], heard: [0; 2], sent: [0; 2], oldest: 0 };

    /// Starts a block: sets `bus` to the echoes that are due.
    #[inline(never)]
    pub fn play(&mut self, bus: &mut Bus) {
        let Ok([lefts, rights]) = self.line.get_disjoint_mut(taps(self.oldest)) else { return };
        play_tap(&mut bus[0], lefts, &mut self.sent[0]);
        play_tap(&mut bus[1], rights, &mut self.sent[1]);
    }

    /// Ends the block: takes in `wet`, and moves it to `bus`.
    #[inline(never)]
    pub fn hear(&mut self, wet: &mut Bus, bus: &mut Bus) {
        let taps = taps(self.oldest);
        self.oldest = taps[1] as u8 + 1;
        let Ok([lefts, rights]) = self.line.get_disjoint_mut(taps) else { return };
        let mut mono = [0; 2 + BLOCK_FRAMES];
        let ([wet_lefts, wet_rights], [first, second, fresh @ ..]) = (wet, &mut mono);
        [*first, *second] = self.heard;
        let [bus_lefts, bus_rights] = bus;
        let (wets, outs) =
            (wet_lefts.iter_mut().zip(wet_rights), bus_lefts.iter_mut().zip(bus_rights));
        for ((mono, (left, right)), (out_left, out_right)) in fresh.iter_mut().zip(wets).zip(outs) {
            let (left, right) = (core::mem::take(left), core::mem::take(right));
            (*out_left, *out_right) = (out_left.wrapping_add(left), out_right.wrapping_add(right));
            *mono = left.wrapping_add(right) >> (BUS_SHIFT + 1);
        }
        self.heard = [mono[BLOCK_FRAMES], mono[BLOCK_FRAMES + 1]];
        let pairs = mono.as_chunks().0.array_windows();
        for ((right, left), &[[a, b], [c, d]]) in rights.iter_mut().zip(lefts).zip(pairs) {
            // Weights of 1, 3, 3, 1 take out what the lower rate would fold back.
            let input = b.wrapping_add(c).wrapping_mul(3).wrapping_add(a).wrapping_add(d) >> 3;
            let feedback = (i32::from(*left) + 3 * i32::from(*right)) / 8;
            *right = (input + feedback).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
    }
}

/// Where in the line the left and the right are read.
#[inline]
fn taps(oldest: u8) -> [usize; 2] {
    [LINE_BLOCKS - LEFT_BLOCKS, 0].map(|newer| (usize::from(oldest) + newer) % LINE_BLOCKS)
}

/// `tap` at twice its rate and a quarter of its level.
#[inline(never)]
fn play_tap(out: &mut Block, tap: &[i16; HALF_FRAMES], last: &mut i16) {
    let mut before = i32::from(core::mem::replace(last, tap[HALF_FRAMES - 1])) << (BUS_SHIFT - 2);
    for ([between, at], &sample) in out.as_chunks_mut().0.iter_mut().zip(tap) {
        *at = i32::from(sample) << (BUS_SHIFT - 2);
        *between = (core::mem::replace(&mut before, *at) + *at) >> 1;
    }
}
