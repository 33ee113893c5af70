//! Two fast lances side by side, with the drones firing in step.

use hadal_engine::math::{Angle, Vec2};

use super::{Sandbox, Weapon};
use crate::assets::{Clip, Sfx};

const LANCE: Weapon = Weapon::new(Clip::ShotLance, 11, 14);

pub fn run(ship: &mut Sandbox<'_, '_>) {
    if ship.every(4) {
        for y in [-4, 4] {
            ship.fire(&LANCE, Vec2::px(18, y), Angle::RIGHT);
        }
        for drone in ship.drones() {
            ship.fire(&Weapon::new(Clip::ShotPellet, 3, 14), drone, Angle::RIGHT);
        }
        ship.muzzle_flash();
        ship.sound(Sfx::ShotFocus);
    }
}
