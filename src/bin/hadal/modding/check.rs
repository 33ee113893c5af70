//! `hadal mod check`: plays the stages that a mod bears on, and warns of what goes wrong in them.

use hadal::{Hadal, Launch, POOL_NAMES, Pilot, State, Summary};
use hadal_engine::TICK_HZ;
use hadal_engine::audio::FRAMES_PER_TICK;
use hadal_engine::input::Devices;
use hadal_engine::pool::Usage;
use hadal_forge::Sources;
use hadal_pack::Name;
use hadal_report::{BUDGET_60_HZ_MS, Charge};

use crate::content::Content;
use crate::estimate::{Catalogue, Prices, Survey};
use crate::{console, profile};

/// A stage that is still going after this long is reported as having no end.
const MAX_STAGE_TICKS: u32 = 20 * 60 * TICK_HZ;

pub fn run(sources: &Sources) -> anyhow::Result<()> {
    let (content, mut state) = (Content::from_sources(sources)?, Box::<State>::default());
    let pack = content.open()?;
    let mut game = Hadal::start(&mut state, pack, Launch::Title);
    let mut survey = Survey::new(Prices::vita()?, Catalogue::of(sources), &pack.graphics);
    let only = sources.stages_changed_by_last_layer();
    let is_changed = |name: Name| only.as_ref().is_none_or(|names| names.contains(&name));
    if only.as_ref().is_some_and(Vec::is_empty) {
        console::say("No mistakes. The mod changes no stage, so none was played.")?;
    }
    for (index, stage) in (0..).zip(pack.rules.stages).filter(|(_, stage)| is_changed(stage.name)) {
        check_stage(&mut game, &mut survey, index, stage.title.as_str())?;
    }
    Ok(())
}

/// Plays it twice: with the bot, and with a ship that never shoots, so that every enemy lives as
/// long as it can.
fn check_stage(
    game: &mut Hadal<'_>,
    survey: &mut Survey,
    stage: u8,
    title: &str,
) -> anyhow::Result<()> {
    let warn = |what: String| console::note(format_args!("warning: stage \"{title}\": {what}"));
    let (flown, worst) = estimate(game, survey, stage);
    let runs =
        [(Pilot::Bot, flown), (Pilot::Player, play(game, stage, Pilot::Player, MAX_STAGE_TICKS))];
    let most = |count: fn(&Summary) -> u32| count(&runs[0].1).max(count(&runs[1].1));
    let overflowing = runs.iter().filter(|(_, run)| run.refused_spawns > 0);
    if let Some(&(pilot, run)) = overflowing.max_by_key(|(_, run)| run.refused_spawns) {
        // A run's last tick empties the pools, and their counters with them.
        play(game, stage, pilot, run.ticks.saturating_sub(1));
        for (name, Usage { refused, capacity, .. }) in POOL_NAMES.into_iter().zip(game.pools()) {
            // Particles are only for the eye, so running out of them is no fault.
            if refused > 0 && name != "particles" {
                warn(format!(
                    "the pool of {name} overflows: its {capacity} slots refused {refused} spawns"
                ));
            }
        }
    }
    if let stopped @ 1.. = most(|run| run.stopped_scripts) {
        warn(format!("{stopped} scripts were stopped for never waiting, or for recursing"));
    }
    if runs.iter().any(|(_, run)| run.finish.is_none()) {
        warn(format!("it had not ended after {} minutes", MAX_STAGE_TICKS / TICK_HZ / 60));
    }
    let (seconds, peak) = (runs[0].1.ticks / TICK_HZ, most(|run| run.peak_bullets));
    if worst.dropped > 0 {
        warn(format!("a port's draw list drops up to {} sprites in a frame", worst.dropped));
    }
    let is_over = worst.ms > BUDGET_60_HZ_MS;
    if is_over {
        let Charge { cause, ms } = worst.dearest;
        let culprit = survey.causes().get(cause as usize).filter(|_| ms > 0.0).map(|it| {
            let file = it.file.as_deref().unwrap_or_default();
            format!("; the {} {} takes {ms:.1} ms of its worst frame ({file})", it.kind, it.name)
        });
        warn(format!("it is too slow for a Vita{}", culprit.unwrap_or_default()));
    }
    let (verdict, worst_ms) = (if is_over { "OVER" } else { "WITHIN" }, worst.ms);
    console::say(format_args!(
        "{title}: {seconds} s with the bot, at most {peak} bullets; \
         {verdict} BUDGET on a Vita, estimated: {worst_ms:.1} ms of {BUDGET_60_HZ_MS:.1}"
    ))
}

#[derive(Default)]
struct Worst {
    ms: f64,
    /// In that frame.
    dearest: Charge,
    /// In any.
    dropped: u32,
}

/// Has the bot fly it, as `hadal profile --stage --estimate` does.
fn estimate(game: &mut Hadal<'_>, survey: &mut Survey, stage: u8) -> (Summary, Worst) {
    game.launch(Launch::Run(profile::stage_setup(stage)));
    game.use_least_draw_list(true);
    Survey::listen(game);
    let mut worst = Worst::default();
    for tick in 0..MAX_STAGE_TICKS {
        if !game.is_running() {
            break;
        }
        let commands = game.bot_commands();
        game.set_pilot(Pilot::Given(commands));
        game.tick(&Devices::default());
        game.mix(&mut [0; 2 * FRAMES_PER_TICK]);
        let zones_ms = survey.price(game, tick == 0);
        let (ms, [dearest, ..]) = (zones_ms.iter().sum(), survey.charge(game, &zones_ms));
        worst.dropped = worst.dropped.max(game.dropped_sprites());
        if ms > worst.ms {
            (worst.ms, worst.dearest) = (ms, dearest);
        }
    }
    game.profiler().set_observer(|_| {});
    (game.summary(), worst)
}

fn play(game: &mut Hadal<'_>, stage: u8, pilot: Pilot, max_ticks: u32) -> Summary {
    game.launch(Launch::Run(profile::stage_setup(stage)));
    game.set_pilot(pilot);
    for _ in 0..max_ticks {
        if !game.is_running() {
            break;
        }
        game.tick(&Devices::default());
    }
    game.summary()
}
