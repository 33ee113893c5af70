//! The runs that play only parts of stages: one attack, the boss rush and the endless dive.
//! Each skips along a stage's timeline, and finds the water as the skipped events would leave it.

use hadal_engine::TICK_HZ;
use hadal_engine::math::Fx;
use hadal_pack::rules::{Action, Attack, Breed, Event, Rules};

use super::{Finish, Mode, World};
use crate::context::Context;

/// The boss rush joins a timeline this long before each boss.
const BREATH_TICKS: u32 = 2 * TICK_HZ;
const STRETCH_TICKS: u32 = 30 * TICK_HZ;
/// After a stretch's last event, its enemies have this long to be dealt with.
const STRAGGLER_TICKS: u32 = 4 * TICK_HZ;
const STRETCHES_PER_BOSS: u32 = 4;
const RANK_PER_STRETCH: Fx = Fx::lit("0.04");

/// One boss attack of a stage.
#[derive(Clone, Copy, Debug)]
pub struct Bout<'a> {
    /// The mid-boss or boss.
    pub boss: &'a Breed,
    /// The attack.
    pub attack: &'a Attack,
    event: u32,
    /// Which of this boss's attacks it is.
    turn: u8,
}

/// Every boss attack of the stage with this index, in the order that [`Setup::attack`] counts.
///
/// [`Setup::attack`]: super::Setup::attack
pub fn bouts<'a>(rules: &Rules<'a>, stage: u8) -> impl Iterator<Item = Bout<'a>> + use<'a> {
    let attacks = rules.attacks;
    bosses(rules, stage).flat_map(move |(event, _, boss)| {
        let turns = (0..=u8::MAX).zip(boss.attacks.of(attacks));
        turns.map(move |(turn, attack)| Bout { boss, attack, event, turn })
    })
}

pub(super) fn events<'a>(rules: &Rules<'a>, stage: u8) -> &'a [Event] {
    rules.stages.get(usize::from(stage)).map_or(&[], |stage| stage.events.of(rules.events))
}

