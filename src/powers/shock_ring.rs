//! A bomb: three shock waves, each with a ring of pellets.

use hadal_engine::math::{Angle, Vec2};

use crate::assets::{Clip, Sfx};
use crate::power::{Sandbox, Spark, Weapon};

pub fn run(ship: &mut Sandbox<'_, '_>) {
    if ship.age_ticks() < 60 && ship.every(20) {
        ship.particles(Spark::new(Clip::BombRing).growing(14), Vec2::ZERO, 1);
        for step in 0..24 {
            let heading = Angle::degrees(step * 15 + ship.age_ticks() as i32 / 4);
            ship.fire(&Weapon::new(Clip::ShotLance, 30, 8).turned(), Vec2::ZERO, heading);
        }
        ship.shake(12);
        ship.sound(Sfx::BlastLarge);
    }
}
