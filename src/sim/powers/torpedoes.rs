//! Torpedoes that find their own way: weaker than a straight shot, but they leave the eyes free.

use hadal_engine::math::{Angle, Vec2};

use super::{Sandbox, Weapon};
use crate::assets::{Clip, Sfx};

const TORPEDO: Weapon = Weapon::new(Clip::ShotTorpedo, 18, 8).homing(6).turned();

pub fn run(ship: &mut Sandbox<'_, '_>) {
    if ship.every(8) {
        for side in [-1, 1] {
            ship.fire(&TORPEDO, Vec2::px(6, side * 8), Angle::degrees(90 + side * 8));
        }
        for drone in ship.drones() {
            ship.fire(&TORPEDO.damage(5), drone, Angle::degrees(90 + drone.pixel().1 * 2));
        }
        ship.sound(Sfx::ShotFocus);
    }
}
