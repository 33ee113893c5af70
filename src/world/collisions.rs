//! Moves the ship's shots and finds what they, and the ship, touch.
//!
//! Each tick the enemies' hitboxes are entered in one bit set per row and per column of a coarse
//! grid, so a shot looks only at enemies near it. A shot covers its whole step, so none tunnels.

use hadal_engine::math::{Angle, Vec2};
use hadal_pack::rules::{Rules, Traits};
use heapless::Vec;

use super::shots::Shot;
use super::{EnemyHandle, Spark, World, is_near_field};
use crate::assets::{Clip, Sfx};
use crate::capacity;
use crate::context::Context;

const CELL_SHIFT: u32 = 5;
const CELLS: usize = 16;
const WORDS: usize = capacity::ENEMIES.div_ceil(32);
const GRIND_PERIOD_TICKS: u8 = 8;
/// Homing shots look for their prey once in this many ticks.
const HOMING_PERIOD_TICKS: u8 = 2;

/// An enemy as something to hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hitbox {
    pub enemy: EnemyHandle,
    pub centre: Vec2,
    pub reach_px: [i16; 2],
    pub traits: Traits,
}

impl Hitbox {
    fn area(&self) -> Area {
        Area::covering(self.centre, self.centre, self.reach_px.map(i32::from))
    }
}

/// A box of whole pixels, edges included.
#[derive(Clone, Copy)]
struct Area {
    x: [i32; 2],
    y: [i32; 2],
}

impl Area {
    fn covering(from: Vec2, to: Vec2, [reach_x, reach_y]: [i32; 2]) -> Self {
        let ((x0, y0), (x1, y1)) = (from.pixel(), to.pixel());
        Self {
            x: [x0.min(x1) - reach_x, x0.max(x1) + reach_x],
            y: [y0.min(y1) - reach_y, y0.max(y1) + reach_y],
        }
    }

    fn meets(self, other: Self) -> bool {
        let overlap = |[low, high]: [i32; 2], [other_low, other_high]: [i32; 2]| {
            low <= other_high && other_low <= high
        };
        overlap(self.x, other.x) && overlap(self.y, other.y)
    }
}

fn cells(span: [i32; 2]) -> core::ops::RangeInclusive<usize> {
    let [first, last] = span.map(|edge| (edge >> CELL_SHIFT).clamp(0, CELLS as i32 - 1) as usize);
    first..=last
}

struct Grid {
    hitboxes: Vec<Hitbox, { capacity::ENEMIES }>,
    columns: [[u32; WORDS]; CELLS],
    rows: [[u32; WORDS]; CELLS],
}

impl Grid {
    fn add(&mut self, hitbox: Hitbox) {
        let (index, area) = (self.hitboxes.len(), hitbox.area());
        for (lanes, span) in [(&mut self.columns, area.x), (&mut self.rows, area.y)] {
            let lanes = lanes.get_mut(cells(span)).unwrap_or_default();
            lanes
                .iter_mut()
                .filter_map(|lane| lane.get_mut(index / 32))
                .for_each(|word| *word |= 1 << (index % 32));
        }
        let _ = self.hitboxes.push(hitbox);
    }

    fn touching(&self, area: Area) -> impl Iterator<Item = &Hitbox> {
        let union = |lanes: &[[u32; WORDS]], span, word: usize| {
            let lanes = lanes.get(cells(span)).unwrap_or_default();
            lanes.iter().filter_map(|lane| lane.get(word)).fold(0, |all, bits| all | bits)
        };
        let near = self.hitboxes.chunks(32).enumerate().flat_map(move |(word, hitboxes)| {
            let mut bits = union(&self.rows, area.y, word) & union(&self.columns, area.x, word);
            core::iter::from_fn(move || {
                let hitbox = hitboxes.get(bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(hitbox)
            })
        });
        near.filter(move |hitbox| hitbox.area().meets(area))
    }

    fn nearest_prey(&self, from: Vec2) -> Option<Vec2> {
        let soft = |hitbox: &&Hitbox| {
            !hitbox.traits.has(Traits::ARMOURED) && !hitbox.traits.has(Traits::GHOSTLY)
        };
        let centres = self.hitboxes.iter().filter(soft).map(|hitbox| hitbox.centre);
        centres.min_by_key(|&centre| (centre - from).length_squared())
    }
}

impl World {
    /// The hitbox of every enemy that is on screen and can touch or be touched.
    pub fn hitboxes<'a>(&'a self, rules: &'a Rules<'a>) -> impl Iterator<Item = Hitbox> {
        self.enemies.placed().filter_map(|(enemy, actor, position, _)| {
            let breed = actor.body.breed.of(rules.breeds)?;
            if breed.traits.has(Traits::GHOSTLY) && breed.traits.has(Traits::HARMLESS) {
                return None;
            }
            let centre = position + actor.body.place(breed, breed.hitbox_at_px.into());
            let [reach_x, reach_y] = breed.reach_px;
            let passing = if actor.body.is_arriving() { Traits::GHOSTLY.0 } else { 0 };
            is_near_field(centre, reach_x.max(reach_y).into()).then_some(Hitbox {
                enemy,
                centre,
                reach_px: breed.reach_px,
                traits: Traits(breed.traits.0 | passing),
            })
        })
    }

