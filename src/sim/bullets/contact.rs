//! Whether the bullets near the ship hit or graze it.

use hadal_engine::math::{Fx, Vec2, px};
use hadal_pack::rules::Rules;

use super::bullet::{Bullet, MAX_STEP, SLOW_STEP};
use crate::sim::ship::Target;
use crate::sim::{FIELD_MAX, Revision};

/// The longest reach, which leaves open water to one side of the ship.
const MAX_REACH: Fx = px(200);
/// The same where only half of a step is tested.
const MAX_HALF_STEP_REACH: Fx = px(56);

/// What this tick's bullets have done to the ship.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::sim) struct Contact {
    pub is_hit: bool,
    pub grazes: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Square {
    top_left: Vec2,
    side_bits: u32,
}

impl Square {
    #[inline]
    fn around(centre: Vec2, reach: Fx) -> Self {
        let side_bits = reach.to_bits().cast_unsigned() * 2;
        Self { top_left: centre - Vec2::new(reach, reach), side_bits }
    }

    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        let Vec2 { x, y } = point - self.top_left;
        y.to_bits().cast_unsigned() < self.side_bits && x.to_bits().cast_unsigned() < self.side_bits
    }
}

pub(super) struct Probe<'a> {
    ship: Target,
    /// No bullet further than this along either axis needs a closer look.
    reach: Fx,
    /// The same for a slow bullet.
    slow_reach: Fx,
    ship_step_bits: u32,
    tests_whole_steps: bool,
    rules: &'a Rules<'a>,
    pub contact: Contact,
}

impl<'a> Probe<'a> {
    pub fn new(ship: Target, rules: &'a Rules<'a>, revision: Revision) -> Self {
        let (hit, graze) = (rules.tuning.hit_radius_px, rules.tuning.graze_radius_px);
        let widest = rules.looks.iter().map(|look| look.radius_px).max().unwrap_or_default();
        let ship_step = ship.step.x.saturating_abs().max(ship.step.y.saturating_abs());
        let tests_whole_steps = revision.tests_whole_steps();
        let (step, most) = match tests_whole_steps {
            true => (MAX_STEP.saturating_add(ship_step), MAX_REACH),
            false => (MAX_STEP / 2, MAX_HALF_STEP_REACH),
        };
        let most = if ship.is_exposed { most } else { Fx::ZERO };
        let [reach, slow_reach] = [step, step.min((SLOW_STEP + px(1)).saturating_add(ship_step))]
            .map(|step| {
                widest.saturating_add(hit.saturating_add(step).max(graze)).clamp(Fx::ZERO, most)
            });
        let (ship_step_bits, contact) = (longer_side(ship.step), Contact::default());
        Self { ship, reach, slow_reach, ship_step_bits, tests_whole_steps, rules, contact }
    }

    /// Where a slow bullet needs a closer look.
    pub fn slow_square(&self) -> Square {
        Square::around(self.ship.position, self.slow_reach)
    }

    /// The left edge and the width of the wider side of the screen that is out of reach.
    pub fn open_water(&self) -> (Fx, Fx) {
        let ship = self.ship.position.x.clamp(Fx::ZERO, FIELD_MAX.x);
        if ship < FIELD_MAX.x / 2 {
            (ship + self.reach, FIELD_MAX.x - ship - self.reach)
        } else {
            (Fx::ZERO, ship - self.reach - Fx::DELTA)
        }
    }

    /// Out of line, so that the loop over all bullets keeps its values in registers.
    #[cold]
    #[inline(never)]
    pub fn test(&mut self, bullet: &mut Bullet) {
        if !Square::around(self.ship.position, self.reach).contains(bullet.position()) {
            return;
        }
        let (gap, tuning) = (bullet.position() - self.ship.position, self.rules.tuning);
        let look = self.rules.looks.get(usize::from(bullet.look()));
        let size = look.map_or(Fx::ZERO, |look| look.radius_px);
        let [radius, graze_radius] =
            [tuning.hit_radius_px, tuning.graze_radius_px].map(|it| size.saturating_add(it));
        let distance = longer_side(gap);
        if distance < graze_radius.to_bits().unsigned_abs()
            && !bullet.has_grazed()
            && gap.is_within(Vec2::ZERO, graze_radius)
        {
            bullet.mark_grazed();
            self.contact.grazes += 1;
        }
        let moved = longer_side(bullet.velocity()) + self.ship_step_bits;
        if distance.saturating_sub(moved) < radius.to_bits().unsigned_abs() {
            self.contact.is_hit |= self.hits(gap, bullet.velocity(), radius);
        }
    }

    #[inline(never)]
    fn hits(&self, gap: Vec2, velocity: Vec2, radius: Fx) -> bool {
        // The samples serve for slow things. The whole step is tested if the bullet's two lie over a
        // radius apart, or if the ship's move could take its very centre past both unseen.
        let half_step = velocity * const { Fx::lit("0.5") };
        let is_long = |step: Vec2| !step.is_within(Vec2::ZERO, radius.saturating_add(radius));
        gap.is_within(Vec2::ZERO, radius)
            || (gap - half_step).is_within(Vec2::ZERO, radius)
            || (self.tests_whole_steps
                && (is_long(velocity) || is_long(half_step - self.ship.step))
                && passes_within(gap, velocity - self.ship.step, radius))
    }
}

/// The bits of the longer of its two parts, which is no more than its length.
#[inline]
fn longer_side(vector: Vec2) -> u32 {
    vector.x.to_bits().unsigned_abs().max(vector.y.to_bits().unsigned_abs())
}

/// Whether a `step` that ended at `end` passed the origin, nearer than `radius`.
#[cold]
fn passes_within(end: Vec2, step: Vec2, radius: Fx) -> bool {
    let [x, y, step_x, step_y, radius] =
        [end.x, end.y, step.x, step.y, radius].map(|it| i64::from(it.to_bits() >> 10));
    let length_squared = step_x * step_x + step_y * step_y;
    let (along, across) = (x * step_x + y * step_y, x * step_y - y * step_x);
    (0..length_squared).contains(&along)
        && across.saturating_mul(across) < length_squared.saturating_mul(radius * radius)
}
