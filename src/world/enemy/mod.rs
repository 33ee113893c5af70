//! Enemies: birth with all their parts, a turn each tick, damage and death.
//! What an enemy is comes from its breed in the rules; only what changes is kept here.

mod course;
mod joint;

use hadal_engine::animation::Animator;
use hadal_engine::math::{Angle, Fx, Vec2};
use hadal_engine::persist::Persist;
use hadal_engine::tree::{Actor, ActorHandle};
use hadal_pack::clips::ClipId;
use hadal_pack::rules::{Breed, BreedId, Facing, Traits};

pub(crate) use course::Course;

use super::guns::Mount;
use super::{World, is_near_field};
use crate::assets::Sfx;
use crate::capacity;
use crate::context::Context;

const FLASH_TICKS: u8 = 7;
/// Shots pass through a newcomer for this long, so that it is seen before it dies.
const ARRIVAL_TICKS: u8 = 30;
const FACING_TURN: Angle = Angle::degrees(12);

pub(crate) type EnemyHandle = ActorHandle<Enemy>;

#[derive(Clone, Copy, Debug, Default, Persist)]
pub(crate) struct Enemy {
    pub breed: BreedId,
    pub animator: Animator,
    /// How far its picture is turned.
    pub angle: Angle,
    pub velocity: Vec2,
    /// Counts down after a hit.
    pub flash_ticks: u8,
    /// Its wave is upside down.
    pub mirrored: bool,
    pub faces_right: bool,
    pub of_boss: bool,
    /// The joint that it hangs on, and which link of that joint's chain it is.
    pub(super) joint: Option<[u16; 2]>,
    pub(super) course: Course,
    /// How far the family's joints are bent, in degrees.
    bend: Fx,
    health: u32,
    age_ticks: u16,
    /// Ticks spent on screen, up to 255.
    seen_ticks: u8,
}

impl Enemy {
    fn new(id: BreedId, breed: &Breed, mirrored: bool, of_boss: bool) -> Self {
        let turns = matches!(breed.facing(), Facing::Heading | Facing::Ship);
        Self {
            breed: id,
            animator: Animator::new(breed.clip),
            angle: if turns { Angle::LEFT } else { Angle::UP },
            health: breed.health,
            mirrored,
            of_boss,
            ..Self::default()
        }
    }

    pub fn is_arriving(&self) -> bool {
        !self.of_boss && self.joint.is_none() && self.seen_ticks < ARRIVAL_TICKS
    }

    pub fn is_upside_down(&self, breed: &Breed) -> bool {
        self.mirrored && breed.traits.has(Traits::HANGS)
    }

    /// Where a point of its sprite is from its origin, once the sprite is flipped and turned.
    pub fn place(&self, breed: &Breed, mut offset: Vec2) -> Vec2 {
        if self.faces_right {
            offset.x = offset.x.wrapping_neg();
        }
        if self.is_upside_down(breed) {
            offset.y = offset.y.wrapping_neg();
        }
        if self.angle == Angle::UP { offset } else { self.angle.rotate(offset) }
    }

    fn face(&mut self, facing: Facing, to_ship: Vec2) {
        let moving = !self.velocity.is_within(Vec2::ZERO, const { Fx::lit("0.1") });
        match facing {
            Facing::Flip if moving => self.faces_right = self.velocity.x > 0,
            Facing::Heading if moving => {
                self.angle = self.angle.toward(Angle::of(self.velocity), FACING_TURN)
            }
            Facing::Ship => self.angle = self.angle.toward(Angle::of(to_ship), FACING_TURN),
            _ => {}
        }
    }
}

impl World {
    /// Adds an enemy with its parts and guns. Waves leave room, so a boss always fits.
    pub(crate) fn spawn_enemy(
        &mut self,
        id: BreedId,
        position: Vec2,
        mirrored: bool,
        cx: &mut Context<'_>,
    ) {
        let Some(breed) = id.of(cx.rules().breeds) else { return };
        let is_boss = breed.attacks.count > 0;
        if is_boss && self.boss.is_some() {
            return;
        }
        // While a boss is here it holds its own share.
        let reserved = if is_boss || self.boss.is_some() { 0 } else { capacity::BOSS_ENEMIES };
        let actor = Actor::new(Enemy::new(id, breed, mirrored, is_boss), position);
        let Some(body) = self.enemies.spawn_leaving(reserved, actor) else { return };
        if is_boss {
            self.crown_boss(body, id, cx);
        }
        self.grow_parts(body, breed, reserved, 0, cx);
        self.mount_guns(body, breed.guns, Mount::Breed, cx);
    }

    pub(super) fn move_enemies(&mut self, cx: &mut Context<'_>) {
        let (rules, ship) = (cx.rules(), self.ship_position());
        let mut cursor = self.enemies.acting();
        while let Some(handle) = self.enemies.next(&mut cursor) {
            let updates = self.enemies.status(handle).updates();
            let Some(enemy) = self.enemies.get_mut(handle).map(|actor| &mut actor.body) else {
                continue;
            };
            let Some(breed) = enemy.breed.of(rules.breeds) else { continue };
            enemy.flash_ticks = enemy.flash_ticks.saturating_sub(1);
            if !updates {
                continue;
            }
            enemy.age_ticks = enemy.age_ticks.wrapping_add(1);
            enemy.animator.advance(&rules.clips);
            if enemy.joint.is_some() {
                self.move_part(handle, cx);
            } else {
                self.follow_course(handle, breed, cx);
                self.cull_enemy(handle, breed, cx);
            }
            if breed.facing() != Facing::Fixed
                && let Some(position) = self.enemies.position(handle)
                && let Some(actor) = self.enemies.get_mut(handle)
            {
                actor.body.face(breed.facing(), ship - position);
            }
        }
    }

