//! Wakes one more drone.

use crate::assets::Sfx;
use crate::power::Sandbox;

pub fn run(ship: &mut Sandbox<'_, '_>) {
    ship.stock().drones += 1;
    ship.sound(Sfx::PowerUp);
}
