//! A pearl keeps the chain alive.

use crate::assets::Sfx;
use crate::power::Sandbox;

pub fn run(ship: &mut Sandbox<'_, '_>) {
    ship.feed_chain();
    ship.sound(Sfx::Pearl);
}