    pub(super) fn collide(&mut self, cx: &mut Context<'_>) {
        let mut grid =
            Grid { hitboxes: Vec::new(), columns: [[0; WORDS]; CELLS], rows: [[0; WORDS]; CELLS] };
        self.hitboxes(cx.rules()).for_each(|hitbox| grid.add(hitbox));

        let mut cursor = self.shots.all();
        while let Some(handle) = self.shots.next(&mut cursor) {
            let Some(mut shot) = self.shots.get(handle).copied() else { continue };
            if self.fly_shot(&mut shot, &grid, cx) {
                self.shots.get_mut(handle).into_iter().for_each(|slot| *slot = shot);
            } else {
                self.shots.despawn(handle);
            }
        }

        let ship = self.ship_position();
        let rams = |hitbox: &Hitbox| {
            let waits = self.boss_of(hitbox.enemy).is_some_and(|boss| !boss.is_dangerous());
            !hitbox.traits.has(Traits::HARMLESS)
                && !waits
                && self.enemies.get(hitbox.enemy).is_some()
        };
        if grid.touching(Area::covering(ship, ship, [0, 0])).any(rams) {
            self.strike_ship(cx);
        }
    }

    /// Moves a shot one step. False when it is spent.
    fn fly_shot(&mut self, shot: &mut Shot, grid: &Grid, cx: &mut Context<'_>) -> bool {
        if shot.homing_turn != Angle::UP
            && shot.age_ticks.is_multiple_of(HOMING_PERIOD_TICKS)
            && let Some(prey) = grid.nearest_prey(shot.position)
        {
            shot.heading = shot
                .heading
                .toward(Angle::of(prey - shot.position), shot.homing_turn + shot.homing_turn);
        }
        let from = shot.position;
        // A new shot stays at the muzzle for its first picture, but can already hit.
        if shot.age_ticks > 0 {
            shot.position += shot.heading.vector(shot.speed);
        }
        shot.animator.advance(&cx.rules().clips);
        let area = Area::covering(from, shot.position, [shot.reach_px.into(); 2]);
        let solid = |hitbox: &&Hitbox| !hitbox.traits.has(Traits::GHOSTLY);
        let mut flies_on = true;
        if shot.grinds {
            if shot.age_ticks.is_multiple_of(GRIND_PERIOD_TICKS) {
                self.grind(grid.touching(area).filter(solid), shot.damage.into(), cx);
            }
        } else if let Some(victim) = (grid.touching(area).filter(solid))
            .filter(|hitbox| {
                hitbox.enemy != shot.last_victim && self.enemies.get(hitbox.enemy).is_some()
            })
            .min_by_key(|hitbox| (hitbox.centre - from).length_squared())
        {
            let hard = victim.traits.has(Traits::ARMOURED) || self.boss_of(victim.enemy).is_some();
            let hurt = self.damage_enemy(victim.enemy, shot.damage_now(), cx);
            self.effects.emit(Spark::new(Clip::Spark).scattered(2), shot.position, 1, cx);
            cx.play_at(if hurt { Sfx::Hit } else { Sfx::HitArmour }.name(), shot.position);
            flies_on = !hard && shot.pierces > 0;
            (shot.pierces, shot.last_victim) = (shot.pierces.saturating_sub(1), victim.enemy);
        }
        shot.age_ticks = shot.age_ticks.saturating_add(1);
        flies_on && !shot.is_spent()
    }

    /// Hurts all of `victims`, but a boss only once however many of its parts are among them.
    fn grind<'a>(
        &mut self,
        victims: impl Iterator<Item = &'a Hitbox>,
        damage: u32,
        cx: &mut Context<'_>,
    ) {
        let mut boss_is_hurt = false;
        for victim in victims {
            if self.boss_of(victim.enemy).is_none() {
                self.damage_enemy(victim.enemy, damage, cx);
            } else if !boss_is_hurt {
                boss_is_hurt = self.damage_enemy(victim.enemy, damage, cx);
            }
        }
    }
}
