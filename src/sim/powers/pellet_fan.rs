//! Three pellets in a narrow fan, and one from each drone that widens it.

use hadal_engine::math::{Angle, Vec2};

use super::{Sandbox, Weapon};
use crate::assets::{Clip, Sfx};

const PELLET: Weapon = Weapon::new(Clip::ShotPellet, 8, 12);

pub fn run(ship: &mut Sandbox<'_, '_>) {
    if ship.every(5) {
        for degrees in [-5, 0, 5] {
            ship.fire(&PELLET, Vec2::px(14, degrees), Angle::degrees(90 + degrees));
        }
        for drone in ship.drones() {
            ship.fire(&PELLET.damage(5), drone, Angle::degrees(90 + drone.pixel().1 / 2));
        }
        ship.muzzle_flash();
        ship.sound(Sfx::Shot);
    }
}
