//! A bomb: a slow whirlpool that grinds whatever it passes over.

use hadal_engine::math::{Angle, Vec2};

use super::{Burst, Sandbox, Weapon};
use crate::assets::{Clip, Sfx};

const WHIRLPOOL: Weapon = Weapon::new(Clip::BombVortex, 40, 2).reach(36).grinding().lasting(200);

pub fn run(ship: &mut Sandbox<'_, '_>) {
    if ship.age_ticks() == 0 {
        for degrees in [-14, 14] {
            ship.fire(&WHIRLPOOL, Vec2::px(24, degrees), Angle::degrees(90 + degrees));
        }
        ship.shake(20);
    }
    if ship.every(12) {
        ship.burst(Burst::Whirl, Vec2::ZERO);
        ship.sound(Sfx::BlastSmall);
    }
}
