//! The flags that say which run to play.

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hadal::{Difficulty, Mode, Setup};
use hadal_pack::Name;
use hadal_pack::rules::Rules;

#[derive(Debug, Default, clap::Args)]
pub struct RunArgs {
    /// Play just this stage: its number, counted from 1, or its name
    #[arg(long, value_name = "N")]
    pub stage: Option<String>,
    /// How hard it is [default: normal]
    #[arg(long, value_name = "D", ignore_case = true, value_parser = difficulties())]
    pub difficulty: Option<Difficulty>,
    /// The ship, counted from 1 [default: 1]
    #[arg(long, value_name = "N")]
    pub ship: Option<usize>,
}

fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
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
        Ok(Setup {
            mode: if stage.is_some() { Mode::Stage } else { Mode::Arcade },
            stage: stage.unwrap_or(0),
            ship: (ship - 1) as u8,
            difficulty: self.difficulty.unwrap_or_default(),
            ..Setup::default()
        })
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
