//! Where voices are summed, at a full scale of 2^21. Left and right lie apart and every product
//! fits 32 bits, so the loops over a bus can take four frames at a time.

use hadal_pack::audio::BLOCK_FRAMES;

/// One block of one channel.
pub(super) type Block = [i32; BLOCK_FRAMES];
/// Left and right.
pub(super) type Bus = [Block; 2];

pub(super) const SILENCE: Bus = [[0; BLOCK_FRAMES]; 2];
/// Bits that a bus has below those of the output.
pub(super) const BUS_SHIFT: u32 = 6;
/// The most that a source may be: four times full scale. Its range is that of 18 bits, to which a
/// Cortex-M clamps in one instruction.
const SOURCE_LIMIT: i32 = (1 << 17) - 1;

/// A value that moves in a line over one block.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    next: i32,
    step: i32,
}

impl Ramp {
    #[inline]
    pub fn new(from: i32, to: i32) -> Self {
        let step = to.wrapping_sub(from) / BLOCK_FRAMES as i32;
        Self::stepping(from.wrapping_add(step), step)
    }

    #[inline]
    pub fn stepping(first: i32, step: i32) -> Self {
        Self { next: first, step }
    }

    pub fn is_zero(self) -> bool {
        self.next == 0 && self.step == 0
    }

    #[inline(always)]
    pub fn advance(&mut self) -> i32 {
        let value = self.next;
        self.next = value.wrapping_add(self.step);
        value
    }
}

/// A bus that feeds the echo, and one that does not.
pub(super) struct Buses {
    pub wet: Bus,
    pub dry: Bus,
    /// Room for the block that a voice is about to add, at a full scale of 2^15.
    pub source: Block,
}

impl Buses {
    /// Adds `source` at left and right gains, of 2^30, that move over the block.
    pub fn add(&mut self, wet: bool, from: [i32; 2], to: [i32; 2]) {
        add(if wet { &mut self.wet } else { &mut self.dry }, &self.source, from, to);
    }
}

#[inline(never)]
fn add(bus: &mut Bus, source: &Block, from: [i32; 2], to: [i32; 2]) {
    let (mut left_gain, mut right_gain) = (Ramp::new(from[0], to[0]), Ramp::new(from[1], to[1]));
    let [lefts, rights] = bus;
    for ((left, right), sample) in lefts.iter_mut().zip(rights).zip(source) {
        let sample = (*sample).clamp(!SOURCE_LIMIT, SOURCE_LIMIT);
        let scaled = |gain: i32| sample.wrapping_mul(gain >> 16) >> (14 - BUS_SHIFT);
        *left = left.wrapping_add(scaled(left_gain.advance()));
        *right = right.wrapping_add(scaled(right_gain.advance()));
    }
}
