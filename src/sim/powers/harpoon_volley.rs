//! Three harpoons spread round the aim, and a pellet from each drone along it.

use hadal_engine::math::{Angle, px};

use super::{Sandbox, Weapon};
use crate::assets::{Clip, Sfx};

pub fn run(ship: &mut Sandbox<'_, '_>) {
    if ship.every(10) {
        let aim = ship.aim();
        for degrees in [-9, 0, 9] {
            ship.fire(&Weapon::HARPOON, aim.vector(px(16)), aim + Angle::degrees(degrees));
        }
        for drone in ship.drones() {
            ship.fire(&Weapon::new(Clip::ShotPellet, 7, 11).turned(), drone, aim);
        }
        ship.sound(Sfx::Harpoon);
    }
}
