//! A boss that dies in its own way: it takes a last path, its parts break off, and its carcass sinks.

use hadal_pack::rules::{Death, Rules};

use super::course::Course;
use super::{EnemyHandle, Foes};
use crate::assets::Sfx;
use crate::sim::Cue;
use crate::sim::step::{Stakes, Tick};

/// From one part's breaking off to the next, and the motes that each frees.
const SHEDDING_TICKS: u32 = 24;
const PART_MOTES: u16 = 64;

impl Foes {
    pub(super) fn begin_death(&mut self, body: EnemyHandle, rules: &Rules<'_>) {
        if let Some(actor) = self.enemies.get_mut(body)
            && actor
                .body
                .breed(rules)
                .is_some_and(|it| hadal_pack::find(rules.deaths, it.name).is_some())
        {
            actor.body.set_course(Course::DEATH);
        }
    }

    /// One tick of `death`.
    pub(super) fn fall_apart(
        &mut self,
        body: EnemyHandle,
        death: &Death,
        age_ticks: u32,
        stakes: &mut Stakes<'_>,
        tick: &mut Tick<'_>,
    ) {
        let is_over = age_ticks >= u32::from(death.ticks);
        // The youngest part has none of its own.
        let mut parts =
            self.enemies.iter().rev().filter(|&(it, actor)| actor.body.of_boss && it != body);
        let broken = match is_over {
            true => self.enemies.get(body).map(|actor| (body, actor)),
            false => age_ticks.is_multiple_of(SHEDDING_TICKS).then(|| parts.next()).flatten(),
        };
        let Some((handle, enemy)) = broken.map(|(handle, actor)| (handle, actor.body)) else {
            return;
        };
        let position = self.enemies.position(handle).unwrap_or_default();
        drop(parts);
        if is_over {
            let clip =
                death.clip.of(tick.rules.clips.clips).map_or(enemy.animator.clip(), |_| death.clip);
            return tick.cues.push(Cue::Carcass { clip, angle: enemy.angle, position });
        }
        tick.cues.push(Cue::Wreck { clip: enemy.animator.clip(), angle: enemy.angle, position });
        tick.cues.blast(2, position);
        tick.cues.sound_at(Sfx::PartBreak.name(), position);
        stakes.shoal.release(PART_MOTES, position, tick);
        self.enemies.kill(handle);
    }
}
