//! A bomb: three shock waves, each with a ring of pellets.

use hadal_engine::math::{Angle, Vec2};

use super::{Burst, Sandbox, Weapon};
use crate::assets::{Clip, Sfx};

pub fn run(ship: &mut Sandbox<'_, '_>) {
    if ship.age_ticks() < 60 && ship.every(20) {
        ship.burst(Burst::ShockWave, Vec2::ZERO);
        for step in 0..24 {
            let heading = Angle::degrees(step * 15 + ship.age_ticks() as i32 / 4);
            ship.fire(&Weapon::new(Clip::ShotLance, 30, 8).turned(), Vec2::ZERO, heading);
        }
        ship.shake(12);
        ship.sound(Sfx::BlastLarge);
    }
}
