//! Directs a boss through its attacks. Each attack ends when its health is gone or its time is up.
//! Losing a key part staggers the boss, and the attack then resumes where it was.

use hadal_engine::math::{Vec2, px};
use hadal_engine::persist::Persist;
use hadal_engine::states::{Hook, Hooks, States};
use hadal_engine::tree::Status;
use hadal_pack::rules::{Attack, Breed, BreedId, Rules};

use super::enemy::Course;
use super::guns::Mount;
use super::{EnemyHandle, World};
use crate::assets::Sfx;
use crate::context::Context;

/// Ends an entrance whose path never does.
const MAX_ENTERING_TICKS: u32 = 600;
const REGROUPING_TICKS: u32 = 80;
const STAGGERED_TICKS: u32 = 100;
const DYING_TICKS: u32 = 110;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::FromRepr, Persist)]
#[repr(u8)]
pub(crate) enum BossState {
    /// A shape in the dark.
    #[default]
    Lurking,
    Entering,
    /// The breath before an attack.
    Regrouping,
    Attacking,
    /// Over `Attacking`.
    Staggered,
    Dying,
}

#[derive(Clone, Debug, Default, Persist)]
pub(crate) struct Boss {
    pub body: EnemyHandle,
    pub states: States<BossState, 2>,
    /// The attack in hand, counted from 0.
    pub attack: u8,
    /// What is left of that attack's health.
    pub health: u32,
    pub ticks_left: u16,
    /// No bomb and no death in this attack.
    pub flawless: bool,
    /// What the last attack earned.
    pub bonus: u32,
    breed: u16,
}

impl Boss {
    pub fn is(&self, state: BossState) -> bool {
        self.states.current() == Some(state)
    }

    pub fn is_attacking(&self) -> bool {
        self.is(BossState::Attacking)
    }

    pub fn is_vulnerable(&self) -> bool {
        self.is_attacking() || self.is(BossState::Staggered)
    }

    /// Whether touching it hurts. It cannot come in on top of the ship.
    pub fn is_dangerous(&self) -> bool {
        self.is_vulnerable() || self.is(BossState::Regrouping)
    }

    pub fn breed<'a>(&self, rules: &Rules<'a>) -> Option<&'a Breed> {
        BreedId(self.breed).of(rules.breeds)
    }

    pub fn attacks<'a>(&self, rules: &Rules<'a>) -> &'a [Attack] {
        self.breed(rules).map_or(&[], |breed| breed.attacks.of(rules.attacks))
    }

    pub fn current_attack<'a>(&self, rules: &Rules<'a>) -> Option<&'a Attack> {
        self.attacks(rules).get(usize::from(self.attack))
    }
}

impl World {
    /// The boss, if `enemy` is its body or one of its parts.
    pub fn boss_of(&self, enemy: EnemyHandle) -> Option<&Boss> {
        self.boss
            .as_ref()
            .filter(|_| self.enemies.get(enemy).is_some_and(|actor| actor.body.of_boss))
    }

    pub(super) fn crown_boss(&mut self, body: EnemyHandle, breed: BreedId, cx: &mut Context<'_>) {
        self.boss = Some(Boss { body, breed: breed.0, ..Boss::default() });
        let lurks = self.setup.attack.is_none()
            && breed.of(cx.rules().breeds).is_some_and(|breed| breed.lurk_ticks > 0);
        let first = if lurks { BossState::Lurking } else { BossState::Entering };
        self.change_boss(|states| states.switch(first), cx);
    }

    pub(super) fn stagger_boss(&mut self, cx: &mut Context<'_>) {
        if self.boss.as_ref().is_some_and(Boss::is_attacking) {
            self.change_boss(|states| states.push(BossState::Staggered), cx);
        }
    }

