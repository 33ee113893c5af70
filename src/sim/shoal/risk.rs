//! How motes are lost, and found again. Strays drift off with the water unless the ship comes near.

use hadal_engine::flock::{Member, Steering, widen};
use hadal_engine::math::{Fx, Vec2, px};
use hadal_engine::work::{self, Cause};
use hadal_pack::rules::Traits;

use super::Shoal;
use super::cells::Marks;
use crate::kinds;
use crate::sim::field::is_near_field;
use crate::sim::step::Tick;
use crate::sim::swarm::Swarm;
use crate::sim::{Bullets, Foes};

/// Each mote looks round it once in so many ticks.
const LOOK_TICKS: usize = 4;
/// Of those that a bullet parts, one in so many strays.
const PARTED_PER_STRAY: u32 = 5;
/// Of those in a predator's mouth, one in so many is eaten.
const TOUCHED_PER_MEAL: u32 = 2;
/// No mote this near the ship is lost, so a focused ball is safe.
const SAFE: Fx = px(46);
/// A stray is caught this near, once it has slowed.
const CATCH: Fx = px(46);
const SLOW: Fx = Fx::lit("1.5");
const STRAY_FLOW: Vec2 = Vec2::new(Fx::lit("-0.7"), Fx::ZERO);

impl Shoal {
    /// Bullets part the motes in hand and knock some astray, and some enemies eat them.
    pub(in crate::sim) fn run_gauntlet(
        &mut self,
        bullets: &Bullets,
        foes: &Foes,
        swarm: &Swarm,
        tick: &Tick<'_>,
    ) {
        if self.held == 0 {
            return;
        }
        let (mut shot, mut mouths, (xs, ys, _)) = (Marks::NONE, Marks::NONE, bullets.columns());
        work::charge(Cause::Bullets, kinds::MARKED_BULLETS, xs.len());
        work::count(kinds::GAUNTLET_MOTES, self.held.into());
        xs.iter().zip(ys).for_each(|(&x, &y)| shot.mark(Vec2::new(x, y)));
        for eater in foes.hitboxes_where(|traits| traits.contains(Traits::EATS), tick.rules) {
            mouths.mark_all(&eater);
            shot.mark_all(&eater);
        }
        if swarm.breed(tick.rules).is_some_and(|breed| breed.traits.contains(Traits::EATS)) {
            let [xs, ys] = swarm.fish().positions(0..swarm.fish().len());
            // A few take their turn in each tick, which is enough to fill the cells that they crowd.
            let turn = xs.iter().zip(ys).skip(tick.now_ticks as usize % 7).step_by(7);
            for mouth in turn.map(|(&x, &y)| widen(x, y)) {
                mouths.mark(mouth);
                shot.mark(mouth);
            }
        }
        let ([ship, ..], safe) = (self.wake, SAFE + px(tick.boons.more_shelter_px.min(512) as i32));
        // One quarter after another, so that each tick reads few lines of the cache.
        let share = usize::from(self.held).div_ceil(LOOK_TICKS);
        let first = tick.now_ticks as usize % LOOK_TICKS * share;
        let mut end = (first + share).min(self.held.into());
        while let Some(index) = self.motes.rfind(first..end, |x, y| shot.has(x, y)) {
            let is_in_mouth = self.motes.rfind(index..index + 1, |x, y| mouths.has(x, y)).is_some();
            end = index;
            if self.motes.get(end).is_none_or(|mote| mote.position.is_within(ship, safe)) {
                continue;
            }
            self.fling(end, px(3));
            if self.random.below(if is_in_mouth { TOUCHED_PER_MEAL } else { PARTED_PER_STRAY }) == 0
            {
                self.fling(end, px(6));
                self.let_go(end);
                if is_in_mouth {
                    self.motes.swap_remove(usize::from(self.held + self.thrown));
                }
            }
        }
    }

    fn fling(&mut self, index: usize, speed: Fx) {
        if let Some(mote) = self.motes.get(index) {
            self.motes.set(index, Member { velocity: self.random.angle().vector(speed), ..mote });
        }
    }

    /// Moves the strays, and has a ship at `catcher` take in those that it reaches.
    pub(in crate::sim) fn drift(
        &mut self,
        catcher: Option<Vec2>,
        lure: Option<Vec2>,
        tick: &Tick<'_>,
    ) {
        match lure {
            Some(lure) => return self.lose_to(lure, tick),
            None if self.is_lured && catcher.is_some() => self.win_back(),
            None => {}
        }
        let [.., strays] = self.ranges();
        if strays.is_empty() {
            return;
        }
        let steering = Steering { flow: STRAY_FLOW, agility: 2, ..Steering::DRIFT };
        self.motes.steer(strays.clone(), &steering, tick.now_ticks);
        for index in strays.skip(tick.now_ticks as usize % (2 * LOOK_TICKS)).step_by(2 * LOOK_TICKS)
        {
            let Some(Member { position, velocity }) = self.motes.get(index) else { return };
            let is_near = catcher.is_some_and(|ship| position.is_within(ship, CATCH));
            if is_near && velocity.is_within(Vec2::ZERO, SLOW) {
                self.take_in(index);
            } else if !is_near_field(position, 8) {
                self.motes.swap_remove(index);
            }
        }
    }

    /// What a bomb costs.
    pub(in crate::sim) fn halve(&mut self) {
        let mut is_spared = true;
        self.thin_flare(|_, _| {
            is_spared = !is_spared;
            is_spared
        });
        self.owed /= 2;
        let (held, thrown) = (usize::from(self.held), usize::from(self.thrown));
        work::count(kinds::SCATTERED_MOTES, held / 2 + thrown);
        self.held /= 2;
        for index in (self.held.into()..held).rev() {
            self.motes.swap(index, index + thrown);
            self.motes.swap_remove(index + thrown);
        }
    }

    /// What a death costs. They are thrown ahead, where the next ship can catch some.
    pub(in crate::sim) fn scatter(&mut self) {
        self.owed = 0;
        work::count(kinds::SCATTERED_MOTES, self.held.into());
        for index in 0..usize::from(self.held) {
            let Some(mote) = self.motes.get(index) else { break };
            let [x, y, ..] = self.random.bits().to_le_bytes().map(i32::from);
            let velocity = [x << 11, (y - 128) << 11].map(Fx::from_bits).into();
            self.motes.set(index, Member { velocity, ..mote });
        }
        // A flare ends with its ship.
        (self.held, self.thrown, self.flare) = (0, 0, None);
    }
}
