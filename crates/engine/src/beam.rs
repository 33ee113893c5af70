//! Straight and curved beams, as segments that can be tested and [drawn](crate::raster::DrawList::line).
//!
//! ```
//! use hadal_engine::beam::Beam;
//! use hadal_engine::math::{Angle, Vec2, px};
//!
//! let straight = Beam { heading: Angle::RIGHT, length: px(200), ..Beam::default() };
//! let curved = Beam { bend: Angle::degrees(6), ..straight };
//! let far_ahead = Vec2::px(150, 2);
//! assert!(straight.passes_within(far_ahead, px(3)) && !curved.passes_within(far_ahead, px(3)));
//! ```

use crate::math::{Angle, Fx, Vec2};

/// The segments of a beam that is not straight.
pub const CURVE_SEGMENTS: i32 = 16;
/// A wave is eight segments long.
const WAVE_PER_SEGMENT: Angle = Angle::degrees(45);

/// A straight piece of a beam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    /// Where it starts.
    pub from: Vec2,
    /// Which way it runs.
    pub heading: Angle,
    /// How far.
    pub length: Fx,
}

impl Segment {
    /// Its point that is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        let (unit, gap) = (self.heading.vector(Fx::ONE), point - self.from);
        let along = gap.x.wrapping_mul(unit.x).saturating_add(gap.y.wrapping_mul(unit.y));
        self.from + unit * along.min(self.length).max(Fx::ZERO)
    }
}

/// A beam's middle line at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Beam {
    /// Its source.
    pub from: Vec2,
    /// Which way it leaves there, but for its wave.
    pub heading: Angle,
    /// From its source to its tip.
    pub length: Fx,
    /// How far each segment turns from the last.
    pub bend: Angle,
    /// How far it winds to either side: under half a turn.
    pub wave: Angle,
    /// As this grows, the wave runs toward the tip.
    pub phase: Angle,
}

impl Beam {
    /// One if it is straight, or else [`CURVE_SEGMENTS`].
    pub fn segments(&self) -> impl Iterator<Item = Segment> + use<> {
        let Self { mut from, mut heading, length, bend, wave, mut phase } = *self;
        let is_straight = bend == Angle::ZERO && wave == Angle::ZERO;
        let (count, length) =
            if is_straight { (1, length) } else { (CURVE_SEGMENTS, length / CURVE_SEGMENTS) };
        (0..count).map(move |_| {
            let swing = phase.sin().wrapping_mul_int(wave.to_bits().cast_signed().into());
            let winding = Angle::from_bits((swing.to_bits() >> 16) as u16);
            let segment = Segment { from, heading: heading + winding, length };
            from += segment.heading.vector(length);
            (heading, phase) = (heading + bend, phase - WAVE_PER_SEGMENT);
            segment
        })
    }

    /// Whether its middle line comes nearer to `point` than `radius`.
    pub fn passes_within(&self, point: Vec2, radius: Fx) -> bool {
        self.segments().any(|segment| segment.nearest(point).is_within(point, radius))
    }
}
