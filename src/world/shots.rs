//! The ship's shots, and the weapons that powers describe them with.

use hadal_engine::animation::Animator;
use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_engine::persist::Persist;
use hadal_pack::rules::{Rules, Traits};

use super::{EnemyHandle, World, is_near_field};
use crate::assets::Clip;
use crate::context::Content;

/// Auto-aim looks this far to either side of straight ahead.
const AUTO_AIM_CONE: Angle = Angle::degrees(65);

/// A kind of shot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weapon {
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
            homing_turn: Angle::UP,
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

    pub(crate) fn shot(&self, position: Vec2, heading: Angle, content: Content<'_>) -> Shot {
        Shot {
            position,
            heading,
            speed: self.speed,
            animator: Animator::new(content.clip(self.clip)),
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

#[derive(Clone, Copy, Debug, Default, Persist)]
pub(crate) struct Shot {
    pub position: Vec2,
    pub heading: Angle,
    pub animator: Animator,
    pub drawn_toward: Option<Angle>,
    pub(super) speed: Fx,
    pub(super) damage: u16,
    pub(super) reach_px: u8,
    pub(super) age_ticks: u8,
    pub(super) lifetime_ticks: u8,
    pub(super) pierces: u8,
    pub(super) homing_turn: Angle,
    pub(super) grinds: bool,
    pub(super) last_victim: EnemyHandle,
}

impl Shot {
    /// A shot is strongest as it leaves the ship, so being close pays.
    pub(super) fn damage_now(&self) -> u32 {
        let damage = u32::from(self.damage);
        match self.age_ticks {
            0..8 => damage + damage / 2,
            8..16 => damage + damage / 4,
            _ => damage,
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.age_ticks >= self.lifetime_ticks
            || !is_near_field(self.position, i32::from(self.reach_px) + 12)
    }
}

impl World {
    /// Where the ship's aimed shots go.
    pub fn aim(&self, rules: &Rules<'_>) -> Angle {
        self.ship.commands.aim().unwrap_or_else(|| {
            let ship = self.ship_position();
            let ahead = |target: &Vec2| {
                let bearing = Angle::of(*target - ship);
                Angle::RIGHT.toward(bearing, AUTO_AIM_CONE) == bearing
            };
            let nearest = self
                .prey(rules)
                .filter(ahead)
                .min_by_key(|&target| (target - ship).length_squared());
            nearest.map_or(Angle::RIGHT, |target| Angle::of(target - ship))
        })
    }

    /// Where each enemy is that is on screen and can be hurt.
    pub fn prey<'a>(&'a self, rules: &'a Rules<'a>) -> impl Iterator<Item = Vec2> {
        self.hitboxes(rules).filter_map(|hitbox| {
            let immune = hitbox.traits.has(Traits::ARMOURED) || hitbox.traits.has(Traits::GHOSTLY);
            (!immune && is_near_field(hitbox.centre, 0)).then_some(hitbox.centre)
        })
    }
}
