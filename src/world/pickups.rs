//! Things to collect. They drift with the water until the ship comes near, then fly to it.

use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_engine::persist::Persist;
use hadal_pack::Name;
use hadal_pack::rules::Drop;

use super::{Bullet, FIELD_MAX, FIELD_MIN, ShipState, World};
use crate::capacity;
use crate::context::Context;

const PEARL: Name = Name::of("pearl");
const DRIFT: Vec2 = Vec2::new(Fx::lit("-0.8"), Fx::ZERO);
const EASE: Fx = Fx::lit("0.08");
const MAGNET_RADIUS: Fx = px(56);
const COLLECT_RADIUS: Fx = px(16);
const HOMING_SPEED: Fx = px(9);
/// A pearl from a cancelled bullet hangs this long before it flies to the ship.
const HANG_TICKS: u8 = 24;

#[derive(Clone, Copy, Debug, Default, Persist)]
pub(crate) struct Pickup {
    pub position: Vec2,
    /// One of the rules' pick-ups.
    pub kind: u8,
    velocity: Vec2,
    /// Counts down to 1, from when it flies to the ship from anywhere; 0 if it must be fetched.
    homing_ticks: u8,
}

fn kind_named(name: Name, cx: &Context<'_>) -> Option<u8> {
    cx.rules().pickups.iter().position(|pickup| pickup.name == name).map(|index| index as u8)
}

impl World {
    /// Adds a pick-up. One that finds no room is scored at once, so nothing is lost or refused.
    fn place_pickup(&mut self, pickup: Pickup, cx: &Context<'_>) {
        let Some(kind) = cx.rules().pickups.get(usize::from(pickup.kind)) else { return };
        let reserved = if kind.name == PEARL { capacity::RARE_PICKUPS } else { 0 };
        if self.pickups.room() > reserved {
            self.pickups.spawn(pickup);
        } else {
            self.score.earn(kind.score.into());
        }
    }

    pub(super) fn scatter_drops(&mut self, drops: &[Drop], position: Vec2, cx: &Context<'_>) {
        for drop in drops {
            for _ in 0..drop.count {
                let velocity = self.random.angle().vector(self.random.unit() * 3);
                self.place_pickup(
                    Pickup { position, kind: drop.pickup, velocity, homing_ticks: 0 },
                    cx,
                );
            }
        }
    }

    pub(super) fn drop_pickup(&mut self, name: Name, position: Vec2, cx: &Context<'_>) {
        if let Some(pickup) = kind_named(name, cx) {
            self.scatter_drops(&[Drop { pickup, count: 1 }], position, cx);
        }
    }

    /// Puts a pearl where each bullet is, oldest first. Those that find no room are scored at once.
    pub(super) fn turn_bullets_to_pearls(&mut self, cx: &Context<'_>) {
        let mut kinds = (0..=u8::MAX).zip(cx.rules().pickups);
        let Some((kind, pearl)) = kinds.find(|(_, it)| it.name == PEARL) else { return };
        let room = self.pickups.room().saturating_sub(capacity::RARE_PICKUPS);
        for (_, &Bullet { position, .. }) in self.bullets.iter().take(room) {
            let velocity = Vec2::ZERO;
            self.pickups.spawn(Pickup { position, kind, velocity, homing_ticks: HANG_TICKS });
        }
        let unplaced = self.bullets.count().saturating_sub(room) as u64;
        self.score.award(unplaced * u64::from(pearl.score) * u64::from(self.score.multiplier()));
    }

    pub(super) fn move_pickups(&mut self, cx: &mut Context<'_>) {
        let ship = self.ship_position();
        let present = !self.ship.is(ShipState::Dying);
        let sweeping_up = self.timeline.tally_ticks > 0;
        let mut cursor = self.pickups.acting();
        while let Some(handle) = self.pickups.next(&mut cursor) {
            let Some(pickup) = self.pickups.get_mut(handle) else { continue };
            pickup.homing_ticks -= u8::from(pickup.homing_ticks > 1);
            let drawn = pickup.homing_ticks == 1
                || sweeping_up
                || pickup.position.is_within(ship, MAGNET_RADIUS);
            if drawn && present {
                pickup.position += Angle::of(ship - pickup.position).vector(HOMING_SPEED);
            } else {
                pickup.velocity += (DRIFT - pickup.velocity) * EASE;
                let (min, max) = (FIELD_MIN + Vec2::px(-32, 6), FIELD_MAX - Vec2::px(4, 6));
                pickup.position = (pickup.position + pickup.velocity).clamp(min, max);
            }
            let Pickup { position, kind, .. } = *pickup;
            let collected = present && position.is_within(ship, COLLECT_RADIUS);
            if collected || position.x < px(-16) {
                self.pickups.despawn(handle);
            }
            if let Some(kind) = cx.rules().pickups.get(usize::from(kind)).filter(|_| collected) {
                self.score.earn(kind.score.into());
                self.run_power(kind.power, 0, cx);
            }
        }
    }
}
