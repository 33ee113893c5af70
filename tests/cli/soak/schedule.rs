//! Random input alone would seldom leave the first stage, so every so often the soak is sent
//! somewhere else. A round of these episodes starts each mode in each stage, and opens each scene.

use hadal::{Difficulty, Mode, SceneId, Setup};
use hadal_engine::TICK_HZ;
use hadal_pack::rules::Rules;
use strum::{VariantArray, VariantNames};

pub const MODES: [Mode; 6] =
    [Mode::Arcade, Mode::Stage, Mode::Study, Mode::Practice, Mode::BossRush, Mode::Endless];

/// In a round this long, a stage's episode lasts over three minutes and a whole game's half an hour.
pub const ROUND_TICKS: u32 = 4 * 60 * 60 * TICK_HZ;
const SCENE_SHARE: u64 = 1;
const STAGE_SHARE: u64 = 2;
const WHOLE_GAME_SHARE: u64 = 20;

#[derive(Clone, Copy)]
pub enum Start {
    Run(Setup),
    Scene(&'static str),
}

pub struct Episode {
    pub first_tick: u32,
    pub start: Start,
    pub keeps_to_the_ship: bool,
}

/// As many whole rounds as suit `ticks`, stretched to fill them.
pub fn episodes(rules: &Rules<'_>, ticks: u32) -> Vec<Episode> {
    assert!(Mode::from_repr(MODES.len() as u8).is_none(), "a mode is missing");
    let mut planned = Vec::new();
    for round in 0..(ticks / ROUND_TICKS).max(1) as usize {
        for (stage, mode) in (0..rules.campaign().len()).flat_map(|it| MODES.map(|mode| (it, mode)))
        {
            // Runs take turns: a ship that cannot be hit, one that can, and any button at all.
            let turn = round + stage + mode as usize;
            let setup = Setup {
                mode,
                stage: stage as u8,
                attack: None,
                ship: ((turn + turn / 3) % rules.ships.len()) as u8,
                difficulty: Difficulty::VARIANTS[turn % Difficulty::VARIANTS.len()],
                seed: planned.len() as u32,
                invincible: turn.is_multiple_of(3),
            };
            let goes_on = matches!(mode, Mode::Arcade | Mode::BossRush | Mode::Endless);
            let share = if goes_on && stage == 0 { WHOLE_GAME_SHARE } else { STAGE_SHARE };
            planned.push((share, Start::Run(setup), turn % 3 < 2));
        }
        let scenes = <SceneId as VariantNames>::VARIANTS.iter();
        planned.extend(scenes.map(|name| (SCENE_SHARE, Start::Scene(name), false)));
    }
    let (all_shares, mut spent) = (planned.iter().map(|&(share, ..)| share).sum::<u64>(), 0);
    let episode = |(share, start, keeps_to_the_ship)| {
        let first_tick = (u64::from(ticks) * spent / all_shares) as u32;
        spent += share;
        Episode { first_tick, start, keeps_to_the_ship }
    };
    planned.into_iter().map(episode).collect()
}
