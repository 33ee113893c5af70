//! Models the campaign's legs, one on each core at a time, and joins them into one report.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread;

use anyhow::Context;
use hadal_model::{Launch, Recording};
use hadal_report::{Report, Run};

use super::legs::{Leg, Plan};
use super::{Subject, Tools};
use crate::content::Content;

pub fn report(tools: &Tools<'_>, subject: &Subject<'_>, budget_ms: f64) -> anyhow::Result<Report> {
    let Plan { legs, stages } = Plan::new(subject, &tools.args.from)?;
    let pack = if let Content::Other(bytes, _) = subject.content { Some(&**bytes) } else { None };
    let recordings = on_every_core(&legs, |leg| play(tools, leg, pack));
    let (mut whole, mut blocks) = (None::<Run>, Vec::new());
    for (leg, recording) in legs.iter().zip(recordings) {
        let mut recording = recording?;
        blocks.append(&mut recording.blocks);
        let run = tools.check(&subject.title, recording, leg.final_hash)?;
        match &mut whole {
            Some(whole) => join(whole, run),
            None => whole = Some(run),
        }
    }
    let mut run = whole.context("there are no frames to report on")?;
    tools.write_blocks(&blocks, run.samples.len())?;

    let frames: Vec<_> =
        legs.iter().flat_map(|leg| leg.frames.clone().map(move |frame| (leg, frame))).collect();
    let mut worst = BTreeMap::new();
    for (zones, &(_, frame)) in run.model.iter().flat_map(|model| &model.frames).zip(&frames) {
        let ms = tools.target.time(&zones.iter().sum()).slow_ms;
        let so_far = worst.entry(stages[frame as usize]).or_insert((ms, frame));
        if ms > so_far.0 {
            *so_far = (ms, frame);
        }
    }
    run.notes.extend(worst.into_iter().map(|(stage, (ms, frame))| {
        format!("Stage {}'s worst is frame {frame} of the campaign, at {ms:.2} ms.", stage + 1)
    }));

    let mut report = Report::new(run, budget_ms)?;
    let [median, worst] = [report.summary.median_frame, report.summary.worst_frame]
        .map(|index| frames[index].0.screenshot(subject, frames[index].1));
    report.screenshots = [Some(median?), Some(worst?)];
    Ok(report)
}

fn play(tools: &Tools<'_>, leg: &Leg, pack: Option<&[u8]>) -> anyhow::Result<Recording> {
    let commands: Vec<_> = leg.commands.iter().flat_map(|it| [it.held, it.aim]).collect();
    let mut files = vec![("snapshot", &leg.snapshot[..]), ("commands", &commands)];
    files.extend(pack.map(|bytes| ("pack", bytes)));
    let arguments = ["leg".into(), leg.warm_up_frames().to_string()];
    let by_address = tools.args.blocks.is_some();
    Launch { files: &files, by_address, ..tools.launch(&tools.target, &arguments) }.run()
}

fn join(run: &mut Run, next: Run) {
    run.samples.extend(next.samples);
    if let (Some(model), Some(next)) = (&mut run.model, next.model) {
        model.frames.extend(next.frames);
    }
}

/// What `work` makes of each leg, in their order.
fn on_every_core<T: Send>(legs: &[Leg], work: impl Fn(&Leg) -> T + Sync) -> Vec<T> {
    let mut results: Vec<_> = legs.iter().map(|_| None).collect();
    let queue = Mutex::new(legs.iter().zip(&mut results));
    let next = || queue.lock().ok()?.next_back();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((leg, result)) = next() {
                    *result = Some(work(leg));
                }
            });
        }
    });
    results.into_iter().flatten().collect()
}
