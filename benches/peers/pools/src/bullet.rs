//! The actor that every store holds: the size of the game's bullet, and with its work.

use hadal_engine::math::Random;

const MARGIN_PX: i32 = 24;
const SCREEN_PX: [i32; 2] = [hadal_engine::WIDTH_PX as i32, hadal_engine::HEIGHT_PX as i32];

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Bullet {
    position_q16: [i32; 2],
    velocity_q10: [i16; 2],
    serial: u32,
}

const _: () = assert!(size_of::<Bullet>() == 16);

impl Bullet {
    /// One that stays in bounds for `life_ticks`.
    pub fn random(random: &mut Random, life_ticks: u32) -> Self {
        let top_speed_q10 = ((MARGIN_PX as u32) << 10) / life_ticks;
        Self {
            position_q16: SCREEN_PX.map(|size| random.below((size as u32) << 16) as i32),
            velocity_q10: [(); 2].map(|()| {
                (random.below(2 * top_speed_q10 + 1) as i32 - top_speed_q10 as i32) as i16
            }),
            serial: random.bits(),
        }
    }

    /// Moves one tick on. False once it has left the screen.
    #[inline]
    pub fn fly(&mut self) -> bool {
        let mut stays = |axis: usize| {
            let at = self.position_q16[axis].wrapping_add(i32::from(self.velocity_q10[axis]) << 6);
            self.position_q16[axis] = at;
            at.wrapping_add(MARGIN_PX << 16) as u32
                <= ((SCREEN_PX[axis] + 2 * MARGIN_PX) << 16) as u32
        };
        stays(0) & stays(1)
    }

    /// Sums of these do not depend on a store's order.
    #[inline]
    pub fn digest(&self) -> u64 {
        u64::from((self.position_q16[0] ^ self.position_q16[1]) as u32 ^ self.serial)
    }
}
