//! Plays a stage's events, and decides when the stage and the run are over.
//! The timeline's clock stands still while a boss is alive.

use hadal_engine::math::{Fx, Vec2};
use hadal_engine::persist::Persist;
use hadal_pack::rules::{Action, Rules, Stage};

use super::water::Water;
use super::{Finish, Mode, Spark, World};
use crate::assets::{Clip, Sfx, Song};
use crate::context::Context;

/// The pause after a stage, while its bonus is shown.
pub(crate) const TALLY_TICKS: u16 = 240;
const ALARM_TICKS: u16 = 170;
const ALARM_BEAT_TICKS: u16 = 56;
const CAPTION_TICKS: u16 = 240;
/// Bounds the work of one tick; the rest wait for the next.
const MAX_EVENTS_PER_TICK: usize = 128;

#[derive(Debug, Persist)]
pub(crate) struct Timeline {
    pub stage: u8,
    pub rank: Fx,
    /// The difficulty whose waves and guns take part.
    pub level: u8,
    /// Ticks since the stage began, bosses included.
    pub age_ticks: u32,
    /// Ticks since the stage was played out; 0 before that.
    pub tally_ticks: u16,
    pub alarm_ticks_left: u16,
    pub caption: u16,
    pub caption_ticks_left: u16,
    pub(super) clock_ticks: u32,
    pub(super) next_event: u32,
    /// Where on the clock a stretch of the endless dive ends.
    pub(super) last_tick: u32,
}

impl Timeline {
    pub const BLANK: Self = Self {
        stage: 0,
        rank: Fx::ZERO,
        level: 0,
        age_ticks: 0,
        tally_ticks: 0,
        alarm_ticks_left: 0,
        caption: 0,
        caption_ticks_left: 0,
        clock_ticks: 0,
        next_event: 0,
        last_tick: 0,
    };

    /// Keeps the stage's events from coming, if it is called before each tick.
    pub fn hold(&mut self) {
        self.clock_ticks = 0;
    }

    pub fn stage<'a>(&self, rules: &Rules<'a>) -> Option<&'a Stage> {
        rules.stages.get(usize::from(self.stage))
    }

    /// Points for clearing the stage.
    pub fn stage_bonus(&self, rules: &Rules<'_>) -> u64 {
        u64::from(rules.tuning.stage_score)
            * u64::from(self.stage(rules).map_or(0, |stage| stage.number))
    }
}

impl World {
    pub(super) fn begin_stage(&mut self, stage: u8, cx: &mut Context<'_>) {
        let level = self.setup.difficulty as u8;
        let rank = cx.rules().tuning.ranks.get(usize::from(level)).copied().unwrap_or_default();
        self.timeline = Timeline { stage, rank, level, ..Timeline::BLANK };
        self.water = Water::new();
        self.join_stage(cx);
        self.play_due_events(cx);
        self.water.scroll_speed = self.water.scroll_goal;
    }

    /// Goes back a few seconds under rules that have just been edited, so the edit shows at once.
    pub fn replay_last_seconds(&mut self, cx: &mut Context<'_>) {
        const REWIND_TICKS: u32 = 4 * 60;
        let clock_ticks = self.timeline.clock_ticks.saturating_sub(REWIND_TICKS);
        let stage = self.timeline.stage;
        self.begin(super::Setup { stage, ..self.setup }, cx);
        if self.setup.attack.is_none() && self.setup.mode != Mode::Endless {
            self.enemies.clear();
            self.boss = None;
            (self.timeline.next_event, self.timeline.age_ticks) = (0, clock_ticks);
            self.skip_to(clock_ticks, cx);
        }
        self.sweep();
    }

