//! A pearl keeps the chain alive.

use super::Sandbox;
use crate::assets::Sfx;

pub fn run(ship: &mut Sandbox<'_, '_>) {
    ship.feed_chain();
    ship.sound(Sfx::Pearl);
}
