//! One heavy harpoon at a time that runs through a whole school. Each drone adds to its weight.

use hadal_engine::math::px;

use super::{Sandbox, Weapon};
use crate::assets::Sfx;

pub fn run(ship: &mut Sandbox<'_, '_>) {
    if ship.every(7) {
        let (aim, damage) = (ship.aim(), 33 + 5 * ship.drones().len() as u16);
        ship.fire(&Weapon::HARPOON.damage(damage).piercing(5), aim.vector(px(16)), aim);
        ship.sound(Sfx::Harpoon);
    }
}
