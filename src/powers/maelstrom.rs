//! A bomb: a slow whirlpool that grinds whatever it passes over.

use hadal_engine::math::{Angle, Vec2};

use crate::assets::{Clip, Sfx};
use crate::power::{Sandbox, Spark, Weapon};

const WHIRLPOOL: Weapon = Weapon::new(Clip::BombVortex, 40, 2).reach(36).grinding().lasting(200);

pub fn run(ship: &mut Sandbox<'_, '_>) {
    if ship.age_ticks() == 0 {
        for degrees in [-14, 14] {
            ship.fire(&WHIRLPOOL, Vec2::px(24, degrees), Angle::degrees(90 + degrees));
        }
        ship.shake(20);
    }
    if ship.every(12) {
        ship.particles(Spark::new(Clip::Bubble).scattered(4), Vec2::ZERO, 6);
        ship.sound(Sfx::BlastSmall);
    }
}
