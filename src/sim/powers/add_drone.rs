//! Wakes one more drone, and raises the weapons by a tier.

use super::Sandbox;
use crate::assets::Sfx;

pub fn run(ship: &mut Sandbox<'_, '_>) {
    ship.gain(|stock| (stock.drones, stock.upgrades) = (stock.drones + 1, stock.upgrades + 1));
    ship.sound(Sfx::PowerUp);
}
