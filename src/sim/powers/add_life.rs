//! One more ship.

use super::Sandbox;
use crate::assets::Sfx;

pub fn run(ship: &mut Sandbox<'_, '_>) {
    ship.gain(|stock| stock.lives += 1);
    ship.sound(Sfx::ExtraLife);
}
