//! Runs the guest's spawn trials under each state of the caches, and labels the results.

use anyhow::{Context, bail, ensure};
use hadal::zones;
use hadal_engine::profile::capture::Role;
use hadal_model::Target;
use hadal_report::{Cost, Proof};

use super::{Scenario, Subject, Tools, read};
use crate::content::Content;

/// Long enough for three bursts.
const STORM_FRAMES: u32 = 160;

pub(super) fn gather(tools: &Tools<'_>) -> anyhow::Result<Proof> {
    let method = include_str!("proof.txt").split("\n\n").map(String::from).collect();
    let mut proof = Proof { method, ..Proof::default() };
    let no_l2 = Target { l2: None, ..tools.target.clone() };
    let conditions = [
        ("warm caches", &tools.target, "warm"),
        ("caches emptied first", &tools.target, "cold"),
        ("no L2", &no_l2, "warm"),
    ];
    trials(tools, &tools.target, &["operations"], "warm caches", &mut proof)?;
    for (condition, target, caches) in conditions {
        trials(tools, target, &["stores", caches], condition, &mut proof)?;
        proof
            .bursts
            .push(Cost { condition: condition.into(), ..worst_burst(tools, target, caches)? });
    }
    Ok(proof)
}

fn trials(
    tools: &Tools<'_>,
    target: &Target,
    job: &[&str],
    condition: &str,
    proof: &mut Proof,
) -> anyhow::Result<()> {
    let arguments: Vec<_> = job.iter().map(|&word| word.to_owned()).collect();
    let recording = tools.launch(target, &arguments).run()?;
    let lines = str::from_utf8(&recording.output)?.lines();
    ensure!(lines.clone().count() == recording.frames.len(), "the guest's trials are miscounted");
    for (line, zones) in lines.zip(&recording.frames) {
        let [section, subject, capacity, occupancy, repeats, allocations] =
            line.split('\t').collect::<Vec<_>>()[..]
        else {
            bail!("the guest wrote a bad line: {line}");
        };
        let cost = Cost {
            subject: subject.into(),
            condition: condition.into(),
            capacity: capacity.parse()?,
            occupancy_percent: occupancy.parse()?,
            ..Cost::average(target, &zones[0], allocations.parse()?, repeats.parse()?)
        };
        let same = |other: &&mut Cost| other.subject == subject && other.condition == condition;
        match (section, proof.worst_frames.iter_mut().find(same)) {
            ("operation", _) => proof.operations.push(cost),
            ("spawn", _) => proof.spawns.push(cost),
            (_, Some(worst)) if cost.slow_us > worst.slow_us => *worst = cost,
            (_, Some(_)) => {}
            (_, None) => proof.worst_frames.push(cost),
        }
    }
    Ok(())
}

/// The dearest burst of the `spawn-storm` scenario.
fn worst_burst(tools: &Tools<'_>, target: &Target, caches: &str) -> anyhow::Result<Cost> {
    let storm = Subject {
        title: String::new(),
        name: "spawn-storm".into(),
        scenario: Scenario::SpawnStorm,
        frames: STORM_FRAMES,
        content: &Content::BuiltIn,
        pack: hadal::assets::pack()?,
        replay: None,
    };
    let (_, run) = read("", tools.play(&storm, target, caches, false)?, target)?;
    let frames = &run.model.as_ref().context("the storm was not modelled")?.frames;
    let bursts = (0..frames.len())
        .filter(|&frame| run.total(frame, Role::Spawns) >= u64::from(Scenario::BURST));
    let cost = |frame: usize| {
        let counts = &frames[frame][usize::from(zones::SCENARIO.0)];
        Cost::average(target, counts, run.total(frame, Role::Allocations), 1)
    };
    let worst = bursts.map(cost).max_by(|a, b| a.slow_us.total_cmp(&b.slow_us));
    Ok(Cost { subject: "1,000 spawns".into(), ..worst.context("the storm had no burst")? })
}