    pub(super) fn direct_boss(&mut self, cx: &mut Context<'_>) {
        let rules = cx.rules();
        let Some(boss) = &mut self.boss else { return };
        let (Some(breed), Some(actor)) = (boss.breed(rules), self.enemies.get(boss.body)) else {
            self.boss = None;
            return;
        };
        boss.states.tick();
        boss.ticks_left = boss.ticks_left.saturating_sub(boss.is_attacking().into());
        let age_ticks = boss.states.age_ticks();
        let arrived = actor.body.course.is_over(&breed.path) || age_ticks > MAX_ENTERING_TICKS;
        let beaten = boss.health == 0 || boss.ticks_left == 0;
        let next = match boss.states.current() {
            Some(BossState::Lurking) if age_ticks >= u32::from(breed.lurk_ticks) => {
                BossState::Entering
            }
            Some(BossState::Entering) if arrived => BossState::Regrouping,
            Some(BossState::Regrouping) if age_ticks >= REGROUPING_TICKS => BossState::Attacking,
            Some(BossState::Staggered) if beaten || age_ticks >= STAGGERED_TICKS => {
                return self.change_boss(States::pop, cx);
            }
            Some(BossState::Attacking) if beaten => {
                let is_last = self.setup.attack.is_some()
                    || usize::from(boss.attack) + 1 >= boss.attacks(rules).len();
                if is_last { BossState::Dying } else { BossState::Regrouping }
            }
            Some(BossState::Dying) | None => return self.burn_boss(breed, age_ticks, cx),
            _ => return,
        };
        self.change_boss(|states| states.switch(next), cx);
    }

    fn change_boss(
        &mut self,
        change: impl FnOnce(&mut States<BossState, 2>) -> Hooks<BossState>,
        cx: &mut Context<'_>,
    ) {
        let Some((body, hooks)) =
            self.boss.as_mut().map(|boss| (boss.body, change(&mut boss.states)))
        else {
            return;
        };
        for hook in hooks {
            match hook {
                (Hook::Enter, BossState::Lurking | BossState::Staggered) => {
                    self.enemies.set_status(body, Status::DrawOnly)
                }
                (Hook::Exit, BossState::Lurking | BossState::Staggered) => {
                    self.enemies.defer_status(body, Status::Active)
                }
                (Hook::Enter, BossState::Regrouping) => {
                    self.set_course(body, Course::HOLD);
                    cx.play(Sfx::Charge);
                }
                (Hook::Enter, BossState::Attacking) => self.begin_attack(cx),
                (Hook::Exit, BossState::Attacking) => self.end_attack(cx),
                (Hook::Enter, BossState::Dying) => {
                    self.set_course(body, Course::HOLD);
                    self.spare_ship(DYING_TICKS as u16, cx);
                    self.hit_stop(14);
                    cx.play(Sfx::BossDown);
                }
                _ => {}
            }
        }
    }

    fn begin_attack(&mut self, cx: &mut Context<'_>) {
        let Some(boss) = &mut self.boss else { return };
        let Some(attack) = boss.current_attack(cx.rules()) else { return };
        (boss.health, boss.ticks_left, boss.flawless, boss.bonus) =
            (attack.health, attack.limit_ticks, true, 0);
        let (body, course) = (boss.body, Course::of_attack(boss.attack));
        self.set_course(body, course);
        self.enemies
            .get_mut(body)
            .into_iter()
            .for_each(|actor| actor.body.animator.request(attack.clip));
        self.mount_guns(body, attack.guns, Mount::Attack, cx);
    }

    fn end_attack(&mut self, cx: &mut Context<'_>) {
        let Some(boss) = &mut self.boss else { return };
        let broken = boss.health == 0;
        let bonus = boss.current_attack(cx.rules()).map_or(0, |attack| attack.bonus);
        boss.bonus = if broken && boss.flawless { bonus } else { 0 };
        boss.attack = boss.attack.saturating_add(1);
        let (body, bonus) = (boss.body, boss.bonus);
        if bonus > 0 {
            self.score.award(bonus.into());
            cx.play(Sfx::Bonus);
        }
        self.unmount_attack();
        self.cancel_bullets(broken, cx);
        self.scatter_minions(cx);
        self.effects.blast(2, self.enemies.position(body).unwrap_or_default(), cx);
        self.effects.flash = 110;
        self.hit_stop(6);
    }

    /// Explosions run over the body, and the last takes every enemy with it.
    fn burn_boss(&mut self, breed: &Breed, age_ticks: u32, cx: &mut Context<'_>) {
        let Some(body) = self.boss.as_ref().map(|boss| boss.body) else { return };
        let position = self.enemies.position(body).unwrap_or_default();
        if age_ticks >= DYING_TICKS {
            self.destroy_enemy(body, cx);
            self.boss = None;
            self.scatter_minions(cx);
            self.cancel_bullets(true, cx);
            self.effects.flash = 255;
            self.effects.shake(30);
        } else if age_ticks.is_multiple_of(7) {
            let [x, y] =
                breed.reach_px.map(|reach| self.effects.random.spread(px(i32::from(reach) + 16)));
            self.effects.blast(1 + (age_ticks & 1) as u8, position + Vec2::new(x, y), cx);
        }
    }
}
