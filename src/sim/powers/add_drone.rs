//! Wakes one more drone.

use super::Sandbox;
use crate::assets::Sfx;

pub fn run(ship: &mut Sandbox<'_, '_>) {
    ship.gain(|stock| stock.drones += 1);
    ship.sound(Sfx::PowerUp);
}