/// The place in the timeline, the tick and the breed of each boss of a stage.
fn bosses<'a>(
    rules: &Rules<'a>,
    stage: u8,
) -> impl Iterator<Item = (u32, u32, &'a Breed)> + use<'a> {
    let breeds = rules.breeds;
    (0..).zip(events(rules, stage)).filter_map(move |(index, event)| {
        Some((index, event.tick, boss_in(event.action()?, breeds)?))
    })
}

fn boss_in(action: Action, breeds: &[Breed]) -> Option<&Breed> {
    let Action::Spawn { breed, .. } = action else { return None };
    breed.of(breeds).filter(|breed| breed.attacks.count > 0)
}

impl World {
    /// Sets a stage that has just begun to where this run joins it.
    pub(super) fn join_stage(&mut self, cx: &mut Context<'_>) {
        match (self.setup.attack, self.setup.mode) {
            (Some(attack), _) => self.join_attack(attack, cx),
            (None, Mode::BossRush) => self.skip_to_boss(cx),
            (None, Mode::Endless) => self.join_stretch(cx),
            _ => return,
        }
        self.water.settle_lamp();
    }

    /// Whether this run plays `action`, of those that the timeline comes to.
    pub(super) fn plays(&self, action: Action, rules: &Rules<'_>) -> bool {
        let is_boss = boss_in(action, rules.breeds).is_some();
        match (self.setup.mode, action) {
            (Mode::BossRush, Action::Spawn { .. } | Action::Sign(_) | Action::Caption(_)) => {
                is_boss
            }
            (Mode::Endless, Action::Caption(_)) => false,
            (Mode::Endless, Action::Spawn { .. } | Action::Sign(_) | Action::Alarm) => {
                let is_due = self.timeline.clock_ticks <= self.timeline.last_tick;
                is_due && (is_boss || action == Action::Alarm) == self.is_boss_stretch()
            }
            _ => true,
        }
    }

    /// Moves such a run on when its part of the stage is over. False if the stage's own end applies.
    pub(super) fn follow_itinerary(&mut self, cx: &mut Context<'_>) -> bool {
        let is_between_bosses = self.boss.is_none() && self.finish.is_none();
        match (self.setup.attack, self.setup.mode) {
            (Some(_), _) if is_between_bosses => self.finish = Some(Finish::Cleared),
            (Some(_), _) => {}
            (None, Mode::BossRush) => {
                if is_between_bosses {
                    self.skip_to_boss(cx);
                }
                return false;
            }
            (None, Mode::Endless) => {
                let overtime = self.timeline.clock_ticks.saturating_sub(self.timeline.last_tick);
                let patience = if self.enemies.count() == 0 { TICK_HZ } else { STRAGGLER_TICKS };
                if is_between_bosses && overtime > patience {
                    self.scatter_minions(cx);
                    self.cancel_bullets(true, cx);
                    self.score.award(cx.rules().tuning.stage_score.into());
                    self.stretches = self.stretches.saturating_add(1);
                    self.begin_stage(self.timeline.stage, cx);
                }
            }
            _ => return false,
        }
        true
    }

    fn join_attack(&mut self, attack: u8, cx: &mut Context<'_>) {
        let (rules, stage) = (cx.rules(), self.timeline.stage);
        let bout = bouts(rules, stage).nth(attack.into());
        let event = bout.and_then(|bout| events(rules, stage).get(bout.event as usize));
        if let (Some(bout), Some(event)) = (bout, event) {
            self.skip_events(bout.event, event.tick, cx);
            event.action().into_iter().for_each(|spawn| self.act(spawn, cx));
            self.boss.iter_mut().for_each(|boss| boss.attack = bout.turn);
        }
        self.timeline.next_event = u32::MAX;
    }

    fn skip_to_boss(&mut self, cx: &mut Context<'_>) {
        let (stage, next_event) = (self.timeline.stage, self.timeline.next_event);
        let waiting = events(cx.rules(), stage).get(next_event as usize..).unwrap_or_default();
        let breeds = cx.rules().breeds;
        let is_boss = |event: &&Event| event.action().and_then(|it| boss_in(it, breeds)).is_some();
        let tick = match waiting.iter().find(is_boss) {
            Some(boss) => boss.tick.saturating_sub(BREATH_TICKS),
            None => waiting.last().map_or(0, |last| last.tick),
        };
        if tick > self.timeline.clock_ticks {
            self.skip_to(tick, cx);
        }
    }

    fn is_boss_stretch(&self) -> bool {
        self.stretches % STRETCHES_PER_BOSS == STRETCHES_PER_BOSS - 1
    }

    /// Picks a stage other than the last, and a stretch of it. Early stretches keep to the shallows.
    fn join_stretch(&mut self, cx: &mut Context<'_>) {
        let rules = cx.rules();
        let choices = (rules.campaign().len() as u32).min(self.stretches.saturating_add(2)).max(1);
        let pick = self.random.below(choices);
        let repeats = self.stretches > 0 && pick == u32::from(self.timeline.stage);
        let stage = if repeats { (pick + 1) % choices } else { pick } as u8;

        let boss = self.random.below(bosses(rules, stage).count() as u32);
        let boss = bosses(rules, stage).nth(boss as usize).filter(|_| self.is_boss_stretch());
        let length_ticks = events(rules, stage).last().map_or(0, |event| event.tick);
        let start = self.random.below(length_ticks.saturating_sub(STRETCH_TICKS + 8 * TICK_HZ));
        let (first_tick, last_tick) = match boss {
            Some((_, tick, _)) => (tick.saturating_sub(BREATH_TICKS), tick),
            None => (start, start.saturating_add(STRETCH_TICKS)),
        };
        let rise = RANK_PER_STRETCH * self.stretches.min(100) as i32;
        let timeline = &mut self.timeline;
        (timeline.stage, timeline.last_tick) = (stage, last_tick);
        timeline.rank = timeline.rank.saturating_add(rise).min(Fx::ONE);
        let passed = rules.tuning.ranks.iter().rposition(|&rank| rank <= timeline.rank);
        timeline.level = timeline.level.max(passed.unwrap_or(0) as u8);
        self.skip_to(first_tick, cx);
    }

    /// Sets the clock to `tick`, past every event before it.
    pub(super) fn skip_to(&mut self, tick: u32, cx: &mut Context<'_>) {
        let events = events(cx.rules(), self.timeline.stage);
        self.skip_events(events.partition_point(|event| event.tick < tick) as u32, tick, cx);
    }

    fn skip_events(&mut self, until_event: u32, tick: u32, cx: &mut Context<'_>) {
        let rules = cx.rules();
        let skipped = self.timeline.next_event as usize..until_event as usize;
        self.water.age_currents(tick.saturating_sub(self.timeline.clock_ticks), rules);
        for event in events(rules, self.timeline.stage).get(skipped).unwrap_or_default() {
            match event.action().filter(|_| event.min_difficulty <= self.timeline.level) {
                Some(Action::Current(current)) => {
                    self.water.start_current(current, tick.saturating_sub(event.tick));
                    self.water.age_currents(0, rules);
                }
                Some(
                    setting @ (Action::Scroll(_)
                    | Action::Music(_)
                    | Action::Backdrop(_)
                    | Action::Lamp(_)),
                ) => self.act(setting, cx),
                _ => {}
            }
        }
        self.timeline.next_event = self.timeline.next_event.max(until_event);
        self.timeline.clock_ticks = tick;
    }
}
