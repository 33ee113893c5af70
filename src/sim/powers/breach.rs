//! A bomb: the ship lunges forward in a spiral of harpoons, and falls back.

use hadal_engine::math::{Angle, Vec2};

use super::{Burst, Sandbox, Weapon};
use crate::assets::Sfx;

pub fn run(ship: &mut Sandbox<'_, '_>) {
    let age = ship.age_ticks() as i32;
    match age {
        0 => ship.hit_stop(6),
        1..=20 => ship.nudge(Vec2::px(6, 0)),
        41..=80 => ship.nudge(Vec2::px(-3, 0)),
        _ => {}
    }
    if age < 72 && ship.every(3) {
        for half_turn in [0, 180] {
            ship.fire(
                &Weapon::HARPOON.damage(60).piercing(3),
                Vec2::ZERO,
                Angle::degrees(age * 9 + half_turn),
            );
        }
        ship.burst(Burst::Wake, Vec2::px(-16, 0));
        ship.shake(6);
        ship.sound(Sfx::Harpoon);
    }
}
