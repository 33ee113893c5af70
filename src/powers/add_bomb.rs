//! One more bomb.

use crate::assets::Sfx;
use crate::power::Sandbox;

pub fn run(ship: &mut Sandbox<'_, '_>) {
    ship.stock().bombs += 1;
    ship.sound(Sfx::PowerUp);
}