    pub(super) fn advance_timeline(&mut self, cx: &mut Context<'_>) {
        let timeline = &mut self.timeline;
        timeline.age_ticks = timeline.age_ticks.saturating_add(1);
        timeline.clock_ticks = timeline.clock_ticks.saturating_add(self.boss.is_none().into());
        timeline.caption_ticks_left = timeline.caption_ticks_left.saturating_sub(1);
        timeline.alarm_ticks_left = timeline.alarm_ticks_left.saturating_sub(1);
        if timeline.alarm_ticks_left % ALARM_BEAT_TICKS == ALARM_BEAT_TICKS - 1 {
            cx.play(Sfx::Warning);
        }
        self.water.update(cx.rules());
        self.play_due_events(cx);
    }

    fn play_due_events(&mut self, cx: &mut Context<'_>) {
        let rules = cx.rules();
        let events = super::itinerary::events(rules, self.timeline.stage);
        let waiting = events.get(self.timeline.next_event as usize..).unwrap_or_default();
        for event in waiting.iter().take(MAX_EVENTS_PER_TICK) {
            if event.tick > self.timeline.clock_ticks || self.boss.is_some() {
                break;
            }
            self.timeline.next_event += 1;
            if let Some(action) = event.action()
                && event.min_difficulty <= self.timeline.level
                && self.plays(action, rules)
            {
                self.act(action, cx);
            }
        }
    }

    pub(super) fn act(&mut self, action: Action, cx: &mut Context<'_>) {
        match action {
            Action::Spawn { breed, at_px, mirrored } => {
                self.spawn_enemy(breed, at_px.into(), mirrored, cx)
            }
            Action::Sign(at_px) => {
                self.effects.emit(Spark::new(Clip::Warning), Vec2::from(at_px), 1, cx);
                cx.play_at(Sfx::Charge.name(), at_px.into());
            }
            Action::Alarm => self.timeline.alarm_ticks_left = ALARM_TICKS,
            Action::Scroll(speed) => self.water.scroll_goal = speed,
            Action::Music(song) => self.water.music = song,
            Action::Backdrop(backdrop) => {
                // A flash hides the cut from one backdrop to another.
                self.effects.flash = if self.timeline.age_ticks > 0 { 255 } else { 0 };
                self.water.backdrop = backdrop;
            }
            Action::Lamp(radius_px) => self.water.set_lamp(radius_px),
            Action::Caption(caption) => {
                (self.timeline.caption, self.timeline.caption_ticks_left) =
                    (caption, CAPTION_TICKS);
            }
            Action::Current(current) => self.water.start_current(current, 0),
        }
    }

    pub(super) fn settle_stage(&mut self, cx: &mut Context<'_>) {
        if self.follow_itinerary(cx) {
            return;
        }
        let Some(stage) = self.timeline.stage(cx.rules()) else {
            self.finish = Some(Finish::Cleared);
            return;
        };
        let reached = |count: u32, limit: u32| limit > 0 && count >= limit;
        let played_out =
            self.timeline.next_event >= stage.events.count && self.enemies.count() == 0;
        if reached(self.score.kills, stage.end_kills.into()) {
            self.finish = Some(Finish::Cleared);
        } else if reached(self.score.deaths, stage.end_deaths.into()) {
            self.finish = Some(Finish::OutOfTries);
        } else if reached(self.timeline.age_ticks, stage.end_ticks) {
            self.finish = self.finish.or(Some(Finish::TimeUp));
        } else if played_out && stage.end_ticks == 0 && self.boss.is_none() && self.finish.is_none()
        {
            self.tally(cx);
        }
    }

    fn tally(&mut self, cx: &mut Context<'_>) {
        if self.timeline.tally_ticks == 0 {
            self.score.award(self.timeline.stage_bonus(cx.rules()));
            self.water.music = Song::Cleared.name();
            self.cancel_bullets(true, cx);
        }
        self.timeline.tally_ticks = self.timeline.tally_ticks.saturating_add(1);
        if self.timeline.tally_ticks >= TALLY_TICKS {
            let next = self.timeline.stage.saturating_add(1);
            let goes_on = matches!(self.setup.mode, Mode::Arcade | Mode::BossRush);
            if goes_on && usize::from(next) < cx.rules().campaign().len() {
                self.begin_stage(next, cx);
            } else {
                self.finish = Some(Finish::Cleared);
            }
        }
    }
}
