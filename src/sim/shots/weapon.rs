//! How a power describes its shots.

use hadal_engine::animation::Animator;
use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_pack::rules::Rules;

use super::Shot;
use crate::assets::Clip;
use crate::sim::foes::EnemyHandle;

/// A kind of shot.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Weapon {
    clip: Clip,
    /// Which way the sprite points, if it is to be turned along its heading.
    drawn_toward: Option<Angle>,
    damage: u16,
    speed: Fx,
    reach_px: u8,
    lifetime_ticks: u8,
    pierces: u8,
    homing_turn: Angle,
    grinds: bool,
}

impl Weapon {
    /// Flies toward a point, turned along its line, and passes through its first victim.
    pub const HARPOON: Self = Self {
        drawn_toward: Some(Angle::UP),
        ..Self::new(Clip::Harpoon, 16, 11).piercing(1).lasting(120)
    };

    /// A shot that flies straight and is spent on the first thing it hits.
    pub const fn new(clip: Clip, damage: u16, speed_px: i32) -> Self {
        Self {
            clip,
            drawn_toward: None,
            damage,
            speed: px(speed_px),
            reach_px: 5,
            lifetime_ticks: 90,
            pierces: 0,
            homing_turn: Angle::ZERO,
            grinds: false,
        }
    }

    pub const fn damage(self, damage: u16) -> Self {
        Self { damage, ..self }
    }

    /// Half the side of its hitbox.
    pub const fn reach(self, reach_px: u8) -> Self {
        Self { reach_px, ..self }
    }

    pub const fn lasting(self, lifetime_ticks: u8) -> Self {
        Self { lifetime_ticks, ..self }
    }

    /// Passes through this many small enemies. Bosses and armour still stop it.
    pub const fn piercing(self, pierces: u8) -> Self {
        Self { pierces, ..self }
    }

    /// Turns toward the nearest enemy by this many degrees a tick.
    pub const fn homing(self, degrees: i32) -> Self {
        Self { homing_turn: Angle::degrees(degrees), ..self }
    }

    /// Is never spent, and hurts what it covers again and again.
    pub const fn grinding(self) -> Self {
        Self { grinds: true, ..self }
    }

    /// Its sprite, which points right, is turned along its heading.
    pub const fn turned(self) -> Self {
        Self { drawn_toward: Some(Angle::RIGHT), ..self }
    }

    pub(super) fn shot(&self, position: Vec2, heading: Angle, rules: &Rules<'_>) -> Shot {
        Shot {
            position,
            heading,
            speed: self.speed,
            animator: Animator::new(rules.clips.id(self.clip.name())),
            drawn_toward: self.drawn_toward,
            damage: self.damage,
            reach_px: self.reach_px,
            age_ticks: 0,
            lifetime_ticks: self.lifetime_ticks,
            pierces: self.pierces,
            homing_turn: self.homing_turn,
            grinds: self.grinds,
            last_victim: EnemyHandle::NONE,
        }
    }
}
