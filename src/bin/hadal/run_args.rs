//! The flags that say which run to play.

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hadal::{Difficulty, FlareHabit, Mode, Setup, Skill};
use hadal_pack::Name;
use hadal_pack::rules::Rules;

#[derive(Debug, Default, PartialEq, clap::Args)]
pub struct RunArgs {
    /// Play just this stage: its number, counted from 1, or its name
    #[arg(long, value_name = "N")]
    pub stage: Option<String>,
    /// Play just this boss attack of the stage, counted from 1 over its mid-boss and boss
    #[arg(long, value_name = "N", requires = "stage")]
    pub attack: Option<usize>,
    /// The kind of run [default: stage with --stage, else the whole game]
    #[arg(long, value_name = "M", ignore_case = true, value_enum)]
    pub mode: Option<ModeArg>,
    /// How hard it is [default: normal]
    #[arg(long, value_name = "D", ignore_case = true, value_parser = difficulties())]
    pub difficulty: Option<Difficulty>,
    /// The ship, counted from 1 [default: 1]
    #[arg(long, value_name = "N")]
    pub ship: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum ModeArg {
    /// Every stage, from --stage on
    Arcade,
    /// One stage
    Stage,
    /// One stage or attack, with no end to the ships
    Practice,
    /// Only the mid-bosses and bosses, from --stage on
    BossRush,
    /// Seeded stretches of the stages, ever harder
    Endless,
}

pub fn skills() -> impl TypedValueParser<Value = Skill> {
    PossibleValuesParser::new(["weak", "fair", "best"])
        .try_map(|name| name.parse::<Skill>().map_err(|_| "unknown"))
}

pub fn flare_habits() -> impl TypedValueParser<Value = FlareHabit> {
    PossibleValuesParser::new(["never", "eager", "timed"])
        .try_map(|name| name.parse::<FlareHabit>().map_err(|_| "unknown"))
}

pub fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(["easy", "normal", "hard", "abyssal"])
        .try_map(|name| name.parse::<Difficulty>().map_err(|_| "unknown"))
}

impl RunArgs {
    pub fn setup(&self, rules: &Rules<'_>) -> anyhow::Result<Setup> {
        let ship = self.ship.unwrap_or(1);
        if !(1..=rules.ships.len()).contains(&ship) {
            bail!("there is no ship {ship}: ships go from 1 to {}", rules.ships.len());
        }
        let stage = self.stage.as_deref().map(|stage| find_stage(stage, rules)).transpose()?;
        let mode = match self.mode {
            None if stage.is_some() => Mode::Stage,
            None | Some(ModeArg::Arcade) => Mode::Arcade,
            Some(ModeArg::Stage) => Mode::Stage,
            Some(ModeArg::Practice) => Mode::Practice,
            Some(ModeArg::BossRush) => Mode::BossRush,
            Some(ModeArg::Endless) => Mode::Endless,
        };
        if self.attack.is_some() && !matches!(mode, Mode::Stage | Mode::Practice) {
            bail!("--attack goes only with the modes stage and practice");
        }
        if stage.is_some() && mode == Mode::Endless {
            bail!("the endless dive picks its own stages: leave out --stage");
        }
        let attack = self.attack.map(|number| find_attack(number, stage.unwrap_or(0), rules));
        Ok(Setup {
            mode,
            attack: attack.transpose()?,
            stage: stage.unwrap_or(0),
            ship: (ship - 1) as u8,
            difficulty: self.difficulty.unwrap_or_default(),
            ..Setup::default()
        })
    }
}

/// The index of the attack with this number.
pub fn find_attack(number: usize, stage: u8, rules: &Rules<'_>) -> anyhow::Result<u8> {
    match hadal::boss_phases(rules, stage).count().min(u8::MAX.into()) {
        0 => bail!("there is no attack {number}: this stage has no boss"),
        count if (1..=count).contains(&number) => Ok((number - 1) as u8),
        count => bail!("there is no attack {number}: this stage's attacks go from 1 to {count}"),
    }
}

/// The index of the stage with this number or name.
pub fn find_stage(text: &str, rules: &Rules<'_>) -> anyhow::Result<u8> {
    let (number, name) =
        (text.parse::<u8>().ok().filter(|&number| number > 0), Name::of(&text.to_lowercase()));
    let index =
        rules.stages.iter().position(|stage| Some(stage.number) == number || stage.name == name);
    index.map(|index| index as u8).with_context(|| {
        let numbers: Vec<_> =
            rules.campaign().iter().map(|stage| stage.number.to_string()).collect();
        format!(
            "there is no stage `{text}`: give one of {}, or a stage file's name",
            numbers.join(", ")
        )
    })
}
