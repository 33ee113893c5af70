//! One more bomb.

use super::Sandbox;
use crate::assets::Sfx;

pub fn run(ship: &mut Sandbox<'_, '_>) {
    ship.gain(|stock| stock.bombs += 1);
    ship.sound(Sfx::PowerUp);
}
