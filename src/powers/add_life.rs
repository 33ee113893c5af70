//! One more ship.

use crate::assets::Sfx;
use crate::power::Sandbox;

pub fn run(ship: &mut Sandbox<'_, '_>) {
    ship.stock().lives += 1;
    ship.sound(Sfx::ExtraLife);
}
