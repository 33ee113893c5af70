//! Where the bosses and their attacks are in a stage's timeline.

use hadal_pack::rules::{Action, Attack, Breed, Event, Rules};

/// One boss attack of a stage.
#[derive(Clone, Copy, Debug)]
pub struct BossPhase<'a> {
    /// The mid-boss or boss.
    pub boss: &'a Breed,
    /// The attack.
    pub attack: &'a Attack,
    pub(super) event: u32,
    /// Which of this boss's attacks it is.
    pub(super) turn: u8,
}

/// Every boss attack of the stage with this index, in the order that [`Setup::attack`] counts.
///
/// [`Setup::attack`]: crate::Setup::attack
pub fn boss_phases<'a>(
    rules: &Rules<'a>,
    stage: u8,
) -> impl Iterator<Item = BossPhase<'a>> + use<'a> {
    let attacks = rules.attacks;
    bosses(rules, stage).flat_map(move |(event, _, boss)| {
        let turns = (0..=u8::MAX).zip(boss.attacks.of(attacks));
        turns.map(move |(turn, attack)| BossPhase { boss, attack, event, turn })
    })
}

pub(super) fn events<'a>(rules: &Rules<'a>, stage: u8) -> &'a [Event] {
    rules.stages.get(usize::from(stage)).map_or(&[], |stage| stage.events.of(rules.events))
}

/// The place in the timeline, the tick and the breed of each boss of a stage.
pub(super) fn bosses<'a>(
    rules: &Rules<'a>,
    stage: u8,
) -> impl Iterator<Item = (u32, u32, &'a Breed)> + use<'a> {
    let breeds = rules.breeds;
    (0..).zip(events(rules, stage)).filter_map(move |(index, event)| {
        Some((index, event.tick, boss_in(event.action()?, breeds)?))
    })
}

pub(super) fn boss_in(action: Action, breeds: &[Breed]) -> Option<&Breed> {
    let Action::Spawn { breed, .. } = action else { return None };
    breed.of(breeds).filter(|breed| breed.attacks.count > 0)
}
