//! One enemy, or one part of it. What it is comes from its breed; only what changes is kept here.

use hadal_engine::animation::Animator;
use hadal_engine::math::{Angle, Fx, Vec2};
use hadal_engine::persist::Persist;
use hadal_engine::tree::{ActorHandle, Tree};
use hadal_engine::work::Cause;
use hadal_pack::rules::{Breed, BreedId, Facing, Rules, Traits};

use super::Hitbox;
use super::course::Course;
use crate::capacity;
use crate::sim::Cues;
use crate::sim::field::is_near_field;
use crate::sim::invariants::Assured;

const FLASH_TICKS: u8 = 7;
/// Shots pass through a newcomer for this long, so that it is seen before it dies.
const ARRIVAL_TICKS: u8 = 30;
const FACING_TURN: Angle = Angle::degrees(12);

pub(crate) type EnemyHandle = ActorHandle<Enemy>;
pub(crate) type Enemies = Tree<Enemy, { capacity::ENEMIES }>;

#[derive(Clone, Copy, Debug, Default, Persist)]
pub(crate) struct Enemy {
    pub(super) breed: u16,
    #[persist(cosmetic)]
    pub animator: Animator,
    /// How far its picture is turned.
    pub angle: Angle,
    pub velocity: Vec2,
    /// Counts down after a hit.
    #[persist(cosmetic)]
    pub flash_ticks: u8,
    /// Its wave is upside down.
    pub(super) mirrored: bool,
    pub faces_right: bool,
    pub of_boss: bool,
    /// The joint that it hangs on, and which link of that joint's chain it is.
    pub(super) joint: Option<[u16; 2]>,
    pub(super) course: Course,
    /// How far the family's joints are bent, in degrees.
    pub(super) bend: Fx,
    health: u32,
    pub(super) age_ticks: u16,
    /// Ticks spent on screen, up to 255.
    seen_ticks: u8,
}

impl Enemy {
    pub(super) fn new(id: BreedId, breed: &Breed, mirrored: bool, of_boss: bool) -> Self {
        let turns = matches!(breed.facing(), Facing::Heading | Facing::Ship);
        Self {
            breed: id.0,
            animator: Animator::new(breed.clip),
            angle: if turns { Angle::LEFT } else { Angle::ZERO },
            health: breed.health,
            mirrored,
            of_boss,
            ..Self::default()
        }
    }

    /// What the work done for it is charged to.
    pub fn cause(&self) -> Cause {
        Cause::Breed(BreedId(self.breed))
    }

    pub fn breed<'a>(&self, rules: &Rules<'a>) -> Option<&'a Breed> {
        BreedId(self.breed).of(rules.breeds).assured()
    }

    pub(super) fn hitbox(&self, enemy: EnemyHandle, position: Vec2, breed: &Breed) -> Hitbox {
        let is_arriving = !self.of_boss && self.joint.is_none() && self.seen_ticks < ARRIVAL_TICKS;
        Hitbox {
            enemy,
            centre: position + self.place(breed, breed.hitbox_at_px.into()),
            reach_px: breed.reach_px,
            traits: if is_arriving { breed.traits | Traits::GHOSTLY } else { breed.traits },
        }
    }

    pub fn is_upside_down(&self, breed: &Breed) -> bool {
        self.mirrored && breed.traits.contains(Traits::HANGS)
    }

    /// Where a point of its sprite is from its origin, once the sprite is flipped and turned.
    pub(super) fn place(&self, breed: &Breed, mut offset: Vec2) -> Vec2 {
        if self.faces_right {
            offset.x = offset.x.wrapping_neg();
        }
        if self.is_upside_down(breed) {
            offset.y = offset.y.wrapping_neg();
        }
        if self.angle == Angle::ZERO { offset } else { self.angle.rotate(offset) }
    }

    pub(super) fn face(&mut self, facing: Facing, to_ship: Vec2) {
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

    /// A new flash waits for the last to end, so steady fire flickers instead of whiting out.
    pub(super) fn flash(&mut self) {
        if self.flash_ticks == 0 {
            self.flash_ticks = FLASH_TICKS;
        }
    }

    /// True if that has killed it.
    pub(super) fn wound(&mut self, damage: u32, breed: &Breed) -> bool {
        let was_healthy = self.health > breed.health / 2;
        self.health = self.health.saturating_sub(damage);
        if was_healthy && (1..=breed.health / 2).contains(&self.health) {
            self.animator.request(breed.damaged_clip);
        }
        self.health == 0
    }

    /// Notes where it is. True if it has left the screen or outlived its time.
    pub(super) fn is_done(&mut self, position: Vec2, breed: &Breed, cues: &mut Cues) -> bool {
        let is_on_screen = is_near_field(position, 0);
        self.seen_ticks = self.seen_ticks.saturating_add(is_on_screen.into());
        let has_left = self.seen_ticks > 0 && !is_near_field(position, breed.margin_px.into());
        let has_expired = breed.lifetime_ticks > 0 && self.age_ticks >= breed.lifetime_ticks;
        if has_expired && is_on_screen {
            cues.blast(breed.blast.min(1), position);
        }
        has_left || has_expired
    }
}
