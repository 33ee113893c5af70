//! Fires the weapons that the rules describe.

use hadal_engine::animation::Animator;
use hadal_engine::math::{Angle, Vec2, px};
use hadal_pack::rules::{Barrel, Pointing};

use super::{Shot, Shots};

/// The ship or drone that a barrel fires from.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Carrier {
    pub ship: Vec2,
    /// From the ship.
    pub offset: Vec2,
    /// Which way is straight ahead.
    pub ahead: Angle,
}

impl Shots {
    /// One volley, `age_ticks` after the trigger was pulled, at so many tiers above the barrel's first.
    pub(in crate::sim) fn fire_barrel(
        &mut self,
        barrel: &Barrel,
        from: Carrier,
        age_ticks: u32,
        tiers: u8,
    ) {
        let times = |bits: u16, count: i32| Angle::from_bits(bits.wrapping_mul(count as u16));
        let middle = from.ahead
            + Angle::from_bits(barrel.angle)
            + times(barrel.spin, age_ticks as i32)
            + times(barrel.splay, from.offset.pixel().1);
        let shot = Shot {
            speed: barrel.speed,
            animator: Animator::new(barrel.clip),
            drawn_toward: match Pointing::from_repr(barrel.pointing).unwrap_or_default() {
                Pointing::Fixed => None,
                Pointing::Right => Some(Angle::RIGHT),
                Pointing::Up => Some(Angle::UP),
            },
            damage: barrel.damage.saturating_add(barrel.tier_damage.saturating_mul(tiers.into())),
            reach_px: barrel.reach_px,
            lifetime_ticks: barrel.lifetime_ticks,
            pierces: barrel.pierces,
            homing_turn: Angle::from_bits(barrel.homing_turn),
            grinds: barrel.grinds != 0,
            ..Shot::default()
        };
        let count = i32::from(barrel.count);
        for halves in (0..count).map(|index| 2 * index + 1 - count) {
            let aside = Vec2::new(px(0), px(halves * i32::from(barrel.gap_px)) / 2);
            let muzzle = (from.ahead - Angle::RIGHT).rotate(Vec2::from(barrel.offset_px) + aside);
            let turn = (i32::from(barrel.spread.cast_signed()) * halves / 2) as u16;
            let (position, heading) =
                (from.ship + from.offset + muzzle, middle + Angle::from_bits(turn));
            self.0.spawn(Shot { position, heading, ..shot });
        }
    }
}