    /// Removes an enemy that has left the screen or outlived its time.
    fn cull_enemy(&mut self, handle: EnemyHandle, breed: &Breed, cx: &mut Context<'_>) {
        let Some(actor) = self.enemies.get_mut(handle).filter(|actor| !actor.body.of_boss) else {
            return;
        };
        let (position, enemy) = (actor.offset, &mut actor.body);
        let on_screen = is_near_field(position, 0);
        enemy.seen_ticks = enemy.seen_ticks.saturating_add(on_screen.into());
        let has_left = enemy.seen_ticks > 0 && !is_near_field(position, breed.margin_px.into());
        let expired = breed.lifetime_ticks > 0 && enemy.age_ticks >= breed.lifetime_ticks;
        if expired && on_screen {
            self.effects.blast(breed.blast.min(1), position, cx);
        }
        if has_left || expired {
            self.enemies.kill(handle);
        }
    }

    /// Hurts an enemy. False if it is armoured, or a boss between attacks.
    pub(super) fn damage_enemy(
        &mut self,
        handle: EnemyHandle,
        damage: u32,
        cx: &mut Context<'_>,
    ) -> bool {
        let rules = cx.rules();
        let breed_of =
            |world: &Self, handle| world.enemies.get(handle)?.body.breed.of(rules.breeds);
        let Some(struck) = breed_of(self, handle) else { return false };
        if struck.traits.has(Traits::ARMOURED)
            || self.boss_of(handle).is_some_and(|boss| !boss.is_vulnerable())
        {
            return false;
        }
        // A new flash waits for the last to end, so steady fire flickers instead of whiting out.
        if let Some(actor) =
            self.enemies.get_mut(handle).filter(|actor| actor.body.flash_ticks == 0)
        {
            actor.body.flash_ticks = FLASH_TICKS;
        }
        let is_flesh = struck.traits.has(Traits::FLESH);
        let handle = self.enemies.root(handle).filter(|_| is_flesh).unwrap_or(handle);
        if self.boss_of(handle).is_some() {
            self.score.feed_chain(rules.tuning);
        }
        if let Some(boss) = self.boss.as_mut().filter(|boss| boss.body == handle) {
            boss.health = boss.health.saturating_sub(damage);
            return true;
        }
        let (Some(breed), Some(actor)) = (breed_of(self, handle), self.enemies.get_mut(handle))
        else {
            return false;
        };
        let enemy = &mut actor.body;
        let was_sound = enemy.health > breed.health / 2;
        enemy.health = enemy.health.saturating_sub(damage);
        if enemy.health == 0 {
            self.destroy_enemy(handle, cx);
        } else if was_sound
            && enemy.health <= breed.health / 2
            && breed.damaged_clip != ClipId::NONE
        {
            enemy.animator.request(breed.damaged_clip);
        }
        true
    }

    /// The bomb's blow: once to everything on screen that has health of its own.
    pub(super) fn damage_every_enemy(&mut self, damage: u32, cx: &mut Context<'_>) {
        let mut cursor = self.enemies.all();
        while let Some(handle) = self.enemies.next(&mut cursor) {
            let breed =
                self.enemies.get(handle).and_then(|actor| actor.body.breed.of(cx.rules().breeds));
            let spared = breed.is_none_or(|breed| {
                breed.traits.has(Traits::FLESH) || breed.traits.has(Traits::GHOSTLY)
            });
            if !spared
                && self.enemies.position(handle).is_some_and(|position| is_near_field(position, 16))
            {
                self.damage_enemy(handle, damage, cx);
            }
        }
    }

    /// A kill: points, drops, an explosion, and the end of all its parts.
    pub(super) fn destroy_enemy(&mut self, handle: EnemyHandle, cx: &mut Context<'_>) {
        let rules = cx.rules();
        let Some(enemy) = self.enemies.get(handle).map(|actor| actor.body) else { return };
        let (Some(breed), Some(position)) =
            (enemy.breed.of(rules.breeds), self.enemies.position(handle))
        else {
            return;
        };
        self.score.earn(breed.score);
        self.score.add_link(rules.tuning);
        self.score.kills = self.score.kills.saturating_add(1);
        self.scatter_drops(breed.drops.of(rules.drops), position, cx);
        self.mount_guns(handle, breed.death_guns, Mount::Death, cx);
        if breed.joints.count > 0 || enemy.joint.is_some() {
            let parts = self
                .enemies
                .iter()
                .filter(|&(part, _)| part != handle && self.enemies.descends_from(part, handle));
            for position in parts.filter_map(|(part, _)| self.enemies.position(part)) {
                self.effects.blast(1, position, cx);
            }
        }
        self.effects.blast(breed.blast, position, cx);
        if breed.blast >= 3 {
            self.hit_stop(4);
        }
        self.enemies.kill(handle);
        if enemy.of_boss && breed.traits.has(Traits::STAGGERS) {
            cx.play_at(Sfx::PartBreak.name(), position);
            self.cancel_bullets(true, cx);
            self.stagger_boss(cx);
        }
    }

    /// Ends every enemy that is no part of a living boss, for no points.
    pub(super) fn scatter_minions(&mut self, cx: &mut Context<'_>) {
        let mut cursor = self.enemies.all();
        while let Some(handle) = self.enemies.next(&mut cursor) {
            if self.boss_of(handle).is_none() {
                self.effects.blast(1, self.enemies.position(handle).unwrap_or_default(), cx);
                self.enemies.kill(handle);
            }
        }
    }
}
