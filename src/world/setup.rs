//! What a run starts from, and what it comes to.

use hadal_engine::math::{Fx, Vec2};
use hadal_engine::persist::Persist;
use hadal_pack::rules::Rules;
use strum::{EnumString, FromRepr, IntoStaticStr, VariantArray};

/// How hard the game is. It picks the patterns' `$rank`, and which waves and guns take part.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    EnumString,
    FromRepr,
    IntoStaticStr,
    VariantArray,
    Persist,
)]
#[strum(ascii_case_insensitive)]
#[repr(u8)]
pub enum Difficulty {
    /// For a first dive.
    Easy,
    /// The game as it is meant.
    #[default]
    Normal,
    /// For those who have cleared it.
    Hard,
    /// All that the patterns have.
    Abyssal,
}

/// What kind of run it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr, Persist)]
#[repr(u8)]
#[non_exhaustive]
pub enum Mode {
    /// Every numbered stage from the one given on, with continues.
    #[default]
    Arcade,
    /// The one stage given.
    Stage,
    /// The one stage given, with no end to the ships: for looking at a pattern.
    Study,
    /// The one stage or attack given, with no end to the ships.
    Practice,
    /// Only the mid-bosses and bosses, of every numbered stage from the one given on.
    BossRush,
    /// Stretches of the numbered stages, picked by the seed, at a rising rank and without end.
    Endless,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr, Persist)]
#[repr(u8)]
#[non_exhaustive]
pub enum Finish {
    /// The last stage was played out, or its count of kills was reached.
    #[default]
    Cleared,
    /// The ship lived until the stage's time was up.
    TimeUp,
    /// The last ship was lost.
    Sunk,
    /// The stage's count of deaths was reached.
    OutOfTries,
}

impl Finish {
    /// Whether the ship came through.
    pub const fn is_win(self) -> bool {
        matches!(self, Self::Cleared | Self::TimeUp)
    }
}

/// All that decides a run, beside the rules and the player's commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Persist)]
pub struct Setup {
    /// What kind of run it is.
    pub mode: Mode,
    /// The first stage: an index into the rules' stages.
    pub stage: u8,
    /// Play only this attack of the stage, counted from 0 over its mid-boss and boss.
    pub attack: Option<u8>,
    /// An index into the rules' ships.
    pub ship: u8,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// Starts both random streams.
    pub seed: u32,
    /// Nothing can hit the ship.
    pub invincible: bool,
}

impl Setup {
    pub(crate) const BLANK: Self = Self {
        mode: Mode::Arcade,
        stage: 0,
        attack: None,
        ship: 0,
        difficulty: Difficulty::Easy,
        seed: 0,
        invincible: false,
    };

    /// The titles of its stage and its ship.
    pub(crate) fn titles<'a>(self, rules: &Rules<'a>) -> [&'a str; 2] {
        let stage = rules.stages.get(usize::from(self.stage)).map(|stage| stage.title.as_str());
        let ship = rules.ships.get(usize::from(self.ship)).map(|ship| ship.title.as_str());
        [stage, ship].map(Option::unwrap_or_default)
    }
}

/// What shows of a run at this moment. Unlike a [`Summary`], it is cheap enough for every tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Where the ship is.
    pub ship: Vec2,
    /// What the ship was last told.
    #[doc(hidden)]
    pub commands: crate::Commands,
    /// The ship has just been hit, and only a bomb can save it.
    pub is_hit: bool,
    /// Ships, this one included.
    pub lives: u8,
    /// Bombs in stock.
    pub bombs: u8,
    /// An index into the rules' stages.
    pub stage: u8,
    /// The patterns' `$rank`.
    pub rank: Fx,
    /// What is left of a boss's attack, while one is under way.
    pub boss_health: Option<u32>,
}

/// How a run stands, or how it ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Persist)]
pub struct Summary {
    /// What it started from.
    pub setup: Setup,
    /// `None` while it is running.
    pub finish: Option<Finish>,
    /// The stage reached: an index into the rules' stages.
    pub stage: u8,
    /// Ticks played.
    pub ticks: u32,
    /// Points.
    pub score: u64,
    /// Ships lost.
    pub deaths: u32,
    /// Enemies killed.
    pub kills: u32,
    /// Bullets that passed close by.
    pub grazes: u32,
    /// The longest chain.
    pub best_chain: u32,
    /// Continues used.
    pub continues: u8,
    /// Most enemy bullets alive at once.
    pub peak_bullets: u32,
    /// Spawns that a full gameplay pool refused.
    pub refused_spawns: u32,
    /// Scripts that were stopped for never waiting.
    pub stopped_scripts: u32,
    /// Whether it may earn a high score: not if it was watched, taken over, rewound or slowed, or
    /// played under rules that came with a replay or a snapshot.
    pub ranked: bool,
    /// The hash of the whole simulation. Drawing and sound have no part in it.
    pub state_hash: u64,
}
