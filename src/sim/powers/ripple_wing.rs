//! A wide wall of ripples. The drones cover above, below and behind.

use hadal_engine::math::{Angle, Vec2};

use super::{Sandbox, Weapon};
use crate::assets::{Clip, Sfx};

const RIPPLE: Weapon = Weapon::new(Clip::ShotRipple, 8, 10).reach(9).turned();
const DRONE_DEGREES: [i32; 4] = [40, 140, 280, 260];

pub fn run(ship: &mut Sandbox<'_, '_>) {
    if ship.every(6) {
        for degrees in [-22, -10, 0, 10, 22] {
            ship.fire(&RIPPLE, Vec2::px(10, degrees / 2), Angle::degrees(90 + degrees));
        }
        for (drone, degrees) in ship.drones().into_iter().zip(DRONE_DEGREES) {
            ship.fire(&RIPPLE, drone, Angle::degrees(degrees));
        }
        ship.sound(Sfx::Shot);
    }
}
