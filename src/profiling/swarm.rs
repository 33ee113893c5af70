//! The load of the `bullets` scenario: a fixed number of bullets, all on screen.
//!
//! Its four flocks have a look and a lifetime each. Together they replace 2 % in a tick, and since
//! they die out of turn, most of the pool has to move up in every tick.

use core::cmp::Reverse;

use hadal_engine::math::{Angle, Fx, Vec2, px};
use hadal_engine::pool::Handle;
use hadal_pack::Name;
use hadal_pack::rules::Look;

use super::Unplayable;
use crate::capacity::{BULLET_SLOTS, BULLETS, SCRIPT_SLOTS, SCRIPTS};
use crate::context::Context;
use crate::world::{Bullet, World};

const LIFETIMES_TICKS: [u32; 4] = [31, 47, 61, 89];
const FLOCKS: usize = LIFETIMES_TICKS.len();
const ONE_SCRIPTED_IN: usize = 10;
const SCRIPT: Name = Name::of("profile_circle");
const SIDE_PX: u16 = 16;
/// How far a bullet flies in its life.
const FLIGHT_PX: i32 = 24;
/// Where bullets start, so that each stays whole on the playfield.
const FROM: Vec2 = Vec2::px(8 + FLIGHT_PX, 22 + FLIGHT_PX);
const SPAN_PX: [u32; 2] = [464 - 2 * FLIGHT_PX as u32, 242 - 2 * FLIGHT_PX as u32];
/// The dead hold their slots until the sweep, so the pool needs a little more than the count.
const MOST_BULLETS: usize = BULLET_SLOTS - BULLET_SLOTS / 32;

#[derive(Clone, Copy)]
struct Flock {
    members: [Handle<Bullet>; BULLET_SLOTS / FLOCKS],
    count: usize,
    next: usize,
    /// Replacements that are due, times the lifetime.
    owed: u32,
    speed: Fx,
    look: u8,
}

pub(super) struct Swarm([Flock; FLOCKS]);

impl Swarm {
    pub const fn new() -> Self {
        Self(
            [Flock {
                members: [Handle::NONE; _],
                count: 0,
                next: 0,
                owed: 0,
                speed: px(0),
                look: 0,
            }; _],
        )
    }

    /// Opens the pools wide enough for `count` bullets.
    pub fn open(
        &mut self,
        count: u32,
        world: &mut World,
        cx: &Context<'_>,
    ) -> Result<(), Unplayable> {
        let count = count as usize;
        if count > MOST_BULLETS {
            return Err(Unplayable::Bullets(MOST_BULLETS as u32));
        }
        let slots = (count + count / 16).max(BULLETS);
        world.bullets.open(slots);
        world.scripts.open((slots / ONE_SCRIPTED_IN + 32).clamp(SCRIPTS, SCRIPT_SLOTS));
        let looks = largest_small_looks(cx);
        for (index, ((flock, look), life)) in
            self.0.iter_mut().zip(looks).zip(LIFETIMES_TICKS).enumerate()
        {
            flock.members.fill(Handle::NONE);
            (flock.count, flock.next, flock.owed) = ((count + index) / FLOCKS, 0, 0);
            (flock.speed, flock.look) = (px(FLIGHT_PX) / life as i32, look);
        }
        Ok(())
    }

    /// One tick's despawns and spawns. The flocks take turns, so their looks alternate.
    pub fn replace(&mut self, world: &mut World, cx: &Context<'_>) {
        let script = cx.rules().patterns.id(SCRIPT);
        self.0.iter_mut().for_each(|flock| flock.owed += flock.count as u32);
        let mut any_owed = true;
        while core::mem::take(&mut any_owed) {
            for (flock, life) in self.0.iter_mut().zip(LIFETIMES_TICKS) {
                let Some(member) = flock.members.get_mut(flock.next).filter(|_| flock.owed >= life)
                else {
                    continue;
                };
                world.bullets.despawn(*member);
                let [x, y] = SPAN_PX.map(|span| world.random.below(span) as i32);
                let heading: Angle = world.random.angle();
                let bullet = Bullet::new(
                    FROM + Vec2::px(x, y),
                    heading,
                    flock.speed,
                    flock.look,
                    world.ticks,
                );
                *member = world.bullets.spawn(bullet).unwrap_or_default();
                if flock.next.is_multiple_of(ONE_SCRIPTED_IN) {
                    world.script_bullet(*member, script, cx);
                }
                flock.next = if flock.next + 1 < flock.count { flock.next + 1 } else { 0 };
                (flock.owed, any_owed) = (flock.owed - life, true);
            }
        }
    }
}

/// The largest looks that fit 16x16. Those that turn are slivers in most directions, so are left out.
fn largest_small_looks(cx: &Context<'_>) -> [u8; FLOCKS] {
    let size = |look: &Look| {
        let frame = cx.content.sheet(look.clip).frame(0).of(cx.content.pack.graphics.frames)?;
        let fits = look.directional == 0 && frame.width_px.max(frame.height_px) <= SIDE_PX;
        fits.then(|| frame.height_px * frame.width_px)
    };
    let mut ranked: heapless::Vec<_, 256> = (0..=u8::MAX)
        .zip(cx.rules().looks)
        .map(|(index, look)| (Reverse(size(look)), index))
        .collect();
    ranked.sort_unstable();
    core::array::from_fn(|place| ranked.get(place).map_or(0, |&(_, index)| index))
}
